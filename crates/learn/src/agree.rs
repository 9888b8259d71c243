//! Chooses one account of each pair, so that the pairs need as few distinct separators as can be.
//!
//! A separator that is new to the knowledge is costly, but all the pairs that have it share that cost.

use bibreformat_parse::Symbol;
use bibreformat_record::ClassId;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::account::Account;

/// The share of a separator's cost that each use of it pays, however many there are.
const UNSHARED: f32 = 0.3;
const ROUNDS: usize = 3;

/// A separator of an input or a joint of an output, with the classes on its two sides.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Habit {
    pub(crate) is_output: bool,
    pub(crate) before: ClassId,
    pub(crate) text: Symbol,
    pub(crate) after: ClassId,
}

/// One account of a pair. Its cost is without that of its habits.
#[derive(Clone, Debug, Default)]
pub(crate) struct Candidate {
    pub(crate) account: Account,
    pub(crate) habits: Vec<(Habit, f32)>,
}

/// For each pair, the index of its best candidate.
pub(crate) fn agreeing(pairs: &[&[Candidate]]) -> Vec<usize> {
    // At first each pair speaks for every habit that it might have; then only for those of its choice.
    let habits = |candidates: &[Candidate]| -> FxHashSet<Habit> {
        candidates.iter().flat_map(|candidate| &candidate.habits).map(|&(habit, _)| habit).collect()
    };
    let mut held: Vec<_> = pairs.iter().map(|candidates| habits(candidates)).collect();
    let mut choices = vec![0; pairs.len()];
    for _ in 0..ROUNDS {
        let mut holders: FxHashMap<Habit, f32> = FxHashMap::default();
        held.iter().flatten().for_each(|&habit| *holders.entry(habit).or_default() += 1.0);
        for ((candidates, choice), own) in pairs.iter().zip(&mut choices).zip(&mut held) {
            let share = |habit: &Habit| {
                1.0 / (1.0 + holders.get(habit).copied().unwrap_or(0.0)
                    - f32::from(own.contains(habit)))
            };
            let cost = |candidate: &Candidate| {
                let habits = candidate
                    .habits
                    .iter()
                    .map(|(habit, cost)| cost * (UNSHARED + (1.0 - UNSHARED) * share(habit)));
                candidate.account.cost + habits.sum::<f32>()
            };
            *choice = (0..candidates.len())
                .min_by(|&a, &b| cost(&candidates[a]).total_cmp(&cost(&candidates[b])))
                .unwrap_or(0);
            *own = habits(&candidates[*choice..=*choice]);
        }
    }
    choices
}
