//! How lists and other text files are read.

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::{Result, ensure};

use bibreformat_io::{Encoding, Notice, Source, Split};
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::report;

pub const NO_REFERENCE: &str = "there is no reference in it";

/// The options of every command that reads a list.
#[derive(clap::Args)]
#[command(next_help_heading = "Reading")]
pub struct ReadArgs {
    /// Find the references, or take each line as it stands and stream the list
    #[arg(long, default_value = "auto", value_name = "HOW", value_parser = split_parser())]
    pub split: Split,
    /// The encoding of text files that are not UTF-8, such as windows-1252, in place of a guess
    #[arg(long, default_value = "auto", value_name = "NAME")]
    pub encoding: Encoding,
}

fn split_parser() -> impl TypedValueParser<Value = Split> {
    PossibleValuesParser::new(["auto", "lines"]).try_map(|name| name.parse::<Split>())
}

impl ReadArgs {
    /// Opens a file, or standard input for `-`.
    pub fn source(&self, path: &Path) -> Result<Source<'static>> {
        if path == "-" && io::stdin().is_terminal() {
            report::note("reading from the terminal; paste the text, then press Ctrl-D");
        }
        Ok(Source::open(path)?.encoding(self.encoding))
    }

    /// Refuses an empty list, unless it is read by lines: a filter may well be fed none.
    pub fn check_found(&self, name: &str, has_any: bool) -> Result<()> {
        ensure!(has_any || self.split == Split::Lines, "{name}: {NO_REFERENCE}");
        Ok(())
    }
}

/// Prints those of a list's `notices` that tell what was skipped.
pub fn report_skipped(file: &str, notices: &[Notice]) {
    report_notices(notices.iter().filter(|it| it.entry.is_none()).map(|it| (file, it)));
}

/// Prints the rest of them, which are doubts about single references.
pub fn report_guesses(file: &str, notices: &[Notice]) {
    let guesses = notices.iter().filter(|it| it.entry.is_some());
    report::capped(report::warning, guesses.map(|it| located(file, it)));
}

/// Prints `notices`, each with its file: as warnings those that need review, and the rest as notes.
pub fn report_notices<'a>(notices: impl Iterator<Item = (&'a str, &'a Notice)> + Clone) {
    let messages = |needs_review| {
        let chosen =
            notices.clone().filter(move |(_, notice)| notice.needs_review() == needs_review);
        chosen.map(|(file, notice)| located(file, notice))
    };
    report::capped(report::note, messages(false));
    report::capped(report::warning, messages(true));
}

pub fn located(file: &str, notice: &Notice) -> String {
    format!("{file}:{}: {notice}", notice.line)
}
