//! Why a prediction needs a look, in words.

use std::fmt;

use bibreformat_record::Kind;
use serde::{Serialize, Serializer};

/// One reason to review a prediction. Its `Display` is a plain phrase.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reason {
    /// The input could not be read, and came back as it was.
    Unreadable,
    /// The input is past the limit of so many bytes, and came back as it was.
    TooLong(usize),
    /// No example shows this kind of work.
    UnseenKind(Kind),
    /// This text fits no field, and was carried into the output.
    Unplaced(String),
    /// This text was left out, though it is unlike what the examples leave out there.
    NewTextLeftOut(String),
    /// The target style prints this field, and the input lacks it.
    Missing(String),
    /// This text comes from an example with the same value, not from the input.
    Added(String),
    /// This text can be read in more than one way.
    Ambiguous(String),
    /// The input is laid out unlike the examples.
    Unfamiliar,
    /// No example settles this.
    Guessed(String),
}

impl Reason {
    /// Whether content may be lost, misplaced or added, which calls for a look however sure the rest is.
    pub(crate) fn concerns_content(&self) -> bool {
        !matches!(
            self,
            Reason::UnseenKind(_) | Reason::Ambiguous(_) | Reason::Unfamiliar | Reason::Guessed(_)
        )
    }
}

/// `noun` with its indefinite article.
pub(crate) fn a(noun: impl fmt::Display) -> String {
    let noun = noun.to_string();
    format!("{} {noun}", if noun.starts_with(['a', 'e', 'i', 'o', 'u']) { "an" } else { "a" })
}

/// `text`, cut to fit in a message.
pub(crate) fn brief(text: &str) -> String {
    const LONGEST: usize = 60;
    match text.char_indices().nth(LONGEST) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}

impl fmt::Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Reason::Unreadable => write!(f, "could not be read, so it is unchanged"),
            Reason::TooLong(limit) => {
                write!(f, "longer than the limit of {} KiB, so it is unchanged", limit / 1024)
            }
            Reason::UnseenKind(Kind::Other) => write!(f, "no example shows this kind of work"),
            Reason::UnseenKind(kind) => write!(f, "no example shows {}", a(kind)),
            Reason::Unplaced(text) => write!(f, "could not place '{}'", brief(text)),
            Reason::NewTextLeftOut(text) => {
                write!(f, "left out '{}', which is unlike what the examples leave out", brief(text))
            }
            Reason::Missing(field) => {
                write!(f, "the style prints {}, and the input has none", a(field))
            }
            Reason::Added(text) => {
                write!(f, "'{}' comes from an example, not from the input", brief(text))
            }
            Reason::Ambiguous(text) => {
                write!(f, "'{}' can be read in more than one way", brief(text))
            }
            Reason::Unfamiliar => write!(f, "it is laid out unlike the other references"),
            Reason::Guessed(what) => write!(f, "no example settles {what}"),
        }
    }
}

impl Serialize for Reason {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}
