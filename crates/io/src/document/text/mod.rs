//! Manuscripts that are text files: plain text, Markdown and LaTeX.

mod block;
mod charset;
mod keys;
pub(super) mod latex;
mod markdown;
mod markup;
mod plain;
mod tables;

use std::io::Read;
use std::ops::Range;
use std::path::Path;

use bibreformat_transform::latex::spell_formulas;

use super::splice::Splices;
use super::{Content, Edit, NewEntry, Paragraph, Revision, Written, find_list, links};
use crate::entry::ListBuilder;
use crate::label::is_bullet;
use crate::line::{LONGEST_WRAPPED_LINE, Line};
use crate::package::read_up_to;
use crate::{Encoding, Error, ErrorKind, Format, Split, WordTest, limits, read, write};
use block::{Block, Builder};
use charset::Charset;
use markup::Habits;
use tables::Tables;

pub(super) struct TextFile {
    pub format: Format,
    /// The file, and behind it the text of the cells of `tables`.
    source: String,
    tables: Tables,
    charset: Charset,
    /// Each line without its end.
    lines: Vec<Range<usize>>,
    /// One for each paragraph.
    blocks: Vec<Block>,
    /// The numbers of the lines of each entry.
    extents: Vec<Vec<usize>>,
    /// The items of LaTeX's `thebibliography`.
    items: Option<Range<usize>>,
}

impl TextFile {
    pub fn read(
        name: &str,
        folder: Option<&Path>,
        bytes: impl Read,
        format: Option<Format>,
        encoding: Encoding,
        is_word: Option<WordTest>,
    ) -> Result<(Self, Content), Error> {
        let named = |kind| Error::new(name, kind);
        let bytes = read_up_to(bytes, limits::MARKUP_BYTES).map_err(|it| named(it.into()))?;
        let bytes = bytes.ok_or_else(|| named(ErrorKind::ManuscriptTooLarge))?;
        let charset::Decoded { source, lines, charset, guess } =
            charset::decode(name, &bytes, encoding)?;
        let format = format.unwrap_or_else(|| read::format_of(&lines));
        if format == Format::Html {
            let (found, advice) = ("a manuscript in HTML", "save it as .docx or Markdown");
            return Err(named(ErrorKind::Unsupported { found, advice }));
        }
        let (tables, blocks, extents, items) = Default::default();
        let mut file = Self {
            format,
            lines: lines_of(&source),
            source,
            tables,
            charset,
            blocks,
            extents,
            items,
        };
        let mut list = ListBuilder::default();
        list.notices.extend(guess);
        let content = match read::text(lines, Some(format)).map_err(named)? {
            read::Content::Items(items, _) => {
                let mut links = Vec::new();
                list.follows_links = true;
                for (entry, own) in items {
                    list.push(entry, &own);
                    links.push(own);
                }
                // A link can be written again only where the paper has the command for one.
                if !file.source.contains("\\href") && !file.source.contains("hyperref") {
                    links.clear();
                }
                let list = list.finish();
                file.items = Some(latex::items(&file.source, &file.lines).map_err(named)?);
                let (keys, includes) = keys::read(&file.source, folder);
                Content { keys, includes, list, links, ..Content::default() }
            }
            _ if format == Format::Bbl => Content::default(),
            read::Content::Plain(lines) => file.plain(lines, is_word, list),
            read::Content::Lines(lines, _) => file.markdown(lines, is_word, list).map_err(named)?,
        };
        Ok((file, content))
    }

    fn plain(&mut self, lines: Vec<Line>, is_word: Option<WordTest>, list: ListBuilder) -> Content {
        let content = self.find_list(lines, is_word, list);
        let mut is_prose: Vec<_> =
            self.lines.iter().map(|it| !self.source[it.clone()].trim().is_empty()).collect();
        self.extents.iter().flatten().for_each(|&number| is_prose[number - 1] = false);
        let lines: Vec<_> = self.lines.iter().zip(is_prose).collect();
        let mut builder = Builder::default();
        let wrapped =
            lines.chunk_by(|line, next| line.1 && next.1 && line.0.len() <= LONGEST_WRAPPED_LINE);
        for group in wrapped.filter(|group| group[0].1) {
            let range = group[0].0.start..group[group.len() - 1].0.end;
            plain::add(&mut builder, &self.source, range);
        }
        Content { paragraphs: self.take_paragraphs(builder), ..content }
    }

    fn markdown(
        &mut self,
        mut lines: Vec<Line>,
        is_word: Option<WordTest>,
        mut list: ListBuilder,
    ) -> Result<Content, ErrorKind> {
        self.tables = Tables::of(&self.source, &self.lines);
        let (builder, asides) = markdown::read(&self.source, &self.tables);
        self.source.push_str(&self.tables.text);
        let mut is_aside = vec![false; self.lines.len() + 1];
        for range in asides.into_iter().filter(|range| !range.is_empty()) {
            is_aside[self.line_of(range.start)..=self.line_of(range.end - 1)].fill(true);
        }
        lines.retain(|line| is_aside.get(line.number) == Some(&false));
        read::tidy(&mut lines, Split::Auto, &mut list.notices);
        let content = self.find_list(lines, is_word, list);
        let mut paragraphs = self.take_paragraphs(builder);
        let listed: Vec<_> = self.extents.iter().flatten().copied().collect();
        for (paragraph, block) in paragraphs.iter_mut().zip(&self.blocks) {
            let next = listed.get(listed.partition_point(|&number| number < paragraph.line));
            paragraph.is_in_list =
                next.is_some_and(|&it| it <= self.line_of(block.source().end - 1));
        }
        let is_marked_up = |(paragraph, block): (&Paragraph, &Block)| {
            paragraph.is_in_list && (paragraph.is_in_table || block.is_html)
        };
        if !listed.is_sorted_by(|a, b| a < b)
            || paragraphs.iter().zip(&self.blocks).any(is_marked_up)
        {
            let found = "a manuscript whose list is a table or HTML";
            return Err(ErrorKind::Unsupported {
                found,
                advice: "give each reference a paragraph",
            });
        }
        Ok(Content { paragraphs, ..content })
    }

    fn find_list(
        &mut self,
        lines: Vec<Line>,
        is_word: Option<WordTest>,
        list: ListBuilder,
    ) -> Content {
        let (content, extents) = find_list(lines, is_word, list);
        self.extents = extents;
        self.extents.iter_mut().for_each(Vec::dedup);
        content
    }

    fn take_paragraphs(&mut self, builder: Builder) -> Vec<Paragraph> {
        let mut paragraphs = builder.paragraphs;
        self.blocks = builder.blocks;
        for (index, paragraph) in paragraphs.iter_mut().enumerate() {
            paragraph.line = self.line_at(index, 0);
        }
        paragraphs
    }

    pub fn line_at(&self, paragraph: usize, offset: usize) -> usize {
        self.line_of(self.blocks[paragraph].source_at(offset))
    }

    fn line_of(&self, offset: usize) -> usize {
        let in_file = || self.lines.partition_point(|line| line.start <= offset);
        self.tables.line_of(offset).unwrap_or_else(in_file)
    }

    pub fn write(&self, content: &Content, revision: &Revision) -> Written {
        let mut splices = Splices::default();
        let habits = (self.format == Format::Markdown).then(|| Habits::of(&self.source));
        for edit in &revision.edits {
            if content.paragraphs[edit.paragraph].text.slice(edit.span) != edit.text {
                self.edit(edit, habits.as_ref(), &mut splices);
            }
        }
        self.tables.redraw(&self.source, &self.lines, &mut splices);
        let mut markdown = write::markdown::Markdown::default();
        for (place, entry) in revision.entries.iter().enumerate().take(self.extents.len()) {
            let old = &content.list.entries[place];
            let label = entry.label.as_deref().or(old.label.as_deref().filter(|it| is_bullet(it)));
            if (label, &entry.text) != (old.label.as_deref(), &old.text) {
                let new = match self.format {
                    Format::Markdown => {
                        self.markdown_entry(content, place, label, entry, &mut markdown)
                    }
                    _ => self.plain_entry(place, label, entry),
                };
                self.replace_lines(&self.extents[place], new, &mut splices);
            }
        }
        if let Some((items, new)) = self.items.clone().zip(revision.bibliography.as_deref()) {
            splices.replace(items, latex::items_of(new).replace('\n', self.line_end()));
        }
        let file = 0..self.source.len() - self.tables.text.len();
        let revised = splices.apply(&self.source, file.clone());
        self.charset.encode(revised.as_deref().unwrap_or(&self.source[file]))
    }

    /// `habits` are those of a Markdown file. Any other is plain text.
    fn edit(&self, edit: &Edit, habits: Option<&Habits>, splices: &mut Splices) {
        let (block, mut new) = (&self.blocks[edit.paragraph], String::new());
        let replaced = block.delete(edit.span, splices);
        let link = block.only_link(edit.span).and_then(|it| links::citation(&edit.text, it));
        // A link straight behind an exclamation mark would be a picture.
        let link =
            link.filter(|it| it.span.start > 0 || !self.source[..replaced.start].ends_with('!'));
        match (link, habits) {
            (Some(link), _) => markup::linked(&mut new, &edit.text, &[link], false),
            (_, Some(habits)) => {
                new = habits.write(&edit.text, block.is_html, &self.source[replaced.end..])
            }
            _ => new = edit.text.to_string(),
        }
        splices.insert(replaced.start, new);
    }

    fn markdown_entry(
        &self,
        content: &Content,
        place: usize,
        label: Option<&str>,
        NewEntry { text, origin, .. }: &NewEntry,
        markdown: &mut write::markdown::Markdown,
    ) -> String {
        let (mut new, text) = (String::new(), text.trimmed());
        markdown.start(&mut new, label);
        // What it writes between entries is for a list that stands alone.
        new.drain(..new.rfind('\n').map_or(0, |end| end + 1));
        let old = self.extents[*origin].iter().map(|&it| &self.source[self.lines[it - 1].clone()]);
        new.extend(old.map(markup::anchors));
        markup::linked(&mut new, &text, &content.links_in(*origin, &text), true);
        let is_item = label.is_some_and(|it| is_bullet(it) || it.ends_with('.'));
        let next_line = self.extents.get(place + 1).map(|next| next[0]);
        if !is_item && next_line == self.extents[place].last().map(|last| last + 1) {
            new.push_str(self.line_end());
        }
        new
    }

    fn plain_entry(&self, place: usize, label: Option<&str>, entry: &NewEntry) -> String {
        let old = &self.source[self.lines[self.extents[place][0] - 1].clone()];
        let has_tab = old.split_once('\t').is_some_and(|it| (1..8).contains(&it.0.trim().len()));
        let mut new = old[..old.len() - old.trim_start().len()].to_owned();
        new.extend(label.into_iter().flat_map(|it| [it, if has_tab { "\t" } else { " " }]));
        new + &spell_formulas(&entry.text).to_plain()
    }

    /// Puts `new` on the first of the lines with these `numbers`, and removes the others.
    fn replace_lines(&self, numbers: &[usize], new: String, splices: &mut Splices) {
        splices.replace(self.lines[numbers[0] - 1].clone(), new);
        for &number in &numbers[1..] {
            splices.delete(self.lines[number - 2].end..self.lines[number - 1].end);
        }
    }

    /// The file's own.
    fn line_end(&self) -> &str {
        match &self.lines[..] {
            [first, second, ..] => &self.source[first.end..second.start],
            _ => "\n",
        }
    }
}

/// The lines as the decoder counts them: each ends with LF, CRLF or CR.
fn lines_of(source: &str) -> Vec<Range<usize>> {
    let (mut lines, mut start) = (Vec::new(), 0);
    for end in memchr::memchr2_iter(b'\n', b'\r', source.as_bytes()) {
        if end >= start {
            lines.push(start..end);
            start = end + 1 + usize::from(source[end..].starts_with("\r\n"));
        }
    }
    lines.push(start..source.len());
    lines
}
