//! What a parse's cost is the sum of. Each feature is written once, and serves to score and to train.
//!
//! Features of the prior say what references look like at large. Those of the counts say how often the
//! examples or the list showed the same thing, and their weights say how far that is to be trusted.

/// The symbol of a feature's name, worked out at compile time.
macro_rules! name {
    ($name:literal) => {
        const { $crate::Symbol::of($name) }
    };
}

mod field;
mod separator;
mod word;

use bibreformat_record::{ClassId, ClassSet};

pub(crate) use field::{Progress, brackets, company, complete, length, name_list, value_pattern};
pub(crate) use separator::{Seen, Separator};
pub(crate) use word::{
    Boundary, boundary, ending, looks, opening, step, step_in_context, word, word_counts,
};

use crate::Symbol;
use crate::lanes::{self, FREE, Lanes};
use crate::model::Model;

/// A hash of something that can be said of a parse.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Feature(pub(crate) u32);

const PENALTY: u32 = 1;
const LEXICAL: u32 = 2;

impl Feature {
    /// The feature of some numbers under a name.
    #[inline(always)]
    pub(crate) fn new<const N: usize>(name: Symbol, numbers: [u32; N]) -> Self {
        Self(numbers.into_iter().fold(name, Symbol::then).0 & !(PENALTY | LEXICAL))
    }

    #[inline(always)]
    pub(crate) fn penalty<const N: usize>(name: Symbol, numbers: [u32; N]) -> Self {
        Self(Self::new(name, numbers).0 | PENALTY)
    }

    #[inline(always)]
    pub(crate) fn lexical<const N: usize>(name: Symbol, numbers: [u32; N]) -> Self {
        Self(Self::new(name, numbers).0 | LEXICAL)
    }

    /// Whether its costs must not be negative: the lattice does not see it, and has to stay a lower bound.
    pub const fn is_penalty(self) -> bool {
        self.0 & PENALTY != 0
    }

    /// Whether it names a particular word, and so is knowledge of a language.
    pub const fn is_lexical(self) -> bool {
        self.0 & LEXICAL != 0
    }
}

/// Takes the features of one step of a parse, for whichever class takes the step.
pub(crate) trait Sink {
    /// A feature that counts for some of the classes.
    fn some(&mut self, feature: Feature, classes: ClassSet);

    /// A feature that counts for any class.
    #[inline]
    fn all(&mut self, feature: Feature) {
        self.some(feature, ClassSet::ALL);
    }

    /// A feature that counts for one class.
    #[inline]
    fn one(&mut self, feature: Feature, class: ClassId) {
        self.some(feature, ClassSet::default().with(class));
    }
}

/// Adds up the costs of features, for all classes at once.
pub(crate) struct Sums<'m> {
    model: &'m Model,
    /// By the lanes of the weights, and by class.
    by_lane: Lanes,
    by_class: Lanes,
}

impl Sink for Sums<'_> {
    #[inline]
    fn some(&mut self, feature: Feature, classes: ClassSet) {
        if classes == ClassSet::ALL {
            return self.all(feature);
        }
        let Some(row) = self.model.prior.weights.row(feature) else { return };
        let (rest, sign) = if classes.len() > ClassId::COUNT / 2 {
            (ClassSet::ALL.without(classes), -1)
        } else {
            (classes, 1)
        };
        if sign < 0 {
            lanes::add_row(&mut self.by_lane, row);
        }
        for class in rest.iter() {
            self.by_class[class.index()] +=
                sign * i16::from(row[self.model.lane(class)].cast_signed());
        }
    }

    #[inline]
    fn one(&mut self, feature: Feature, class: ClassId) {
        self.by_class[class.index()] +=
            self.model.prior.weights.cost(feature, self.model.lane(class));
    }

    #[inline(always)]
    fn all(&mut self, feature: Feature) {
        self.model.prior.weights.add(feature, &mut self.by_lane);
    }
}

/// The cost for each class of the features that `list` gives.
#[inline(always)]
pub(crate) fn costs(model: &Model, list: impl FnOnce(&mut Sums)) -> Lanes {
    let mut sums = Sums { model, by_lane: FREE, by_class: FREE };
    list(&mut sums);
    for class in model.borrowers.iter() {
        sums.by_class[class.index()] +=
            sums.by_lane[model.lane(class)] - sums.by_lane[class.index()];
    }
    lanes::plus(sums.by_lane, &sums.by_class)
}

/// Passes on the features that count for one class, each with that class's lane.
pub(crate) struct For<V> {
    pub(crate) class: ClassId,
    pub(crate) lane: usize,
    pub(crate) visit: V,
}

impl<V: FnMut(Feature, usize)> Sink for For<V> {
    #[inline]
    fn some(&mut self, feature: Feature, classes: ClassSet) {
        if classes.contains(self.class) {
            (self.visit)(feature, self.lane);
        }
    }
}

/// The cost for one class of the features that `list` gives.
#[inline]
pub(crate) fn cost(model: &Model, class: ClassId, list: impl FnOnce(&mut dyn Sink)) -> i16 {
    let mut sum = 0_i16;
    let visit = |feature, lane| sum = sum.saturating_add(model.prior.weights.cost(feature, lane));
    list(&mut For { class, lane: model.lane(class), visit });
    sum
}
