//! Tells the kind of a work from its fields.

use bibreformat_parse::Symbol;
use bibreformat_record::{ClassId, Field, Kind, Role};
use bibreformat_token::words;
use serde::{Deserialize, Serialize};

/// Signs of each kind of work. The first that holds decides.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Kinds(Vec<Sign>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Sign {
    kind: Kind,
    class: ClassId,
    /// Sorted. One of them must be in the field, unless there is none.
    words: Vec<Symbol>,
}

impl Kinds {
    /// Adds that a work is of `kind` if it has a field in `role` with one of `words`, or with any if none is given.
    pub fn add<'w>(&mut self, kind: Kind, role: Role, words: impl IntoIterator<Item = &'w str>) {
        let mut words: Vec<_> = words.into_iter().map(Symbol::of_word).collect();
        words.sort_unstable();
        self.0.push(Sign { kind, class: role.into(), words });
    }

    /// The kind of the work that `text` cites, given its fields.
    pub fn of(&self, text: &str, fields: &[Field]) -> Kind {
        let shows = |sign: &Sign, value: &str| {
            sign.words.is_empty()
                || words(value).any(|word| {
                    sign.words.binary_search(&Symbol::of_word(word.span.of(value))).is_ok()
                })
        };
        let holds = |sign: &&Sign| {
            fields.iter().any(|field| field.class == sign.class && shows(sign, field.span.of(text)))
        };
        self.0.iter().find(holds).map_or(Kind::Other, |sign| sign.kind)
    }
}
