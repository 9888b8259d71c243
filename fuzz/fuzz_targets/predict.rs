//! Gives any reference to learners that were taught from the seeds of `observe`.
#![no_main]

use std::sync::LazyLock;

use bibreformat::Learner;
use bibreformat_fuzz::learning::{check_reference, configs, taught, text};

const LESSONS: [&str; 4] = [
    include_str!("../seeds/observe/ieee.tsv"),
    include_str!("../seeds/observe/latex.tsv"),
    include_str!("../seeds/observe/samples.tsv"),
    include_str!("../seeds/observe/table.tsv"),
];

static LEARNERS: LazyLock<Vec<Learner>> = LazyLock::new(|| {
    // A list this long is read by the parser's shortcut.
    let inputs = LESSONS[0].lines().filter_map(|line| line.split('\t').next());
    let long: Vec<_> = LESSONS[0].lines().chain(inputs.cycle().take(400)).collect();
    let long = long.join("\n");
    let lessons = LESSONS.into_iter().chain([long.as_str()]);
    lessons.flat_map(|lines| configs().map(|config| taught(config, lines).0)).collect()
});

libfuzzer_sys::fuzz_target!(|marked: &str| {
    // One learner for each input keeps the runs short.
    check_reference(&LEARNERS[marked.len() % LEARNERS.len()], &text(marked));
});
