//! The writing half of a model: each cut example becomes a lesson for the renderer.

mod literals;
mod lookups;
mod samples;

use std::collections::BTreeSet;

use bibreformat_parse::{Hints, Scratch, WordList};
use bibreformat_record::{ClassId, ClassSet, Field, Form, Kind, Role, separators};
use bibreformat_render::{Item, Lesson, Reference, Settings};
use bibreformat_token::{Emphasis, Span, Text, fold, words};
use bibreformat_transform::{Placed, is_slip, is_year};
use literals::Literals;
pub(crate) use lookups::Lookups;
use samples::Unseen;

use crate::examples::{Cut, Grain, Pair, echoes};
use crate::source::kinds::{KindCues, Told, laid_out_as};
use crate::source::{Reader, Row};

/// All that the examples show of the target style.
#[derive(Debug, Default)]
pub(crate) struct Target {
    /// One for each example.
    pub(crate) lessons: Vec<Lesson>,
    pub(crate) lookups: Lookups,
    pub(crate) kind_cues: KindCues,
    pub(crate) grain: Grain,
    /// The classes that some output has and its input lacks.
    pub(crate) added: ClassSet,
    /// The classes of which some output lists more names than its input.
    pub(crate) unlisted: ClassSet,
    pub(crate) slips: Vec<Slip>,
    /// Words that one example alone has between its fields. They may be that work's own.
    pub(crate) doubtful_words: BTreeSet<String>,
    /// The style's own words that it emphasises.
    emphasised: BTreeSet<(String, Emphasis)>,
}

/// A value that an output misspells.
#[derive(Debug)]
pub(crate) struct Slip {
    pub(crate) example: usize,
    pub(crate) written: String,
    pub(crate) expected: String,
}

/// One example while its lesson is drawn.
struct Shown<'a> {
    pair: &'a Pair,
    items: &'a [Item<'a>],
    placed: &'a [Placed],
}

impl Target {
    /// The lessons of the examples. Those of samples are drawn beside the `rows` of the list.
    pub(crate) fn new(pairs: &[Pair], cuts: &[Cut], reader: &Reader, rows: &[Row]) -> Self {
        let items: Vec<_> = pairs
            .iter()
            .zip(cuts)
            .map(|(pair, cut)| cut.input.items(pair.input.as_str(), &reader.classes))
            .collect();
        let outputs: Vec<_> =
            cuts.iter().zip(&items).map(|(cut, items)| cut.output(items)).collect();
        let literals = Literals::new(pairs, &outputs, reader.knowledge.as_deref());
        let shows_emphasis =
            pairs.iter().any(|pair| !pair.output.is_plain() || !pair.input.is_plain());
        let (mut target, mut scratch, mut told) = (Self::default(), Scratch::default(), Vec::new());
        for (((pair, cut), items), output) in pairs.iter().zip(cuts).zip(&items).zip(&outputs) {
            let shown = Shown { pair, items, placed: &cut.placed };
            let mut costs = None;
            // Either side may be the one that tells a chapter from a conference paper.
            let [(kind, _), _] = reader.kinds(|| {
                let [own, theirs] = [(&pair.input, &cut.input.all), (&pair.output, output)].map(
                    |(text, fields)| {
                        reader.parser.scorer(text, &Hints::default(), &mut scratch).kinds(fields)
                    },
                );
                costs = Some(own).filter(|_| !pair.is_sample);
                std::array::from_fn(|kind| own[kind] + theirs[kind])
            });
            told.extend(costs.map(|costs| Told {
                text: pair.input.as_str(),
                fields: &cut.input.all,
                costs,
                kind,
            }));
            let (content, doubtful) = literals.sort_out(pair, output, items);
            let added: Vec<_> = content
                .into_iter()
                .map(|span| Field { span, class: target.class_of(span, &shown, reader) })
                .collect();
            target.doubtful_words.extend(doubtful);
            target.note_respellings(&shown, reader, &mut scratch);
            let reference = Reference {
                text: &pair.input,
                fields: &cut.input.all,
                kind: laid_out_as(kind, &cut.input.all),
                items,
                words: &(),
            };
            let lesson = Lesson::new(&reference, &pair.output, &cut.placed, &added, shows_emphasis);
            // A sample says nothing of how the list is written.
            let echoed = if pair.is_sample { ClassSet::ALL } else { echoes(&cut.input.all) };
            target.grain.echoed = target.grain.echoed.union(echoed);
            target.note_emphasis(&pair.output, output, &lesson);
            target.lessons.push(if pair.is_sample {
                samples::lesson(lesson, &shown)
            } else {
                lesson
            });
        }
        let unseen = Unseen::new(&target.lessons, rows, reader);
        let lessons: Vec<_> =
            target.lessons.into_iter().map(|lesson| unseen.with(lesson)).collect();
        let shown = lessons.iter().map(|lesson| lesson.signature.present);
        Self {
            grain: Grain {
                shown: shown.fold(ClassSet::default(), ClassSet::union),
                ..target.grain
            },
            lessons,
            kind_cues: KindCues::new(&told),
            ..target
        }
    }

    /// What the renderer needs to know beside the lessons.
    pub(crate) fn settings(&self, pairs: &[Pair]) -> Settings {
        let any = |marks: &[char]| pairs.iter().any(|pair| pair.output.as_str().contains(marks));
        let mut settings = Settings::default();
        // Curly quotation marks or real dashes, and never straight marks.
        settings.typeset = any(&['“', '’', '‘', '–', '«', '„']) && !any(&['"', '\'']);
        settings.emphasised = self.emphasised.iter().cloned().collect();
        settings
    }

    /// The classes that every lesson of `kind` prints, if there is such a lesson.
    pub(crate) fn always_printed(&self, kind: Option<Kind>) -> Option<ClassSet> {
        let alike = self
            .lessons
            .iter()
            .filter(|lesson| kind.is_none_or(|kind| lesson.signature.kind == kind));
        alike.map(|lesson| lesson.layout.classes()).reduce(ClassSet::shared)
    }

    /// Notes that an output has `written` for a value: as a slip, or as a look-up for that value.
    fn note_replacement(&mut self, item: &Item, written: &str) {
        let (value, is_number) = (item.value.text, written.starts_with(char::is_numeric));
        let differing = || {
            words(value)
                .zip(words(written))
                .map(|(a, b)| [fold(a.span.of(value)), fold(b.span.of(written))])
                .filter(|[a, b]| a != b)
        };
        let is_mistyped = words(value).count() == words(written).count()
            && differing().count() > 0
            && differing().all(|[a, b]| is_slip(&a, &b) && !a.starts_with(&b));
        if is_mistyped || is_number && item.value.form != Form::Month {
            self.slips.push(Slip {
                example: self.lessons.len(),
                written: written.to_owned(),
                expected: value.to_owned(),
            });
        } else {
            self.lookups
                .replaced
                .entry(item.field.class)
                .or_default()
                .note(value.to_owned(), written.to_owned());
        }
    }

    /// The class of output text that is neither a literal nor found in the input.
    fn class_of(&mut self, span: Span, shown: &Shown, reader: &Reader) -> ClassId {
        let written = span.of(shown.pair.output.as_str());
        let lexicon = reader.knowledge.as_ref().map(|knowledge| &knowledge.prior().lexicon);
        let is_place = lexicon.is_some_and(|lexicon| {
            words(written).all(|word| lexicon.is_on(word.span.of(written), WordList::Place))
        });
        let dropped = shown
            .items
            .iter()
            .enumerate()
            .filter(|&(index, _)| shown.placed.iter().all(|placed| placed.source != index));
        let stands_for = |item: &&Item| match written.starts_with(char::is_numeric) {
            true => {
                item.value.text.starts_with(char::is_numeric)
                    && item.value.text.len().abs_diff(written.len()) <= 1
            }
            false => item.value.form.is_prose() && !is_place || item.value.form == Form::Month,
        };
        if let Some(item) = dropped.map(|(_, item)| item).filter(stands_for).min_by_key(|item| {
            (item.value.form == Form::Month, item.value.text.len().abs_diff(written.len()))
        }) {
            self.note_replacement(item, written);
            return item.field.class;
        }
        let has = |role: Role| shown.items.iter().any(|item| item.field.class == role.into());
        let role = [(Role::Place, is_place), (Role::Year, is_year(written))]
            .into_iter()
            .find(|&(role, fits)| fits && !has(role));
        let class = match role {
            _ if lexicon.is_none() => reader
                .classes
                .iter()
                .position(|class| class.form == Form::Text)
                .and_then(ClassId::new)
                .unwrap_or_default(),
            Some((role, _)) => role.into(),
            None => Role::Note.into(),
        };
        self.added = self.added.with(class);
        // Only a place can follow from a neighbour: a journal does not give its volume.
        let publisher = shown.items.iter().find(|item| item.field.class == Role::Publisher.into());
        if let Some(item) = publisher.filter(|_| lexicon.is_some() && class == Role::Place.into()) {
            self.lookups
                .added
                .entry(item.field.class)
                .or_default()
                .note(item.value.text.to_owned(), (class, written.to_owned()));
        }
        class
    }

    /// Notes the values and names that were found, though no edit gives them.
    fn note_respellings(&mut self, shown: &Shown, reader: &Reader, scratch: &mut Scratch) {
        let output = &shown.pair.output;
        for Placed { source, found, .. } in shown.placed.iter().filter(|_| !shown.pair.is_sample) {
            let item = &shown.items[*source];
            if found.has_unlisted {
                self.unlisted = self.unlisted.with(item.field.class);
            }
            for &(own, written) in &found.respelled {
                let Some(list) = item.value.names else {
                    self.note_replacement(item, written.of(output.as_str()));
                    continue;
                };
                let mut scorer = reader.parser.scorer(output, &Hints::default(), scratch);
                let name = list
                    .names
                    .iter()
                    .position(|name| name.whole() == own)
                    .map(|index| list.people(item.value.text).names.swap_remove(index));
                let theirs = scorer
                    .fits(&[Field { span: written, ..item.field }])
                    .then(|| scorer.names(written).list.people(written.of(output.as_str())).names);
                let (Some(name), Some([theirs])) = (name, theirs.as_deref()) else { continue };
                let (own, written) = (own.of(item.value.text), written.of(output.as_str()));
                let is_mistyped = words(own).any(|a| {
                    words(written)
                        .map(|b| [fold(a.span.of(own)), fold(b.span.of(written))])
                        .any(|[a, b]| a != b && is_slip(&a, &b))
                });
                match is_mistyped {
                    true => self.slips.push(Slip {
                        example: self.lessons.len(),
                        written: written.to_owned(),
                        expected: own.to_owned(),
                    }),
                    false => self.lookups.names.note(name, theirs.clone()),
                }
            }
        }
    }

    /// Notes the words of joints, and those that stand for names left out, that are emphasised.
    fn note_emphasis(&mut self, output: &Text, fields: &[Field], lesson: &Lesson) {
        let joints = separators(output.as_str(), fields).map(|(_, joint, _)| joint);
        let inner =
            lesson.edits.iter().flat_map(|(_, evidence)| evidence.literals().map(|(_, text)| text));
        let starts = [0].into_iter().chain(fields.iter().map(|field| field.span.end));
        let inner = inner.filter_map(|literal| {
            Some((output.as_str().find(literal).filter(|_| literal.contains(' '))?, literal))
        });
        for (start, literal) in starts.zip(joints).chain(inner).filter(|_| !output.is_plain()) {
            let runs = output
                .runs_in(Span::new(start, start + literal.len()))
                .filter(|(run, own)| *own != Emphasis::NONE && run.contains(char::is_alphabetic));
            self.emphasised
                .extend(runs.map(|(run, own)| (run.trim_matches([' ', ',', ';']).to_owned(), own)));
        }
    }
}
