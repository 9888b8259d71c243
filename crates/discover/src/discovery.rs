//! The result of bootstrapping.

use std::cmp::Reverse;

use ordered_float::OrderedFloat;
use serde::Serialize;

use crate::{DocumentId, PatternId};

/// A pattern, with its figures at the time when it was accepted.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Accepted {
    /// The pattern.
    pub pattern: PatternId,
    /// Its [`pattern_score`](crate::pattern_score).
    pub score: f64,
    /// The relevant documents that it matches, |H ∩ R|.
    pub support: usize,
    /// All documents that it matches, |H|.
    pub documents: usize,
}

/// Why no further pattern was accepted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum StopReason {
    /// The rounds were used up.
    Rounds,
    /// No candidate was good enough.
    Exhausted,
}

/// Accepted patterns, and a relevance for every document.
#[derive(Clone, Debug, PartialEq)]
pub struct Discovery {
    pub(crate) patterns: Vec<Accepted>,
    pub(crate) relevance: Vec<f64>,
    /// A document is relevant above this.
    pub(crate) threshold: f64,
    pub(crate) stop: StopReason,
}

impl Discovery {
    /// The accepted patterns, in the order found.
    pub fn patterns(&self) -> &[Accepted] {
        &self.patterns
    }

    /// A document's relevance, from 0 to 1.
    pub fn relevance(&self, document: DocumentId) -> f64 {
        self.relevance[document.index()]
    }

    /// Whether a document is about the scenario: under the slides' method if any pattern matches it, and otherwise
    /// if its relevance is above one half.
    pub fn is_relevant(&self, document: DocumentId) -> bool {
        self.relevance(document) > self.threshold
    }

    /// The relevant documents, in the order of the collection.
    pub fn relevant(&self) -> impl Iterator<Item = DocumentId> {
        (0..self.relevance.len())
            .map(DocumentId::new)
            .filter(|&document| self.is_relevant(document))
    }

    /// Every document, the most relevant first; equals keep their order.
    pub fn ranking(&self) -> Vec<DocumentId> {
        let mut documents: Vec<_> = (0..self.relevance.len()).map(DocumentId::new).collect();
        documents.sort_by_key(|&document| Reverse(OrderedFloat(self.relevance(document))));
        documents
    }

    /// Why the search ended.
    pub fn stop_reason(&self) -> StopReason {
        self.stop
    }
}
