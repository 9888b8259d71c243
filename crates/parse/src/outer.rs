//! The outer grammar (§4.2.2.1): which class follows which, and with what between them.
//!
//! A separator's probability backs off to that of its cue words times that of its marks, and each of
//! these to what either neighbour alone says. Separators share those parts, so they are kept.

use bibreformat_record::ClassId;
use rustc_hash::FxHashMap;

use crate::Symbol;
use crate::counts::Table;
use crate::lanes::{Lanes, NEVER, cost_of};
use crate::model::Model;
use crate::separator::{Marks, Separator};

/// The probability of a phrase without cue words, and of one more cue word in a phrase never seen.
const NO_CUE: f32 = 0.6;
const FURTHER_CUE: f32 = 0.1;
/// The probability of a cue word that stands beside no known class.
const NEW_CUE: f32 = 1e-4;
/// The share of all separators that follow no known habit, and the probability of each word in one.
const ANY_MARKS: f32 = 0.002;
const ANY_CUE: f32 = 0.02;
/// Stands for a symbol that was never seen.
const UNSEEN: Symbol = Symbol::numbered(u32::MAX);

/// Probabilities for each class, under their table, the rest of their context, and their symbol.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outer(FxHashMap<(Table, Symbol, Symbol, Symbol), Lanes>);

impl Outer {
    /// For each class, the cost that it follows a field of class `before` with this separator between.
    pub(crate) fn costs(&mut self, model: &Model, before: ClassId, separator: &Separator) -> Lanes {
        let (cued, opening) = (separator.is_cued(), separator.opening);
        let (mut phrase, mut rest, mut floor) =
            ([NO_CUE; ClassId::COUNT], 1.0, opening.unknown * ANY_MARKS);
        for &(cue, marks) in &separator.cues {
            let either = self.beside_either(
                model,
                before,
                Separator::CUE,
                Marks { symbol: cue, unknown: NEW_CUE },
            );
            phrase
                .iter_mut()
                .zip(either)
                .for_each(|(phrase, either)| *phrase *= 2.0 * FURTHER_CUE * either);
            rest *= model.probability(
                Table::AfterCue,
                &[cue],
                marks.symbol,
                model.probability(Table::AfterCue, &[], marks.symbol, marks.unknown),
            );
            floor *= marks.unknown
                * ANY_CUE
                * f32::from(separator.cues.len() <= 2 && opening.symbol != Symbol::of(" "));
        }
        let marks = self.beside_either(model, before, cued, opening);
        let marks = self.between(model, Table::Marks, before, cued, opening.symbol, marks);
        let phrase =
            self.between(model, Table::Phrase, before, Symbol::EMPTY, separator.phrase, phrase);
        let parts = std::array::from_fn(|lane| phrase[lane] * marks[lane] * rest);
        let whole =
            self.between(model, Table::Separator, before, Symbol::EMPTY, separator.whole, parts);
        let (next, floor) = (&model.successions[before.index()], floor.max(1e-30));
        std::array::from_fn(|lane| {
            if next[lane] > 0.0 {
                model.outer_scale * (cost_of(next[lane]) + cost_of(whole[lane].max(floor)))
            } else {
                NEVER
            }
        })
    }

    /// For each class after, the mean of what it and the class `before` say of `marks`, each alone.
    fn beside_either(
        &mut self,
        model: &Model,
        before: ClassId,
        kind: Symbol,
        marks: Marks,
    ) -> Lanes {
        let mut beside = |table| {
            *self.0.entry((table, kind, Symbol::EMPTY, marks.symbol)).or_insert_with(|| {
                let anywhere = model.probability(table, &[kind], marks.symbol, marks.unknown);
                model.lanes(|class| {
                    model.probability(table, &[class.into(), kind], marks.symbol, anywhere)
                })
            })
        };
        let after = beside(Table::After)[before.index()];
        beside(Table::Before).map(|before| 0.5 * (after + before))
    }

    /// For each class after, the probability of `symbol` between it and `before`, backing off to `unknown`.
    fn between(
        &mut self,
        model: &Model,
        table: Table,
        before: ClassId,
        kind: Symbol,
        symbol: Symbol,
        unknown: Lanes,
    ) -> Lanes {
        // Interpolation is linear in what it backs off to: a part that was seen, and a share left for the rest.
        let mut lanes = |symbol, unknown| {
            *self.0.entry((table, before.into(), kind, symbol)).or_insert_with(|| {
                let skipped = usize::from(kind == Symbol::EMPTY);
                model.lanes(|after| {
                    model.probability(
                        table,
                        &[kind, after.into(), before.into()][skipped..],
                        symbol,
                        unknown,
                    )
                })
            })
        };
        let left = lanes(UNSEEN, 1.0);
        let seen = if model.has_seen(table, &[before.into()], symbol) {
            lanes(symbol, 0.0)
        } else {
            Lanes::default()
        };
        std::array::from_fn(|lane| seen[lane] + left[lane] * unknown[lane])
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }
}
