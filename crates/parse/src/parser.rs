//! The parser and its scratch space.

use bibreformat_record::{Class, ClassId, Field, Form};
use bibreformat_search::{Limits, Search};
use bibreformat_token::Text;
use bibreformat_transform::{NameList, Vocabulary};
use smallvec::SmallVec;

use crate::costs::Costs;
use crate::counts::Table;
use crate::lanes::NEVER;
use crate::lattice::Lattice;
use crate::model::Model;
use crate::separator::Separator;
use crate::structure::{State, Structure, fields_along};
use crate::whole::Names;

use crate::{Counter, Hints, Priors, Symbol};

/// A first search keeps only what is this near the bound; nearly every reference needs no more.
const FIRST_BEAM: f32 = 9.0;

const WIDEST_BEAM: f32 = 1_000.0;

/// Cuts references into fields.
#[derive(Clone, Debug)]
pub struct Parser {
    model: Model,
}

/// One way to cut a reference.
#[derive(Clone, Debug, PartialEq)]
pub struct Parse {
    /// The fields, in order. What stands between them is separators.
    pub fields: SmallVec<[Field; 10]>,
    /// The negative logarithm of its probability.
    pub cost: f32,
    /// How much of the cost is above the least that its words and separators alone would allow.
    pub oddness: f32,
}

/// How many parses to look for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Breadth {
    /// The most parses.
    pub parses: usize,
    /// How much more than the best a parse may cost.
    pub margin: f32,
}

/// Working memory, and costs worked out for earlier references. Use one for each thread.
#[derive(Debug, Default)]
pub struct Scratch {
    costs: Costs,
    lattice: Lattice,
    search: Search<State>,
    names: Names,
    parses: Vec<Parse>,
}

/// The parses of one reference, cheapest first, with the lists of names in them.
#[derive(Clone, Copy, Debug)]
pub struct Parses<'s> {
    parses: &'s [Parse],
    names: &'s Names,
}

impl<'s> Parses<'s> {
    /// The parses. There is none if the text has no word.
    pub fn all(&self) -> &'s [Parse] {
        self.parses
    }

    /// The names in a field of one of the parses, if it is a list of people.
    pub fn names(&self, field: Field) -> Option<&'s NameList> {
        self.names.get(field.span, field.class)
    }
}

impl Parser {
    /// A parser for `classes` that goes by what `counter` has counted, on top of `priors`.
    pub fn new(classes: &[Class], priors: Priors, counter: Counter) -> Self {
        Self { model: Model::new(classes, priors, counter) }
    }

    /// A parser that knows only `priors`, and in which separators count `scale` times their cost.
    ///
    /// A scale below 1 lets it see the fields in a style whose separators are all new.
    pub fn open_minded(classes: &[Class], priors: Priors, scale: f32) -> Self {
        let counter = Counter::new(classes, None);
        Self { model: Model { outer_scale: scale, ..Model::new(classes, priors, counter) } }
    }

    /// The word lists of the prior, if there is one.
    pub fn vocabulary(&self) -> &dyn Vocabulary {
        self.model.vocabulary()
    }

    /// Reads the names in `text` as those of a field of `class`.
    pub fn read_names(&self, text: &str, class: ClassId) -> NameList {
        NameList::read(
            text,
            self.model.habits.get(class.index()).copied().unwrap_or_default(),
            self.vocabulary(),
        )
    }

    /// The cheapest parses of `text`.
    pub fn parse<'s>(
        &self,
        text: &Text,
        hints: &Hints,
        breadth: Breadth,
        scratch: &'s mut Scratch,
    ) -> Parses<'s> {
        let Scratch { costs, lattice, search, names, parses } = scratch;
        costs.prepare(&self.model);
        lattice.build(&self.model, costs, text, hints);
        parses.clear();
        names.clear();
        let mut structure =
            Structure { model: &self.model, lattice, costs, names, text: text.as_str() };
        let bound = lattice.least_cost();
        let mut limits = Limits {
            results: 4 * breadth.parses,
            margin: breadth.margin,
            beam: FIRST_BEAM + breadth.margin,
            expansions: 400 * (breadth.parses + 4),
        };
        if lattice.words.is_empty() || bound >= NEVER / 2.0 {
            return Parses { parses, names };
        }
        loop {
            search.run(&mut structure, limits);
            let needed = search.best().map(|best| best.cost() + breadth.margin - bound);
            if needed.is_some_and(|needed| needed <= limits.beam) || limits.beam > WIDEST_BEAM {
                break;
            }
            limits.beam = needed.map_or(limits.beam * 3.0, |needed| needed + 0.1);
        }
        for solution in search.solutions() {
            let fields: SmallVec<_> = fields_along(solution.backwards()).collect();
            // A mark that may have merged with a field's end gives the same fields twice.
            if parses.len() < breadth.parses
                && !parses.iter().any(|parse| self.is_same(&parse.fields, &fields, text.as_str()))
            {
                parses.push(Parse {
                    fields,
                    cost: solution.cost(),
                    oddness: solution.cost() - bound,
                });
            }
        }
        Parses { parses, names }
    }

    /// Whether two parses differ at most in whose the dot after a list of names is.
    fn is_same(&self, a: &[Field], b: &[Field], text: &str) -> bool {
        let bare = |field: &Field| {
            let is_dotted = self.model.forms[field.class.index()] == Form::People
                && field.span.of(text).ends_with('.');
            (field.class, field.span.start, field.span.end - usize::from(is_dotted))
        };
        a.iter().map(bare).eq(b.iter().map(bare))
    }

    /// Whether the cue words of `separator` were ever seen together, by the list or the priors.
    pub fn knows_phrase(&self, separator: &str) -> bool {
        self.model.has_seen(Table::Phrase, &[], Separator::of_text(separator).phrase)
    }

    /// How often the list's own counts have `separator` between these two classes.
    pub fn familiarity(&self, before: ClassId, separator: &str, after: ClassId) -> f32 {
        let count = |merged| {
            let symbol = Symbol::of(merged).then_text(separator);
            self.model.own.table(Table::Separator).count(&[after.into(), before.into()], symbol)
        };
        Some(count("")).filter(|&count| count > 0.0).unwrap_or_else(|| count("."))
    }

    /// The cost that `separator` and a field of class `after` follow one of class `before`.
    pub fn separator_cost(
        &self,
        before: ClassId,
        separator: &str,
        after: ClassId,
        scratch: &mut Scratch,
    ) -> f32 {
        scratch.costs.prepare(&self.model);
        let id = scratch.costs.separator(separator, || Some(Separator::of_text(separator)));
        id.map_or(NEVER, |id| scratch.costs.succession(&self.model, before, id)[after.index()])
    }
}
