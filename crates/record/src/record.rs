use std::collections::BTreeMap;

use bibreformat_token::Text;
use serde::{Deserialize, Serialize};

use crate::{Kind, Name, People, Role};

/// A reference as named fields, free of any style.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Record {
    /// The kind of work.
    pub kind: Kind,
    /// The authors.
    #[serde(default, skip_serializing_if = "People::is_empty")]
    pub authors: People,
    /// The editors.
    #[serde(default, skip_serializing_if = "People::is_empty")]
    pub editors: People,
    /// The translators.
    #[serde(default, skip_serializing_if = "People::is_empty")]
    pub translators: People,
    /// Every field that is no list of people, as the reference spells it.
    #[serde(default)]
    pub fields: BTreeMap<Role, Text>,
}

impl Record {
    /// A record with no fields.
    pub fn new(kind: Kind) -> Self {
        let none = People::default;
        Self {
            kind,
            authors: none(),
            editors: none(),
            translators: none(),
            fields: BTreeMap::new(),
        }
    }

    /// The text of a field that is no list of people.
    pub fn get(&self, role: Role) -> Option<&str> {
        self.fields.get(&role).map(Text::as_str)
    }

    /// Sets a field that is no list of people.
    pub fn set(&mut self, role: Role, value: impl Into<Text>) {
        self.fields.insert(role, value.into());
    }

    /// The people in `role`, if it is a role that people take.
    pub fn people(&self, role: Role) -> Option<&People> {
        match role {
            Role::Author => Some(&self.authors),
            Role::Editor => Some(&self.editors),
            Role::Translator => Some(&self.translators),
            _ => None,
        }
    }

    /// As [`people`](Self::people), to change them.
    pub fn people_mut(&mut self, role: Role) -> Option<&mut People> {
        match role {
            Role::Author => Some(&mut self.authors),
            Role::Editor => Some(&mut self.editors),
            Role::Translator => Some(&mut self.translators),
            _ => None,
        }
    }

    /// Whether the record has anything in `role`.
    pub fn has(&self, role: Role) -> bool {
        self.people(role).map_or(self.fields.contains_key(&role), |people| !people.is_empty())
    }

    /// The people that the reference is filed under: its authors, or else its editors.
    pub fn creators(&self) -> &People {
        if self.authors.is_empty() { &self.editors } else { &self.authors }
    }

    /// Puts the creators of the reference before in place of a repeated-author dash.
    pub fn resolve_repeated(&mut self, previous: &People) {
        for people in [&mut self.authors, &mut self.editors] {
            if !previous.is_empty() && matches!(people.names.first(), Some(Name::Repeated(_))) {
                people.names.splice(..1, previous.names.iter().cloned());
                people.others |= previous.others;
            }
        }
    }
}
