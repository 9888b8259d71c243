//! The model's costs, worked out when first needed and then kept.

use bibreformat_record::ClassId;
use rustc_hash::FxHashMap;

use crate::Symbol;
use crate::lanes::{Lanes, sum};
use crate::model::Model;
use crate::separator::{Marks, Parts, Separator};
use crate::words::{Look, gap_symbol, tail_symbol};

/// The caches are emptied at so many rows, which keeps memory flat over a list of any length.
const MOST_ROWS: usize = 40_000;

/// A separator in the cache.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SeparatorId(u32);

#[derive(Clone, Debug, Default)]
pub(crate) struct Costs {
    model: u64,
    rows: Vec<Lanes>,
    steps: FxHashMap<(Symbol, Symbol, Symbol), u32>,
    gaps: FxHashMap<(Symbol, Symbol), u32>,
    separator_ids: FxHashMap<Symbol, SeparatorId>,
    /// Each separator with its row of costs after each class, or 0 if that is not worked out yet.
    separators: Vec<(Parts, [u32; ClassId::COUNT])>,
}

impl Costs {
    pub(crate) fn prepare(&mut self, model: &Model) {
        if self.model != model.id || self.rows.len() > MOST_ROWS {
            *self = Self { model: model.id, rows: vec![Lanes::default()], ..Self::default() };
        }
    }

    fn keep(&mut self, row: Lanes) -> u32 {
        self.rows.push(row);
        self.rows.len() as u32 - 1
    }

    /// The cost of going on inside a field, over `gap` to a word of this look.
    #[inline]
    pub(crate) fn step(&mut self, model: &Model, previous: Look, gap: &str, look: Look) -> &Lanes {
        let key = (previous.symbol(), gap_symbol(gap), look.symbol());
        let row = self.steps.get(&key).copied().unwrap_or_else(|| {
            let costs =
                sum(self.gap(model, key.0, key.1, gap), &model.look_costs(key.0, key.1, key.2));
            let row = self.keep(costs);
            self.steps.insert(key, row);
            row
        });
        &self.rows[row as usize]
    }

    /// The cost of ending a field with a word of this look, and then `tail`.
    #[inline]
    pub(crate) fn end(&mut self, model: &Model, last: Look, tail: &str) -> &Lanes {
        self.gap(model, last.symbol(), tail_symbol(tail), tail)
    }

    #[inline]
    fn gap(&mut self, model: &Model, previous: Symbol, symbol: Symbol, text: &str) -> &Lanes {
        let row = self.gaps.get(&(previous, symbol)).copied().unwrap_or_else(|| {
            let row = self.keep(model.gap_costs(previous, Marks::new(symbol, text)));
            self.gaps.insert((previous, symbol), row);
            row
        });
        &self.rows[row as usize]
    }

    #[inline]
    pub(crate) fn separator(
        &mut self,
        model: &Model,
        symbol: Symbol,
        read: impl FnOnce() -> Separator,
    ) -> SeparatorId {
        *self.separator_ids.entry(symbol).or_insert_with(|| {
            self.separators.push((model.parts(read()), [0; ClassId::COUNT]));
            SeparatorId(self.separators.len() as u32 - 1)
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
        let (parts, rows) = &mut self.separators[separator.0 as usize];
        let row = &mut rows[before.index()];
        if *row == 0 {
            *row = self.rows.len() as u32;
            self.rows.push(model.succession_costs(before, parts));
        }
        &self.rows[*row as usize]
    }
}
