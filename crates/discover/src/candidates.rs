//! The patterns that compete, and their support among the relevant documents.

use rustc_hash::FxHashMap;

use crate::score::{MIN_SUPPORT, pattern_score};
use crate::table::Table;
use crate::{Accepted, Collection, DocumentId, PatternId};

pub(crate) struct Candidates<'a> {
    patterns: &'a Table<PatternId>,
    matches: Table<DocumentId>,
    /// The patterns that can ever have enough support.
    recurring: Vec<PatternId>,
    closed: Vec<bool>,
    /// For each pattern, its documents of a relevance above 0.
    support: Vec<usize>,
    /// For each pattern, the relevance of its documents added up.
    mass: Vec<f64>,
}

impl<'a> Candidates<'a> {
    /// All patterns but the `known` ones, with no document relevant yet.
    pub fn new(collection: &'a Collection, known: &[PatternId]) -> Self {
        let rows = collection.documents().zip(collection.patterns.rows());
        let matches = Table::group(rows.flat_map(|(document, row)| {
            row.iter().map(move |pattern| (pattern.index(), document))
        }));
        let count = matches.len();
        let recurring = (0..count)
            .filter(|&at| matches.row(at).len() >= MIN_SUPPORT)
            .map(PatternId::new)
            .collect();
        let mut closed = vec![false; count];
        known
            .iter()
            .filter(|pattern| pattern.index() < count)
            .for_each(|pattern| closed[pattern.index()] = true);
        Self {
            patterns: &collection.patterns,
            matches,
            recurring,
            closed,
            support: vec![0; count],
            mass: vec![0.0; count],
        }
    }

    /// The number of patterns that occur in more than one document.
    pub fn count(&self) -> usize {
        self.recurring.len()
    }

    /// H(p), in ascending order.
    pub fn documents(&self, pattern: PatternId) -> &[DocumentId] {
        self.matches.row(pattern.index())
    }

    /// Notes that a document's relevance has gone up from `old` to `new`.
    pub fn raise(&mut self, document: DocumentId, old: f64, new: f64) {
        for pattern in self.patterns.row(document.index()) {
            self.support[pattern.index()] += usize::from(old == 0.0);
            self.mass[pattern.index()] += new - old;
        }
    }

    pub fn is_open(&self, pattern: PatternId) -> bool {
        !self.closed[pattern.index()]
    }

    /// The open patterns that are not too rare, with their scores.
    pub fn scored(&self) -> impl Iterator<Item = Accepted> {
        self.recurring.iter().filter_map(|&pattern| {
            let support = self.support[pattern.index()];
            (support >= MIN_SUPPORT && self.is_open(pattern)).then(|| {
                let documents = self.documents(pattern).len();
                let precision = self.mass[pattern.index()] / documents as f64;
                Accepted { pattern, score: pattern_score(precision, support), support, documents }
            })
        })
    }

    /// Closes a pattern, and with it those that match none but its documents, such as the triples of a pair.
    pub fn accept(&mut self, pattern: PatternId) {
        let mut shared: FxHashMap<PatternId, usize> = FxHashMap::default();
        for &other in
            self.documents(pattern).iter().flat_map(|document| self.patterns.row(document.index()))
        {
            *shared.entry(other).or_default() += 1;
        }
        for (other, count) in shared {
            self.closed[other.index()] |= count == self.documents(other).len();
        }
    }
}

/// The order of merit: the higher score first, then the lower id.
pub(crate) fn by_merit(a: &Accepted, b: &Accepted) -> std::cmp::Ordering {
    b.score.total_cmp(&a.score).then(a.pattern.cmp(&b.pattern))
}
