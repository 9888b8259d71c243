//! Kinds of characters, whose longest runs are the tokens of a pattern.

use bibreformat_token::{Span, is_word_char};
use unicode_normalization::char::is_combining_mark;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Class {
    /// Anything but white space.
    Word,
    Digits,
    Alphanumeric,
    Letters,
    Space,
    /// Digits, with single stops or commas between them.
    Decimal,
    /// Letters and digits, with single hyphens, underscores or apostrophes between them.
    Compound,
    Capitals,
    Small,
    Marks,
    /// Brackets, double quotes and the marks that part clauses.
    Delimiters,
    /// Anything but one separator.
    Field(char),
}

impl Class {
    /// The classes that need no separator, each with its cost in a program.
    pub(crate) const COSTS: [(Class, f32); 11] = [
        (Class::Word, 0.95),
        (Class::Digits, 1.0),
        (Class::Alphanumeric, 1.15),
        (Class::Letters, 1.1),
        (Class::Space, 1.1),
        (Class::Decimal, 1.05),
        (Class::Compound, 1.3),
        (Class::Capitals, 1.6),
        (Class::Small, 2.0),
        (Class::Marks, 1.8),
        (Class::Delimiters, 1.4),
    ];

    #[inline]
    fn contains(self, c: char) -> bool {
        match self {
            Class::Word => !c.is_whitespace(),
            Class::Digits | Class::Decimal => c.is_numeric(),
            Class::Alphanumeric | Class::Compound => is_word_char(c),
            Class::Letters => is_word_char(c) && !c.is_numeric(),
            Class::Space => c.is_whitespace(),
            Class::Capitals => c.is_uppercase(),
            Class::Small => c.is_lowercase(),
            Class::Marks => !is_word_char(c) && !c.is_whitespace(),
            Class::Delimiters => {
                matches!(c, ',' | ';' | '|' | '"' | '(' | ')' | '[' | ']' | '{' | '}' | '<' | '>')
            }
            Class::Field(separator) => c != separator,
        }
    }

    /// Whether `c` carries on a run, given what comes after it.
    #[inline]
    fn bridges(self, c: char, after: &str) -> bool {
        match (self, c) {
            (Class::Decimal, '.' | ',') | (Class::Compound, '-' | '_' | '\'' | '’') => {
                after.starts_with(|next| self.contains(next))
            }
            _ => is_accent(c),
        }
    }

    /// The longest runs of the class, in order.
    pub(crate) fn runs(self, text: &str) -> impl Iterator<Item = Span> {
        let mut at = 0;
        std::iter::from_fn(move || {
            let start = at + text[at..].find(|c| self.contains(c))?;
            let mut rest = text[start..].chars();
            while let Some(c) = rest.next()
                && (self.contains(c) || self.bridges(c, rest.as_str()))
            {
                at = text.len() - rest.as_str().len();
            }
            Some(Span::new(start, at))
        })
    }
}

/// What a character is, coarsely.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Letter,
    Digit,
    Space,
    Mark(char),
}

impl Kind {
    #[inline]
    pub(crate) fn of(c: char) -> Self {
        match c {
            _ if c.is_numeric() => Kind::Digit,
            _ if is_word_char(c) => Kind::Letter,
            _ if c.is_whitespace() => Kind::Space,
            _ => Kind::Mark(c),
        }
    }

    /// The kinds of the characters before and after offset `at`.
    pub(crate) fn around(text: &str, at: usize) -> [Option<Kind>; 2] {
        [text[..at].chars().next_back().map(Kind::of), text[at..].chars().next().map(Kind::of)]
    }
}

/// The different marks in `text`, sorted.
pub(crate) fn marks(text: &str) -> Vec<char> {
    let mut marks: Vec<_> =
        text.chars().filter(|&c| matches!(Kind::of(c), Kind::Mark(_))).collect();
    marks.sort_unstable();
    marks.dedup();
    marks
}

/// Whether `at` parts two letters or two digits.
pub(crate) fn splits_run(text: &str, at: usize) -> bool {
    matches!(
        Kind::around(text, at),
        [Some(Kind::Letter), Some(Kind::Letter)] | [Some(Kind::Digit), Some(Kind::Digit)]
    )
}

/// The offsets between characters and at both ends. An accent belongs to the letter before it.
pub(crate) fn character_edges(text: &str) -> impl DoubleEndedIterator<Item = usize> {
    let starts = text.char_indices().filter(|&(at, c)| at == 0 || !is_accent(c));
    starts.map(|(at, _)| at).chain([text.len()])
}

#[inline]
fn is_accent(c: char) -> bool {
    !c.is_ascii() && is_combining_mark(c)
}
