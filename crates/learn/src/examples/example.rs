//! What a learner is given: a pair, or a sample of the target style.

use bibreformat_record::Role;
use bibreformat_token::{Span, Text};
use serde::{Deserialize, Serialize};

/// A field of an input that the caller names: the thesis's oracle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct NamedField {
    /// Its bytes in the input. A list of people is one field.
    pub span: Span,
    /// What it is.
    pub role: Role,
}

/// A reference with its rewritten form.
///
/// A sample is an example whose output is all that is known.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    input: Text,
    output: Text,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fields: Vec<NamedField>,
}

impl Example {
    /// A pair. `fields` may be empty; if not, they are in order and do not overlap.
    pub fn new(input: Text, output: Text, fields: Vec<NamedField>) -> Self {
        Self { input, output, fields }
    }

    /// A reference in the target style whose source is unknown.
    pub fn sample(text: Text) -> Self {
        Self::new(text.clone(), text, Vec::new())
    }

    /// The reference as it was.
    pub fn input(&self) -> &Text {
        &self.input
    }

    /// The reference as it should be.
    pub fn output(&self) -> &Text {
        &self.output
    }

    /// The fields that the caller named, if any.
    pub fn fields(&self) -> &[NamedField] {
        &self.fields
    }
}
