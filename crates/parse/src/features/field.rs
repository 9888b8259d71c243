//! Penalties that only a whole field or a whole parse can earn. The structure search adds them.

use bibreformat_automaton::StateId;
use bibreformat_record::{ClassId, ClassSet, Form};
use bibreformat_token::Span;

use super::{Feature, Sink};
use crate::counts::{Gram, layout_symbol, pattern};
use crate::model::{Model, Source};
use crate::words::{Word, Words};
use crate::{NameReading, Symbol};

/// The number of words in a field.
#[inline]
pub(crate) fn length(words: usize, sink: &mut dyn Sink) {
    let size = [1, 2, 3, 4, 6, 8, 12, 20, 32].iter().filter(|&&limit| words > limit).count();
    sink.all(Feature::penalty(name!("length"), [size as u32]));
}

/// Pairs of brackets that the field at `span` breaks, or that hold all of it.
#[inline]
pub(crate) fn brackets(words: &Words, span: Span, inner: Span, sink: &mut dyn Sink) {
    let holds = |offset: usize| span.start <= offset && offset < span.end;
    for &(pair, mark) in &words.brackets {
        match (holds(pair.start), holds(pair.end)) {
            (true, true) if pair.start < inner.start && pair.end >= inner.end => {
                sink.all(Feature::penalty(name!("wrapped"), [mark as u32]))
            }
            (true, false) | (false, true) => {
                sink.all(Feature::penalty(name!("broken"), [mark as u32]))
            }
            _ => {}
        }
    }
}

/// A code or a number that the automaton of its class rejects.
#[inline]
pub(crate) fn value_pattern(
    model: &Model,
    class: ClassId,
    text: &str,
    words: &[Word],
    sink: &mut dyn Sink,
) {
    let automaton = model.examples.values.get(class.index()).and_then(Option::as_ref);
    if automaton.is_some_and(|automaton| !automaton.accepts(pattern(text, words))) {
        sink.all(Feature::penalty(
            name!("new pattern"),
            [Source::Examples.size(model.examples.uses[class.index()])],
        ));
    }
}

/// What is odd about a list of names.
pub(crate) fn name_list(model: &Model, reading: &NameReading, sink: &mut dyn Sink) {
    if model.examples.names.is_some() && !reading.is_accepted {
        sink.all(Feature::penalty(
            name!("new list of names"),
            [Source::Examples.size(model.examples.references)],
        ));
    }
    for (oddity, count) in (0..).zip(reading.oddities).filter(|&(_, count)| count > 0) {
        sink.all(Feature::penalty(name!("odd names"), [oddity, count.min(3).into()]));
    }
}

/// A class in one reference with `other`.
pub(crate) fn company(model: &Model, other: ClassId, sink: &mut dyn Sink) {
    sink.all(Feature::penalty(name!("company"), [model.lane(other) as u32]));
    for (source, counts) in model.layers() {
        let together: ClassSet =
            counts.classes(Gram::Company, other.into()).map(|(class, _)| class).collect();
        for class in counts.classes.without(together).iter() {
            let size = source.size(counts.uses[class.index()].min(counts.uses[other.index()]));
            sink.one(Feature::penalty(name!("never together"), [source as u32, size]), class);
        }
    }
}

/// A class that is missing from a reference which has `present`.
pub(crate) fn complete(model: &Model, present: ClassId, sink: &mut dyn Sink) {
    // Without roles, most classes are missing from most references.
    if !model.prior.lexicon.is_empty() {
        sink.some(
            Feature::penalty(name!("missing"), [model.lane(present) as u32]),
            ClassSet::ALL.without(model.borrowers),
        );
    }
    for (source, counts) in model.layers() {
        let uses = counts.uses[present.index()];
        for (class, _) in
            counts.classes(Gram::Company, present.into()).filter(|&(_, count)| count >= 0.9 * uses)
        {
            sink.one(
                Feature::penalty(name!("always together"), [source as u32, source.size(uses)]),
                class,
            );
        }
    }
}

/// What the fields after some point of a reference mean for those before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Progress {
    pub(crate) classes: ClassSet,
    /// The nearest year: a style that repeats the year repeats the same one.
    year: Symbol,
    /// Whether some class has come twice, as in an entry of several works.
    has_repeated: bool,
    /// The state of the automaton of layouts, unless it has rejected the reference.
    pub(crate) layout: Option<StateId>,
}

impl Progress {
    pub(crate) fn new(model: &Model) -> Self {
        let layout = model.examples.layouts.as_ref().map(|automaton| automaton.start());
        Self { classes: ClassSet::default(), year: Symbol::EMPTY, has_repeated: false, layout }
    }

    /// Adds a field, which starts with `first`. Returns the classes whose [`company`] it pays for.
    #[inline]
    pub(crate) fn add(
        &mut self,
        model: &Model,
        class: ClassId,
        first: &str,
        sink: &mut dyn Sink,
    ) -> ClassSet {
        let year =
            if model.forms[class.index()] == Form::Year { Symbol::of(first) } else { self.year };
        let (later, is_same_year) =
            (self.classes, model.forms[class.index()] == Form::Year && year == self.year);
        (self.classes, self.year) = (later.with(class), year);
        if !later.contains(class) {
            return later;
        }
        let shown = model.layers().map(|(source, counts)| {
            source.size(counts.count(Gram::Company, class.into(), class.into())).min(2)
                << (2 * source as u32)
        });
        let has_examples = model.examples.references > 0.0;
        sink.all(Feature::penalty(
            name!("repeat"),
            [self.has_repeated.into(), is_same_year.into(), shown.sum(), has_examples.into()],
        ));
        self.has_repeated |= !is_same_year;
        ClassSet::default()
    }

    /// Follows the automaton of layouts over a separator to the field of `class` before it.
    #[inline]
    pub(crate) fn follow(
        &mut self,
        model: &Model,
        class: ClassId,
        separator: &str,
        sink: &mut dyn Sink,
    ) {
        let Some((automaton, state)) = model.examples.layouts.as_ref().zip(self.layout) else {
            return;
        };
        let next = automaton.step(state, layout_symbol(class, separator)).map(|(next, _)| next);
        self.layout =
            next.filter(|&next| class != ClassId::EDGE || automaton.stop_cost(next).is_some());
        if self.layout.is_none() {
            sink.all(Feature::penalty(
                name!("new layout"),
                [Source::Examples.size(model.examples.references)],
            ));
        }
    }
}
