//! Writes converted rows as a list, as records or as JSON Lines.

mod json;
mod natbib;

use std::io::{BufWriter, IntoInnerError, Write};
use std::path::Path;

use bibreformat_io::{Annotation, BibKey, Entry, Format, Labels, Writer};
use bibreformat_styles::{RecordFormat, RecordWriter};

use crate::convert::Target;
use crate::{Converter, Error, Row, Taught};
use natbib::Natbib;

const BUFFER_BYTES: usize = 64 << 10;

/// What the rows are written as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Output {
    /// A list in this format. Records are [`Format::Text`].
    List(Format),
    /// One JSON object for each row, with its doubts.
    JsonLines,
}

impl Output {
    /// What the extension of `path` names. An unknown one is plain text.
    pub fn from_path(path: &Path) -> Result<Self, Error> {
        let extension = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        match extension.as_str() {
            "jsonl" | "ndjson" => Ok(Self::JsonLines),
            "doc" | "odt" | "pdf" | "rtf" | "xlsx" => {
                Err(Error::UnknownFormat { path: path.into(), extension })
            }
            _ => Ok(Self::List(Format::from_path(path).unwrap_or_default())),
        }
    }

    /// As [`from_path`](Self::from_path), but refuses a name such as `list.bib` for what are no such records.
    pub fn for_file(path: &Path, converter: &Converter) -> Result<Self, Error> {
        match (RecordFormat::from_path(path), &converter.target) {
            (Some(named), Target::Records(format)) if named == *format => Self::from_path(path),
            // Pairs may well teach the look of a BibTeX entry.
            (Some(RecordFormat::Bibtex), Target::Examples(taught)) if teaches_bibtex(taught) => {
                Self::from_path(path)
            }
            (Some(format), _) => Err(Error::RecordsExpected { path: path.into(), format }),
            (None, _) => Self::from_path(path),
        }
    }
}

/// Writes rows one by one, in flat memory. Call [`finish`](Self::finish) last.
pub struct RowWriter<W: Write> {
    sink: Sink<W>,
    has_comments: bool,
}

enum Sink<W: Write> {
    List(Writer<W>, Format),
    Bbl(Writer<W>, Natbib),
    Records(RecordWriter<BufWriter<W>>),
    Json(BufWriter<W>),
}

impl<W: Write> RowWriter<W> {
    /// Starts a document for the rows of `converter`.
    pub fn new(out: W, output: Output, converter: &Converter) -> Result<Self, Error> {
        let buffered = |out| BufWriter::with_capacity(BUFFER_BYTES, out);
        let sink = match (output, &converter.target) {
            (Output::JsonLines, _) => Sink::Json(buffered(out)),
            (Output::List(Format::Text), Target::Records(format)) => {
                Sink::Records(RecordWriter::new(*format, buffered(out)))
            }
            (Output::List(_), Target::Records(_)) => return Err(Error::RecordsInDocument),
            (Output::List(Format::Bbl), target) => {
                Sink::Bbl(Writer::new(out, Format::Bbl, Labels::Keep)?, Natbib::new(target))
            }
            (Output::List(format), _) => {
                Sink::List(Writer::new(out, format, Labels::Keep)?, format)
            }
        };
        Ok(Self { sink, has_comments: true })
    }

    /// Whether a doubtful reference in a Word file gets a comment. By default it does.
    #[must_use]
    pub fn commenting(self, has_comments: bool) -> Self {
        Self { has_comments, ..self }
    }

    /// Adds a row.
    pub fn write(&mut self, row: &Row) -> Result<(), Error> {
        match &mut self.sink {
            Sink::List(writer, Format::Docx) if self.has_comments && row.needs_review() => {
                let comment = comment(row);
                writer.write_annotated(
                    &row.output,
                    Annotation { comment: Some(&comment), ..Annotation::default() },
                )?;
            }
            Sink::List(writer, _) => writer.write(&row.output)?,
            Sink::Bbl(..) | Sink::Records(_) if row.is_blank() => {}
            Sink::Bbl(writer, natbib) => {
                let (entry, citation) = (bibitem(row), natbib.citation(row));
                let author_year = citation.as_ref().map(natbib::Citation::as_author_year);
                writer
                    .write_annotated(&entry, Annotation { author_year, ..Annotation::default() })?;
            }
            Sink::Records(writer) => writer.write_entry(row.output.text.as_str())?,
            Sink::Json(out) => {
                serde_json::to_writer(&mut *out, row).map_err(std::io::Error::from)?;
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    }

    /// Ends the document, and returns the flushed output.
    pub fn finish(self) -> Result<W, Error> {
        let buffered = match self.sink {
            Sink::List(writer, _) | Sink::Bbl(writer, _) => return Ok(writer.finish()?),
            Sink::Records(writer) => writer.finish()?,
            Sink::Json(out) => out,
        };
        let mut out = buffered.into_inner().map_err(IntoInnerError::into_error)?;
        out.flush()?;
        Ok(out)
    }
}

fn teaches_bibtex(taught: &Taught) -> bool {
    let learner = &taught.learner;
    let mut outputs = learner.examples().map(|example| example.output()).chain(learner.samples());
    outputs.any(|output| output.as_str().trim_start().starts_with('@'))
}

/// What to check in a doubtful row, and what it was.
pub fn comment(row: &Row) -> String {
    let points = row
        .doubts
        .iter()
        .map(ToString::to_string)
        .chain(row.remarks.iter().map(ToString::to_string));
    let mut lines: Vec<_> = points.map(|point| as_sentence(&point)).collect();
    if row.input.text != row.output.text {
        lines.push(format!(
            "It was: {}",
            bibreformat_token::brief(&row.input.text.to_plain(), 1000)
        ));
    }
    lines.join("\n")
}

/// A phrase with a capital and a period.
pub fn as_sentence(phrase: &str) -> String {
    let mut letters = phrase.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect()
}

/// The output of `row` with the arguments of its `\bibitem`.
fn bibitem(row: &Row) -> Entry {
    let mut entry = row.output.clone();
    // A key that is made up goes by the place in the input, whatever the order.
    let key = entry
        .key
        .get_or_insert_with(|| BibKey { name: format!("ref{}", row.index + 1), option: None });
    match &row.input.label {
        // The option of such a `\bibitem` tells natbib how to cite, and must stay.
        None if key.option.is_some() => entry.label = None,
        own if *own != entry.label => key.option = None,
        _ => {}
    }
    entry
}
