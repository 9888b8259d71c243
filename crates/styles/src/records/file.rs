//! What a file of records holds.

use bibreformat_record::{Kind, Record, Role};
use bibreformat_token::Text;
use serde::Serialize;
use thiserror::Error;

use super::RecordFormat;
use crate::date::{Date, MONTHS};

/// So many of an entry's unread fields are told apart by name.
const MOST_UNREAD: usize = 100;

/// What a BibTeX, RIS or CSL-JSON file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecordFile {
    /// The entries that could be read, in the file's order.
    pub entries: Vec<StoredRecord>,
    /// The entries that could not.
    pub bad_entries: Vec<BadEntry>,
}

/// A record, with what else its file says about it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredRecord {
    /// The work.
    pub record: Record,
    /// What citations call it.
    pub key: Option<String>,
    /// The line on which it starts, counting from 1.
    pub line: usize,
    /// The fields that a record has no role for.
    pub unread: Vec<UnreadField>,
    /// The words of its titles that the file marks as proper names.
    pub proper_names: Vec<String>,
}

/// A field of a file that a record has no role for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct UnreadField {
    /// Its name in the file: `abstract`, `KW`.
    pub name: String,
    /// Its value.
    pub text: String,
    /// Whether a reference would print it, as it would a film's director but no abstract.
    pub is_cited: bool,
}

/// An entry that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: `{opening}` was skipped: {reason}")]
#[non_exhaustive]
pub struct BadEntry {
    /// The line on which it starts, counting from 1.
    pub line: usize,
    /// How it starts: `@article{angluin1982`.
    pub opening: String,
    /// What is wrong with it.
    pub reason: String,
}

/// The records of a `.bib` file, without their keys.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BibFile {
    /// The entries that could be read, in the file's order.
    pub records: Vec<Record>,
    /// The entries that could not.
    pub bad_entries: Vec<BadEntry>,
}

/// Reads BibTeX or biblatex entries, with their `@string` macros and cross-references.
///
/// A macro that the file does not define stands for its own name.
pub fn read_bib(file: &str) -> BibFile {
    let RecordFile { entries, bad_entries } = RecordFormat::Bibtex.read(file);
    BibFile { records: entries.into_iter().map(|entry| entry.record).collect(), bad_entries }
}

impl BadEntry {
    pub(super) fn new(line: usize, entry: &str, reason: impl Into<String>) -> Self {
        let opening = entry.trim_start().split([',', '=', '\n', '\r']).next().unwrap_or_default();
        Self { line, opening: opening.trim().chars().take(60).collect(), reason: reason.into() }
    }
}

impl StoredRecord {
    pub(super) fn new(kind: Kind, line: usize) -> Self {
        Self {
            record: Record::new(kind),
            key: None,
            line,
            unread: Vec::new(),
            proper_names: Vec::new(),
        }
    }

    /// Fills a field that is still empty. Returns whether the record then holds `text`.
    pub(super) fn fill(&mut self, role: Role, text: impl Into<Text>) -> bool {
        let mut text = text.into().trimmed();
        if let Some(start) = text.as_str().find("10.").filter(|_| role == Role::Doi) {
            text = text.as_str()[start..].into();
        }
        text.is_empty() || *self.record.fields.entry(role).or_insert_with(|| text.clone()) == text
    }

    pub(super) fn fill_date(&mut self, date: Date) {
        let month = date.month_number().map(|number| MONTHS[usize::from(number) - 1]);
        self.fill(Role::Year, date.year);
        self.fill(Role::Month, month.or(date.month).unwrap_or_default());
        self.fill(Role::Day, date.day.unwrap_or_default().trim_start_matches('0'));
    }

    /// Notes a field that is not read. The values of one that repeats, as RIS's keywords do, are joined.
    pub(super) fn skip(&mut self, name: &str, text: &str, is_cited: bool) {
        let name = if self.unread.len() < MOST_UNREAD { name } else { "further fields" };
        match self.unread.iter_mut().find(|field| field.name == name) {
            _ if text.trim().is_empty() => {}
            Some(field) => {
                field.text.extend(["; ", text.trim()]);
                field.is_cited |= is_cited;
            }
            None => self.unread.push(UnreadField {
                name: name.into(),
                text: text.trim().into(),
                is_cited,
            }),
        }
    }
}
