//! Which classes keep company: a journal seldom has a publisher, and a title is seldom missing.

use bibreformat_record::{ClassId, ClassSet};
use serde::{Deserialize, Serialize};

use crate::lanes::Lanes;

/// How many references the prior counts for beside a list's own.
const PRIOR_WEIGHT: f32 = 4.0;
/// The transitions already price a part of what is missing.
const MISSING_SCALE: f32 = 0.9;

/// A second field of one class has nowhere to go, so it is worse than it is rare.
const REPEAT_SCALE: f32 = 1.6;

type Square = [Lanes; ClassId::COUNT];

/// The weight of references that hold both of two classes; on the diagonal, one class twice.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Presence {
    together: Square,
    seen: Lanes,
}

impl Presence {
    pub(crate) fn observe(&mut self, classes: impl IntoIterator<Item = ClassId>, weight: f32) {
        let mut present = ClassSet::default().with(ClassId::EDGE);
        for class in classes {
            if present.contains(class) {
                self.together[class.index()][class.index()] += weight;
            }
            present = present.with(class);
        }
        for a in present.iter() {
            self.seen[a.index()] += weight;
            present
                .iter()
                .filter(|&b| b != a)
                .for_each(|b| self.together[a.index()][b.index()] += weight);
        }
    }

    /// The probability of `b` in a reference that has `a`.
    fn given(&self, a: usize, b: usize, prior: f32, prior_weight: f32) -> f32 {
        (self.together[a][b] + prior * prior_weight) / (self.seen[a] + prior_weight)
    }
}

/// The costs of odd company. None is negative, so the search's bound stays sound without them.
#[derive(Clone, Debug)]
pub(crate) struct Company {
    joining: Square,
    missing: Square,
    classes: ClassSet,
}

impl Company {
    /// `layers` are counts from the most general to the list's own.
    pub(crate) fn new(layers: &[&Presence], classes: ClassSet) -> Self {
        let given = |a: usize, b: usize| {
            let unknown = if a == b { 0.002 } else { 0.3 };
            let lowest = layers[0].given(a, b, unknown, 1.0).max(0.0005);
            layers[1..].iter().fold(lowest, |below, layer| layer.given(a, b, below, PRIOR_WEIGHT))
        };
        let edge = ClassId::EDGE.index();
        let joining = |a: usize, b: usize| match a == b {
            true => -given(a, a).min(1.0).ln() * REPEAT_SCALE,
            false => {
                -f32::max(given(a, b) / given(edge, b), given(b, a) / given(edge, a)).min(1.0).ln()
            }
        };
        let missing =
            |a: usize, b: usize| -(1.002 - given(a, b)).clamp(0.002, 1.0).ln() * MISSING_SCALE;
        let square = |cost: &dyn Fn(usize, usize) -> f32| {
            std::array::from_fn(|b| std::array::from_fn(|a| cost(a, b)))
        };
        Self { joining: square(&joining), missing: square(&missing), classes }
    }

    /// The cost of adding a field of `class` to fields of the classes `present`.
    #[inline]
    pub(crate) fn joining(&self, class: ClassId, present: ClassSet) -> f32 {
        worst(&self.joining[class.index()], present)
    }

    /// The cost of a reference that has only the classes `present`.
    pub(crate) fn complete(&self, present: ClassSet) -> f32 {
        self.classes
            .without(present)
            .iter()
            .map(|absent| worst(&self.missing[absent.index()], present))
            .sum()
    }
}

#[inline]
fn worst(costs: &Lanes, classes: ClassSet) -> f32 {
    classes.iter().fold(0.0, |worst, class| {
        if costs[class.index()] > worst { costs[class.index()] } else { worst }
    })
}
