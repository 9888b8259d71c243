//! A reference as named fields, with or without examples.

use bibreformat_parse::{Hints, Parse, Scratch};
use bibreformat_record::{Field, Kind, Record, Role};
use bibreformat_token::{Emphasis, Span, Text, fold};
use serde::Serialize;

use super::confidence::{Route, SURELY_READ, Signs, doubt};
use super::kinds::fitting;
use super::{BREADTH, MAX_REFERENCE_BYTES, Reader, shares};
use crate::examples::NamedField;
use crate::reason::Reason;

/// How one reference was read.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Reading {
    /// Its fields under their names. Text that fits no field is in [`Role::Note`].
    pub record: Record,
    /// Where each field stands in the input.
    pub fields: Vec<NamedField>,
    /// The probability that every field is right.
    pub confidence: f32,
    /// Why it needs review; empty if it does not.
    pub reasons: Vec<Reason>,
    #[doc(hidden)]
    #[serde(skip)]
    pub signs: Signs,
}

impl Reading {
    /// Whether a person should look at the record.
    pub fn needs_review(&self) -> bool {
        !self.reasons.is_empty()
    }

    fn of(record: Record) -> Self {
        Self {
            record,
            fields: Vec::new(),
            confidence: 0.0,
            reasons: Vec::new(),
            signs: Signs::default(),
        }
    }

    fn unread(input: &Text, reason: Reason) -> Self {
        let mut record = Record::new(Kind::Other);
        record.set(Role::Note, input);
        Self { reasons: vec![reason], ..Self::of(record) }
    }

    fn add_note(&mut self, text: &str) {
        let note = self
            .record
            .get(Role::Note)
            .map_or_else(|| text.to_owned(), |note| format!("{note}; {text}"));
        self.record.set(Role::Note, note);
        self.reasons.push(Reason::Unplaced(text.to_owned()));
    }
}

impl Reader {
    /// Whether a parse is of a reference at all: not one run of words, nor mostly text that fits no field.
    pub(crate) fn is_reference(&self, text: &str, parse: &Parse) -> bool {
        let notes = parse
            .fields
            .iter()
            .filter(|field| self.classes[field.class.index()].role == Some(Role::Note));
        let is_lone = matches!(&parse.fields[..], [only] if self.classes[only.class.index()].role.is_some_and(|role| role.form().is_prose()));
        !is_lone && 3 * notes.map(|field| field.span.len()).sum::<usize>() < 2 * text.len()
    }

    /// Reads `input`. It needs the knowledge.
    pub(crate) fn read(&self, input: &Text, scratch: &mut Scratch) -> Reading {
        if input.len() > MAX_REFERENCE_BYTES {
            return Reading::unread(input, Reason::TooLong(MAX_REFERENCE_BYTES));
        }
        let cleaned = self.preparation.apply(input);
        let (text, string) = (cleaned.text(), cleaned.text().as_str());
        let parses = self.parser.parse(text, &Hints::default(), BREADTH, scratch);
        let Some(best) = parses.all().first().filter(|best| self.is_reference(string, best)) else {
            return Reading::unread(input, Reason::Unreadable);
        };
        let [(kind, kind_share), _] = self.kinds(|| parses.kinds(string, &best.fields));
        let mut reading = Reading::of(Record::new(fitting(kind, &best.fields)));
        reading.fields.reserve_exact(best.fields.len());
        for &field in &best.fields {
            let class = &self.classes[field.class.index()];
            let (role, value) = (class.role.unwrap_or(class.like), field.span.of(string));
            reading.fields.push(NamedField { span: cleaned.origin(field.span), role });
            match (reading.record.has(role) || role == Role::Note, parses.names(field)) {
                (true, _)
                    if reading.record.get(role).is_some_and(|known| {
                        fold(known).starts_with(&fold(value)) && known.len() <= value.len() + 1
                    }) => {}
                (true, _) => reading.add_note(value),
                (false, Some(names)) => reading
                    .record
                    .people_mut(role)
                    .into_iter()
                    .for_each(|people| *people = names.list.people(value)),
                (false, None) => reading.record.set(role, inner_emphasis(text, field.span)),
            }
        }
        let between = self.between(string, &best.fields, parses);
        between.strange.iter().for_each(|span| reading.add_note(span.of(string)));
        let signs = Signs::of(self, string, (best, shares(parses.all())[0]), parses, &between);
        reading.signs =
            Signs { kind: doubt(kind_share), fault: f32::from(reading.needs_review()), ..signs };
        reading.confidence = reading.signs.confidence(Route::Reading);
        if reading.confidence < SURELY_READ && !reading.needs_review() {
            let rival = parses.all().get(1).map(|rival| ambiguity(string, best, rival));
            reading.reasons.push(rival.unwrap_or(Reason::Unfamiliar));
        }
        reading
    }
}

/// Names the text on which two parses differ.
pub(crate) fn ambiguity(text: &str, best: &Parse, rival: &Parse) -> Reason {
    let mut differing = best
        .fields
        .iter()
        .filter(|field| !rival.fields.contains(field))
        .map(|field: &Field| field.span);
    let extra = || Some(rival.fields.iter().find(|field| !best.fields.contains(field))?.span);
    let first = differing.next().or_else(extra).unwrap_or(Span::new(0, text.len()));
    Reason::Ambiguous(
        differing
            .next()
            .filter(|second| second.len() < first.len())
            .unwrap_or(first)
            .of(text)
            .to_owned(),
    )
}

/// The text at `span` with only the emphasis that stands out inside it; that of the whole is the style's.
fn inner_emphasis(text: &Text, span: Span) -> Text {
    let whole = text.main_emphasis(span);
    let inner = |(run, own): (&'_ str, Emphasis)| {
        let is_marks = !run.contains(char::is_alphanumeric);
        let own = own.within(whole);
        (
            run.to_owned(),
            if is_marks {
                Emphasis { position: own.position, formula: own.formula, ..Emphasis::NONE }
            } else {
                own
            },
        )
    };
    if text.is_plain() {
        span.of(text.as_str()).into()
    } else {
        text.runs_in(span).map(inner).collect()
    }
}
