//! The paragraphs of a document as Word shows them, with tracked changes accepted.

use bibreformat_token::{Emphasis, Text};
use rustc_hash::FxHashMap;

use super::fields::{Fields, Instruction, link_target};
use super::math;
use super::numbering::Numbering;
use super::styles::{Formatting, Look, Properties, Purpose, Styles};
use crate::ErrorKind;
use crate::font::Font;
use crate::package::Relationship;
use crate::xml::{Element, Xml};

#[derive(Default)]
pub(crate) struct Paragraph {
    pub pieces: Vec<Piece>,
    /// Its automatic number or bullet.
    pub label: Option<String>,
    pub purpose: Purpose,
    /// The row, counted through all tables, and the column of the cell that it is in.
    pub cell: Option<(usize, usize)>,
    /// The id of the footnote or endnote that it is in.
    pub note: Option<u32>,
}

pub(crate) enum Piece {
    Text(String, Emphasis),
    Struck(String),
    /// An equation, and whether its layout is kept.
    Math(Text, bool),
    /// The text before has a character whose meaning is not known.
    UnknownSymbol,
    Picture,
    Break,
    LinkStart(String),
    LinkEnd,
    Note(NoteKind, u32),
    /// An element starts at this offset of the part. The pieces up to its `Close` come from it.
    Open(usize),
    /// The offset behind the innermost open element.
    Close(usize),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum NoteKind {
    Footnote,
    Endnote,
}

/// What the paragraphs of a part refer to.
pub(crate) struct Context<'c> {
    pub styles: &'c Styles,
    pub numbering: &'c mut Numbering,
    pub relationships: &'c FxHashMap<String, Relationship>,
    /// Whether [`Piece::Open`] and [`Piece::Close`] are wanted.
    pub locates: bool,
}

/// Hands each paragraph of the part `source` to `visit`. Those of a text box follow the one that
/// holds it.
pub(crate) fn read(
    source: &str,
    context: Context,
    visit: &mut dyn FnMut(Paragraph),
) -> Result<(), ErrorKind> {
    let (xml, root) = Xml::new(source);
    let mut reader = Reader {
        xml,
        context,
        visit,
        pieces: Vec::new(),
        boxed: Vec::new(),
        in_box: false,
        fields: Fields::default(),
        rows: 0,
        cell: None,
        note: None,
    };
    reader.blocks(&root)
}

struct Reader<'a, 'c> {
    xml: Xml<'a>,
    context: Context<'c>,
    visit: &'c mut dyn FnMut(Paragraph),
    /// Those of the paragraph being read.
    pieces: Vec<Piece>,
    /// The paragraphs of its text boxes.
    boxed: Vec<Paragraph>,
    in_box: bool,
    fields: Fields,
    rows: usize,
    cell: Option<(usize, usize)>,
    note: Option<u32>,
}

impl<'a> Reader<'a, '_> {
    /// Reads the paragraphs and tables in `parent`, whatever wraps them.
    fn blocks(&mut self, parent: &Element) -> Result<(), ErrorKind> {
        while let Some(element) = self.xml.child(parent)? {
            match element.name() {
                "p" => self.paragraph(&element)?,
                "tr" => {
                    self.rows += 1;
                    let outer = self.cell.replace((self.rows, 0));
                    self.blocks(&element)?;
                    self.cell = outer;
                }
                "tc" | "footnote" | "endnote" | "body" => {
                    self.note = element.number("id").or(self.note);
                    self.blocks(&element)?;
                    // The last paragraph has none to run on into.
                    if !self.pieces.is_empty() {
                        self.end_paragraph(&Formatting::default());
                    }
                    self.cell = self.cell.map(|(row, column)| (row, column + 1));
                }
                "AlternateContent" => self.alternative(&element, Self::blocks)?,
                "del" | "moveFrom" => {}
                _ => self.blocks(&element)?,
            }
        }
        Ok(())
    }

    /// Reads the choice for text boxes, which is understood, or else what older programs are given.
    fn alternative(
        &mut self,
        parent: &Element,
        read: impl FnOnce(&mut Self, &Element<'a>) -> Result<(), ErrorKind>,
    ) -> Result<(), ErrorKind> {
        while let Some(element) = self.xml.child(parent)? {
            if element.get("Requires").is_none_or(|it| matches!(it.as_str(), "wps" | "wpg" | "wpc"))
            {
                return read(self, &element);
            }
        }
        Ok(())
    }

    fn paragraph(&mut self, parent: &Element) -> Result<(), ErrorKind> {
        let (mut formatting, mut runs_on) = (Formatting::default(), false);
        self.open(parent);
        while let Some(element) = self.xml.child(parent)? {
            self.open(&element);
            if element.name() == "pPr" {
                let properties = Properties::read(&mut self.xml, &element)?;
                (formatting, runs_on) =
                    (self.context.styles.resolve(&properties), properties.runs_on);
            } else {
                self.inline(&element, &formatting)?;
            }
            self.close(&element)?;
        }
        self.close(parent)?;
        self.fields.end_paragraph();
        if !runs_on {
            self.end_paragraph(&formatting);
        }
        Ok(())
    }

    fn open(&mut self, element: &Element) {
        if self.context.locates {
            self.pieces.push(Piece::Open(element.start));
        }
    }

    fn close(&mut self, element: &Element) -> Result<(), ErrorKind> {
        if self.context.locates {
            self.pieces.push(Piece::Close(self.xml.end_of(element)?));
        }
        Ok(())
    }

    fn end_paragraph(&mut self, formatting: &Formatting) {
        let level = formatting.level.unwrap_or(0);
        let paragraph = Paragraph {
            pieces: std::mem::take(&mut self.pieces),
            label: formatting.list.and_then(|list| self.context.numbering.next_label(list, level)),
            purpose: formatting.purpose.unwrap_or_default(),
            cell: self.cell,
            note: self.note,
        };
        if self.in_box {
            return self.boxed.push(paragraph);
        }
        (self.visit)(paragraph);
        self.boxed.drain(..).for_each(&mut *self.visit);
    }

    fn inlines(&mut self, parent: &Element, paragraph: &Formatting) -> Result<(), ErrorKind> {
        while let Some(element) = self.xml.child(parent)? {
            self.open(&element);
            self.inline(&element, paragraph)?;
            self.close(&element)?;
        }
        Ok(())
    }

    fn inline(&mut self, element: &Element, paragraph: &Formatting) -> Result<(), ErrorKind> {
        let target = match element.name() {
            "r" => return self.run(element, paragraph),
            "oMath" => return self.equation(element),
            "AlternateContent" => {
                return self.alternative(element, |it, choice| it.inlines(choice, paragraph));
            }
            // `rt` is the reading that stands above a name in Japanese or Chinese.
            "del" | "moveFrom" | "rt" => return Ok(()),
            "hyperlink" => {
                let outside = element.get("id").and_then(|id| self.context.relationships.get(&id));
                Some(link_target(
                    outside.map_or("", |it| &it.target),
                    element.get("anchor").as_deref(),
                ))
            }
            "fldSimple" => match element.get("instr").and_then(|code| Instruction::of(&code)) {
                Some(Instruction::Link(target)) => Some(target),
                _ => None,
            },
            _ => None,
        };
        let is_link = target.is_some();
        self.pieces.extend(target.map(Piece::LinkStart));
        self.inlines(element, paragraph)?;
        self.pieces.extend(is_link.then_some(Piece::LinkEnd));
        Ok(())
    }

    fn equation(&mut self, element: &Element) -> Result<(), ErrorKind> {
        let (formula, is_whole) = math::read(&mut self.xml, element)?;
        self.pieces.push(Piece::Math(formula.to_text(), is_whole));
        Ok(())
    }

    fn run(&mut self, parent: &Element, paragraph: &Formatting) -> Result<(), ErrorKind> {
        let look = self.context.styles.look(&Properties::default(), paragraph);
        self.run_content(parent, paragraph, look)
    }

    fn run_content(
        &mut self,
        parent: &Element,
        paragraph: &Formatting,
        mut look: Look,
    ) -> Result<(), ErrorKind> {
        while let Some(element) = self.xml.child(parent)? {
            let note = |kind| element.number("id").map(|id| Piece::Note(kind, id));
            self.open(&element);
            match element.name() {
                "rPr" => {
                    look = self
                        .context
                        .styles
                        .look(&Properties::read(&mut self.xml, &element)?, paragraph)
                }
                "fldChar" => self.field_mark(&element, look),
                "instrText" => self.fields.add_code(&self.xml.text(&element)?),
                _ if look.is_hidden || self.fields.hide_text() => {}
                "t" => {
                    let text = self.xml.text(&element)?;
                    self.text(text, look);
                }
                "tab" | "ptab" => self.text("\t".into(), look),
                "noBreakHyphen" => self.text("-".into(), Look { font: Font::Text, ..look }),
                "br" | "cr" => self.pieces.push(Piece::Break),
                "sym" => {
                    let code =
                        element.get("char").and_then(|code| u32::from_str_radix(&code, 16).ok());
                    self.symbol(
                        code.and_then(char::from_u32),
                        &element.get("font").unwrap_or_default(),
                        look,
                    );
                }
                "footnoteReference" => self.pieces.extend(note(NoteKind::Footnote)),
                "endnoteReference" => self.pieces.extend(note(NoteKind::Endnote)),
                "ruby" => self.inlines(&element, paragraph)?,
                "drawing" | "pict" | "object" => self.drawing(&element)?,
                "AlternateContent" => self
                    .alternative(&element, |it, choice| it.run_content(choice, paragraph, look))?,
                _ => {}
            }
            self.close(&element)?;
        }
        Ok(())
    }

    fn field_mark(&mut self, element: &Element, look: Look) {
        match element.get("fldCharType").as_deref() {
            Some("begin") => self.fields.begin(),
            Some("separate") => self.pieces.extend(self.fields.separate()),
            _ => match self.fields.end() {
                Some(Instruction::Link(_)) => self.pieces.push(Piece::LinkEnd),
                Some(Instruction::Symbol(code, font)) => self.symbol(Some(code), &font, look),
                Some(Instruction::Equation) => self.pieces.push(Piece::Picture),
                None => {}
            },
        }
    }

    fn symbol(&mut self, code: Option<char>, font: &str, look: Look) {
        self.text(String::from_iter(code), Look { font: Font::named(font), ..look });
    }

    fn text(&mut self, stored: String, look: Look) {
        let is_plain = look.font == Font::Text && memchr::memchr(0xef, stored.as_bytes()).is_none();
        let (text, is_known) = if is_plain { (stored, true) } else { look.font.read(&stored) };
        self.pieces.push(if look.is_struck {
            Piece::Struck(text)
        } else {
            Piece::Text(text, look.emphasis)
        });
        self.pieces.extend((!is_known).then_some(Piece::UnknownSymbol));
    }

    /// Reads the text boxes of a drawing. One that has none, and stands in the line, is a picture.
    fn drawing(&mut self, parent: &Element) -> Result<(), ErrorKind> {
        let mut is_picture = true;
        while let Some(element) = self.xml.descendant(parent)? {
            match element.name() {
                "anchor" => is_picture = false,
                "txbxContent" => {
                    let (pieces, fields) =
                        (std::mem::take(&mut self.pieces), std::mem::take(&mut self.fields));
                    let (cell, in_box) =
                        (self.cell.take(), std::mem::replace(&mut self.in_box, true));
                    self.blocks(&element)?;
                    if !self.pieces.is_empty() {
                        self.end_paragraph(&Formatting::default());
                    }
                    (self.pieces, self.fields, self.cell, self.in_box) =
                        (pieces, fields, cell, in_box);
                    is_picture = false;
                }
                _ => {}
            }
        }
        self.pieces.extend(is_picture.then_some(Piece::Picture));
        Ok(())
    }
}
