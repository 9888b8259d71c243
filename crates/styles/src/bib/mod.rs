//! Reads a `.bib` file, entry by entry, so that a bad one costs no other.

mod fields;
mod names;

use biblatex::{Field, RawBibliography, RawChunk};
use bibreformat_record::Record;
use rustc_hash::FxHashMap;
use thiserror::Error;

use fields::Source;
pub(crate) use fields::implied_genre;

/// The months that BibTeX's macros `jan` to `dec` stand for.
#[rustfmt::skip]
pub(crate) const MONTHS: [&str; 12] = [
    "January", "February", "March", "April", "May", "June",
    "July", "August", "September", "October", "November", "December",
];

/// Strings that are built from strings can double in length with each line.
const MAX_STRING_BYTES: usize = 10_000;

/// What a `.bib` file holds.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct BibFile {
    /// The entries that could be read, in the file's order.
    pub records: Vec<Record>,
    /// The entries that could not.
    pub bad_entries: Vec<BadEntry>,
}

/// An entry that could not be read.
#[derive(Clone, Debug, PartialEq, Eq, Error)]
#[error("line {line}: `{opening}` was skipped: {reason}")]
#[non_exhaustive]
pub struct BadEntry {
    /// The line on which it starts, counting from 1.
    pub line: usize,
    /// Its type and key: `@article{angluin1982`.
    pub opening: String,
    /// What is wrong with it.
    pub reason: String,
}

/// Reads BibTeX or biblatex entries, with their `@string` macros and cross-references.
///
/// A macro that the file does not define stands for its own name.
pub fn read_bib(file: &str) -> BibFile {
    let mut reader = Reader::default();
    for month in MONTHS {
        reader.strings.insert(month[..3].to_lowercase(), month.into());
    }
    let mut bad_entries = Vec::new();
    for (line, block) in blocks(file) {
        if let Err(reason) = reader.read(block) {
            let opening = block.split([',', '=', '\n', '\r']).next().unwrap_or_default();
            let opening = opening.trim().chars().take(60).collect();
            bad_entries.push(BadEntry { line, opening, reason });
        }
    }
    let by_key: FxHashMap<_, _> = reader.sources.iter().map(|s| (s.key.as_str(), s)).collect();
    let parent = |source: &Source| by_key.get(&*source.get("crossref")?.to_lowercase()).copied();
    let records = reader.sources.iter().map(|source| source.record(parent(source))).collect();
    BibFile { records, bad_entries }
}

#[derive(Default)]
struct Reader {
    strings: FxHashMap<String, String>,
    sources: Vec<Source>,
}

impl Reader {
    fn read(&mut self, block: &str) -> Result<(), String> {
        let is_a =
            |kind: &str| block.get(..kind.len()).is_some_and(|s| s.eq_ignore_ascii_case(kind));
        if is_a("@comment") || is_a("@preamble") {
            return Ok(());
        }
        let block = in_braces(block);
        let raw = RawBibliography::parse(&block).map_err(|error| error.kind.to_string())?;
        for pair in &raw.abbreviations {
            let value = self.expand(&pair.value.v);
            if value.len() > MAX_STRING_BYTES {
                return Err(format!("a string is longer than {MAX_STRING_BYTES} bytes"));
            }
            self.strings.insert(pair.key.v.to_lowercase(), value);
        }
        for entry in raw.entries.iter().map(|entry| &entry.v) {
            let fields =
                entry.fields.iter().map(|f| (f.key.v.to_lowercase(), self.expand(&f.value.v)));
            let fields = fields.filter(|(_, value)| !value.trim().is_empty()).collect();
            let (kind, key) = (entry.kind.v.to_lowercase(), entry.key.v.to_lowercase());
            self.sources.push(Source { kind, key, fields });
        }
        Ok(())
    }

    fn expand(&self, field: &Field) -> String {
        let chunks = field.iter().map(|chunk| match chunk.v {
            RawChunk::Normal(text) => text,
            RawChunk::Abbreviation(name) => {
                self.strings.get(&name.to_lowercase()).map_or(name, String::as_str)
            }
        });
        chunks.collect()
    }
}

/// The stretches from one line that opens an entry to the next, each with its line number.
fn blocks(file: &str) -> Vec<(usize, &str)> {
    let mut starts = Vec::new();
    let (mut offset, mut line_number) = (0, 1);
    for line in file.split_inclusive(['\n', '\r']) {
        let content = line.trim_start_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
        let start = offset + line.len() - content.len();
        if delimiter_at(&file[start..]).is_some() && !content.is_empty() {
            starts.push((line_number, start));
        }
        offset += line.len();
        line_number += usize::from(!(line.ends_with('\r') && file[offset..].starts_with('\n')));
    }
    let ends = starts.iter().skip(1).map(|&(_, start)| start).chain([file.len()]);
    starts.iter().zip(ends).map(|(&(line, start), end)| (line, &file[start..end])).collect()
}

/// Where the brace or parenthesis stands, if `text` starts as `@article{` does.
fn delimiter_at(text: &str) -> Option<usize> {
    let name = text.strip_prefix('@')?.trim_start_matches(' ');
    let rest = name.trim_start_matches(|c: char| c.is_ascii_alphabetic()).trim_start();
    rest.starts_with(['{', '(']).then(|| text.len() - rest.len())
}

/// The entry as the parser wants it: in braces, without the remarks that follow it.
fn in_braces(block: &str) -> String {
    let open = delimiter_at(block).expect("a block starts with an entry");
    let close = block.rfind(if block[open..].starts_with('(') { ')' } else { '}' });
    match close {
        Some(close) => format!("@{}{{{}}}", block[1..open].trim(), &block[open + 1..close]),
        None => block.to_owned(),
    }
}
