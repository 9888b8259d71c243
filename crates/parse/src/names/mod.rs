//! Reads a list of people. It is a reference one level down: parts, with any marks and words between them.
//!
//! The automaton that is induced from the examples' lists reads first. Where it has no reading, or only
//! a costly one, the weights and n-grams decide alone.

mod bare;
mod features;
mod habits;
mod part;
mod reading;

use bibreformat_automaton::{Automaton, StateId};
use bibreformat_token::Span;
use bibreformat_transform::is_minor_word;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use self::features::Gap;
pub(crate) use self::habits::Habits;
use self::part::LANES;
pub use self::part::NamePart;
pub use self::reading::NameReading;
use crate::lanes::{self, Lanes, NEVER};
use crate::model::Model;
use crate::words::{Look, Word, Words};
use crate::{Feature, Symbol, UNITS_PER_NAT, WordList};

/// Names are read in so many times the text's length at most, so that no text takes quadratic time.
const MOST_READINGS: usize = 40;
/// The cache of gaps is emptied at this size.
const MOST_GAPS: usize = 4096;
/// A reading that the automaton accepts wins if it costs no more than this above the cheapest, in nats.
const TRUST: f32 = 3.0;
const TRUST_UNITS: i16 = (TRUST * UNITS_PER_NAT) as i16;

type Costs = Lanes<LANES>;
type Parts = SmallVec<[NamePart; 16]>;

/// The lists of names read in one reference, and the costs of the gaps met so far.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    model: u64,
    read: Vec<(Span, NameReading)>,
    bytes: usize,
    unread: NameReading,
    /// For each part before a gap, the cost of each part after it.
    steps: Vec<[Costs; LANES]>,
    gaps: FxHashMap<(Symbol, u8, u8, bool), u32>,
    /// For each word and the end: the gap before it, its own costs, and the least costs up to it.
    columns: Vec<(u32, Costs, Costs)>,
}

impl Names {
    pub(crate) fn prepare(&mut self, model: &Model) {
        if self.model != model.id || self.steps.len() > MOST_GAPS {
            self.steps.clear();
            self.gaps.clear();
        }
        (self.model, self.bytes) = (model.id, 0);
        self.read.clear();
    }

    pub(crate) fn get(&self, span: Span) -> Option<&NameReading> {
        self.read.iter().find(|(known, _)| *known == span).map(|(_, reading)| reading)
    }

    /// The names at `span`, unless too many lists were tried already.
    pub(crate) fn read(
        &mut self,
        model: &Model,
        text: &str,
        words: &Words,
        span: Span,
    ) -> &NameReading {
        if self.bytes > MOST_READINGS * text.len() && self.get(span).is_none() {
            self.unread.oddities = [u8::MAX; _];
            return &self.unread;
        }
        self.read_anyway(model, text, words, span)
    }

    pub(crate) fn read_anyway(
        &mut self,
        model: &Model,
        text: &str,
        words: &Words,
        span: Span,
    ) -> &NameReading {
        let index = self.read.iter().position(|(known, _)| *known == span).unwrap_or_else(|| {
            self.bytes += span.len();
            let reading =
                self.best(model, text, span, &words.all[words.within(span)], words.is_hinted);
            self.read.push((span, reading));
            self.read.len() - 1
        });
        &self.read[index].1
    }

    /// Whether the names at `span` are written as those of the studied list mostly are. The words need not be described.
    pub(crate) fn are_usual(
        &mut self,
        model: &Model,
        habits: &Habits,
        text: &str,
        words: &mut Words,
        span: Span,
    ) -> bool {
        let automaton = model.examples.names.as_ref();
        let reading = match habits.read(text, span, &words.all[words.within(span)]) {
            Some(mut reading) => {
                reading.is_accepted = automaton.is_some_and(|known| reading.is_accepted_by(known));
                &self.read.push_mut((span, reading)).1
            }
            None => {
                words.describe_names(model, text, span);
                self.read_anyway(model, text, words, span)
            }
        };
        reading.oddities == [0; _]
            && (reading.is_accepted || automaton.is_none() || reading.has_known_steps(model))
    }

    fn best(
        &mut self,
        model: &Model,
        text: &str,
        span: Span,
        words: &[Word],
        is_hinted: bool,
    ) -> NameReading {
        let cost = self.fill(model, text, span, words, is_hinted, &[]);
        let (parts, margin) = self.cheapest();
        let is_inverted = |automaton| {
            NameReading::new(text, span, words, parts.clone()).is_accepted_by(automaton)
        };
        if let Some(bare) = bare::family_names(text, words, &parts)
            && !(model.examples.given_names[1] > 0.0
                && model.examples.names.as_ref().is_some_and(is_inverted))
        {
            return NameReading::new(text, span, words, bare);
        }
        let mut reading = NameReading::new(text, span, words, parts);
        reading.margin = f32::from(margin) / UNITS_PER_NAT;
        let Some(automaton) = &model.examples.names else { return reading };
        reading.is_accepted = reading.is_accepted_by(automaton);
        if reading.is_accepted {
            reading.margin += TRUST;
        } else if reading.margin <= TRUST
            && let Some((parts, accepted)) = self.accepted(automaton, text, span, words)
            && let margin @ 0.0.. = TRUST - (accepted - cost) as f32 / UNITS_PER_NAT
        {
            reading = NameReading {
                margin,
                is_accepted: true,
                ..NameReading::new(text, span, words, parts)
            };
        }
        reading
    }

    fn gap(&mut self, model: &Model, gap: Gap) -> u32 {
        *self
            .gaps
            .entry((Symbol::of(gap.marks), gap.left as u8, gap.right as u8, gap.is_leading))
            .or_insert_with(|| {
                let mut steps = [[NEVER; LANES]; LANES];
                let opens = gap.left == Look::Edge;
                for previous in
                    NamePart::ALL.into_iter().filter(|&it| opens == (it == NamePart::Edge))
                {
                    let mut costs = [0; LANES];
                    features::step(model, previous, gap, |feature, only| match only {
                        None => model.prior.weights.add(feature, &mut costs),
                        Some(part) => {
                            costs[part as usize] += model.prior.weights.cost(feature, part as usize)
                        }
                    });
                    if gap.is_against_order(model, previous) {
                        costs[NamePart::TrailingGiven as usize] += 2 * TRUST_UNITS;
                    }
                    let ends = gap.right == Look::Edge;
                    for next in NamePart::ALL.into_iter().filter(|&next| {
                        previous.allows(next)
                            && !gap.parts(previous, next)
                            && ends == (next == NamePart::Edge)
                    }) {
                        steps[previous as usize][next as usize] = costs[next as usize];
                    }
                }
                self.steps.push(steps);
                self.steps.len() as u32 - 1
            })
    }

    /// The parts that come nearest to costing less than the `right` ones by a safe margin.
    pub(crate) fn rival(
        &mut self,
        model: &Model,
        text: &str,
        words: &Words,
        span: Span,
        right: &[NamePart],
    ) -> Parts {
        self.fill(model, text, span, &words.all[words.within(span)], words.is_hinted, right);
        self.cheapest().0
    }

    /// Viterbi's pass, in which each of the `handicapped` parts costs more. Returns the least cost of all.
    fn fill(
        &mut self,
        model: &Model,
        text: &str,
        span: Span,
        words: &[Word],
        is_hinted: bool,
        handicapped: &[NamePart],
    ) -> i32 {
        self.columns.clear();
        let (mut before, mut offset) = ([NEVER; LANES], 0);
        before[NamePart::Edge as usize] = 0;
        for index in 0..=words.len() {
            let (gap, mut own, mut least) = (
                self.gap(model, Gap::before(text, span, words, index)),
                [0; LANES],
                [NEVER; LANES],
            );
            if let Some(word) = words.get(index) {
                features::word(model, text, word, is_hinted, |feature| {
                    model.prior.weights.add(feature, &mut own)
                });
                // In a script without capitals, a word this long is mostly a whole name.
                if word.look == Look::Uncased && word.span.of(text).chars().count() > 2 {
                    own[NamePart::LeadingFamily as usize] += TRUST_UNITS;
                }
                // After an initial, "Van" and "De" open a family name, though they are given names too.
                let follows_initial = index > 0 && words[index - 1].look == Look::Initial;
                if follows_initial
                    && word.look == Look::Capitalized
                    && (word.lists.has(WordList::Linking) || is_minor_word(word.span.of(text)))
                {
                    own[NamePart::LeadingGiven as usize] += 3 * TRUST_UNITS;
                }
                if !word.may_join_names(model) {
                    [NamePart::Joint, NamePart::InvertedJoint, NamePart::Others]
                        .into_iter()
                        .for_each(|part| own[part as usize] = NEVER);
                }
            }
            handicapped.get(index).into_iter().for_each(|&part| own[part as usize] += TRUST_UNITS);
            for (steps, cost) in
                self.steps[gap as usize].iter().zip(before).filter(|&(_, cost)| cost < NEVER)
            {
                lanes::relax(&mut least, steps, cost);
            }
            lanes::add(&mut least, &own);
            let best = lanes::least(&least);
            (before, offset) = (
                least.map(|cost| if cost > NEVER / 2 { NEVER } else { cost - best }),
                offset + i32::from(best),
            );
            self.columns.push((gap, own, before));
        }
        offset
    }

    /// The cheapest parts, and how much more the next best cost.
    fn cheapest(&self) -> (Parts, i16) {
        let (mut parts, mut next, mut margin) = (Parts::new(), NamePart::Edge, NEVER);
        for pair in self.columns.windows(2).rev() {
            let steps = &self.steps[pair[1].0 as usize];
            let mut costs: Costs = std::array::from_fn(|lane| {
                pair[0].2[lane].saturating_add(steps[lane][next as usize])
            });
            let best = lanes::least(&costs);
            let lane = costs
                .iter()
                .position(|&cost| cost == best)
                .unwrap_or(0)
                .min(NamePart::Others as usize);
            costs[lane] = i16::MAX;
            (next, margin) =
                (NamePart::ALL[lane], margin.min(lanes::least(&costs).saturating_sub(best)));
            parts.push(next);
        }
        parts.reverse();
        (parts, margin)
    }

    /// The cheapest parts that `automaton` accepts, and their cost.
    fn accepted(
        &self,
        automaton: &Automaton<Symbol>,
        text: &str,
        span: Span,
        words: &[Word],
    ) -> Option<(Parts, i32)> {
        /// A state and a part, with the least cost of reaching them and the node before.
        type Node = (StateId, NamePart, i32, usize);
        let mut nodes: Vec<Node> = vec![(automaton.start(), NamePart::Edge, 0, 0)];
        let mut alive = 0..1;
        for (index, (steps, own, _)) in self.columns.iter().enumerate() {
            let (gap, steps) =
                (Gap::before(text, span, words, index), &self.steps[*steps as usize]);
            for (from, part) in
                alive.clone().flat_map(|from| NamePart::ALL.map(|part| (from, part)))
            {
                let (state, previous, cost, _) = nodes[from];
                let step = steps[previous as usize][part as usize];
                let follow = || {
                    gap.symbol(previous, part, || Some(words.get(index)?.symbol))
                        .map_or(Some(state), |symbol| Some(automaton.step(state, symbol)?.0))
                };
                let Some(state) =
                    (step < NEVER && own[part as usize] < NEVER).then(follow).flatten()
                else {
                    continue;
                };
                let node =
                    (state, part, cost + i32::from(step) + i32::from(own[part as usize]), from);
                match nodes[alive.end..]
                    .iter_mut()
                    .find(|known| (known.0, known.1) == (state, part))
                {
                    Some(known) if node.2 < known.2 => *known = node,
                    Some(_) => {}
                    None => nodes.push(node),
                }
            }
            alive = alive.end..nodes.len();
        }
        let last = nodes[alive]
            .iter()
            .filter(|node| automaton.stop_cost(node.0).is_some())
            .min_by_key(|node| node.2)?;
        let path =
            std::iter::successors(Some(last.3), |&at| Some(nodes[at].3)).take_while(|&at| at > 0);
        let mut parts: Parts = path.map(|at| nodes[at].1).collect();
        parts.reverse();
        Some((parts, last.2))
    }
}

/// Calls `visit` with each feature of a list at `span` whose words play these `parts`, and its lane.
pub(crate) fn each_feature(
    model: &Model,
    text: &str,
    words: &Words,
    span: Span,
    parts: &[NamePart],
    visit: &mut dyn FnMut(Feature, usize),
) {
    let (own, mut previous) = (&words.all[words.within(span)], NamePart::Edge);
    for (index, &part) in parts.iter().chain(&[NamePart::Edge]).enumerate() {
        features::step(model, previous, Gap::before(text, span, own, index), |feature, only| {
            if only.is_none_or(|only| only == part) {
                visit(feature, part as usize);
            }
        });
        own.get(index).into_iter().for_each(|word| {
            features::word(model, text, word, words.is_hinted, |feature| {
                visit(feature, part as usize)
            })
        });
        previous = part;
    }
}

/// The list at `span` whose words play these `parts`.
pub(crate) fn reading(text: &str, words: &Words, span: Span, parts: &[NamePart]) -> NameReading {
    NameReading::new(text, span, &words.all[words.within(span)], parts.into())
}
