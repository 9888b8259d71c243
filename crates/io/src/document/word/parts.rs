//! Adds comments to the part that holds them, and declares that part if it is new.

use super::layout::inside;
use crate::ErrorKind;
use crate::package::Package;
use crate::word::comments::Comments;
use crate::write::docx::{content_type, relationship, relationships};
use crate::xml::{Xml, damaged};

/// The kind and the stem of the part.
const COMMENTS: (&str, &str) = ("comments", "comments");
const CONTENT_TYPES: &str = "[Content_Types].xml";

pub(super) struct OldComments {
    /// The name of their part, if the document has one.
    name: Option<String>,
    pub xml: String,
    /// The name of the part that lists the document's others.
    listing: String,
    /// A number that no id in that part has.
    free_id: usize,
}

impl OldComments {
    pub fn read(package: &mut Package, main: &str) -> Result<Self, ErrorKind> {
        let listed = package.relationships(main)?;
        let name =
            listed.values().filter(|it| it.kind == COMMENTS.0).map(|it| it.part("word")).min();
        Ok(Self {
            xml: name.as_ref().map_or(Ok(String::new()), |name| package.part(name))?,
            name,
            listing: format!("{}.rels", main.replacen("word/", "word/_rels/", 1)),
            free_id: (1..).find(|id| !listed.contains_key(&format!("rId{id}"))).unwrap_or(0),
        })
    }

    /// The parts that change if these comments are added.
    pub fn with(
        self,
        new: &Comments,
        package: &mut Package,
    ) -> Result<Vec<(String, String)>, ErrorKind> {
        let Some(alone) = new.part() else { return Ok(Vec::new()) };
        if let Some(name) = self.name {
            return Ok(vec![(
                name,
                if self.xml.is_empty() { alone } else { appended(&self.xml, &new.xml)? },
            )]);
        }
        let listing = match package.part(&self.listing)? {
            old if old.is_empty() => relationships(&[COMMENTS]),
            old => appended(&old, &relationship(self.free_id, &COMMENTS))?,
        };
        let mut types = package.part(CONTENT_TYPES)?;
        if !types.contains("\"/word/comments.xml\"") {
            types = appended(&types, &content_type(&COMMENTS))?;
        }
        Ok(vec![
            ("word/comments.xml".into(), alone),
            (self.listing, listing),
            (CONTENT_TYPES.into(), types),
        ])
    }
}

/// `part` with `children` at the end of its outermost element.
fn appended(part: &str, children: &str) -> Result<String, ErrorKind> {
    let base = part.find('<').unwrap_or(0);
    let (mut xml, root) = Xml::new(&part[base..]);
    let outermost = xml.child(&root)?.ok_or_else(|| damaged("a part of it is empty"))?;
    let range = base + outermost.start..base + xml.end_of(&outermost)?;
    let (before, after) = part.split_at(inside(part, &range).end);
    Ok(match after.strip_prefix("/>") {
        Some(after) => {
            let name = before[range.start + 1..].split_whitespace().next().unwrap_or_default();
            format!("{before}>{children}</{name}>{after}")
        }
        None => [before, children, after].concat(),
    })
}
