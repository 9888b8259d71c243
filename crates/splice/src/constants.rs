//! The constants that could be the next piece of every example's output.

use bibreformat_token::{fold, words};

use crate::Pair;
use crate::class::{Class, character_edges, splits_run};

const CONSTANT: f32 = 0.8;
const MARK: f32 = 0.2;
const LETTER: f32 = 1.2;
/// The cost of a letter in a word that the input could have given.
const SUSPECT_LETTER: f32 = 7.0;
/// The cost of starting or ending inside a word.
const SPLIT: f32 = 4.5;
const LONGEST_INITIALS: usize = 4;

pub(crate) struct Constants<'t> {
    output: &'t str,
    /// The cost of each byte of the first example's output, as part of a constant.
    costs: Vec<f32>,
}

impl<'t> Constants<'t> {
    pub(crate) fn new(pairs: &[Pair<'t>]) -> Self {
        let output = pairs[0].1;
        let inputs: Vec<_> = pairs.iter().map(|pair| fold(pair.0)).collect();
        let mut costs = vec![MARK; output.len()];
        for run in Class::Letters.runs(output).chain(Class::Digits.runs(output)) {
            let word = fold(run.of(output));
            let suspect = inputs.iter().all(|input| could_give(input, &word));
            costs[run.range()].fill(if suspect { SUSPECT_LETTER } else { LETTER });
        }
        Self { output, costs }
    }

    /// Each text that starts all of `pairs`' outputs, which are the ends of the examples', priced.
    pub(crate) fn shared(&self, pairs: &[Pair<'t>]) -> Vec<(&'t str, f32)> {
        let wanted = pairs[0].1;
        let start = self.output.len() - wanted.len();
        let split = |at| if splits_run(self.output, at) { SPLIT } else { 0.0 };
        let mut cost = CONSTANT + split(start);
        let pieces = character_edges(wanted).zip(character_edges(wanted).skip(1));
        pieces
            .take_while(|&(at, end)| pairs.iter().all(|p| p.1.get(at..end) == wanted.get(at..end)))
            .map(|(at, end)| {
                cost += self.costs[start + at];
                (&wanted[..end], cost + split(start + end))
            })
            .collect()
    }
}

/// Whether `word` stands in `input`, or is made of its initials.
fn could_give(input: &str, word: &str) -> bool {
    let is_initial = |c| words(input).any(|other| other.span.of(input).starts_with(c));
    match word.chars().count() {
        1 => word.chars().all(is_initial),
        2..=LONGEST_INITIALS if word.chars().all(is_initial) => true,
        _ => input.contains(word),
    }
}
