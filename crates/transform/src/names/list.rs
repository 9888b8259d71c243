//! A list of names, as spans of the text that it was read from.

use bibreformat_record::{Name, People, Person};
use bibreformat_token::Span;
use smallvec::SmallVec;

use super::write::{write_family, write_given};
use crate::Facet;
use crate::settings::Settings;

/// How the names of a list are ordered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum NameOrder {
    /// `A. Smith and B. Jones`.
    #[default]
    Natural,
    /// `Smith, A. and Jones, B.`.
    Inverted,
    /// `Smith, A. and B. Jones`.
    FirstInverted,
    /// `Smith A, Jones B`.
    Trailing,
}

impl NameOrder {
    pub(crate) const ALL: [NameOrder; 4] =
        [Self::Natural, Self::Inverted, Self::FirstInverted, Self::Trailing];
}

/// One name. A name without parts has only `family`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Parts {
    pub(crate) whole: Span,
    pub(crate) given: Span,
    pub(crate) particle: Span,
    pub(crate) family: Span,
    pub(crate) suffix: Span,
}

impl Parts {
    pub(crate) fn literal(whole: Span) -> Self {
        Self { whole, family: whole, ..Self::default() }
    }
}

/// The names in a field.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct NameList {
    pub(crate) names: SmallVec<[Parts; 4]>,
    /// Whether names were left out, by "et al." or an ellipsis.
    pub(crate) others: bool,
    /// Whether the last name follows an ellipsis.
    pub(crate) last_after_gap: bool,
    pub(crate) order: NameOrder,
    pub(crate) oddness: f32,
}

impl NameList {
    /// Writes `people` as text, and lists them as they are, with no guess at their parts.
    pub fn of_people(people: &People) -> (String, NameList) {
        let mut text = String::new();
        let mut push = |part: &str| {
            text.extend([part, if part.is_empty() { "" } else { " " }]);
            let end = text.trim_end().len();
            if part.is_empty() {
                Span::default()
            } else {
                Span::new(end - part.trim_end().len(), end)
            }
        };
        let parts = |name: &Name| match name {
            Name::Literal(name) | Name::Repeated(name) => Parts::literal(push(name)),
            Name::Person(person) => {
                let [given, particle, family, suffix] =
                    [&person.given, &person.particle, &person.family, &person.suffix]
                        .map(|part| push(part));
                Parts {
                    whole: Span::new(given.start.min(family.start), family.end.max(suffix.end)),
                    given,
                    particle,
                    family,
                    suffix,
                }
            }
        };
        let names = people.names.iter().map(parts).collect();
        (text, NameList { names, others: people.others, ..NameList::default() })
    }

    /// The number of names given.
    pub fn len(&self) -> usize {
        self.names.len()
    }

    /// The number of names before an "et al." or an ellipsis, if the list has one.
    pub fn shown_before_cut(&self) -> Option<usize> {
        self.others.then(|| (self.len() - usize::from(self.last_after_gap)).max(1))
    }

    /// Whether no name is given.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }

    /// Whether the list says that names were left out.
    pub fn has_others(&self) -> bool {
        self.others
    }

    /// How its names are ordered.
    pub fn order(&self) -> NameOrder {
        self.order
    }

    /// How unlike a list of names the text is, in nats: near 0 for a usual list.
    pub fn oddness(&self) -> f32 {
        self.oddness
    }

    /// Whether some name has both a given and a family name.
    pub fn has_person(&self) -> bool {
        self.names.iter().any(|name| !name.given.is_empty())
    }

    /// Where each name stands.
    pub fn spans(&self) -> impl Iterator<Item = Span> {
        self.names.iter().map(|name| name.whole)
    }

    /// Whether some given name is spelled out.
    pub fn has_whole_given_name(&self, text: &str) -> bool {
        let is_whole = |name: &Parts| {
            name.given
                .of(text)
                .split([' ', '-'])
                .any(|part| !part.contains('.') && part.contains(char::is_lowercase))
        };
        self.names.iter().any(is_whole)
    }

    /// Whether a style that shortens lists of `from` or more names shortens this one.
    pub(crate) fn is_cut(&self, from: usize) -> bool {
        from > 0 && (self.others || self.len() >= from)
    }

    /// The names in their parts; `text` is what the list was read from.
    pub fn people(&self, text: &str) -> People {
        let name = |parts: &Parts| {
            let whole = parts.whole.of(text);
            if parts.given.is_empty() {
                let is_dash = !whole.contains(char::is_alphanumeric);
                return if is_dash {
                    Name::Repeated(whole.into())
                } else {
                    Name::Literal(whole.into())
                };
            }
            let mut settings = Settings::new([0; Facet::COUNT]);
            let (particle, suffix) = (parts.particle.of(text).into(), parts.suffix.of(text).into());
            let mut person = Person { particle, suffix, ..Person::default() };
            write_given(parts.given.of(text), &mut settings, &mut person.given);
            write_family(parts.family.of(text), &mut settings, &mut person.family);
            Name::Person(person)
        };
        People { names: self.names.iter().map(name).collect(), others: self.others }
    }
}
