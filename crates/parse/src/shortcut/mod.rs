//! Reads the usual rows of a long list without the lattice.
//!
//! The studied rows give an automaton whose transitions are their separators and classes. A value may hold only
//! the looks and marks that its class has shown, and none at which that class tends to begin or end. A row needs
//! no weights if it is read in one way, or by one layout that is far commoner than the others. For any other row
//! the automaton narrows the lattice: it settles the opening fields, and says where the others may end.

mod walk;

use bibreformat_record::{ClassId, ClassSet, Field, Form};
use bibreformat_token::Span;
use rustc_hash::FxHashMap;
pub(crate) use walk::{Opening, Place, Walked};

use crate::names::Habits;
use crate::parser::Fields;
use crate::words::{Look, Words};
use crate::{Familiarity, KindCosts, Parses, Symbol, kinds};

/// A shorter list may not have shown its rare layouts, and takes little time anyway.
const FEWEST_ROWS: usize = 200;
/// So many rows must surely have had a layout before it is trusted.
const FEWEST_ALIKE: f32 = 3.0;
/// It must be so many times as common as all the other layouts that read the row.
const ODDS: f32 = 25.0;
/// Or so many times, if all running text but the first was seen in its class alone, as a publisher's name is.
const ODDS_OF_KNOWN: f32 = 2.0;
/// Marks may stand inside a value if they did so more than this many times as often as at its ends.
const BORDER: i32 = 2;
/// Marks that stood inside a class so much more often are no end of it in a layout that is yet to come.
const OFTEN: i32 = 16;
/// A layout settles the kind of work if so many rows had it, and that kind led by so many nats in each.
const FEWEST_OF_KIND: f32 = 20.0;
const CLEAR: f32 = 4.0;
/// The walk recurs once for each field.
const MOST_FIELDS: usize = 32;

/// All that stands between the last word of one field and the first word of the next.
#[derive(Clone, Debug)]
struct Transition {
    /// The gap that it starts with.
    gap: Symbol,
    text: Box<str>,
    /// The part of the text that belongs to neither field.
    separator: Span,
    /// How much more often than not a list of people before it took the dot that it starts with.
    dotted: i32,
    class: ClassId,
    state: usize,
}

/// A layout, or the start of some.
#[derive(Clone, Debug, Default)]
struct State {
    transitions: Vec<Transition>,
    /// How many rows may have come this way.
    passed: f32,
    /// How many rows may have this layout, how many surely do, and the sum of the oddness of those.
    possible: f32,
    sure: f32,
    oddness: f32,
    traits: Traits,
}

/// What the rows that surely have one layout share.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Traits {
    /// The separators that an example has too, as bits.
    pub(crate) shown: u64,
    /// The costs of the kinds of work in the least clear of those rows, if all are clearly of one kind.
    pub(crate) kinds: Option<KindCosts>,
}

/// What some marks between two words mean.
#[derive(Clone, Copy, Debug, Default)]
struct Gap {
    /// The classes that may go on over them, and those that often do.
    inside: ClassSet,
    often_inside: ClassSet,
    /// The classes that may end there.
    ends: ClassSet,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Shortcut {
    states: Vec<State>,
    /// For each gap and class, how much more often the gap stood inside a value than at its ends.
    balances: FxHashMap<(Symbol, ClassId), i32>,
    gaps: FxHashMap<Symbol, Gap>,
    /// The classes of running text.
    texts: ClassSet,
    /// The classes that each running text had in rows with one parse.
    values: FxHashMap<Symbol, ClassSet>,
    pub(crate) names: Habits,
    /// For each look, the classes that have held a word of it.
    looks: [ClassSet; 32],
    rows: usize,
}

/// The marks before the word `index` after an initial or not, and whether that word is a number; then the same with more of its look.
#[inline]
fn gap_symbols(text: &str, words: &Words, index: usize) -> [Symbol; 2] {
    let look = |index: usize| words.all.get(index).map_or(Look::Edge, |word| word.look);
    let (left, right) = (look(index.wrapping_sub(1)), look(index));
    let marks = &text.as_bytes()[words.gap(text, index).range()];
    if marks == b" " {
        return [const { Symbol::of(" ") }.then(right.is_number().into()); 2];
    }
    let sides = 2 * u32::from(left == Look::Initial) + u32::from(right.is_number());
    let coarse = Symbol::EMPTY.then_bytes(marks).then(sides);
    let finer = match right {
        Look::Initial => 1,
        _ => 2 * u32::from(right.is_lower() && left == Look::Initial),
    };
    [coarse, Symbol(coarse.0 ^ finer)]
}

/// The cheapest kind, and how much more the next costs.
fn lead(costs: &KindCosts) -> (usize, f32) {
    let best = kinds::cheapest(costs, None);
    (best, costs[kinds::cheapest(costs, Some(best))] - costs[best])
}

impl State {
    fn observe_traits(&mut self, text: &str, fields: &[Field], found: Parses) {
        let is_shown =
            |&place: &usize| found.familiarity(text, fields, place) == Familiarity::Shown;
        let kinds = found.kinds(text, fields);
        let known = if self.sure == 0.0 { Some(kinds) } else { self.traits.kinds };
        let (kind, margin) = lead(&kinds);
        self.traits = Traits {
            shown: (0..=fields.len()).filter(is_shown).map(|place| 1 << place).sum(),
            kinds: known
                .filter(|known| lead(known).0 == kind && margin >= CLEAR)
                .map(|known| if lead(&known).1 < margin { known } else { kinds }),
        };
    }
}

impl Shortcut {
    /// Takes in the likely parses of a row. Where there are several, they are known but not trusted.
    pub(crate) fn observe(&mut self, text: &str, found: Parses, forms: &[Form]) {
        let (words, parses) = (found.words(), found.all());
        self.rows += 1;
        for &field in parses.iter().take(1).flat_map(|best| &best.fields) {
            if let Some(names) = found.names(field) {
                self.names.observe(text, field.span, &words.all[words.within(field.span)], names);
            }
        }
        for parse in parses.iter().filter(|parse| {
            parse.fields.len() <= MOST_FIELDS && !runs_on(text, &parse.fields, forms)
        }) {
            self.observe_values(text, words, &parse.fields, forms);
            let (end, sure) =
                (self.add_path(text, words, &parse.fields, forms), f32::from(parses.len() == 1));
            let state = &mut self.states[end];
            if parses.len() == 1 {
                state.observe_traits(text, &parse.fields, found);
                for field in parse.fields.iter().filter(|field| self.texts.contains(field.class)) {
                    let classes = self.values.entry(Symbol::of(field.span.of(text))).or_default();
                    *classes = classes.with(field.class);
                }
            }
            state.possible += 1.0;
            state.sure += sure;
            state.oddness += sure * parse.oddness;
        }
    }

    fn observe_values(&mut self, text: &str, words: &Words, fields: &[Field], forms: &[Form]) {
        for &Field { span, class } in fields {
            let inside = words.within(span);
            if forms[class.index()].is_running_text() {
                self.texts = self.texts.with(class);
            }
            for word in &words.all[inside.clone()] {
                self.looks[word.look as usize] = self.looks[word.look as usize].with(class);
            }
            for index in inside.start..=inside.end {
                // A list of people has the same marks inside as around it, and its own reading checks it.
                let is_telling =
                    words.gap(text, index).of(text) != " " && forms[class.index()] != Form::People;
                let is_inside = inside.start < index && index < inside.end;
                let [_, symbol] = gap_symbols(text, words, index);
                *self.balances.entry((symbol, class)).or_default() +=
                    if is_inside { 1 } else { -BORDER * i32::from(is_telling) };
                if index == inside.end {
                    let gap = self.gaps.entry(symbol).or_default();
                    gap.ends = gap.ends.with(class);
                }
            }
        }
    }

    /// Adds the layout of `fields`, and returns its state.
    fn add_path(&mut self, text: &str, words: &Words, fields: &[Field], forms: &[Form]) -> usize {
        self.states.resize_with(self.states.len().max(1), State::default);
        let (mut state, mut end, mut next, mut after_people) = (0, 0, 0, false);
        for &Field { span, class } in fields
            .iter()
            .chain(&[Field { span: Span::new(text.len(), text.len()), class: ClassId::EDGE }])
        {
            let (inside, start, fresh) =
                (words.within(span), words.gap(text, next).start, self.states.len());
            // Whose that dot is changes no name, so both ways are one layout.
            let has_dot = after_people && text[start..].starts_with('.') && end <= start + 1;
            let own = Transition {
                gap: gap_symbols(text, words, next)[0],
                text: text[start..words.gap(text, inside.start).end].into(),
                separator: Span::new(if has_dot { 0 } else { end - start }, span.start - start),
                dotted: 0,
                class,
                state: fresh,
            };
            let known = &mut self.states[state].transitions;
            let is_same = |other: &Transition| {
                (other.gap, &other.text, other.separator, other.class)
                    == (own.gap, &own.text, own.separator, class)
            };
            let index = known.iter().position(is_same).unwrap_or(known.len());
            known.extend((index == known.len()).then_some(own));
            known[index].dotted += i32::from(has_dot) * if end > start { 1 } else { -1 };
            state = known[index].state;
            self.states.resize_with(fresh.max(state + 1), State::default);
            self.states[state].passed += 1.0;
            (end, next) = (span.end, inside.end);
            after_people = forms.get(class.index()) == Some(&Form::People);
        }
        state
    }

    /// Ends the study.
    pub(crate) fn finish(&mut self) {
        for state in &mut self.states {
            state.traits.kinds.take_if(|_| state.sure < FEWEST_OF_KIND);
            for transition in &mut state.transitions {
                transition.separator.start += usize::from(transition.dotted > 0);
            }
        }
        for ((symbol, class), balance) in self.balances.drain().filter(|&(_, balance)| balance > 0)
        {
            let gap = self.gaps.entry(symbol).or_default();
            gap.inside = gap.inside.with(class);
            if balance >= OFTEN {
                gap.often_inside = gap.often_inside.with(class);
            }
        }
    }

    pub(crate) fn is_ready(&self) -> bool {
        self.rows >= FEWEST_ROWS && !self.states.is_empty()
    }
}

/// Whether two fields of running text meet with no mark between them. Only weights can find such a place.
fn runs_on(text: &str, fields: &[Field], forms: &[Form]) -> bool {
    fields.windows(2).any(|pair| {
        let mut between = text[..pair[0].span.end]
            .chars()
            .next_back()
            .into_iter()
            .chain(text[pair[0].span.end..pair[1].span.start].chars());
        pair.iter().all(|field| forms[field.class.index()].is_prose())
            && between.all(|c| c == ' ' || c.is_alphanumeric())
    })
}
