use std::fmt;

use bibreformat_token::Span;
use serde::{Deserialize, Serialize};

use crate::{Group, Role};

/// Which edits make sense for a field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Form {
    /// A list of names.
    People,
    /// Running words.
    Text,
    /// A number or short code.
    Count,
    /// A number or a range of them, which may be shortened.
    Range,
    /// A year.
    Year,
    /// A month.
    Month,
    /// A rank such as `2nd`.
    Ordinal,
    /// An address, never edited.
    Link,
    /// An identifier, never edited.
    Code,
    /// The name of a periodical, which may be abbreviated.
    Periodical,
    /// A day, month and year in one field.
    Date,
}

impl Form {
    /// Whether values are words, rather than numbers or codes that need a label.
    pub const fn is_prose(self) -> bool {
        matches!(self, Form::People | Form::Text | Form::Periodical)
    }

    /// Whether values are words in no fixed pattern, as titles are.
    pub const fn is_running_text(self) -> bool {
        matches!(self, Form::Text | Form::Periodical)
    }
}

/// A class of fields: a role if roles are known, or else a group found in the examples.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
#[serde(try_from = "u8")]
pub struct ClassId(u8);

impl ClassId {
    /// The number of ids, [`EDGE`](Self::EDGE) included.
    pub const COUNT: usize = 48;
    /// Stands for the start and the end of a reference.
    pub const EDGE: ClassId = ClassId(Self::COUNT as u8 - 1);

    /// The id with this index, if there is one.
    pub const fn new(index: usize) -> Option<Self> {
        if index < Self::COUNT { Some(Self(index as u8)) } else { None }
    }

    /// Every id, the edge last.
    pub fn all() -> impl Iterator<Item = ClassId> + Clone {
        (0..Self::COUNT as u8).map(ClassId)
    }

    /// The position in a table of [`COUNT`](Self::COUNT) entries.
    #[inline]
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl TryFrom<u8> for ClassId {
    type Error = &'static str;

    fn try_from(index: u8) -> Result<Self, Self::Error> {
        Self::new(index.into()).ok_or("class id out of range")
    }
}

impl From<Role> for ClassId {
    fn from(role: Role) -> Self {
        ClassId(role as u8)
    }
}

/// A set of classes.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ClassSet(u64);

impl ClassSet {
    /// Every class, and the edge.
    pub const ALL: Self = Self((1 << ClassId::COUNT) - 1);

    /// The classes whose bits are set.
    #[inline]
    pub const fn of_bits(bits: u64) -> Self {
        Self(bits & Self::ALL.0)
    }

    /// Whether `class` is in the set.
    #[inline]
    pub const fn contains(self, class: ClassId) -> bool {
        self.0 >> class.0 & 1 == 1
    }

    /// The set with `class` added.
    #[inline]
    pub const fn with(self, class: ClassId) -> Self {
        Self(self.0 | 1 << class.0)
    }

    /// The classes in either set.
    pub const fn union(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    /// The classes that are not in `other`.
    pub const fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    /// The classes in both sets.
    pub const fn shared(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }

    /// The classes in exactly one of the sets.
    pub const fn differing(self, other: Self) -> Self {
        Self(self.0 ^ other.0)
    }

    /// The number of classes.
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no class.
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The classes in order of their ids.
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = ClassId> {
        let mut rest = self.0 & Self::ALL.0;
        std::iter::from_fn(move || {
            let next = (rest != 0).then(|| ClassId(rest.trailing_zeros() as u8))?;
            rest &= rest - 1;
            Some(next)
        })
    }
}

impl FromIterator<ClassId> for ClassSet {
    fn from_iter<I: IntoIterator<Item = ClassId>>(classes: I) -> Self {
        classes.into_iter().fold(Self::default(), Self::with)
    }
}

/// A row of the field table. The knowledge brings one for each role, and examples may add more.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// Which edits its values take.
    pub form: Form,
    /// Its role, unless it is known from the examples alone.
    pub role: Option<Role>,
    /// The role whose values are taken to look like its own.
    pub like: Role,
    /// What to call it in messages.
    pub name: String,
}

impl Class {
    /// One class for each role, in order of their ids.
    pub fn of_roles() -> Vec<Class> {
        Role::ALL.iter().map(|&role| role.into()).collect()
    }

    /// A class that has no role, and whose values look like those of `like`.
    pub fn unnamed(like: Role, name: impl Into<String>) -> Class {
        Class { form: like.form(), role: None, like, name: name.into() }
    }

    /// The classes that it shares brackets and opening words with, if there are any.
    pub fn group(&self) -> Option<Group> {
        self.role?.group()
    }
}

impl From<Role> for Class {
    fn from(role: Role) -> Self {
        Class { role: Some(role), ..Class::unnamed(role, role.name()) }
    }
}

impl fmt::Display for Class {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name)
    }
}

/// A stretch of a reference that has a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Field {
    /// Where it stands.
    pub span: Span,
    /// What it is.
    pub class: ClassId,
}

/// What stands around and between `fields`, each time with the classes on its two sides.
///
/// The fields are in order and do not overlap. The ends of the text are [`ClassId::EDGE`].
pub fn separators<'t>(
    text: &'t str,
    fields: &[Field],
) -> impl Iterator<Item = (ClassId, &'t str, ClassId)> {
    let before = [(ClassId::EDGE, 0)]
        .into_iter()
        .chain(fields.iter().map(|field| (field.class, field.span.end)));
    let after = fields
        .iter()
        .map(|field| (field.class, field.span.start))
        .chain([(ClassId::EDGE, text.len())]);
    before.zip(after).map(|((before, end), (after, start))| (before, &text[end..start], after))
}
