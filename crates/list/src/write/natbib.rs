//! The labels by which natbib cites the references of an author-year list.

use std::sync::Arc;

use bibreformat_io::AuthorYear;
use bibreformat_record::{Name, Record, Role};
use bibreformat_styles::{CitationKind, filed_under, year_and_letter};

use crate::convert::Target;
use crate::{Row, Taught};
use bibreformat_token::brief;

/// How many examples are read to tell whether they are in an author-year style.
const MOST_EXAMPLES: usize = 20;

pub(super) enum Natbib {
    /// The list is not cited by author and year.
    Unused,
    /// Each row has its record.
    Style,
    /// The learner reads a row's record.
    Examples(Arc<Taught>),
}

pub(super) struct Citation {
    authors: String,
    all_authors: String,
    year: String,
}

impl Natbib {
    pub fn new(target: &Target) -> Self {
        match target {
            Target::Style(style) if style.numbering().is_none() => match style.citation_form().kind
            {
                CitationKind::AuthorDate | CitationKind::Author | CitationKind::Note => Self::Style,
                _ => Self::Unused,
            },
            Target::Examples(taught) if shows_year_before_title(taught) => {
                Self::Examples(taught.clone())
            }
            _ => Self::Unused,
        }
    }

    /// How to cite `row`, unless it has a label or its `\bibitem` already says so.
    pub fn citation(&self, row: &Row) -> Option<Citation> {
        let own_letter = row.record.as_ref().map(|record| year_and_letter(record).1);
        let is_relettered = row.year_letter.as_deref().is_some_and(|it| Some(it) != own_letter);
        let has_own = row.input.label.is_none()
            && row.input.key.as_ref().is_some_and(|it| it.option.is_some());
        match self {
            Self::Unused => None,
            _ if row.output.label.is_some() || has_own && !is_relettered => None,
            Self::Examples(taught) if row.record.is_none() => {
                Some(Citation::of(&taught.learner.read(&row.input.text).ok()?.record, row))
            }
            _ => row.record.as_ref().map(|record| Citation::of(record, row)),
        }
    }
}

impl Citation {
    fn of(record: &Record, row: &Row) -> Self {
        let people = record.creators();
        let names: Vec<_> = people.names.iter().map(surname).collect();
        let (authors, all_authors) = match (&names[..], people.others) {
            ([], _) => (
                brief(
                    Some(filed_under(record))
                        .filter(|it| !it.is_empty())
                        .unwrap_or(row.input.text.as_str()),
                    30,
                ),
                String::new(),
            ),
            ([first, ..], true) => (format!("{first} et al."), String::new()),
            ([_] | [_, _], _) => (names.join(" and "), String::new()),
            ([first, middle @ .., last], _) => {
                (format!("{first} et al."), format!("{first}, {}, and {last}", middle.join(", ")))
            }
        };
        let (year, own_letter) = year_and_letter(record);
        let year = if year.is_empty() { "n.d." } else { year };
        Self {
            authors,
            all_authors,
            year: [year, row.year_letter.as_deref().unwrap_or(own_letter)].concat(),
        }
    }

    pub fn as_author_year(&self) -> AuthorYear<'_> {
        AuthorYear { authors: &self.authors, all_authors: &self.all_authors, year: &self.year }
    }
}

fn surname(name: &Name) -> String {
    match name {
        Name::Person(person) => bibreformat_styles::surname(person).into(),
        other => other.to_string(),
    }
}

/// Whether most outputs of the examples have their year before their title.
fn shows_year_before_title(taught: &Taught) -> bool {
    let learner = &taught.learner;
    let outputs = learner.examples().map(|example| example.output()).chain(learner.samples());
    let votes = outputs.take(MOST_EXAMPLES).filter_map(|output| {
        let fields = learner.read(output).ok()?.fields;
        let place = |role| fields.iter().position(|field| field.role == role);
        Some(if place(Role::Year)? < place(Role::Title)? { 1 } else { -1 })
    });
    votes.sum::<i32>() > 0
}
