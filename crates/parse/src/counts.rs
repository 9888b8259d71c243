//! What the examples, or the list, show of their style.

use std::sync::Arc;

use bibreformat_automaton::Automaton;
use bibreformat_ngram::Ngrams;
use bibreformat_record::{Class, ClassId, ClassSet, Field, Form, separators};
use bibreformat_token::{Span, Text};
use bibreformat_transform::marks::ends_with_stop;
use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;

use crate::features::Separator;
use crate::shortcut::Shortcut;
use crate::words::{Look, Word, cut, marks_symbol};
use crate::{Breadth, Hints, NameReading, Parser, Parses, Prior, Scratch, Symbol, WordList};

/// States merge if the same one symbol leads to them.
const REVERSIBILITY: usize = 1;

/// A parse teaches if no other comes this near, in nats.
const SURE: Breadth = Breadth { parses: 2, margin: 0.7 };

/// What an n-gram is about. It is the last symbol of the context, so one table holds them all.
#[derive(Clone, Copy)]
pub(crate) enum Gram {
    /// The class after a class and a separator; after a class; after a separator.
    Place,
    Succession,
    Separator,
    /// The class after a literal word, and the class before it.
    BeforeClass,
    AfterClass,
    /// The marks that open a separator after a class, and the class after the marks that close one.
    Opening,
    Closing,
    /// The marks and the look after a look, and the marks alone, inside a class.
    Step,
    Gap,
    /// The classes that stand in one reference with a class. With itself, it stands there twice.
    Company,
    /// The marks and the part after a part of a name: in any list, and in those that lead a reference or do not.
    NameStep,
}

/// N-grams and automata of one source of evidence.
#[derive(Clone, Debug)]
pub(crate) struct Counts {
    grams: Ngrams<Symbol>,
    /// How often each word stood in each class. The edge stands for the separators.
    pub(crate) words: FxHashMap<Symbol, SmallVec<[(ClassId, f32); 2]>>,
    pub(crate) references: f32,
    /// How many references have each class.
    pub(crate) uses: [f32; ClassId::COUNT],
    pub(crate) classes: ClassSet,
    /// How often only a space, or a space and small words, stood between two fields of words.
    pub(crate) runs_on: f32,
    /// How many people have initials only, and how many a whole given name.
    pub(crate) given_names: [f32; 2],
    /// The words that stand between names.
    pub(crate) name_literals: FxHashSet<Symbol>,
    /// The sequences of classes and separators, from the end; of the parts of names; and of each class's looks.
    pub(crate) layouts: Option<Automaton<Symbol>>,
    pub(crate) names: Option<Automaton<Symbol>>,
    pub(crate) values: Vec<Option<Automaton<Symbol>>>,
    /// Only a studied list has rows for it.
    pub(crate) shortcut: Shortcut,
}

impl Counts {
    #[inline]
    pub(crate) fn count(&self, gram: Gram, context: Symbol, next: Symbol) -> f32 {
        self.grams.count(&[context.then(gram as u32)], next)
    }

    #[inline]
    pub(crate) fn total(&self, gram: Gram, context: Symbol) -> f32 {
        self.grams.total(&[context.then(gram as u32)])
    }

    /// The classes that were counted after `context`.
    pub(crate) fn classes(
        &self,
        gram: Gram,
        context: Symbol,
    ) -> impl Iterator<Item = (ClassId, f32)> + use<'_> {
        let followers = self.grams.followers_as_seen(&[context.then(gram as u32)]);
        followers.filter_map(|(symbol, count)| Some((ClassId::new(symbol.0 as usize)?, count)))
    }

    fn observe(&mut self, gram: Gram, context: Symbol, next: Symbol, weight: f32) {
        self.grams.observe(&[context.then(gram as u32)], next, weight);
    }

    fn observe_word(&mut self, word: Symbol, class: ClassId, weight: f32) {
        let counts = self.words.entry(word).or_default();
        match counts.iter_mut().find(|(known, _)| *known == class) {
            Some((_, count)) => *count += weight,
            None => counts.push((class, weight)),
        }
    }
}

/// Counts references whose fields are known.
#[derive(Clone, Debug)]
pub struct Counter {
    counts: Counts,
    prior: Option<Arc<Prior>>,
    forms: Vec<Form>,
    layouts: Vec<(Vec<Symbol>, f32)>,
    names: Vec<(Vec<Symbol>, f32)>,
    values: Vec<Vec<(Vec<Symbol>, f32)>>,
    /// The separators after a value that may have swallowed their full stop.
    swallowed: Vec<(ClassId, Separator, ClassId, f32)>,
    words: Vec<Word>,
}

/// The class under which the values of `class` are counted: all lists of people look alike.
pub(crate) fn value_owner(forms: &[Form], class: ClassId) -> ClassId {
    let is_list = |form: &Form| *form == Form::People;
    let first_list = || forms.iter().position(is_list).and_then(ClassId::new);
    forms
        .get(class.index())
        .filter(|form| is_list(form))
        .and_then(|_| first_list())
        .unwrap_or(class)
}

/// The symbol of some marks and the look after them.
#[inline]
pub(crate) fn step_symbol(marks: &str, look: Look) -> Symbol {
    marks_symbol(marks).then(look as u32)
}

/// The symbol of a class with the separator after it, whose full stop may have merged with the value.
#[inline]
pub(crate) fn layout_symbol(class: ClassId, separator: &str) -> Symbol {
    Symbol::of(separator.strip_prefix('.').unwrap_or(separator)).then(class.index() as u32)
}

/// The pattern of a code or a number, in which numbers of any length are alike.
pub(crate) fn pattern<'w>(text: &'w str, words: &'w [Word]) -> impl Iterator<Item = Symbol> + 'w {
    let ends = words
        .first()
        .map(|first| first.span.start)
        .into_iter()
        .chain(words.iter().map(|word| word.span.end));
    let look = |word: &Word| if word.look.is_number() { Look::Digit } else { word.look };
    words
        .iter()
        .zip(ends)
        .map(move |(word, end)| step_symbol(&text[end..word.span.start], look(word)))
}

impl Counter {
    /// Counts fields of `classes`. The linking words of `prior` say nothing of a class, and are passed over.
    pub fn new(classes: &[Class], prior: Option<Arc<Prior>>) -> Self {
        let counts = Counts {
            grams: Ngrams::new(2),
            words: FxHashMap::default(),
            references: 0.0,
            runs_on: 0.0,
            given_names: [0.0; 2],
            uses: [0.0; ClassId::COUNT],
            classes: ClassSet::default(),
            name_literals: FxHashSet::default(),
            layouts: None,
            names: None,
            values: Vec::new(),
            shortcut: Shortcut::default(),
        };
        let forms = classes.iter().map(|class| class.form).collect();
        Self {
            counts,
            prior,
            forms,
            layouts: Vec::new(),
            names: Vec::new(),
            values: vec![Vec::new(); classes.len()],
            swallowed: Vec::new(),
            words: Vec::new(),
        }
    }

    /// Counts a reference that is cut into `fields`, which are in order and do not overlap.
    pub fn reference(&mut self, text: &str, fields: &[Field], weight: f32) {
        self.words.clear();
        cut(text, &mut self.words);
        self.words.iter_mut().for_each(|word| word.symbol = word.symbol_in(text));
        let (words, mut layout, mut next) = (std::mem::take(&mut self.words), Vec::new(), 0);
        let mut up_to = |end: usize| {
            let first = next;
            next += words[first..].partition_point(|word| word.span.end <= end);
            &words[first..next]
        };
        let values = [Span::default()].into_iter().chain(fields.iter().map(|field| field.span));
        for (value, (before, between, after)) in values.zip(separators(text, fields)) {
            if before != ClassId::EDGE {
                self.value(text, value, up_to(value.end), before, weight);
            }
            let span = Span::new(value.end, value.end + between.len());
            let separator =
                Separator::new(text, span, up_to(span.end), ends_with_stop(value.of(text)));
            match separator.spellings.len() {
                1 => self.separator(before, &separator, after, weight),
                _ => self.swallowed.push((before, separator, after, weight)),
            }
            let is_unmarked = between.chars().all(|c| c == ' ' || c.is_lowercase());
            let joins_words = text[..span.start].ends_with(char::is_alphabetic)
                && text[span.end..].starts_with(char::is_alphabetic);
            self.counts.runs_on += if is_unmarked && joins_words { weight } else { 0.0 };
            layout.push(layout_symbol(before, between));
        }
        layout.reverse();
        self.layouts.push((layout, weight));
        self.company(fields, weight);
        self.words = words;
    }

    fn company(&mut self, fields: &[Field], weight: f32) {
        let mut present = ClassSet::default();
        for Field { class, .. } in fields {
            if present.contains(*class) {
                self.counts.observe(Gram::Company, (*class).into(), (*class).into(), weight);
            }
            present = present.with(*class);
        }
        for a in present.iter() {
            self.counts.uses[a.index()] += weight;
            present
                .iter()
                .filter(|&b| b != a)
                .for_each(|b| self.counts.observe(Gram::Company, a.into(), b.into(), weight));
        }
        self.counts.classes = self.counts.classes.union(present);
        self.counts.references += weight;
    }

    fn separator(&mut self, before: ClassId, separator: &Separator, after: ClassId, weight: f32) {
        let (counts, a, b) = (&mut self.counts, Symbol::from(before), Symbol::from(after));
        counts.observe(Gram::Succession, a, b, weight);
        for (whole, opening) in &separator.spellings {
            counts.observe(Gram::Place, whole.then(a.0), b, weight);
            counts.observe(Gram::Separator, *whole, b, weight);
            counts.observe(Gram::Opening, a, *opening, weight);
        }
        counts.observe(Gram::Closing, separator.closing, b, weight);
        for &word in &separator.literals {
            counts.observe(Gram::BeforeClass, word, b, weight);
            counts.observe(Gram::AfterClass, word, a, weight);
            counts.observe_word(word, ClassId::EDGE, weight);
        }
    }

    fn value(&mut self, text: &str, span: Span, words: &[Word], class: ClassId, weight: f32) {
        let Some(form) = self.forms.get(class.index()) else { return };
        let (owner, mut previous, mut end) =
            (value_owner(&self.forms, class), Look::Edge, span.start);
        let last = Word { span: Span::new(span.end, span.end), ..Word::default() };
        for word in words.iter().filter(|word| word.span.start >= span.start).chain([&last]) {
            let marks = &text[end..word.span.start];
            self.counts.observe(
                Gram::Step,
                Symbol::from(owner).then(previous as u32),
                step_symbol(marks, word.look),
                weight,
            );
            if previous != Look::Edge && word.look != Look::Edge {
                self.counts.observe(Gram::Gap, owner.into(), marks_symbol(marks), weight);
            }
            let links = |prior: &Arc<Prior>| prior.lexicon.get(word.symbol).has(WordList::Linking);
            if word.look.is_spelled()
                && !(word.span.len() <= 4 && self.prior.as_ref().is_some_and(links))
            {
                self.counts.observe_word(word.symbol, owner, weight);
            }
            (previous, end) = (word.look, word.span.end);
        }
        if !form.is_prose() {
            self.values[class.index()].push((pattern(text, words).collect(), weight));
        }
    }

    /// Parses a reference of the list, and counts it if no other parse comes near. Passes its best parse to `visit`.
    pub fn study(
        &mut self,
        text: &Text,
        parser: &Parser,
        scratch: &mut Scratch,
        visit: impl FnOnce(&[Field], Parses),
    ) {
        let parses = parser.parse(text, &Hints::default(), SURE, scratch);
        self.counts.shortcut.observe(text.as_str(), parses, &self.forms);
        if let [only] = parses.all() {
            self.reference(text.as_str(), &only.fields, 1.0);
            only.fields
                .iter()
                .filter_map(|&field| parses.names(field))
                .for_each(|names| self.names(names, 1.0));
        }
        if let Some(best) = parses.all().first() {
            visit(&best.fields, parses);
        }
    }

    /// Counts how a list of names is written.
    pub fn names(&mut self, reading: &NameReading, weight: f32) {
        for (before, symbol) in reading.steps_from() {
            let previous = before.symbol();
            self.counts.observe(Gram::NameStep, previous, symbol, weight);
            self.counts.observe(
                Gram::NameStep,
                previous.then(reading.is_leading.into()),
                symbol,
                weight,
            );
        }
        [0, 1].into_iter().for_each(|index| {
            self.counts.given_names[index] += weight * f32::from(reading.given_names[index])
        });
        self.counts.name_literals.extend(&reading.literals);
        self.names.push((reading.steps.iter().map(|&(_, symbol)| symbol).collect(), weight));
    }

    /// The counts, with automata induced from them if those are `wanted`.
    pub(crate) fn finish(mut self, wanted: bool) -> Counts {
        let mut swallowed = std::mem::take(&mut self.swallowed);
        for (before, separator, after, _) in &mut swallowed {
            let seen = [0, 1].map(|spelling| {
                self.counts.count(
                    Gram::Place,
                    separator.spellings[spelling].0.then(before.index() as u32),
                    (*after).into(),
                )
            });
            // With no other evidence, a bare space after "Why?" is a swallowed full stop unless a number follows.
            let runs_on = separator.is_blank
                && self.forms.get(after.index()).is_some_and(|form| form.is_prose());
            if seen[0] != seen[1] || runs_on {
                separator.spellings.remove(usize::from(seen[0] >= seen[1]));
            }
        }
        swallowed.into_iter().for_each(|(before, separator, after, weight)| {
            self.separator(before, &separator, after, weight)
        });
        let induce = |samples: Vec<(Vec<Symbol>, f32)>| {
            (wanted && !samples.is_empty()).then(|| Automaton::induce(REVERSIBILITY, samples))
        };
        self.counts.shortcut.finish();
        self.counts.layouts = induce(self.layouts);
        self.counts.names = induce(self.names);
        self.counts.values = self.values.into_iter().map(induce).collect();
        self.counts
    }
}
