//! `bibreformat split`: a list as it came, to one reference a line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use bibreformat::Config;
use bibreformat_io::Format;

use crate::input::ReadArgs;
use crate::labels::Labelling;
use crate::output::{self, Destination, Labeller, ListWriter};

/// Print the references of a list, one a line and without labels
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    bibreformat split pasted.txt\n  \
    bibreformat split paper.docx -o references.txt")]
pub struct Args {
    /// The list, as text, Markdown, HTML, LaTeX or Word; - reads standard input
    #[arg(default_value = "-")]
    list: PathBuf,
    /// Write to FILE, in the format that its name ends in
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let format = args.output.as_deref().map(output::format_by_name).transpose()?;
    let format = format.unwrap_or(Some(Format::Text)).context("split writes no JSON Lines")?;
    let destination = Destination::new(args.output.as_deref(), &[&args.list])?;
    let list = args.read.open(&args.list, &Config::default())?;
    list.report_guesses();
    let mut entries = list.entries.peekable();
    args.read.check_found(&list.name, entries.peek().is_some())?;
    let mut writer = ListWriter::new(destination, format, Labeller::new(None, Labelling::Drop))?;
    entries.try_for_each(|entry| writer.write(entry?))?;
    writer.finish()?;
    Ok(ExitCode::SUCCESS)
}
