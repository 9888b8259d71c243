//! Reads any bytes as CoNLL-U, and runs discovery on the documents that were read.
//!
//! Seeds follow a form feed, if there is one.
#![no_main]

use bibreformat_discover::text::{Corpus, Seeds};
use bibreformat_discover::{Config, Method};

const SEEDS: &str = include_str!("../../examples/data/discover/succession.txt");

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let mut parts = data.splitn(2, |&byte| byte == b'\x0c');
    let mut corpus = Corpus::new();
    // The documents before a faulty one remain, and must be usable.
    drop(corpus.read("corpus", parts.next().unwrap_or_default()));
    let seeds = parts.next().map_or(SEEDS.into(), String::from_utf8_lossy);
    let Ok(seeds) = Seeds::parse("seeds", &seeds) else { return };
    for method in [Method::default(), Method::Paper] {
        let scenario = corpus.discover(&seeds, &Config::default().method(method));
        let documents = scenario.documents();
        assert_eq!(documents.len(), corpus.len());
        assert!(documents.iter().all(|document| (0.0..=1.0).contains(&document.relevance)));
        assert!(scenario.patterns().iter().all(|pattern| pattern.score.is_finite()));
        for event in scenario.events() {
            let mut parts = [event.subject, event.object, event.complement].into_iter().flatten();
            assert!(parts.all(|part| event.sentence.contains(part)), "{event:?}");
        }
        scenario.classes();
    }
});
