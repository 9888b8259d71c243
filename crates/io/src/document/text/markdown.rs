//! The paragraphs of Markdown, with the places of their text.

use std::ops::Range;

use bibreformat_token::{Emphasis, Position, Span};
use pulldown_cmark::{Event, LinkType, Parser, Tag, TagEnd};
use rustc_hash::FxHashMap;

use super::block::{Builder, Wrapper};
use super::tables::Tables;
use crate::document::OBJECT;
use crate::read::markdown::{OPTIONS, front_matter};

/// How far the caret that ends raised text is looked for.
const LONGEST_RAISED: usize = 200;

/// The paragraphs, and the stretches that can be no part of the list: notes, code, definitions and
/// `tables`. The text of the cells of those is taken to stand behind the `whole` file.
pub(super) fn read(whole: &str, tables: &Tables) -> (Builder, Vec<Range<usize>>) {
    // The parser does not take a lone CR for a line end everywhere.
    let mut source = whole.replace("\r\n", "\0\n").replace('\r', "\n").replace('\0', "\r");
    for range in tables.ranges() {
        let blank = |byte| if byte == b'\n' { '\n' } else { ' ' };
        let blanks: String = source[range.clone()].bytes().map(blank).collect();
        source.replace_range(range, &blanks);
    }
    let source = &(source + &tables.text);
    let start = front_matter(&source[..whole.len()]).unwrap_or(0);
    let shifted = |range: Range<usize>| range.start + start..range.end + start;
    let mut events = Parser::new_ext(&source[start..whole.len()], OPTIONS).into_offset_iter();
    let mut reader = Reader { source, asides: tables.ranges().collect(), ..Reader::default() };
    let mut cells = tables.cells().peekable();
    for (event, range) in events.by_ref() {
        while let Some((_, cell)) = cells.next_if(|it| it.0 <= range.start + start) {
            reader.cell(cell);
        }
        reader.read(event, shifted(range));
    }
    cells.for_each(|(_, cell)| reader.cell(cell));
    let Reader { mut builder, mut asides, marks, notes, .. } = reader;
    asides.extend(events.reference_definitions().iter().map(|it| shifted(it.1.span.clone())));
    for (name, paragraphs) in notes {
        builder.paragraphs[paragraphs]
            .iter_mut()
            .for_each(|it| it.mark = marks.get(&name).copied());
    }
    (builder, asides)
}

#[derive(Default)]
struct Reader<'a> {
    source: &'a str,
    builder: Builder,
    /// The end of all that has been read.
    done: usize,
    open: Vec<Opening>,
    raised: Option<Opening>,
    italics: usize,
    bolds: usize,
    /// How many elements are open whose text is no prose.
    hidden: usize,
    is_in_table: bool,
    asides: Vec<Range<usize>>,
    /// The first mark of each note.
    marks: FxHashMap<String, (usize, usize)>,
    /// The paragraphs of each note.
    notes: Vec<(String, Range<usize>)>,
}

/// The mark that opens some markup, and the offset in the text where that starts.
struct Opening {
    mark: Range<usize>,
    offset: usize,
    /// Where it leads, if it opens a link.
    target: Option<String>,
}

impl Reader<'_> {
    fn read(&mut self, event: Event, range: Range<usize>) {
        match event {
            Event::Start(tag) => self.start(&tag, range),
            Event::End(tag) => self.end(tag, range),
            _ if self.hidden > 0 => {}
            Event::Text(text) => self.text(&text, range),
            Event::InlineHtml(_) => self.tag(range),
            Event::SoftBreak => self.line_break(range),
            Event::HardBreak => self.push("\n", range),
            Event::FootnoteReference(name) => {
                let place = (self.builder.paragraphs.len(), self.builder.offset());
                self.marks.entry(name.to_lowercase()).or_insert(place);
                self.object(range);
            }
            Event::Code(_) | Event::InlineMath(_) | Event::DisplayMath(_) => self.object(range),
            _ => {}
        }
    }

    /// Reads a cell of one of pandoc's tables, which is Markdown by itself.
    fn cell(&mut self, cell: Range<usize>) {
        self.end_paragraph();
        let (done, asides) = (self.done, self.asides.len());
        for (event, range) in
            Parser::new_ext(&self.source[cell.clone()], OPTIONS).into_offset_iter()
        {
            self.is_in_table = true;
            self.read(event, cell.start + range.start..cell.start + range.end);
        }
        (self.done, self.is_in_table) = (done, false);
        // The whole table is one already.
        self.asides.truncate(asides);
    }

    fn start(&mut self, tag: &Tag, range: Range<usize>) {
        let mut open = |length: usize| {
            self.done = range.start + length;
            let target = if let Tag::Link { dest_url, .. } = tag {
                Some(dest_url.to_string())
            } else {
                None
            };
            self.open.push(Opening {
                mark: range.start..self.done,
                offset: self.builder.offset(),
                target,
            });
        };
        match tag {
            Tag::Emphasis => {
                open(1);
                self.italics += 1;
            }
            Tag::Strong => {
                open(2);
                self.bolds += 1;
            }
            // The brackets of `[2]` are a citation's, whether or not it has a definition.
            Tag::Link { link_type: LinkType::Shortcut, .. } => {
                open(0);
                self.push("[", range.start..range.start + 1);
            }
            Tag::Link { .. } => open(1),
            Tag::Image { .. } => self.object(range.start..range.start + 2),
            Tag::CodeBlock(_) => {
                self.end_paragraph();
                self.hidden += 1;
                // People indent a list, which Markdown takes for code.
                self.asides
                    .extend(self.source[range.clone()].starts_with(['`', '~']).then_some(range));
            }
            Tag::HtmlBlock => {
                self.end_paragraph();
                self.html(range);
            }
            Tag::FootnoteDefinition(name) => {
                self.end_paragraph();
                let first = self.builder.paragraphs.len();
                self.notes.push((name.to_lowercase(), first..first));
                self.asides.push(range);
            }
            _ => {
                self.end_paragraph();
                self.is_in_table |= matches!(tag, Tag::Table(_));
            }
        }
    }

    fn end(&mut self, tag: TagEnd, range: Range<usize>) {
        match tag {
            TagEnd::Emphasis | TagEnd::Strong | TagEnd::Link => {
                self.italics -= usize::from(tag == TagEnd::Emphasis);
                self.bolds -= usize::from(tag == TagEnd::Strong);
                match self.open.pop() {
                    Some(opening) if opening.mark.is_empty() => {
                        self.push("]", range.end - 1..range.end)
                    }
                    Some(opening) => self.close(opening, self.done.min(range.end)..range.end),
                    None => {}
                }
            }
            TagEnd::Image => self.object(self.done.min(range.end)..range.end),
            _ => {
                self.end_paragraph();
                self.hidden -= usize::from(tag == TagEnd::CodeBlock);
                self.is_in_table &= tag != TagEnd::Table;
                if let Some(note) =
                    self.notes.last_mut().filter(|_| tag == TagEnd::FootnoteDefinition)
                {
                    note.1.end = self.builder.paragraphs.len();
                }
            }
        }
    }

    fn end_paragraph(&mut self) {
        self.raised = None;
        self.builder.next.is_in_table |= self.is_in_table;
        self.builder.end_paragraph();
    }

    fn close(&mut self, Opening { mark, offset, target }: Opening, end: Range<usize>) {
        self.done = end.end;
        let span = Span::new(offset, self.builder.offset());
        self.builder.wrap(Wrapper { span, marks: [mark, end], target });
    }

    fn push(&mut self, text: &str, source: Range<usize>) {
        let position = if self.raised.is_some() { Position::Raised } else { Position::Baseline };
        let (italic, bold) = (self.italics > 0, self.bolds > 0);
        self.done = source.end;
        self.builder.push(text, Emphasis { italic, bold, position, ..Emphasis::NONE }, source);
    }

    fn object(&mut self, source: Range<usize>) {
        self.push(OBJECT.encode_utf8(&mut [0; 4]), source);
    }

    /// A line end, with the indentation and the quotation marks of the next line.
    fn line_break(&mut self, range: Range<usize>) {
        let next = self.source[range.end..].trim_start_matches([' ', '\t', '>']);
        self.push("\n", range.start..self.source.len() - next.len());
    }

    fn text(&mut self, text: &str, Range { mut start, end }: Range<usize>) {
        if self.source[start..end] != *text {
            return self.push(text, start..end);
        }
        // The parser leaves the backslash out of an escaped character.
        if start > self.done
            && self.source[..start].ends_with('\\')
            && text.starts_with(|c: char| c.is_ascii_punctuation())
        {
            self.push(&text[..1], start - 1..start + 1);
            start += 1;
        }
        let (source, first) = (self.source, start);
        for at in source[first..end].match_indices('^').map(|it| first + it.0) {
            let mut ahead = self.source[at + 1..].chars().take(LONGEST_RAISED);
            let closes = self.raised.as_ref().is_some_and(|it| it.mark.len() == 1);
            if closes
                || self.raised.is_none()
                    && ahead.find(|&c| c == '^' || c.is_whitespace()) == Some('^')
            {
                self.push(&self.source[start..at], start..at);
                self.switch_raised(at..at + 1);
                start = at + 1;
            }
        }
        self.push(&self.source[start..end], start..end);
    }

    fn switch_raised(&mut self, mark: Range<usize>) {
        self.done = mark.end;
        match self.raised.take() {
            Some(opening) => self.close(opening, mark),
            None => {
                self.raised = Some(Opening { mark, offset: self.builder.offset(), target: None })
            }
        }
    }

    fn tag(&mut self, range: Range<usize>) {
        let tag = self.source[range.clone()].to_ascii_lowercase();
        self.done = range.end;
        if tag == if self.raised.is_some() { "</sup>" } else { "<sup>" } {
            self.switch_raised(range);
        } else if tag.starts_with("<br") {
            self.object(range);
        }
    }

    /// Reads the text between the tags of a block of HTML. Each cell is a paragraph.
    fn html(&mut self, Range { mut start, end }: Range<usize>) {
        let opening = self.source[start..end].trim_start().to_ascii_lowercase();
        if ["<!", "<?", "<script", "<style", "<pre"].iter().any(|it| opening.starts_with(it)) {
            return;
        }
        while start < end {
            let open = self.source[start..end].find('<').map_or(end, |at| start + at);
            let close = self.source[open..end].find('>').map_or(end, |at| open + at + 1);
            if self.builder.offset() > 0 || !self.source[start..open].trim().is_empty() {
                self.builder.block.is_html = true;
                self.push(&self.source[start..open], start..open);
            }
            if ["</td", "</th", "</p", "</li", "</div"]
                .iter()
                .any(|it| self.source[open..close].starts_with(it))
            {
                self.builder.next.is_in_table = self.source[open..].starts_with("</t");
                self.end_paragraph();
            }
            self.tag(open..close);
            start = close;
        }
    }
}
