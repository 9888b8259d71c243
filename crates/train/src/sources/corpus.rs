//! Public labelled references, with their labels mapped to roles. A row that cannot be mapped is passed over.

use std::collections::BTreeMap;

use bibreformat_journals::{Journals, Spelling};
use bibreformat_record::{Field, Form, Kind, Role};
use bibreformat_token::{Span, words};
use bibreformat_transform::{NameList, NameParts, is_year, month_number, ordinal_number};
use serde::Deserialize;

use super::{KindRules, is_held_out};
use crate::labelled::{Labelled, List, organisation, role_of};

/// Rows of no known paper are taken so many at a time, as neighbours often share one.
const LOOSE_ROWS: usize = 40;

/// A row as the README describes it. Offsets count code points.
#[derive(Deserialize)]
pub struct Row {
    input: String,
    list: Option<String>,
    kind: Option<String>,
    spans: Vec<(usize, usize, String)>,
    #[serde(default)]
    names: Vec<(usize, usize, String)>,
}

pub fn lists(source: &str, rows: Vec<Row>, kinds: &KindRules) -> Vec<List> {
    let mut papers = BTreeMap::<_, Vec<_>>::new();
    for (index, row) in rows.iter().enumerate() {
        let paper = row.list.clone().ok_or(index / LOOSE_ROWS);
        papers.entry(paper).or_default().extend(labelled(row, kinds));
    }
    let list = |(paper, rows): (Result<String, usize>, _)| List {
        source: source.to_owned(),
        rows,
        is_one_style: paper.is_ok(),
        is_held_out: is_held_out(&format!("{source} {paper:?}")),
    };
    papers.into_iter().map(list).filter(|list| !list.rows.is_empty()).collect()
}

fn labelled(row: &Row, kinds: &KindRules) -> Option<Labelled> {
    let text = row.input.as_str();
    let offsets: Vec<_> =
        text.char_indices().map(|(offset, _)| offset).chain([text.len()]).collect();
    let in_bytes = |(start, end, label): &(usize, usize, String)| {
        Some((Span::new(*offsets.get(*start)?, *offsets.get(*end)?), label.clone()))
    };
    let parts = row.names.iter().map(in_bytes).collect::<Option<Vec<_>>>()?;
    let mut labelled = Labelled { text: text.into(), ..Labelled::default() };
    for (span, label) in row.spans.iter().map(in_bytes).collect::<Option<Vec<_>>>()? {
        for (role, own) in fields(span.of(text), &label)? {
            let field = Field { span: own.shifted(span.start), class: role.into() };
            let field = if role == Role::Journal {
                Field { span: with_own_dot(text, field.span), ..field }
            } else {
                field
            };

            labelled.names.push(if label == "organisation" {
                Some(organisation(own))
            } else {
                names(text, field, &parts)
            });
            labelled.fields.push(field);
        }
    }
    let said = match row.kind.as_deref() {
        Some("webpage" | "website" | "web") => Some(Kind::Web),
        Some(kind @ ("thesis" | "report" | "patent" | "preprint")) => Kind::from_name(kind),
        _ => None,
    };
    labelled.kind = said.or_else(|| kinds.kind(&labelled));
    // A body that stands beside people is one list with them here.
    let lists = labelled.fields.iter().filter(|field| role_of(field) == Role::Author).count();
    (lists <= 1).then(|| labelled.cleaned())
}

/// A journal's span with the dot after it if that ends an abbreviation, and without if the name has no dots.
fn with_own_dot(text: &str, span: Span) -> Span {
    let bare = span.of(text).trim_end_matches('.');
    let (dotted, end) =
        (Journals::built_in().respell(bare, Spelling::Dotted).text, span.start + bare.len());
    let last = bare.rsplit([' ', '.']).next().unwrap_or(bare);
    match bare.contains('.') {
        true if text[end..].starts_with('.')
            && dotted.strip_suffix('.').is_some_and(|rest| rest.ends_with(last)) =>
        {
            Span::new(span.start, end + 1)
        }
        false if dotted.strip_suffix('.') != Some(bare) => Span::new(span.start, end),
        _ => span,
    }
}

/// The fields of a span, by their places in it.
fn fields(value: &str, label: &str) -> Option<Vec<(Role, Span)>> {
    let whole = |role| Some(vec![(role, Span::new(0, value.len()))]);
    match label {
        "date" => date(value),
        "organisation" => whole(Role::Author),
        "institution" => whole(Role::Publisher),
        "edition" => words(value)
            .next()
            .filter(|first| ordinal_number(first.span.of(value)).is_some())
            .map(|first| vec![(Role::Edition, first.span)]),
        // The sources put into notes much that has a role here.
        "note" => None,
        "url" if value.contains("doi.org/") => None,
        "genre" if value.contains(char::is_numeric) => None,
        label => whole(Role::from_name(label)?),
    }
}

/// The year, month and day in a date, and an original year after them.
fn date(value: &str) -> Option<Vec<(Role, Span)>> {
    let mut fields: Vec<(Role, Span)> = Vec::new();
    for word in words(value) {
        let (text, has_month) = (word.span.of(value), || {
            words(value)
                .any(|word| month_number(word.span.of(value)).is_some() && !word.shape.has_digit())
        });
        let runs_on = fields
            .last_mut()
            .filter(|(_, last)| matches!(&value[last.end..word.span.start], "-" | "–" | "/"));
        if let Some((_, last)) = runs_on.filter(|(_, last)| {
            last.of(value).starts_with(char::is_numeric) == word.shape.has_digit()
        }) {
            last.end = word.span.end;
            continue;
        }
        let role = match text {
            _ if text.get(..4).is_some_and(is_year) && !text[4..].contains(char::is_numeric) => {
                if fields.iter().any(|(role, _)| *role == Role::Year) {
                    Role::OriginalYear
                } else {
                    Role::Year
                }
            }
            _ if !word.shape.has_digit() && month_number(text).is_some() => Role::Month,
            _ if word.shape.has_digit() && text.len() <= 2 && has_month() => Role::Day,
            _ => {
                return (!value.contains(char::is_numeric))
                    .then(|| vec![(Role::Year, Span::new(0, value.len()))]);
            }
        };
        fields.push((role, word.span));
    }
    Some(fields).filter(|fields| !fields.is_empty())
}

/// The names in a field, from the family and given names that the source marks.
fn names(text: &str, field: Field, parts: &[(Span, String)]) -> Option<NameList> {
    let value = field.span.of(text);
    let own = parts.iter().filter(|(part, _)| {
        role_of(&field).form() == Form::People
            && field.span.contains(Span::new(part.start, part.start + 1))
    });
    let own: Vec<_> = own
        .map(|(part, label)| {
            (
                Span::new(
                    part.start - field.span.start,
                    part.end.min(field.span.end) - field.span.start,
                ),
                label == "family",
            )
        })
        .collect();
    let name = |pair: &[(Span, bool)]| {
        let (&[(family, true), (given, false)] | &[(given, false), (family, true)]) = pair else {
            return None;
        };
        let main = words(family.of(value))
            .find(|word| !word.shape.is_lower())
            .map_or(0, |word| word.span.start);
        let particle =
            family.of(value)[..main].strip_suffix(' ').map_or(Span::default(), |particle| {
                Span::new(family.start, family.start + particle.len())
            });
        let family =
            if particle.is_empty() { family } else { Span::new(family.start + main, family.end) };
        Some(NameParts { given, particle, family, suffix: Span::default() })
    };
    let mut list =
        NameList { names: own.chunks(2).map(name).collect::<Option<_>>()?, others: None };
    let end = list.names.last()?.whole().end;
    list.others = value[end..]
        .find("et al")
        .or(value[end..].find("and others"))
        .map(|start| Span::new(end + start, value.len()));
    // What is left must be a conjunction: a suffix or a group's name has no mark.
    let is_marked = |word: Span| {
        list.names.iter().map(NameParts::whole).chain(list.others).any(|part| part.contains(word))
    };
    words(value)
        .all(|word| is_marked(word.span) || word.shape.is_lower() && word.span.end < end)
        .then_some(list)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_date_is_divided() {
        let parts = |value: &'static str| {
            date(value).map(|fields| {
                fields.into_iter().map(|(role, span)| (role, span.of(value))).collect::<Vec<_>>()
            })
        };
        assert_eq!(
            parts("May 14-15, 2015"),
            Some(vec![(Role::Month, "May"), (Role::Day, "14-15"), (Role::Year, "2015")])
        );
        assert_eq!(
            parts("1995 [1792]"),
            Some(vec![(Role::Year, "1995"), (Role::OriginalYear, "1792")])
        );
        assert_eq!(parts("in press"), Some(vec![(Role::Year, "in press")]));
        assert_eq!(parts("19941"), None);
    }
}
