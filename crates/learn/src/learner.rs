use std::sync::{Arc, OnceLock};

use bibreformat_record::Record;
use bibreformat_token::Text;
use indexmap::IndexMap;

use crate::config::{Config, Source};
use crate::error::{Error, Side};
use crate::examples::{Example, Memo, NamedField, sources_of};
use crate::explain::{Explanation, Suspect};
use crate::model::{Material, Model};
use crate::predict::Prediction;
use crate::scratch::{Pool, Scratch};
use crate::source::{MAX_REFERENCE_BYTES, MOST_STUDIED, Reading};

/// Learns from examples to rewrite references.
///
/// What it predicts depends only on the set of its examples and samples, and on the list it has studied.
/// It refits at the first prediction after a change.
#[derive(Clone, Debug, Default)]
pub struct Learner {
    config: Config,
    /// Each under its input's text.
    examples: IndexMap<String, Example>,
    samples: IndexMap<String, Example>,
    list: Arc<[Text]>,
    model: Arc<OnceLock<Arc<Model>>>,
    memo: Memo,
    idle: Pool,
}

/// How [`Learner::observe_like`] took one reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Taken {
    /// As the output for the list's entry with this index.
    AsPair(usize),
    /// As a sample of the style.
    AsSample,
}

impl Learner {
    /// A learner with the built-in knowledge and no examples.
    pub fn new() -> Self {
        Self::default()
    }

    /// A learner with these settings and no examples.
    pub fn with_config(config: Config) -> Self {
        Self { config, ..Self::default() }
    }

    /// The settings.
    pub fn config(&self) -> &Config {
        &self.config
    }

    /// Teaches that `input` is rewritten as `output`.
    ///
    /// # Errors
    /// If a side is empty or too long, or `input` was observed with another output.
    pub fn observe(
        &mut self,
        input: impl Into<Text>,
        output: impl Into<Text>,
    ) -> Result<(), Error> {
        self.observe_with_fields(input, output, [])
    }

    /// As [`observe`](Self::observe), with all the fields of the input named by the caller.
    ///
    /// # Errors
    /// Also if a field is empty, overlaps another or is no part of the input.
    pub fn observe_with_fields(
        &mut self,
        input: impl Into<Text>,
        output: impl Into<Text>,
        fields: impl IntoIterator<Item = NamedField>,
    ) -> Result<(), Error> {
        let (input, output) =
            (checked(input.into(), Side::Input)?, checked(output.into(), Side::Output)?);
        let fields = checked_fields(input.as_str(), fields.into_iter().collect())?;
        match self.examples.get(input.as_str()) {
            Some(known) if known.output().as_str() != output.as_str() => {
                Err(Error::Contradiction {
                    input: input.to_string(),
                    first: known.output().to_string(),
                    second: output.to_string(),
                })
            }
            // Of two tellings of one pair, the same is kept whichever came first.
            Some(known)
                if (known.fields(), known.output(), known.input())
                    >= (&fields, &output, &input) =>
            {
                Ok(())
            }
            _ => {
                self.examples
                    .insert(input.as_str().to_owned(), Example::new(input, output, fields));
                self.model = Arc::default();
                Ok(())
            }
        }
    }

    /// Teaches the target style from a reference in it, whose source is unknown.
    ///
    /// # Errors
    /// If the sample is empty or too long, or the knowledge is off.
    pub fn observe_sample(&mut self, sample: impl Into<Text>) -> Result<(), Error> {
        let sample = checked(sample.into(), Side::Output)?;
        if matches!(self.config.knowledge, Source::Off) {
            return Err(Error::NeedsKnowledge("samples"));
        }
        self.samples.insert(sample.as_str().to_owned(), Example::sample(sample));
        self.model = Arc::default();
        Ok(())
    }

    /// Teaches from `references` in the target style. One that rewrites an entry of `list` makes a pair
    /// with it, and any other is a sample. Says how each was taken.
    ///
    /// # Errors
    /// As [`observe`](Self::observe) and [`observe_sample`](Self::observe_sample); then none is taken.
    pub fn observe_like(
        &mut self,
        list: &[Text],
        references: &[Text],
    ) -> Result<Vec<Taken>, Error> {
        let mut taught = self.clone();
        let take = |(reference, source): (&Text, Option<usize>)| match source {
            Some(index) => taught.observe(&list[index], reference).map(|()| Taken::AsPair(index)),
            None => taught.observe_sample(reference).map(|()| Taken::AsSample),
        };
        let taken = references
            .iter()
            .zip(sources_of(references, list))
            .map(take)
            .collect::<Result<_, _>>()?;
        *self = taught;
        Ok(taken)
    }

    /// Takes back the example with this input, and returns it.
    pub fn forget(&mut self, input: &str) -> Option<Example> {
        let example = self.examples.shift_remove(input)?;
        self.model = Arc::default();
        Some(example)
    }

    /// Studies the unconverted list, of which the first [`MOST_STUDIED`] references count. This replaces any
    /// list studied before, never overrides an example, and is not saved.
    pub fn study(&mut self, list: impl IntoIterator<Item = impl Into<Text>>) {
        self.list = list
            .into_iter()
            .take(MOST_STUDIED)
            .map(Into::into)
            .filter(|text| text.len() <= MAX_REFERENCE_BYTES)
            .collect();
        self.model = Arc::default();
    }

    /// The examples, in the order in which they were observed.
    pub fn examples(&self) -> impl ExactSizeIterator<Item = &Example> + DoubleEndedIterator {
        self.examples.values()
    }

    /// The samples, in the order in which they were observed.
    pub fn samples(&self) -> impl ExactSizeIterator<Item = &Text> {
        self.samples.values().map(Example::output)
    }

    /// Rewrites one reference. One that cannot be read comes back unchanged and flagged.
    ///
    /// # Errors
    /// If there is no example or sample.
    pub fn predict(&self, input: impl Into<Text>) -> Result<Prediction, Error> {
        self.idle.borrowing(|scratch| self.predict_with(scratch, &input.into()))
    }

    /// As [`predict`](Self::predict), with the caller's working memory, so that threads share nothing.
    ///
    /// # Errors
    /// If there is no example or sample.
    pub fn predict_with(&self, scratch: &mut Scratch, input: &Text) -> Result<Prediction, Error> {
        Ok(self.trained()?.predict(input, scratch))
    }

    /// Writes a record, which needs no parsing. The prediction has no pieces, as there is no input.
    ///
    /// # Errors
    /// If there is no example or sample, or the knowledge is not in use.
    pub fn predict_record(&self, record: &Record) -> Result<Prediction, Error> {
        let model = self.trained()?;
        self.idle
            .borrowing(|scratch| model.predict_record(record, scratch))
            .ok_or(Error::NeedsKnowledge("records"))
    }

    /// The model of all that was given so far. It never changes, and threads can share it.
    ///
    /// # Errors
    /// If there is no example or sample.
    pub fn fit(&self) -> Result<Arc<Model>, Error> {
        self.trained().cloned()
    }

    /// Reads one reference into named fields. This needs no example.
    ///
    /// # Errors
    /// If the knowledge is not in use.
    pub fn read(&self, input: impl Into<Text>) -> Result<Reading, Error> {
        self.idle.borrowing(|scratch| self.read_with(scratch, &input.into()))
    }

    /// As [`read`](Self::read), with the caller's working memory.
    ///
    /// # Errors
    /// If the knowledge is not in use.
    pub fn read_with(&self, scratch: &mut Scratch, input: &Text) -> Result<Reading, Error> {
        self.model().read(input, scratch).ok_or(Error::NeedsKnowledge("records"))
    }

    /// The examples that look wrong.
    pub fn suspects(&self) -> Vec<Suspect> {
        self.model().suspects()
    }

    /// What was learned, in words.
    ///
    /// # Errors
    /// If there is no example or sample.
    pub fn explain(&self) -> Result<Explanation, Error> {
        Ok(self.trained()?.explain())
    }

    /// How one reference is read and rewritten, in words.
    ///
    /// # Errors
    /// If there is no example or sample.
    pub fn explain_reference(&self, input: impl Into<Text>) -> Result<Explanation, Error> {
        Ok(self.trained()?.explain_reference(&input.into()))
    }

    fn trained(&self) -> Result<&Arc<Model>, Error> {
        if self.examples.is_empty() && self.samples.is_empty() {
            Err(Error::Untrained)
        } else {
            Ok(self.model())
        }
    }

    fn model(&self) -> &Arc<Model> {
        self.model.get_or_init(|| {
            let (examples, samples) =
                (self.examples.values().collect(), self.samples.values().collect());
            let material = Material {
                examples,
                samples,
                list: &self.list,
                knowledge: self.config.knowledge_in_use(),
                ablation: self.config.ablation,
                fitted: None,
            };
            Arc::new(Model::refit(material, Some(&self.memo)))
        })
    }
}

fn checked(text: Text, side: Side) -> Result<Text, Error> {
    match text.len() {
        bytes if bytes > MAX_REFERENCE_BYTES => {
            Err(Error::TooLong { side, bytes, limit: MAX_REFERENCE_BYTES })
        }
        _ if text.as_str().trim().is_empty() => Err(Error::Empty(side)),
        _ => Ok(text),
    }
}

fn checked_fields(input: &str, mut fields: Vec<NamedField>) -> Result<Vec<NamedField>, Error> {
    fields.sort_unstable();
    let mut end = 0;
    for NamedField { span, .. } in &fields {
        if span.start < end || input.get(span.range()).is_none_or(|text| text.trim().is_empty()) {
            return Err(Error::Field(*span));
        }
        end = span.end;
    }
    Ok(fields)
}
