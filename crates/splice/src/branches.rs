//! Splits the examples into cases when no one sequence fits them all.

use bibreformat_token::{tokens, words};
use rustc_hash::FxHashSet;

use crate::Pair;
use crate::class::Class;
use crate::landmark::{Atom, Landmark, LandmarkId, Survey};
use crate::synthesis::Step;
use crate::vote::Ensemble;

/// How many ways of splitting one set of examples are tried, and how many examples suggest them.
const SPLITS: usize = 6;
const SUGGESTING: usize = 16;
/// The cost of fixed text in a test that only one example passes.
const SEEN_ONCE: f32 = 3.0;

/// A question about an input.
#[derive(Clone, Debug)]
pub(crate) struct Test {
    pub(crate) atom: Atom,
    pub(crate) asks: Asks,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Asks {
    AtLeast(usize),
    AtStart,
}

/// The cases of a program, as a tree of tests.
#[derive(Clone, Debug)]
pub(crate) enum Branches {
    One(Ensemble),
    Split { test: Test, passed: Box<Branches>, failed: Box<Branches> },
}

impl Test {
    fn places(atom: &Atom, input: &str) -> Vec<usize> {
        let landmark = [Landmark::start_of([atom.clone()])];
        Survey::new(input, 1).places(LandmarkId(0), &landmark).to_vec()
    }

    fn passes(&self, input: &str) -> bool {
        let places = Test::places(&self.atom, input);
        match self.asks {
            Asks::AtLeast(count) => places.len() >= count,
            Asks::AtStart => places.first() == Some(&0),
        }
    }
}

impl Branches {
    /// The cheapest program with the fewest cases, up to `most_cases`.
    pub(crate) fn learn(pairs: &[Pair<'_>], most_cases: usize, budget: &mut usize) -> Option<Self> {
        if let Some(ensemble) = Ensemble::learn(pairs, budget) {
            return Some(Branches::One(ensemble));
        }
        if most_cases == 1 {
            return None;
        }
        let tests = tests(pairs);
        (2..=most_cases).find_map(|cases| {
            let splits = tests.iter().filter_map(|(test, cost)| {
                let split = Branches::split(pairs, test, cases, budget)?;
                Some((cost + split.cost(), split))
            });
            splits.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, split)| split)
        })
    }

    fn split(pairs: &[Pair<'_>], test: &Test, cases: usize, budget: &mut usize) -> Option<Self> {
        let (yes, no): (Vec<_>, Vec<_>) = pairs.iter().partition(|pair| test.passes(pair.0));
        let mut learn = |side: &[Pair<'_>], others: &[Pair<'_>], cases| {
            let learned = (*budget > 0).then(|| Branches::learn(side, cases, budget))??;
            (!learned.only_recites(others)).then(|| Box::new(learned))
        };
        let passed = learn(&yes, &no, cases - 1)?;
        let spare = if matches!(*passed, Branches::One(_)) { cases - 1 } else { 1 };
        Some(Branches::Split { test: test.clone(), passed, failed: learn(&no, &yes, spare)? })
    }

    /// Whether it writes a word that only its one example has, as a table of look-ups would.
    fn only_recites(&self, others: &[Pair<'_>]) -> bool {
        let Branches::One(ensemble) = self else { return false };
        let shared = |word: &str| {
            others.iter().any(|pair| words(pair.1).any(|other| other.span.of(pair.1) == word))
        };
        let recites = |step: &Step| match step {
            Step::Constant(text) => words(text).any(|word| !shared(word.span.of(text))),
            _ => false,
        };
        ensemble.examples == 1 && ensemble.best().steps.iter().any(recites)
    }

    fn cost(&self) -> f32 {
        match self {
            Branches::One(ensemble) => ensemble.best().cost,
            Branches::Split { passed, failed, .. } => passed.cost() + failed.cost(),
        }
    }

    /// The case that `input` belongs to.
    pub(crate) fn case_of(&self, input: &str) -> &Ensemble {
        match self {
            Branches::One(ensemble) => ensemble,
            Branches::Split { test, passed, .. } if test.passes(input) => passed.case_of(input),
            Branches::Split { failed, .. } => failed.case_of(input),
        }
    }
}

/// The cheapest tests that split `pairs`, each in a different way.
fn tests(pairs: &[Pair<'_>]) -> Vec<(Test, f32)> {
    let suggesting = pairs.iter().step_by(pairs.len().div_ceil(SUGGESTING));
    let mut tests: Vec<_> = suggesting.flat_map(|pair| tests_passed_by(pair.0, pairs)).collect();
    tests.sort_by(|a, b| a.1.total_cmp(&b.1));
    let mut seen = FxHashSet::default();
    let is_new = |(test, _): &(Test, f32)| {
        let first = test.passes(pairs[0].0);
        let sides: Vec<_> = pairs.iter().map(|pair| test.passes(pair.0) == first).collect();
        sides.contains(&false) && seen.insert(sides)
    };
    tests.into_iter().filter(is_new).take(SPLITS).collect()
}

fn tests_passed_by(input: &str, pairs: &[Pair<'_>]) -> Vec<(Test, f32)> {
    let runs = Class::COSTS.map(|(class, cost)| (Atom::Run(class), cost + 0.2));
    let numbers = Class::Digits.runs(input).map(|run| run.of(input).chars().count());
    let numbers = numbers.map(|digits| (Atom::Exactly(Class::Digits, digits), 1.8));
    let literals = tokens(input).map(|token| {
        let text = token.span.of(input);
        let again = pairs.iter().filter(|pair| pair.0.contains(text)).nth(1).is_some();
        let as_word = if again { 1.5 } else { SEEN_ONCE };
        (Atom::Literal(text.into()), if token.shape.is_word() { as_word } else { 1.3 })
    });
    let mut seen = FxHashSet::default();
    let atoms = runs.into_iter().chain(numbers).chain(literals);
    let mut tests = Vec::new();
    for (atom, cost) in atoms.filter(|(atom, _)| seen.insert(atom.clone())) {
        let places = Test::places(&atom, input);
        let counts = (1..=places.len()).map(|n| (Asks::AtLeast(n), 0.4 * (n as f32).ln()));
        let opening = (places.first() == Some(&0)).then_some((Asks::AtStart, 0.3));
        let asked = counts.chain(opening);
        tests.extend(asked.map(|(asks, more)| (Test { atom: atom.clone(), asks }, cost + more)));
    }
    tests
}
