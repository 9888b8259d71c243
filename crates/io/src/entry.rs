use bibreformat_token::{Emphasis, Text};

use crate::line::{Line, Link};
use crate::read::Targets;
use crate::{Notice, limits};

/// One reference of a list. To write a converted list, replace `text` and keep the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Entry {
    /// The reference, on one line.
    pub text: Text,
    /// The number, key or bullet that stood before it, as in `[12]`, `12.` or `•`.
    pub label: Option<String>,
    /// The arguments of its `\bibitem`.
    pub key: Option<BibKey>,
    /// The line on which it starts, counted from 1. In a Word file it is the paragraph.
    pub line: usize,
    /// What the reader had to guess or leave out. Each is a reason to review this reference.
    pub doubts: Vec<Notice>,
}

impl Entry {
    /// Whether the text is past [`limits::REFERENCE_BYTES`], and should be written unconverted.
    pub fn is_too_long(&self) -> bool {
        self.text.len() > limits::REFERENCE_BYTES
    }

    /// The text with its label and a space before it.
    pub fn labelled_text(&self) -> Text {
        let mut text = Text::new();
        if let Some(label) = &self.label {
            text.push(&format!("{label} "), Emphasis::NONE);
        }
        text.append(&self.text);
        text
    }
}

impl From<Text> for Entry {
    fn from(text: Text) -> Self {
        Self { text, ..Self::default() }
    }
}

/// The arguments of `\bibitem[option]{name}`, as LaTeX source.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BibKey {
    /// What `\cite` calls the reference.
    pub name: String,
    /// A label to print, or the author and year that natbib cites.
    pub option: Option<String>,
}

/// The references of a file, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct List {
    /// The references.
    pub entries: Vec<Entry>,
    /// What was skipped or guessed, by line. The doubts of the entries are among it.
    pub notices: Vec<Notice>,
}

/// Collects the entries of a list, and its notices.
#[derive(Default)]
pub(crate) struct ListBuilder {
    entries: Vec<Entry>,
    /// Those that concern no entry.
    pub notices: Vec<Notice>,
    pub follows_links: bool,
    targets: Targets,
    /// One for each entry. They are kept only for a list that is to be replaced.
    pub traces: Option<Vec<Trace>>,
}

/// What it takes to put another text in the place of an entry.
pub(crate) struct Trace {
    /// The numbers of its lines.
    pub lines: Vec<usize>,
    pub links: Vec<Link>,
}

impl ListBuilder {
    pub fn reserve(&mut self, entries: usize) {
        self.entries.reserve(entries);
    }

    pub fn push(&mut self, mut entry: Entry, links: &[Link]) {
        if self.follows_links {
            self.targets.add(self.entries.len(), &mut entry, links);
        }
        self.entries.push(entry);
    }

    pub fn push_line(&mut self, Line { text, label, number, doubts, links, .. }: Line) {
        self.push(Entry { text, label, key: None, line: number, doubts }, &links);
    }

    pub fn finish(self) -> List {
        let Self { mut entries, mut notices, targets, .. } = self;
        notices.extend(targets.report(&mut entries));
        for (index, entry) in entries.iter_mut().enumerate() {
            entry.doubts.iter_mut().for_each(|doubt| doubt.entry = Some(index));
            notices.extend_from_slice(&entry.doubts);
        }
        notices.sort_by_key(|notice| notice.line);
        List { entries, notices }
    }
}
