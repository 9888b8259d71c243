//! Teaches a learner for one list, and remembers where each example stands.

use std::collections::HashMap;
use std::fmt;
use std::path::Path;

use bibreformat_io::{Entry, Pairs, Source, Split};
use bibreformat_learn::{
    self as learn, Example, Learner, MOST_STUDIED, NamedField, Suspect, Taken,
};
use bibreformat_token::{Span, Text};
use serde::Serialize;

use crate::labels::{self, Labelling, Shapes};
use crate::list::is_blank;
use crate::{Error, List, Place};
use bibreformat_token::brief;

/// All that shows the target style: pairs, samples and a saved model.
///
/// The references may have their labels. What the pairs do with those is learned apart from the rest.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Examples {
    pub(crate) learner: Learner,
    /// The name of the file that the learner was loaded from.
    model: String,
    pairs: Vec<Pair>,
    /// Lists in the target style, each with the name of its file.
    likes: Vec<(String, Vec<Entry>)>,
    skips_study: bool,
}

#[derive(Clone, Debug)]
struct Pair {
    input: Text,
    output: Text,
    fields: Vec<NamedField>,
    place: Place,
}

/// The labels of a pair's input and output.
type LabelPair = [Option<String>; 2];

/// A learner that has had all the examples, and has studied the list.
#[derive(Clone, Debug)]
pub struct Taught {
    pub(crate) learner: Learner,
    /// What the pairs do with labels.
    pub(crate) labelling: Labelling,
    /// Where each pair stands, under its input.
    places: HashMap<String, Place>,
    likes: Vec<Like>,
    /// The pairs that came from outside the model, with their labels.
    pub(crate) given: Vec<Example>,
}

/// How a reference in the target style was taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Like {
    /// Where it stands.
    pub place: Place,
    /// Where the reference of the list that it rewrites stands. A sample has none.
    pub source: Option<Place>,
}

/// An example that looks wrong. Its `Display` says where and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct SuspectExample {
    /// Where it stands.
    pub place: Place,
    /// What looks wrong.
    pub suspect: Suspect,
}

impl Examples {
    /// No examples yet, for a learner with the built-in knowledge.
    pub fn new() -> Self {
        Self::default()
    }

    /// The settings, pairs and samples of `learner`. Messages say that they stand in `file`.
    pub fn of_learner(learner: Learner, file: impl Into<String>) -> Self {
        Self { learner, model: file.into(), ..Self::default() }
    }

    /// The model that was saved at `path`.
    pub fn open_model(path: impl AsRef<Path>) -> Result<Self, Error> {
        let source = Source::open(path)?;
        let name = source.name().to_owned();
        Ok(Self::of_learner(Learner::from_json(&source.string()?)?, name))
    }

    /// Adds the pairs in the file at `path`.
    pub fn open_pairs(self, path: impl AsRef<Path>) -> Result<Self, Error> {
        let source = Source::open(path)?;
        let name = source.name().to_owned();
        self.pairs(&name, source.pairs()?)
    }

    /// Adds the pairs that were read from `file`, which must have some.
    pub fn pairs(mut self, file: &str, pairs: Pairs) -> Result<Self, Error> {
        if pairs.pairs.is_empty() {
            return Err(Error::NoPair { file: file.into() });
        }
        self.pairs.extend(pairs.pairs.into_iter().map(|pair| Pair {
            place: Place::at(&pair.file, pair.line),
            input: pair.input,
            output: pair.output,
            fields: Vec::new(),
        }));
        Ok(self)
    }

    /// Adds one pair. Messages call it by its position among the pairs.
    pub fn pair(mut self, input: impl Into<Text>, output: impl Into<Text>) -> Self {
        let place = Place::at("pairs", self.pairs.len() + 1);
        self.pairs.push(Pair {
            input: input.into(),
            output: output.into(),
            fields: Vec::new(),
            place,
        });
        self
    }

    /// Adds references in the target style. One that rewrites a reference of the list will make a
    /// pair with it, and any other is a sample.
    pub fn like(mut self, references: &List) -> Self {
        let entries = references.entries().filter(|entry| !is_blank(entry)).cloned();
        self.likes.push((references.name().into(), entries.collect()));
        self
    }

    /// Whether the learner studies the list's own habits in its first references. By default it does.
    pub fn studying(self, studies: bool) -> Self {
        Self { skips_study: !studies, ..self }
    }

    /// Teaches all the examples, as they apply to `list`.
    pub fn teach(mut self, list: &List) -> Result<Taught, Error> {
        let example = |pair: &Pair| {
            Example::new(pair.input.clone(), pair.output.clone(), pair.fields.clone())
        };
        let given = self.pairs.iter().map(example).collect();
        let mut pairs = self.take_saved();
        pairs.append(&mut self.pairs);
        let labels = match list.split {
            Split::Auto => take_off_labels(&mut pairs, &Shapes::of(list.entries())),
            Split::Lines => Some(Vec::new()),
        };
        let labelling = if labels.is_some() { Labelling::Keep } else { Labelling::Learned };
        let mut taught = Taught {
            learner: self.learner,
            labelling,
            places: HashMap::new(),
            likes: Vec::new(),
            given,
        };
        pairs.into_iter().try_for_each(|pair| taught.observe(pair))?;

        let mut retyped = Vec::new();
        for (file, like) in &self.likes {
            retyped.extend(taught.observe_like(file, like, list)?);
        }
        if let Some(labels) = labels {
            let all = labels.iter().chain(&retyped);
            taught.labelling = Labelling::shown_by(all.map(|[a, b]| (a.as_deref(), b.as_deref())));
        }
        if !self.skips_study {
            let usable =
                list.entries().take(MOST_STUDIED).filter(|it| !it.is_too_long() && !is_blank(it));
            taught.learner.study(usable.map(|entry| taught.labelling.input(entry).into_owned()));
        }
        Ok(taught)
    }

    /// Takes the pairs out of the saved model, to be taught again like any others.
    fn take_saved(&mut self) -> Vec<Pair> {
        let pair = |example: &Example| Pair {
            input: example.input().clone(),
            output: example.output().clone(),
            fields: example.fields().to_vec(),
            place: Place { file: self.model.clone(), line: None },
        };
        let pairs: Vec<_> = self.learner.examples().map(pair).collect();
        for pair in pairs.iter().rev() {
            self.learner.forget(pair.input.as_str());
        }
        pairs
    }
}

/// Returns the labels taken off, or `None` if the learner needs them.
fn take_off_labels(pairs: &mut [Pair], shapes: &Shapes) -> Option<Vec<LabelPair>> {
    let unlabelled = labels::take_off(pairs.iter().map(|it| (&it.input, &it.output)), shapes)?;
    let replace = |(pair, bare): (&mut Pair, labels::Unlabelled)| {
        let cut = pair.input.as_str().rfind(bare.input.text.as_str()).unwrap_or(0);
        pair.fields.retain(|field| field.span.start >= cut);
        for NamedField { span, .. } in &mut pair.fields {
            *span = Span::new(span.start - cut, span.end - cut);
        }
        (pair.input, pair.output) = (bare.input.text, bare.output.text);
        [bare.input.label, bare.output.label]
    };
    Some(pairs.iter_mut().zip(unlabelled).map(replace).collect())
}

impl Taught {
    /// The learner. It has had the examples without their labels.
    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    /// What the learner is to be given for `entry`: its text, with its label if the pairs move that.
    pub fn input(&self, entry: &Entry) -> Text {
        self.labelling.input(entry).into_owned()
    }

    /// How each reference of [`Examples::like`] was taken, in their order.
    pub fn likes(&self) -> &[Like] {
        &self.likes
    }

    /// The examples that look wrong, in the order of their files.
    pub fn suspects(&self) -> Vec<SuspectExample> {
        let placed = |suspect: Suspect| {
            Some(SuspectExample {
                place: self.places.get(suspect.input.as_str())?.clone(),
                suspect,
            })
        };
        let mut suspects: Vec<_> = self.learner.suspects().into_iter().filter_map(placed).collect();
        suspects.sort_by(|a, b| a.place.cmp(&b.place));
        suspects
    }

    fn observe(&mut self, Pair { input, output, fields, place }: Pair) -> Result<(), Error> {
        let key = input.as_str().to_owned();
        let observed = self.learner.observe_with_fields(input, output, fields);
        observed.map_err(|refusal| self.refusal(refusal, place.clone()))?;
        self.places.entry(key).or_insert(place);
        Ok(())
    }

    /// Returns the labels of the references that were taken as pairs.
    fn observe_like(
        &mut self,
        file: &str,
        like: &[Entry],
        list: &List,
    ) -> Result<Vec<LabelPair>, Error> {
        let inputs: Vec<_> = list.entries().map(|entry| self.input(entry)).collect();
        let references: Vec<_> = like.iter().map(|entry| self.input(entry)).collect();
        let taken = self.learner.observe_like(&inputs, &references);
        let taken = taken.map_err(|refusal| self.refusal_of_like(refusal, file, like))?;

        let mut labels = Vec::new();
        for (reference, taken) in like.iter().zip(taken) {
            let (place, mut source) = (Place::at(file, reference.line), None);
            if let Taken::AsPair(index) = taken {
                let entry = &list.references[index].entry;
                source = Some(Place::at(list.name(), entry.line));
                labels.push([entry.label.clone(), reference.label.clone()]);
                self.given.push(Example::new(
                    entry.labelled_text(),
                    reference.labelled_text(),
                    Vec::new(),
                ));
                self.places.entry(inputs[index].as_str().to_owned()).or_insert(place.clone());
            }
            self.likes.push(Like { place, source });
        }
        Ok(labels)
    }

    fn refusal_of_like(&mut self, refusal: learn::Error, file: &str, like: &[Entry]) -> Error {
        let place = |is_it: &dyn Fn(&str) -> bool| {
            let entry = like.iter().find(|entry| is_it(self.labelling.input(entry).as_str()));
            Place { file: file.to_owned(), line: entry.map(|entry| entry.line) }
        };
        let at_fault = match &refusal {
            learn::Error::Contradiction { input, first, second } => {
                self.places.entry(input.clone()).or_insert(place(&|text| text == first));
                place(&|text| text == second)
            }
            learn::Error::TooLong { bytes, .. } => place(&|text| text.len() == *bytes),
            _ => place(&|_| false),
        };
        self.refusal(refusal, at_fault)
    }

    fn refusal(&self, refusal: learn::Error, place: Place) -> Error {
        let earlier = match &refusal {
            learn::Error::Contradiction { input, .. } => self.places.get(input).cloned(),
            _ => None,
        };
        Error::Example { place, earlier, refusal: Box::new(refusal) }
    }
}

impl fmt::Display for SuspectExample {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { place, suspect } = self;
        match place.line {
            Some(_) => write!(f, "{place}: this example looks wrong: {suspect}"),
            None => {
                let input = brief(suspect.input.as_str(), 500);
                write!(f, "{place}: the example for “{input}” looks wrong: {suspect}")
            }
        }
    }
}
