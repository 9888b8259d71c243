//! What a learner is given: a pair, or a sample of the target style.

use std::sync::{Arc, OnceLock};

use bibreformat_record::Role;
use bibreformat_token::{Span, Text};
use serde::{Deserialize, Serialize};

use crate::agree::Candidate;

/// A field of an input that the caller names: the thesis's oracle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct NamedField {
    /// Its bytes in the input. A list of people is one field.
    pub span: Span,
    /// What it is.
    pub role: Role,
}

/// A reference with its rewritten form. It keeps what was worked out about it, so use it with one set of settings.
///
/// A sample is an example whose output is all that is known.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Example {
    input: Text,
    output: Text,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    fields: Vec<NamedField>,
    /// The likely accounts of the pair, read as plain text and as LaTeX. They hold for one knowledge and ablation only.
    #[serde(skip)]
    pub(crate) accounts: Arc<[OnceLock<Vec<Candidate>>; 2]>,
}

impl Example {
    /// A pair. `fields` may be empty; if not, they are in order and do not overlap.
    pub fn new(input: Text, output: Text, fields: Vec<NamedField>) -> Self {
        Self { input, output, fields, accounts: Arc::default() }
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

impl PartialEq for Example {
    fn eq(&self, other: &Self) -> bool {
        (&self.input, &self.output, &self.fields) == (&other.input, &other.output, &other.fields)
    }
}
