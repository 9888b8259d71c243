//! `bibreformat convert`: a list in, the same list in another style out.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::Result;
use bibreformat_io::Split;
use bibreformat_list::{Converter, Order, Output, Report, RowWriter};
use clap::ArgGroup;

use crate::input::ReadArgs;
use crate::learner::KnowledgeArgs;
use crate::lessons::{self, LessonArgs};
use crate::output::OutputArgs;
use crate::progress::Progress;
use crate::summary::Mentions;
use crate::target::TargetArgs;
use crate::{list, report};

const EXAMPLES: &str = "\
Examples:
  bibreformat convert list.txt --examples pairs.tsv
  bibreformat convert paper.docx --like samples.docx -o references.docx
  bibreformat convert paper.bbl --to vancouver -o new.bbl
  bibreformat convert library.bib --to plos-one -o list.docx --report changes.html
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
    /// The list: text, Markdown, HTML, LaTeX or Word, or BibTeX, RIS or CSL-JSON records; - reads standard input
    #[arg(default_value = "-")]
    pub(super) list: PathBuf,
    #[command(flatten)]
    pub(super) target: TargetArgs,
    /// Exit with status 3 if a reference needs review or is incomplete, or an example looks wrong
    #[arg(long)]
    pub(super) strict: bool,
    #[command(flatten)]
    pub(super) lessons: LessonArgs,

    #[command(flatten)]
    pub(super) read: ReadArgs,
    #[command(flatten)]
    pub(super) output: OutputArgs,
    #[command(flatten)]
    pub(super) knowledge: KnowledgeArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let inputs = args.lessons.inputs(&args.knowledge, [Some(&*args.list), args.target.file()])?;
    let named = args.target.converter(&args.read)?;
    let output = args.output.kind()?;
    let destination = args.output.destination(&inputs)?;
    let page = args.output.report_destination(&inputs)?;

    let learner = args.knowledge.learner(args.lessons.model.as_deref())?;
    let mut list = list::open(&args.read, &args.list, learner.config())?;
    if args.output.sort.is_some_and(|order| Order::from(order) != Order::Input) {
        list.load()?;
    }
    let (converter, taught) = args.lessons.converter(named, learner, &args.read, &list)?;
    let converter = args.configured(output, converter);
    if let (Some(path), None) = (&args.output.output, args.output.format) {
        Output::for_file(path, &converter)?;
    }

    let total = (!list.is_streamed()).then(|| list.references().len());
    let progress = (!destination.is_terminal()).then(|| Progress::new("references", total));
    let mut writer =
        RowWriter::new(destination, output, &converter)?.commenting(!args.output.no_comments);
    let (mut mentions, mut page) =
        (Mentions::new(list.name()), page.map(|it| (it, Report::new(list.name()))));
    let summary = converter.stream(list, |rows| {
        progress.iter().for_each(|progress| progress.advance(rows.len()));
        rows.iter().try_for_each(|row| {
            mentions.add(row);
            page.iter_mut().for_each(|(_, report)| report.add(row));
            writer.write(row)
        })
    })?;
    let destination = writer.finish()?;
    if let Some((mut file, report)) = page {
        file.write_all(report.page(&summary).as_bytes())?;
        file.commit()?;
    }
    destination.commit()?;
    drop(progress);

    mentions.report_rows(&summary, args.output.report.as_deref());
    let suspects = taught.map_or(0, |taught| lessons::report_suspects(&taught));
    mentions.report_advice(&summary, output, args.output.sort.map(Order::from));
    let fails = args.strict && (!summary.is_clean() || suspects > 0);
    Ok(if fails { report::NEEDS_REVIEW.into() } else { ExitCode::SUCCESS })
}

impl Args {
    fn configured(&self, output: Output, mut converter: Converter) -> Converter {
        // Whoever takes rows, and not a list, matches them to the input by their order.
        let takes_rows = output == Output::JsonLines || self.read.split == Split::Lines;
        let usual = if takes_rows { Order::Input } else { Order::Style };
        converter = converter.order(self.output.sort.map_or(usual, Order::from));
        if let Some(labels) = self.output.labels {
            converter = converter.labels(labels.into());
        }
        match std::env::var("RAYON_NUM_THREADS").ok().and_then(|it| it.parse().ok()) {
            Some(threads) => converter.threads(threads),
            None => converter,
        }
    }
}
