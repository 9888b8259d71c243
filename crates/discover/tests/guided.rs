//! The default method, and laws that hold for every method.

use bibreformat_discover::{
    Collection, Config, DocumentId, Evidence, Method, PatternId, StopReason, WordId,
};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn push(collection: &mut Collection, patterns: Vec<usize>, words: Vec<usize>) {
    collection.push(
        patterns.into_iter().map(PatternId::new).collect(),
        words.into_iter().map(WordId::new).collect(),
    );
}

/// Five topics of 40 documents, each with its own words. Pattern `t` marks the first 20 documents of topic `t`, and
/// pattern 5 is a bridge from the first topic to the second.
fn five_topics() -> Collection {
    let mut collection = Collection::new();
    for document in 0..200 {
        let (topic, place) = (document / 40, document % 40);
        let bridge = matches!(document, 0..4 | 40..48).then_some(5);
        let patterns = (place < 20).then_some(topic).into_iter().chain(bridge);
        let words = (0..12).filter(|word| (word + place) % 4 != 0).map(|word| 12 * topic + word);
        push(&mut collection, patterns.collect(), words.collect());
    }
    collection
}

fn relevant(method: Method) -> Vec<usize> {
    let seeds = [0, 1, 2, 3].map(DocumentId::new);
    five_topics()
        .discover(&seeds, &[], &Config::default().method(method))
        .relevant()
        .map(DocumentId::index)
        .collect()
}

#[test]
fn the_paper_drifts_over_a_bridge_and_the_default_does_not() {
    assert_eq!(relevant(Method::Paper), Vec::from_iter((0..20).chain(40..60)));
    assert_eq!(relevant(Method::Guided(Evidence::Patterns)), Vec::from_iter(0..20));
}

#[test]
fn words_reach_documents_that_no_pattern_matches() {
    assert_eq!(relevant(Method::Guided(Evidence::Words)), Vec::from_iter(0..40));
    assert_eq!(relevant(Method::default()), Vec::from_iter(0..40));
}

#[test]
fn one_seed_document_is_enough_and_the_search_stops_by_itself() {
    let discovery = five_topics().discover(&[DocumentId::new(100)], &[], &Config::default());
    assert_eq!(
        discovery.relevant().map(DocumentId::index).collect::<Vec<_>>(),
        Vec::from_iter(80..120)
    );
    assert_eq!(
        discovery.patterns().iter().map(|found| found.pattern.index()).collect::<Vec<_>>(),
        [2]
    );
    assert_eq!(discovery.stop_reason(), StopReason::Exhausted);
}

#[test]
fn a_document_without_known_words_is_not_relevant() {
    let mut collection = five_topics();
    push(&mut collection, vec![], vec![]);
    push(&mut collection, vec![], vec![1000]);
    let discovery = collection.discover(&[0, 1, 2].map(DocumentId::new), &[], &Config::default());
    assert_eq!(discovery.relevant().count(), 40);
}

#[test]
fn words_that_tell_nothing_add_no_document() {
    let mut collection = Collection::new();
    (0..50).for_each(|_| push(&mut collection, vec![], vec![0]));
    for seeds in 1..20 {
        let seeds: Vec<_> = (0..seeds).map(DocumentId::new).collect();
        assert_eq!(
            collection.discover(&seeds, &[], &Config::default()).relevant().collect::<Vec<_>>(),
            seeds
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 128, rng_seed: RngSeed::Fixed(2000), ..ProptestConfig::default() })]

    #[test]
    fn more_rounds_only_add(
        documents in vec((vec(0..40_usize, 0..4), vec(0..20_usize, 0..8), prop::bool::weighted(0.3)), 0..80),
        method in prop::sample::select(vec![Method::Paper, Method::default(), Method::Guided(Evidence::Patterns)]),
    ) {
        let mut collection = Collection::new();
        documents.iter().for_each(|(patterns, words, _)| push(&mut collection, patterns.clone(), words.clone()));
        let seeds: Vec<_> = collection.documents().filter(|document| documents[document.index()].2).collect();
        let after = |rounds| collection.discover(&seeds, &[], &Config::default().method(method).rounds(rounds));
        let (early, late) = (after(1), after(9));

        prop_assert!(late.patterns().starts_with(early.patterns()));
        prop_assert!(seeds.iter().all(|&seed| early.is_relevant(seed)));
        for document in collection.documents() {
            prop_assert!((0.0..=late.relevance(document)).contains(&early.relevance(document)));
            prop_assert!(late.relevance(document) <= 1.0);
        }
    }
}
