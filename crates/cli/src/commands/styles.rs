//! `bibreformat styles`: the names that `convert --to` takes.

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use bibreformat_styles::Style;

const RECORD_FORMATS: [(&str, &str); 3] =
    [("bibtex", "BibTeX records"), ("csl-json", "CSL-JSON records"), ("ris", "RIS records")];

pub fn run() -> Result<ExitCode> {
    let names = Style::names();
    let width = names.iter().map(|name| name.chars().count()).max().unwrap_or(0);
    let mut out = io::stdout().lock();
    for name in names {
        writeln!(out, "{name:width$}  {}", Style::named(name)?.title())?;
    }
    for (name, title) in RECORD_FORMATS {
        writeln!(out, "{name:width$}  {title}")?;
    }
    Ok(ExitCode::SUCCESS)
}
