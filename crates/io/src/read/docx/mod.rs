//! Word documents (ECMA-376), as they read with all tracked changes accepted.

mod numbering;
mod styles;
mod xml;

use std::io::{Cursor, Read};

use zip::ZipArchive;
use zip::result::ZipError;

use crate::line::{Line, LineBuilder, Role};
use crate::{ErrorKind, limits};
use numbering::Numbering;
use styles::{Properties, Styles};
use xml::{Element, Node, damaged};

pub(super) fn read(bytes: impl Read) -> Result<Vec<Line>, ErrorKind> {
    let packed = read_up_to(bytes, limits::FILE_BYTES)?;
    let mut archive = ZipArchive::new(Cursor::new(packed)).map_err(damaged)?;
    let mut part = |name: &str| match archive.by_name(name) {
        Ok(part) if part.size() > limits::WORD_XML_BYTES as u64 => {
            Err(ErrorKind::TooLarge(limits::WORD_XML_BYTES))
        }
        Ok(part) => match read_up_to(part, limits::WORD_XML_BYTES) {
            Err(ErrorKind::Io(error)) => Err(damaged(error)),
            other => String::from_utf8(other?).map_err(damaged),
        },
        Err(ZipError::FileNotFound) => Ok(String::new()),
        Err(error) => Err(damaged(error)),
    };
    let main = main_part(&part("_rels/.rels")?)?;
    let document = part(&main)?;
    if document.is_empty() {
        return Err(damaged("its text is missing"));
    }
    let mut reader = Reader {
        styles: Styles::read(&part("word/styles.xml")?)?,
        numbering: Numbering::read(&part("word/numbering.xml")?)?,
        ..Reader::default()
    };
    xml::walk(&document, |node| reader.visit(node))?;
    Ok(reader.lines.finish())
}

fn read_up_to(bytes: impl Read, limit: usize) -> Result<Vec<u8>, ErrorKind> {
    let mut read = Vec::new();
    bytes.take(limit as u64 + 1).read_to_end(&mut read)?;
    if read.len() > limit { Err(ErrorKind::TooLarge(limit)) } else { Ok(read) }
}

/// Usually `word/document.xml`, but Word on the web names it otherwise.
fn main_part(relationships: &str) -> Result<String, ErrorKind> {
    let mut target = None;
    xml::walk(relationships, |node| match node {
        Node::Open(it) if it.get("Type").is_some_and(|kind| kind.ends_with("/officeDocument")) => {
            target = it.get("Target").map(|target| target.trim_start_matches('/').to_owned());
        }
        _ => {}
    })?;
    target.filter(|target| target.starts_with("word/")).ok_or(ErrorKind::Unsupported {
        found: "a zip or Office file with no Word document in it",
        advice: "save the list as .docx or plain text",
    })
}

#[derive(Default)]
struct Reader {
    styles: Styles,
    numbering: Numbering,
    lines: LineBuilder,
    /// The number of the paragraph.
    number: usize,
    paragraph: Properties,
    run: Option<Properties>,
    in_text: bool,
    has_text: bool,
}

impl Reader {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(element) => self.open(&element),
            Node::Text(text) if self.in_text => self.text(text),
            Node::Close("t") => self.in_text = false,
            Node::Close("r") => self.run = None,
            Node::Close("p") => {
                // An empty paragraph widens the gap that every paragraph leaves.
                if self.has_text {
                    self.lines.end_paragraph();
                } else {
                    self.lines.end_line();
                }
            }
            _ => {}
        }
    }

    fn open(&mut self, element: &Element) {
        match (element.name(), &mut self.run) {
            ("p", _) => {
                self.number += 1;
                (self.paragraph, self.has_text) = (Properties::default(), false);
            }
            ("r", _) => self.run = Some(Properties::default()),
            // Outside a run these describe the paragraph mark, not the text.
            ("i" | "b" | "vanish" | "rStyle", None) => {}
            (_, None) => self.paragraph.set(element),
            ("t", _) => self.in_text = true,
            ("tab", _) => self.text("\t"),
            ("noBreakHyphen", _) => self.text("\u{2011}"),
            ("br" | "cr", _) => self.lines.end_line(),
            ("sym", _) => {
                let code = element.get("char").and_then(|code| u32::from_str_radix(&code, 16).ok());
                self.text(&String::from_iter(code.and_then(char::from_u32)));
            }
            (_, Some(run)) => run.set(element),
        }
    }

    fn text(&mut self, text: &str) {
        let paragraph = self.styles.resolve(&self.paragraph);
        let Some(run) = &self.run else { return };
        let Some(emphasis) = self.styles.emphasis(run, &paragraph) else { return };
        if !self.has_text && !text.trim().is_empty() {
            self.has_text = true;
            self.lines.next.label = paragraph
                .list
                .and_then(|list| self.numbering.next_label(list, paragraph.level.unwrap_or(0)));
            self.lines.next.role = paragraph.role.unwrap_or(Role::Body);
        }
        self.lines.push(text, emphasis, self.number);
    }
}
