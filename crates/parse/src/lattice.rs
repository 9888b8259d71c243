//! Every way to cut a reference, with the least cost of reaching each cut from the start.
//!
//! These costs leave out what depends on a whole field or a whole parse. All of that is a penalty, so
//! they are the search's sound bound. Each word's costs are kept less the least of them, its offset, so
//! that they fit 16 bits in a reference of any length.

use std::ops::Range;

use bibreformat_record::{ClassId, ClassSet, Field};
use bibreformat_token::Span;
use bibreformat_transform::marks::{Mark, ends_with_stop};

use crate::cache::{Cache, SeparatorId};
use crate::features::{self, Boundary, Separator};
use crate::lanes::{self, FREE, Lanes, NEVER, plus};
use crate::model::{LONG, Model};
use crate::shortcut::Opening;
use crate::words::{Look, Word, Words, is_binding};
use crate::{Bond, Fate, WordList};

/// No separator has more words than this, and no field opens or ends with more marks.
const MOST_LITERALS: usize = 6;
const MOST_MARKS: usize = 5;

/// As good as impossible, yet a reference has a parse if nothing else is.
const RESOLVER: i16 = NEVER / 16;
const IMPOSSIBLE: Lanes = [NEVER; ClassId::COUNT];

/// A place where a field can end.
#[derive(Clone, Debug)]
pub(crate) struct Exit {
    /// The number of words up to it, and its byte.
    pub(crate) words: usize,
    pub(crate) end: usize,
    /// The cost of ending each class here.
    pub(crate) ending: Lanes,
    /// The least cost of the text up to here, for each class of the last field.
    pub(crate) least: Lanes,
    pub(crate) offset: i32,
    pub(crate) alive: ClassSet,
    /// The cost of the best class.
    best: i16,
    after_stop: bool,
}

/// A separator between an exit and the start of a field.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Edge {
    pub(crate) exit: u32,
    /// The classes that may end before it.
    pub(crate) alive: ClassSet,
    pub(crate) separator: SeparatorId,
    /// The cost of its words.
    pub(crate) literals: i32,
    /// The number of the field's opening, and the byte at which the field starts.
    pub(crate) opening: u32,
    pub(crate) start: u32,
}

/// A word, or the end of the text after the last one.
#[derive(Clone, Debug)]
pub(crate) struct Column {
    /// The cost of reading on from the word before to this one, in one field.
    pub(crate) step: Lanes,
    /// The least cost up to and with this word, for a field that starts with it.
    pub(crate) entered: Lanes,
    /// The same for any field that holds it.
    pub(crate) inside: Lanes,
    pub(crate) offset: i32,
    /// The cost of the word in a separator.
    as_literal: i16,
    /// The edges to it, and the exits in the gap before it.
    pub(crate) edges: Range<usize>,
    exits: Range<usize>,
}

impl Column {
    const UNREACHED: Self = Self {
        step: IMPOSSIBLE,
        entered: IMPOSSIBLE,
        inside: IMPOSSIBLE,
        offset: 0,
        as_literal: NEVER,
        edges: 0..0,
        exits: 0..0,
    };
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Lattice {
    pub(crate) columns: Vec<Column>,
    pub(crate) exits: Vec<Exit>,
    pub(crate) edges: Vec<Edge>,
    /// The costs of opening each class with some marks and a word.
    pub(crate) openings: Vec<Lanes>,
}

pub(crate) struct Builder<'a> {
    pub(crate) lattice: &'a mut Lattice,
    pub(crate) model: &'a Model,
    pub(crate) cache: &'a mut Cache,
    pub(crate) words: &'a Words,
    pub(crate) text: &'a str,
    pub(crate) opening: &'a Opening,
    /// A class that is so far behind the best one at the same cut is not followed further.
    pub(crate) beam: i16,
}

impl Lattice {
    /// The least cost of the whole text, if it can be cut at all.
    pub(crate) fn least_cost(&self) -> Option<i32> {
        let last = self.columns.last()?;
        let cost = last.entered[ClassId::EDGE.index()];
        (cost < NEVER / 2).then(|| last.offset + i32::from(cost))
    }
}

fn narrow(cost: i32) -> i16 {
    cost.clamp(-i32::from(NEVER), NEVER.into()) as i16
}

impl Builder<'_> {
    /// Builds the lattice of the text after the opening's fields.
    pub(crate) fn build(mut self) {
        let Lattice { columns, exits, edges, openings } = &mut *self.lattice;
        let Field { span, class } = self
            .opening
            .fields
            .last()
            .copied()
            .unwrap_or(Field { span: Span::default(), class: ClassId::EDGE });
        let start = self.words.within(span).end;
        columns.clear();
        columns.resize(start, Column::UNREACHED);
        exits.clear();
        edges.clear();
        openings.clear();
        exits.push(Exit {
            words: start,
            end: span.end,
            ending: FREE,
            least: lanes::only(class),
            offset: 0,
            alive: ClassSet::default().with(class),
            best: 0,
            after_stop: ends_with_stop(span.of(self.text)),
        });
        let mut exits = 0..1;
        for index in (start..=self.words.all.len()).filter(|_| !self.words.all.is_empty()) {
            let held = self.opening.text.as_ref().filter(|(_, held)| held.contains(&index));
            match held {
                Some((_, held)) if index > held.start => self.go_on(),
                _ => self.enter(index, exits, held.map(|&(class, _)| class)),
            }
            let first = self.lattice.exits.len();
            if index + 1 == held.map_or(self.words.all.len().min(index + 1), |(_, held)| held.end) {
                self.leave(index);
            }
            exits = first..self.lattice.exits.len();
        }
    }

    #[inline]
    fn gap(&self, index: usize) -> Span {
        self.words.gap(self.text, index)
    }

    /// Whether two fields may meet in the gap before `index`, with no word between them.
    #[inline]
    fn may_part(&self, index: usize) -> bool {
        let (Some(left), Some(right)) =
            (index.checked_sub(1).map(|left| &self.words.all[left]), self.words.all.get(index))
        else {
            return true;
        };
        match self.gap(index).of(self.text) {
            _ if right.is_reset || matches!(right.bond, Bond::Broken | Bond::Changed) => true,
            "" => left.span.len() > 2 && left.look.is_spelled(),
            " " if !left.look.is_spelled() || !right.look.is_spelled() => true,
            " " if right.bond == Bond::Kept
                || right.look.is_lower()
                || left.look.is_lower() && left.lists.has(WordList::Linking) =>
            {
                false
            }
            " " => {
                self.words.is_hinted
                    || self.model.runs_on
                    || left.look.is_lower()
                    || left.may_end_field()
                    || right.may_start_field()
            }
            gap => !is_binding(gap) || left.look.is_number() || right.look.is_number(),
        }
    }

    /// Whether `word` is a small word that nothing speaks for as a literal.
    fn only_links(&self, word: &Word) -> bool {
        word.look.is_lower()
            && word.lists.has(WordList::Linking)
            && word.fate != Fate::Absent
            && !self.model.runs_on
    }

    /// Adds a word that costs the same in every parse.
    fn go_on(&mut self) {
        let Column { inside, offset, .. } = self.lattice.columns[self.lattice.columns.len() - 1];
        self.lattice.columns.push(Column { step: FREE, inside, offset, ..Column::UNREACHED });
    }

    /// Settles the costs of being in a field at the word `index`, or of starting one that is `settled`.
    fn enter(&mut self, index: usize, exits: Range<usize>, settled: Option<ClassId>) {
        let (model, text, first_edge) = (self.model, self.text, self.lattice.edges.len());
        let offset = self.lattice.columns.last().map_or(0, |column| column.offset);
        self.lattice.columns.push(Column { offset, exits, ..Column::UNREACHED });
        let word = self.words.all.get(index);
        let own = word.filter(|_| settled.is_none()).map_or(FREE, |word| {
            features::costs(model, |sink| {
                features::word(model, text, word, self.words.is_hinted, sink)
            })
        });
        let as_literal = if settled.is_some() { NEVER } else { own[ClassId::EDGE.index()] };
        let own = match word {
            _ if let Some(class) = settled => lanes::only(class),
            // The address before a DOI is the style's.
            Some(word) if word.look == Look::Resolver && index + 1 < self.words.all.len() => {
                plus(plus(own, &model.unused), &[RESOLVER; ClassId::COUNT])
            }
            Some(_) => plus(own, &model.unused),
            None => own,
        };
        let mut entered = self.add_edges(index, &own);
        let (mut step, mut inside) = (IMPOSSIBLE, entered);
        let left = self.words.all[..index]
            .last()
            .filter(|_| index > self.lattice.exits[0].words && settled.is_none());
        if let Some((left, right)) = left.zip(word) {
            let gap = &text[left.span.end..right.span.start];
            step = plus(own, self.cache.step(model, left, gap, right));
            if gap != " "
                || right.bond != Bond::Unknown
                || right.is_reset
                || left.phrases | right.phrases != 0
            {
                lanes::add(
                    &mut step,
                    &features::costs(model, |sink| {
                        features::step_in_context(text, left, gap, right, sink)
                    }),
                );
            }
            for class in model.in_use.iter().take_while(|_| index >= LONG) {
                step[class.index()] = step[model.payer(class, index).index()];
            }
            lanes::relax(&mut inside, &plus(step, &self.lattice.columns[index - 1].inside), 0);
        }
        let least = if word.is_some() { lanes::least(&inside).min(NEVER / 4) } else { 0 };
        for costs in [&mut entered, &mut inside] {
            lanes::add(costs, &[-least; ClassId::COUNT]);
        }
        let column = &mut self.lattice.columns[index];
        (column.step, column.entered, column.inside) = (step, entered, inside);
        (column.offset, column.as_literal) = (offset + i32::from(least), as_literal);
        column.edges = first_edge..self.lattice.edges.len();
    }

    /// Adds the edges to the word `index`, and returns the least cost of a field that starts with it.
    fn add_edges(&mut self, index: usize, own: &Lanes) -> Lanes {
        let (model, text, words, gap) = (self.model, self.text, &self.words.all, self.gap(index));
        let word = words.get(index);
        let literals = words[..index]
            .iter()
            .rev()
            .take(MOST_LITERALS)
            .take_while(|word| word.may_be_literal)
            .count();
        if self.lattice.columns[index - literals..].iter().all(|column| column.exits.is_empty()) {
            return IMPOSSIBLE;
        }
        // A bracket may hold the first part of a word: "(In)visible".
        let is_bound =
            |word: &Word| is_binding(gap.of(text)) || gap.of(text) == ")" && word.look.is_lower();
        let literals = if word.is_some_and(is_bound) { 0 } else { literals };
        let mut entered = IMPOSSIBLE;
        let firsts = (index - literals..=index).filter(|&first| {
            match self.words.gap(text, first).of(text) {
                _ if self.lattice.columns[first].exits.is_empty() => false,
                _ if first == index => self.may_part(index),
                // Small words between two spaces only link the words of a title.
                " " if first > 0
                    && gap.of(text) == " "
                    && word.is_some_and(|word| word.look.is_spelled())
                    && words[first - 1].look.is_spelled() =>
                {
                    !words[index].look.is_lower()
                        && !words[first..index].iter().all(|word| self.only_links(word))
                }
                _ => true,
            }
        });
        let firsts: smallvec::SmallVec<[usize; MOST_LITERALS + 1]> = firsts.collect();
        for start in
            heads(text, gap, word.is_some()).take(if firsts.is_empty() { 0 } else { MOST_MARKS })
        {
            let (head, mut reached) = (&text[start..gap.end], IMPOSSIBLE);
            for &first in &firsts {
                self.add_separators(first..index, start, &mut reached);
            }
            let opening = word.map_or(FREE, |word| {
                let boundary = features::costs(model, |sink| {
                    features::boundary(Boundary::Start, word, head, self.words.is_hinted, sink)
                });
                plus(plus(boundary, own), self.cache.opening(model, head, word))
            });
            lanes::relax(&mut entered, &plus(reached, &opening), 0);
            self.lattice.openings.push(opening);
        }
        entered
    }

    /// Adds the edges over the words `literals` to a field that starts at the byte `start`.
    #[inline]
    fn add_separators(&mut self, literals: Range<usize>, start: usize, reached: &mut Lanes) {
        let Lattice { columns, exits, edges, openings } = &mut *self.lattice;
        let cost: i32 =
            columns[literals.clone()].iter().map(|column| i32::from(column.as_literal)).sum();
        for number in
            columns[literals.start].exits.clone().filter(|&number| exits[number].end <= start)
        {
            let (exit, words) = (&exits[number], &self.words.all[literals.clone()]);
            let span = Span::new(exit.end, start);
            let behind = cost + exit.offset - columns[literals.end].offset;
            // No mark makes up for words that are so much likelier inside a field, unless examples have them.
            let is_vouched_for = |word: &Word| {
                word.recurrence > 1
                    || word.fate == Fate::Absent
                    || self.model.is_literal(word.symbol)
            };
            let alive = match words.iter().all(is_vouched_for) {
                true => exit.alive,
                false => exit
                    .alive
                    .shared(lanes::within(&exit.least, narrow(i32::from(self.beam) - behind))),
            };
            if alive.is_empty() {
                continue;
            }
            let read = || Separator::new(self.text, span, words, exit.after_stop);
            let (separator, usual) =
                self.cache.separator(self.model, span.of(self.text), words, exit.after_stop, read);
            // In a row that opens as most of its list do, only a leading class takes an unusual separator.
            let limit = exit.best.saturating_add(self.beam / 2);
            let lags = |class: &ClassId| {
                !self.opening.fields.is_empty() && exit.least[class.index()] > limit
            };
            let alive = alive.without(alive.without(usual).iter().filter(lags).collect());
            if alive.is_empty() {
                continue;
            }
            let extra = narrow(behind);
            for class in alive.iter() {
                lanes::relax(
                    reached,
                    self.cache.succession(self.model, class, separator),
                    exit.least[class.index()].saturating_add(extra),
                );
            }
            edges.push(Edge {
                exit: number as u32,
                alive,
                separator,
                literals: cost,
                opening: openings.len() as u32,
                start: start as u32,
            });
        }
    }

    /// Adds the exits after the word `index`.
    fn leave(&mut self, index: usize) {
        let (model, text, word, gap) =
            (self.model, self.text, &self.words.all[index], self.gap(index + 1));
        // A cue may belong to a layout that the shortcut has not seen.
        let is_joined = |next: &Word| {
            next.is_joined
                && !(next.may_be_literal && (gap.len() > 1 || !next.lists.has(WordList::Linking)))
        };
        if self.words.all.get(index + 1).is_some_and(is_joined) {
            return;
        }
        let meets_literal = self.words.all.get(index + 1).is_some_and(|next| {
            let runs_on = || {
                gap.of(text) == " "
                    && word.look.is_spelled()
                    && self.only_links(next)
                    && self.gap(index + 2).of(text) == " "
            };
            next.may_be_literal && !is_binding(gap.of(text)) && !runs_on()
        });
        if !meets_literal && !self.may_part(index + 1) {
            return;
        }
        let first = self.lattice.exits.len();
        for length in tails(gap.of(text), word.look) {
            let tail = &text[gap.start..gap.start + length];
            let boundary = features::costs(model, |sink| {
                features::boundary(Boundary::End, word, tail, self.words.is_hinted, sink)
            });
            let ending = plus(boundary, self.cache.ending(model, word, gap.of(text), length));
            let Column { inside, offset, .. } = &self.lattice.columns[index];
            let (least, alive, after_stop) = (
                plus(ending, inside),
                ClassSet::default(),
                length > 0 && ends_with_stop(&text[..gap.start + length]),
            );
            self.lattice.exits.push(Exit {
                words: index + 1,
                end: gap.start + length,
                ending,
                least,
                offset: *offset,
                alive,
                best: lanes::least(&least),
                after_stop,
            });
        }
        let best = self.lattice.exits[first..].iter().map(|exit| exit.best).min().unwrap_or(0);
        // Where the field most likely goes on, only what is near that is followed out of it.
        let best = if index + 1 < self.words.all.len() && gap.of(text) == " " {
            best.min(self.beam / 4)
        } else {
            best
        };
        let limit = best.saturating_add(self.beam).min(NEVER / 2);
        for number in (first..self.lattice.exits.len()).rev() {
            self.lattice.exits[number].alive =
                lanes::within(&self.lattice.exits[number].least, limit);
            if self.lattice.exits[number].alive.is_empty() {
                self.lattice.exits.swap_remove(number);
            }
        }
    }
}

/// The lengths of the starts of `gap` that may belong to the field before it.
#[inline]
fn tails(gap: &str, last: Look) -> impl Iterator<Item = usize> {
    let hugging = gap
        .char_indices()
        .take(MOST_MARKS)
        .take_while(|&(at, c)| c != ' ' || at == 0 && gap[1..].starts_with(['?', '!']));
    let may_end = move |&(at, c): &(usize, char)| match Mark::of(c) {
        Mark::Space | Mark::Pause | Mark::Open => false,
        _ => c != '.' || at > 0 || last.is_spelled(),
    };
    [0].into_iter().chain(hugging.filter(may_end).map(|(at, c)| at + c.len_utf8()))
}

/// The bytes in `gap` at which the field after it may start.
#[inline]
fn heads(text: &str, gap: Span, has_field: bool) -> impl Iterator<Item = usize> {
    let marks = if has_field { gap.of(text) } else { "" };
    let is_apart = marks.contains(' ') || gap.start == 0;
    let may_open = move |&(_, c): &(usize, char)| {
        c != ' ' && (is_apart || matches!(Mark::of(c), Mark::Open | Mark::Quote))
    };
    [gap.end]
        .into_iter()
        .chain(marks.char_indices().rev().take_while(may_open).map(move |(at, _)| gap.start + at))
}
