//! The score of a pattern, and the cut-offs that decide which patterns compete.

use crate::discovery::RELEVANT;
use crate::table::Table;
use crate::{Accepted, Collection, DocumentId, PatternId};

/// A pattern in fewer relevant documents is too rare.
pub(crate) const MIN_SUPPORT: usize = 2;
/// A pattern in more than one document out of this many is too frequent.
const FREQUENT_ONE_IN: usize = 10;

/// The slides' `L(p) = |H ∩ R| / |H| · ln |H ∩ R|`, for a pattern that matches `documents` of which `support` are
/// relevant. A support below 2 scores 0.
pub fn pattern_score(support: usize, documents: usize) -> f64 {
    if support < MIN_SUPPORT {
        return 0.0;
    }
    support as f64 / documents as f64 * (support as f64).ln()
}

/// The patterns that may still be accepted, and the documents of every pattern.
pub(crate) struct Candidates {
    matches: Table<DocumentId>,
    open: Vec<PatternId>,
}

impl Candidates {
    pub fn new(collection: &Collection, known: &[PatternId]) -> Self {
        let rows = collection.documents().zip(collection.patterns.rows());
        let matches = Table::group(rows.flat_map(|(document, row)| {
            row.iter().map(move |pattern| (pattern.index(), document))
        }));
        let sizes = MIN_SUPPORT..=collection.documents().len() / FREQUENT_ONE_IN;
        let mut known = known.to_vec();
        known.sort_unstable();
        let competes = |id: &PatternId| {
            sizes.contains(&matches.row(id.index()).len()) && known.binary_search(id).is_err()
        };
        let open = (0..matches.len()).map(PatternId::new).filter(competes).collect();
        Self { matches, open }
    }

    /// H(p), in ascending order.
    pub fn documents(&self, pattern: PatternId) -> &[DocumentId] {
        self.matches.row(pattern.index())
    }

    /// The open patterns that have enough support under `relevance`, with their scores.
    pub fn scored(&self, relevance: &[f64]) -> impl Iterator<Item = Accepted> {
        self.open.iter().filter_map(|&pattern| {
            let matches = self.documents(pattern);
            let support =
                matches.iter().filter(|document| relevance[document.index()] >= RELEVANT).count();
            let documents = matches.len();
            (support >= MIN_SUPPORT).then(|| Accepted {
                pattern,
                score: pattern_score(support, documents),
                support,
                documents,
            })
        })
    }

    pub fn close(&mut self, pattern: PatternId) {
        self.open.retain(|&open| open != pattern);
    }
}

/// The order of merit: the higher score first, then the pattern that was seen first.
pub(crate) fn by_merit(a: &Accepted, b: &Accepted) -> std::cmp::Ordering {
    b.score.total_cmp(&a.score).then(a.pattern.cmp(&b.pattern))
}

/// The slides' `Prec`: the mean relevance of some documents.
pub(crate) fn precision(documents: &[DocumentId], relevance: &[f64]) -> f64 {
    documents.iter().map(|document| relevance[document.index()]).sum::<f64>()
        / documents.len() as f64
}
