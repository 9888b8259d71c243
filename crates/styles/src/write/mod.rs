//! Records as the files that reference managers read.

mod bibtex;
mod csl_json;
mod keys;
mod ris;

use std::io::{self, Write};

use bibreformat_record::{Record, Role};
use bibreformat_token::Text;
use bibreformat_transform::{full_range, ordinal_number};

use crate::Missing;
use crate::needs::{absent_essentials, unresolved_dashes};
use crate::variables::{field, inner_emphasis};
use keys::Keys;

/// A file format for records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum RecordFormat {
    /// A `.bib` file for BibTeX and biblatex.
    Bibtex,
    /// A `.ris` file.
    Ris,
    /// A JSON list of CSL items.
    CslJson,
}

impl RecordFormat {
    /// The format called `bibtex`, `ris` or `csl-json`, in any letter case.
    pub fn from_name(name: &str) -> Option<Self> {
        match name.trim().to_lowercase().as_str() {
            "bibtex" | "bib" => Some(Self::Bibtex),
            "ris" => Some(Self::Ris),
            "csl-json" | "csljson" | "csl_json" => Some(Self::CslJson),
            _ => None,
        }
    }

    /// What a usable entry for `record` needs, and the record lacks.
    pub fn missing(self, record: &Record) -> Vec<Missing> {
        let is_required = |role: &Role| !matches!(role, Role::Place | Role::Volume | Role::Pages);
        let fields = absent_essentials(record).into_iter().filter(is_required);
        fields.map(Missing::Field).chain(unresolved_dashes(record)).collect()
    }
}

/// Writes records one by one, each under a key of its own. Only the keys stay in memory.
#[derive(Debug)]
#[must_use = "a CSL-JSON file is complete only after `finish`"]
pub struct RecordWriter<W> {
    format: RecordFormat,
    output: W,
    keys: Keys,
}

impl<W: Write> RecordWriter<W> {
    /// A writer that has written nothing yet.
    pub fn new(format: RecordFormat, output: W) -> Self {
        Self { format, output, keys: Keys::default() }
    }

    /// Writes one record, and returns its key: `angluin1982`, then `angluin1982-2`.
    pub fn write(&mut self, record: &Record) -> io::Result<String> {
        let is_first = self.keys.is_empty();
        let key = self.keys.next(record);
        let (opening, between, entry) = match self.format {
            RecordFormat::Bibtex => ("", "\n", bibtex::entry(record, &key)),
            RecordFormat::Ris => ("", "\n", ris::entry(record, &key)),
            RecordFormat::CslJson => ("[\n", ",\n", csl_json::item(record, &key).to_string()),
        };
        write!(self.output, "{}{entry}", if is_first { opening } else { between })?;
        Ok(key)
    }

    /// Ends and flushes the file, and hands the output back.
    pub fn finish(mut self) -> io::Result<W> {
        if self.format == RecordFormat::CslJson {
            self.output.write_all(if self.keys.is_empty() { b"[]\n" } else { b"\n]\n" })?;
        }
        self.output.flush()?;
        Ok(self.output)
    }
}

/// A field as a database holds it: pages in full, and an edition as its number.
fn stored(record: &Record, role: Role) -> Option<Text> {
    let text = field(record, role)?;
    Some(match role {
        Role::Pages => full_range(text.as_str()).into(),
        Role::Edition => {
            ordinal_number(text.as_str()).map_or(text.as_str().into(), |n| n.to_string().into())
        }
        _ => inner_emphasis(text),
    })
}

/// `text` with each line break or other control character as a space.
fn one_line(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{2028}' | '\u{2029}'), " ")
}
