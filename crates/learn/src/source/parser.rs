//! Reading references with no learner.

use std::sync::Arc;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::Priors;
use bibreformat_record::Class;
use bibreformat_token::Text;

use super::{MAX_REFERENCE_BYTES, MOST_STUDIED, Reader, Reading};
use crate::examples::Preparation;
use crate::scratch::{Pool, Scratch};

/// Reads references into records, by the knowledge alone. Threads can share it.
#[derive(Clone, Debug)]
pub struct Parser {
    reader: Reader,
    idle: Pool,
}

#[cfg(feature = "knowledge")]
impl Default for Parser {
    fn default() -> Self {
        Self::with_knowledge(Knowledge::built_in())
    }
}

impl Parser {
    /// A parser with the built-in knowledge.
    #[cfg(feature = "knowledge")]
    pub fn new() -> Self {
        Self::default()
    }

    /// A parser with other knowledge.
    pub fn with_knowledge(knowledge: impl Into<Arc<Knowledge>>) -> Self {
        let knowledge = knowledge.into();
        let priors = Priors { general: Some(knowledge.prior().clone()), ..Priors::default() };
        let reader = Reader::new(
            Class::of_roles(),
            (Some(knowledge), priors),
            Preparation::Plain,
            std::iter::empty(),
        );
        Self { reader, idle: Pool::default() }
    }

    /// This parser, having learned the habits of a list from its first [`MOST_STUDIED`] references.
    #[must_use]
    pub fn study(self, list: impl IntoIterator<Item = impl Into<Text>>) -> Self {
        let list: Vec<Text> = list
            .into_iter()
            .take(MOST_STUDIED)
            .map(Into::into)
            .filter(|text| text.len() <= MAX_REFERENCE_BYTES)
            .collect();
        Self { reader: self.reader.studied(&list, None), ..self }
    }

    /// Reads one reference into named fields.
    pub fn read(&self, input: impl Into<Text>) -> Reading {
        self.idle.borrowing(|scratch| self.read_with(scratch, &input.into()))
    }

    /// As [`read`](Self::read), with the caller's working memory, so that threads share nothing.
    pub fn read_with(&self, scratch: &mut Scratch, input: &Text) -> Reading {
        self.reader.read(input, &mut scratch.parse)
    }
}
