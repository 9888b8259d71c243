use unicode_normalization::char::is_combining_mark;

use crate::shape::Tally;
use crate::{Emphasis, Shape, Span, Text};

/// A word, a stretch of white space, or one other character.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token {
    /// Where it stands in the text.
    pub span: Span,
    /// What it looks like.
    pub shape: Shape,
    /// How its first character is set.
    pub emphasis: Emphasis,
}

/// The tokens of a text, in order.
#[derive(Clone, Debug)]
pub struct Tokens<'t> {
    string: &'t str,
    emphasised: Option<&'t Text>,
    at: usize,
}

/// The tokens of a plain string.
pub fn tokens(string: &str) -> Tokens<'_> {
    Tokens::new(string, None)
}

/// The tokens of a plain string that are runs of letters and digits.
pub fn words(string: &str) -> impl Iterator<Item = Token> {
    tokens(string).filter(|token| token.shape.is_word())
}

/// Whether `c` belongs in a word: a letter, a digit or an accent on one.
#[inline]
pub fn is_word_char(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric()
    } else {
        c.is_alphanumeric() || is_combining_mark(c)
    }
}

impl<'t> Tokens<'t> {
    pub(crate) fn new(string: &'t str, emphasised: Option<&'t Text>) -> Self {
        Self { string, emphasised, at: 0 }
    }
}

impl Iterator for Tokens<'_> {
    type Item = Token;

    #[inline]
    fn next(&mut self) -> Option<Token> {
        let rest = &self.string[self.at..];
        let first = rest.chars().next()?;
        let (length, shape) = if is_word_char(first) {
            let (mut tally, mut length) = (Tally::default(), 0);
            for c in rest.chars().take_while(|&c| is_word_char(c)) {
                tally.add(c);
                length += c.len_utf8();
            }
            (length, tally.shape())
        } else if first.is_whitespace() {
            (rest.len() - rest.trim_start().len(), Shape::Space)
        } else {
            (first.len_utf8(), Shape::Mark(first))
        };
        let span = Span::new(self.at, self.at + length);
        self.at = span.end;
        let emphasis = self.emphasised.map_or(Emphasis::NONE, |text| text.emphasis_at(span.start));
        Some(Token { span, shape, emphasis })
    }
}
