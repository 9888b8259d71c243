use std::cmp::Reverse;
use std::fmt;

use crate::branches::Branches;
use crate::likeness::Outlines;
use crate::{Spliced, describe, wordy};

/// The most different pairs that a program is learned from.
pub const MAX_PAIRS: usize = 1000;

/// The most bytes in either side of a pair.
pub const MAX_BYTES: usize = 2000;

const MOST_CASES: usize = 3;
/// How many pieces are tried in all.
const BUDGET: usize = 20_000;
/// The doubt that is left after one example; each further example divides it.
const DOUBT: f32 = 0.15;
/// The same for a program with cases, whose tests are guesses too.
const DOUBT_WITH_CASES: f32 = 0.5;

/// A way to rewrite strings, learned from pairs. Its `Display` describes it in plain words.
#[derive(Clone, Debug)]
pub struct Program {
    branches: Branches,
    outlines: Outlines,
}

impl Program {
    /// The simplest program that turns each pair's input into its output. The order of the pairs
    /// and their repetition change nothing.
    ///
    /// It is `None` if there are no pairs, if they pass [`MAX_PAIRS`] or [`MAX_BYTES`], or if no
    /// program is found that fits them all.
    pub fn learn(pairs: &[(&str, &str)]) -> Option<Program> {
        if pairs.iter().any(|(input, output)| input.len().max(output.len()) > MAX_BYTES) {
            return None;
        }
        let mut pairs = pairs.to_vec();
        // The first pair suggests the pieces, and the longest output shows the most of them.
        pairs.sort_unstable_by_key(|&pair| (Reverse(pair.1.len()), pair));
        pairs.dedup();
        if !(1..=MAX_PAIRS).contains(&pairs.len()) {
            return None;
        }
        let is_wordy = wordy::is_wordy(&pairs);
        if is_wordy && !wordy::may_share_program(&pairs) {
            return None;
        }
        let cases = if is_wordy { 1 } else { MOST_CASES };
        let branches = Branches::learn(&pairs, cases, &mut { BUDGET })?;
        Some(Program { branches, outlines: Outlines::of(pairs.iter().map(|pair| pair.0)) })
    }

    /// The output for `input`, or `None` if it lacks something that every fitting program needs.
    pub fn apply(&self, input: &str) -> Option<Spliced> {
        let case = self.branches.case_of(input);
        let doubt =
            if matches!(self.branches, Branches::One(_)) { DOUBT } else { DOUBT_WITH_CASES };
        let support = 1.0 - doubt / (case.examples as f32).powi(2);
        case.vote(input, support * self.outlines.familiarity(input))
    }
}

impl fmt::Display for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&describe::branches(&self.branches))
    }
}
