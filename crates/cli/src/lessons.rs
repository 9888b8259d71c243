//! The options that name examples, and the messages about them.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Result, ensure};
use bibreformat::Learner;
use bibreformat_io::Pairs;
use bibreformat_list::{Converter, Examples, Like, List, Taught, word_test};

use crate::input::{self, ReadArgs};
use crate::learner::KnowledgeArgs;
use crate::{list, report};

/// The files that show the target style.
#[derive(clap::Args)]
#[command(next_help_heading = "Learning")]
pub struct LessonArgs {
    /// Pairs of a reference and its rewritten form, as TSV, CSV, JSON Lines, Excel or a Word table; may be repeated
    #[arg(long, short, value_name = "PAIRS")]
    pub examples: Vec<PathBuf>,
    /// Pairs as two lists that hold the same references in the same order
    #[arg(long, num_args = 2, value_names = ["BEFORE", "AFTER"])]
    pub side_by_side: Vec<PathBuf>,
    /// References in the target style: retyped entries of the list, or a journal's samples
    #[arg(long, value_name = "FILE")]
    pub like: Vec<PathBuf>,
    /// A model saved by `teach` or by the library
    #[arg(long, value_name = "FILE")]
    pub model: Option<PathBuf>,

    /// Do not learn the list's own habits from its first 400 references
    #[arg(long)]
    pub no_study: bool,
}

impl LessonArgs {
    /// The files of pairs and samples.
    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.examples.iter().chain(&self.side_by_side).chain(&self.like).map(PathBuf::as_path)
    }

    /// Every file that a command reads: these, its knowledge and its `own`. Only one may be `-`.
    pub fn inputs<'a>(
        &'a self,
        knowledge: &'a KnowledgeArgs,
        own: impl IntoIterator<Item = Option<&'a Path>>,
    ) -> Result<Vec<&'a Path>> {
        let single = [self.model.as_deref(), knowledge.knowledge.as_deref()].into_iter().chain(own);
        let inputs: Vec<_> = self.files().chain(single.flatten()).collect();
        let readers = inputs.iter().filter(|&&path| path == "-").count();
        ensure!(readers < 2, "only one file can come from standard input; give the others by name");
        Ok(inputs)
    }

    /// The `named` converter if there is one, or else one by these examples, with what it was taught.
    pub fn converter(
        &self,
        named: Option<Converter>,
        learner: Learner,
        read: &ReadArgs,
        list: &List,
    ) -> Result<(Converter, Option<Arc<Taught>>)> {
        if let Some(converter) = named {
            return Ok((converter.config(learner.config().clone()).studying(!self.no_study), None));
        }
        let taught = Arc::new(self.teach(learner, read, list)?);
        Ok((Converter::by_examples(taught.clone()), Some(taught)))
    }

    /// Teaches the examples for `list`, and says how each reference of `--like` was taken.
    pub fn teach(&self, learner: Learner, read: &ReadArgs, list: &List) -> Result<Taught> {
        let taught = self.examples(learner, read)?.teach(list)?;
        taught.likes().chunk_by(|a, b| a.place.file == b.place.file).for_each(report_likes);
        Ok(taught)
    }

    /// Reads the files, and adds them to what `learner` has from the model.
    pub fn examples(&self, learner: Learner, read: &ReadArgs) -> Result<Examples> {
        let config = learner.config().clone();
        let model = self.model.as_ref().map(|path| path.display().to_string());
        let mut examples =
            Examples::of_learner(learner, model.unwrap_or_default()).studying(!self.no_study);
        let with_pairs = |examples: Examples, path: &Path, pairs: Pairs| {
            input::report_notices(pairs.notices.iter().map(|(file, notice)| (&**file, notice)));
            examples.pairs(&path.display().to_string(), pairs)
        };
        for path in &self.examples {
            examples = with_pairs(examples, path, read.source(path)?.pairs()?)?;
        }
        for [before, after] in self.side_by_side.as_chunks().0 {
            let (inputs, outputs) = (read.source(before)?, read.source(after)?);
            let pairs = Pairs::side_by_side(inputs, outputs, read.split, Some(&word_test(&config)));
            examples = with_pairs(examples, before, pairs?)?;
        }
        for path in &self.like {
            examples = examples.like(&list::typed(read, read.source(path)?.as_shown(), &config)?);
        }
        Ok(examples)
    }
}

/// Says how the references of one file were taken.
fn report_likes(likes: &[Like]) {
    if likes.len() > report::MOST_SHOWN {
        let pairs = likes.iter().filter(|like| like.source.is_some()).count();
        let [pairs, samples] =
            [report::counted(pairs, "pair"), report::counted(likes.len() - pairs, "sample")];
        report::note(format_args!("{}: taken as {pairs} and {samples}", likes[0].place.file));
    }
    report::capped(
        report::note,
        likes.iter().map(|Like { place, source, .. }| match source {
            Some(source) => format!("{place}: taken as a pair with {source}"),
            None => format!("{place}: taken as a sample of the style"),
        }),
    );
}

/// Warns of each example that looks wrong, and returns their number.
pub fn report_suspects(taught: &Taught) -> usize {
    let suspects = taught.suspects();
    report::capped(report::warning, &suspects);
    suspects.len()
}
