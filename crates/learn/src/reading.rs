//! A reference as named fields, with or without examples.

use bibreformat_parse::{Hints, Scratch};
use bibreformat_record::{Record, Role};
use bibreformat_token::{Emphasis, Span, Text, fold};
use serde::Serialize;

use crate::reader::{BREADTH, Reader, shares};
use crate::{MAX_REFERENCE_BYTES, NamedField, Reason};

/// A reading with less confidence than this needs review.
const SURE: f32 = 0.7;

/// How one reference was read.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Reading {
    /// Its fields under their names. Text that fits no field is in [`Role::Note`].
    pub record: Record,
    /// Where each field stands in the input.
    pub fields: Vec<NamedField>,
    /// The probability of this reading among the likely ones.
    pub confidence: f32,
    /// Why it needs review; empty if it does not.
    pub reasons: Vec<Reason>,
}

impl Reading {
    /// Whether a person should look at the record.
    pub fn needs_review(&self) -> bool {
        !self.reasons.is_empty()
    }

    fn unread(input: &Text, reason: Reason) -> Self {
        let mut record = Record::new(bibreformat_record::Kind::Other);
        record.set(Role::Note, input);
        Self { record, fields: Vec::new(), confidence: 0.0, reasons: vec![reason] }
    }
}

impl Reader {
    /// Reads `input`. The classes must be roles.
    pub(crate) fn read(&self, input: &Text, scratch: &mut Scratch) -> Reading {
        if input.len() > MAX_REFERENCE_BYTES {
            return Reading::unread(input, Reason::TooLong(MAX_REFERENCE_BYTES));
        }
        let cleaned = self.preparation.apply(input);
        let text = cleaned.text();
        let parses = self.parser.parse(text, &Hints::default(), BREADTH, scratch);
        let Some(best) = parses.all().first() else {
            return Reading::unread(input, Reason::Unreadable);
        };
        let record = Record::new(self.kind(text.as_str(), &best.fields));
        let mut reading = Reading {
            record,
            fields: Vec::new(),
            confidence: shares(parses.all())[0],
            reasons: Vec::new(),
        };
        for &field in &best.fields {
            let role = self.classes[field.class.index()].role.unwrap_or(Role::Note);
            reading.fields.push(NamedField { span: cleaned.origin(field.span), role });
            let value = field.span.of(text.as_str());
            let is_repeat =
                reading.record.get(role).is_some_and(|known| fold(known) == fold(value));
            match (reading.record.has(role) || role == Role::Note, parses.names(field)) {
                _ if is_repeat => {}
                (true, _) => reading.add_note(value),
                (false, Some(names)) => reading
                    .record
                    .people_mut(role)
                    .into_iter()
                    .for_each(|people| *people = names.people(value)),
                (false, None) => reading.record.set(role, inner_emphasis(text, field.span)),
            }
        }
        self.strange_labels(text.as_str(), best)
            .for_each(|span| reading.add_note(span.of(text.as_str())));
        if reading.confidence < SURE {
            reading.reasons.extend(
                parses
                    .all()
                    .get(1)
                    .map(|rival| crate::judge::ambiguity(text.as_str(), best, rival)),
            );
        }
        if self.is_implausible(best) {
            reading.confidence *= 0.3;
            reading.reasons.push(Reason::Unfamiliar);
        }
        reading
    }
}

impl Reading {
    fn add_note(&mut self, text: &str) {
        let note = self
            .record
            .get(Role::Note)
            .map_or_else(|| text.to_owned(), |note| format!("{note}; {text}"));
        self.record.set(Role::Note, note);
        self.reasons.push(Reason::Unplaced(text.to_owned()));
    }
}

/// The text at `span` with only the emphasis that stands out inside it; that of the whole is the style's.
fn inner_emphasis(text: &Text, span: Span) -> Text {
    let whole = text.main_emphasis(span);
    let inner = |run: &str, emphasis: Emphasis| {
        if run.contains(char::is_alphanumeric) { emphasis.within(whole) } else { Emphasis::NONE }
    };
    text.runs_in(span).map(|(run, emphasis)| (run, inner(run, emphasis))).collect()
}
