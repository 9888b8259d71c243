//! The default method: the documents' words vouch for each pattern.

use crate::score::{Candidates, by_merit, precision};
use crate::words::Vectors;
use crate::{Collection, Discovery, Evidence, StopReason};

pub(crate) fn run(
    collection: &Collection,
    candidates: Candidates,
    mut by_patterns: Vec<f64>,
    evidence: Evidence,
    rounds: Option<usize>,
) -> Discovery {
    let nearness = Vectors::new(collection).nearness(&by_patterns);
    let seeds = by_patterns.iter().sum::<f64>().max(1.0);
    let typical =
        nearness.iter().zip(&by_patterns).map(|(near, seed)| near * seed).sum::<f64>() / seeds;
    let by_words: Vec<_> =
        nearness.iter().map(|near| (near / typical.max(f64::EPSILON)).clamp(0.0, 1.0)).collect();
    let mut patterns: Vec<_> = candidates
        .scored(&by_words)
        .filter(|found| 4 * found.support >= 3 * found.documents && found.support >= 5)
        .collect();
    patterns.sort_by(by_merit);
    let stop = if rounds.is_some_and(|rounds| rounds < patterns.len()) {
        StopReason::Rounds
    } else {
        StopReason::Exhausted
    };
    patterns.truncate(rounds.unwrap_or(usize::MAX));
    for found in &patterns {
        let documents = candidates.documents(found.pattern);
        let precision = precision(documents, &by_words);
        documents
            .iter()
            .for_each(|at| by_patterns[at.index()] = by_patterns[at.index()].max(precision));
    }
    let relevance = match evidence {
        Evidence::Patterns => by_patterns,
        Evidence::Words => by_words,
        Evidence::Both => by_words
            .iter()
            .zip(by_patterns)
            .map(|(words, patterns)| (words + patterns / 4.0).min(1.0))
            .collect(),
    };
    Discovery { patterns, relevance, stop }
}
