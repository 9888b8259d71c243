use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::tree::NodeId;

/// A node and its excess, which is its estimate less the start's bound.
/// Packed so that one comparison of integers puts the least excess first, then the newest node.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Entry(i64);

impl Entry {
    const NONE: Entry = Entry(i64::MAX);

    #[inline]
    pub(crate) fn new(excess: f32, node: NodeId) -> Self {
        Self(i64::from(rank(excess.to_bits().cast_signed())) << 32 | i64::from(!node.0))
    }

    #[inline]
    pub(crate) fn excess(self) -> f32 {
        f32::from_bits(rank((self.0 >> 32) as i32).cast_unsigned())
    }

    #[inline]
    pub(crate) fn node(self) -> NodeId {
        NodeId(!(self.0 as u32))
    }
}

/// Makes the bits of floats sort as the floats do. It is its own inverse.
#[inline]
fn rank(bits: i32) -> i32 {
    if bits < 0 { bits ^ i32::MAX } else { bits }
}

/// A priority queue that sorts only when it must.
///
/// Under a good bound the next node is nearly always the best of those just pushed. The others wait
/// unsorted, and by the time that they matter the cut-off has usually ruled most of them out.
#[derive(Clone, Debug)]
pub(crate) struct Frontier {
    /// The least entry pushed since the last pop.
    fresh: Entry,
    waiting: Vec<Entry>,
    least_waiting: Entry,
    sorted: BinaryHeap<Reverse<Entry>>,
}

impl Frontier {
    pub(crate) fn new() -> Self {
        let (waiting, sorted) = Default::default();
        Self { fresh: Entry::NONE, waiting, least_waiting: Entry::NONE, sorted }
    }

    pub(crate) fn clear(&mut self) {
        (self.fresh, self.least_waiting) = (Entry::NONE, Entry::NONE);
        self.waiting.clear();
        self.sorted.clear();
    }

    #[inline]
    pub(crate) fn push(&mut self, entry: Entry) {
        let worse = entry.max(self.fresh);
        self.fresh = entry.min(self.fresh);
        if worse != Entry::NONE {
            self.waiting.push(worse);
            self.least_waiting = self.least_waiting.min(worse);
        }
    }

    /// Takes the least entry, unless its excess is above `cutoff`, which must never rise.
    #[inline]
    pub(crate) fn pop(&mut self, cutoff: f32) -> Option<Entry> {
        let fresh = std::mem::replace(&mut self.fresh, Entry::NONE);
        let least_sorted = self.sorted.peek().map_or(Entry::NONE, |entry| entry.0);
        let least = if fresh < self.least_waiting.min(least_sorted) {
            fresh
        } else {
            let unsorted = self.waiting.drain(..).chain((fresh != Entry::NONE).then_some(fresh));
            self.sorted.extend(unsorted.filter(|entry| entry.excess() <= cutoff).map(Reverse));
            self.least_waiting = Entry::NONE;
            self.sorted.pop()?.0
        };
        (least.excess() <= cutoff).then_some(least)
    }
}
