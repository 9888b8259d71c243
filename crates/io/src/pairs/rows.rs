//! Text to rows of cells.

use crate::line::LineCounter;
use crate::split::is_dated;
use crate::{Error, ErrorKind};

/// Cells past this many are not looked at, since the row is refused in any case.
const WIDEST: usize = 64;

/// A row that is not blank.
pub(super) struct Row {
    pub line: usize,
    pub cells: Vec<String>,
}

impl Row {
    fn new<'a>(line: usize, cells: impl Iterator<Item = &'a str>) -> Option<Self> {
        let row =
            Self { line, cells: cells.take(WIDEST).map(|cell| cell.replace('\n', " ")).collect() };
        Some(row).filter(|row| row.filled().next().is_some())
    }

    /// The columns that have text.
    pub fn filled(&self) -> impl Iterator<Item = usize> + use<'_> {
        (0..self.cells.len()).filter(|&column| !self.cell(column).trim().is_empty())
    }

    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }
}

pub(super) struct Table {
    pub rows: Vec<Row>,
    /// In words, for messages.
    pub separator: &'static str,
}

/// Quotation marks are text, unless the inputs are references in a spreadsheet's quotes.
pub(super) fn tab_separated(text: &str) -> Table {
    let rows = (1..).zip(text.lines()).filter_map(|(line, row)| Row::new(line, row.split('\t')));
    let mut rows: Vec<_> = rows.collect();
    let is_quoted = |row: &&Row| unquoted(row.cell(0)).is_some_and(|cell| is_reference(&cell));
    if rows.iter().filter(is_quoted).count() * 2 >= rows.len() {
        for cell in rows.iter_mut().flat_map(|row| &mut row.cells) {
            *cell = unquoted(cell).unwrap_or_else(|| std::mem::take(cell));
        }
    }
    Table { rows, separator: "a tab" }
}

fn unquoted(cell: &str) -> Option<String> {
    let inner = cell.strip_prefix('"')?.strip_suffix('"')?;
    inner.split("\"\"").all(|part| !part.contains('"')).then(|| inner.replace("\"\"", "\""))
}

pub(super) fn is_reference(cell: &str) -> bool {
    cell.len() > 35 && cell.contains([',', '.']) && is_dated(cell)
}

/// Reads CSV with the separator that cuts it best.
pub(super) fn spreadsheet(file: &str, text: &str) -> Result<Table, Error> {
    const SEPARATORS: [(u8, &str); 4] =
        [(b',', "a comma"), (b';', "a semicolon"), (b'\t', "a tab"), (b'|', "a bar")];
    // Excel's way to name the separator.
    let named = text.strip_prefix("sep=").and_then(|rest| rest.bytes().next());
    let start = named.map_or(0, |_| text.find('\n').unwrap_or(text.len()));
    let mut readings: Vec<_> = (SEPARATORS.into_iter())
        .filter(|&(byte, _)| named.is_none_or(|named| named == byte))
        .map(|(byte, separator)| {
            let (rows, unclosed) = quoted_rows(&text[start..], byte);
            (merit(&rows), Table { rows, separator }, unclosed)
        })
        .collect();
    readings.sort_by_key(|reading| std::cmp::Reverse(reading.0));
    let mut readings = readings.into_iter();
    match (readings.next(), readings.next()) {
        (Some((_, _, Some(line))), _) => Err(Error::at(file, line, ErrorKind::UnclosedQuote)),
        (Some((best, ..)), Some((second, ..))) if best == second && best.1 > 0 => {
            Err(Error::new(file, ErrorKind::AmbiguousSeparator))
        }
        (Some((_, table, None)), _) => Ok(table),
        (None, _) => Err(Error::at(file, 1, ErrorKind::AmbiguousSeparator)),
    }
}

/// A header settles it; then the rows with two cells count.
fn merit(rows: &[Row]) -> (bool, usize) {
    (
        super::columns::header(rows).is_some(),
        rows.iter().filter(|row| row.filled().count() == 2).count(),
    )
}

/// The rows, and the line of a quotation mark that is never closed.
fn quoted_rows(text: &str, separator: u8) -> (Vec<Row>, Option<usize>) {
    // Decoded text has no zero byte, so this last row is lost only in an open quotation.
    let text = format!("{text}\n\0");
    let mut builder = csv::ReaderBuilder::new();
    builder.delimiter(separator).has_headers(false).flexible(true);
    let mut lines = LineCounter::new(&text, 1);
    let mut rows = Vec::new();
    let (mut reader, mut record) = (builder.from_reader(text.as_bytes()), csv::StringRecord::new());
    while let Ok(true) = reader.read_record(&mut record) {
        let start = record.position().map_or(0, |position| position.byte() as usize);
        let line = lines.line_at(text.len() - text[start..].trim_start_matches('\n').len());
        match record.as_slice() {
            "\0" => {}
            all if all.ends_with('\0') => return (rows, Some(line)),
            _ => rows.extend(Row::new(line, record.iter())),
        }
    }
    (rows, None)
}
