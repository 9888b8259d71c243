//! Excel workbooks: the cells of the first sheet that has references, or else a table. A line's number is that of its row.

use bibreformat_token::{Emphasis, Text};

use crate::line::{Cell, Line, LineBuilder};
use crate::package::Package;
use crate::split::is_reference;
use crate::word::styles::{Formatting, Properties, Styles};
use crate::xml::{Element, Xml};
use crate::{ErrorKind, Notice, NoticeKind, limits};

/// The runs of a string. One without emphasis of its own has that of its cell.
type Runs = Vec<(String, Option<Emphasis>)>;

#[derive(Clone, Copy, Default)]
struct CellFormat {
    emphasis: Emphasis,
    /// A number is shown as a date, with leading zeros or the like.
    changes_numbers: bool,
}

pub(super) fn read(
    package: &mut Package,
    main: &str,
) -> Result<(Vec<Line>, Vec<Notice>), ErrorKind> {
    let strings = shared_strings(&package.part("xl/sharedStrings.xml")?)?;
    let formats = cell_formats(&package.part("xl/styles.xml")?)?;
    let (source, parts) = (package.part(main)?, package.relationships(main)?);
    let (mut xml, root) = Xml::new(&source);
    let (mut best, mut notices) = (None::<(_, String, Vec<Line>)>, Vec::new());
    let mut allowance = limits::WORD_XML_BYTES;
    while let Some(element) = xml.descendant(&root)? {
        let is_shown =
            element.name() == "sheet" && element.get("state").is_none_or(|it| it == "visible");
        let Some(part) = element.get("id").filter(|_| is_shown).and_then(|id| parts.get(&id))
        else {
            continue;
        };
        let lines = cells(&package.part(&part.part("xl"))?, &strings, &formats, &mut allowance)?;
        if !lines.is_empty() {
            let name = element.get("name").unwrap_or_default();
            let mut sheet = Some((merit(&lines), name, lines));
            if best.as_ref().map(|best| best.0) < sheet.as_ref().map(|sheet| sheet.0) {
                std::mem::swap(&mut best, &mut sheet);
            }
            notices.extend(sheet.map(|(_, name, _)| Notice::new(1, NoticeKind::Sheet, &name)));
        }
    }
    Ok((best.map(|best| best.2).unwrap_or_default(), notices))
}

/// A cover sheet has no references, and seldom a second column.
fn merit(lines: &[Line]) -> (bool, bool) {
    let references = lines.iter().filter(|line| is_reference(line.as_str())).count();
    (references > 1, lines.windows(2).any(|pair| pair[0].number == pair[1].number))
}

fn cells(
    sheet: &str,
    strings: &[Runs],
    formats: &[CellFormat],
    allowance: &mut usize,
) -> Result<Vec<Line>, ErrorKind> {
    let ((mut xml, root), mut lines) = (Xml::new(sheet), LineBuilder::default());
    let mut cell = Cell::default();
    while let Some(element) = xml.descendant(&root)? {
        if element.name() == "row" {
            cell = Cell {
                row: element.number("r").map_or(cell.row + 1, |row| row as usize),
                column: 0,
            };
        } else if element.name() == "c" {
            cell.column = element.get("r").and_then(|name| column_of(&name)).unwrap_or(cell.column);
            let format = element
                .number("s")
                .and_then(|it| formats.get(it as usize))
                .copied()
                .unwrap_or_default();
            let (text, is_number) = value(&mut xml, &element, strings, format.emphasis)?;
            // Many cells can name one long string.
            *allowance = allowance
                .checked_sub(text.len())
                .ok_or(ErrorKind::TooLarge(limits::WORD_XML_BYTES))?;
            lines.cell = Some(cell);
            lines.append(&text, cell.row);
            if is_number && format.changes_numbers {
                lines.doubt(NoticeKind::NumberFormat, text.as_str(), cell.row);
            }
            lines.end_paragraph();
            cell.column += 1;
        }
    }
    Ok(lines.finish().0)
}

/// The column of a cell's name, such as 1 for `B7`.
fn column_of(name: &str) -> Option<usize> {
    let letters = name.bytes().take_while(u8::is_ascii_uppercase).take(3);
    letters.fold(0, |column, letter| column * 26 + usize::from(letter - b'A') + 1).checked_sub(1)
}

/// The text of `cell`, and whether it is stored as a number.
fn value(
    xml: &mut Xml,
    cell: &Element,
    strings: &[Runs],
    own: Emphasis,
) -> Result<(Text, bool), ErrorKind> {
    let text = |runs: &Runs| {
        // A whole cell in bold or italics is the table's design, not the reference's.
        let own = if runs.len() > 1 { own } else { Emphasis::NONE };
        runs.iter().map(|(run, emphasis)| (run, emphasis.unwrap_or(own))).collect()
    };
    while let Some(element) = xml.child(cell)? {
        let stored = match element.name() {
            "is" => return Ok((text(&runs(xml, &element)?), false)),
            "v" => xml.text(&element)?,
            _ => continue,
        };
        return Ok(match (cell.get("t").as_deref(), stored.parse::<f64>()) {
            (Some("s"), _) => (
                stored
                    .parse()
                    .ok()
                    .and_then(|it: usize| strings.get(it))
                    .map(text)
                    .unwrap_or_default(),
                false,
            ),
            (Some("b"), _) => (if stored == "0" { "FALSE" } else { "TRUE" }.into(), false),
            // Excel stores seventeen digits, and shows fifteen.
            (None | Some("n"), Ok(number)) => {
                (format!("{number:.14e}").parse().unwrap_or(number).to_string().into(), true)
            }
            _ => (unescaped(&stored).into(), false),
        });
    }
    Ok((Text::new(), false))
}

fn shared_strings(source: &str) -> Result<Vec<Runs>, ErrorKind> {
    let ((mut xml, root), mut strings) = (Xml::new(source), Vec::new());
    while let Some(element) = xml.descendant(&root)? {
        if element.name() == "si" {
            if strings.len() == limits::LINES {
                return Err(ErrorKind::TooManyLines);
            }
            strings.push(runs(&mut xml, &element)?);
        }
    }
    Ok(strings)
}

fn runs(xml: &mut Xml, parent: &Element) -> Result<Runs, ErrorKind> {
    let (mut all, mut emphasis) = (Runs::new(), None);
    while let Some(element) = xml.child(parent)? {
        match element.name() {
            "r" => all.extend(runs(xml, &element)?),
            "rPr" => emphasis = Some(font(xml, &element)?),
            "t" => all.push((unescaped(&xml.text(&element)?), emphasis)),
            _ => {}
        }
    }
    all.retain(|run| !run.0.is_empty());
    Ok(all)
}

/// Excel names the properties of a font as Word does.
fn font(xml: &mut Xml, element: &Element) -> Result<Emphasis, ErrorKind> {
    Ok(Styles::default().look(&Properties::read(xml, element)?, &Formatting::default()).emphasis)
}

/// Excel writes a carriage return as `_x000D_`, and an underscore before such text as `_x005F_`.
fn unescaped(stored: &str) -> String {
    let mut parts = stored.split("_x005F_").map(|part| part.replace("_x000D_", ""));
    let first = parts.next().unwrap_or_default();
    parts.fold(first, |text, part| text + "_" + &part)
}

fn cell_formats(source: &str) -> Result<Vec<CellFormat>, ErrorKind> {
    let (mut xml, root) = Xml::new(source);
    let (mut fonts, mut formats) = (Vec::new(), Vec::new());
    // General, whole numbers, and text.
    let mut plain = vec![0, 1, 49];
    while let Some(list) = xml.descendant(&root)? {
        while matches!(list.name(), "numFmts" | "fonts" | "cellXfs")
            && let Some(element) = xml.child(&list)?
        {
            let number_format = element.number("numFmtId").unwrap_or(0);
            match element.name() {
                "font" => fonts.push(font(&mut xml, &element)?),
                "numFmt"
                    if plain.len() < 8
                        && element.get("formatCode").is_some_and(|it| it == "General") =>
                {
                    plain.push(number_format);
                }
                "xf" => formats.push(CellFormat {
                    emphasis: element
                        .number("fontId")
                        .and_then(|it| fonts.get(it as usize))
                        .copied()
                        .unwrap_or_default(),
                    changes_numbers: !plain.contains(&number_format),
                }),
                _ => {}
            }
        }
    }
    Ok(formats)
}
