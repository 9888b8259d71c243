//! Loads any JSON as a model. One that loads must work, and save as it loads.
#![no_main]

use bibreformat::Learner;
use bibreformat_fuzz::learning::check_examples;

libfuzzer_sys::fuzz_target!(|json: &str| {
    let Ok(learner) = Learner::from_json(json) else { return };
    let saved = learner.to_json();
    assert_eq!(Learner::from_json(&saved).expect("a saved model loads").to_json(), saved);
    check_examples(&learner);
});
