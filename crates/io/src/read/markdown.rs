//! CommonMark, with what pandoc and GitHub add to it. Line ends inside a paragraph are kept, since
//! many lists have no blank lines.

use std::ops::Range;

use bibreformat_token::{Emphasis, Text};
use pulldown_cmark::{Event, LinkType, Options, Parser, Tag, TagEnd};
use rustc_hash::FxHashSet;

use super::html::{HtmlReader, is_known_tag};
use crate::line::{Cell, Line, LineCounter, Role};
use crate::{ErrorKind, Notice, NoticeKind, limits};

pub(crate) const OPTIONS: Options = Options::ENABLE_TABLES
    .union(Options::ENABLE_FOOTNOTES)
    .union(Options::ENABLE_MATH)
    .union(Options::ENABLE_HEADING_ATTRIBUTES);

pub(super) fn read(whole: &str) -> Result<(Vec<Line>, Vec<Notice>), ErrorKind> {
    if !is_within_limits(whole) {
        return Err(ErrorKind::TooMuchMarkup);
    }
    let (front, source) = whole.split_at(front_matter(whole).unwrap_or(0));
    let first_line = 1 + front.matches('\n').count();
    let mut events = Parser::new_ext(source, OPTIONS).into_offset_iter();
    let (mut reader, mut counter) =
        (Reader { source, ..Reader::default() }, LineCounter::new(source, first_line));
    for (event, range) in events.by_ref() {
        let number = counter.line_at(range.start);
        reader.read(event, range, number);
    }
    let (mut lines, mut notices) = reader.html.lines.finish();
    // `[2]: address "Title"` prints nothing, but people write references so.
    let mut definitions: Vec<_> = events.reference_definitions().iter().collect();
    definitions.retain(|(name, _)| !reader.used.contains(&name.to_lowercase()) && *name != "//");
    definitions.sort_by_key(|(_, definition)| definition.span.start);
    let mut counter = LineCounter::new(source, first_line);
    lines.extend(definitions.iter().map(|(name, definition)| {
        let words = [definition.title.as_deref().unwrap_or(""), &definition.dest].join(" ");
        let text = Text::from(words.split_whitespace().collect::<Vec<_>>().join(" "));
        let number = counter.line_at(definition.span.start);
        Line { text, number, gap: 1, label: Some(format!("[{name}]")), ..Line::default() }
    }));
    lines.retain(|line| !line.text.is_empty());
    lines.sort_by_key(|line| line.number);
    let kind = NoticeKind::OutsideList { last_line: first_line - 1 };
    notices.extend(front.lines().nth(1).map(|first| Notice::new(1, kind, first)));
    Ok((lines, notices))
}

/// The length of the settings in YAML or TOML that a file opens with.
pub(crate) fn front_matter(source: &str) -> Option<usize> {
    let mut lines = source.split_inclusive('\n');
    let fence = lines.next().filter(|line| matches!(line.trim_end(), "---" | "+++"))?;
    let (key, _) = lines.clone().next()?.split_once([':', '='])?;
    key.trim_end().chars().all(|c| c.is_alphanumeric() || "_-".contains(c)).then_some(())?;
    let mut length = fence.len();
    let is_end = |line: &&str| {
        length += line.len();
        [fence.trim_end(), "..."].contains(&line.trim_end())
    };
    lines.find(is_end).map(|_| length)
}

/// The parser makes a node for each line and mark, and may walk all open blocks at each line.
fn is_within_limits(source: &str) -> bool {
    let is_inline =
        |byte: &u8| matches!(byte, b'*' | b'_' | b'[' | b']' | b'`' | b'<' | b'&' | b'\\' | b'|');
    let (mut lines, mut marks, mut deepest) = (0, source.bytes().filter(is_inline).count(), 0);
    for opening in source.lines().map(opening) {
        lines += 1;
        deepest = deepest.max(opening.len());
        marks += opening.matches(['>', '-', '+', '.', ')']).count();
    }
    lines + marks <= limits::MARKDOWN_MARKS
        && deepest.saturating_mul(lines) <= limits::MARKDOWN_NESTING
}

/// The start of `line` that may open or continue lists, quotations and footnotes.
fn opening(line: &str) -> &str {
    let mut rest = line;
    loop {
        rest = rest.trim_start_matches(|c| " \t>-+*.)0123456789".contains(c));
        match rest.strip_prefix("[^").and_then(|name| name.split_once("]:")) {
            Some((_, note)) => rest = note,
            None => return &line[..line.len() - rest.len()],
        }
    }
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    html: HtmlReader,
    italics: usize,
    bolds: usize,
    is_struck: bool,
    images: usize,
    /// For each open list, its first number, if any, and how many items it has had.
    lists: Vec<(Option<u64>, u64)>,
    /// An item's marker. It goes into the text, as "2011." may only be the end of a wrapped line.
    marker: Option<String>,
    /// The names of the definitions that links use, in small letters.
    used: FxHashSet<String>,
    next_cell: Cell,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>, number: usize) {
        match event {
            Event::Start(tag) => self.start(tag, range, number),
            Event::End(tag) => self.end(tag),
            _ if self.images > 0 => {}
            Event::Text(text) => self.marked_text(&text, range.start, number),
            Event::Code(text) => self.text(&text, Emphasis::NONE, number),
            Event::InlineMath(_) | Event::DisplayMath(_) => self.formula(range, number),
            Event::InlineHtml(tag) if is_known_tag(&tag) => {
                self.text("", Emphasis::NONE, number);
                self.html.read(&tag, number);
            }
            Event::InlineHtml(text) => self.text(&text, Emphasis::NONE, number),
            Event::SoftBreak | Event::HardBreak => self.line_break(range.end),
            _ => {}
        }
    }

    fn start(&mut self, tag: Tag, range: Range<usize>, number: usize) {
        let written = &self.source[range];
        match tag {
            Tag::Emphasis => self.italics += 1,
            Tag::Strong => self.bolds += 1,
            // A rule straight after the last reference makes its whole paragraph a heading.
            Tag::Heading { level, .. } if written.lines().count() <= 2 => {
                self.html.lines.next.role = Role::Heading(level as u8);
            }
            Tag::List(first) => {
                self.html.lines.end_paragraph();
                self.lists.push((first, 0));
            }
            Tag::Item => self.marker = self.marker_of(written.trim_start()),
            Tag::FootnoteDefinition(name) => self.html.lines.next.label = Some(format!("[{name}]")),
            Tag::HtmlBlock => self.html.read(written, number),
            Tag::TableHead | Tag::TableRow => self.next_cell = Cell { row: number, column: 0 },
            Tag::TableCell => {
                self.html.lines.cell = Some(self.next_cell);
                self.next_cell.column += 1;
            }
            Tag::Link { link_type, dest_url, id, .. } => {
                // A bare `[2]` cites a reference, which its definition then is.
                if link_type != LinkType::Shortcut || id.parse::<u32>().is_err() {
                    self.used.insert(id.to_lowercase());
                }
                self.text("", Emphasis::NONE, number);
                self.html.lines.start_link(dest_url.into_string());
            }
            Tag::Image { id, .. } => {
                self.used.insert(id.to_lowercase());
                self.images += 1;
                if !self.html.lines.is_in_link() {
                    self.html.lines.doubt(NoticeKind::Picture, written, number);
                }
            }
            _ => {}
        }
    }

    fn marker_of(&mut self, item: &str) -> Option<String> {
        let (first, count) = self.lists.last_mut()?;
        *count += 1;
        let Some(first) = *first else { return item.get(..1).map(|bullet| format!("{bullet} ")) };
        let (digits, rest) = item.split_at(item.find(['.', ')'])?);
        // Writing the same number throughout is Markdown's way to have them counted.
        let number = digits.parse().ok().filter(|&number| number != first);
        Some(format!("{}{} ", number.unwrap_or(first + *count - 1), &rest[..1]))
    }

    fn end(&mut self, tag: TagEnd) {
        match tag {
            TagEnd::Emphasis => self.italics -= 1,
            TagEnd::Strong => self.bolds -= 1,
            TagEnd::List(_) => drop(self.lists.pop()),
            TagEnd::Link => self.html.lines.end_link(),
            TagEnd::Image => self.images -= 1,
            _ => {
                self.html.close_all();
                self.html.lines.end_paragraph();
                self.is_struck = false;
            }
        }
    }

    fn formula(&mut self, range: Range<usize>, number: usize) {
        let written = &self.source[range.clone()];
        // As pandoc has it, "$5–$10" is no formula.
        if self.source[range.end..].starts_with(|c: char| c.is_ascii_digit()) {
            return self.text(written, Emphasis::NONE, number);
        }
        let decoded = self.html.tex.decode(written);
        decoded.text.runs().for_each(|(run, emphasis)| self.text(run, emphasis, number));
        if !decoded.unknown.is_empty() {
            self.html.lines.doubt(NoticeKind::UnknownCommand, &decoded.unknown.join(" "), number);
        }
    }

    /// Adds `text`, which starts at `offset`, and follows the marks in it that the parser leaves:
    /// `~~struck~~`, `^raised^`, `~lowered~` and spans such as `[Name]{.smallcaps}` or `[]{#anchor}`.
    fn marked_text(&mut self, text: &str, offset: usize, number: usize) {
        let written = &self.source[offset..];
        // An entity is no mark, and a block of code has none.
        if !written.starts_with(text) || text.contains('\n') {
            return self.text(text, Emphasis::NONE, number);
        }
        let (mut done, mut at) = (0, 0);
        while let Some(found) = text[at..].find(['^', '~', '{']) {
            at += found;
            let (rest, before) = (&text[at..], &self.source[..offset + at]);
            let is_escaped = before.ends_with('\\') || before.ends_with("\\]");
            let strikes = rest.starts_with("~~")
                && (self.is_struck
                    || written[at + 2..].split_once("~~").is_some_and(|it| !it.0.contains('\n')));
            let (script, span) = (script(rest), attributes(rest).filter(|_| before.ends_with(']')));
            if is_escaped || !(strikes || span.is_some() || script.is_some()) {
                at += 1;
                continue;
            }
            self.text(&text[done..at], Emphasis::NONE, number);
            at += match script {
                Some((run, emphasis)) => {
                    self.text(run, emphasis, number);
                    run.len() + 2
                }
                None if strikes => {
                    self.is_struck ^= true;
                    2
                }
                None if let Some(span) = span
                    && self.end_span(span.contains(".smallcaps")) =>
                {
                    span.len()
                }
                None => {
                    self.text("{", Emphasis::NONE, number);
                    1
                }
            };
            done = at;
        }
        self.text(&text[done..], Emphasis::NONE, number);
    }

    /// Takes off the brackets that the line ends with, and tells whether it has any.
    fn end_span(&mut self, has_small_caps: bool) -> bool {
        const LONGEST_LINE: usize = 4096;
        let lines = &mut self.html.lines;
        let text = &lines.next.text;
        let inner = text
            .as_str()
            .strip_suffix(']')
            .filter(|it| it.len() < LONGEST_LINE && !lines.is_in_link());
        let is_unlinked =
            |&open: &usize| lines.next.links.last().is_none_or(|link| link.span.end <= open);
        let Some(open) = inner.and_then(|inner| inner.rfind('[')).filter(is_unlinked) else {
            return false;
        };
        let mut restyled = text.slice(0..open);
        for (run, emphasis) in text.runs_in((open + 1..text.len() - 1).into()) {
            restyled.push(
                run,
                Emphasis { small_caps: has_small_caps || emphasis.small_caps, ..emphasis },
            );
        }
        lines.next.text = restyled;
        true
    }

    fn text(&mut self, text: &str, own: Emphasis, first_line: usize) {
        let emphasis = Emphasis { italic: self.italics % 2 == 1, bold: self.bolds > 0, ..own };
        if let Some(marker) = self.marker.take() {
            self.html.lines.push(&marker, Emphasis::NONE, first_line);
        }
        if self.is_struck {
            return self.html.lines.strike(text, first_line);
        }
        for (number, line) in (first_line..).zip(text.split('\n')) {
            if number > first_line {
                self.html.lines.end_line();
            }
            self.html.push(line, emphasis, number);
        }
    }

    fn line_break(&mut self, next_line: usize) {
        self.html.lines.end_line();
        let next = &self.source[next_line..];
        self.html.lines.next.indent = next.len() - next.trim_start_matches([' ', '\t']).len();
    }
}

/// The id and the classes in braces that `text` starts with.
pub(crate) fn attributes(text: &str) -> Option<&str> {
    const LONGEST: usize = 200;
    let end = text.bytes().take(LONGEST).position(|byte| byte == b'}')?;
    Some(&text[..=end]).filter(|it| it.starts_with("{#") || it.starts_with("{."))
}

/// The raised or lowered run that `text` starts with. Addresses and TeX's ties have these marks
/// too, so it may hold only letters, digits and signs.
fn script(text: &str) -> Option<(&str, Emphasis)> {
    let emphasis = if text.starts_with('^') { Emphasis::RAISED } else { Emphasis::LOWERED };
    let (mark, rest) = text.split_at(1);
    let after = rest.trim_start_matches(|c: char| c.is_alphanumeric() || "+-−–,()".contains(c));
    let run = &rest[..rest.len() - after.len()];
    (mark != "{" && !run.is_empty() && after.starts_with(mark)).then_some((run, emphasis))
}
