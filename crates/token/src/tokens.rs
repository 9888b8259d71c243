use std::ops::RangeInclusive;

use unicode_normalization::char::is_combining_mark;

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
#[inline]
pub fn words(string: &str) -> impl Iterator<Item = Token> {
    Words { string, at: 0 }
}

struct Words<'t> {
    string: &'t str,
    at: usize,
}

impl Iterator for Words<'_> {
    type Item = Token;

    #[inline(always)]
    fn next(&mut self) -> Option<Token> {
        let (bytes, mut start) = (self.string.as_bytes(), self.at);
        while BYTES[usize::from(*bytes.get(start)?)] == Byte::Mark {
            start += 1;
        }
        let token = match plain_word(&bytes[start..]) {
            Some((length, shape)) => {
                Token { span: Span::new(start, start + length), shape, emphasis: Emphasis::NONE }
            }
            None => next_word(self.string, start)?,
        };
        self.at = token.span.end;
        Some(token)
    }
}

#[inline(never)]
fn next_word(string: &str, at: usize) -> Option<Token> {
    Tokens { string, emphasised: None, at }.find(|token| token.shape.is_word())
}

/// Whether `c` belongs in a word: a letter, a digit or an accent on one.
#[inline]
pub fn is_word_char(c: char) -> bool {
    if c.is_ascii() {
        c.is_ascii_alphanumeric()
    } else if ('\u{2000}'..='\u{206f}').contains(&c) {
        // Dashes and quotation marks are the commonest of the rest, and need no table.
        false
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
        let (length, shape) = if let Some(word) = plain_word(rest.as_bytes()) {
            word
        } else if is_word_char(first) {
            let word = &rest[..rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())];
            (word.len(), Shape::of_word(word))
        } else if first == ' ' && rest.as_bytes().get(1).is_some_and(u8::is_ascii_graphic) {
            (1, Shape::Space)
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

#[derive(Clone, Copy, PartialEq)]
enum Byte {
    Mark,
    Small,
    Capital,
    Digit,
    /// A part of a character beyond ASCII.
    Other,
}

const BYTES: [Byte; 256] = {
    let (mut table, mut byte) = ([Byte::Other; 256], 0_u8);
    while byte.is_ascii() {
        table[byte as usize] = match byte {
            b'a'..=b'z' => Byte::Small,
            b'A'..=b'Z' => Byte::Capital,
            b'0'..=b'9' => Byte::Digit,
            _ => Byte::Mark,
        };
        byte += 1;
    }
    table
};

/// The length and shape of an opening word in ASCII that is a number or goes on in small letters, as most are.
#[inline(always)]
fn plain_word(bytes: &[u8]) -> Option<(usize, Shape)> {
    let kind = |index: usize| bytes.get(index).map_or(Byte::Mark, |&byte| BYTES[usize::from(byte)]);
    let first = kind(0);
    if matches!(first, Byte::Mark | Byte::Other) {
        return None;
    }
    let rest = if first == Byte::Digit { b'0'..=b'9' } else { b'a'..=b'z' };
    let length = 1 + run_length(&bytes[1..], rest);
    let shape = match (first, length) {
        (Byte::Digit, _) => Shape::Digits(length.min(5) as u8),
        (Byte::Capital, 1) => Shape::Initial,
        (Byte::Capital, _) => Shape::Capitalized,
        (_, 1) => Shape::Letter,
        _ => Shape::Lower,
    };
    (kind(length) == Byte::Mark).then_some((length, shape))
}

/// How many bytes at the start of `bytes` are in a `range` of ASCII. Taking eight at a time spares
/// the processor from guessing where each word ends.
#[inline(always)]
fn run_length(bytes: &[u8], range: RangeInclusive<u8>) -> usize {
    const ONES: u64 = u64::MAX / 0xff;
    const HIGH: u64 = ONES << 7;
    let reach = |eight: u64, least: u8| (eight & !HIGH) + ONES * u64::from(0x80 - least);
    let quick = bytes.first_chunk().map_or(0, |&eight| {
        let eight = u64::from_le_bytes(eight);
        let outside = eight | !reach(eight, *range.start()) | reach(eight, range.end() + 1);
        (outside & HIGH).trailing_zeros() as usize / 8
    });
    quick + bytes[quick..].iter().take_while(|byte| range.contains(byte)).count()
}
