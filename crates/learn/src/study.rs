//! The unconverted list as evidence: it is mostly in one style, so sure parses teach doubtful ones (§6.1).

use bibreformat_parse::{Breadth, Counter, Hints, Scratch};
use bibreformat_record::{ClassId, Field, Kind};
use bibreformat_token::Text;

use crate::account::Source;
use crate::reader::{Reader, shares};

/// So many references are studied at most; more add nothing that can be measured.
pub const MOST_STUDIED: usize = 400;
/// The weight of a studied reference, where an example has 1.
const WEIGHT: f32 = 0.3;
/// A parse with a smaller share of the probability teaches nothing.
const SURE: f32 = 0.75;

/// A reference of the list with its best parse.
pub(crate) struct Row {
    text: Text,
    sources: Vec<Source>,
    pub(crate) kind: Kind,
    share: f32,
}

impl Row {
    pub(crate) fn value(&self, class: ClassId) -> Option<&str> {
        self.sources
            .iter()
            .find(|source| source.field.class == class)
            .map(|source| source.field.span.of(self.text.as_str()))
    }
}

pub(crate) fn read_rows(reader: &Reader, list: &[Text]) -> Vec<Row> {
    let mut scratch = Scratch::default();
    let read = |text: &Text| {
        let text = reader.preparation.apply(text).text().clone();
        let parses = reader.parser.parse(
            &text,
            &Hints::default(),
            Breadth { parses: 2, margin: 2.0 },
            &mut scratch,
        );
        let best = parses.all().first()?;
        let sources = best
            .fields
            .iter()
            .map(|&field| Source { field, names: parses.names(field).cloned() })
            .collect();
        Some(Row {
            kind: reader.kind(text.as_str(), &best.fields),
            share: shares(parses.all())[0],
            sources,
            text,
        })
    };
    list.iter().filter_map(read).collect()
}

/// The first few sure rows, each with its fields.
pub(crate) fn sure_inputs(rows: &[Row]) -> impl Iterator<Item = (&str, Vec<Field>)> {
    let sure = rows.iter().filter(|row| row.share >= SURE).take(30);
    sure.map(|row| (row.text.as_str(), row.sources.iter().map(|source| source.field).collect()))
}

/// Counts the sure rows.
pub(crate) fn count_rows(rows: &[Row], counter: &mut Counter) {
    for row in rows.iter().filter(|row| row.share >= SURE) {
        count(row.text.as_str(), &row.sources, WEIGHT, counter);
    }
}

/// Counts one reference with its lists of names.
pub(crate) fn count(text: &str, sources: &[Source], weight: f32, counter: &mut Counter) {
    let fields: Vec<Field> = sources.iter().map(|source| source.field).collect();
    counter.reference(text, &fields, weight);
    for Source { field, names } in sources {
        names
            .iter()
            .for_each(|names| counter.names(field.class, field.span.of(text), names, weight));
    }
}
