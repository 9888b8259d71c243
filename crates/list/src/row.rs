//! One reference as it was read, and what became of it.

use std::borrow::Cow;

use bibreformat_io::Entry;
use bibreformat_learn::Prediction;
use bibreformat_record::Record;
use bibreformat_token::Text;
use bibreformat_transform::latex::spell_formulas;
use serde::Serialize;

use crate::list::is_blank;
use crate::{Doubt, Reference, Remark, labels};
use bibreformat_token::brief;

/// A converted reference. It serializes to a row of the program's JSON Lines.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Row {
    /// Its position, from 0, in the list as that was made. Blank lines do not count.
    pub index: usize,
    /// The reference as it came.
    pub input: Entry,
    /// The reference as it is to be written, with its label and key. For a record format, the
    /// text is the whole entry.
    pub output: Entry,
    /// The probability that the output is right; for a style or a record format, that the fields are.
    pub confidence: f32,
    /// About how many of the list's first references an example of this one would mend.
    pub priority: f32,
    /// Why it may be wrong.
    pub doubts: Vec<Doubt>,
    /// What the target needs and the input lacks.
    pub remarks: Vec<Remark>,
    /// What the input has and the output does not.
    pub left_out: Vec<LeftOut>,
    /// Its fields. A row that was converted by examples has them only if its list had been read.
    pub record: Option<Record>,
    /// The letter after its year, if the style chose the letters of the list. It may be empty.
    pub year_letter: Option<String>,
    /// What the learner said, if the row was converted by examples.
    pub prediction: Option<Prediction>,
    /// The name of its first author, where that was worth finding out.
    pub(crate) first_author: Option<String>,
}

/// A part of the input that the output does not have.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct LeftOut {
    /// The name of the field.
    pub field: String,
    /// Its text.
    pub text: String,
}

impl LeftOut {
    pub(crate) fn new(field: impl ToString, text: impl ToString) -> Self {
        Self { field: field.to_string(), text: text.to_string() }
    }
}

impl Row {
    /// The row of `reference` with this `output`, and with all that is known from its file.
    pub(crate) fn new(reference: Reference, output: Text) -> Self {
        let Reference { entry, index, reading, stored, .. } = reference;
        let stored = stored.map(|stored| *stored).unwrap_or_default();
        let doubts = entry.doubts.iter().cloned().map(Doubt::File).chain(stored.doubts);
        let (label, key) = (entry.label.clone(), entry.key.clone());
        Self {
            index,
            output: Entry { label, key, line: entry.line, ..output.into() },
            confidence: reading.as_ref().map_or(1.0, |reading| reading.confidence),
            priority: 0.0,
            doubts: doubts.collect(),
            remarks: Vec::new(),
            left_out: stored.unread,
            record: reading.map(|reading| reading.record),
            year_letter: None,
            prediction: None,
            first_author: None,
            input: entry,
        }
    }

    /// The converted reference as plain text, without its label.
    pub fn text(&self) -> Cow<'_, str> {
        plain(&self.output.text)
    }

    /// Whether it is an empty line, which stays one.
    pub fn is_blank(&self) -> bool {
        is_blank(&self.input) && self.record.is_none()
    }

    /// Whether it may be misread or miswritten.
    pub fn needs_review(&self) -> bool {
        !self.doubts.is_empty()
    }

    /// The number that it had in the list, or else its position there, from 1.
    pub fn number(&self) -> usize {
        self.input.label.as_deref().and_then(labels::number).unwrap_or(self.index + 1)
    }

    /// What to call it in a message: `reference 7 (Grice)`.
    pub fn name(&self) -> String {
        let of_record = self.record.as_ref().map(bibreformat_styles::filed_under);
        let known = of_record.or(self.first_author.as_deref()).filter(|name| !name.is_empty());
        let opening =
            || self.input.text.as_str().trim().split([',', '(', ';']).next().unwrap_or_default();
        format!("reference {} ({})", self.number(), brief(known.unwrap_or_else(opening).trim(), 30))
    }
}

/// `text` as a file of plain text has it: with its formulas and raised digits spelled out.
pub(crate) fn plain(text: &Text) -> Cow<'_, str> {
    match spell_formulas(text) {
        Cow::Borrowed(text) => text.to_plain(),
        Cow::Owned(text) => text.to_plain().into_owned().into(),
    }
}
