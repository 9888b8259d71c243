//! Learns from any pairs, samples and list, with and without knowledge.
#![no_main]

use bibreformat_fuzz::learning::{check_examples, check_reference, configs, taught};

libfuzzer_sys::fuzz_target!(|lines: &str| {
    for config in configs() {
        let (learner, list) = taught(config, lines);
        check_examples(&learner);
        list.iter().for_each(|input| check_reference(&learner, input));
    }
});
