//! The reading half of a model: the parser, fitted to the examples' inputs and to the list.

pub(crate) mod audit;
pub(crate) mod confidence;
pub(crate) mod kinds;
mod parser;
mod reading;
mod study;

use std::sync::Arc;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::{Breadth, Counter, KindCosts, Parse, Priors, cheapest_kind};
use bibreformat_record::{Class, Kind};
use bibreformat_transform::Vocabulary;
pub use parser::Parser;
pub use reading::Reading;
pub(crate) use reading::ambiguity;
use smallvec::SmallVec;
pub use study::MOST_STUDIED;
pub(crate) use study::Row;

use crate::examples::{Cut, Pair, Preparation};

/// A longer reference comes back unchanged and flagged. One with 3,000 authors takes about 60 KiB.
pub const MAX_REFERENCE_BYTES: usize = 256 * 1024;

/// The parses that a prediction weighs.
pub(crate) const BREADTH: Breadth = Breadth { parses: 3, margin: 4.0 };

#[derive(Clone, Debug)]
pub(crate) struct Reader {
    pub(crate) classes: Vec<Class>,
    pub(crate) knowledge: Option<Arc<Knowledge>>,
    pub(crate) preparation: Preparation,
    pub(crate) parser: bibreformat_parse::Parser,
    /// The number of pairs that it was fitted to, and whether it has studied a list.
    pub(crate) pairs: usize,
    pub(crate) has_list: bool,
}

impl Reader {
    /// A reader of the style that the inputs of `examples` are in.
    pub(crate) fn new<'e>(
        classes: Vec<Class>,
        (knowledge, priors): (Option<Arc<Knowledge>>, Priors),
        preparation: Preparation,
        examples: impl Iterator<Item = (&'e Pair, &'e Cut)>,
    ) -> Self {
        let (mut counter, mut pairs) = (Counter::new(&classes, priors.general.clone()), 0);
        for (pair, cut) in examples.filter(|(pair, _)| !pair.is_sample) {
            cut.input.count(pair.input.as_str(), &mut counter);
            pairs += 1;
        }
        let parser = bibreformat_parse::Parser::new(&classes, priors, counter);
        Self { classes, knowledge, preparation, parser, pairs, has_list: false }
    }

    pub(crate) fn words(&self) -> &dyn Vocabulary {
        vocabulary(self.knowledge.as_deref())
    }

    /// The two likeliest kinds of work, each with its probability. Without knowledge there are no kinds.
    pub(crate) fn kinds(&self, costs: impl FnOnce() -> KindCosts) -> [(Kind, f32); 2] {
        if self.knowledge.is_none() {
            return [(Kind::Other, 1.0), (Kind::Other, 0.0)];
        }
        let costs = costs();
        let best = cheapest_kind(&costs, None);
        let second = cheapest_kind(&costs, Some(best));
        let odds = (costs[best] - costs[second]).exp();
        [(Kind::ALL[best], 1.0 / (1.0 + odds)), (Kind::ALL[second], odds / (1.0 + odds))]
    }
}

pub(crate) fn vocabulary(knowledge: Option<&Knowledge>) -> &dyn Vocabulary {
    knowledge.map_or(&(), |knowledge| knowledge)
}

/// The probability of each parse among those given, which are cheapest first.
pub(crate) fn shares(parses: &[Parse]) -> SmallVec<[f32; 4]> {
    let weights = || parses.iter().map(|parse| (parses[0].cost - parse.cost).exp());
    let total: f32 = weights().sum();
    weights().map(|weight| weight / total).collect()
}
