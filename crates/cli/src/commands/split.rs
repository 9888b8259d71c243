//! `bibreformat split`: a list as it came, to one reference a line.

use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Result, bail};
use bibreformat::Config;
use bibreformat_io::{Format, Labels, Writer};
use bibreformat_list::{Output, word_test};

use crate::input::{self, ReadArgs};
use crate::output::Destination;

/// Print the references of a list, one a line and without labels
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  \
    bibreformat split pasted.txt\n  \
    bibreformat split paper.docx -o references.txt")]
pub struct Args {
    /// The list, as text, Markdown, HTML, LaTeX, Word or Excel; - reads standard input
    #[arg(default_value = "-")]
    list: PathBuf,
    /// Write to FILE, in the format that its name ends in
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    read: ReadArgs,
}

pub fn run(args: &Args) -> Result<ExitCode> {
    let output = args.output.as_deref().map(Output::from_path).transpose()?;
    let Output::List(format) = output.unwrap_or(Output::List(Format::Text)) else {
        bail!("split writes no JSON Lines");
    };
    let destination = Destination::new(args.output.as_deref(), &[&args.list])?;
    let source = args.read.source(&args.list)?;
    let name = source.name().to_owned();
    let entries = source.entries(args.read.split, Some(&word_test(&Config::default())))?;
    input::report_skipped(&name, entries.notices());
    input::report_guesses(&name, entries.notices());
    let mut entries = entries.peekable();
    args.read.check_found(&name, entries.peek().is_some())?;
    let mut writer = Writer::new(destination, format, Labels::Drop)?;
    for entry in entries {
        writer.write(&entry?)?;
    }
    writer.finish()?.commit()?;
    Ok(ExitCode::SUCCESS)
}
