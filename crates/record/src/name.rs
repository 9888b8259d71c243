use serde::{Deserialize, Serialize};

/// A person's name in its parts. A part that is absent is empty.
#[derive(Clone, Debug, Default, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[expect(clippy::derived_hash_with_manual_eq, reason = "both take all four parts")]
#[serde(default)]
pub struct Person {
    /// Given names, or initials with dots and spaces: `Jean-Paul`, `J. R.`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub given: String,
    /// Small words before the family name: `van der`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub particle: String,
    /// The family name.
    pub family: String,
    /// `Jr.`, `III`.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub suffix: String,
}

impl PartialEq for Person {
    fn eq(&self, other: &Self) -> bool {
        // These are mostly empty, and `memcmp` with AVX-512 stalls on an empty `String`.
        let is_same = |a: &str, b: &str| a.bytes().eq(b.bytes());
        self.family == other.family
            && self.given == other.given
            && is_same(&self.particle, &other.particle)
            && is_same(&self.suffix, &other.suffix)
    }
}

impl Person {
    /// A person with no particle or suffix.
    pub fn new(given: impl Into<String>, family: impl Into<String>) -> Self {
        Self { given: given.into(), family: family.into(), ..Self::default() }
    }
}

/// One entry in a list of authors or editors.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Name {
    /// A person.
    Person(Person),
    /// An organisation, or any other name that has no parts.
    Literal(String),
    /// A dash that stands for the authors of the reference before.
    Repeated(String),
}

/// A list of authors or editors.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct People {
    /// The names that the reference gives.
    pub names: Vec<Name>,
    /// Whether it says that there are more, as with "et al.".
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub others: bool,
}

impl People {
    /// Whether there is no name.
    pub fn is_empty(&self) -> bool {
        self.names.is_empty()
    }
}

impl std::fmt::Display for Name {
    /// The parts in natural order.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Name::Literal(name) | Name::Repeated(name) => f.pad(name),
            Name::Person(Person { given, particle, family, suffix }) => {
                let parts = [given, particle, family, suffix].map(String::as_str);
                f.pad(
                    &parts
                        .into_iter()
                        .filter(|part| !part.is_empty())
                        .collect::<Vec<_>>()
                        .join(" "),
                )
            }
        }
    }
}
