//! Reads the usual names of a long list by their looks and marks alone.

use bibreformat_token::Span;
use rustc_hash::FxHashMap;

use super::features::is_leading;
use super::{NamePart, NameReading, Parts};
use crate::Symbol;
use crate::words::{Look, Word};

/// A word must have played one part so often in its setting, and in this share of all cases.
const FEWEST: u32 = 5;
const LEAST_SHARE: f32 = 0.98;

/// What the words in one setting were taken for.
#[derive(Clone, Copy, Debug)]
struct Habit {
    part: NamePart,
    /// How often they played that part in a plain list, with the sum of those lists' margins.
    plain: u32,
    margins: f32,
    /// How often they played another.
    others: u32,
}

/// The part that a word plays, by the part before it, its look, and the marks on its two sides.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits(FxHashMap<Symbol, Habit>);

/// The setting of the word `index` in the list at `span`. A small word is one of its own.
#[inline]
fn setting(text: &str, span: Span, words: &[Word], index: usize, previous: NamePart) -> Symbol {
    let (word, next) = (&words[index], words.get(index + 1));
    let start = index.checked_sub(1).map_or(span.start, |left| words[left].span.end);
    let end = next.map_or(span.end, |next| next.span.start);
    let looks = [word.look, next.map_or(Look::Edge, |next| next.look)].map(|look| look as u8);
    Symbol::EMPTY
        .then_bytes(&text.as_bytes()[start..word.span.start])
        .then(u32::from_le_bytes([looks[0], looks[1], previous as u8, is_leading(span).into()]))
        .then_bytes(&text.as_bytes()[word.span.end..end])
        .then(if word.look.is_lower() { word.symbol_in(text).0 } else { 0 })
}

/// Whether each name is initials and one word. Only the words themselves tell a person with more
/// from an organisation, or a particle from a family name.
fn is_plain(reading: &NameReading, words: &[Word]) -> bool {
    let runs_on = |pair: &[Word]| {
        pair.iter().all(|word| word.look == Look::Capitalized)
            && pair[1].span.start == pair[0].span.end + 1
    };
    usize::from(reading.given_names[0]) == reading.list.len() && !words.windows(2).any(runs_on)
}

impl Habits {
    pub(crate) fn observe(
        &mut self,
        text: &str,
        span: Span,
        words: &[Word],
        reading: &NameReading,
    ) {
        let (is_plain, mut previous) = (is_plain(reading, words), NamePart::Edge);
        for (index, &part) in reading.parts.iter().enumerate() {
            let fresh = Habit { part, plain: 0, margins: 0.0, others: 0 };
            let habit = self.0.entry(setting(text, span, words, index, previous)).or_insert(fresh);
            if habit.part != part {
                habit.others += 1;
            } else if is_plain {
                (habit.plain, habit.margins) = (habit.plain + 1, habit.margins + reading.margin);
            }
            previous = part;
        }
    }

    /// The reading of a plain list in which every word has a habit.
    pub(super) fn read(&self, text: &str, span: Span, words: &[Word]) -> Option<NameReading> {
        let (mut parts, mut previous, mut margin) = (Parts::new(), NamePart::Edge, f32::MAX);
        for index in 0..words.len() {
            let habit = self.0.get(&setting(text, span, words, index, previous))?;
            let all = habit.plain + habit.others;
            if habit.plain < FEWEST || (habit.plain as f32) < LEAST_SHARE * all as f32 {
                return None;
            }
            (previous, margin) = (habit.part, margin.min(habit.margins / habit.plain as f32));
            parts.push(habit.part);
        }
        let mut reading = NameReading::new(text, span, words, parts);
        reading.margin = margin;
        is_plain(&reading, words).then_some(reading)
    }
}
