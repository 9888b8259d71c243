//! Opens the list that a command works on, whether it is typed or a file of records.

use std::io::{self, BufRead, IsTerminal};
use std::path::Path;

use anyhow::{Result, bail, ensure};
use bibreformat::Config;
use bibreformat_io::{Source, Split};
use bibreformat_list::{List, record_format};
use bibreformat_styles::RecordFormat;

use crate::input::{self, ReadArgs};
use crate::report;

/// Opens a list, and reports what it skips. The doubts about a reference are left to its row.
pub fn open(read: &ReadArgs, path: &Path, config: &Config) -> Result<List> {
    if let Some(format) = format_of_records(read, path) {
        return records(read, path, format);
    }
    let list = List::read(read.source(path)?, read.split, config)?;
    input::report_skipped(list.name(), list.notices());
    read.check_found(list.name(), !list.references().is_empty())?;
    // A named pipe shows what it holds only now.
    let first = list.references().first().filter(|_| read.split == Split::Auto);
    if let Some(format) =
        first.and_then(|it| RecordFormat::from_opening(it.entry().text.as_str().as_bytes()))
    {
        bail!(
            "{}: these are {} records; give them as a file of their own",
            list.name(),
            format.name()
        );
    }
    Ok(list)
}

/// Reads a whole list without its blank lines, and reports all that was skipped or guessed.
pub fn whole(read: &ReadArgs, path: &Path, config: &Config) -> Result<List> {
    match format_of_records(read, path) {
        Some(format) => records(read, path, format),
        None => typed(read, read.source(path)?, config),
    }
}

/// As [`whole`], but whatever the file holds is taken as typed references.
pub fn typed(read: &ReadArgs, source: Source<'static>, config: &Config) -> Result<List> {
    let mut list = List::read(source, read.split, config)?;
    input::report_skipped(list.name(), list.notices());
    input::report_guesses(list.name(), list.notices());
    list.load()?;
    ensure!(!list.references().is_empty(), "{}: {}", list.name(), input::NO_REFERENCE);
    Ok(list)
}

fn format_of_records(read: &ReadArgs, path: &Path) -> Option<RecordFormat> {
    match read.split {
        // Each line is to be taken as it stands, so only the file's name can say otherwise.
        Split::Lines => RecordFormat::from_path(path),
        _ if path != "-" => record_format(path),
        _ if io::stdin().is_terminal() => None,
        // This leaves the bytes in the buffer, where the reader finds them.
        _ => RecordFormat::from_opening(io::stdin().lock().fill_buf().ok()?),
    }
}

fn records(read: &ReadArgs, path: &Path, format: RecordFormat) -> Result<List> {
    let list = List::read_records(read.source(path)?, format)?;
    report::capped(report::note, list.notices().iter().map(|it| input::located(list.name(), it)));
    report::capped(
        report::warning,
        list.bad_entries().iter().map(|it| format!("{}, {it}", list.name())),
    );
    Ok(list)
}
