//! What a list is converted to, and the conversion of one batch.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bibreformat::{People, Reading, Role, Scratch};
use bibreformat_io::Format;
use bibreformat_styles::{RecordFormat, Style};

use super::batches;
use super::row::{Item, Outcome, Recorded, Row};
use crate::input::{self, ReadArgs};
use crate::labels::{Frame, Labelling};
use crate::lessons::Taught;

pub enum Target {
    /// The style that the examples show.
    Examples,
    Style(Box<Style>),
    Records(RecordFormat),
}

/// The file that the value of `--to` names, unless it is a style's name.
pub fn style_file(to: &str) -> Option<&Path> {
    to.contains(['.', '/', '\\']).then(|| Path::new(to))
}

impl Target {
    pub fn new(to: Option<&str>, read: &ReadArgs) -> Result<Self> {
        let Some(to) = to else { return Ok(Self::Examples) };
        if let Some(format) = RecordFormat::from_name(to) {
            return Ok(Self::Records(format));
        }
        let style = match style_file(to) {
            Some(path) => Style::from_csl(&read.source(path)?.string()?).context(to.to_owned())?,
            None => Style::named(to)?,
        };
        Ok(Self::Style(Box::new(style)))
    }

    /// Refuses a format that cannot hold this target.
    pub fn check(&self, format: Option<Format>) -> Result<()> {
        let is_document = format.is_some_and(|format| format != Format::Text);
        ensure!(
            !(is_document && matches!(self, Self::Records(_))),
            "records are plain text; end the output's name in .bib, .ris or .json, \
             and give no --format but text or jsonl"
        );
        Ok(())
    }

    pub fn labelling(&self, taught: &Taught) -> Labelling {
        let frame = match self {
            Self::Examples => return taught.labelling.clone(),
            Self::Style(style) => style.numbering().and_then(|it| Frame::of(&it.label(1))),
            Self::Records(_) => None,
        };
        frame.map_or(Labelling::Drop, Labelling::Number)
    }

    fn recorded(&self, reading: Reading) -> Recorded {
        let (missing, styled) = match self {
            Self::Examples => (Vec::new(), None),
            Self::Records(format) => (format.missing(&reading.record), None),
            Self::Style(style) => {
                let mut styled = style.render(&reading.record);
                (std::mem::take(&mut styled.missing), Some(styled))
            }
        };
        Recorded { reading, missing, styled }
    }
}

/// Converts the batches of one list, in their order.
pub struct Converter<'a> {
    taught: &'a Taught,
    target: &'a Target,
    /// Whom a repeated-author dash would stand for next.
    previous: People,
}

impl<'a> Converter<'a> {
    pub fn new(taught: &'a Taught, target: &'a Target) -> Self {
        Self { taught, target, previous: People::default() }
    }

    pub fn convert(&mut self, items: Vec<Item>, on_all_cores: bool) -> Result<Vec<Row>> {
        match self.target {
            Target::Examples => {
                batches::map(items, on_all_cores, |scratch, item| self.predict(scratch, item))
            }
            _ => self.through_records(items, on_all_cores),
        }
    }

    fn predict(&self, scratch: &mut Scratch, item: Item) -> Result<Row> {
        if input::is_blank(&item.entry) {
            return Ok(Row { item, outcome: Outcome::Blank });
        }
        let Taught { learner, labelling, .. } = self.taught;
        let prediction = learner.predict_with(scratch, &labelling.input(&item.entry))?;
        Ok(Row { item, outcome: Outcome::Predicted(prediction) })
    }

    fn through_records(&mut self, items: Vec<Item>, on_all_cores: bool) -> Result<Vec<Row>> {
        let mut readings = batches::map(items, on_all_cores, |scratch, item| {
            let text = Some(&item.entry.text).filter(|_| !input::is_blank(&item.entry));
            let reading = text.map(|text| self.taught.learner.read_with(scratch, text));
            Ok((reading.transpose()?, item))
        })?;
        for reading in readings.iter_mut().filter_map(|(reading, _)| reading.as_mut()) {
            reading.record.resolve_repeated(&self.previous);
            self.previous.clone_from(reading.record.creators());
        }
        batches::map(readings, on_all_cores, |_, (reading, mut item)| {
            let Some(reading) = reading else { return Ok(Row { item, outcome: Outcome::Blank }) };
            item.entry.label =
                item.entry.label.or_else(|| label(&reading, item.entry.text.as_str()));
            Ok(Row { item, outcome: Outcome::Read(Box::new(self.target.recorded(reading))) })
        })
    }
}

/// The label that `--split lines` left in the text, with its brackets.
fn label(reading: &Reading, text: &str) -> Option<String> {
    let [label, next, ..] = reading.fields.as_slice() else { return None };
    (label.role == Role::Label).then(|| text[..next.span.start].trim().to_owned())
}
