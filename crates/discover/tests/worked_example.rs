//! The slides' formulas, on a case small enough to work out in full.
//!
//! Of 50 documents, the seeds match 0 to 3. A pattern may match at most 50 / 10 = 5.

use bibreformat_discover::{
    Collection, Config, Discovery, DocumentId, Measures, Method, PatternId, StopReason,
};

const MATCHES: [&[usize]; 7] = [
    &[0, 1, 2, 4],       // A
    &[2, 3, 4, 5, 6],    // B
    &[5, 6, 7],          // C: no support until B is accepted
    &[0, 1, 2, 3, 8, 9], // too frequent, though its score would be the best
    &[3, 10],            // too rare: one relevant document
    &[0, 1],             // repeats A
    &[0, 1, 2, 3],       // a seed
];

fn after(rounds: usize) -> Discovery {
    let mut collection = Collection::new();
    for document in 0..50 {
        let patterns = (0..MATCHES.len()).filter(|&pattern| MATCHES[pattern].contains(&document));
        collection.push(patterns.map(PatternId::new).collect(), Vec::new());
    }
    let config = Config::default().method(Method::Paper).rounds(rounds);
    collection.discover(&[0, 1, 2, 3].map(DocumentId::new), &[PatternId::new(6)], &config)
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

/// Checks the pattern of the last round, and then the relevance of documents 4 to 7.
#[track_caller]
fn assert_round(round: usize, (pattern, support, score): (usize, usize, f64), relevance: [f64; 4]) {
    let discovery = after(round);
    let accepted = discovery.patterns()[round - 1];
    assert_eq!((accepted.pattern.index(), accepted.support), (pattern, support));
    assert_near(accepted.score, score);
    for (document, expected) in (4..).zip(relevance) {
        assert_near(discovery.relevance(DocumentId::new(document)), expected);
    }
}

#[test]
fn round_one_takes_the_best_score() {
    // L(A) = 3/4 · ln 3 beats L(B) = 2/5 · ln 2. Document 4 rises to Prec(A) = 3/4.
    assert_round(1, (0, 3, 0.75 * 3_f64.ln()), [0.75, 0.0, 0.0, 0.0]);
}

#[test]
fn round_two_raises_a_document_by_its_class_of_patterns() {
    // Prec(B) = (1 + 1 + 0.75 + 0 + 0) / 5 = 0.55. Document 4 matches A and B, as 2 does: Prec(K) = (1 + 0.75) / 2.
    assert_round(2, (1, 3, 0.55 * 3_f64.ln()), [0.875, 0.55, 0.55, 0.0]);
}

#[test]
fn round_three_lowers_no_document() {
    // Prec(C) = (0.55 + 0.55 + 0) / 3, which is less than 5 and 6 have.
    assert_round(3, (2, 2, 1.1 / 3.0 * 2_f64.ln()), [0.875, 0.55, 0.55, 1.1 / 3.0]);
}

#[test]
fn the_cut_offs_end_the_search() {
    let discovery = after(80);
    assert_eq!((discovery.patterns().len(), discovery.stop_reason()), (3, StopReason::Exhausted));
    assert_eq!(after(2).stop_reason(), StopReason::Rounds);
    let ranking: Vec<_> = discovery.ranking().into_iter().map(DocumentId::index).collect();
    assert_eq!(ranking[..9], [0, 1, 2, 3, 4, 5, 6, 7, 8]);
}

#[test]
fn precision_recall_and_f_beta() {
    // Found are 0 to 7; wanted are 2 to 11.
    let discovery = after(80);
    let measures = Measures::new(
        (0..50).map(|at| (discovery.is_relevant(DocumentId::new(at)), (2..12).contains(&at))),
    );
    assert_near(measures.precision(), 6.0 / 8.0);
    assert_near(measures.recall(), 6.0 / 10.0);
    assert_near(measures.f_beta(1.0), 2.0 / 3.0);
    assert_near(measures.f_beta(2.0), 5.0 * 0.45 / 3.6);
    assert_near(Measures::new([(false, false)]).f_beta(1.0), 0.0);
}
