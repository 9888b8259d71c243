//! The methods that are compared.

use bibreformat::{Config, Learner};

use crate::Result;
use crate::nix::GapPatterns;
use crate::oracle::Pair;
use crate::published::{Oracle, Published};

/// The agent of §4.1: it proposes an output, and is then shown the right one.
pub trait Method {
    fn observe(&mut self, pair: &Pair) -> Result<()>;
    /// Proposes an output from the input of `pair`.
    fn predict(&self, pair: &Pair) -> Option<String>;
}

pub struct Contender {
    pub name: &'static str,
    pub start: fn() -> Box<dyn Method>,
}

pub const CONTENDERS: [Contender; 5] = [
    Contender { name: "Nix's gap patterns", start: || Box::new(GapPatterns::default()) },
    Contender { name: "Published method", start: || Box::new(Published::new(Oracle::Names)) },
    Contender {
        name: "Published, given the fields",
        start: || Box::new(Published::new(Oracle::Analyses)),
    },
    Contender {
        name: "Learner, no knowledge",
        start: || Box::new(Learner::with_config(Config::default().no_knowledge())),
    },
    Contender { name: "Learner", start: || Box::new(Learner::new()) },
];

/// The learner gets the two texts alone: no names of fields, and no list to study.
impl Method for Learner {
    fn observe(&mut self, pair: &Pair) -> Result<()> {
        Ok(Learner::observe(self, pair.input.as_str(), pair.output.as_str())?)
    }

    fn predict(&self, pair: &Pair) -> Option<String> {
        Some(Learner::predict(self, pair.input.as_str()).ok()?.text().to_owned())
    }
}
