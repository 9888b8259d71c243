//! What this crate takes from the learner and its knowledge: records, doubts and known words.

use bibreformat_learn::{Config, Error, Learner, NamedField, Prediction, Reason, Scratch};
use bibreformat_record::{Kind, Record, Role};
use bibreformat_styles::WordUse;
use bibreformat_token::Text;
use bibreformat_transform::Vocabulary;

use crate::{Doubt, Remark};

/// The record of a reference, and how it was come by.
#[derive(Clone, Debug)]
pub(crate) struct Reading {
    pub record: Record,
    /// Where each field stands in the text. Empty if the record was given.
    pub fields: Vec<NamedField>,
    pub confidence: f32,
    pub reasons: Vec<Reason>,
    /// Whether the text could not be read, so that the record only holds it as a note.
    pub is_unread: bool,
}

impl Reading {
    pub fn certain(record: Record) -> Self {
        Self { record, fields: Vec::new(), confidence: 1.0, reasons: Vec::new(), is_unread: false }
    }
}

/// Reads a typed reference into a record.
pub(crate) fn parse(
    learner: &Learner,
    scratch: &mut Scratch,
    text: &Text,
) -> Result<Reading, Error> {
    let bibreformat_learn::Reading { mut record, fields, confidence, reasons, .. } =
        learner.read_with(scratch, text)?;
    let is_unread = fields.iter().all(|field| matches!(field.role, Role::Note | Role::Label));
    if is_unread {
        record = Record::new(Kind::Other);
        record.set(Role::Note, text);
    }
    Ok(Reading { record, fields, confidence, reasons, is_unread })
}

/// What may be wrong with a prediction, and what its input lacks.
pub(crate) fn doubts_and_remarks(prediction: &Prediction) -> (Vec<Doubt>, Vec<Remark>) {
    let doubts = prediction.reasons().iter().cloned().map(Doubt::Learner);
    (doubts.collect(), prediction.remarks().iter().cloned().map(Remark::Examples).collect())
}

/// Tells an ordinary word from a proper name, for sentence case. Without the knowledge there is no telling.
pub(crate) fn word_uses(config: &Config) -> Option<impl Fn(&str) -> WordUse + Sync + use<>> {
    let knowledge = config.knowledge_in_use()?;
    Some(move |word: &str| {
        let usage = knowledge.usage(word).unwrap_or_default();
        match (usage.common, usage.proper) {
            (true, false) => WordUse::Common,
            (true, true) => WordUse::Either,
            (false, true) => WordUse::Name,
            (false, false) => WordUse::Unknown,
        }
    })
}

/// Whether a word is known, for hyphens at the ends of lines. It unpacks the knowledge only when asked.
pub fn word_test(config: &Config) -> impl Fn(&str) -> bool {
    |word| config.knowledge_in_use().is_some_and(|known| known.knows_word(word))
}
