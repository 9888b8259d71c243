//! Everything that follows from a set of examples.

use std::collections::BTreeMap;
use std::sync::Arc;

use bibreformat_knowledge::Knowledge;
use bibreformat_parse::{Prior, Priors};
use bibreformat_record::{Ablation, Origin, Piece, Record};
use bibreformat_render::Weights;
use bibreformat_token::{Span, Text};
use rustc_hash::FxHashMap;

use crate::examples::{self, Example, Memo, Pair, Preparation};
#[cfg(feature = "splice")]
use crate::fallback;
use crate::predict::{Prediction, Rewriter};
use crate::reason::Reason;
use crate::scratch::Scratch;
use crate::source::{MAX_REFERENCE_BYTES, Reader, Reading, vocabulary};
use crate::target::Target;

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
    #[doc(hidden)]
    pub fitted: Option<Fitted>,
}

/// Weights to use in place of those that were compiled in.
#[derive(Clone, Debug)]
pub struct Fitted {
    /// The parser's, for use without knowledge.
    pub forms: Arc<Prior>,
    /// The renderer's.
    pub votes: Weights,
}

/// A fitted model. It is read-only; all that changes while it works is in a [`Scratch`].
#[derive(Debug)]
pub struct Model {
    pub(crate) engine: Engine,
    /// The pairs, in the order of the rewriter's lessons, each with what the model makes of its input.
    pub(crate) examples: Vec<(Example, Prediction)>,
    /// The place of each among them, by its input.
    observed: FxHashMap<String, usize>,
    identity: Identity,
}

/// In a list that is in the style of a few pairs, at least one row in so many has the layout of one of them.
const ONE_IN: usize = 10;

/// Whether every pair leaves its input as it is, and the list is in their style already.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Identity {
    No,
    /// The list is too short to tell.
    Assumed,
    Shown,
}

#[derive(Debug)]
pub(crate) enum Engine {
    References(Box<Rewriter>),
    #[cfg(feature = "splice")]
    Strings(bibreformat_splice::Program),
}

impl Engine {
    fn fit(
        Material { examples, samples, list, knowledge, ablation, fitted }: &Material,
        memo: Option<&Memo>,
    ) -> Self {
        #[cfg(feature = "splice")]
        let knowledge = &match samples.is_empty() && !fallback::are_references(examples) {
            true => match fallback::learn(examples) {
                Some(program) => return Engine::Strings(program),
                None => None,
            },
            false => knowledge.clone(),
        };
        let preparation = Preparation::of(examples);
        let pairs = examples.iter().map(|example| Pair::new(example, preparation));
        let pairs: Vec<_> =
            pairs.chain(samples.iter().map(|sample| Pair::of_sample(sample))).collect();
        let general = knowledge
            .as_ref()
            .map(|knowledge| knowledge.prior())
            .or(fitted.as_ref().map(|fitted| &fitted.forms));
        let priors = Priors { general: general.cloned(), ablation: *ablation };

        let (classes, cuts) = examples::cut(
            &pairs,
            knowledge.is_some(),
            &priors,
            vocabulary(knowledge.as_deref()),
            memo,
        );
        // Only samples are drawn beside the rows.
        let mut rows = Vec::new();
        let reader =
            Reader::new(classes, (knowledge.clone(), priors), preparation, pairs.iter().zip(&cuts))
                .studied(list, (!samples.is_empty()).then_some(&mut rows));
        let target = Target::new(&pairs, &cuts, &reader, &rows);
        let mut settings = target.settings(&pairs);
        (settings.ablation, settings.weights) =
            (*ablation, fitted.as_ref().map_or(settings.weights, |fitted| fitted.votes));
        Engine::References(Box::new(Rewriter::new(reader, target, settings)))
    }

    fn predict(&self, input: &Text, scratch: &mut Scratch) -> Prediction {
        match self {
            _ if input.len() > MAX_REFERENCE_BYTES => {
                Prediction::unchanged(input, Reason::TooLong(MAX_REFERENCE_BYTES))
            }
            Engine::References(rewriter) => rewriter.predict(input, scratch),
            #[cfg(feature = "splice")]
            Engine::Strings(program) => fallback::predict(program, input),
        }
    }

    /// Whether `list` is in the target style: some rows stay as they are, and no more are surely changed.
    fn identity(&self, list: &[Text], scratch: &mut Scratch) -> Identity {
        let (mut kept, mut changed) = (0, 0);
        for text in list {
            let prediction = self.predict(text, scratch);
            let is_kept = prediction.text() == text.as_str().trim();
            kept += usize::from(is_kept);
            changed += usize::from(!is_kept && !prediction.needs_review());
        }
        match kept >= changed {
            true if ONE_IN * kept >= list.len() => Identity::Shown,
            true if list.len() < ONE_IN => Identity::Assumed,
            _ => Identity::No,
        }
    }

    pub(crate) fn rewriter(&self) -> Option<&Rewriter> {
        match self {
            Engine::References(rewriter) => Some(rewriter),
            #[cfg(feature = "splice")]
            Engine::Strings(_) => None,
        }
    }
}

impl Model {
    /// Fits a model.
    pub fn fit(material: Material) -> Self {
        Self::refit(material, None)
    }

    /// Fits the same model as [`fit`](Self::fit), with any `memo` of a fit under the same settings.
    pub(crate) fn refit(mut material: Material, memo: Option<&Memo>) -> Self {
        material.examples.sort_by_key(|example| example.input());
        material.samples.sort_by_key(|sample| sample.input());
        let (mut engine, mut scratch) = (Engine::fit(&material, memo), Scratch::default());
        let examples: Vec<_> = material
            .examples
            .iter()
            .map(|&example| (example.clone(), engine.predict(example.input(), &mut scratch)))
            .collect();
        let are_identical = !examples.is_empty()
            && material.samples.is_empty()
            && examples
                .iter()
                .all(|(example, _)| example.input().trimmed() == example.output().trimmed());
        let identity =
            if are_identical { engine.identity(material.list, &mut scratch) } else { Identity::No };
        #[allow(
            irrefutable_let_patterns,
            reason = "there is one engine without the feature `splice`"
        )]
        if let Engine::References(rewriter) = &mut engine {
            let mut outcomes = BTreeMap::<_, [f32; 2]>::new();
            for ((example, predicted), lesson) in examples.iter().zip(&rewriter.target.lessons) {
                let key = (lesson.signature.kind, lesson.input.classes());
                outcomes.entry(key).or_default()
                    [usize::from(predicted.text() != example.output().as_str().trim())] += 1.0;
            }
            rewriter.unexplained = outcomes
                .into_iter()
                .map(|(key, [right, wrong])| (key, wrong / (right + wrong)))
                .collect();
        }
        let observed = examples
            .iter()
            .zip(0..)
            .map(|((example, _), index)| (example.input().as_str().to_owned(), index))
            .collect();
        Self { engine, examples, observed, identity }
    }

    /// Rewrites one reference. An input that was observed gets its own output, and what cannot be read
    /// comes back unchanged and flagged.
    pub fn predict(&self, input: &Text, scratch: &mut Scratch) -> Prediction {
        match self.observed.get(input.as_str()).map(|&index| &self.examples[index]) {
            Some((example, predicted)) => recalled(example, predicted),
            None => self.rewrite(input, scratch),
        }
    }

    /// As [`predict`](Self::predict), but an input that was observed is rewritten as any other is.
    pub fn rewrite(&self, input: &Text, scratch: &mut Scratch) -> Prediction {
        if self.identity != Identity::No && input.len() <= MAX_REFERENCE_BYTES {
            let unchanged = Prediction::unchanged(input, Reason::Unfamiliar);
            return match self.identity {
                Identity::Shown => Prediction { confidence: 1.0, reasons: Vec::new(), ..unchanged },
                _ => unchanged,
            };
        }
        self.engine.predict(input, scratch)
    }

    fn with_roles(&self) -> Option<&Rewriter> {
        self.engine.rewriter().filter(|rewriter| rewriter.reader.knowledge.is_some())
    }

    /// Writes a record; `None` if the model knows no roles.
    pub fn predict_record(&self, record: &Record, scratch: &mut Scratch) -> Option<Prediction> {
        Some(self.with_roles()?.predict_record(record, scratch))
    }

    /// Reads one reference into a record; `None` if the model knows no roles.
    pub fn read(&self, input: &Text, scratch: &mut Scratch) -> Option<Reading> {
        Some(self.with_roles()?.reader.read(input, &mut scratch.parse))
    }
}

/// An example's output, with the pieces of a prediction that gave the same text, or else as one look-up.
fn recalled(example: &Example, predicted: &Prediction) -> Prediction {
    let output = example.output().clone();
    let whole = Piece {
        span: Span::new(0, output.len()),
        origin: Origin::LookedUp(Span::new(0, example.input().len())),
    };
    let pieces =
        if predicted.text() == output.as_str() { predicted.pieces.clone() } else { vec![whole] };
    let left_out = predicted
        .left_out
        .iter()
        .filter(|field| !output.as_str().contains(&field.text) || pieces.len() > 1)
        .cloned()
        .collect();
    Prediction { left_out, ..Prediction::new(output, 1.0, pieces) }
}
