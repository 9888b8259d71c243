//! The one loop of the language: every run of a class, or its initial, with a separator between.

use bibreformat_token::Span;

use crate::Pair;
use crate::case::{Case, shared_start};
use crate::catalog::Offsets;
use crate::class::{Class, character_edges, marks};
use crate::spliced::Spliced;

const CLASSES: [Class; 5] =
    [Class::Word, Class::Alphanumeric, Class::Digits, Class::Letters, Class::Capitals];
const LONGEST_SEPARATOR: usize = 4;
const LOOP: f32 = 7.0;
/// While every example has as many items, a loop costs about as much as that many pieces.
const ITEM: f32 = 7.0;
const MOST_PRICED_ITEMS: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct Each {
    pub(crate) class: Class,
    pub(crate) initials: bool,
    pub(crate) separator: String,
    pub(crate) case: Case,
}

impl Each {
    /// The loops that write the start of each pair's output, with the bytes written and the cost.
    pub(crate) fn fitting(pairs: &[Pair<'_>]) -> Vec<(Each, Offsets, f32)> {
        let classes = CLASSES.into_iter().chain(marks(pairs[0].0).into_iter().map(Class::Field));
        let mut found = Vec::new();
        for (rank, class) in classes.enumerate() {
            for initials in [false, true] {
                let each = Each { class, initials, separator: String::new(), case: Case::Kept };
                if let Some((each, lengths)) = each.completed(pairs) {
                    let cost = each.cost(pairs) + 0.2 * rank.min(CLASSES.len()) as f32;
                    found.push((each, lengths, cost));
                }
            }
        }
        found
    }

    /// The loop with the separator and the case that fit.
    fn completed(mut self, pairs: &[Pair<'_>]) -> Option<(Each, Offsets)> {
        let opens = |&(input, wanted): &Pair<'_>| {
            let first = self.items(input).next().map(|item| item.of(input));
            first.is_some_and(|first| shared_start(first, wanted) == first.len())
        };
        if !pairs.iter().all(opens) {
            return None;
        }
        let &(input, wanted) = pairs.iter().find(|pair| self.items(pair.0).nth(1).is_some())?;
        let first = self.items(input).next()?.of(input);
        for case in Case::ALL {
            let Some(rest) = wanted.strip_prefix(&*case.apply(first)) else { continue };
            for end in character_edges(rest).take(LONGEST_SEPARATOR + 1) {
                (self.case, self.separator) = (case, rest[..end].to_owned());
                let lengths = pairs.iter().map(|pair| self.written_length(*pair));
                if let Some(lengths) = lengths.collect() {
                    return Some((self, lengths));
                }
            }
        }
        None
    }

    fn written_length(&self, (input, wanted): Pair<'_>) -> Option<usize> {
        let mut rest = wanted;
        for (index, item) in self.items(input).enumerate() {
            rest = rest.strip_prefix(if index == 0 { "" } else { self.separator.as_str() })?;
            rest = rest.strip_prefix(&*self.case.apply(item.of(input)))?;
        }
        Some(wanted.len() - rest.len())
    }

    fn cost(&self, pairs: &[Pair<'_>]) -> f32 {
        let items = self.items(pairs[0].0).count();
        let varies = pairs.iter().any(|pair| self.items(pair.0).count() != items);
        let once = self.case.cost();
        if varies { LOOP + once } else { (ITEM + once) * items.min(MOST_PRICED_ITEMS) as f32 }
    }

    pub(crate) fn items(&self, input: &str) -> impl Iterator<Item = Span> {
        self.class.runs(input).map(move |run| {
            let initial = character_edges(run.of(input)).nth(1).filter(|_| self.initials);
            initial.map_or(run, |length| Span::new(run.start, run.start + length))
        })
    }

    pub(crate) fn write(&self, input: &str, spliced: &mut Spliced) {
        for (index, item) in self.items(input).enumerate() {
            if index > 0 {
                spliced.push_constant(&self.separator);
            }
            spliced.push_copy(input, item, self.case);
        }
    }
}
