//! The cuts that the last fit proposed for each example. A correction adds one example, and the others' mostly stand.

use std::sync::{Arc, Mutex, PoisonError};

use rustc_hash::FxHashMap;

use super::Pair;
use super::candidates::Candidate;

/// With more examples than this, nobody is waiting for each correction, and the cuts take much memory.
const MOST_PAIRS: usize = 200;

/// All that a first proposal depends on, beside the learner's settings: the pair, how often its words
/// recur in the others, and the number of classes.
pub(super) type Key = (Pair, Vec<u8>, usize);
pub(super) type Proposals = FxHashMap<Key, Vec<Candidate>>;

/// Belongs to one learner and its clones.
#[derive(Clone, Debug, Default)]
pub(crate) struct Memo(Arc<Mutex<Arc<Proposals>>>);

impl Memo {
    pub(super) fn last(&self) -> Arc<Proposals> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }

    pub(super) fn keep(&self, proposals: impl ExactSizeIterator<Item = (Key, Vec<Candidate>)>) {
        let kept =
            if proposals.len() <= MOST_PAIRS { proposals.collect() } else { Proposals::default() };
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = Arc::new(kept);
    }
}
