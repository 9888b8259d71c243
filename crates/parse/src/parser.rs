//! The parser and its scratch space.

use std::sync::Arc;

use bibreformat_record::{Ablation, Class, ClassId, Field, Form, Part};
use bibreformat_search::{Limits, Search, Stop};
use bibreformat_token::{Span, Text};
use bibreformat_transform::marks::ends_with_stop;
use smallvec::SmallVec;

use crate::cache::Cache;
use crate::counts::Counts;
use crate::features::Separator;
use crate::kinds::{self, KindCosts};
use crate::lattice::{Builder, Lattice};
use crate::model::{Model, Source};
use crate::names::Names;
use crate::shortcut::{Opening, Place, Traits, Walked};
use crate::structure::{State, Structure, fields_along};
use crate::words::Words;
use crate::{Counter, Hints, NameReading, Prior, Symbol, UNITS_PER_NAT};

/// The lattice follows the classes that are this near the best one. In nats.
const LATTICE_BEAM: f32 = 6.5;
/// A first search keeps only what is this near the bound; nearly every reference needs no more.
const FIRST_BEAM: f32 = 6.0;

pub(crate) type Fields = SmallVec<[Field; 10]>;

/// Cuts references into fields.
#[derive(Clone, Debug)]
pub struct Parser {
    pub(crate) model: Model,
}

/// What a parser knows beside the counts of its examples.
#[derive(Clone, Debug, Default)]
pub struct Priors {
    /// What references look like at large. With none, only the forms of values are known.
    pub general: Option<Arc<Prior>>,
    /// The parts of the method to do without.
    pub ablation: Ablation,
}

/// One way to cut a reference.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Parse {
    /// The fields, in order. What stands between them is separators.
    pub fields: SmallVec<[Field; 10]>,
    /// Its cost in nats. Only the differences between one reference's parses mean anything.
    pub cost: f32,
    /// How much of the cost is above the least that its words and separators alone would allow.
    pub oddness: f32,
    /// Whether the automaton of the examples' layouts accepts it.
    pub is_accepted: bool,
}

/// How many parses to look for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breadth {
    /// The most parses.
    pub parses: usize,
    /// How much more than the best a parse may cost, in nats.
    pub margin: f32,
}

/// Working memory, and costs worked out for earlier references. Use one for each thread.
#[derive(Debug, Default)]
pub struct Scratch {
    pub(crate) words: Words,
    pub(crate) names: Names,
    places: Vec<Place>,
    cache: Cache,
    lattice: Lattice,
    search: Search<State>,
    parses: Vec<Parse>,
    /// What is known of the only parse, if the shortcut was sure of it.
    traits: Option<Traits>,
}

/// The parses of one reference, cheapest first.
#[derive(Clone, Copy, Debug)]
pub struct Parses<'s> {
    model: &'s Model,
    scratch: &'s Scratch,
    stop: Stop,
}

impl<'s> Parses<'s> {
    /// The parses. There is none if the text has no word.
    pub fn all(&self) -> &'s [Parse] {
        &self.scratch.parses
    }

    pub(crate) fn words(&self) -> &'s Words {
        &self.scratch.words
    }

    /// Why the search ended.
    pub fn stop(&self) -> Stop {
        self.stop
    }

    /// The names in a field of one of the parses, if it is a list of people.
    pub fn names(&self, field: Field) -> Option<&'s NameReading> {
        self.scratch
            .names
            .get(field.span)
            .filter(|_| self.model.forms[field.class.index()] == Form::People)
    }

    /// The cost of each kind of work, if `text` has these fields.
    pub fn kinds(&self, text: &str, fields: &[Field]) -> KindCosts {
        let known = self.traits(fields).and_then(|traits| traits.kinds);
        known.unwrap_or_else(|| kinds::costs(self.model, text, &self.scratch.words, fields))
    }

    fn traits(&self, fields: &[Field]) -> Option<&'s Traits> {
        self.scratch.traits.as_ref().filter(|_| self.scratch.parses[0].fields[..] == *fields)
    }

    /// Who has the separator before the field at `place`, or after the last one, between the same classes.
    pub fn familiarity(&self, text: &str, fields: &[Field], place: usize) -> Familiarity {
        if let Some(traits) = self.traits(fields) {
            return if traits.shown >> place & 1 == 1 {
                Familiarity::Shown
            } else {
                Familiarity::Listed
            };
        }
        let (before, after) = (fields[..place].last(), fields.get(place));
        let span = Span::new(
            before.map_or(0, |field| field.span.end),
            after.map_or(text.len(), |field| field.span.start),
        );
        let [before, after] =
            [before, after].map(|field| field.map_or(ClassId::EDGE, |field| field.class));
        let has = |&(source, counts): &(Source, &Counts)| {
            let has = |stop| {
                source.size(Separator::count(stop, span.of(text), counts, before, after)) > 0
            };
            has("") || ends_with_stop(&text[..span.start]) && has(".")
        };
        match self.model.layers().find(has) {
            Some((Source::Examples, _)) => Familiarity::Shown,
            Some((Source::List, _)) => Familiarity::Listed,
            None => Familiarity::New,
        }
    }
}

/// How well a separator is known in its place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Familiarity {
    /// An example has it.
    Shown,
    /// Only other rows of the list have it.
    Listed,
    /// Neither do.
    New,
}

impl Parser {
    /// A parser for `classes` that goes by the `examples` that were counted, on top of `priors`.
    pub fn new(classes: &[Class], priors: Priors, examples: Counter) -> Self {
        let prior = priors.general.unwrap_or_else(Prior::of_forms);
        Self { model: Model::new(classes, prior, priors.ablation, examples) }
    }

    /// This parser, with the counts of the list that it is going to read.
    #[must_use]
    pub fn studied(&self, list: Counter) -> Self {
        Self { model: self.model.studied(list) }
    }

    /// Whether an example has `word` between two fields or two names.
    pub fn is_literal(&self, word: &str) -> bool {
        let symbol = Symbol::of_word(word);
        self.model.is_literal(symbol) || self.model.examples.name_literals.contains(&symbol)
    }

    /// The cheapest parses of `text`.
    pub fn parse<'s>(
        &'s self,
        text: &Text,
        hints: &Hints,
        breadth: Breadth,
        scratch: &'s mut Scratch,
    ) -> Parses<'s> {
        scratch.words.cut(text);
        scratch.names.prepare(&self.model);
        scratch.parses.clear();
        scratch.traits = None;
        let text = text.as_str();
        scratch.words.join_runs(text);
        let stop = match self.walk(text, hints, scratch) {
            Walked::Sure(parse, traits) => {
                scratch.traits = Some(traits);
                scratch.parses.push(parse);
                Some(Stop::Solved)
            }
            Walked::Opening(opening) => self.search(text, hints, &opening, breadth, scratch),
        };
        // The shortcut may have left the lattice no way through.
        let stop = stop.or_else(|| {
            scratch.words.all.iter_mut().for_each(|word| word.is_joined = false);
            self.search(text, hints, &Opening::default(), breadth, scratch)
        });
        Parses { model: &self.model, scratch, stop: stop.unwrap_or(Stop::Exhausted) }
    }

    /// What the shortcut of a long list is sure of, as far as its names and its last words are usual too.
    fn walk(
        &self,
        text: &str,
        hints: &Hints,
        Scratch { words, names, places, .. }: &mut Scratch,
    ) -> Walked {
        let model = &self.model;
        let Some(shortcut) = model.shortcut().filter(|_| hints.words.is_empty()) else {
            return Walked::Opening(Opening::default());
        };
        let walked = shortcut.walk(text, words, places);
        let (Walked::Sure(Parse { fields, .. }, _) | Walked::Opening(Opening { fields, .. })) =
            &walked;
        let is_odd = |field: &Field| match model.forms[field.class.index()] {
            Form::People => !names.are_usual(model, &shortcut.names, text, words, field.span),
            Form::Text => words.may_own_dot(model, text, field.span),
            _ => false,
        };
        let Some(odd) = fields.iter().position(is_odd) else { return walked };
        let inside = words.within(fields[odd].span);
        words.all[inside].iter_mut().for_each(|word| word.is_joined = false);
        // A running text may hold what was taken for the odd field.
        let is_settled = |field: &&Field| !model.forms[field.class.index()].is_running_text();
        let fields = fields[..odd].iter().take_while(is_settled).copied().collect();
        Walked::Opening(Opening { fields, text: None })
    }

    /// Finds the cheapest parses that start with `opening`. Says why it stopped, unless there is no way at all.
    fn search(
        &self,
        text: &str,
        hints: &Hints,
        opening: &Opening,
        breadth: Breadth,
        Scratch { words, names, cache, lattice, search, parses, .. }: &mut Scratch,
    ) -> Option<Stop> {
        let (model, beam) = (&self.model, (LATTICE_BEAM * UNITS_PER_NAT) as i16);
        let first = opening.fields.last().map_or(0, |field| words.within(field.span).end);
        let held =
            opening.text.as_ref().map_or(first..first, |(_, held)| held.start + 1..held.end - 1);
        words.describe(
            model,
            text,
            hints,
            [first..held.start, held.end.max(held.start)..words.all.len()],
        );
        cache.prepare(model, words.is_hinted);
        Builder { lattice, model, cache, words, text, opening, beam }.build();
        let opening = &opening.fields;
        let bound = lattice.least_cost()? as f32;
        let is_strict = model.ablation.keeps(Part::Search);
        let mut structure = Structure {
            model,
            lattice,
            cache,
            names,
            words,
            text,
            opening,
            opening_cost: None,
            is_strict,
        };
        let stop = widening(search, &mut structure, breadth, bound);
        for solution in search.solutions() {
            let whole = |field: Field| match model.forms[field.class.index()] {
                Form::Periodical => Field { span: words.with_own_dot(text, field.span), ..field },
                _ => field,
            };
            let mut fields = Fields::from_slice(opening);
            fields.extend(fields_along(solution.backwards(), lattice).map(whole));
            if parses.len() < breadth.parses
                && !parses.iter().any(|parse| self.is_same(&parse.fields, &fields, text))
            {
                let [cost, oddness] =
                    [solution.cost(), solution.cost() - bound].map(|cost| cost / UNITS_PER_NAT);
                let lists =
                    fields.iter().filter(|field| model.forms[field.class.index()] == Form::People);
                lists.for_each(|field| _ = names.read_anyway(model, text, words, field.span));
                let is_accepted = solution.goal().later.layout.is_some();
                parses.push(Parse { fields, cost, oddness, is_accepted });
            }
        }
        Some(stop)
    }

    /// Whether two parses differ at most in whose the dot after a list of names is.
    pub fn is_same(&self, a: &[Field], b: &[Field], text: &str) -> bool {
        let bare = |field: &Field| {
            let is_dotted = self.model.forms[field.class.index()] == Form::People
                && field.span.of(text).ends_with('.');
            (field.class, field.span.start, field.span.end - usize::from(is_dotted))
        };
        a.iter().map(bare).eq(b.iter().map(bare))
    }
}

/// Searches with a beam that widens until it holds the best parse and its margin.
fn widening(
    search: &mut Search<State>,
    structure: &mut Structure,
    breadth: Breadth,
    bound: f32,
) -> Stop {
    let margin = breadth.margin * UNITS_PER_NAT;
    let beam = FIRST_BEAM * UNITS_PER_NAT + margin;
    let mut limits = Limits {
        results: 2 * breadth.parses,
        margin,
        beam,
        expansions: 300 * (breadth.parses + 4),
    };
    loop {
        let stop = search.run(structure, limits);
        match (search.best().map(|best| best.cost() + margin - bound), stop) {
            (Some(needed), Stop::Solved) if needed > limits.beam => limits.beam = needed,
            (None, Stop::Exhausted) if limits.beam < 30.0 * beam => limits.beam *= 2.5,
            (None, _) => {
                // Without penalties the bound is exact, and leads straight to a parse.
                structure.is_strict = false;
                search
                    .run(structure, Limits { results: 1, beam, expansions: usize::MAX, ..limits });
                return stop;
            }
            _ => return stop,
        }
    }
}
