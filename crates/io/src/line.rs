//! What every reader makes of a file, and the splitter takes.

use bibreformat_token::{Emphasis, Span, Text};

use crate::{Notice, NoticeKind, limits};

/// A longer line is a paragraph of its own, and not one that was wrapped.
pub(crate) const LONGEST_WRAPPED_LINE: usize = 160;

/// What the markup says a line is.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Role {
    #[default]
    Body,
    /// A heading of this level, 1 being the highest.
    Heading(u8),
    /// The start of a paragraph in a bibliography style.
    Reference,
    /// Navigation, front matter or hidden text, which is no part of any list.
    Aside,
}

/// The place of a line in a table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Cell {
    /// Counted through all tables of the file.
    pub row: usize,
    pub column: usize,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Link {
    /// Its place in the line as that was read.
    pub span: Span,
    /// Its text, which outlasts changes to the line.
    pub shown: String,
    pub target: String,
    /// A site has added it to the reference, as with "Google Scholar".
    pub is_service: bool,
}

/// A line or paragraph that is not blank, without white space at its ends.
#[derive(Debug, Default)]
pub(crate) struct Line {
    pub text: Text,
    pub number: usize,
    pub indent: usize,
    /// The blank lines and paragraph ends before it.
    pub gap: u8,
    pub starts_page: bool,
    pub role: Role,
    /// An automatic number or bullet, which is not in the text.
    pub label: Option<String>,
    /// It stands in an item of a web page's list.
    pub is_item: bool,
    /// It stands in the same item, cell or note as the line before.
    pub is_continuation: bool,
    pub cell: Option<Cell>,
    /// In order, and none inside another.
    pub links: Vec<Link>,
    pub doubts: Vec<Notice>,
}

impl Line {
    pub fn as_str(&self) -> &str {
        self.text.as_str()
    }
}

/// The gap that even the lines of one reference have between them.
pub(crate) fn tightest_gap(lines: &[Line]) -> u8 {
    lines.iter().skip(1).map(|line| line.gap).min().unwrap_or(0)
}

/// Collects lines from runs of text and breaks.
#[derive(Default)]
pub(crate) struct LineBuilder {
    lines: Vec<Line>,
    /// The line being written.
    pub next: Line,
    /// The cell that text now goes into.
    pub cell: Option<Cell>,
    /// The start and the target of the link that is open.
    link: Option<(usize, String)>,
    /// The text of the line that is struck through, and where it starts.
    struck: Option<(usize, String)>,
    /// What was left out of lines that have nothing else.
    notices: Vec<Notice>,
}

impl LineBuilder {
    pub fn reserve(&mut self, lines: usize) {
        self.lines.reserve(lines);
    }

    pub fn is_blank(&self) -> bool {
        self.next.text.is_empty()
    }

    /// The number of lines that are ended.
    pub fn count(&self) -> usize {
        self.lines.len()
    }

    pub fn relabel(&mut self, index: usize, label: String) {
        if let Some(line) = self.lines.get_mut(index).filter(|line| line.label.is_some()) {
            line.label = Some(label);
        }
    }

    pub fn append(&mut self, text: &Text, number: usize) {
        text.runs().for_each(|(run, emphasis)| self.push(run, emphasis, number));
    }

    pub fn doubt(&mut self, kind: NoticeKind, excerpt: &str, number: usize) {
        const MOST: usize = 8;
        if self.next.doubts.len() < MOST {
            self.next.doubts.push(Notice::new(number, kind, excerpt));
        }
    }

    /// Raises a doubt about the place where the line now ends.
    pub fn doubt_last_word(&mut self, kind: NoticeKind, number: usize) {
        let text = self.next.as_str();
        let tail = &text[text.floor_char_boundary(text.len().saturating_sub(30))..];
        let words =
            tail.split_once(' ').filter(|_| tail.len() < text.len()).map_or(tail, |it| it.1);
        let excerpt = String::from(words);
        self.doubt(kind, &excerpt, number);
    }

    /// Leaves out `run`, which is struck through.
    pub fn strike(&mut self, run: &str, number: usize) {
        self.struck.get_or_insert((number, String::new())).1.push_str(run);
    }

    pub fn is_in_link(&self) -> bool {
        self.link.is_some()
    }

    pub fn start_link(&mut self, target: String) {
        const MOST: usize = 512;
        self.end_link();
        self.link = (self.next.links.len() < MOST).then_some((self.next.text.len(), target));
    }

    pub fn end_link(&mut self) {
        let Some((start, target)) = self.link.take() else { return };
        let text = &self.next.as_str()[start..];
        let start = start + text.len() - text.trim_start_matches(is_space).len();
        let span = Span::new(start, start + text.trim_matches(is_space).len());
        // A link that is only an icon may still hold a DOI.
        let end = self.next.as_str().trim_end_matches(is_space).len();
        let span = if span.is_empty() { Span::new(end, end) } else { span };
        let shown = span.of(self.next.as_str()).into();
        self.next.links.push(Link { span, shown, target, is_service: span.is_empty() });
    }

    /// Adds `run`, which comes from line `number` of the file.
    pub fn push(&mut self, mut run: &str, emphasis: Emphasis, number: usize) {
        if self.is_blank() {
            run = self.take_indent(run);
            (self.next.number, self.next.cell) = (number, self.cell);
        }
        // A line end inside a run, as in `&#13;`, is only a space.
        match run.contains(['\n', '\r']) {
            true => self.next.text.push(&run.replace(['\n', '\r'], " "), emphasis),
            false => self.next.text.push(run, emphasis),
        }
    }

    /// Adds a whole line of plain text, without copying it if it can.
    pub fn push_line(&mut self, line: String, number: usize) {
        let trimmed = self.take_indent(&line).trim_end_matches(is_space);
        let ends_page = !trimmed.is_empty() && line.ends_with('\u{c}');
        self.next.text = if trimmed.len() == line.len() { line.into() } else { trimmed.into() };
        self.next.number = number;
        self.end_line();
        self.next.starts_page |= ends_page;
    }

    fn take_indent<'a>(&mut self, run: &'a str) -> &'a str {
        let rest = run.trim_start_matches(is_space);
        for c in run[..run.len() - rest.len()].chars() {
            match c {
                '\u{c}' => self.next.starts_page = true,
                '\t' => self.next.indent += 4,
                _ => self.next.indent += usize::from(c.is_whitespace()),
            }
        }
        rest
    }

    /// Ends the link and the struck text of the line. If it is blank, it has no entry to doubt.
    fn settle(&mut self) {
        self.end_link();
        if let Some((number, text)) = self.struck.take().filter(|it| !it.1.trim().is_empty()) {
            self.doubt(NoticeKind::StruckOut, &text, number);
        }
        if self.is_blank() {
            self.next.links.clear();
            let doubts = self.next.doubts.drain(..);
            self.notices.extend(doubts.filter(|doubt| doubt.kind == NoticeKind::StruckOut));
        }
    }

    pub fn end_line(&mut self) {
        self.settle();
        if self.is_blank() {
            self.next.gap = self.next.gap.saturating_add(1);
            self.next.indent = 0;
            return;
        }
        let mut line = std::mem::take(&mut self.next);
        let length = line.as_str().trim_end_matches(is_space).len();
        if length < line.text.len() {
            line.text = line.text.slice(0..length);
        }
        // One line too many is enough to have the file refused.
        if self.lines.len() <= limits::LINES {
            self.lines.push(line);
        }
    }

    /// Ends the line, if one is begun, and leaves a gap after it.
    pub fn end_paragraph(&mut self) {
        if self.is_blank() {
            self.settle()
        } else {
            self.end_line()
        }
        self.next.gap = self.next.gap.max(1);
    }

    pub fn finish(mut self) -> (Vec<Line>, Vec<Notice>) {
        self.end_line();
        (self.lines, self.notices)
    }
}

/// Joined files have byte order marks inside, web pages zero-width spaces, and DOS files a last ^Z.
pub(crate) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// Turns rising byte offsets into line numbers.
pub(crate) struct LineCounter<'a> {
    source: &'a str,
    offset: usize,
    line: usize,
}

impl<'a> LineCounter<'a> {
    pub fn new(source: &'a str, first_line: usize) -> Self {
        Self { source, offset: 0, line: first_line }
    }

    pub fn line_at(&mut self, offset: usize) -> usize {
        if let Some(passed) = self.source.as_bytes().get(self.offset..offset) {
            self.line += memchr::memchr_iter(b'\n', passed).count();
            self.offset = offset;
        }
        self.line
    }
}
