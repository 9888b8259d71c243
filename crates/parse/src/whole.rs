//! Penalties that only a whole value can earn: broken brackets, odd names, a pattern never seen.

use bibreformat_record::{ClassId, Form};
use bibreformat_token::Span;
use bibreformat_transform::{NameList, suits};

use crate::Counts;
use crate::lattice::Lattice;
use crate::model::Model;
use crate::words::gap_symbol;

/// A field that holds one bracket or quotation mark of a pair.
const BROKEN_PAIR: f32 = 7.0;
/// A field that is wholly inside its own pair of them.
const WRAPPED: f32 = 3.0;
/// A value that the prior's automaton for its class rejects.
const UNKNOWN_PATTERN: f32 = 4.0;
/// A value that the automaton of the list's own values rejects.
const NEW_PATTERN: f32 = 1.0;
/// A value that cannot have its class's form, where no prior says otherwise.
const UNSUITED: f32 = 10.0;
/// Names are read in so many times the text's length at most, so that no text takes quadratic time.
const NAME_READINGS: usize = 40;

/// The lists of names read in one reference.
#[derive(Clone, Debug, Default)]
pub(crate) struct Names {
    read: Vec<(Span, ClassId, NameList)>,
    bytes: usize,
}

impl Names {
    pub(crate) fn clear(&mut self) {
        self.read.clear();
        self.bytes = 0;
    }

    pub(crate) fn get(&self, span: Span, class: ClassId) -> Option<&NameList> {
        self.read
            .iter()
            .find(|(known, of, _)| (*known, *of) == (span, class))
            .map(|(.., list)| list)
    }

    fn oddness(&mut self, model: &Model, text: &str, span: Span, class: ClassId) -> f32 {
        if let Some(list) = self.get(span, class) {
            return list.oddness();
        }
        self.bytes += span.len();
        if self.bytes > NAME_READINGS * text.len() {
            return f32::INFINITY;
        }
        let list = NameList::read(span.of(text), model.habits[class.index()], model.vocabulary());
        let oddness = list.oddness();
        self.read.push((span, class, list));
        oddness
    }
}

/// The penalty for a field of `class` at `span`, which holds the lattice's words `words`.
pub(crate) fn penalty(
    model: &Model,
    lattice: &Lattice,
    names: &mut Names,
    text: &str,
    class: ClassId,
    span: Span,
    words: std::ops::Range<usize>,
) -> f32 {
    let holds = |offset: usize| span.start <= offset && offset < span.end;
    let brackets =
        lattice.brackets.iter().map(|&(open, close)| match (holds(open), holds(close)) {
            (true, true)
                if open == span.start && close >= lattice.words[words.end - 1].span.end =>
            {
                WRAPPED
            }
            (opens, closes) if opens != closes => BROKEN_PAIR,
            _ => 0.0,
        });
    let brackets: f32 = brackets.sum();
    let form = model.forms[class.index()];
    let rejects = |counts: &Counts| {
        let mut end = span.start;
        let pattern = lattice.words[words.clone()].iter().flat_map(|word| {
            let gap = &text[std::mem::replace(&mut end, word.span.end)..word.span.start];
            [gap_symbol(gap), word.look.symbol()]
        });
        counts
            .automata
            .get(class.index())
            .and_then(Option::as_ref)
            .is_some_and(|automaton| !automaton.accepts(pattern))
    };
    brackets
        + match form {
            Form::People => names.oddness(model, text, span, class),
            Form::Text => 0.0,
            _ => {
                let unknown = match &model.prior {
                    Some(prior) => f32::from(rejects(prior)) * UNKNOWN_PATTERN,
                    None => f32::from(!suits(form, span.of(text))) * UNSUITED,
                };
                unknown + f32::from(rejects(&model.own)) * NEW_PATTERN
            }
        }
}
