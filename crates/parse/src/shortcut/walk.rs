//! Follows every path of the automaton through one row.

use std::ops::Range;

use bibreformat_record::{ClassId, ClassSet, Field};
use bibreformat_token::Span;

use super::{FEWEST_ALIKE, Fields, Gap, ODDS, ODDS_OF_KNOWN, Shortcut, State, Traits, gap_symbols};
use crate::words::{Word, Words};
use crate::{Parse, Symbol};

/// Each word is visited so often at most, so that no text takes more than linear time.
const MOST_VISITS: usize = 6;
/// An opening is trusted if one studied row in so many has it.
const COMMON: f32 = 10.0;

/// What the automaton makes of a row.
pub(crate) enum Walked {
    /// The row has this parse, with no rival to speak of.
    Sure(Parse, Traits),
    /// Only its start is sure, if anything is.
    Opening(Opening),
}

/// The start of a row, which the lattice need not weigh.
#[derive(Clone, Debug, Default)]
pub(crate) struct Opening {
    /// The fields before the first running text.
    pub(crate) fields: Fields,
    /// The class of that text, and those of its words that come before any place where it may end.
    pub(crate) text: Option<(ClassId, Range<usize>)>,
}

/// A word, or the end of the row, with the gap before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Place {
    symbol: Symbol,
    gap: Gap,
    /// The classes that may hold the word.
    holders: ClassSet,
    /// Whether some path ends a field in the gap.
    is_cut: bool,
    /// The classes that some path starts with the word.
    started: ClassSet,
}

/// Its methods give `None` once it has taken too long.
struct Walk<'a> {
    shortcut: &'a Shortcut,
    text: &'a str,
    words: &'a Words,
    places: &'a mut [Place],
    visits: usize,
    fields: Fields,
    /// The reading with the commonest layout, and the number of rows that may have the layout of any.
    best: Option<(Fields, &'a State)>,
    possible: f32,
    /// The commonest opening with its number of rows, and the number of rows that have any.
    opening: (Fields, f32),
    opened: f32,
    /// The commonest class after an opening, with its first word and its number of rows.
    text_start: (ClassId, usize, f32),
}

/// A field that has begun at the byte `start`.
#[derive(Clone, Copy)]
struct Open<'a> {
    class: ClassId,
    start: usize,
    state: &'a State,
    /// Whether neither it nor any field before it is running text.
    is_opening: bool,
}

impl Shortcut {
    /// Reads `text`. The words that no path would part are marked as joined.
    pub(crate) fn walk(&self, text: &str, words: &mut Words, places: &mut Vec<Place>) -> Walked {
        places.clear();
        let mut last = (Symbol::default(), Gap::default());
        for index in 0..=words.all.len() {
            let [symbol, fine] = gap_symbols(text, words, index);
            // Most gaps are like the one before.
            if fine != last.0 {
                last = (fine, self.gaps.get(&fine).copied().unwrap_or_default());
            }
            let word = words.all.get(index);
            let holders = word.map_or(ClassSet::default(), |word| self.looks[word.look as usize]);
            places.push(Place {
                symbol,
                gap: last.1,
                holders,
                is_cut: false,
                started: ClassSet::default(),
            });
        }
        let mut walk = Walk {
            shortcut: self,
            text,
            words,
            places,
            visits: MOST_VISITS * words.all.len(),
            fields: Fields::new(),
            best: None,
            possible: 0.0,
            opening: (Fields::new(), 0.0),
            opened: 0.0,
            text_start: (ClassId::EDGE, 0, 0.0),
        };
        let edge =
            Open { class: ClassId::EDGE, start: 0, state: &self.states[0], is_opening: true };
        if walk.leave(0, edge).is_none() {
            return Walked::Opening(Opening::default());
        }
        let (is_read, walked) = (walk.best.is_some(), walk.outcome());
        if !is_read {
            self.join_words(text, &mut words.all, places);
            return walked;
        }
        let mut texts = ClassSet::default();
        for (word, Place { gap, is_cut, started, .. }) in words.all.iter_mut().zip(&*places) {
            // A running text may go on past the marks at which the paths ended it.
            let may_end =
                *is_cut || gap.often_inside.is_empty() || !gap.ends.shared(texts).is_empty();
            word.is_joined |= !may_end && !word.is_reset;
            texts = texts.union(started.shared(self.texts));
        }
        walked
    }

    /// Even in a new layout, a space alone parts no words, unless some text of the list ends so.
    fn join_words(&self, text: &str, words: &mut [Word], places: &[Place]) {
        for index in 1..words.len() {
            let [left, right] = [words[index - 1], words[index]];
            words[index].is_joined |= &text[left.span.end..right.span.start] == " "
                && left.look.is_spelled()
                && right.look.is_spelled()
                && !right.is_reset
                && places[index].gap.ends.shared(self.texts).is_empty();
        }
    }
}

impl<'a> Walk<'a> {
    fn outcome(self) -> Walked {
        let words = self.words;
        // Where the emphasis changes, a field may end.
        let has_reset = |inside: &[Word]| inside.iter().skip(1).any(|word| word.is_reset);
        let is_even = |fields: &[Field]| {
            !has_reset(&words.all)
                || !fields.iter().any(|field| has_reset(&words.all[words.within(field.span)]))
        };
        let is_known = |field: &Field| {
            let classes = self.shortcut.values.get(&Symbol::of(field.span.of(self.text)));
            classes == Some(&ClassSet::default().with(field.class))
        };
        let is_sure = |(fields, state): &(Fields, &State)| {
            let beats =
                |odds| state.sure >= FEWEST_ALIKE.max(odds * (self.possible - state.possible));
            let later =
                || fields.iter().filter(|it| self.shortcut.texts.contains(it.class)).skip(1);
            (beats(ODDS) || beats(ODDS_OF_KNOWN) && later().count() > 0 && later().all(is_known))
                && is_even(fields)
        };
        if let Some((fields, state)) = self.best.filter(is_sure) {
            let oddness = state.oddness / state.sure;
            return Walked::Sure(
                Parse { fields, cost: 0.0, oddness, is_accepted: true },
                state.traits,
            );
        }
        let least = self.shortcut.rows as f32 / COMMON;
        let is_sure = |rows: f32| rows >= least.max(ODDS * (self.opened - rows));
        let ((fields, rows), (class, first, texts)) = (self.opening, self.text_start);
        if !is_sure(rows) || !is_even(&fields) {
            return Walked::Opening(Opening::default());
        }
        let goes_on = |(place, word): &(&Place, &Word)| {
            place.gap.often_inside.without(place.gap.ends).shared(place.holders).contains(class)
                && !word.is_reset
        };
        let more = self.places.iter().zip(&words.all).skip(first + 1).take_while(goes_on).count();
        let text = is_sure(texts).then(|| (class, first..first + 1 + more));
        Walked::Opening(Opening { fields, text })
    }

    /// Reads on from the word `first` of `field`.
    fn enter(&mut self, first: usize, field: Open<'a>) -> Option<()> {
        for next in first + 1..self.places.len() {
            if !self.places[next - 1].holders.contains(field.class) {
                break;
            }
            self.visits = self.visits.checked_sub(1)?;
            let gap = self.places[next].gap;
            if gap.ends.contains(field.class) {
                self.leave(next, field)?;
            }
            if !gap.inside.contains(field.class) {
                break;
            }
        }
        Some(())
    }

    /// Tries each way to end `field` in the gap before the word `next`.
    fn leave(&mut self, next: usize, field: Open<'a>) -> Option<()> {
        let (text, words, depth) = (self.text, self.words, self.fields.len());
        let (marks, gap, mut opened) = (words.gap(text, next), self.places[next].symbol, 0.0);
        let start = marks.start;
        for transition in field.state.transitions.iter().filter(|transition| {
            transition.gap == gap
                && text.len() - start >= transition.text.len()
                && transition.text.bytes().zip(&text.as_bytes()[start..]).all(|(a, &b)| a == b)
        }) {
            let (end, separator) =
                (start + transition.text.len(), transition.separator.shifted(start));
            let (class, state) = (transition.class, &self.shortcut.states[transition.state]);
            let first =
                next + words.all[next..].iter().take_while(|word| word.span.start < end).count();
            let fits = match class {
                ClassId::EDGE => end == text.len(),
                _ => {
                    self.places[first].holders.contains(class) && words.all[first].span.start == end
                }
            };
            if !fits {
                continue;
            }
            self.places[next].is_cut = true;
            self.places[first].started = self.places[first].started.with(class);
            if self.is_negligible(state) {
                self.possible += state.passed;
                continue;
            }
            if field.class != ClassId::EDGE {
                let span = Span::new(field.start, separator.start);
                self.fields.push(Field { span, class: field.class });
            }
            let is_text = self.shortcut.texts.contains(class);
            if field.is_opening && is_text {
                (opened, self.opened) = (opened + state.passed, self.opened + state.passed);
                if state.passed > self.text_start.2 {
                    self.text_start = (class, first, state.passed);
                }
                // Where the field may as well go on, its true end may be one that no row has shown.
                if opened > self.opening.1 && !self.places[next].gap.inside.contains(field.class) {
                    self.opening = (Fields::from_slice(&self.fields), opened);
                }
            }
            if class == ClassId::EDGE {
                self.arrive(state);
            } else {
                let is_opening = field.is_opening && !is_text;
                self.enter(first, Open { class, start: separator.end, state, is_opening })?;
            }
            self.fields.truncate(depth);
        }
        Some(())
    }

    /// Whether a way is so rare that it could not matter. It is then taken for a rival, untried.
    fn is_negligible(&self, way: &State) -> bool {
        self.best.as_ref().is_some_and(|(_, best)| {
            best.sure >= 2.0 * ODDS * (self.possible - best.possible + way.passed)
        })
    }

    fn arrive(&mut self, state: &'a State) {
        self.possible += state.possible;
        if self.best.as_ref().is_none_or(|(_, best)| state.sure > best.sure) {
            self.best = Some((Fields::from_slice(&self.fields), state));
        }
    }
}
