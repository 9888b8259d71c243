//! Turns edits of a paragraph's text into changes of its items.

use std::collections::BTreeMap;
use std::ops::Range;

use bibreformat_token::{Emphasis, Position, Span, Text};

use super::layout::{ItemKind, Layout, Markup, Place, Purpose, inside};
use super::properties::{Ids, Properties};
use super::runs::{self, Change, Insertion};
use crate::document::links::{self, Placed};
use crate::document::splice::Splices;
use crate::document::{Comment, Edit, Paragraph};
use crate::word::comments::Comments;
use crate::word::fields::link_marks;
use crate::word::{self, NAMESPACES};

pub(super) struct Editor<'d> {
    pub xml: &'d str,
    pub layout: &'d Layout,
    pub paragraphs: &'d [Paragraph],
    pub is_tracked: bool,
    pub ids: Ids,
    pub splices: Splices,
    /// By the index of the item.
    pub changes: BTreeMap<usize, Change>,
    comments: Comments,
    /// Whether each wrapper is gone.
    is_unwrapped: Vec<bool>,
    /// The stretches whose text is replaced.
    replaced: Vec<Range<Place>>,
}

impl<'d> Editor<'d> {
    pub fn new(
        xml: &'d str,
        layout: &'d Layout,
        paragraphs: &'d [Paragraph],
        ids: Ids,
        is_tracked: bool,
    ) -> Self {
        let (splices, changes, comments, replaced) = Default::default();
        let is_unwrapped = vec![false; layout.wrappers.len()];
        Self {
            xml,
            layout,
            paragraphs,
            is_tracked,
            ids,
            splices,
            changes,
            comments,
            is_unwrapped,
            replaced,
        }
    }

    pub fn edit(&mut self, &Edit { paragraph, span, ref text }: &Edit) {
        let old = &self.paragraphs[paragraph].text;
        if old.slice(span) == *text {
            return self.release((paragraph, span.start)..(paragraph, span.end));
        }
        let beside = old.emphasis_at(span.start.checked_sub(1).unwrap_or(span.end));
        let first = old.emphasis_at(span.start);
        let around = Emphasis {
            italic: first.italic && beside.italic,
            bold: first.bold && beside.bold,
            ..Emphasis::NONE
        };
        let text: Text = text
            .runs()
            .map(|(run, own)| {
                (run, Emphasis { bold: own.bold || around.bold, ..own.within(around) })
            })
            .collect();

        const ITEMS_SEARCHED: usize = 20;
        let items = self.items_in(paragraph, span);
        let before = (self.layout.blocks[paragraph].items.start..items.start).rev();
        let model =
            items.clone().chain(before.take(ITEMS_SEARCHED)).find(|&it| self.is_ordinary(it));
        let insertion =
            |item: usize| self.layout.items[item].run.and_then(|it| self.layout.runs[it].insertion);
        let is_in_insertion = insertion(items.start) == insertion(items.end - 1);
        let link = match self.layout.links_in(paragraph, span).collect::<Vec<_>>()[..] {
            [(_, target)] => links::citation(&text, target),
            _ => None,
        };
        let runs = self.linked_runs(&text, link.as_slice(), |_| model);
        self.replace(
            paragraph,
            span,
            Insertion { xml: runs, stands_alone: self.is_tracked || !is_in_insertion },
        );
    }

    pub fn comment(&mut self, &Comment { paragraph, span, ref text }: &Comment) {
        let items = self.items_in(paragraph, span);
        let [start, end] = self.comments.add(self.ids.next(), text);
        self.insert(items.start, span.start, Insertion { xml: start, stands_alone: false });
        self.insert(items.end - 1, span.end, Insertion { xml: end, stands_alone: false });
    }

    /// `runs` with a comment on them.
    pub fn commented(&mut self, runs: String, comment: &str) -> String {
        let [start, end] = self.comments.add(self.ids.next(), comment);
        [start, runs, end].concat()
    }

    /// Deletes `span`, which is not empty, and puts `new` after it.
    pub fn replace(&mut self, paragraph: usize, span: Span, new: Insertion) {
        let items = self.items_in(paragraph, span);
        for index in items.clone() {
            let item = &self.layout.items[index];
            if matches!(item.kind, ItemKind::Text | ItemKind::Atom) {
                self.changes.entry(index).or_default().deleted.push(span);
            }
        }
        let (start, end) = ((paragraph, span.start), (paragraph, span.end));
        self.release(start..end);
        let first = self.layout.wrappers.partition_point(|it| it.start < start);
        let mut behind = None;
        for (index, wrapper) in self.layout.wrappers.iter().enumerate().skip(first) {
            match &wrapper.markup {
                _ if wrapper.start >= end => break,
                _ if wrapper.end > end => {}
                // The removal of an element cannot be tracked, so the new text goes behind it.
                Markup::Element { outer, .. } if self.is_tracked && wrapper.end == end => {
                    behind = behind.max(Some(outer.end))
                }
                _ => self.unwrap(index),
            }
        }
        match behind {
            Some(offset) => self.splices.insert(offset, new.xml),
            None => self.insert(items.end - 1, span.end, new),
        }
    }

    /// Has any field of a reference manager that reaches into `stretch` made text.
    pub fn release(&mut self, stretch: Range<Place>) {
        self.replaced.push(stretch);
    }

    pub fn insert(&mut self, item: usize, offset: usize, new: Insertion) {
        self.changes.entry(item).or_default().inserted.push((offset, new));
    }

    fn unwrap(&mut self, index: usize) {
        match &self.layout.wrappers[index].markup {
            _ if self.is_unwrapped[index] => return,
            Markup::Element { .. } if self.is_tracked => return,
            Markup::Element { outer, inner } => {
                let content = inside(self.xml, inner);
                self.splices.delete(outer.start..content.start);
                self.splices.delete(content.end..outer.end);
            }
            Markup::Field { code, end } => {
                let parts = code.clone().chain([*end]);
                for item in parts.filter(|&it| self.layout.items[it].kind == ItemKind::Other) {
                    self.changes.entry(item).or_default().is_deleted = true;
                }
            }
        }
        self.is_unwrapped[index] = true;
    }

    /// The items from the first to the last that show a part of `span`.
    pub fn items_in(&self, paragraph: usize, span: Span) -> Range<usize> {
        let all = self.layout.blocks[paragraph].items.clone();
        let items = &self.layout.items[all.clone()];
        let first = items.partition_point(|item| item.span.end <= span.start);
        all.start + first..all.start + items.partition_point(|item| item.span.start < span.end)
    }

    /// Whether new text may look like `item`: it is no link, and not raised by a style.
    pub fn is_ordinary(&self, item: usize) -> bool {
        let item = &self.layout.items[item];
        item.run.filter(|_| item.kind == ItemKind::Text).is_some_and(|run| {
            let own = self.properties_of(run);
            let is_styled = self.layout.runs[run].emphasis.position != Position::Baseline
                && own.contains("rStyle");
            !is_styled && !["Hyperlink", "<w:u ", "\"Symbol\""].iter().any(|it| own.contains(it))
        })
    }

    fn properties_of(&self, run: usize) -> &'d str {
        self.layout.runs[run].properties.clone().map_or("", |it| &self.xml[it])
    }

    /// `text` as new runs with these `links`. `model` gives the font for a link's target, or for none.
    pub fn linked_runs(
        &self,
        text: &Text,
        links: &[Placed],
        model: impl Fn(Option<&str>) -> Option<usize>,
    ) -> String {
        let piece = |(text, target): (Text, Option<&str>)| {
            let [start, end] =
                target.map(link_marks).unwrap_or_default().map(|it| self.tracked(it));
            [start, self.runs(&text, model(target)), end].concat()
        };
        links::pieces(text, links).into_iter().map(piece).collect()
    }

    /// `text` as new runs that have the font of the item `model`.
    pub fn runs(&self, text: &Text, model: Option<usize>) -> String {
        let run = model.and_then(|item| self.layout.items[item].run);
        let base = Properties::of_run(run.map_or("", |it| self.properties_of(it)));
        let base = base.without(&["rPrChange", "ins", "del"]);
        let shown = run.map_or(Emphasis::NONE, |it| self.layout.runs[it].emphasis);
        let mut out = String::new();
        word::runs::text_by(&mut out, text, |out, text, emphasis| {
            out.extend(["<w:r>", &base.clone().emphasised(shown, emphasis).to_xml()]);
            word::runs::content(out, text);
            out.push_str("</w:r>");
        });
        // A document that has no equation need not declare their namespace.
        self.tracked(out.replace("<m:oMath>", &format!("<m:oMath {NAMESPACES}>")))
    }

    /// New `runs` as a tracked insertion, if changes are tracked.
    fn tracked(&self, runs: String) -> String {
        if self.is_tracked && !runs.is_empty() {
            format!("<w:ins{}>{runs}</w:ins>", self.ids.change())
        } else {
            runs
        }
    }

    /// The changes to the XML, the new comments, and how many fields became text.
    pub fn finish(mut self) -> (Splices, Comments, usize) {
        let mut replaced = std::mem::take(&mut self.replaced);
        replaced.sort_by_key(|stretch| stretch.start);
        for (index, wrapper) in self.layout.wrappers.iter().enumerate() {
            let next = replaced.get(replaced.partition_point(|it| it.end <= wrapper.start));
            if wrapper.purpose == Purpose::Managed && next.is_some_and(|it| it.start < wrapper.end)
            {
                self.unwrap(index);
            }
        }
        runs::write(&mut self);
        let wrappers = self.layout.wrappers.iter().zip(self.is_unwrapped);
        let fields =
            wrappers.filter(|(wrapper, is_gone)| *is_gone && wrapper.purpose != Purpose::Other);
        (self.splices, self.comments, fields.count())
    }
}
