//! Documents as the core sees them.

use crate::candidates::Candidates;
use crate::table::Table;
use crate::{Config, Discovery, DocumentId, Method, PatternId, StopReason, WordId, guided, paper};

/// Documents, each a set of patterns and a bag of words.
#[derive(Clone, Debug, Default)]
pub struct Collection {
    pub(crate) patterns: Table<PatternId>,
    /// Each distinct word of a document, with its count.
    pub(crate) words: Table<(WordId, f32)>,
}

impl Collection {
    /// An empty collection.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a document. Order does not matter; a repeated word counts again, a repeated pattern does not.
    pub fn push(&mut self, mut patterns: Vec<PatternId>, mut words: Vec<WordId>) -> DocumentId {
        patterns.sort_unstable();
        patterns.dedup();
        words.sort_unstable();
        self.patterns.push(patterns);
        self.words.push(words.chunk_by(WordId::eq).map(|run| (run[0], run.len() as f32)));
        DocumentId::new(self.patterns.len() - 1)
    }

    /// Every document's id.
    pub fn documents(&self) -> impl ExactSizeIterator<Item = DocumentId> + Clone + use<> {
        (0..self.patterns.len()).map(DocumentId::new)
    }

    /// Grows a scenario from the documents that its seeds match. `known` patterns are never proposed.
    ///
    /// # Panics
    /// If a seed document is not of this collection.
    pub fn discover(
        &self,
        seeds: &[DocumentId],
        known: &[PatternId],
        config: &Config,
    ) -> Discovery {
        let mut relevance = vec![0.0; self.patterns.len()];
        seeds.iter().for_each(|seed| relevance[seed.index()] = 1.0);
        if seeds.is_empty() {
            return Discovery {
                patterns: Vec::new(),
                relevance,
                threshold: 0.0,
                stop: StopReason::Exhausted,
            };
        }
        let candidates = Candidates::new(self, known);
        match config.method {
            Method::Paper => paper::run(candidates, relevance, config.rounds),
            Method::Guided(evidence) => {
                guided::run(self, candidates, &relevance, evidence, config.rounds)
            }
        }
    }
}
