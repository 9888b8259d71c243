//! Reads a list of names: the cheapest way to group its chunks under one order.

use bibreformat_token::Span;
use smallvec::SmallVec;

use super::items::{Break, Chunks, Item, ItemKind, without_others};
use super::list::{NameList, NameOrder, Parts};
use super::person::{Reader, Reading};
use crate::Vocabulary;

/// The cost of a name in another order than the rest of its list.
const OUT_OF_ORDER: f32 = 3.0;
/// The cost of a list in another order than the style's.
const UNUSUAL_ORDER: f32 = 1.5;

/// How the lists of one style are usually written, as far as is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct NameHabits {
    /// The order of names.
    pub order: Option<NameOrder>,
    /// Whether given names are always cut to initials; `None` to judge each list alone.
    pub initials_only: Option<bool>,
}

/// One way to read the chunks from some index on as a name.
#[derive(Clone, Copy)]
struct Step {
    parts: Parts,
    cost: f32,
    chunks: usize,
    /// `None` for a name without parts.
    order: Option<NameOrder>,
}

type Steps = SmallVec<[Step; 3]>;

impl NameList {
    /// Reads `text` as a list of names. Text that is none becomes one name of high oddness.
    pub fn read(text: &str, habits: NameHabits, words: &dyn Vocabulary) -> NameList {
        let (text, others) = without_others(text);
        let cut = Chunks::new(text);
        if cut.items.is_empty() {
            let names = [Parts::literal(Span::new(0, text.len()))].into_iter().collect();
            return NameList { names, others, oddness: 12.0, ..NameList::default() };
        }
        let initials_only =
            habits.initials_only.or(opens_every_name_with_initials(&cut).then_some(true));
        let reader = Reader { text, words, initials_only };
        let steps: SmallVec<[Steps; 8]> =
            (0..cut.chunks.len()).map(|index| steps_from(index, &cut, &reader)).collect();

        let mut costs: SmallVec<[(f32, usize); 24]> = SmallVec::new();
        let mut best = NameList { oddness: f32::INFINITY, others, ..NameList::default() };
        let others_first = NameOrder::ALL.into_iter().filter(|&order| Some(order) != habits.order);
        for order in habits.order.into_iter().chain(others_first) {
            let unusual =
                if habits.order.is_some_and(|usual| usual != order) { UNUSUAL_ORDER } else { 0.0 };
            if unusual < best.oddness && group(&steps, order, &mut costs) + unusual < best.oddness {
                (best.oddness, best.order) = (costs[0].0 + unusual, order);
                best.names.clear();
                let mut index = 0;
                while let Some(step) = steps.get(index).map(|from| from[costs[index].1]) {
                    best.names.push(step.parts);
                    index += step.chunks;
                }
            }
        }
        best.last_after_gap = cut.chunks.iter().any(|chunk| chunk.then == Some(Break::Ellipsis));
        best.others |= best.last_after_gap;
        best.oddness += list_oddness(&cut);
        best.or_one_body(&cut, &reader).with_closers(text)
    }

    /// Gives each name the bracket that closes inside or at its end.
    fn with_closers(mut self, text: &str) -> Self {
        for name in self.names.iter_mut().filter(|name| text[name.whole.end..].starts_with(')')) {
            name.whole.end += 1;
            name.family.end += usize::from(name.given.is_empty());
        }
        self
    }

    /// "Office for Farming, Forestry and Rural Affairs" is one name, for all its breaks.
    fn or_one_body(mut self, cut: &Chunks, reader: &Reader) -> Self {
        if cut.chunks.len() > 1 && self.oddness > 2.0 {
            let (whole, cost) = reader.literal(&cut.items);
            let cost = cost + cut.chunks.len() as f32 - 0.5;
            if cost < self.oddness {
                (self.names, self.oddness) = ([whole].into_iter().collect(), cost);
            }
        }
        self
    }
}

fn opens_every_name_with_initials(cut: &Chunks) -> bool {
    cut.chunks.len() > 1
        && cut.chunks.iter().all(|chunk| cut.items[chunk.items.start].kind == ItemKind::Initials)
}

/// A list seldom goes on after its conjunction, or ends with a break.
fn list_oddness(cut: &Chunks) -> f32 {
    let dangles = cut.chunks.last().is_some_and(|last| last.then.is_some());
    let after_and =
        cut.chunks.iter().rev().take_while(|chunk| chunk.then != Some(Break::And)).count();
    let goes_on = after_and < cut.chunks.len() && after_and > 3;
    f32::from(u8::from(dangles) * 8 + u8::from(goes_on) * 3)
}

fn steps_from(index: usize, cut: &Chunks, reader: &Reader) -> Steps {
    // The items of a later chunk, if only commas lead to it.
    let ahead = |offset: usize| -> Option<&[Item]> {
        let commas = cut
            .chunks
            .get(index..index + offset)?
            .iter()
            .all(|chunk| chunk.then == Some(Break::Comma));
        cut.chunks
            .get(index + offset)
            .filter(|_| commas)
            .map(|chunk| &cut.items[chunk.items.clone()])
    };
    let suffix_at = |offset| {
        ahead(offset).and_then(|items| {
            matches!(items, [Item { kind: ItemKind::Suffix, .. }]).then(|| items[0].span)
        })
    };
    let mut steps = Steps::new();
    let mut add = |reading: Option<Reading>, mut chunks: usize, order| {
        let Some((mut parts, cost)) = reading else { return };
        if let Some(suffix) = suffix_at(chunks) {
            (parts.suffix, parts.whole.end, chunks) = (suffix, suffix.end, chunks + 1);
        }
        steps.push(Step { parts, cost: cost.max(0.0), chunks, order });
    };
    let items = &cut.items[cut.chunks[index].items.clone()];
    add(reader.natural(items), 1, Some(NameOrder::Natural));
    add(reader.trailing(items), 1, Some(NameOrder::Trailing));
    add(ahead(1).and_then(|given| reader.inverted(items, given)), 2, Some(NameOrder::Inverted));
    if let Some((suffix, given)) = suffix_at(1).zip(ahead(2)) {
        let reading =
            reader.inverted(items, given).map(|(parts, cost)| (Parts { suffix, ..parts }, cost));
        add(reading, 3, Some(NameOrder::Inverted));
    }
    add(Some(reader.literal(items)), 1, None);
    steps
}

/// Fills `costs` with the cheapest cost and step from each chunk to the end, and returns the first.
fn group(steps: &[Steps], order: NameOrder, costs: &mut SmallVec<[(f32, usize); 24]>) -> f32 {
    costs.clear();
    costs.resize(steps.len() + 1, (0.0, 0));
    for (index, from) in steps.iter().enumerate().rev() {
        let expected = match (order, index) {
            (NameOrder::FirstInverted, 0) => NameOrder::Inverted,
            (NameOrder::FirstInverted, _) => NameOrder::Natural,
            _ => order,
        };
        let mut best = (f32::INFINITY, 0);
        for (choice, step) in from.iter().enumerate() {
            let stray =
                if step.order.is_some_and(|own| own != expected) { OUT_OF_ORDER } else { 0.0 };
            let cost = step.cost + stray + costs[index + step.chunks].0;
            if cost < best.0 {
                best = (cost, choice);
            }
        }
        costs[index] = best;
    }
    costs[0].0
}
