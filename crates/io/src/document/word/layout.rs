//! Where the text of each paragraph stands in the XML.

use std::ops::Range;

use bibreformat_token::{Emphasis, Span};
use rustc_hash::FxHashMap;

use crate::document::{Content, Field, OBJECT, Paragraph};
use crate::word::paragraphs::{self, NoteKind, Piece};
use crate::xml::Xml;

/// The index of a paragraph, and an offset in its text.
pub(super) type Place = (usize, usize);

#[derive(Default)]
pub(super) struct Layout {
    /// One for each paragraph.
    pub blocks: Vec<Block>,
    pub runs: Vec<Run>,
    pub items: Vec<Item>,
    /// In the order of their starts.
    pub wrappers: Vec<Wrapper>,
    /// In order, each with its target. That of a bookmark starts with `#`.
    pub links: Vec<(Range<Place>, String)>,
}

/// What a part of the file holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Story {
    Text,
    Notes(NoteKind),
    /// A header or a footer.
    Margin,
}

/// A `w:p`. Where tracked changes join several, it is the last.
#[derive(Default)]
pub(super) struct Block {
    pub xml: Range<usize>,
    pub properties: Option<Range<usize>>,
    pub items: Range<usize>,
    /// Its automatic number or bullet.
    pub label: Option<String>,
    /// The row and the column of its cell.
    pub cell: Option<(usize, usize)>,
}

pub(super) struct Run {
    pub xml: Range<usize>,
    pub properties: Option<Range<usize>>,
    pub items: Range<usize>,
    pub emphasis: Emphasis,
    /// The offset of the tracked insertion that it stands directly in.
    pub insertion: Option<usize>,
}

impl Layout {
    /// The links that lie wholly in `span` of a paragraph.
    pub fn links_in(&self, paragraph: usize, span: Span) -> impl Iterator<Item = (Span, &str)> {
        let first = self.links.partition_point(|it| it.0.start < (paragraph, span.start));
        let inside =
            self.links[first..].iter().take_while(move |it| it.0.end <= (paragraph, span.end));
        let links =
            inside.map(|(places, target)| (Span::new(places.start.1, places.end.1), &**target));
        links.filter(|(span, target)| !span.is_empty() && *target != "#")
    }
}

/// An element in a run, or an equation or mark between runs.
pub(super) struct Item {
    pub xml: Range<usize>,
    pub kind: ItemKind,
    pub run: Option<usize>,
    /// What it shows of its paragraph's text.
    pub span: Span,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum ItemKind {
    /// A `w:t`, which can be divided.
    Text,
    /// A tab, a break, a symbol or an equation.
    Atom,
    /// A picture, the mark of a note, or struck or deleted text. No edit removes it.
    Object,
    /// One end of a bookmark or a comment.
    Mark,
    Other,
}

/// A field, a link or a content control.
pub(super) struct Wrapper {
    pub start: Place,
    pub end: Place,
    pub markup: Markup,
    pub purpose: Purpose,
}

pub(super) enum Markup {
    /// The items up to the start of a field's result, and the one that ends it.
    Field { code: Range<usize>, end: usize },
    /// An element, and the one in it that holds the runs, which may be the same.
    Element { outer: Range<usize>, inner: Range<usize> },
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Purpose {
    /// A reference manager would write its own text here again.
    Managed,
    CrossReference,
    Other,
}

impl Purpose {
    fn of(code: &str) -> Self {
        let name = code.split_whitespace().next().unwrap_or_default();
        match name.to_ascii_uppercase().as_str() {
            "ADDIN" | "CITATION" | "BIBLIOGRAPHY" => Self::Managed,
            "REF" | "NOTEREF" => Self::CrossReference,
            name if name.starts_with("MENDELEY_") || name.starts_with("CITAVI") => Self::Managed,
            _ => Self::Other,
        }
    }
}

/// The name of the element that `xml` starts with, without its prefix.
pub(super) fn name(xml: &str) -> &str {
    let tag = xml[1..].split(|c: char| c.is_ascii_whitespace() || c == '>' || c == '/').next();
    tag.and_then(|tag| tag.rsplit(':').next()).unwrap_or_default()
}

/// An attribute of the first element in `xml` that is called `element`.
pub(super) fn attribute(xml: &str, element: &str, attribute: &str) -> Option<String> {
    let (mut xml, root) = Xml::new(xml);
    std::iter::from_fn(|| xml.descendant(&root).ok()?)
        .find(|it| it.name() == element)?
        .get(attribute)
}

/// The text inside the element `xml`.
pub(super) fn text(xml: &str) -> String {
    let (mut xml, root) = Xml::new(xml);
    xml.text(&root).unwrap_or_default()
}

/// What stands between the tags of the element at `range`. In `<w:p/>` it is the `/>`.
pub(super) fn inside(xml: &str, range: &Range<usize>) -> Range<usize> {
    let element = &xml[range.clone()];
    let content = start_tag(element).len();
    match element.rfind("</").filter(|&end| end >= content) {
        Some(end) => range.start + content..range.start + end,
        None => range.end - 2..range.end - 2,
    }
}

/// The tag that `xml` starts with.
pub(super) fn start_tag(xml: &str) -> &str {
    let (mut reader, root) = Xml::new(xml);
    drop(reader.descendant(&root));
    &xml[..reader.offset()]
}

struct OpenElement {
    start: usize,
    /// The length of the text, and the number of items, before it.
    offset: usize,
    items: usize,
    /// Its `pPr`, `rPr` or `sdtContent`.
    part: Option<Range<usize>>,
}

struct OpenField {
    start: Place,
    code_items: Range<usize>,
    code: String,
    data: Vec<String>,
}

#[derive(Default)]
pub(super) struct Builder {
    layout: Layout,
    content: Content,
    paragraph: Paragraph,
    block: Block,
    open: Vec<OpenElement>,
    /// How many elements were open with the run that is being read.
    run_depth: Option<usize>,
    fields: Vec<OpenField>,
    /// The start and the target of the link that is open.
    link: Option<(Place, String)>,
    /// The place of each note's mark.
    marks: FxHashMap<(NoteKind, u32), Place>,
}

impl Builder {
    /// Adds a paragraph of the part that starts at `base` of `xml`.
    pub fn add(&mut self, xml: &str, base: usize, read: &paragraphs::Paragraph, story: Story) {
        let first_item = self.layout.items.len();
        for piece in &read.pieces {
            let is_page_number = story == Story::Margin && self.is_in_page_number(xml);
            let (place, text) = (self.place(), &mut self.paragraph.text);
            match piece {
                Piece::Open(start) => self.open(xml, base + start),
                Piece::Close(end) => self.close(xml, base + end),
                Piece::Text(..) if is_page_number => {
                    text.push(OBJECT.encode_utf8(&mut [0; 4]), Emphasis::NONE)
                }
                Piece::Text(run, emphasis) => text.push(&run.replace('\n', " "), *emphasis),
                Piece::Break => text.push("\n", Emphasis::NONE),
                Piece::LinkStart(target) => self.link = Some((place, target.clone())),
                Piece::LinkEnd => self
                    .layout
                    .links
                    .extend(self.link.take().map(|(start, target)| (start..place, target))),
                Piece::UnknownSymbol => {}
                Piece::Struck(_) | Piece::Math(..) | Piece::Picture | Piece::Note(..) => {
                    text.push(OBJECT.encode_utf8(&mut [0; 4]), Emphasis::NONE);
                    if let Piece::Note(kind, id) = *piece {
                        self.marks.entry((kind, id)).or_insert(place);
                    }
                }
            }
        }
        let paragraphs = &mut self.content.paragraphs;
        let mark = match story {
            Story::Notes(kind) => read.note.and_then(|id| self.marks.get(&(kind, id))).copied(),
            _ => None,
        };
        let line =
            mark.and_then(|it| paragraphs.get(it.0)).map_or(paragraphs.len() + 1, |it| it.line);
        paragraphs.push(Paragraph {
            line,
            mark,
            is_in_table: read.cell.is_some(),
            is_in_margin: story == Story::Margin,
            ..std::mem::take(&mut self.paragraph)
        });
        self.layout.blocks.push(Block {
            items: first_item..self.layout.items.len(),
            label: read.label.clone(),
            cell: read.cell,
            ..std::mem::take(&mut self.block)
        });
    }

    pub fn finish(mut self) -> (Layout, Content) {
        self.layout.wrappers.sort_by_key(|wrapper| wrapper.start);
        self.content.fields.sort_by_key(|field| (field.paragraph, field.span.start));
        (self.layout, self.content)
    }

    fn place(&self) -> Place {
        (self.content.paragraphs.len(), self.paragraph.text.len())
    }

    /// Whether a field that counts pages is open. In brackets, its result would pass for a citation.
    fn is_in_page_number(&self, xml: &str) -> bool {
        let simple =
            self.open.iter().map(|it| &xml[it.start..]).filter(|it| name(it) == "fldSimple");
        let mut simple = simple.filter_map(|it| attribute(it, "fldSimple", "instr"));
        let counts_pages = |code: &str| {
            let name = code.split_whitespace().next().unwrap_or_default();
            ["PAGE", "NUMPAGES", "SECTIONPAGES"].iter().any(|it| it.eq_ignore_ascii_case(name))
        };
        self.fields.last().is_some_and(|it| counts_pages(&it.code))
            || simple.any(|it| counts_pages(&it))
    }

    fn open(&mut self, xml: &str, start: usize) {
        let (offset, items) = (self.paragraph.text.len(), self.layout.items.len());
        self.open.push(OpenElement { start, offset, items, part: None });
        if self.run_depth.is_none() && name(&xml[start..]) == "r" {
            self.run_depth = Some(self.open.len());
        }
    }

    fn close(&mut self, xml: &str, end: usize) {
        let Some(element) = self.open.pop() else { return };
        let (range, depth) = (element.start..end, self.open.len() + 1);
        let (source, span) =
            (&xml[range.clone()], Span::new(element.offset, self.paragraph.text.len()));
        let kind = match (name(source), self.run_depth) {
            (_, Some(run)) if depth > run + 1 => return,
            (_, Some(run)) if depth == run => return self.end_run(xml, element, end),
            ("rPr", Some(_)) | ("pPr" | "sdtContent", None) => {
                return self
                    .open
                    .last_mut()
                    .into_iter()
                    .for_each(|it| it.part = Some(range.clone()));
            }
            ("p", None) if depth == 1 => {
                return (self.block.xml, self.block.properties) = (range, element.part);
            }
            ("hyperlink" | "fldSimple" | "sdt", None) => {
                return self.end_wrapper(source, element, end);
            }
            ("oMath", None) => ItemKind::Atom,
            ("del" | "moveFrom", None) => ItemKind::Object,
            ("bookmarkStart" | "bookmarkEnd" | "commentRangeStart" | "commentRangeEnd", None)
            | ("commentReference", Some(_)) => ItemKind::Mark,
            (_, None) => return,
            ("fldChar" | "instrText", Some(_)) => {
                self.field_part(source);
                ItemKind::Other
            }
            _ if span.is_empty() => ItemKind::Other,
            _ if span.of(self.paragraph.text.as_str()).contains(OBJECT) => ItemKind::Object,
            ("t", Some(_)) => ItemKind::Text,
            _ => ItemKind::Atom,
        };
        let run = self.run_depth.map(|_| self.layout.runs.len());
        self.layout.items.push(Item { xml: range, kind, run, span });
    }

    fn end_run(&mut self, xml: &str, element: OpenElement, end: usize) {
        self.run_depth = None;
        let parent = self.open.last().map(|it| it.start);
        self.layout.runs.push(Run {
            xml: element.start..end,
            properties: element.part,
            items: element.items..self.layout.items.len(),
            emphasis: self.paragraph.text.emphasis_at(element.offset),
            insertion: parent.filter(|&it| matches!(name(&xml[it..]), "ins" | "moveTo")),
        });
    }

    fn end_wrapper(&mut self, source: &str, element: OpenElement, end: usize) {
        let code = match name(source) {
            "sdt" => attribute(source, "tag", "val"),
            _ => attribute(start_tag(source), "fldSimple", "instr"),
        };
        let outer = element.start..end;
        let markup = Markup::Element { inner: element.part.unwrap_or(outer.clone()), outer };
        self.wrap((self.place().0, element.offset), markup, code.unwrap_or_default(), Vec::new());
    }

    fn field_part(&mut self, source: &str) {
        let (item, place) = (self.layout.items.len(), self.place());
        let kind = (name(source) == "fldChar").then(|| attribute(source, "fldChar", "fldCharType"));
        match kind.as_ref().map(|kind| kind.as_deref().unwrap_or("end")) {
            None => {
                self.fields.last_mut().into_iter().for_each(|it| it.code.push_str(&text(source)))
            }
            Some("begin") => {
                let data =
                    Some(text(source)).filter(|it| !it.trim().is_empty()).into_iter().collect();
                self.fields.push(OpenField {
                    start: place,
                    code_items: item..item,
                    code: String::new(),
                    data,
                });
            }
            Some("separate") => {
                self.fields.last_mut().into_iter().for_each(|it| it.code_items.end = item + 1)
            }
            Some(_) => {
                let Some(OpenField { start, code_items, code, mut data }) = self.fields.pop()
                else {
                    return;
                };
                match self.fields.last_mut().filter(|outer| outer.code_items.is_empty()) {
                    // EndNote keeps its records in a field inside the code.
                    Some(outer) => outer.data.append(&mut data),
                    None => {
                        self.wrap(start, Markup::Field { code: code_items, end: item }, code, data)
                    }
                }
            }
        }
    }

    fn wrap(&mut self, start: Place, markup: Markup, code: String, data: Vec<String>) {
        let (end, purpose) = (self.place(), Purpose::of(&code));
        if start == end || matches!(&markup, Markup::Field { code, .. } if code.is_empty()) {
            return;
        }
        if purpose == Purpose::Managed && start.0 == end.0 {
            self.content.fields.push(Field {
                paragraph: start.0,
                span: Span::new(start.1, end.1),
                code,
                data,
            });
        }
        self.layout.wrappers.push(Wrapper { start, end, markup, purpose });
    }
}
