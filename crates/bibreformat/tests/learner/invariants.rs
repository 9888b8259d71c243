//! What holds for any text at all.

use bibreformat::{Origin, Prediction, Scratch};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::{NEW, PAIRS, configs, taught};

/// Text made of the pieces of references, in any order.
fn jumble() -> impl Strategy<Value = String> {
    let pieces = [
        "Nix",
        ", ",
        "R.",
        " ",
        "(1985)",
        ". ",
        "Editing by example",
        "“",
        "”",
        "pp. ",
        "612–621",
        "et al.",
        "In ",
        "ﬁ",
        "é",
        "林",
        "(",
        "?",
        "10.1000/x",
        " and ",
        "———",
        "7",
    ];
    prop::collection::vec(prop::sample::select(pieces.to_vec()), 1..16)
        .prop_map(|pieces| format!("{}x", pieces.concat()))
}

fn check_pieces(input: &str, prediction: &Prediction) -> Result<(), TestCaseError> {
    let mut end = 0;
    for piece in prediction.pieces() {
        prop_assert_eq!(piece.span.start, end);
        end = piece.span.end;
        let source = piece.origin.source().map(|span| input.get(span.range()));
        prop_assert_ne!(source, Some(None));
        if let Origin::Copied(span) = piece.origin {
            prop_assert_eq!(span.of(input), piece.span.of(prediction.text()));
        }
    }
    prop_assert_eq!(end, prediction.text().len());
    prop_assert!((0.0..=1.0).contains(&prediction.confidence()));
    Ok(())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn an_observed_input_predicts_its_own_output(input in jumble(), output in jumble()) {
        for config in configs() {
            let prediction = taught(config, &[PAIRS[0], PAIRS[1], (&input, &output)]).predict(&input).unwrap();
            prop_assert_eq!(prediction.text(), &output);
            check_pieces(&input, &prediction)?;
        }
    }

    #[test]
    fn the_order_of_the_examples_changes_nothing(shuffled in Just(PAIRS.to_vec()).prop_shuffle(), input in jumble()) {
        for config in configs() {
            let (ordered, shuffled) = (taught(config.clone(), &PAIRS), taught(config, &shuffled));
            for input in [input.as_str(), NEW.0] {
                prop_assert_eq!(ordered.predict(input).unwrap(), shuffled.predict(input).unwrap());
            }
        }
    }

    #[test]
    fn pieces_tile_the_output_whatever_was_predicted_before(inputs in prop::collection::vec(jumble(), 1..12)) {
        for config in configs() {
            let learner = taught(config, &PAIRS);
            for input in &inputs {
                let prediction = learner.predict(input).unwrap();
                check_pieces(input, &prediction)?;
                prop_assert_eq!(learner.predict_with(&mut Scratch::default(), &input.into()).unwrap(), prediction);
            }
        }
    }

    #[test]
    fn no_word_is_lost_unlisted(words in prop::collection::vec("[B-Z][aeiou][b-df-h][aeiou]qz", 1..4), place in 0..12_usize) {
        let mut parts: Vec<_> = NEW.0.split(' ').collect();
        let stray = format!("{},", words.join(" "));
        parts.insert(place + 2, &stray);
        for config in configs() {
            let prediction = taught(config, &PAIRS).predict(parts.join(" ")).unwrap();
            let is_kept = |word: &str| prediction.text().contains(word) || prediction.left_out().iter().any(|field| field.text.contains(word));
            // A word beside the names may be taken for a given name, and cut to its initial.
            prop_assert!(words.iter().all(|word| is_kept(word)) || place < 2, "{}", prediction.text());
        }
    }
}

#[test]
fn a_learner_that_was_fitted_after_each_example_predicts_as_one_fitted_once() {
    for config in crate::configs() {
        let mut stepwise = bibreformat::Learner::with_config(config.clone());
        for (input, output) in crate::PAIRS {
            stepwise.observe(input, output).unwrap();
            stepwise.fit().unwrap();
        }
        let once = crate::taught(config, &crate::PAIRS);
        assert_eq!(stepwise.predict(crate::NEW.0).unwrap(), once.predict(crate::NEW.0).unwrap());
        assert_eq!(stepwise.explain().unwrap().to_string(), once.explain().unwrap().to_string());
    }
}
