//! Accuracy for each kind of field (§5.2.1).

use bibreformat::Role;
use bibreformat_token::Span;

use crate::curve::{Trial, percent};
use crate::oracle::Pair;

pub const KINDS: [(&str, &[Role]); 7] = [
    ("authors", &[Role::Author]),
    ("year", &[Role::Year]),
    ("pages", &[Role::Pages]),
    ("place", &[Role::Place]),
    ("publisher", &[Role::Publisher]),
    ("title", &[Role::Title]),
    ("journal, book", &[Role::Journal, Role::Booktitle]),
];

/// The percentage of the fields with these roles that were written whole, between the right separators.
pub fn accuracy<'t>(trials: impl Iterator<Item = &'t Trial<'t>>, roles: &[Role]) -> Option<f64> {
    percent(trials.filter_map(|trial| {
        let (output, span) = (&trial.pair.output, with_separators(trial.pair, roles)?);
        let wanted = span.of(output);
        Some(match (span.start == 0, span.end == output.len()) {
            (true, _) => trial.prediction.starts_with(wanted),
            (_, true) => trial.prediction.ends_with(wanted),
            _ => trial.prediction.contains(wanted),
        })
    }))
}

/// The stretch of the output from the field before those with `roles` to the field after them.
fn with_separators(pair: &Pair, roles: &[Role]) -> Option<Span> {
    let own = pair.atoms.iter().filter(|atom| roles.contains(&atom.role)).map(|atom| atom.output);
    let (start, end) = (own.clone().min()?.start, own.max()?.end);
    let all = pair.atoms.iter().map(|atom| atom.output);
    Some(Span::new(
        all.clone().map(|span| span.end).filter(|&at| at <= start).max().unwrap_or(0),
        all.map(|span| span.start).filter(|&at| at >= end).min().unwrap_or(pair.output.len()),
    ))
}
