//! The year in a citation or an entry: `2001a`, `1922/1978`, `[1922] 1978`, `n.d.`.

use bibreformat_token::{Span, is_word_char};

use crate::prose::starts_with_decimals;

const UNDATED: u16 = 0;
/// The words for a work without a year. Each has a number under 10 in place of one.
const WORDS: [(&str, u16); 10] = [
    ("n.d.", UNDATED),
    ("n. d.", UNDATED),
    ("no date", UNDATED),
    ("o.J.", UNDATED),
    ("o. J.", UNDATED),
    ("in press", 1),
    ("forthcoming", 1),
    ("in review", 2),
    ("under review", 2),
    ("submitted", 2),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Date {
    pub span: Span,
    /// The two are the same, unless a reprint is cited with its first year as well.
    pub years: [u16; 2],
    pub letter: Option<char>,
}

impl Date {
    pub const UNDATED: u16 = UNDATED;

    /// The first date at or after `from`.
    pub fn find(text: &str, from: usize) -> Option<Self> {
        let may_start = |c: char| {
            matches!(c.to_ascii_lowercase(), '1' | '2' | '[' | 'n' | 'o' | 'i' | 'f' | 'u' | 's')
        };
        let starts = text[from..].match_indices(may_start).map(|it| from + it.0);
        starts
            .filter(|&at| !text[..at].ends_with(|c: char| is_word_char(c) || c == '/'))
            .find_map(|at| Self::at(text, at))
    }

    /// The date that starts at `start`.
    pub fn at(text: &str, start: usize) -> Option<Self> {
        let own = &text[start..];
        let (years, rest) = reprint(own)
            .or_else(|| year(own).map(|it| ([it.0; 2], it.1)))
            .or_else(|| words(own))?;
        let lettered = if years[0] < 10 { rest.strip_prefix('-').unwrap_or(rest) } else { rest };
        let (letter, rest) = match lettered.chars().next() {
            Some(letter @ 'a'..='z') if letter != 's' || years[0] % 10 != 0 => {
                (Some(letter), &lettered[1..])
            }
            _ => (None, rest),
        };

        let span = Span::new(start, text.len() - rest.len());
        (!starts_with_decimals(rest)
            && !rest.starts_with(|c: char| c.is_alphanumeric() && !is_raised(c)))
        .then_some(Self { span, years, letter })
    }

    pub fn is_year(self) -> bool {
        self.years[0] > 10
    }
}

fn is_raised(c: char) -> bool {
    bibreformat_token::Position::of_form(c).is_some()
}

fn year(text: &str) -> Option<(u16, &str)> {
    let (digits, rest) = text.split_at_checked(4)?;
    Some((digits.parse().ok().filter(|year| (1500..2100).contains(year))?, rest))
}

fn reprint(text: &str) -> Option<([u16; 2], &str)> {
    let bracketed = |text| {
        let (year, rest) = year(str::strip_prefix(text, '[')?)?;
        Some((year, rest.strip_prefix(']')?))
    };
    let (first, (second, rest)) = match bracketed(text) {
        Some((first, rest)) => (first, year(rest.trim_start())?),
        None => {
            let (first, rest) = year(text)?;
            (
                first,
                rest.strip_prefix(['/', '–', '-'])
                    .and_then(year)
                    .or_else(|| bracketed(rest.trim_start()))?,
            )
        }
    };
    Some(([first, second], rest))
}

fn words(text: &str) -> Option<([u16; 2], &str)> {
    WORDS.iter().find_map(|&(words, year)| {
        let (head, rest) = text.split_at_checked(words.len())?;
        head.eq_ignore_ascii_case(words).then_some(([year; 2], rest))
    })
}
