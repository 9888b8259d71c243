//! The slides' method (§4): accept the best pattern, raise its documents, and repeat.

use rustc_hash::FxHashMap;

use crate::score::{Candidates, by_merit, precision};
use crate::{Collection, Discovery, PatternId, StopReason};

const ROUNDS: usize = 80;

pub(crate) fn run(
    _: &Collection,
    mut candidates: Candidates,
    mut relevance: Vec<f64>,
    rounds: Option<usize>,
) -> Discovery {
    let mut patterns = Vec::new();
    let mut matched = vec![Vec::new(); relevance.len()];
    while patterns.len() < rounds.unwrap_or(ROUNDS) {
        let Some(best) = candidates.scored(&relevance).min_by(by_merit) else {
            return Discovery { patterns, relevance, stop: StopReason::Exhausted };
        };
        candidates.close(best.pattern);
        raise(best.pattern, &candidates, &mut matched, &mut relevance);
        patterns.push(best);
    }
    Discovery { patterns, relevance, stop: StopReason::Rounds }
}

/// `Rel(d) = max(Rel(d), Prec(K_d))` for the documents of a new pattern.
///
/// `matched[d]` is `K_d`, the accepted patterns of `d`, and `H(K_d)` the documents that match them all. The new
/// pattern alone counts as a class too: otherwise a document whose set of patterns is unique could never rise.
fn raise(
    pattern: PatternId,
    candidates: &Candidates,
    matched: &mut [Vec<PatternId>],
    relevance: &mut [f64],
) {
    let documents = candidates.documents(pattern);
    documents.iter().for_each(|document| matched[document.index()].push(pattern));
    let alone = precision(documents, relevance);
    let mut together = FxHashMap::default();
    for document in documents.iter().filter(|document| relevance[document.index()] < 1.0) {
        let class = &matched[document.index()];
        together.entry(class).or_insert_with(|| {
            let mut shared = documents.to_vec();
            shared.retain(|other| {
                class.iter().all(|pattern| matched[other.index()].contains(pattern))
            });
            precision(&shared, relevance)
        });
    }
    for document in documents {
        let class = together.get(&matched[document.index()]).copied().unwrap_or(0.0);
        relevance[document.index()] = relevance[document.index()].max(alone).max(class);
    }
}
