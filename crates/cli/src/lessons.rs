//! Teaches a learner from the user's files, and remembers where each example stands.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use bibreformat::{Error, Learner, MOST_STUDIED, NamedField, Span, Taken, Text};
use bibreformat_io::{Entry, Pairs, Split};

use crate::input::{self, Place, ReadArgs};
use crate::labels::{self, Labelling};
use crate::report;

/// The files that show the target style.
#[derive(clap::Args)]
#[command(next_help_heading = "Learning")]
pub struct LessonArgs {
    /// Pairs of a reference and its rewritten form, as TSV, CSV or JSON Lines; may be repeated
    #[arg(long, short, value_name = "PAIRS")]
    pub examples: Vec<PathBuf>,
    /// Pairs as two lists that hold the same references in the same order
    #[arg(long, num_args = 2, value_names = ["BEFORE", "AFTER"])]
    pub side_by_side: Vec<PathBuf>,
    /// References in the target style: retyped entries of the list, or a journal's samples
    #[arg(long, value_name = "FILE")]
    pub like: Vec<PathBuf>,
    /// Do not learn the list's own habits from its first 400 references
    #[arg(long)]
    pub no_study: bool,
}

/// What the examples are read against.
pub struct Setting<'a> {
    pub read: &'a ReadArgs,
    /// The file that the learner was loaded from.
    pub model: Option<&'a Path>,
    /// The name of the list's file.
    pub name: &'a str,
    /// The list, or the start of a streamed one.
    pub list: &'a [Entry],
}

/// A learner that has had all the examples, and has studied the list.
pub struct Taught {
    pub learner: Learner,
    /// What the pairs do with labels.
    pub labelling: Labelling,
    /// Where each pair stands, under its input.
    places: HashMap<String, Place>,
}

struct Lesson {
    input: Text,
    output: Text,
    fields: Vec<NamedField>,
    place: Place,
}

/// The labels of a pair's input and output.
type LabelPair = [Option<String>; 2];

impl LessonArgs {
    /// Every file that the options name.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.examples.iter().chain(&self.side_by_side).chain(&self.like).map(PathBuf::as_path)
    }

    /// Adds the examples to `learner`, and has it study the list.
    pub fn teach(&self, mut learner: Learner, setting: &Setting) -> Result<Taught> {
        let mut lessons = take_saved(&mut learner, setting.model);
        lessons.extend(self.read_pairs(&learner, setting.read)?);
        let labels = match setting.read.split {
            Split::Auto => take_off_labels(&mut lessons, setting.list),
            Split::Lines => Some(Vec::new()),
        };
        let labelling = if labels.is_some() { Labelling::Keep } else { Labelling::Learned };
        let mut taught = Taught { learner, labelling, places: HashMap::new() };
        lessons.into_iter().try_for_each(|lesson| taught.observe(lesson))?;

        let mut retyped = Vec::new();
        for path in &self.like {
            retyped.extend(taught.observe_like(path, setting)?);
        }
        if let Some(labels) = labels {
            let all = labels.iter().chain(&retyped);
            taught.labelling = Labelling::shown_by(all.map(|[a, b]| (a.as_deref(), b.as_deref())));
        }
        if !self.no_study {
            let references = setting.list.iter().take(MOST_STUDIED);
            let usable = references.filter(|it| !it.is_too_long() && !input::is_blank(it));
            taught.learner.study(usable.map(|entry| taught.labelling.input(entry).into_owned()));
        }
        Ok(taught)
    }

    fn read_pairs(&self, learner: &Learner, read: &ReadArgs) -> Result<Vec<Lesson>> {
        let mut lessons = Vec::new();
        let mut add = |path: &Path, Pairs { pairs, notices }| {
            let notices = notices.iter().map(|(file, notice)| input::located(file, notice));
            report::capped(report::note, notices);
            ensure!(!pairs.is_empty(), "{}: there is no pair in it", path.display());
            lessons.extend(pairs.into_iter().map(|pair| Lesson {
                place: Place::at(&pair.file, pair.line),
                input: pair.input,
                output: pair.output,
                fields: Vec::new(),
            }));
            Ok(())
        };
        for path in &self.examples {
            add(path, read.source(path)?.pairs()?)?;
        }
        for [before, after] in self.side_by_side.as_chunks().0 {
            let (inputs, outputs) = (read.source(before)?, read.source(after)?);
            let pairs = input::with_words(learner.config(), |is_word| {
                Pairs::side_by_side(inputs, outputs, read.split, is_word)
            });
            add(before, pairs?)?;
        }
        Ok(lessons)
    }
}

/// Takes the pairs out of a saved model, to be taught again like any others.
fn take_saved(learner: &mut Learner, model: Option<&Path>) -> Vec<Lesson> {
    let file = model.map(|path| path.display().to_string()).unwrap_or_default();
    let lesson = |example: &bibreformat::Example| Lesson {
        input: example.input().clone(),
        output: example.output().clone(),
        fields: example.fields().to_vec(),
        place: Place { file: file.clone(), line: None },
    };
    let lessons: Vec<_> = learner.examples().map(lesson).collect();
    for lesson in lessons.iter().rev() {
        learner.forget(lesson.input.as_str());
    }
    lessons
}

/// Returns the labels taken off, or `None` if the learner needs them.
fn take_off_labels(lessons: &mut [Lesson], list: &[Entry]) -> Option<Vec<LabelPair>> {
    let pairs = labels::take_off(lessons.iter().map(|it| (&it.input, &it.output)), list)?;
    let replace = |(lesson, pair): (&mut Lesson, labels::Unlabelled)| {
        let cut = lesson.input.as_str().rfind(pair.input.text.as_str()).unwrap_or(0);
        lesson.fields.retain(|field| field.span.start >= cut);
        for NamedField { span, .. } in &mut lesson.fields {
            *span = Span::new(span.start - cut, span.end - cut);
        }
        (lesson.input, lesson.output) = (pair.input.text, pair.output.text);
        [pair.input.label, pair.output.label]
    };
    Some(lessons.iter_mut().zip(pairs).map(replace).collect())
}

impl Taught {
    /// Warns of each example that looks wrong, and returns their number.
    pub fn report_suspects(&self) -> usize {
        let mut suspects: Vec<_> = (self.learner.suspects().into_iter())
            .filter_map(|suspect| Some((self.places.get(suspect.input.as_str())?, suspect)))
            .collect();
        suspects.sort_by_key(|(place, _)| (&place.file, place.line));
        let message = |(place, suspect): &(&Place, bibreformat::Suspect)| match place.line {
            Some(_) => format!("{place}: this example looks wrong: {suspect}"),
            None => {
                let input = report::brief(suspect.input.as_str());
                format!("{place}: the example for “{input}” looks wrong: {suspect}")
            }
        };
        report::capped(report::warning, suspects.iter().map(message));
        suspects.len()
    }

    fn observe(&mut self, Lesson { input, output, fields, place }: Lesson) -> Result<()> {
        let key = input.as_str().to_owned();
        let observed = self.learner.observe_with_fields(input, output, fields);
        observed.map_err(|error| self.refusal(&error, &place))?;
        self.places.entry(key).or_insert(place);
        Ok(())
    }

    /// Returns the labels of the references that were taken as pairs.
    fn observe_like(&mut self, path: &Path, setting: &Setting) -> Result<Vec<LabelPair>> {
        let (file, like) = setting.read.whole(path, self.learner.config())?;
        let texts = |entries: &[Entry]| -> Vec<Text> {
            entries.iter().map(|entry| self.labelling.input(entry).into_owned()).collect()
        };
        let (list, references) = (texts(setting.list), texts(&like));
        let taken = self.learner.observe_like(&list, &references);
        let taken = taken.map_err(|error| self.refusal_of_like(&error, &file, &like))?;

        let (mut labels, mut messages) = (Vec::new(), Vec::new());
        for (reference, taken) in like.iter().zip(taken) {
            let place = Place::at(&file, reference.line);
            let Taken::AsPair(index) = taken else {
                messages.push(format!("{place}: taken as a sample of the style"));
                continue;
            };
            let source = &setting.list[index];
            let source_place = Place::at(setting.name, source.line);
            messages.push(format!("{place}: taken as a pair with {source_place}"));
            labels.push([source.label.clone(), reference.label.clone()]);
            self.places.entry(list[index].as_str().to_owned()).or_insert(place);
        }
        if messages.len() > report::MOST_SHOWN {
            let (pairs, samples) = (labels.len(), like.len() - labels.len());
            let [pairs, samples] =
                [report::counted(pairs, "pair"), report::counted(samples, "sample")];
            report::note(format_args!("{file}: taken as {pairs} and {samples}"));
        }
        report::capped(report::note, messages);
        Ok(labels)
    }

    fn refusal_of_like(&mut self, error: &Error, file: &str, like: &[Entry]) -> anyhow::Error {
        let place = |is_it: &dyn Fn(&str) -> bool| {
            let entry = like.iter().find(|entry| is_it(self.labelling.input(entry).as_str()));
            Place { file: file.to_owned(), line: entry.map(|entry| entry.line) }
        };
        let at_fault = match error {
            Error::Contradiction { input, first, second } => {
                self.places.entry(input.clone()).or_insert(place(&|text| text == first));
                place(&|text| text == second)
            }
            Error::TooLong { bytes, .. } => place(&|text| text.len() == *bytes),
            _ => place(&|_| false),
        };
        self.refusal(error, &at_fault)
    }

    fn refusal(&self, error: &Error, place: &Place) -> anyhow::Error {
        let earlier = match error {
            Error::Contradiction { input, .. } => self.places.get(input),
            _ => None,
        };
        match earlier {
            Some(earlier) => anyhow!("{earlier} and {place}: {error}"),
            None => anyhow!("{place}: {error}"),
        }
    }
}
