//! The XML of a Word file as a flat stream, without namespaces.

use std::fmt::Display;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::ErrorKind;

/// Deleted text, formatting from before a tracked change, and drawings with their text boxes.
const UNREAD: &[&str] =
    &["del", "moveFrom", "rPrChange", "pPrChange", "drawing", "pict", "Choice", "tblStylePr"];

pub(super) enum Node<'a> {
    Open(Element<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub(super) struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    pub fn name(&self) -> &str {
        self.0.local_name().into_inner()
    }

    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let found = attributes
            .with_checks(false)
            .map_while(Result::ok)
            .find(|attribute| attribute.key.local_name().as_ref() == name)?;
        Some(found.normalized_value(XmlVersion::Implicit1_0).ok()?.into())
    }

    pub fn number(&self, name: &str) -> Option<u32> {
        self.get(name)?.parse().ok()
    }

    /// A switch is on unless its value says otherwise.
    pub fn is_on(&self) -> bool {
        !matches!(self.get("val").as_deref(), Some("0" | "false" | "off"))
    }
}

pub(super) fn damaged(reason: impl Display) -> ErrorKind {
    ErrorKind::DamagedWord(reason.to_string().chars().take(200).collect())
}

pub(super) fn walk(xml: &str, mut visit: impl FnMut(Node)) -> Result<(), ErrorKind> {
    let mut reader = Reader::from_str(xml);
    reader.config_mut().expand_empty_elements = true;
    let mut depth = 0_usize;
    loop {
        match reader.read_event().map_err(damaged)? {
            Event::Start(start) if UNREAD.contains(&start.local_name().as_ref()) => {
                reader.read_to_end(start.name()).map_err(damaged)?;
            }
            Event::Start(start) => {
                depth += 1;
                visit(Node::Open(Element(&start)));
            }
            Event::End(end) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(end.local_name().as_ref()));
            }
            Event::Text(text) => visit(Node::Text(&text)),
            Event::CData(text) => visit(Node::Text(&text)),
            Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(damaged)? {
                Some(c) => visit(Node::Text(c.encode_utf8(&mut [0; 4]))),
                None => visit(Node::Text(
                    resolve_predefined_entity(&entity).ok_or_else(|| damaged("unknown entity"))?,
                )),
            },
            Event::Eof if depth > 0 => return Err(damaged("it is cut short")),
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
