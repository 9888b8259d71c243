//! `bibreformat explain`: what was learned, and how one reference is read.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use bibreformat::{Error, Explanation, Learner, Text};
use bibreformat_io::{Entry, Split, split_label};
use bibreformat_list::{List, Reference};
use clap::builder::styling::Style;

use crate::input::ReadArgs;
use crate::learner::KnowledgeArgs;
use crate::lessons::{self, LessonArgs};
use crate::{list, report};

/// Say what was learned from the examples, or how one reference is read
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    bibreformat explain --examples pairs.tsv\n  \
    bibreformat explain list.txt --examples pairs.tsv --line 7\n  \
    bibreformat explain --reference 'Gold, E. M. (1967). Language identification in the limit.'")]
pub struct Args {
    /// The list, to be studied as `convert` would; - reads standard input
    list: Option<PathBuf>,
    /// Explain the reference on this line of the list (in a Word file, this paragraph)
    #[arg(long, value_name = "N", requires = "list", conflicts_with = "reference")]
    line: Option<usize>,
    /// Explain this reference
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    reference: Option<String>,
    #[command(flatten)]
    lessons: LessonArgs,

    #[command(flatten)]
    read: ReadArgs,
    #[command(flatten)]
    knowledge: KnowledgeArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    args.lessons.inputs(&args.knowledge, [args.list.as_deref()])?;
    let learner = args.knowledge.learner(args.lessons.model.as_deref())?;
    let list = match &args.list {
        Some(path) => list::whole(&args.read, path, learner.config())?,
        None => List::new("", []).split_by(args.read.split),
    };
    let reference = args.chosen(&list)?;
    let taught = args.lessons.teach(learner, &args.read, &list)?;

    let explanation = match reference {
        Some(entry) => one(taught.learner(), &taught.input(&entry))?,
        None => {
            taught.learner().explain().context("give --examples, --like, --model or --reference")?
        }
    };
    print(&explanation)?;
    lessons::report_suspects(&taught);
    Ok(ExitCode::SUCCESS)
}

impl Args {
    fn chosen(&self, list: &List) -> Result<Option<Entry>> {
        if let Some(text) = self.reference.as_ref().map(Text::from) {
            let (label, text) =
                if self.read.split == Split::Auto { split_label(&text) } else { (None, text) };
            return Ok(Some(Entry { label, ..text.into() }));
        }
        let Some(line) = self.line else { return Ok(None) };
        let (name, mut entries) = (list.name(), list.references().iter().map(Reference::entry));
        let last = entries.clone().next_back().map_or(0, |entry| entry.line);
        match entries.rfind(|entry| entry.line <= line) {
            Some(_) if line > last => bail!("{name}: the last reference starts on line {last}"),
            Some(entry) => Ok(Some(entry.clone())),
            None => bail!("{name}: line {line} is above the first reference"),
        }
    }
}

fn one(learner: &Learner, reference: &Text) -> Result<Explanation> {
    match learner.explain_reference(reference) {
        Err(Error::Untrained) => Ok(learner.read(reference)?.explain(reference)),
        explained => Ok(explained?),
    }
}

fn print(explanation: &Explanation) -> Result<()> {
    let (mut out, bold) = (anstream::stdout().lock(), Style::new().bold());
    for (index, (title, lines)) in explanation.sections.iter().enumerate() {
        let gap = if index == 0 { "" } else { "\n" };
        writeln!(out, "{gap}{bold}{}{bold:#}", report::printable(&title.to_string()))?;
        lines
            .iter()
            .try_for_each(|line| writeln!(out, "  {}", report::printable(&line.to_string())))?;
    }
    Ok(())
}
