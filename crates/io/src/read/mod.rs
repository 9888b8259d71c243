//! One reader for each format.

mod docx;
mod html;
mod latex;
mod markdown;

use std::io::Read;

use crate::line::{Line, LineBuilder};
use crate::{ErrorKind, Format, List, limits};

pub(crate) enum Content {
    /// Lines that are yet to be cut into references.
    Lines(Vec<Line>),
    /// References that the format itself marks off.
    Items(List),
}

/// Reads decoded lines in `format`, or in the format that they plainly have.
pub(crate) fn text(lines: Vec<String>, format: Option<Format>) -> Result<Content, ErrorKind> {
    let markup = || match lines.iter().map(String::len).sum::<usize>() > limits::MARKUP_BYTES {
        true => Err(ErrorKind::TooLarge(limits::MARKUP_BYTES)),
        false => Ok(lines.join("\n")),
    };
    match format.unwrap_or_else(|| format_of(&lines)) {
        Format::Markdown => within_limit(markdown::read(&markup()?)?),
        Format::Html => within_limit(html::read(&markup()?)),
        Format::Bbl => latex::read(&markup()?),
        Format::Text | Format::Docx => Ok(Content::Lines(plain(lines))),
    }
}

pub(crate) fn word(bytes: impl Read) -> Result<Content, ErrorKind> {
    within_limit(docx::read(bytes)?)
}

pub(crate) fn plain(lines: impl IntoIterator<Item = String>) -> Vec<Line> {
    let mut builder = LineBuilder::default();
    (1..).zip(lines).for_each(|(number, line)| builder.push_line(line, number));
    builder.finish()
}

fn within_limit(lines: Vec<Line>) -> Result<Content, ErrorKind> {
    if lines.len() > limits::LINES {
        Err(ErrorKind::TooManyLines)
    } else {
        Ok(Content::Lines(lines))
    }
}

/// Only what no plain list holds counts as a sign: `*` and `{\em` are ordinary characters.
fn format_of(lines: &[String]) -> Format {
    let mut starts = lines.iter().map(|line| line.trim_start()).filter(|line| !line.is_empty());
    let opens_html = |line: &str| {
        ["<!doctype html", "<html", "<ol", "<ul", "<p>", "<p ", "<div", "<li>", "<meta "]
            .iter()
            .any(|tag| line.get(..tag.len()).is_some_and(|start| start.eq_ignore_ascii_case(tag)))
    };
    if starts.clone().next().is_some_and(opens_html) {
        Format::Html
    } else if starts.any(|line| line.starts_with("\\bibitem") || line.starts_with(latex::BEGIN)) {
        Format::Bbl
    } else {
        Format::Text
    }
}

/// Refuses a file whose first bytes are those of a format that is not read.
pub(crate) fn refuse_foreign(start: &[u8]) -> Result<(), ErrorKind> {
    let (found, advice) = match &start[..start.len().min(5)] {
        b"%PDF-" => ("a PDF file", "copy its text out, or run pdftotext on it"),
        b"{\\rtf" => ("an RTF file", "save it as .docx"),
        [0xd0, 0xcf, 0x11, 0xe0, ..] => {
            ("an old or password-protected Office file", "save it as .docx or CSV, unprotected")
        }
        _ => return Ok(()),
    };
    Err(ErrorKind::Unsupported { found, advice })
}
