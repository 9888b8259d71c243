//! Penalties that only a whole value can earn: broken brackets, odd names, a pattern never seen.

use bibreformat_ngram::Smoothing;
use bibreformat_record::{ClassId, Form, Part};
use bibreformat_token::{Shape, Span};
use bibreformat_transform::{NameList, suits};

use crate::counts::Table;
use crate::lanes::cost_of;
use crate::lattice::Lattice;
use crate::model::Model;
use crate::words::{Look, Word, gap_symbol, outline_symbol};
use crate::{Counts, WordList};

/// A field that holds one bracket or quotation mark of a pair.
const BROKEN_PAIR: f32 = 14.0;
/// A field that is wholly inside its own pair of them.
const WRAPPED: f32 = 18.0;
/// An outline may cost so much before it is a penalty, as the words have paid for their number already.
const USUAL_OUTLINE: f32 = 2.0;
/// Words that end with a comma and a year, which is likelier a field of its own.
const TRAILING_YEAR: f32 = 3.0;
/// Words whose first sentence is a person's name.
const STRAY_NAME: f32 = 6.0;
/// A last dot that is taken though no other word is shortened, or left though others are.
const STRAY_DOT: f32 = 3.5;
/// A value that the prior's automaton for its class rejects.
const UNKNOWN_PATTERN: f32 = 6.0;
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
            [gap_symbol(gap), word.look_symbol]
        });
        model.ablation.keeps(Part::Automata)
            && counts
                .automata
                .get(class.index())
                .and_then(Option::as_ref)
                .is_some_and(|automaton| !automaton.accepts(pattern))
    };
    brackets
        + match form {
            Form::People => names.oddness(model, text, span, class),
            Form::Text => prose_penalty(model, text, class, span, &lattice.words[words]),
            _ => {
                let unknown = match &model.prior {
                    Some(_)
                        if form == Form::Link
                            && !span.of(text).contains(['.', '-'])
                            && !span.of(text).contains(char::is_numeric) =>
                    {
                        UNSUITED
                    }
                    Some(prior) if form == Form::Month && !suits(form, span.of(text)) => {
                        (1.0 + f32::from(rejects(prior))) * UNKNOWN_PATTERN
                    }
                    Some(prior) => f32::from(rejects(prior)) * UNKNOWN_PATTERN,
                    None => f32::from(!suits(form, span.of(text))) * UNSUITED,
                };
                unknown + f32::from(rejects(&model.own)) * NEW_PATTERN
            }
        }
}

fn prose_penalty(model: &Model, text: &str, class: ClassId, span: Span, words: &[Word]) -> f32 {
    let outline = model.prior.as_ref().map_or(0.0, |prior| {
        let smoothing = Smoothing::WittenBell { strength: 1.0, shortest: 1 };
        cost_of(prior.table(Table::Outline).probability(
            &[class.into()],
            outline_symbol(words),
            smoothing,
            0.05,
        ))
    });
    let Some((last, others)) = words.split_last() else { return 0.0 };
    let is_dotted = |word: &Word| text[word.span.end..].starts_with('.');
    let is_short =
        |word: &Word| matches!(word.look, Look::Abbreviation(_) | Look::Word(Shape::Initial));
    let shortens = || others.iter().rev().take(3).any(|word| is_dotted(word) && is_short(word));
    let has_stray_dot = match text.as_bytes()[last.span.end..] {
        [b'.', b',' | b';' | b':' | b')', ..] => false,
        [b'.', ..] if span.end > last.span.end => {
            model.prior.is_some() && !others.iter().any(is_dotted)
        }
        [b'.', ..] => {
            (is_short(last) || !last.lists.has(WordList::Common))
                && last.look.is_spelled()
                && shortens()
        }
        _ => false,
    };
    let ends_with_date = last.look == Look::Year && text[..last.span.start].ends_with(", ");
    (outline - USUAL_OUTLINE).max(0.0)
        + f32::from(ends_with_date) * TRAILING_YEAR
        + f32::from(opens_with_name(text, words)) * STRAY_NAME
        + f32::from(has_stray_dot) * STRAY_DOT
}

fn opens_with_name(text: &str, words: &[Word]) -> bool {
    let is_given = |word: &Word| {
        matches!(word.look, Look::Short(_) | Look::Word(Shape::Initial))
            || word.lists.has(WordList::Given) && !word.lists.has(WordList::Common)
    };
    let given = words.iter().take(3).take_while(|word| is_given(word)).count();
    let is_family = |word: &Word| {
        word.look == Look::Word(Shape::Capitalized)
            && (word.lists.has(WordList::Family) || !word.lists.has(WordList::Common))
            && text[word.span.end..].starts_with(". ")
    };
    // The last of the given names may be the family name.
    given > 0 && words.len() > given + 2 && words[(given - 1).max(1)..=given].iter().any(is_family)
}
