//! `bibreformat convert`: a list in, the same list in another style out.

mod batches;
mod json;
mod row;
mod sink;
mod sort;
mod summary;
mod target;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result};
use bibreformat::{MOST_STUDIED, Priorities};
use bibreformat_io::{Entry, Format, Notice, Split};
use clap::ArgGroup;

use crate::input::{self, OpenList, ReadArgs};
use crate::labels::Labelling;
use crate::learner::KnowledgeArgs;
use crate::lessons::{LessonArgs, Setting};
use crate::output::{Labeller, OutputArgs};
use crate::progress::Progress;
use crate::report;
use row::{Item, Row};
use sink::Sink;
use summary::{Circumstances, Summary};
use target::{Converter, Target};

const EXAMPLES: &str = "\
Examples:
  bibreformat convert list.txt --examples pairs.tsv
  bibreformat convert paper.docx --like samples.docx -o references.docx
  bibreformat convert paper.bbl --to vancouver -o new.bbl
  bibreformat convert list.txt --to bibtex -o list.bib
  bibreformat convert huge.txt --split lines --model house.json --format jsonl

A line of PAIRS holds a reference, a tab, and the reference as it should be. The list goes to
standard output, and the references that need review are named on standard error.";

/// Rewrite a list of references in the style of some examples, or in a named style
#[derive(clap::Args)]
#[command(
    override_usage = "bibreformat convert [LIST] <--examples PAIRS | --like FILE | --model FILE | \
        --to STYLE> [OPTIONS]",
    after_help = EXAMPLES,
    group = ArgGroup::new("taught").args(["examples", "side_by_side", "like", "model"]).multiple(true),
    group = ArgGroup::new("style").args(["examples", "side_by_side", "like", "model", "to"])
        .multiple(true).required(true),
)]
pub struct Args {
    /// The list, as text, Markdown, HTML, LaTeX or Word; - reads standard input
    #[arg(default_value = "-")]
    pub(super) list: PathBuf,
    /// A style that `bibreformat styles` lists, a .csl file, or bibtex, ris or csl-json
    #[arg(long, value_name = "STYLE", conflicts_with_all = ["taught", "no_knowledge"])]
    pub(super) to: Option<String>,
    /// Exit with status 3 if a reference needs review or an example looks wrong
    #[arg(long)]
    pub(super) strict: bool,
    #[command(flatten)]
    pub(super) lessons: LessonArgs,
    /// A model saved by `teach` or by the library
    #[arg(long, value_name = "FILE")]
    pub(super) model: Option<PathBuf>,
    #[command(flatten)]
    pub(super) read: ReadArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    /// The order of the references
    #[arg(long, value_enum, value_name = "ORDER", default_value_t = Order::Input)]
    pub(super) sort: Order,
    #[command(flatten)]
    pub(super) knowledge: KnowledgeArgs,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(super) enum Order {
    Input,
    Author,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let inputs = args.inputs();
    input::check_standard_input(&inputs)?;
    let target = Target::new(args.to.as_deref(), &args.read)?;
    let format = args.output.list_format()?;
    target.check(format)?;
    let destination = args.output.destination(&inputs)?;

    let learner = args.knowledge.learner(args.model.as_deref())?;
    let mut list = args.read.open(&args.list, learner.config())?;
    let start = args.read_start(&mut list)?;
    let model = args.model.as_deref();
    let setting = Setting { read: &args.read, model, name: &list.name, list: &start };
    let taught = args.lessons.teach(learner, &setting)?;

    let mut items = with_guesses(start, &list);
    if args.sort == Order::Author {
        items = sort::by_author(items, &taught.learner).context("cannot sort by author")?;
    }
    let total = args.reads_whole().then_some(items.len());
    let progress = (!destination.is_terminal()).then(|| Progress::new("references", total));
    let mut items = items.into_iter().map(Ok).chain(list.entries.map(|it| it.map(Item::from)));

    let mut converter = Converter::new(&taught, &target);
    let first = converter.convert(batches::take(&mut items, MOST_STUDIED)?, false)?;
    let priorities = Priorities::new(first.iter().filter_map(Row::prediction));
    let labelling = target.labelling(&taught);
    let circumstances = args.circumstances(&target, format, &labelling);
    let mut summary = Summary::new(&list.name, &priorities, circumstances);
    let labeller = Labeller::new(args.output.labels, labelling);
    let mut sink = Sink::new(destination, format, &target, labeller, &priorities)?;
    batches::stream(first, items, &mut converter, |rows| {
        progress.iter().for_each(|progress| progress.advance(rows.len()));
        rows.iter().for_each(|row| summary.add(row));
        sink.write(rows)
    })?;
    sink.finish()?;
    drop(progress);

    summary.report_rows();
    let suspects = taught.report_suspects();
    summary.report_advice();
    let fails = args.strict && summary.flagged() + suspects > 0;
    Ok(if fails { report::NEEDS_REVIEW.into() } else { ExitCode::SUCCESS })
}

impl Args {
    /// Every file that is read.
    fn inputs(&self) -> Vec<&Path> {
        let single = [self.model.as_deref(), self.knowledge.knowledge.as_deref()];
        let style = self.to.as_deref().and_then(target::style_file);
        let files = self.lessons.files().chain(single.into_iter().flatten()).chain(style);
        files.chain([self.list.as_path()]).collect()
    }

    fn circumstances(
        &self,
        target: &Target,
        format: Option<Format>,
        labelling: &Labelling,
    ) -> Circumstances {
        let format = format.filter(|_| !matches!(target, Target::Records(_)));
        let follows_labelling = format.is_some() && self.output.labels.is_none();
        Circumstances {
            labelling: follows_labelling.then(|| labelling.clone()),
            is_plain_text: format == Some(Format::Text),
            is_sorted: self.sort == Order::Author,
        }
    }

    fn reads_whole(&self) -> bool {
        self.read.split == Split::Auto || self.sort == Order::Author
    }

    /// The whole list, or as much of a streamed one as is studied.
    fn read_start(&self, list: &mut OpenList) -> Result<Vec<Entry>> {
        let most = if self.reads_whole() { usize::MAX } else { MOST_STUDIED };
        let start = list.entries.by_ref().take(most).collect::<Result<Vec<_>, _>>()?;
        self.read.check_found(&list.name, !start.is_empty())?;
        Ok(start)
    }
}

/// `entries`, each with what the splitter had to guess about it.
fn with_guesses(entries: Vec<Entry>, list: &OpenList) -> Vec<Item> {
    let mut guesses: HashMap<_, Vec<Notice>> = HashMap::new();
    list.guesses().for_each(|notice| guesses.entry(notice.entry).or_default().push(notice.clone()));
    let item =
        |(index, entry)| Item { entry, guesses: guesses.remove(&Some(index)).unwrap_or_default() };
    entries.into_iter().enumerate().map(item).collect()
}
