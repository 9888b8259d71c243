//! The learner at work, and its file, which is written anew at every change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bibreformat::{Error, Example, Learner, Text};
use bibreformat_io::{Entry, Split, write_atomically};

use crate::labels::{self, Labelling};
use crate::lessons::{LessonArgs, Setting};

pub struct Model<'l> {
    path: PathBuf,
    /// The examples as they were typed, labels and all. It never predicts.
    saved: Learner,
    /// The same examples as `convert` would teach them, with the list studied.
    learner: Learner,
    labelling: Labelling,
    /// The list, if labels are taken off its references and so off the answers.
    labelled: Option<&'l [Entry]>,
    /// The inputs of the pairs that the command line names.
    from_files: HashSet<String>,
}

impl<'l> Model<'l> {
    /// The `saved` model with the `lessons` added, so that its file holds all that it was given.
    pub fn new(
        path: PathBuf,
        mut saved: Learner,
        lessons: &LessonArgs,
        setting: &Setting<'l>,
    ) -> Result<Self> {
        let given = lessons.teach(Learner::with_config(saved.config().clone()), setting)?.learner;
        given
            .examples()
            .try_for_each(|example| observe(&mut saved, example, example.output()))
            .and_then(|()| given.samples().try_for_each(|sample| saved.observe_sample(sample)))
            .with_context(|| path.display().to_string())?;
        let from_files = given.examples().map(|example| example.input().to_string()).collect();

        let [examples, side_by_side, like] = Default::default();
        let no_files = LessonArgs { examples, side_by_side, like, no_study: lessons.no_study };
        let taught = no_files.teach(saved.clone(), setting)?;
        let splits = setting.read.split == Split::Auto && taught.labelling != Labelling::Learned;
        let (learner, labelling) = (taught.learner, taught.labelling);
        Ok(Self {
            path,
            saved,
            learner,
            labelling,
            labelled: splits.then_some(setting.list),
            from_files,
        })
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    pub fn learner(&self) -> &Learner {
        &self.learner
    }

    pub fn is_trained(&self) -> bool {
        self.learner.examples().len() + self.learner.samples().len() > 0
    }

    /// What the learner is given for `entry`.
    pub fn input(&self, entry: &Entry) -> Text {
        self.labelling.input(entry).into_owned()
    }

    /// The saved examples that no file on the command line holds, the oldest first.
    pub fn answers(&self) -> impl Iterator<Item = &Example> {
        self.saved.examples().filter(|example| !self.from_files.contains(example.input().as_str()))
    }

    pub fn answer(&self, input: &Text) -> Option<&Example> {
        self.answers().find(|answer| answer.input().as_str() == input.as_str())
    }

    /// Replaces or removes the answer for `input`. A refusal changes nothing.
    pub fn set(&mut self, input: &Text, answer: Option<&Example>) -> Result<(), Error> {
        let (mut saved, mut learner) = (self.saved.clone(), self.learner.clone());
        saved.forget(input.as_str());
        learner.forget(input.as_str());
        if let Some(answer) = answer {
            observe(&mut saved, answer, answer.output())?;
            observe(&mut learner, answer, &self.unlabelled_output(answer))?;
        }
        (self.saved, self.learner) = (saved, learner);
        Ok(())
    }

    pub fn save(&self) -> Result<()> {
        Ok(write_atomically(&self.path, self.saved.to_json())?)
    }

    /// A number typed before an answer asks for a numbered list; it is no part of the reference.
    fn unlabelled_output(&self, answer: &Example) -> Text {
        let pair = |list| labels::take_off([(answer.input(), answer.output())], list)?.pop();
        self.labelled
            .and_then(pair)
            .map_or_else(|| answer.output().clone(), |pair| pair.output.text)
    }
}

fn observe(learner: &mut Learner, example: &Example, output: &Text) -> Result<(), Error> {
    learner.observe_with_fields(example.input(), output, example.fields().iter().copied())
}
