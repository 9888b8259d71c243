//! Where the text of a paragraph stands in its source.

use std::ops::Range;

use bibreformat_token::{Emphasis, Span};

use crate::document::Paragraph;
use crate::document::splice::Splices;

#[derive(Default)]
pub(super) struct Block {
    /// They tile the text. There is at least one.
    stretches: Vec<Stretch>,
    /// In the order of their starts.
    wrappers: Vec<Wrapper>,
    pub is_html: bool,
}

/// Text that is its source byte for byte if both are as long, and else cannot be divided.
struct Stretch {
    span: Span,
    source: Range<usize>,
}

/// Markup around some text, as for emphasis or a link.
pub(super) struct Wrapper {
    pub span: Span,
    pub marks: [Range<usize>; 2],
    /// Where it leads, if it is a link.
    pub target: Option<String>,
}

impl Stretch {
    fn source_of(&self, span: Span) -> Range<usize> {
        if self.span.len() != self.source.len() {
            return self.source.clone();
        }
        let at = |offset: usize| {
            self.source.start + offset.clamp(self.span.start, self.span.end) - self.span.start
        };
        at(span.start)..at(span.end)
    }
}

impl Block {
    pub fn source(&self) -> Range<usize> {
        self.stretches[0].source.start..self.stretches[self.stretches.len() - 1].source.end
    }

    pub fn source_at(&self, offset: usize) -> usize {
        let index = self.stretches.partition_point(|it| it.span.end <= offset);
        self.stretches
            .get(index)
            .map_or(self.source().end, |it| it.source_of(Span::new(offset, offset)).start)
    }

    /// Deletes the source of `span` and the markup that is around no more than that. Gives the
    /// offsets before and behind it all.
    pub fn delete(&self, span: Span, splices: &mut Splices) -> Range<usize> {
        let first = self.stretches.partition_point(|it| it.span.end <= span.start);
        let stretches = self.stretches[first..].iter().take_while(|it| it.span.start < span.end);
        let marks = self.wrappers_in(span).flat_map(|it| it.marks.clone());
        let (mut start, mut end) = (usize::MAX, 0);
        for range in stretches.map(|it| it.source_of(span)).chain(marks) {
            (start, end) = (start.min(range.start), end.max(range.end));
            splices.delete(range);
        }
        start..end
    }

    /// The target of the link in `span`, if that holds just one.
    pub fn only_link(&self, span: Span) -> Option<&str> {
        let mut targets = self.wrappers_in(span).filter_map(|it| it.target.as_deref());
        targets.next().filter(|_| targets.next().is_none())
    }

    fn wrappers_in(&self, span: Span) -> impl Iterator<Item = &Wrapper> {
        let first = self.wrappers.partition_point(|it| it.span.start < span.start);
        let wrappers = self.wrappers[first..].iter().take_while(move |it| it.span.start < span.end);
        wrappers.filter(move |it| it.span.end <= span.end)
    }
}

/// Collects paragraphs, and a block for each.
#[derive(Default)]
pub(super) struct Builder {
    pub paragraphs: Vec<Paragraph>,
    pub blocks: Vec<Block>,
    /// The paragraph being written.
    pub next: Paragraph,
    pub block: Block,
}

impl Builder {
    pub fn offset(&self) -> usize {
        self.next.text.len()
    }

    pub fn push(&mut self, text: &str, emphasis: Emphasis, source: Range<usize>) {
        if !text.is_empty() && !source.is_empty() {
            let span = Span::new(self.offset(), self.offset() + text.len());
            self.next.text.push(text, emphasis);
            self.block.stretches.push(Stretch { span, source });
        }
    }

    pub fn wrap(&mut self, wrapper: Wrapper) {
        self.block.wrappers.extend(Some(wrapper).filter(|it| !it.span.is_empty()));
    }

    pub fn end_paragraph(&mut self) {
        let (paragraph, mut block) =
            (std::mem::take(&mut self.next), std::mem::take(&mut self.block));
        if !paragraph.text.is_empty() {
            block.wrappers.sort_by_key(|wrapper| wrapper.span.start);
            self.paragraphs.push(paragraph);
            self.blocks.push(block);
        }
    }
}
