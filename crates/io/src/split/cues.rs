//! What the start and the end of a line say about its place in a reference.
//! A weight is a rough log-odds that a reference starts there.

use std::sync::LazyLock;

use memchr::memmem::Finder;

/// The small words that open names. A list is cut before, and without, any knowledge of names.
#[rustfmt::skip]
const PARTICLES: &[&str] = &[
    "van", "von", "de", "der", "den", "del", "della", "di", "da", "do", "dos", "du", "la", "le",
    "ter", "ten", "te", "zu", "zur", "al", "el", "af", "ben", "bin", "d", "l", "t", "vom", "op",
];
#[rustfmt::skip]
const TRAILERS: &[&str] = &[
    "Retrieved", "Available", "Accessed", "URL", "DOI", "Doi", "ISBN", "ISSN", "PMID", "PMCID",
    "PubMed", "Epub", "Online", "Verfügbar", "Abgerufen", "Disponible", "Disponível", "Acesso",
    "Reprinted", "Translated", "Edited",
];
#[rustfmt::skip]
const ABBREVIATIONS: &[&str] = &[
    "pp", "p", "vol", "no", "nr", "n", "v", "al", "proc", "int", "conf", "hrsg", "bd", "jg", "st",
    "vs", "ser", "ch",
];
const UNDATED: &[&str] =
    &["n.d.", "n. d.", "o.J.", "o. J.", "n press", "orthcoming", "o appear", "im Druck"];

/// How a line starts.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Opening {
    /// An address, or a word such as "Retrieved".
    Trailer,
    Small,
    Punctuation,
    Digit,
    In,
    Other,
    /// `K. Quayle`.
    Initials,
    /// `Quayle, K.` or `Quayle K,`.
    InvertedName,
    /// The rule that stands for the author before.
    Ditto,
}

impl Opening {
    pub fn of(line: &str) -> Self {
        let line = after_particles(line);
        let (word, rest) = first_word(line);
        let Some(first) = line.chars().next() else { return Self::Other };
        match first {
            _ if is_address(line.split(' ').next().unwrap_or(line)) || TRAILERS.contains(&word) => {
                Self::Trailer
            }
            '—' | '―' | '⸻' | '⸺' | '_' => Self::Ditto,
            '-' | '–' if line[first.len_utf8()..].starts_with(['-', '–', '.', ',']) => {
                Self::Ditto
            }
            '(' | '[' | ')' | '&' | ',' | ';' | '.' | ':' | '/' | '-' | '–' => Self::Punctuation,
            '0'..='9' => Self::Digit,
            _ if first.is_lowercase() => Self::Small,
            _ if word == "In" || word == "in" => Self::In,
            _ if !first.is_uppercase() => Self::Other,
            _ if word.len() == first.len_utf8() && rest.starts_with('.') => Self::Initials,
            _ if starts_with_initials(rest) => Self::InvertedName,
            _ => Self::Other,
        }
    }

    pub fn weight(self) -> f32 {
        match self {
            Self::Trailer => -9.0,
            Self::Small | Self::Punctuation => -5.0,
            Self::Digit | Self::In => -4.0,
            Self::Other => 0.0,
            Self::Initials => 1.0,
            Self::InvertedName => 2.0,
            Self::Ditto => 4.0,
        }
    }
}

/// How a line ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Ending {
    /// A comma, a hyphen or the like.
    Open,
    SmallWord,
    Abbreviation,
    Initial,
    Word,
    Quote,
    Bracket,
    BracketAndStop,
    WordAndStop,
    Number,
    NumberAndStop,
    Address,
}

impl Ending {
    pub fn of(line: &str) -> Self {
        let token = last_token(line);
        let core = token.strip_suffix(['.', '?', '!', '。']).unwrap_or(token);
        let has_stop = core.len() < token.len();
        let word = last_word(core);
        match core.chars().next_back().unwrap_or('.') {
            ',' | ';' | ':' | '&' | '-' | '‐' | '\u{ad}' | '–' | '—' | '(' | '，' if !has_stop => {
                Self::Open
            }
            _ if is_address(token) => Self::Address,
            '/' => Self::Open,
            '”' | '’' | '"' | '\'' | '»' | '“' => Self::Quote,
            ')' | ']' if has_stop => Self::BracketAndStop,
            ')' | ']' => Self::Bracket,
            '0'..='9' if has_stop => Self::NumberAndStop,
            '0'..='9' => Self::Number,
            _ if !has_stop && word.starts_with(char::is_lowercase) => Self::SmallWord,
            _ if !has_stop => Self::Word,
            c if c.is_uppercase() && word.len() == c.len_utf8() => Self::Initial,
            _ if ABBREVIATIONS.iter().any(|it| it.eq_ignore_ascii_case(word)) => Self::Abbreviation,
            _ => Self::WordAndStop,
        }
    }

    pub fn weight(self) -> f32 {
        match self {
            Self::Open => -6.0,
            Self::SmallWord | Self::Abbreviation => -4.0,
            Self::Initial => -3.0,
            Self::Word | Self::Quote => -2.0,
            Self::Bracket | Self::Number => -0.5,
            Self::BracketAndStop | Self::WordAndStop => 0.0,
            Self::NumberAndStop | Self::Address => 1.0,
        }
    }
}

/// A code for the kinds of the first three words and marks, which one style tends to repeat.
pub(super) fn shape(line: &str) -> u32 {
    let mut rest = after_particles(line);
    (0..3).fold(0, |code, _| {
        let (word, after) = first_word(rest);
        let first = rest.chars().next().unwrap_or(' ');
        let kind = match first {
            _ if first.is_numeric() => b'9',
            _ if word.is_empty() => first as u8,
            _ if first.is_lowercase() => b'a',
            _ if is_initials(word) => b'I',
            _ => b'A',
        };
        rest = match kind {
            b'9' => rest.trim_start_matches(char::is_numeric),
            _ if word.is_empty() => rest.get(first.len_utf8()..).unwrap_or(""),
            _ => after,
        }
        .trim_start();
        code << 8 | u32::from(kind)
    })
}

/// The first year in the line, or the words that stand for one.
pub(super) fn date(line: &str) -> Option<&[u8]> {
    static FINDERS: LazyLock<Vec<Finder>> =
        LazyLock::new(|| UNDATED.iter().map(Finder::new).collect());
    let bytes = line.as_bytes();
    let is_digit = |at: usize| bytes.get(at).is_some_and(u8::is_ascii_digit);
    let year = |at: usize| match bytes.get(at..at + 4)? {
        year @ ([b'1', b'5'..=b'9', b'0'..=b'9', b'0'..=b'9']
        | [b'2', b'0', b'0'..=b'9', b'0'..=b'9']) => {
            (!is_digit(at.wrapping_sub(1)) && !is_digit(at + 4)).then_some(year)
        }
        _ => None,
    };
    let is_said = |words: &&Finder| {
        words.find_iter(bytes).any(|at| !line[at + words.needle().len()..].starts_with(is_letter))
    };
    let year = memchr::memchr2_iter(b'1', b'2', bytes).find_map(year);
    year.or_else(|| FINDERS.iter().find(is_said).map(Finder::needle))
}

pub(crate) fn is_dated(line: &str) -> bool {
    date(line).is_some()
}

/// Whether `text` has the length, the punctuation and the year of a whole reference.
pub(crate) fn is_reference(text: &str) -> bool {
    text.len() > 35 && text.contains([',', '.']) && is_dated(text)
}

/// Whether `token` is a web address or a DOI, or the start of one.
pub(crate) fn is_address(token: &str) -> bool {
    let token = token.trim_start_matches(['<', '(', '[']);
    let is_doi = |rest: &str| rest.bytes().take_while(u8::is_ascii_digit).count() >= 4;
    ["http:", "https:", "www.", "ftp:", "doi:", "DOI:", "doi.org", "arXiv:"]
        .iter()
        .any(|it| token.starts_with(it))
        || token.strip_prefix("10.").is_some_and(is_doi)
        || token.as_bytes().windows(3).any(|it| it == b"://")
}

pub(super) fn last_token(line: &str) -> &str {
    line.rsplit(char::is_whitespace).next().unwrap_or(line)
}

pub(super) fn last_word(text: &str) -> &str {
    &text[text.trim_end_matches(is_letter).len()..]
}

/// Counts the accents of decomposed letters as letters.
pub(super) fn is_letter(c: char) -> bool {
    c.is_alphabetic() || matches!(c, '\u{300}'..='\u{36f}')
}

fn first_word(text: &str) -> (&str, &str) {
    if !text.starts_with(char::is_alphabetic) {
        return ("", text);
    }
    // Most words are all ASCII, whose bytes need no decoding.
    let rest = &text[text.bytes().take_while(u8::is_ascii_alphabetic).count()..];
    let rest = rest.trim_start_matches(|c| is_letter(c) || matches!(c, '-' | '\'' | '’'));
    text.split_at(text.len() - rest.len())
}

fn is_initials(word: &str) -> bool {
    word.len() <= 3 && word.chars().all(|c| c.is_uppercase() || c == '-')
}

/// After a comma two capitals are more likely a state, as in "York, NY".
fn starts_with_initials(after_name: &str) -> bool {
    let (word, rest) = first_word(after_name.trim_start_matches([',', ' ']));
    let is_state = after_name.starts_with(',') && word.len() == 2 && word.is_ascii();
    !word.is_empty()
        && is_initials(word)
        && !is_state
        && (rest.starts_with(['.', ',']) || rest.starts_with(" ("))
}

/// Skips "van der" and "d'" if a name follows.
fn after_particles(line: &str) -> &str {
    let mut rest = line;
    while rest.starts_with(char::is_lowercase) {
        match rest.split_once([' ', '\'', '’', '-']) {
            Some((word, after)) if PARTICLES.contains(&word) => rest = after,
            _ => return line,
        }
    }
    if rest.starts_with(char::is_uppercase) { rest } else { line }
}
