//! Sums of features that are the same in many references, worked out when first needed.

use std::hash::BuildHasher;

use bibreformat_record::{ClassId, ClassSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Symbol;
use crate::features::{self, Seen, Separator, Sums};
use crate::lanes::{self, FREE, Lanes};
use crate::model::Model;
use crate::words::{Look, Word};

/// The cache is emptied at so many rows, which keeps memory flat over a list of any length.
const MOST_ROWS: usize = 60_000;

/// A separator in the cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeparatorId(u32);

/// The number of a row, or 0 if it is not worked out yet.
type RowId = u32;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cache {
    model: u64,
    /// Whether the reference at hand is an example that is being cut. Its separators have costs of their own.
    is_hinted: bool,
    rows: Vec<Lanes>,
    /// By the sorts of the words on both sides, or the length of a tail, and the marks.
    steps: FxHashMap<(u32, Symbol), RowId>,
    /// The part of those that depends only on the two looks.
    looks: FxHashMap<(u8, Symbol, u8), RowId>,
    separator_ids: FxHashMap<u64, (SeparatorId, ClassSet)>,
    /// Each with the costs of its own features, and with all its costs after each class.
    separators: Vec<(Separator, RowId, [RowId; ClassId::COUNT])>,
    /// For each class, the costs of its company and of what it misses.
    classes: Vec<[RowId; 2]>,
}

impl Cache {
    pub(crate) fn prepare(&mut self, model: &Model, is_hinted: bool) {
        self.is_hinted = is_hinted;
        if self.model != model.id || self.rows.len() + 3 * self.separators.len() > MOST_ROWS {
            self.model = model.id;
            self.rows.clear();
            // Room that is never used costs nothing, and growing would copy megabytes.
            self.rows.reserve(MOST_ROWS);
            self.rows.push(FREE);
            self.steps.clear();
            self.looks.clear();
            self.separator_ids.clear();
            self.separators.clear();
            self.classes = vec![[0; 2]; ClassId::COUNT];
        }
    }

    #[inline]
    fn row<'r>(
        rows: &'r mut Vec<Lanes>,
        id: &mut RowId,
        model: &Model,
        list: impl FnOnce(&mut Sums),
    ) -> &'r Lanes {
        if *id == 0 {
            *id = rows.len() as RowId;
            rows.push(features::costs(model, list));
        }
        &rows[*id as usize]
    }

    /// The costs of the features that `list` gives, and of those of the `looks` with the marks between them.
    #[inline]
    fn keyed(
        &mut self,
        key: (u16, &str, u16),
        model: &Model,
        (left, marks, right): (Look, &str, Look),
        list: impl FnOnce(&mut Sums),
    ) -> &Lanes {
        let key = (u32::from(key.0) << 16 | u32::from(key.2), Symbol::of(key.1));
        let id = *self.steps.entry(key).or_insert_with(|| {
            let id = self.looks.entry((left as u8, Symbol::of(marks), right as u8)).or_default();
            let counted = *Self::row(&mut self.rows, id, model, |sink| {
                features::looks(model, left, marks, right, sink)
            });
            self.rows.push(lanes::plus(features::costs(model, list), &counted));
            self.rows.len() as RowId - 1
        });
        &self.rows[id as usize]
    }

    #[inline]
    pub(crate) fn step(&mut self, model: &Model, left: &Word, gap: &str, right: &Word) -> &Lanes {
        self.keyed((left.sort, gap, right.sort), model, (left.look, gap, right.look), |sink| {
            features::step(left, gap, right, sink)
        })
    }

    #[inline]
    pub(crate) fn opening(&mut self, model: &Model, head: &str, first: &Word) -> &Lanes {
        self.keyed((0, head, first.sort), model, (Look::Edge, head, first.look), |sink| {
            features::opening(head, first, sink)
        })
    }

    #[inline]
    pub(crate) fn ending(
        &mut self,
        model: &Model,
        last: &Word,
        gap: &str,
        length: usize,
    ) -> &Lanes {
        let key = (last.sort, gap, u16::MAX - length as u16);
        self.keyed(key, model, (last.look, &gap[..length], Look::Edge), |sink| {
            features::ending(last, gap, length, sink)
        })
    }

    /// The separator with this text and these words. What stands around a text decides what its words are.
    /// With it come the classes that it is usual after: all, unless a long list was studied.
    #[inline]
    pub(crate) fn separator(
        &mut self,
        model: &Model,
        text: &str,
        words: &[Word],
        after_stop: bool,
        read: impl FnOnce() -> Separator,
    ) -> (SeparatorId, ClassSet) {
        let words = words.iter().fold(Symbol::EMPTY, |all, word| all.then(word.symbol.0));
        let key = FxBuildHasher.hash_one((text, words, self.is_hinted, after_stop));
        *self.separator_ids.entry(key).or_insert_with(|| {
            let (separator, ..) = self.separators.push_mut((read(), 0, [0; ClassId::COUNT]));
            let usual = model.shortcut().map_or(ClassSet::ALL, |_| separator.usual_after(model));
            (SeparatorId(self.separators.len() as u32 - 1), usual)
        })
    }

    /// For each class, the cost that it follows `before` and the separator.
    #[inline]
    pub(crate) fn succession(
        &mut self,
        model: &Model,
        before: ClassId,
        separator: SeparatorId,
    ) -> &Lanes {
        let id = match self.separators[separator.0 as usize].2[before.index()] {
            0 => self.add_succession(model, before, separator),
            known => known,
        };
        &self.rows[id as usize]
    }

    #[cold]
    #[inline(never)]
    fn add_succession(&mut self, model: &Model, before: ClassId, separator: SeparatorId) -> RowId {
        let (separator, own, ids) = &mut self.separators[separator.0 as usize];
        let (seen, is_hinted) = (separator.seen(model, before), self.is_hinted);
        let list = |sink: &mut Sums| separator.own_features(model, seen, is_hinted, sink);
        // After most classes a separator has never been seen.
        let own = match seen == Seen::default() {
            true => *Self::row(&mut self.rows, own, model, list),
            false => features::costs(model, list),
        };
        let after = features::costs(model, |sink| {
            separator.features_after(model, before, seen, is_hinted, sink)
        });
        ids[before.index()] = self.rows.len() as RowId;
        self.rows.push(lanes::plus(own, &after));
        ids[before.index()]
    }

    /// The cost of a field of `class` in one reference with `others`.
    #[inline]
    pub(crate) fn company(&mut self, model: &Model, class: ClassId, others: ClassSet) -> i32 {
        let mut cost = |other: ClassId| {
            let id = &mut self.classes[other.index()][0];
            i32::from(
                Self::row(&mut self.rows, id, model, |sink| features::company(model, other, sink))
                    [class.index()],
            )
        };
        others.iter().map(&mut cost).sum()
    }

    /// The cost of a reference that has only the classes `present`.
    pub(crate) fn complete(&mut self, model: &Model, present: ClassSet) -> i32 {
        let mut missing = FREE;
        for class in present.iter() {
            let id = &mut self.classes[class.index()][1];
            lanes::add(
                &mut missing,
                Self::row(&mut self.rows, id, model, |sink| features::complete(model, class, sink)),
            );
        }
        present.iter().for_each(|class| missing[class.index()] = 0);
        missing[..model.forms.len()].iter().map(|&cost| i32::from(cost)).sum()
    }
}
