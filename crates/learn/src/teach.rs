//! Turns the account of each pair into a lesson for the renderer, and notes its look-ups.

use bibreformat_knowledge::Knowledge;
use bibreformat_record::{Class, ClassId, ClassSet, Field, Form, Kind, Role};
use bibreformat_render::{Layout, Lesson, Signature};
use bibreformat_token::{Emphasis, Span, Text, words};
use bibreformat_transform::{Evidence, NameHabits, NameList, is_year};

use crate::account::Account;
use crate::foreign::{Constants, Foreign, rewriting};
use crate::lookups::Lookups;
use crate::pair::Pair;
use crate::reader::Reader;

/// All that the pairs show of the target style.
#[derive(Debug, Default)]
pub(crate) struct Teaching {
    /// One for each pair.
    pub(crate) lessons: Vec<Lesson>,
    pub(crate) lookups: Lookups,
    /// The classes that some output has and its input lacks.
    pub(crate) added: ClassSet,
    pub(crate) slips: Vec<Slip>,
    /// The style's own words that it emphasises.
    pub(crate) emphasised: Vec<(String, Emphasis)>,
}

/// A value that an output misspells.
#[derive(Debug)]
pub(crate) struct Slip {
    pub(crate) pair: usize,
    pub(crate) written: String,
    pub(crate) expected: String,
}

struct Teacher<'a> {
    classes: &'a [Class],
    knowledge: Option<&'a Knowledge>,
    shows_emphasis: bool,
    teaching: Teaching,
}

/// The lessons of `pairs`. Without knowledge, the last class is for text that an output adds.
pub(crate) fn teach(pairs: &[Pair], accounts: &[Account], reader: &Reader) -> Teaching {
    let (classes, knowledge) = (&reader.classes[..], reader.knowledge.as_deref());
    let constants =
        Constants::new(pairs, accounts, knowledge.map(|knowledge| knowledge.counts().lexicon()));
    let shows_emphasis = pairs.iter().any(|pair| !pair.output.is_plain() || !pair.input.is_plain());
    let mut teacher = Teacher { classes, knowledge, shows_emphasis, teaching: Teaching::default() };
    for (pair, account) in pairs.iter().zip(accounts) {
        let (input, fields) = (pair.input.as_str(), account.input_fields());
        // A sample is in the target style, so the source style says nothing of its kind.
        let kind = knowledge.filter(|_| pair.is_sample).map_or_else(
            || reader.kind(input, &fields),
            |knowledge| knowledge.kinds().of(input, &fields),
        );
        teacher.add(pair, account, kind, &constants);
    }
    teacher.teaching.emphasised.sort_unstable();
    teacher.teaching.emphasised.dedup();
    teacher.teaching
}

/// What a lesson is when all of its output is explained.
pub(crate) fn plain_lesson(
    input: &str,
    output: &Text,
    account: &Account,
    kind: Kind,
    classes: &[Class],
    shows_emphasis: bool,
) -> Lesson {
    let plural = account
        .sources
        .iter()
        .filter(|source| source.value(input, classes).is_plural())
        .map(|source| source.field.class)
        .collect();
    let signature = Signature {
        kind,
        present: account.sources.iter().map(|source| source.field.class).collect(),
        plural,
    };
    let fields = account.output_fields();
    let edit = |(placed, field): (&crate::account::Placed, &Field)| -> (ClassId, Evidence) {
        let mut evidence = placed.found.evidence.clone();
        if shows_emphasis {
            evidence.add_emphasis(output.main_emphasis(field.span));
        }
        (field.class, evidence)
    };
    let edits = account.placed.iter().zip(&fields).map(edit).collect();
    Lesson {
        signature,
        layout: Layout::of(output.as_str(), &fields),
        input: Layout::of(input, &account.input_fields()),
        edits,
    }
}

impl Teacher<'_> {
    fn add(&mut self, pair: &Pair, account: &Account, kind: Kind, constants: &Constants) {
        let (input, output) = (pair.input.as_str(), pair.output.as_str());
        let mut lesson =
            plain_lesson(input, &pair.output, account, kind, self.classes, self.shows_emphasis);
        let mut fields = account.output_fields();
        let is_prose = |field: &Field| {
            self.classes[field.class.index()].form.is_prose()
                && self.classes[field.class.index()].role != Some(Role::Genre)
        };
        let dropped: Vec<_> =
            account.unplaced().map(|index| account.sources[index].field).filter(is_prose).collect();
        let values: Vec<_> = dropped.iter().map(|field| field.span.of(input)).collect();
        let all: Vec<_> =
            account.sources.iter().map(|source| source.field.span.of(input)).collect();
        for foreign in constants.foreign(output, account, &values, &all) {
            let class = self.explain(foreign, pair, account, &dropped);
            lesson.signature.present = lesson.signature.present.with(class);
            fields.push(Field { span: foreign.span, class });
        }
        fields.sort_unstable();
        lesson.layout = Layout::of(output, &fields);
        if pair.is_sample {
            lesson.input = Layout::default();
            for ((_, evidence), placed) in lesson.edits.iter_mut().zip(&account.placed) {
                account.sources[placed.source]
                    .names
                    .iter()
                    .filter_map(NameList::shown_before_cut)
                    .for_each(|shown| evidence.add_cut(shown));
            }
        }
        self.note_names(pair, account);
        self.note_emphasis(&pair.output, &fields);
        self.teaching.lessons.push(lesson);
    }

    /// The class of some foreign text. Notes what may be looked up from it.
    fn explain(
        &mut self,
        foreign: Foreign,
        pair: &Pair,
        account: &Account,
        dropped: &[Field],
    ) -> ClassId {
        let (input, written) = (pair.input.as_str(), foreign.span.of(pair.output.as_str()));
        let (tokens, number) = (words(written).collect::<Vec<_>>(), self.teaching.lessons.len());
        if let Some(field) =
            dropped.iter().find(|field| rewriting(field.span.of(input), &tokens, written).is_some())
        {
            let value = field.span.of(input);
            if value.len().abs_diff(written.len()) <= 2 {
                self.teaching.slips.push(Slip {
                    pair: number,
                    written: written.to_owned(),
                    expected: value.to_owned(),
                });
            } else {
                self.teaching.lookups.replaced[field.class.index()]
                    .note(value.to_owned(), written.to_owned());
            }
            return field.class;
        }
        let mistyped = account
            .unplaced()
            .map(|index| account.sources[index].field)
            .find(|field| is_mistyped(field.span.of(input), written));
        if let Some(field) = mistyped {
            self.teaching.slips.push(Slip {
                pair: number,
                written: written.to_owned(),
                expected: field.span.of(input).to_owned(),
            });
            return field.class;
        }
        let class = self.added_class(written, account);
        self.teaching.added = self.teaching.added.with(class);
        // Only words can follow from a neighbour: a journal does not give its volume.
        let is_new = !input.contains(written) && dropped.is_empty();
        if is_new
            && !written.contains(char::is_numeric)
            && self.classes[class.index()].role != Some(Role::Note)
        {
            let neighbours = account.placed[foreign.place.saturating_sub(1)..]
                .iter()
                .take(2)
                .map(|placed| account.sources[placed.source].field);
            for field in
                neighbours.filter(|field| self.classes[field.class.index()].form == Form::Text)
            {
                self.teaching.lookups.added[field.class.index()]
                    .note(field.span.of(input).to_owned(), (class, written.to_owned()));
            }
        }
        class
    }

    fn added_class(&self, written: &str, account: &Account) -> ClassId {
        let Some(knowledge) = self.knowledge else {
            return ClassId::new(self.classes.len() - 1).expect("classes are capped");
        };
        let is_place = words(written).any(|word| {
            knowledge
                .counts()
                .lexicon()
                .is_on(word.span.of(written), bibreformat_parse::WordList::Place)
        });
        let role = match bibreformat_transform::Link::at_start(written) {
            Some(bibreformat_transform::Link::Url(_)) => Role::Url,
            Some(_) => Role::Doi,
            None if is_year(written) => Role::Year,
            None if is_place && !written.contains(char::is_numeric) => Role::Place,
            None => Role::Note,
        };
        let is_taken = account
            .placed
            .iter()
            .any(|placed| account.sources[placed.source].field.class == role.into());
        if is_taken { Role::Note.into() } else { role.into() }
    }

    fn note_names(&mut self, pair: &Pair, account: &Account) {
        for placed in &account.placed {
            let source = &account.sources[placed.source];
            let (Some(list), value) = (&source.names, source.field.span.of(pair.input.as_str()))
            else {
                continue;
            };
            for &(span, written) in &placed.found.respelled {
                let written = written.of(pair.output.as_str());
                let known = list
                    .spans()
                    .position(|own| own == span)
                    .map(|index| list.people(value).names.swap_remove(index));
                let mut respelled =
                    NameList::read(written, NameHabits::default(), &()).people(written).names;
                if let (Some(known), 1) = (known, respelled.len()) {
                    self.teaching.lookups.names.note(known, respelled.remove(0));
                }
            }
        }
    }

    /// Notes the emphasised words of joints, and an emphasised end of a list of names, which is its "et al.".
    fn note_emphasis(&mut self, output: &Text, fields: &[Field]) {
        let mut at = 0;
        for (run, emphasis) in output.runs() {
            let phrase = run.trim_matches([' ', ',', ':']);
            let span = Span::new(0, phrase.len()).shifted(at + run.find(phrase).unwrap_or(0));
            let is_own = |field: &Field| {
                !field.span.overlaps(span)
                    || (self.classes[field.class.index()].form == Form::People
                        && phrase.starts_with(char::is_lowercase))
            };
            if emphasis != Emphasis::NONE
                && phrase.contains(char::is_alphabetic)
                && fields.iter().all(is_own)
            {
                self.teaching.emphasised.push((phrase.to_owned(), emphasis));
            }
            at += run.len();
        }
    }
}

/// Whether two numbers or codes differ by a digit or two.
fn is_mistyped(value: &str, written: &str) -> bool {
    let differing = value.chars().zip(written.chars()).filter(|(a, b)| a != b).count()
        + value.len().abs_diff(written.len());
    value.contains(char::is_numeric)
        && written.contains(char::is_numeric)
        && differing <= 2.min(value.len().div_ceil(2))
}
