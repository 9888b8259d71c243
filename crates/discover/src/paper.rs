//! The slides' method (§4): accept the best pattern, raise its documents, and repeat.

use rustc_hash::FxHashMap;

use crate::candidates::{Candidates, by_merit};
use crate::score::precision;
use crate::{Discovery, DocumentId, PatternId, StopReason};

const ROUNDS: usize = 80;
/// A pattern in more than one document out of this many is too frequent.
const FREQUENT_ONE_IN: usize = 10;

/// `relevance` is 1 for the seeds' documents and 0 for the rest. R is every document that some pattern matches.
pub(crate) fn run(
    mut candidates: Candidates,
    relevance: Vec<f64>,
    rounds: Option<usize>,
) -> Discovery {
    let most = relevance.len() / FREQUENT_ONE_IN;
    let mut matched = vec![Vec::new(); relevance.len()];
    let mut found =
        Discovery { patterns: Vec::new(), relevance, threshold: 0.0, stop: StopReason::Rounds };
    found.relevant().for_each(|document| candidates.raise(document, 0.0, 1.0));

    while found.patterns.len() < rounds.unwrap_or(ROUNDS) {
        let Some(best) =
            candidates.scored().filter(|pattern| pattern.documents <= most).min_by(by_merit)
        else {
            found.stop = StopReason::Exhausted;
            break;
        };
        candidates.accept(best.pattern);
        let documents = candidates.documents(best.pattern);
        documents.iter().for_each(|document| matched[document.index()].push(best.pattern));
        for (document, new) in raised(documents, &matched, &candidates, &found.relevance) {
            candidates.raise(
                document,
                std::mem::replace(&mut found.relevance[document.index()], new),
                new,
            );
        }
        found.patterns.push(best);
    }
    found
}

/// `Rel(d) = max(Rel(d), Prec(K_d))` for those documents of a new pattern that rise; `matched[d]` is `K_d`.
///
/// The new pattern alone counts as a class too: otherwise a document with a unique set of patterns could never rise.
fn raised(
    documents: &[DocumentId],
    matched: &[Vec<PatternId>],
    candidates: &Candidates,
    relevance: &[f64],
) -> Vec<(DocumentId, f64)> {
    let alone = precision(documents, relevance);
    let mut classes = FxHashMap::default();
    let rise = |&document: &DocumentId| {
        let class = &matched[document.index()];
        let together = || precision(&matching_all(class, matched, candidates), relevance);
        let new = alone.max(*classes.entry(class).or_insert_with(together));
        (new > relevance[document.index()]).then_some((document, new))
    };
    documents.iter().filter_map(rise).collect()
}

/// H(K): the documents that match every pattern of a class.
fn matching_all(
    class: &[PatternId],
    matched: &[Vec<PatternId>],
    candidates: &Candidates,
) -> Vec<DocumentId> {
    let fewest = class
        .iter()
        .map(|&pattern| candidates.documents(pattern))
        .min_by_key(|documents| documents.len());
    // Both lists are in the order of acceptance, so one pass finds a subset.
    let has_all = |document: &DocumentId| {
        let mut own = matched[document.index()].iter();
        class.iter().all(|pattern| own.any(|other| other == pattern))
    };
    fewest.unwrap_or_default().iter().copied().filter(has_all).collect()
}
