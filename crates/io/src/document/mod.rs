//! A whole manuscript, read so that it can be written back with other citations and another list.
//!
//! A [`Document`] shows its paragraphs as text, whatever the format. A [`Revision`] names the
//! stretches of that text to replace, and the new list. Every other byte stays as it was.
//!
//! ```
//! use bibreformat_io::Source;
//! use bibreformat_io::document::{Edit, Revision};
//! use bibreformat_token::Span;
//!
//! let paper = "It is *known* (Gold, 1967).\n\n# References\n\nGold, E. M. (1967). Language identification.\n";
//! let document = Source::new("paper.md", paper.as_bytes()).document(None)?;
//! assert_eq!(document.paragraphs()[0].text.as_str(), "It is known (Gold, 1967).");
//!
//! let edit = Edit { paragraph: 0, span: Span::new(12, 24), text: "[1]".into() };
//! let written = document.write(&Revision { edits: vec![edit], ..Revision::default() })?;
//! assert!(written.bytes.starts_with(b"It is *known* [1].\n"));
//! # Ok::<(), bibreformat_io::Error>(())
//! ```

mod links;
mod revision;
mod splice;
mod text;
mod word;

use std::io::{self, Read};
use std::path::{Path, PathBuf};

use bibreformat_token::{Span, Text};

use crate::entry::ListBuilder;
use crate::line::{Line, Link};
use crate::{Encoding, Error, ErrorKind, Format, List, Notice, NoticeKind, WordTest, split};
pub use revision::{Comment, Edit, NewEntry, Revision, Written};
use text::TextFile;
use word::WordFile;

/// Stands in a paragraph's text for an equation, a picture, code, a page number or the mark of a note.
pub const OBJECT: char = '\u{fffc}';

/// A manuscript in Word, Markdown, plain text or LaTeX.
pub struct Document {
    name: String,
    content: Content,
    file: File,
}

enum File {
    Word(Box<WordFile>),
    Text(Box<TextFile>),
}

/// What a document shows, whatever its format.
#[derive(Default)]
struct Content {
    paragraphs: Vec<Paragraph>,
    list: List,
    /// Those of each entry, where they can be written again.
    links: Vec<Vec<Link>>,
    fields: Vec<Field>,
    keys: Vec<CitedKey>,
    includes: Vec<Include>,
}

/// A paragraph, heading, caption, cell, note or running head.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Paragraph {
    /// What it shows, with tracked changes accepted.
    pub text: Text,
    /// The line on which it starts, counted from 1. In a Word file it is the paragraph; a note has
    /// that of its mark.
    pub line: usize,
    /// Whether it stands in a table.
    pub is_in_table: bool,
    /// Whether it holds a part of the reference list.
    pub is_in_list: bool,
    /// Whether it stands in a header or footer of the pages.
    pub is_in_margin: bool,
    /// For a note, the index of the paragraph with its mark, and the mark's offset there.
    pub mark: Option<(usize, usize)>,
}

/// A citation that a reference manager keeps up to date.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Field {
    /// The index of its paragraph.
    pub paragraph: usize,
    /// What it shows.
    pub span: Span,
    /// Its instruction, or the tag of its content control: `ADDIN ZOTERO_ITEM CSL_CITATION {…}`.
    pub code: String,
    /// What it stores beside the code, in Base64. Each is one `fldData` element.
    pub data: Vec<String>,
}

/// A key that a LaTeX manuscript cites.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct CitedKey {
    /// The key, or the `*` of `\nocite{*}`.
    pub name: String,
    /// The line of its command, or of the one that includes its file, counted from 1.
    pub line: usize,
}

/// A file that the text of a LaTeX manuscript includes, itself or through others.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Include {
    /// Its name, as the command gives it.
    pub name: String,
    /// The line of the manuscript that brings it in, counted from 1.
    pub line: usize,
    /// Where it was read. Without a path it could not be, and its keys are missing.
    pub path: Option<PathBuf>,
}

impl Document {
    pub(crate) fn read(
        name: String,
        folder: Option<&Path>,
        bytes: impl Read,
        format: Option<Format>,
        encoding: Encoding,
        is_word: Option<WordTest>,
    ) -> Result<Self, Error> {
        let (file, content) = if format == Some(Format::Docx) {
            let read = WordFile::read(bytes, is_word).map_err(|kind| Error::new(&name, kind))?;
            (File::Word(Box::new(read.0)), read.1)
        } else {
            let read = TextFile::read(&name, folder, bytes, format, encoding, is_word)?;
            (File::Text(Box::new(read.0)), read.1)
        };
        Ok(Self { name, content, file })
    }

    /// The name of its file, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The format that it was read in, and is written in.
    pub fn format(&self) -> Format {
        match &self.file {
            File::Word(_) => Format::Docx,
            File::Text(file) => file.format,
        }
    }

    /// The paragraphs, with those of notes where the file has them. LaTeX has none: see [`keys`](Self::keys).
    pub fn paragraphs(&self) -> &[Paragraph] {
        &self.content.paragraphs
    }

    /// The reference list, which may be empty.
    pub fn list(&self) -> &List {
        &self.content.list
    }

    /// For each entry of the list, how many headings inside the list stand above it.
    pub fn list_parts(&self) -> Vec<usize> {
        let List { entries, notices } = self.list();
        let headings = notices.iter().filter(|it| it.kind == NoticeKind::Heading);
        let headings: Vec<_> = headings.map(|it| it.line).collect();
        let above = |line: usize| headings.partition_point(|&heading| heading <= line);
        entries.iter().map(|entry| above(entry.line) - above(entries[0].line)).collect()
    }

    /// The citations of reference managers in a Word file.
    pub fn fields(&self) -> &[Field] {
        &self.content.fields
    }

    /// The keys of a LaTeX manuscript's `\cite` commands, in order.
    pub fn keys(&self) -> &[CitedKey] {
        &self.content.keys
    }

    /// The files that a LaTeX manuscript includes.
    pub fn includes(&self) -> &[Include] {
        &self.content.includes
    }

    /// Whether `doubt` is about a link that the entry at `origin` keeps if it is written as `text`.
    pub fn keeps_link(&self, origin: usize, text: &Text, doubt: &Notice) -> bool {
        let is_meant =
            |it: &links::Placed| it.target.starts_with(doubt.excerpt.trim_end_matches('…'));
        doubt.kind == NoticeKind::LinkTarget
            && self.content.links_in(origin, text).iter().any(is_meant)
    }

    /// The new `text` of the entry at `origin` with its links, for [`Revision::bibliography`].
    pub fn linked_for_latex(&self, origin: usize, text: &Text) -> Text {
        text::latex::linked(text, &self.content.links_in(origin, text))
    }

    /// The line that holds `offset` of the paragraph at `index`. In a Word file it is the paragraph.
    pub fn line_at(&self, index: usize, offset: usize) -> usize {
        match &self.file {
            File::Word(_) => self.content.paragraphs[index].line,
            File::Text(file) => file.line_at(index, offset),
        }
    }

    /// The file with `revision` made.
    pub fn write(&self, revision: &Revision) -> Result<Written, Error> {
        let written = match &self.file {
            _ if !revision.fits(&self.content) => {
                let reason = "the revision does not fit the document";
                Err(io::Error::new(io::ErrorKind::InvalidInput, reason).into())
            }
            File::Word(file) => file.write(&self.content, revision),
            File::Text(file) => Ok(file.write(&self.content, revision)),
        };
        written.map_err(|kind: ErrorKind| Error::new(&self.name, kind))
    }
}

impl Content {
    /// Where the links of the entry at `origin` go in its new `text`.
    fn links_in(&self, origin: usize, text: &Text) -> Vec<links::Placed<'_>> {
        self.links.get(origin).map_or(Vec::new(), |own| links::place(own, text))
    }
}

/// Finds the list among `lines`. Gives a content that has no more, and the numbers of the lines of each entry.
fn find_list(
    lines: Vec<Line>,
    is_word: Option<WordTest>,
    mut list: ListBuilder,
) -> (Content, Vec<Vec<usize>>) {
    (list.follows_links, list.traces) = (true, Some(Vec::new()));
    split::split(lines, is_word, &mut list);
    let traces = list.traces.take().unwrap_or_default();
    let (extents, links) = traces.into_iter().map(|it| (it.lines, it.links)).unzip();
    let list = list.finish();
    // Where nothing is a list, the splitter takes all the text for one.
    let is_entry = |it: &&crate::Entry| it.label.is_some() || split::is_reference(it.text.as_str());
    if 2 * list.entries.iter().filter(is_entry).count() < list.entries.len() {
        return Default::default();
    }
    (Content { list, links, ..Content::default() }, extents)
}
