//! A row of `--format jsonl`.

use bibreformat::{Origin, Priorities, Record, RunnerUp, Text};
use bibreformat_io::Entry;
use serde::Serialize;

use super::row::Row;

#[derive(Serialize)]
pub struct JsonRow<'a> {
    line: usize,
    label: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<&'a str>,
    input: &'a str,
    output: &'a str,
    output_label: Option<&'a str>,
    /// The output with its italics and bold, if it has any.
    #[serde(skip_serializing_if = "Option::is_none")]
    runs: Option<&'a Text>,
    confidence: f32,
    review: bool,
    priority: f32,
    reasons: Vec<String>,
    runners_up: &'a [RunnerUp],
    left_out: Vec<LeftOut<'a>>,
    pieces: Vec<Piece<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<&'a Record>,
}

#[derive(Serialize)]
struct LeftOut<'a> {
    field: &'a str,
    text: &'a str,
}

#[derive(Serialize)]
struct Piece<'a> {
    text: &'a str,
    origin: Origin,
}

impl<'a> JsonRow<'a> {
    /// `row`, whose output and new label are those of `written`.
    pub fn new(row: &'a Row, written: &'a Entry, priorities: &Priorities) -> Self {
        let entry = &row.item.entry;
        let pieces = row.prediction().into_iter().flat_map(|prediction| {
            let piece = |piece: &bibreformat::Piece| Piece {
                text: piece.span.of(prediction.text()),
                origin: piece.origin,
            };
            prediction.pieces().iter().map(piece)
        });
        Self {
            line: entry.line,
            label: entry.label.as_deref(),
            key: entry.key.as_ref().map(|key| key.name.as_str()),
            input: entry.text.as_str(),
            output: written.text.as_str(),
            output_label: written.label.as_deref(),
            runs: Some(&written.text).filter(|text| !text.is_plain()),
            confidence: row.confidence(),
            review: row.needs_review(),
            priority: row.priority(priorities),
            reasons: row.reasons(),
            runners_up: row.prediction().map_or(&[], |prediction| prediction.runners_up()),
            left_out: row
                .left_out()
                .into_iter()
                .map(|(field, text)| LeftOut { field, text })
                .collect(),
            pieces: pieces.collect(),
            record: row.recorded().map(|recorded| &recorded.reading.record),
        }
    }
}
