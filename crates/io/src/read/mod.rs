//! One reader for each format.

pub(crate) mod docx;
mod html;
pub(crate) mod latex;
mod links;
pub(crate) mod markdown;
mod tables;
mod xlsx;

use std::io::Read;

use crate::line::{Line, LineBuilder, Link, Role};
use crate::package::Package;
use crate::{Entry, ErrorKind, Format, Notice, Split, limits, split};
pub(crate) use links::{Targets, doi_in};
pub(crate) use tables::joined;

/// What a file holds, and what its reader has skipped.
pub(crate) enum Content {
    /// Lines of plain text, which are yet to be cut into references.
    Plain(Vec<Line>),
    /// Such lines with what their markup says of them.
    Lines(Vec<Line>, Vec<Notice>),
    /// References that the format itself marks off, each with its links.
    Items(Vec<(Entry, Vec<Link>)>, Vec<Notice>),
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
        Format::Text | Format::Docx => Ok(Content::Plain(plain(lines))),
    }
}

/// Reads a Word file or an Excel workbook.
pub(crate) fn office(bytes: impl Read) -> Result<Content, ErrorKind> {
    let mut package = Package::open(bytes)?;
    match package.main_part()? {
        Some(main) if main.starts_with("word/") => within_limit(docx::read(&mut package, &main)?),
        Some(main) if main.starts_with("xl/") && main.ends_with(".xml") => {
            within_limit(xlsx::read(&mut package, &main)?)
        }
        _ => Err(ErrorKind::Unsupported {
            found: "a zip or Office file with no Word document or workbook in it",
            advice: "save it as .docx, .xlsx or plain text",
        }),
    }
}

pub(crate) fn plain(lines: impl IntoIterator<Item = String>) -> Vec<Line> {
    let (lines, mut builder) = (lines.into_iter(), LineBuilder::default());
    builder.reserve(lines.size_hint().0);
    (1..).zip(lines).for_each(|(number, line)| builder.push_line(line, number));
    builder.finish().0
}

/// Takes out of `lines` what their markup shows to be no part of a reference, and puts together what
/// it shows to be one.
pub(crate) fn tidy(lines: &mut Vec<Line>, how: Split, notices: &mut Vec<Notice>) {
    links::clear(lines);
    if how == Split::Auto {
        tables::take_typed_labels(lines);
    }
    let is_aside = |line: &Line| line.role == Role::Aside;
    let runs = lines.chunk_by(|a, b| is_aside(a) == is_aside(b));
    notices.extend(runs.filter(|run| is_aside(&run[0])).map(split::outside_list));
    // An item that opens with something hidden passes its label on.
    for index in 1..lines.len() {
        if let [line, next] = &mut lines[index - 1..=index]
            && is_aside(line)
            && !line.is_continuation
            && next.is_continuation
        {
            (next.label, next.is_continuation) = (line.label.take(), false);
        }
    }
    lines.retain(|line| !is_aside(line));
    tables::fold(lines, notices);
}

fn within_limit((lines, notices): (Vec<Line>, Vec<Notice>)) -> Result<Content, ErrorKind> {
    if lines.len() > limits::LINES {
        Err(ErrorKind::TooManyLines)
    } else {
        Ok(Content::Lines(lines, notices))
    }
}

/// Only what no plain list holds counts as a sign: `*` and `{\em` are ordinary characters.
pub(crate) fn format_of(lines: &[String]) -> Format {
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
            ("an old or password-protected Office file", "save it as .docx or .xlsx, unprotected")
        }
        _ => return Ok(()),
    };
    Err(ErrorKind::Unsupported { found, advice })
}
