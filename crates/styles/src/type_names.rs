//! What a format calls each kind of work.

use bibreformat_record::Kind;

/// A format's types, each with the nearest kind of work. A kind is written as its first type.
pub(crate) struct TypeNames(pub &'static [(&'static str, Kind)]);

impl TypeNames {
    /// The kind of work of the type called `name`, in any letter case.
    pub fn kind(&self, name: &str) -> Option<Kind> {
        self.0.iter().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|&(_, kind)| kind)
    }

    pub fn name(&self, kind: Kind) -> Option<&'static str> {
        self.0.iter().find(|&&(_, known)| known == kind).map(|&(name, _)| name)
    }
}
