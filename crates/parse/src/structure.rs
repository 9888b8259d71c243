//! The structure search (§4.2.2.3). It runs from the end of the reference to its start.

use std::ops::Range;

use bibreformat_record::{ClassId, Field, Form};
use bibreformat_search::{Problem, Successors};
use bibreformat_token::Span;

use crate::cache::Cache;
use crate::features::{self, Progress, Sink};
use crate::lattice::Lattice;
use crate::model::Model;
use crate::names::Names;
use crate::words::Words;

/// A field that is being placed. All the text after it is parsed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    step: Step,
    class: ClassId,
    pub(crate) later: Progress,
    /// The field's exit in the lattice.
    exit: u32,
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
    pub(crate) cache: &'a mut Cache,
    pub(crate) names: &'a mut Names,
    pub(crate) words: &'a Words,
    pub(crate) text: &'a str,
    /// The fields before the lattice's first exit, which are settled.
    pub(crate) opening: &'a [Field],
    /// The penalties of those that are the same in every parse, once they are known.
    pub(crate) opening_cost: Option<i32>,
    /// Whether penalties count.
    pub(crate) is_strict: bool,
}

/// The fields along a path of states, from the goal back to the start.
pub(crate) fn fields_along<'s>(
    path: impl Iterator<Item = &'s State>,
    lattice: &Lattice,
) -> impl Iterator<Item = Field> {
    let mut start = None;
    path.filter_map(move |state| match state.step {
        Step::Ended { next_start } => {
            let span = Span::new(
                start.replace(next_start as usize)?,
                lattice.exits[state.exit as usize].end,
            );
            Some(Field { span, class: state.class })
        }
        Step::Started { .. } => None,
    })
}

/// The penalties of the field at `span`, which holds the words `inside`.
pub(crate) fn whole_field(
    model: &Model,
    text: &str,
    words: &Words,
    names: &mut Names,
    field: Field,
    inside: Range<usize>,
    sink: &mut dyn Sink,
) {
    let own = &words.all[inside.clone()];
    features::length(own.len(), sink);
    features::brackets(
        words,
        field.span,
        Span::new(own[0].span.start, own[own.len() - 1].span.end),
        sink,
    );
    match model.forms[field.class.index()] {
        Form::People => {
            features::name_list(model, names.read(model, text, words, field.span), sink)
        }
        _ => features::value_pattern(model, field.class, text, own, sink),
    }
}

impl Problem for Structure<'_> {
    type State = State;

    fn start(&mut self) -> State {
        let step = Step::Started { word: self.words.all.len() as u32 };
        State { step, class: ClassId::EDGE, later: Progress::new(self.model), exit: 0 }
    }

    fn bound(&mut self, _start: &State) -> f32 {
        self.lattice.least_cost().map_or(f32::INFINITY, |cost| cost as f32)
    }

    fn is_goal(&self, state: &State) -> bool {
        state.exit == 0 && matches!(state.step, Step::Ended { .. })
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
        let mut cost = i32::from(exit.ending[lane]);
        for (word, column) in self.lattice.columns[..exit.words].iter().enumerate().rev() {
            if (cost + column.offset + i32::from(column.inside[lane])) as f32 > next.slack() {
                return;
            }
            let bound = column.offset + i32::from(column.entered[lane]);
            next.push(
                cost as f32,
                State { step: Step::Started { word: word as u32 }, ..*state },
                bound as f32,
            );
            cost += i32::from(column.step[lane]);
        }
    }

    /// The penalties of `field` alone, which holds the words `inside`.
    fn own_cost(&mut self, field: Field, inside: Range<usize>) -> i32 {
        let Self { model, text, words, .. } = *self;
        let list =
            |sink: &mut dyn Sink| whole_field(model, text, words, self.names, field, inside, sink);
        features::cost(model, field.class, list).into()
    }

    /// The penalties of adding a field of `class`, whose text opens with `first`, to those that come `later`.
    fn add(&mut self, class: ClassId, first: Span, later: &mut Progress) -> i32 {
        let (model, first, mut company) = (self.model, first.of(self.text), Default::default());
        let own =
            features::cost(model, class, |sink| company = later.add(model, class, first, sink));
        i32::from(own) + self.cache.company(model, class, company)
    }

    /// The penalties of the state's field if it starts at the byte `start`, with what follows from it.
    fn close_field(&mut self, state: &State, word: usize, start: usize) -> (i32, Progress) {
        let (class, exit, mut later) =
            (state.class, &self.lattice.exits[state.exit as usize], state.later);
        if class == ClassId::EDGE || !self.is_strict {
            return (0, later);
        }
        let own =
            self.own_cost(Field { span: Span::new(start, exit.end), class }, word..exit.words);
        (own + self.add(class, self.words.all[word].span, &mut later), later)
    }

    /// The penalty of the `separator` after a field of `class`.
    fn follow(&self, class: ClassId, separator: Span, later: &mut Progress) -> i32 {
        let (model, separator) = (self.model, separator.of(self.text));
        features::cost(model, ClassId::EDGE, |sink| later.follow(model, class, separator, sink))
            .into()
    }

    /// The penalties of the settled opening, and of the parse as a whole.
    fn close_parse(&mut self, later: &mut Progress) -> i32 {
        let mut cost = self.opening_cost.unwrap_or_else(|| {
            let (opening, words) = (self.opening, self.words);
            let own = opening.iter().map(|&field| self.own_cost(field, words.within(field.span)));
            let sum = own.sum();
            *self.opening_cost.insert(sum)
        });
        for (index, &field) in self.opening.iter().enumerate().rev() {
            let before = self.opening[..index].last();
            let (class, end) = before.map_or((ClassId::EDGE, 0), |it| (it.class, it.span.end));
            let first = self.words.all.iter().find(|word| word.span.start >= field.span.start);
            cost += self.add(field.class, first.map_or(field.span, |word| word.span), later)
                + self.follow(class, Span::new(end, field.span.start), later);
        }
        cost + self.cache.complete(self.model, later.classes)
    }

    fn choose_separator(&mut self, state: &State, word: usize, next: &mut Successors<'_, State>) {
        let (lattice, model, lane) = (self.lattice, self.model, state.class.index());
        let mut closed: Option<(u32, i32, Progress)> = None;
        for edge in &lattice.edges[lattice.columns[word].edges.clone()] {
            let exit = &lattice.exits[edge.exit as usize];
            let opening = edge.literals + i32::from(lattice.openings[edge.opening as usize][lane]);
            for class in edge
                .alive
                .iter()
                .filter(|&class| class != ClassId::EDGE || state.class != ClassId::EDGE)
            {
                let bound = exit.offset + i32::from(exit.least[class.index()]);
                let mut cost =
                    opening + i32::from(self.cache.succession(model, class, edge.separator)[lane]);
                if (cost + bound) as f32 > next.slack() {
                    continue;
                }
                let (_, penalty, mut later) =
                    closed.filter(|known| known.0 == edge.start).unwrap_or_else(|| {
                        let (penalty, later) = self.close_field(state, word, edge.start as usize);
                        *closed.insert((edge.start, penalty, later))
                    });
                if self.is_strict && (cost + penalty + bound) as f32 <= next.slack() {
                    cost +=
                        self.follow(class, Span::new(exit.end, edge.start as usize), &mut later);
                    if edge.exit == 0 {
                        cost += self.close_parse(&mut later);
                    }
                }
                let step = Step::Ended { next_start: edge.start };
                next.push(
                    (cost + penalty) as f32,
                    State { step, class, later, exit: edge.exit },
                    bound as f32,
                );
            }
        }
    }
}
