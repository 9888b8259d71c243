//! Manuscripts in Word. Only the runs that change are written anew; all other XML is copied.

mod editor;
mod layout;
mod list;
mod parts;
mod properties;
mod runs;

use std::collections::BTreeSet;
use std::io::Read;
use std::ops::Range;

use super::{Content, Revision, Written};
use crate::package::Package;
use crate::word::numbering::Numbering;
use crate::word::paragraphs::{self, Context, NoteKind};
use crate::word::styles::Styles;
use crate::xml::damaged;
use crate::{ErrorKind, WordTest, limits, read};
use editor::Editor;
use layout::{Builder, Layout, Story};
use list::Slot;

const NAMESPACE: &str = "http://schemas.openxmlformats.org/wordprocessingml/2006/main";

pub(super) struct WordFile {
    package: Package,
    /// The XML of the text, its notes, and its headers and footers, one part after the other.
    xml: String,
    /// The name and the place of each such part, the main one first.
    parts: Vec<(String, Range<usize>)>,
    layout: Layout,
    /// The place of each entry of the list.
    slots: Vec<Slot>,
}

impl WordFile {
    pub fn read(bytes: impl Read, is_word: Option<WordTest>) -> Result<(Self, Content), ErrorKind> {
        let mut package = Package::open(bytes)?;
        let main = package.main_part()?.filter(|main| main.starts_with("word/"));
        let main = main.ok_or(ErrorKind::Unsupported {
            found: "a zip or Office file with no Word document in it",
            advice: "save it as .docx",
        })?;
        let styles = Styles::read(&package.part("word/styles.xml")?)?;
        let mut numbering = Numbering::read(&package.part("word/numbering.xml")?)?;
        let (mut xml, mut parts) = (String::new(), Vec::new());
        let mut tags = 0;
        let (mut builder, mut body) = (Builder::default(), read::docx::Reader::default());
        for (name, story) in stories(&mut package, main)? {
            let (source, start) = (package.part(&name)?, xml.len());
            check_part(&source, story == Story::Text)?;
            tags += memchr::memchr_iter(b'<', source.as_bytes()).count();
            if tags > limits::WORD_TAGS {
                return Err(ErrorKind::ManuscriptTooLarge);
            }
            xml.push_str(&source);
            let relationships = package.relationships(&name)?;
            parts.push((name, start..xml.len()));
            let context = Context {
                styles: &styles,
                numbering: &mut numbering,
                relationships: &relationships,
                locates: true,
            };
            let base = start + source.find('<').unwrap_or(0);
            paragraphs::read(&xml[base..], context, &mut |paragraph| {
                builder.add(&xml, base, &paragraph, story);
                if story == Story::Text {
                    body.add(paragraph);
                }
            })?;
        }
        let (layout, mut content) = builder.finish();
        let slots = list::find(body.lines.finish().0, &layout, &mut content, is_word)?;
        Ok((Self { package, xml, parts, layout, slots }, content))
    }

    pub fn write(&self, content: &Content, revision: &Revision) -> Result<Written, ErrorKind> {
        let mut package = self.package.clone();
        let old_comments = parts::OldComments::read(&mut package, &self.parts[0].0)?;
        let ids = properties::Ids::after([&self.xml, &old_comments.xml]);
        let mut editor =
            Editor::new(&self.xml, &self.layout, &content.paragraphs, ids, revision.is_tracked);
        revision.comments.iter().for_each(|it| editor.comment(it));
        revision.edits.iter().for_each(|it| editor.edit(it));
        list::replace(&mut editor, &self.slots, content, &revision.entries);
        let (mut splices, comments, fields_made_text) = editor.finish();

        let revised = |(name, range): &(String, Range<usize>)| {
            Some((name.clone(), splices.apply(&self.xml, range.clone())?))
        };
        let mut parts: Vec<_> = self.parts.iter().filter_map(revised).collect();
        parts.extend(old_comments.with(&comments, &mut package)?);
        let bytes = package.with_parts(&parts).map_err(damaged)?;
        Ok(Written { bytes, fields_made_text, former_encoding: None })
    }
}

/// The parts that may hold citations, the `main` one first.
fn stories(package: &mut Package, main: String) -> Result<Vec<(String, Story)>, ErrorKind> {
    let related = package.relationships(&main)?.into_values();
    let margins = related.filter(|it| matches!(it.kind.as_str(), "header" | "footer"));
    let mut margins: BTreeSet<_> = margins.map(|it| it.part("word")).collect();
    let mut stories = vec![
        (main, Story::Text),
        ("word/footnotes.xml".into(), Story::Notes(NoteKind::Footnote)),
        ("word/endnotes.xml".into(), Story::Notes(NoteKind::Endnote)),
    ];
    margins.retain(|name| stories.iter().all(|it| it.0 != *name));
    stories.extend(margins.into_iter().map(|name| (name, Story::Margin)));
    Ok(stories)
}

/// What is written into a part has the prefix and the namespace that Word gives its own.
fn check_part(source: &str, is_main: bool) -> Result<(), ErrorKind> {
    let declares = |quote: char| source.contains(&format!("xmlns:w={quote}{NAMESPACE}{quote}"));
    match source {
        "" if is_main => Err(damaged("its text is missing")),
        _ if source.is_empty() || declares('"') || declares('\'') => Ok(()),
        _ => Err(ErrorKind::Unsupported {
            found: "a Word file in Strict Open XML or another rare form",
            advice: "open it, and save it as an ordinary .docx",
        }),
    }
}
