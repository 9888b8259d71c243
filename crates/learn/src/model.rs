//! Everything that follows from a set of examples.

use std::sync::Arc;

use bibreformat_knowledge::Knowledge;
use bibreformat_record::Ablation;
use bibreformat_splice::Program;
use bibreformat_token::Text;
use rustc_hash::FxHashMap;

use crate::pair::{Pair, Preparation};
use crate::rewriter::Rewriter;
use crate::{Example, Prediction, Reading, Reason, memory, table};

/// A longer reference comes back unchanged and flagged. One with 3,000 authors takes about 60 KiB.
pub const MAX_REFERENCE_BYTES: usize = 256 * 1024;

/// What a model is fitted to. The order of the examples and samples makes no difference.
#[derive(Clone, Debug, Default)]
pub struct Material<'a> {
    /// The pairs.
    pub examples: Vec<&'a Example>,
    /// References in the target style. They need the knowledge.
    pub samples: Vec<&'a Example>,
    /// Unconverted references to study.
    pub list: &'a [Text],
    /// What is known beforehand.
    pub knowledge: Option<Arc<Knowledge>>,
    /// The parts of the method to do without.
    pub ablation: Ablation,
}

/// A fitted model. It is read-only; all that changes while it works is in a [`Scratch`].
#[derive(Debug)]
pub struct Model {
    pub(crate) engine: Engine,
    /// The prediction for each example's input.
    observed: FxHashMap<String, Prediction>,
    /// The examples in the order of the rewriter's lessons, which go on with the samples.
    pub(crate) examples: Vec<Example>,
}

#[derive(Debug)]
pub(crate) enum Engine {
    References(Box<Rewriter>),
    Table(Program),
}

/// Working memory for predictions, which also keeps what earlier ones worked out. Use one for each thread.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(crate) parse: bibreformat_parse::Scratch,
    pub(crate) render: bibreformat_render::Scratch,
}

impl Model {
    /// Fits a model.
    pub fn fit(
        Material { mut examples, mut samples, list, knowledge, ablation }: Material,
    ) -> Self {
        examples.sort_by_key(|example| example.input());
        samples.sort_by_key(|sample| sample.input());
        let are_references = !samples.is_empty() || table::are_references(&examples);
        let program = if are_references { None } else { table::learn(&examples) };
        let key = |example: &Example| example.input().as_str().to_owned();
        let (engine, observed) = if let Some(program) = program {
            let recall = |example: &&Example| {
                (key(example), memory::recalled(example, table::predict(&program, example.input())))
            };
            let observed = examples.iter().map(recall).collect();
            (Engine::Table(program), observed)
        } else {
            let preparation = Preparation::of(&examples);
            let pairs = examples.iter().map(|example| Pair::new(example, preparation));
            let pairs: Vec<_> =
                pairs.chain(samples.iter().map(|sample| Pair::of_sample(sample))).collect();
            let (rewriter, accounts) =
                Rewriter::fit(&pairs, list, knowledge.filter(|_| are_references), ablation);
            let recall = |(pair, account): (&Pair, _)| {
                (key(pair.example), memory::accounted(pair, account, &rewriter.reader.classes))
            };
            let observed = pairs.iter().zip(&accounts).take(examples.len()).map(recall).collect();
            (Engine::References(Box::new(rewriter)), observed)
        };
        Self { engine, observed, examples: examples.into_iter().cloned().collect() }
    }

    /// Rewrites one reference. What cannot be read comes back unchanged and flagged.
    pub fn predict(&self, input: &Text, scratch: &mut Scratch) -> Prediction {
        match (self.observed.get(input.as_str()), &self.engine) {
            (Some(observed), _) => observed.clone(),
            _ if input.len() > MAX_REFERENCE_BYTES => {
                Prediction::unchanged(input, Reason::TooLong(MAX_REFERENCE_BYTES))
            }
            (None, Engine::References(rewriter)) => rewriter.predict(input, scratch),
            (None, Engine::Table(program)) => table::predict(program, input),
        }
    }

    /// Reads one reference into a record; `None` if the model knows no roles.
    pub fn read(&self, input: &Text, scratch: &mut Scratch) -> Option<Reading> {
        match &self.engine {
            Engine::References(rewriter) if rewriter.reader.knowledge.is_some() => {
                Some(rewriter.reader.read(input, &mut scratch.parse))
            }
            _ => None,
        }
    }
}
