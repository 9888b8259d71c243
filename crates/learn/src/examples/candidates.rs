//! The likely cuts of one example, each with the length of its description.

use bibreformat_parse::{Breadth, Hint, Hints, Parser, Scorer, Scratch, Symbol};
use bibreformat_record::{Class, ClassId, Field, Form, separators};
use bibreformat_render::Item;
use bibreformat_token::Span;
use bibreformat_transform::marks::Mark;
use bibreformat_transform::{
    Context, Found, Haystack, NameList, Placed, Placing, Vocabulary, find, place,
};
use rustc_hash::FxHashMap;

use super::{Cut, Fields, Pair, coarse, memo};

const BREADTH: Breadth = Breadth { parses: 8, margin: 7.0 };
const UNHINTED: Breadth = Breadth { parses: 1, margin: 0.0 };
/// So many ways to place each parse in the output are tried.
const PLACINGS: usize = 3;

/// Costs in nats, beside that of the input's parse. What the output's literals and flaws cost is multiplied,
/// and so is the cost of the output as a parse of its own.
const UNEXPLAINED: f32 = 2.0;
const OUTPUT: f32 = 0.3;
/// How much the input's cost without the output's hints counts, since hints can mislead.
const PLAIN: f32 = 0.3;
/// A value whose marks change in a way that nothing explains, or that runs past the bracket around it.
const HIDDEN_JOINT: f32 = 12.0;
/// A value that the output lacks.
const DROPPED: f32 = 1.0;
/// What all the examples that have it pay for together: two classes side by side, and a literal.
const SUCCESSION: f32 = 0.8;
const LITERAL: f32 = 1.2;

/// Something that a style does, which is described once for all the examples that show it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Habit {
    /// Whether it is the target's, and the classes on the two sides.
    Succession(bool, ClassId, ClassId),
    Literal(bool, Symbol),
    Place(bool, ClassId, Symbol, ClassId),
    /// A literal inside a value, or a step between the parts of a name.
    Inner(bool, Symbol),
    Dropped(ClassId),
    /// The literals before one value in the input and in the output. They tell equal values apart where no role does.
    Carried(Symbol, Symbol),
}

#[derive(Clone, Debug, Default)]
pub(super) struct Candidate {
    pub(super) cut: Cut,
    /// Without its habits.
    pub(super) cost: f32,
    /// Each once, with its cost.
    pub(super) habits: Vec<(Habit, f32)>,
}

/// The places of a value in the output, under one reading of its names.
type Finds = (Option<NameList>, Vec<Found>);

/// Gathers the candidates of one example.
pub(super) struct Cutter<'a> {
    pair: &'a Pair,
    /// For the input and the output.
    hints: (Hints, Hints),
    classes: &'a [Class],
    /// Knows no example, so that its costs are the same whoever proposes a cut.
    judge: &'a Parser,
    output: Haystack<'a>,
    context: Context<'a>,
    /// Where each value stands in the output. Rival parses share most of them.
    found: FxHashMap<(Span, Form), Vec<Finds>>,
    /// There is always one, once some were proposed.
    pub(super) candidates: Vec<Candidate>,
}

impl<'a> Cutter<'a> {
    pub(super) fn new(
        pair: &'a Pair,
        hints: (Hints, Hints),
        classes: &'a [Class],
        judge: &'a Parser,
        words: &'a dyn Vocabulary,
    ) -> Self {
        let (output, context) =
            (Haystack::new(pair.output.as_str()), Context { words, ..Context::default() });
        Self {
            pair,
            hints,
            classes,
            judge,
            output,
            context,
            found: FxHashMap::default(),
            candidates: Vec::new(),
        }
    }

    pub(super) fn key(&self) -> memo::Key {
        let hints = self.hints.0.words.iter().chain(&self.hints.1.words);
        (self.pair.clone(), hints.map(Hint::recurrence_level).collect(), self.classes.len())
    }

    /// Adds the cuts that `parser` finds likely.
    pub(super) fn propose(&mut self, parser: &Parser, [parsing, judging]: &mut [Scratch; 2]) {
        let Pair { input, named, .. } = self.pair;
        let proposed: Vec<_> = if named.is_empty() {
            let mut proposed = Vec::new();
            for (hints, breadth) in [(&self.hints.0, BREADTH), (&Hints::default(), UNHINTED)] {
                let parses = parser.parse(input, hints, breadth, parsing);
                let [hinted, plain] = [&self.hints.0, &Hints::default()].map(|hints| {
                    let mut scorer = self.judge.scorer(input, hints, judging);
                    parses.all().iter().map(|parse| scorer.cost(&parse.fields)).collect::<Vec<_>>()
                });
                for ((parse, hinted), plain) in parses.all().iter().zip(hinted).zip(plain) {
                    let cost = hinted + PLAIN * (plain - hinted);
                    let coarse =
                        coarse(input.as_str(), &parse.fields, Default::default(), self.classes);
                    proposed.extend(
                        (coarse != parse.fields).then(|| (Fields::of(&coarse, parses), cost)),
                    );
                    proposed.push((Fields::of(&parse.fields, parses), cost));
                }
            }
            proposed
        } else {
            vec![(self.named(judging), 0.0)]
        };
        let mut output = self.judge.scorer(&self.pair.output, &self.hints.1, judging);
        for (fields, cost) in proposed {
            let is_same = |known: &Fields| {
                known.all == fields.all
                    && known.names.iter().flatten().map(|names| &names.list).eq(fields
                        .names
                        .iter()
                        .flatten()
                        .map(|names| &names.list))
            };
            if !self.candidates.iter().any(|known| is_same(&known.cut.input)) {
                self.add(fields, cost, &mut output);
            }
        }
        self.candidates.resize_with(self.candidates.len().max(1), Candidate::default);
    }

    /// The fields that the caller named. Without roles, each gets the class of its form for now.
    fn named(&self, scratch: &mut Scratch) -> Fields {
        let class = |role: bibreformat_record::Role| {
            let own = self.classes.iter().position(|class| class.role == Some(role));
            own.or_else(|| {
                self.classes.iter().position(|class| class.like == role.form().typical())
            })
            .and_then(ClassId::new)
            .unwrap_or_default()
        };
        let all: Vec<_> = self
            .pair
            .named
            .iter()
            .map(|named| Field { span: named.span, class: class(named.role) })
            .collect();
        let mut scorer = self.judge.scorer(&self.pair.input, &self.hints.0, scratch);
        let mut names = |field: &Field| {
            (self.classes[field.class.index()].form == Form::People && scorer.fits(&[*field]))
                .then(|| scorer.names(field.span).clone())
        };
        Fields { names: all.iter().map(&mut names).collect(), all }
    }

    fn placings(&mut self, items: &[Item]) -> Vec<Placing> {
        let key = |item: &Item| (item.field.span, item.value.form);
        for item in items {
            let known = self.found.entry(key(item)).or_default();
            if known.iter().all(|(names, _)| names.as_ref() != item.value.names) {
                known.push((
                    item.value.names.cloned(),
                    find(item.value, &self.output, &self.context),
                ));
            }
        }
        let places = |item: &Item| {
            self.found[&key(item)]
                .iter()
                .find(|(names, _)| names.as_ref() == item.value.names)
                .map_or(&[][..], |(_, found)| found)
        };
        place(&items.iter().map(places).collect::<Vec<_>>(), self.output.text(), PLACINGS)
    }

    fn add(&mut self, input: Fields, cost: f32, scorer: &mut Scorer) {
        let Pair { input: text, output, is_sample, .. } = self.pair;
        let items = input.items(text.as_str(), self.classes);
        let cost = cost + HIDDEN_JOINT * items.iter().filter(|item| overruns(item)).count() as f32;
        let placings = self.placings(&items);
        for Placing { placed, cost: unexplained, .. } in placings {
            let cut = Cut { input: input.clone(), placed };
            let written = cut.output(&items);
            let dropped = items
                .iter()
                .enumerate()
                .filter(|&(index, _)| cut.placed.iter().all(|placed| placed.source != index));
            let mut habits: Vec<_> =
                dropped.map(|(_, item)| (Habit::Dropped(item.field.class), SUCCESSION)).collect();
            let mut cost = cost + DROPPED * habits.len() as f32;
            layout_habits(text.as_str(), &input.all, *is_sample, &mut habits);
            habits.extend(
                input
                    .names
                    .iter()
                    .flatten()
                    .flat_map(|names| names.steps())
                    .map(|step| (Habit::Inner(*is_sample, step), SUCCESSION / 2.0)),
            );
            if *is_sample {
                // A sample's literals are its parse's own, but a value that it cannot even write back is misread.
                cost += UNEXPLAINED
                    * cut.placed.iter().map(|placed| placed.found.flaws).sum::<usize>() as f32
                    + unexplained / 100.0;
            } else {
                cost += UNEXPLAINED * unexplained
                    + OUTPUT * if scorer.fits(&written) { scorer.cost(&written) } else { 0.0 };
                layout_habits(output.as_str(), &written, true, &mut habits);
                for (placed, (_, joint, class)) in
                    cut.placed.iter().zip(separators(output.as_str(), &written))
                {
                    let mut own = input.all.iter().zip(separators(text.as_str(), &input.all));
                    let own = own
                        .find(|(field, _)| **field == items[placed.source].field)
                        .filter(|_| self.classes[class.index()].role.is_none());
                    habits.extend(own.map(|(_, (_, separator, _))| {
                        (Habit::Carried(literal(separator), literal(joint)), LITERAL)
                    }));
                }
                let hides_a_joint = |placed: &&Placed| {
                    hides_a_joint(&items[placed.source], placed, output.as_str())
                };
                cost += HIDDEN_JOINT * cut.placed.iter().filter(hides_a_joint).count() as f32;
            }
            let literals = cut.placed.iter().flat_map(|placed| placed.found.evidence.literals());
            habits.extend(literals.map(|(facet, text)| {
                (Habit::Inner(true, Symbol(Symbol::of(text).0 ^ facet as u32)), SUCCESSION / 2.0)
            }));
            habits.sort_by_key(|&(habit, _)| habit);
            habits.dedup_by_key(|&mut (habit, _)| habit);
            self.candidates.push(Candidate { cut, cost, habits });
        }
    }
}

/// Whether running text is written with other marks inside than any edit gives it, as two fields would be.
fn hides_a_joint(item: &Item, placed: &Placed, output: &str) -> bool {
    let marks = |text| {
        str::chars(text).filter(|&c| matches!(Mark::of(c), Mark::Stop | Mark::Pause | Mark::Open))
    };
    // Abbreviating changes the marks of a journal's name, but a name with a number may be more than that.
    let is_text = item.value.form == Form::Text
        || item.value.form == Form::Periodical && item.value.text.contains(char::is_numeric);
    placed.found.flaws > 0
        && is_text
        && !marks(item.value.text).eq(marks(placed.found.span.of(output)))
}

/// Whether a list of people closes a bracket, though none opens among its names.
fn overruns(item: &Item) -> bool {
    let names = item.value.text.trim_start_matches(|c: char| !c.is_alphanumeric());
    let has = |mark| names.contains(|c| Mark::of(c) == mark);
    item.value.names.is_some_and(|list| {
        list.names.iter().any(|name| !name.given.is_empty()) && has(Mark::Close) && !has(Mark::Open)
    })
}

/// The symbol of what stands between two fields, less the full stop that a value may have swallowed.
fn literal(between: &str) -> Symbol {
    Symbol::of(between.strip_prefix('.').unwrap_or(between))
}

fn layout_habits(text: &str, fields: &[Field], is_target: bool, habits: &mut Vec<(Habit, f32)>) {
    for (before, between, after) in separators(text, fields) {
        let literal = literal(between);
        habits.extend([
            (Habit::Succession(is_target, before, after), SUCCESSION),
            (Habit::Literal(is_target, literal), LITERAL),
            (Habit::Place(is_target, before, literal, after), LITERAL),
        ]);
    }
}
