//! The patterns that describe a place or a stretch of one example, and what they cost.

use bibreformat_token::Span;

use crate::class::{Class, Kind, character_edges, marks, splits_run};
use crate::landmark::{Atom, Landmark, Pattern, Survey};
use crate::slice::Direction;

const MARK: f32 = 0.9;
const FIXED_WORD: f32 = 0.9;
/// The cost of each reason to think that a fixed word is data.
const DATA: f32 = 1.5;
const FIXED_LENGTH: f32 = 0.5;
const HOLDING: f32 = 1.3;
const EXACT_SHAPE: f32 = 1.7;
const LOOSE_SHAPE: f32 = 2.3;
/// The share of its own cost that a pattern's cheaper token adds to the dearer.
const SECOND_TOKEN: f32 = 0.6;
/// The most tokens in a fixed text, and in the shape of a piece.
const FIXED_TOKENS: usize = 4;
const SHAPE_TOKENS: usize = 11;
/// The classes that are told apart beyond the token next to a place.
const COARSE: [Class; 4] = [Class::Digits, Class::Letters, Class::Space, Class::Small];

/// A token next to a place, with its cost and its far end.
struct Neighbour {
    atom: Atom,
    cost: f32,
    far: usize,
}

pub(crate) struct Context<'s> {
    pub(crate) survey: &'s Survey<'s>,
    /// Whether this is the only example, so that any of its words may be data.
    pub(crate) alone: bool,
}

impl Context<'_> {
    /// The landmarks at offset `at` that look at one token.
    pub(crate) fn simple_landmarks(&self, at: usize) -> Vec<(Landmark, f32)> {
        let ends = self.neighbours(at, Direction::Backward).into_iter();
        let starts = self.neighbours(at, Direction::Forward).into_iter();
        ends.map(|token| (Landmark::end_of([token.atom]), token.cost))
            .chain(starts.map(|token| (Landmark::start_of([token.atom]), token.cost)))
            .collect()
    }

    /// All the landmarks at offset `at`.
    pub(crate) fn landmarks(&self, at: usize) -> Vec<(Landmark, f32)> {
        let mut found = self.simple_landmarks(at);
        let before = self.neighbours(at, Direction::Backward);
        let after = self.neighbours(at, Direction::Forward);
        for (left, right) in before.iter().flat_map(|l| after.iter().map(move |r| (l, r))) {
            let [before, after] =
                [left, right].map(|token| [token.atom.clone()].into_iter().collect());
            found.push((Landmark { before, after }, both(left, right)));
        }
        for near in &before {
            for far in self.further(near, Direction::Backward) {
                let cost = both(near, &far);
                found.push((Landmark::end_of([far.atom, near.atom.clone()]), cost));
            }
        }
        for near in &after {
            for far in self.further(near, Direction::Forward) {
                let cost = both(near, &far);
                found.push((Landmark::start_of([near.atom.clone(), far.atom]), cost));
            }
        }
        let longer = |direction| self.fixed_texts(at, direction).into_iter().skip(1);
        found.extend(longer(Direction::Backward).map(|t| (Landmark::end_of([t.atom]), t.cost)));
        found.extend(longer(Direction::Forward).map(|t| (Landmark::start_of([t.atom]), t.cost)));
        found
    }

    /// The patterns that match exactly `span`.
    pub(crate) fn shapes(&self, span: Span) -> Vec<(Landmark, f32)> {
        let text = self.survey.text;
        if splits_run(text, span.start) && splits_run(text, span.end) {
            return Vec::new();
        }
        // One capital of a longer word is an initial, and only by chance a run of capitals.
        let initial = span.of(text).chars().count() == 1 && splits_run(text, span.end);
        let chance = f32::from(initial);
        let whole = self.runs(span.start, Direction::Forward).filter(|run| run.far == span.end);
        let mut found: Vec<_> =
            whole.map(|run| (Landmark::start_of([run.atom]), run.cost + chance)).collect();
        if self.survey.run_from(Class::Word, span.start) == Some(span) {
            let holding = marks(span.of(text)).into_iter().map(Atom::Holding);
            found.extend(holding.map(|atom| (Landmark::start_of([atom]), HOLDING)));
        }
        let cuts = self.token_edges(span.start, Direction::Forward);
        let cuts: Vec<_> = cuts.take_while(|&at| at <= span.end).take(SHAPE_TOKENS).collect();
        if cuts.len() > 1 && cuts.last() == Some(&span.end) {
            let starts = std::iter::once(span.start).chain(cuts.iter().copied());
            let tokens: Vec<_> = starts.zip(&cuts).map(|(start, &end)| &text[start..end]).collect();
            let counts = span.of(text).contains(char::is_numeric);
            for exact in [false, true].into_iter().take(1 + usize::from(counts)) {
                let after: Pattern = tokens.iter().map(|token| shape_of(token, exact)).collect();
                found.push((
                    Landmark::start_of(after),
                    if exact { EXACT_SHAPE } else { LOOSE_SHAPE },
                ));
            }
        }
        found
    }

    fn neighbours(&self, at: usize, direction: Direction) -> Vec<Neighbour> {
        let token = self.fixed_texts(at, direction).into_iter().take(1);
        self.runs(at, direction).chain(token).collect()
    }

    /// The tokens beyond `near` that are worth joining to it.
    fn further(&self, near: &Neighbour, direction: Direction) -> Vec<Neighbour> {
        let mut tokens = self.neighbours(near.far, direction);
        tokens.retain(|far| match (&near.atom, &far.atom) {
            (Atom::Literal(_), Atom::Literal(_)) => false,
            (_, Atom::Run(class)) => COARSE.contains(class),
            _ => true,
        });
        tokens
    }

    fn runs(&self, at: usize, direction: Direction) -> impl Iterator<Item = Neighbour> {
        Class::COSTS.into_iter().flat_map(move |(class, cost)| {
            let run = match direction {
                Direction::Forward => self.survey.run_from(class, at),
                Direction::Backward => self.survey.run_up_to(class, at),
            };
            let counted = matches!(class, Class::Digits | Class::Capitals);
            let tokens = run.map(|run| {
                let far = if run.start == at { run.end } else { run.start };
                let exactly = Atom::Exactly(class, run.of(self.survey.text).chars().count());
                [(Atom::Run(class), cost), (exactly, cost + FIXED_LENGTH)]
                    .into_iter()
                    .take(1 + usize::from(counted))
                    .map(move |(atom, cost)| Neighbour { atom, cost, far })
            });
            tokens.into_iter().flatten()
        })
    }

    /// The fixed texts of one token, two tokens and so on, from `at`.
    fn fixed_texts(&self, at: usize, direction: Direction) -> Vec<Neighbour> {
        let text = self.survey.text;
        let edges = self.token_edges(at, direction).take(FIXED_TOKENS).enumerate();
        let texts = edges.map(|(more, far)| {
            let literal = &text[at.min(far)..at.max(far)];
            let has = |kind| literal.chars().any(|c| Kind::of(c) == kind);
            let doubt = DATA * (f32::from(self.alone) + f32::from(has(Kind::Digit)));
            let cost = match literal {
                _ if has(Kind::Letter) || has(Kind::Digit) => FIXED_WORD + doubt,
                " " => MARK + 0.35,
                _ => MARK,
            };
            Neighbour { atom: Atom::Literal(literal.into()), cost: cost + 0.05 * more as f32, far }
        });
        if splits_run(text, at) { Vec::new() } else { texts.collect() }
    }

    /// The offsets beyond `at` that cut no word or number, nearest first.
    fn token_edges(&self, at: usize, direction: Direction) -> impl Iterator<Item = usize> {
        let text = self.survey.text;
        let mut right = character_edges(&text[at..]).skip(1).map(move |offset| at + offset);
        let mut left = character_edges(&text[..at]).rev().skip(1);
        let edges = std::iter::from_fn(move || match direction {
            Direction::Forward => right.next(),
            Direction::Backward => left.next(),
        });
        edges.filter(|&edge| !splits_run(text, edge))
    }
}

fn both(a: &Neighbour, b: &Neighbour) -> f32 {
    a.cost.max(b.cost) + SECOND_TOKEN * a.cost.min(b.cost)
}

fn shape_of(token: &str, exact: bool) -> Atom {
    match token.chars().next().map(Kind::of) {
        Some(Kind::Digit) if exact => Atom::Exactly(Class::Digits, token.chars().count()),
        Some(Kind::Digit) => Atom::Run(Class::Digits),
        Some(Kind::Letter) => Atom::Run(Class::Letters),
        _ => Atom::Literal(token.into()),
    }
}
