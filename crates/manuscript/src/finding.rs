//! What a copy editor would query.

use std::fmt;

use bibreformat_token::Span;
use serde::Serialize;

/// A citation or an entry that needs a look. Its `Display` leaves out the file and the line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Finding {
    /// The line, counted from 1. In a Word file it is the paragraph.
    pub line: usize,
    /// The citation as it is written, or the name of the entry or the file.
    pub text: String,
    /// What is amiss.
    #[serde(flatten)]
    pub problem: Problem,
    /// The paragraph and the text of the citation.
    #[serde(skip)]
    pub(crate) place: Option<(usize, Span)>,
}

/// What is amiss with a citation or an entry.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Problem {
    /// The citation matches no entry, and stays as it is.
    NoEntry {
        /// An entry that is spelled nearly the same, or has another year.
        nearest: Option<EntryName>,
        /// The entries of the other works in it.
        others: Vec<EntryName>,
    },
    /// The citation matches several entries, and stays as it is.
    SeveralEntries {
        /// The first few of them.
        entries: Vec<EntryName>,
    },
    /// The citation is linked, though something does not agree.
    Guessed {
        /// Its entry.
        entry: EntryName,
    },
    /// The text may be no citation, and stays as it is.
    Possible {
        /// The first few of the entries that it would cite.
        entries: Vec<EntryName>,
    },
    /// A file that the paper includes could not be read, so its citations do not count.
    Unsearched,
    /// Nothing cites the entry. It stays in the list.
    Uncited {
        /// Its position in the list as that was read.
        index: usize,
    },
}

/// An entry of the list, as messages call it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct EntryName {
    /// Its position in the list as that was read.
    pub index: usize,
    /// Its label, first author and year: `[7] Gold 1967`.
    pub name: String,
    /// Its line.
    pub line: usize,
}

impl fmt::Display for Finding {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = |entries: &[EntryName], joint| {
            entries.iter().map(|it| it.name.as_str()).collect::<Vec<_>>().join(joint)
        };
        let text = &self.text;
        match &self.problem {
            Problem::NoEntry { nearest: Some(nearest), .. } => {
                write!(f, "“{text}” matches no entry; the nearest is {}", nearest.name)
            }
            Problem::NoEntry { others, .. } if others.is_empty() => {
                write!(f, "“{text}” matches no entry")
            }
            Problem::NoEntry { others, .. } => {
                write!(
                    f,
                    "a part of “{text}” matches no entry; the rest is {}",
                    names(others, "; ")
                )
            }
            Problem::SeveralEntries { entries } => {
                write!(f, "“{text}” matches several entries: {}", names(entries, "; "))
            }
            Problem::Guessed { entry } => {
                write!(f, "took “{text}” for {}; check that it is", entry.name)
            }
            Problem::Possible { entries } => {
                write!(
                    f,
                    "took “{text}” for no citation; if it is one, it cites {}",
                    names(entries, "; ")
                )
            }
            Problem::Unsearched => {
                write!(f, "cannot read the included file “{text}”, so its citations do not count")
            }
            Problem::Uncited { .. } => write!(f, "nothing cites {text}"),
        }
    }
}
