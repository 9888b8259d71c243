//! Pandoc's grid, simple and multiline tables, whose columns are set by the places of characters.
//!
//! A cell may be wrapped over lines that it shares with others. So the text of each is copied out
//! to stand behind the file, where it is read and edited like any other. A table with a changed
//! cell is then drawn again.

mod find;

use std::ops::Range;

use unicode_width::UnicodeWidthStr;

use crate::document::splice::Splices;

/// Ends each cell's text. No text file has it.
const END: char = '\0';

#[derive(Default)]
pub(super) struct Tables {
    tables: Vec<Table>,
    cells: Vec<Cell>,
    /// The text of all cells.
    pub text: String,
    /// The length of the file, and so the offset of `text`.
    base: usize,
}

struct Table {
    /// The indexes of its lines.
    lines: Range<usize>,
    source: Range<usize>,

    /// Where each column starts, in widths of a letter.
    starts: Vec<usize>,
    /// Whether each column has its heading flush right only, which is how it is aligned.
    is_flush_right: Vec<bool>,
    /// The segments of each line.
    rows: Vec<Vec<Segment>>,
    /// The indexes of its cells.
    cells: Range<usize>,
}

/// What one line has of a cell or of a rule. In a grid it starts behind a wall.
struct Segment {
    source: Range<usize>,
    columns: Range<usize>,
    /// The index of its cell, and of its line in that.
    cell: Option<(usize, usize)>,
}

#[derive(Default)]
struct Cell {
    /// The index of its first line in the file.
    line: usize,
    /// Its text on each of its lines, without the margin.
    parts: Vec<Range<usize>>,
    /// Where the copy of its text stands.
    copy: Range<usize>,
}

impl Tables {
    /// The tables of the Markdown `source`, which has these `lines`.
    pub fn of(source: &str, lines: &[Range<usize>]) -> Self {
        let mut all = Self { base: source.len(), ..Self::default() };
        all.tables = find::tables(source, lines, &mut all.cells);
        for cell in &mut all.cells {
            let start = all.base + all.text.len();
            all.text += &Vec::from_iter(cell.parts.iter().map(|it| &source[it.clone()])).join("\n");
            cell.copy = start..all.base + all.text.len();
            all.text.push(END);
        }
        all
    }

    /// Where each stands in the file.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        self.tables.iter().map(|table| table.source.clone())
    }

    /// For each cell, where its table starts and where the copy of its text stands.
    pub fn cells(&self) -> impl Iterator<Item = (usize, Range<usize>)> {
        self.tables.iter().flat_map(|table| {
            self.cells[table.cells.clone()].iter().map(|it| (table.source.start, it.copy.clone()))
        })
    }

    /// The line, counted from 1, that `offset` was copied from, if it is in the copy of a cell.
    pub fn line_of(&self, offset: usize) -> Option<usize> {
        let before = self.text.as_bytes().get(..offset.checked_sub(self.base)?)?;
        let cell = self.cells.get(self.cells.partition_point(|it| it.copy.end < offset))?;
        let breaks = memchr::memchr_iter(b'\n', &before[cell.copy.start - self.base..]).count();
        Some(cell.line + 1 + breaks)
    }

    /// Carries the `splices` in the copies of cells over to the tables of `source`, which has these `lines`.
    pub fn redraw(&self, source: &str, lines: &[Range<usize>], splices: &mut Splices) {
        let Some(revised) = splices.apply(source, self.base..source.len()) else { return };
        let texts: Vec<_> = revised.split(END).collect();
        let is_changed = |cell: usize| texts[cell] != &source[self.cells[cell].copy.clone()];
        let texts_by_line: Vec<Vec<_>> = texts.iter().map(|it| it.split('\n').collect()).collect();
        for table in self.tables.iter().filter(|table| table.cells.clone().any(is_changed)) {
            let drawing = Drawing { table, source, cells: &self.cells, texts: &texts_by_line };
            let growth = drawing.growth();
            for (line, row) in table.lines.clone().zip(&table.rows).filter(|it| !it.1.is_empty()) {
                match drawing.line(lines[line].clone(), row, &growth) {
                    // A blank line would end the row.
                    new if new.is_empty() => splices.delete(lines[line - 1].end..lines[line].end),
                    new => splices.replace(lines[line].clone(), new),
                }
            }
        }
    }
}

/// A table with new text in its cells. Columns that are too narrow for it grow; none shrinks.
struct Drawing<'a> {
    table: &'a Table,
    source: &'a str,
    cells: &'a [Cell],
    /// The new lines of each cell. An edit may join lines, but adds none.
    texts: &'a [Vec<&'a str>],
}

impl Drawing<'_> {
    /// The margin of a cell's segment, and its old and its new text.
    fn texts(&self, segment: &Segment) -> Option<[&str; 3]> {
        let (cell, line) = segment.cell?;
        let old = self.cells[cell].parts[line].clone();
        let new = self.texts[cell].get(line).copied().unwrap_or_default();
        Some([&self.source[segment.source.start..old.start], &self.source[old], new])
    }

    /// How much wider each column must be.
    fn growth(&self) -> Vec<usize> {
        let Table { starts, rows, .. } = self.table;
        let mut growth = vec![0; starts.len()];
        for segment in rows.iter().flatten() {
            let Range { start, end } = segment.columns;
            // Without walls, the last column takes all the rest of a line.
            let Some(([margin, old, new], next)) = self.texts(segment).zip(starts.get(end)) else {
                continue;
            };
            let room = next - starts[start] + growth[start..end].iter().sum::<usize>();
            // A grid has a wall and a space. Elsewhere, text must end before the dashes to stay flush left.
            let wanted = margin.len() + new.width() + 2;
            growth[end - 1] += if new == old { 0 } else { wanted.saturating_sub(room) };
        }
        growth
    }

    fn line(&self, line: Range<usize>, row: &[Segment], growth: &[usize]) -> String {
        let Table { starts, is_flush_right, .. } = self.table;
        let (mut out, mut done) = (String::new(), line.start);
        for segment in row {
            let Range { start, end } = segment.columns;
            let extra: usize = growth[start..end].iter().sum();
            let old = &self.source[segment.source.clone()];
            out.push_str(&self.source[done..segment.source.start]);
            done = segment.source.end;
            match (self.texts(segment), old.find(['-', '='])) {
                (Some([margin, old, new]), _) if is_flush_right[start] => {
                    let margin = (margin.len() + old.width() + extra).saturating_sub(new.width());
                    out.extend([&" ".repeat(margin), new]);
                }
                (Some([margin, _, new]), _) => out.extend([margin, new]),
                (None, Some(at)) => {
                    out.extend([&old[..at], &old[at..=at].repeat(extra), &old[at..]])
                }
                (None, None) => out.push_str(old),
            }
            let next = starts.get(end).map_or(0, |it| it + growth[..end].iter().sum::<usize>());
            out.push_str(&" ".repeat(next.saturating_sub(out.width())));
        }
        (out + &self.source[done..line.end]).trim_end().into()
    }
}
