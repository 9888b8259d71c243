//! Finds pandoc's tables by their rules, and cuts their lines into cells.

use std::ops::Range;

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag};
use unicode_width::UnicodeWidthChar;

use super::{Cell, Segment, Table};
use crate::read::markdown::{OPTIONS, front_matter};

/// Drawing a line takes the square of its columns in time.
const MOST_COLUMNS: usize = 100;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Kind {
    Grid,
    /// Each line is a row.
    Simple,
    /// Blank lines part the rows.
    Multiline,
}

/// The tables of `source`, which has these `lines`. Their cells are added to `cells`.
pub(super) fn tables(source: &str, lines: &[Range<usize>], cells: &mut Vec<Cell>) -> Vec<Table> {
    let texts: Vec<_> = lines.iter().map(|line| source[line.clone()].trim_end()).collect();
    let start = front_matter(source).unwrap_or(0);
    let (mut tables, mut literal) = (Vec::new(), None);
    let mut index = lines.partition_point(|line| line.start < start);
    let first = index;
    while index < texts.len() {
        let opens_block = index == first || texts[index - 1].is_empty();
        let Some((kind, length)) = opens_block.then(|| shape(&texts[index..])).flatten() else {
            index += 1;
            continue;
        };
        let (own, offset) = (index..index + length, lines[index].start);
        let literal = literal.get_or_insert_with(|| literal_blocks(source));
        let next = literal.get(literal.partition_point(|block| block.end <= offset));
        let is_shown = next.is_none_or(|block| !block.contains(&offset));
        // The width of a tab is for its reader to say.
        if is_shown && !texts[own.clone()].iter().any(|text| text.contains('\t')) {
            tables.extend(table(kind, own, &texts, lines, cells));
        }
        index += length;
    }
    tables
}

/// Fenced code and comments, in which a table is only text.
fn literal_blocks(source: &str) -> Vec<Range<usize>> {
    let events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let blocks = events.filter(|(event, _)| {
        matches!(event, Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(_)) | Tag::HtmlBlock))
    });
    blocks.map(|(_, range)| range).collect()
}

/// How many runs of dashes `line` has, if it has nothing else.
fn dashes(line: &str) -> usize {
    let runs = || line.split_ascii_whitespace();
    let is_rule = runs().all(|run| run.len() > 1 && run.bytes().all(|byte| byte == b'-'));
    if is_rule { runs().count() } else { 0 }
}

fn is_border(line: &str) -> bool {
    let line = line.trim_start();
    line.len() > 2 && line.starts_with('+') && line.chars().all(|c| "+-=:".contains(c))
}

/// The kind of the table that `lines` start with, and the number of its lines.
fn shape(lines: &[&str]) -> Option<(Kind, usize)> {
    let [first, second, ..] = *lines else { return None };
    if first.is_empty() || second.is_empty() {
        return None;
    }
    let block = &lines[..lines.iter().take_while(|line| !line.is_empty()).count()];
    let next_rule = |from: usize| (from..lines.len()).find(|&it| dashes(lines[it]) > 0);
    let closed = |rule: usize| {
        let last = next_rule(rule + 1).filter(|&it| lines[it].len().abs_diff(first.len()) <= 2)?;
        let is_multiline = rule > 0 || last > block.len();
        Some((if is_multiline { Kind::Multiline } else { Kind::Simple }, last + 1))
    };
    match dashes(first) {
        0 if is_border(first) => {
            let rows = block.iter().take_while(|it| it.trim_start().starts_with(['+', '|']));
            Some((Kind::Grid, rows.count()))
        }
        0 => (dashes(second) > 1 && block.len() > 2).then_some((Kind::Simple, block.len())),
        1 => closed(next_rule(1).filter(|&it| it < block.len() && dashes(lines[it]) > 1)?),
        _ => closed(0),
    }
}

/// Where the columns start: at the corners of a grid, or else with the runs of dashes.
fn column_starts(kind: Kind, texts: &[&str]) -> Vec<usize> {
    let mut starts: Vec<_> = if kind == Kind::Grid {
        let borders = texts.iter().filter(|it| is_border(it));
        borders.flat_map(|it| it.match_indices('+')).map(|it| it.0).collect()
    } else {
        let rule = texts.iter().find(|it| dashes(it) > 1).copied().unwrap_or_default();
        let later =
            rule.match_indices(" -").map(|it| it.0 + 1).skip(usize::from(rule.starts_with(' ')));
        later.chain([0]).collect()
    };
    starts.sort_unstable();
    starts.dedup();
    starts
}

/// The offset in `text` of each of the `starts` that it reaches.
fn offsets(text: &str, starts: &[usize]) -> Vec<usize> {
    let (mut offsets, mut width) = (Vec::new(), 0);
    for (at, c) in text.char_indices().filter(|it| it.1.width() != Some(0)) {
        while starts.get(offsets.len()).is_some_and(|&start| start <= width) {
            offsets.push(at);
        }
        width += c.width().unwrap_or(1);
    }
    offsets
}

/// The columns of each segment of the line `text`, and its place there.
fn cut(kind: Kind, text: &str, starts: &[usize]) -> Vec<(Range<usize>, Range<usize>)> {
    let offsets = offsets(text, starts);
    if kind != Kind::Grid {
        let ends = offsets.iter().copied().skip(1).chain([text.len()]);
        return (0..)
            .zip(&offsets)
            .zip(ends)
            .map(|((it, &at), end)| (it..it + 1, at..end))
            .collect();
    }
    // A cell that spans columns has no wall between them.
    let mut walls: Vec<_> =
        (0..).zip(offsets).filter(|it| text[it.1..].starts_with(['|', '+'])).collect();
    walls.dedup_by_key(|wall| wall.1);
    walls.windows(2).map(|it| (it[0].0..it[1].0, it[0].1 + 1..it[1].1)).collect()
}

fn table(
    kind: Kind,
    own: Range<usize>,
    texts: &[&str],
    lines: &[Range<usize>],
    cells: &mut Vec<Cell>,
) -> Option<Table> {
    let starts =
        Some(column_starts(kind, &texts[own.clone()])).filter(|it| it.len() <= MOST_COLUMNS)?;
    let (first_cell, mut rows) = (cells.len(), Vec::<Vec<Segment>>::new());
    for index in own.clone() {
        let (text, base) = (texts[index], lines[index].start);
        let above = rows.last().filter(|_| kind != Kind::Simple).map_or(&[][..], Vec::as_slice);
        let is_rule = kind != Kind::Grid && dashes(text) > 0;
        let segment = |(columns, range): (Range<usize>, Range<usize>)| {
            let (source, part) = (base + range.start..base + range.end, &text[range.clone()]);
            let is_border = kind == Kind::Grid && is_border(&text[range.start - 1..range.end]);
            if is_rule || is_border {
                return Segment { source, columns, cell: None };
            }
            let continued = above.iter().find(|it| it.columns == columns).and_then(|it| it.cell);
            let (cell, line) = continued.map_or((cells.len(), 0), |it| (it.0, it.1 + 1));
            cells.extend((line == 0).then(|| Cell { line: index, ..Cell::default() }));
            let indent = part.len() - part.trim_start_matches(' ').len();
            // In a grid, what is indented further than the first line belongs to a list there.
            let margin = match above.iter().find(|it| it.cell == continued) {
                Some(it) if kind == Kind::Grid && line > 0 => {
                    indent.min(cells[cell].parts[line - 1].start - it.source.start)
                }
                _ => indent,
            };
            let length = part[margin..].trim_end().len();
            cells[cell].parts.push(source.start + margin..source.start + margin + length);
            Segment { source, columns, cell: Some((cell, line)) }
        };
        let row = cut(kind, text, &starts).into_iter().map(segment).collect();
        rows.push(row);
    }
    Some(Table {
        source: lines[own.start].start..lines[own.end - 1].end,

        is_flush_right: flush_right(kind, &texts[own.clone()], &starts),
        lines: own,
        starts,
        rows,
        cells: first_cell..cells.len(),
    })
}

/// Whether the first text of each column starts behind its dashes' start, and ends with them.
fn flush_right(kind: Kind, texts: &[&str], starts: &[usize]) -> Vec<bool> {
    let mut is_flush_right = vec![false; starts.len()];
    let rule = texts.iter().find(|it| dashes(it) > 1).filter(|_| kind != Kind::Grid);
    if let Some((rule, head)) = rule.zip(texts.iter().find(|it| dashes(it) == 0)) {
        let ends = |text: &str| {
            let ends = |(_, range): (_, Range<usize>)| {
                let part = &text[range];
                (part.len() - part.trim_start().len(), part.trim_end().chars().count())
            };
            cut(kind, text, starts).into_iter().map(ends).collect::<Vec<_>>()
        };
        for ((is_so, rule), head) in is_flush_right.iter_mut().zip(ends(rule)).zip(ends(head)) {
            *is_so = head.0 > rule.0 && head.1 >= rule.1;
        }
    }
    is_flush_right
}
