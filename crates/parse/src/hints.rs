//! What a pair's alignment says about the cuts in its input.

use rustc_hash::{FxHashMap, FxHashSet};

/// Penalties that steer one parse. Words are named by the byte at which they start.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    parting: FxHashMap<usize, f32>,
    cues: FxHashSet<usize>,
}

impl Hints {
    /// Makes it cost `penalty` to keep this word in one field with the word before.
    pub fn part_before(&mut self, word: usize, penalty: f32) {
        self.parting.insert(word, penalty);
    }

    /// Lets this word stand between fields, though it is no known cue word.
    pub fn allow_cue(&mut self, word: usize) {
        self.cues.insert(word);
    }

    #[inline]
    pub(crate) fn allows_cue(&self, word: usize) -> bool {
        self.cues.contains(&word)
    }

    pub(crate) fn cues(&self) -> impl Iterator<Item = usize> {
        self.cues.iter().copied()
    }

    #[inline]
    pub(crate) fn parting(&self, word: usize) -> f32 {
        self.parting.get(&word).copied().unwrap_or(0.0)
    }
}
