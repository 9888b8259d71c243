//! The XML of a style or locale, as a tree.

use std::borrow::Cow;

use quick_xml::escape::{resolve_predefined_entity, unescape};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

/// How deep elements may nest, in the file and once macros are expanded.
pub(super) const MAX_DEPTH: usize = 100;

#[derive(Clone, Debug, Default)]
pub(super) struct Element {
    /// Without any namespace prefix.
    pub name: String,
    attributes: Vec<(String, String)>,
    pub children: Vec<Element>,
    pub text: String,
}

impl Element {
    /// The root of `xml`, or what is wrong with the file.
    pub fn parse(xml: &str) -> Result<Self, String> {
        let mut reader = Reader::from_str(xml);
        reader.config_mut().expand_empty_elements = true;
        let mut open: Vec<Element> = Vec::new();
        let add_text = |open: &mut [Element], text: &str| {
            if let Some(element) = open.last_mut().filter(|it| it.children.is_empty()) {
                element.text.push_str(text);
            }
        };
        loop {
            match reader.read_event().map_err(brief)? {
                Event::Start(_) if open.len() == MAX_DEPTH => {
                    return Err(format!("its elements nest over {MAX_DEPTH} deep"));
                }
                Event::Start(start) => open.push(Self::opened(&start)?),
                Event::End(_) => match (open.pop(), open.last_mut()) {
                    (Some(element), Some(parent)) => parent.children.push(element),
                    (root, _) => return root.ok_or_else(|| "it starts with an end tag".into()),
                },
                Event::Text(text) => add_text(&mut open, &text),
                Event::CData(text) => add_text(&mut open, &text),
                Event::GeneralRef(entity) => match entity.resolve_char_ref().map_err(brief)? {
                    Some(c) => add_text(&mut open, c.encode_utf8(&mut [0; 4])),
                    None => add_text(
                        &mut open,
                        resolve_predefined_entity(&entity).ok_or("it has an unknown entity")?,
                    ),
                },
                Event::Eof if open.is_empty() => return Err("it has no XML element".into()),
                Event::Eof => return Err("it is cut short".into()),
                _ => {}
            }
        }
    }

    fn opened(start: &BytesStart) -> Result<Self, String> {
        let mut attributes = Vec::new();
        for attribute in start.attributes().with_checks(false) {
            let attribute = attribute.map_err(brief)?;
            let value = attribute.normalized_value(XmlVersion::Implicit1_0).map_err(brief)?;
            // Some styles escape a character twice, since their output is mostly shown as HTML.
            let value = unescape(&value)
                .ok()
                .filter(|_| value.contains("&#"))
                .unwrap_or(Cow::Borrowed(&value));
            attributes.push((attribute.key.local_name().into_inner().into(), value.into()));
        }
        Ok(Self { name: start.local_name().into_inner().into(), attributes, ..Self::default() })
    }

    /// The value of an attribute.
    pub fn get(&self, name: &str) -> Option<&str> {
        self.attributes.iter().find(|(key, _)| key == name).map(|(_, value)| value.as_str())
    }

    pub fn attribute_bytes(&self) -> usize {
        self.attributes.iter().map(|(_, value)| value.len()).sum()
    }

    /// Whether an attribute is `true`.
    pub fn is(&self, name: &str) -> bool {
        self.get(name) == Some("true")
    }

    pub fn child(&self, name: &str) -> Option<&Element> {
        self.children.iter().find(|child| child.name == name)
    }

    pub fn all<'e>(&'e self, name: &'e str) -> impl Iterator<Item = &'e Element> {
        self.children.iter().filter(move |child| child.name == name)
    }
}

fn brief(error: impl ToString) -> String {
    bibreformat_token::brief(&error.to_string(), 200)
}
