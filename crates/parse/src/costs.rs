//! The model's costs, worked out when first needed and then kept.

use std::hash::{BuildHasher, Hash};

use bibreformat_record::ClassId;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::Symbol;
use crate::lanes::{Lanes, sum};
use crate::model::Model;
use crate::outer::Outer;
use crate::separator::{Marks, Separator};
use crate::words::{gap_symbol, tail_symbol};

/// The caches are emptied at so many rows, which keeps memory flat over a list of any length.
const MOST_ROWS: usize = 40_000;

/// A separator in the cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeparatorId(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    model: u64,
    rows: Vec<Lanes>,
    outer: Outer,
    steps: FxHashMap<(Symbol, Symbol, Symbol), u32>,
    /// Keyed by the marks as typed too: look-alikes share a symbol, but not the cost of being unseen.
    gaps: FxHashMap<(Symbol, Symbol, Symbol), u32>,
    separator_ids: FxHashMap<u64, Option<SeparatorId>>,

    /// Each separator with its row of costs after each class, or 0 if that is not worked out yet.
    separators: Vec<(Separator, [u32; ClassId::COUNT])>,
}

impl Costs {
    pub(crate) fn prepare(&mut self, model: &Model) {
        if self.model != model.id
            || self.rows.len() + self.separator_ids.len() + self.outer.len() > MOST_ROWS
        {
            *self = Self { model: model.id, rows: vec![Lanes::default()], ..Self::default() };
        }
    }

    fn keep(&mut self, row: Lanes) -> u32 {
        self.rows.push(row);
        self.rows.len() as u32 - 1
    }

    /// The cost of going on inside a field, over `gap` to a word of this look.
    #[inline]
    pub(crate) fn step(
        &mut self,
        model: &Model,
        previous: Symbol,
        gap: &str,
        look: Symbol,
    ) -> &Lanes {
        let key = (previous, Symbol::of(gap), look);
        let row = self.steps.get(&key).copied().unwrap_or_else(|| {
            let symbol = gap_symbol(gap);
            let costs = sum(
                self.gap(model, previous, symbol, gap),
                &model.look_costs(previous, symbol, look),
            );
            let row = self.keep(costs);
            self.steps.insert(key, row);
            row
        });
        &self.rows[row as usize]
    }

    /// The cost of ending a field with a word of this look, and then `tail`.
    #[inline]
    pub(crate) fn end(&mut self, model: &Model, last: Symbol, tail: &str) -> &Lanes {
        self.gap(model, last, tail_symbol(tail), tail)
    }

    #[inline]
    fn gap(&mut self, model: &Model, previous: Symbol, symbol: Symbol, text: &str) -> &Lanes {
        let key = (previous, symbol, Symbol::of(text));
        let row = self.gaps.get(&key).copied().unwrap_or_else(|| {
            let row = self.keep(model.gap_costs(previous, Marks::new(symbol, text)));
            self.gaps.insert(key, row);
            row
        });
        &self.rows[row as usize]
    }

    /// The separator kept under `key`, unless `read` finds that it cannot be one.
    #[inline]
    pub(crate) fn separator(
        &mut self,
        key: impl Hash,
        read: impl FnOnce() -> Option<Separator>,
    ) -> Option<SeparatorId> {
        // Wider than a symbol, so that no two texts share an entry and the first to come decides for both.
        *self.separator_ids.entry(FxBuildHasher.hash_one(key)).or_insert_with(|| {
            self.separators.push((read()?, [0; ClassId::COUNT]));
            Some(SeparatorId(self.separators.len() as u32 - 1))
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
        let (separator, rows) = &mut self.separators[separator.0 as usize];
        let row = &mut rows[before.index()];
        if *row == 0 {
            *row = self.rows.len() as u32;
            self.rows.push(self.outer.costs(model, before, separator));
        }
        &self.rows[*row as usize]
    }
}
