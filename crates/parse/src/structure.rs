//! The structure search (§4.2.2.3). It runs from the end of the reference to its start.

use bibreformat_record::{ClassId, ClassSet, Field, Form, Part};
use bibreformat_search::{Problem, Successors};
use bibreformat_token::Span;

use crate::costs::Costs;
use crate::lattice::Lattice;
use crate::model::Model;
use crate::whole::{self, Names};
use crate::words::Look;

/// The penalty for a second year that differs from the first.
const OTHER_YEAR: f32 = 8.0;

/// A field that is being placed. All the text after it is parsed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    step: Step,
    class: ClassId,
    /// The classes of the fields after it.
    later: ClassSet,
    /// The number in the nearest year after it, or 0: a style that repeats the year repeats the same one.
    year: u16,
    /// The field's exit in the lattice, and the byte at which it ends.
    exit: u32,
    end: u32,
}

#[derive(Clone, Copy, Debug)]
enum Step {
    /// Its end is chosen, and its first word is next. The field after it starts at this byte.
    Ended { next_start: u32 },
    /// Its first word is chosen, and the separator before it is next.
    Started { word: u32 },
}

pub(crate) struct Structure<'a> {
    pub(crate) model: &'a Model,
    pub(crate) lattice: &'a Lattice,
    pub(crate) costs: &'a mut Costs,
    pub(crate) names: &'a mut Names,
    pub(crate) text: &'a str,
}

/// The fields along a path of states, from the goal back to the start.
pub(crate) fn fields_along<'s>(
    path: impl Iterator<Item = &'s State>,
) -> impl Iterator<Item = Field> {
    let mut start = None;
    path.filter_map(move |state| match state.step {
        Step::Ended { next_start } => {
            let span = Span::new(start.replace(next_start as usize)?, state.end as usize);
            Some(Field { span, class: state.class })
        }
        Step::Started { .. } => None,
    })
}

impl Problem for Structure<'_> {
    type State = State;

    fn start(&mut self) -> State {
        let step = Step::Started { word: self.lattice.words.len() as u32 };
        State {
            step,
            class: ClassId::EDGE,
            later: ClassSet::default(),
            year: 0,
            exit: 0,
            end: self.text.len() as u32,
        }
    }

    fn bound(&mut self, _start: &State) -> f32 {
        self.lattice.least_cost()
    }

    fn is_goal(&self, state: &State) -> bool {
        state.class == ClassId::EDGE && matches!(state.step, Step::Ended { .. })
    }

    fn successors(&mut self, state: &State, next: &mut Successors<'_, State>) {
        match state.step {
            Step::Ended { .. } => self.choose_first_word(state, next),
            Step::Started { word } => self.choose_separator(state, word as usize, next),
        }
    }
}

impl Structure<'_> {
    fn choose_first_word(&self, state: &State, next: &mut Successors<'_, State>) {
        let (exit, lane) = (&self.lattice.exits[state.exit as usize], state.class.index());
        let mut cost = exit.ending[lane];
        for (word, column) in self.lattice.columns[..exit.words].iter().enumerate().rev() {
            if cost + column.inside[lane] > next.slack() {
                return;
            }
            next.push(
                cost,
                State { step: Step::Started { word: word as u32 }, ..*state },
                column.entered[lane],
            );
            cost += column.step[lane];
        }
    }

    fn choose_separator(&mut self, state: &State, word: usize, next: &mut Successors<'_, State>) {
        let (lattice, model, lane) = (self.lattice, self.model, state.class.index());
        let is_field = state.class != ClassId::EDGE;
        let later = if is_field { state.later.with(state.class) } else { state.later };
        let is_year = is_field && model.forms[lane] == Form::Year;
        let number = || lattice.words[word].span.of(self.text).get(..4)?.parse().ok();
        let year = if is_year { number().unwrap_or(1) } else { state.year };
        let other_year = if state.year != 0 && year != state.year { OTHER_YEAR } else { 0.0 };
        // The cost of the field's opening, and its penalty once that is needed, for one length of head.
        let mut opened: Option<(usize, f32, Option<f32>)> = None;
        let edges = std::iter::successors(lattice.columns[word].last_edge, |&edge| {
            lattice.edges[edge as usize].sibling
        });
        for edge in edges.map(|edge| &lattice.edges[edge as usize]) {
            let span = Span::new(edge.span.end, state.end as usize);
            let (_, opening, penalty) = match &mut opened {
                Some(known) if known.0 == edge.head => known,
                _ if !is_field => opened.insert((edge.head, 0.0, Some(0.0))),
                _ => {
                    let head = &self.text[span.start..span.start + edge.head];
                    let look = self.costs.step(
                        model,
                        Look::Start.symbol(),
                        head,
                        lattice.words[word].look_symbol,
                    )[lane];
                    opened.insert((
                        edge.head,
                        look + lattice.columns[word].word[lane] + other_year,
                        None,
                    ))
                }
            };
            let exit = &lattice.exits[edge.exit as usize];
            for class in exit.alive.iter() {
                let bound = exit.least[class.index()];
                let mut cost = *opening + self.costs.succession(model, class, edge.separator)[lane];
                if cost + bound > next.slack() || (class == ClassId::EDGE && !is_field) {
                    continue;
                }
                let mut whole = *penalty.get_or_insert_with(|| {
                    let words = word..lattice.exits[state.exit as usize].words;
                    whole::penalty(model, lattice, self.names, self.text, state.class, span, words)
                });
                whole += if class == ClassId::EDGE {
                    model.company.complete(later)
                } else {
                    model.company.joining(class, later)
                };
                cost += if model.ablation.keeps(Part::Search) { whole } else { 0.0 };
                let step = Step::Ended { next_start: span.start as u32 };
                next.push(
                    cost,
                    State {
                        step,
                        class,
                        later,
                        year,
                        exit: edge.exit,
                        end: edge.span.start as u32,
                    },
                    bound,
                );
            }
        }
    }
}
