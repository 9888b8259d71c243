//! An account of a pair: the fields of its input, and where each went in the output.

use bibreformat_align::Graph;
use bibreformat_record::{Class, Field};
use bibreformat_token::{Span, words};
use bibreformat_transform::{Context, Found, Haystack, NameList, Value, Vocabulary, find};
use rustc_hash::FxHashMap;

/// The cost of writing one field a second time.
const REUSE: f32 = 1.2;
/// The cost of each part of a value that no edit explains.
const FLAW: f32 = 1.5;
/// So many paths are compared for how well they keep the input's order.
const PATHS: usize = 4;
/// A short value can stand in very many places of a long output; only the first are tried.
const MOST_PLACES: usize = 16;

/// A field of the input, with its names if it is a list of people.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Source {
    pub(crate) field: Field,
    pub(crate) names: Option<NameList>,
}

impl Source {
    pub(crate) fn value<'t>(&'t self, input: &'t str, classes: &[Class]) -> Value<'t> {
        Value {
            text: self.field.span.of(input),
            form: classes[self.field.class.index()].form,
            names: self.names.as_ref(),
        }
    }
}

/// A field in the output.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Placed {
    /// The index of its source.
    pub(crate) source: usize,
    pub(crate) found: Found,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Account {
    pub(crate) sources: Vec<Source>,
    /// In the output's order.
    pub(crate) placed: Vec<Placed>,
    /// How much of the output it leaves unexplained, and, once it is judged, how unlikely it is.
    pub(crate) cost: f32,
}

impl Account {
    pub(crate) fn input_fields(&self) -> Vec<Field> {
        self.sources.iter().map(|source| source.field).collect()
    }

    pub(crate) fn output_fields(&self) -> Vec<Field> {
        self.placed
            .iter()
            .map(|placed| Field {
                span: placed.found.span,
                class: self.sources[placed.source].field.class,
            })
            .collect()
    }

    /// The indices of the sources that the output lacks.
    pub(crate) fn unplaced(&self) -> impl Iterator<Item = usize> {
        (0..self.sources.len())
            .filter(|&source| self.placed.iter().all(|placed| placed.source != source))
    }
}

/// Finds the fields of one input in one output. It remembers them, as rival parses share most.
pub(crate) struct Locator<'a> {
    input: &'a str,
    output: Haystack<'a>,
    classes: &'a [Class],
    words: &'a dyn Vocabulary,
    found: FxHashMap<(Span, bibreformat_record::Form), Vec<Found>>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(
        input: &'a str,
        output: &'a str,
        classes: &'a [Class],
        words: &'a dyn Vocabulary,
    ) -> Self {
        Self { input, output: Haystack::new(output), classes, words, found: FxHashMap::default() }
    }

    /// The cheapest way to write the output from `sources` and constants.
    pub(crate) fn account(&mut self, sources: Vec<Source>) -> Account {
        let key =
            |source: &Source| (source.field.span, self.classes[source.field.class.index()].form);
        let context = Context { words: self.words, ..Context::default() };
        for source in &sources {
            self.found.entry(key(source)).or_insert_with(|| {
                find(source.value(self.input, self.classes), &self.output, &context)
            });
        }
        // A class that the input repeats is written from its first field.
        let is_first = |index: usize| {
            sources[..index].iter().all(|earlier| earlier.field.class != sources[index].field.class)
        };
        let places = |index: usize| {
            self.found[&key(&sources[index])]
                .iter()
                .take(MOST_PLACES)
                .map(move |found| (index, found))
        };
        let candidates: Vec<_> =
            (0..sources.len()).filter(|&index| is_first(index)).flat_map(places).collect();
        let (placed, cost) = cheapest(&candidates, self.output.text());
        Account { sources, placed, cost }
    }
}

fn cheapest(candidates: &[(usize, &Found)], output: &str) -> (Vec<Placed>, f32) {
    let mut cuts: Vec<_> = candidates
        .iter()
        .flat_map(|(_, found)| [found.span.start, found.span.end])
        .chain([0, output.len()])
        .collect();
    cuts.sort_unstable();
    cuts.dedup();
    let position = |offset| cuts.partition_point(|&cut| cut < offset);
    let mut graph = Graph::new(cuts.len() - 1);
    for (index, between) in cuts.windows(2).enumerate() {
        graph.add(
            Span::new(index, index + 1),
            constant_cost(&output[between[0]..between[1]]),
            None,
            None,
        );
    }
    for &(source, found) in candidates.iter().filter(|(_, found)| !found.span.is_empty()) {
        let cost = 0.1 + FLAW * found.flaws as f32 + 0.1 * found.evidence.rarity().min(6.0);
        graph.add(
            Span::new(position(found.span.start), position(found.span.end)),
            cost,
            Some(source as u32),
            Some((source, found)),
        );
    }
    // Of equal numbers, each goes to the source that best keeps the input's order.
    let judged = graph.cheapest(PATHS, REUSE).into_iter().map(|path| {
        let fields: Vec<_> = path.edges().iter().filter_map(|edge| edge.label).collect();
        let jumps = fields.windows(2).filter(|pair| pair[0].0 + 1 != pair[1].0).count();
        (fields, path.cost() + 0.02 * jumps as f32)
    });
    let (fields, cost) = judged.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap_or_default();
    (
        fields.into_iter().map(|(source, found)| Placed { source, found: found.clone() }).collect(),
        cost,
    )
}

/// Styles write short labels, and hardly ever digits.
fn constant_cost(text: &str) -> f32 {
    let word = |word: bibreformat_token::Token| {
        if word.shape.has_digit() { 3.0 } else { 0.8 + 0.1 * word.span.len() as f32 }
    };
    words(text).map(word).sum::<f32>() + 0.01 * text.len() as f32
}
