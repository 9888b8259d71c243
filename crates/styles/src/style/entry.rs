//! What goes into the rendering of a record beside the record, and what comes out of it.

use std::fmt;
use std::ops::Range;

use bibreformat_record::{Kind, Record, Role};
use bibreformat_token::Text;
use serde::Serialize;

use super::Words;
use crate::Missing;
use crate::needs::in_words;

/// How [`Style::render_with`](super::Style::render_with) treats a record. By default its titles, journal and
/// year letter stay as they are, and it stands alone.
#[derive(Clone, Copy, Default)]
#[must_use]
pub struct Options<'a> {
    pub(super) words: Option<Words<'a>>,
    pub(super) expects_title_case: Option<bool>,
    pub(super) respells_journals: bool,
    pub(super) year_letter: Option<&'a str>,
    pub(super) previous: Option<&'a Record>,
}

impl<'a> Options<'a> {
    /// Puts titles into sentence case where the style asks for it. `words` tells which are names.
    pub fn recasing(self, words: Words<'a>) -> Self {
        Self { words: Some(words), ..self }
    }

    /// Says whether titles like this one are mostly in title case in the record's list, if that is
    /// known. Where they are not, a few capitals in a row are taken for a name: they stay, with a doubt.
    pub fn expecting_title_case(self, expects: Option<bool>) -> Self {
        Self { expects_title_case: expects, ..self }
    }

    /// Abbreviates or spells out the name of a journal, as the style asks.
    pub fn respelling_journals(self, respells: bool) -> Self {
        Self { respells_journals: respells, ..self }
    }

    /// Writes this letter, which may be empty, after the year in place of the record's own.
    pub fn year_letter(self, letter: &'a str) -> Self {
        Self { year_letter: Some(letter), ..self }
    }

    /// Sets the entry below that of `previous`, with a dash for the same authors if the style has one.
    pub fn after(self, previous: &'a Record) -> Self {
        Self { previous: Some(previous), ..self }
    }
}

/// A record as a style sets it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Entry {
    /// The reference, without a list number. The record's note stands at its end.
    pub text: Text,
    /// What the style would print, and the record lacks.
    pub missing: Vec<Missing>,
    /// The record's fields that the style does not print.
    pub left_out: Vec<Role>,
    /// The lists of people that the style cuts short, each with the positions of the names that it drops.
    pub shortened: Vec<(Role, Range<usize>)>,
    /// Why the text may be wrong.
    pub doubts: Vec<Doubt>,
    /// Whether something is missing or in doubt.
    pub needs_review: bool,
}

/// Why an entry may be wrong. Its `Display` is a plain phrase.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Doubt {
    /// The style does not print a field that the reference needs.
    NoPlace {
        /// The field.
        role: Role,
    },
    /// The style has no place for a field that the reference needs, so it follows the entry.
    Appended {
        /// The field.
        role: Role,
    },
    /// The style has no layout that suits this kind of work.
    NoLayout {
        /// The kind.
        #[serde(rename = "work")]
        kind: Kind,
    },
    /// The record has a note, which follows the entry.
    Note {
        /// The note.
        text: String,
    },
    /// The style says something about the work that the record does not.
    Added {
        /// What it says.
        words: String,
    },
    /// Some words of a title keep their capitals, as they may be names.
    LetterCase {
        /// The words.
        words: Vec<String>,
    },
    /// The name of the journal stays as it was, because the table of journals lacks it.
    UnknownJournal {
        /// The name.
        name: String,
    },
    /// The abbreviation stays as it was, because it stands for several journals.
    AmbiguousJournal {
        /// The abbreviation.
        name: String,
    },
    /// The table lacks the journal, and the rules for its words leave a choice.
    GuessedAbbreviation {
        /// The abbreviation.
        name: String,
    },
    /// The style prints nothing for this record.
    Empty,
}

impl fmt::Display for Doubt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoPlace { role } => {
                write!(f, "the style leaves out the {}; check the kind of work", in_words(*role))
            }
            Self::Appended { role } => {
                write!(f, "check the end: the style has no place for the {}", in_words(*role))
            }
            Self::NoLayout { kind } => {
                write!(f, "check the order of its parts: the style has no layout for a {kind}")
            }
            Self::Note { text } => write!(f, "check the note at the end, “{}”", brief(text)),
            Self::Added { words } => write!(f, "the style adds “{words}”; check that this is so"),
            Self::LetterCase { words } => {
                let (capitals, they) = match words.len() {
                    1 => ("capital", "it is a name"),
                    _ => ("capitals", "they are names"),
                };
                write!(f, "keep the {capitals} of “{}” only if {they}", brief(&words.join("”, “")))
            }
            Self::UnknownJournal { name } => write!(
                f,
                "check how the style wants the journal “{}”, which is not a known one",
                brief(name)
            ),
            Self::AmbiguousJournal { name } => {
                write!(f, "spell out “{}”, which stands for several journals", brief(name))
            }
            Self::GuessedAbbreviation { name } => {
                write!(f, "check the abbreviation “{}”, which is a guess", brief(name))
            }
            Self::Empty => write!(f, "the style prints nothing for this kind of work"),
        }
    }
}

/// `text`, cut to fit in a message.
fn brief(text: &str) -> String {
    bibreformat_token::brief(text, 80)
}
