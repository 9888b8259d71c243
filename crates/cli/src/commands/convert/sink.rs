//! Writes converted rows as a list, as records or as JSON Lines.

use std::io::{self, BufWriter, IntoInnerError, Write};
use std::sync::mpsc::{self, Receiver, Sender};

use anyhow::Result;
use bibreformat::{Priorities, Record};
use bibreformat_io::Format;
use bibreformat_styles::{RecordFormat, RecordWriter};

use super::json::JsonRow;
use super::row::Row;
use super::target::Target;
use crate::output::{Destination, Labeller, ListWriter};

const BUFFER_BYTES: usize = 64 << 10;

pub enum Sink<'a> {
    List(ListWriter),
    Records(RecordWriter<BufWriter<Destination>>),
    Json {
        out: BufWriter<Destination>,
        labeller: Labeller,
        priorities: &'a Priorities,
        records: Option<RecordTexts>,
    },
}

impl<'a> Sink<'a> {
    /// `format` is `None` for JSON Lines.
    pub fn new(
        destination: Destination,
        format: Option<Format>,
        target: &Target,
        labeller: Labeller,
        priorities: &'a Priorities,
    ) -> Result<Self> {
        let buffered = |destination| BufWriter::with_capacity(BUFFER_BYTES, destination);
        let records = if let Target::Records(format) = target { Some(*format) } else { None };
        Ok(match (format, records) {
            (Some(format), None) => Self::List(ListWriter::new(destination, format, labeller)?),
            (Some(_), Some(format)) => {
                Self::Records(RecordWriter::new(format, buffered(destination)))
            }
            (None, _) => {
                let records = records.map(RecordTexts::new);
                Self::Json { out: buffered(destination), labeller, priorities, records }
            }
        })
    }

    pub fn write(&mut self, rows: Vec<Row>) -> Result<()> {
        rows.into_iter().try_for_each(|row| self.write_row(&row))
    }

    fn write_row(&mut self, row: &Row) -> Result<()> {
        let record = row.recorded().map(|recorded| &recorded.reading.record);
        match self {
            Self::List(writer) => writer.write(row.converted())?,
            Self::Records(writer) => {
                record.map(|record| writer.write(record)).transpose()?;
            }
            Self::Json { out, labeller, priorities, records } => {
                let mut written = row.converted();
                match records.as_mut().zip(record) {
                    Some((texts, record)) => {
                        written = bibreformat::Text::from(texts.next(record)?).into()
                    }
                    None => labeller.relabel(&mut written),
                }
                serde_json::to_writer(&mut *out, &JsonRow::new(row, &written, priorities))?;
                out.write_all(b"\n")?;
            }
        }
        Ok(())
    }

    pub fn finish(self) -> Result<()> {
        let out = match self {
            Self::List(writer) => return writer.finish(),
            Self::Records(writer) => writer.finish()?,
            Self::Json { out, .. } => out,
        };
        out.into_inner().map_err(IntoInnerError::into_error)?.commit()
    }
}

/// The text of each record alone, under the key that it has in a file of them all.
pub struct RecordTexts {
    writer: RecordWriter<Tap>,
    written: Receiver<Vec<u8>>,
}

struct Tap(Sender<Vec<u8>>);

impl RecordTexts {
    fn new(format: RecordFormat) -> Self {
        let (sender, written) = mpsc::channel();
        Self { writer: RecordWriter::new(format, Tap(sender)), written }
    }

    fn next(&mut self, record: &Record) -> Result<String> {
        self.writer.write(record)?;
        let text = String::from_utf8(self.written.try_iter().flatten().collect())?;
        Ok(text.trim_start_matches(['[', ',', '\n']).trim_end_matches('\n').to_owned())
    }
}

impl Write for Tap {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.send(bytes.to_vec()).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
