//! A list of references as it was read: typed ones, or records.

use std::fmt;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use std::sync::LazyLock;

use bibreformat_io::{BibKey, Entries, Entry, Notice, Source, Split};
use bibreformat_learn::{Config, MOST_STUDIED};
use bibreformat_record::{People, Record};
use bibreformat_styles::{BadEntry, RecordFormat, StoredRecord, Style};
use bibreformat_token::Text;
use rustc_hash::FxHashSet;

use crate::learning::{Reading, word_test};
use crate::{Doubt, Error, LeftOut};

/// How much of a file is looked at to tell whether it holds records.
const OPENING_BYTES: u64 = 8192;

/// One reference of a [`List`].
#[derive(Clone, Debug)]
pub struct Reference {
    pub(crate) entry: Entry,
    /// How many references stood before it when the list was made. Blank lines do not count.
    pub(crate) index: usize,
    pub(crate) reading: Option<Box<Reading>>,
    pub(crate) stored: Option<Box<Stored>>,
    /// The text with names in place of its repeated-author dash, and whose names those are.
    pub(crate) spelled_out: Option<Box<(Text, People)>>,
}

/// What is known of a reference that came as a record, beside the record.
#[derive(Clone, Debug, Default)]
pub(crate) struct Stored {
    /// The fields of its file that a record has no role for.
    pub unread: Vec<LeftOut>,
    pub doubts: Vec<Doubt>,
    pub proper_names: FxHashSet<String>,
}

impl Reference {
    /// Its text, label, key and line. A record has its text in [`Style::plain`].
    pub fn entry(&self) -> &Entry {
        &self.entry
    }

    /// Its position, from 0, when the list was made. Blank lines do not count.
    pub fn index(&self) -> usize {
        self.index
    }

    /// Its fields, if it came as a record or [has been read](crate::Converter::read).
    pub fn record(&self) -> Option<&Record> {
        self.reading.as_ref().map(|reading| &reading.record)
    }

    /// Has the reference converted from `record`, whatever its text says.
    pub fn set_record(&mut self, record: Record) {
        self.entry.text = plain_style().render(&record).text;
        self.stored.get_or_insert_default();
        (self.reading, self.spelled_out) = (Some(Reading::certain(record).into()), None);
    }

    /// Replaces the authors of a reference that has been read. The doubts about its reading stay.
    pub fn set_authors(&mut self, authors: bibreformat_record::People) {
        let Some(mut reading) = self.reading.take() else { return };
        reading.record.authors = authors;
        reading.fields.clear();
        self.set_record(reading.record.clone());
        self.reading = Some(reading);
    }

    fn new(entry: Entry, index: usize) -> Self {
        Self { entry, index, reading: None, stored: None, spelled_out: None }
    }

    fn of_record(index: usize, stored: StoredRecord) -> Self {
        let key = stored.key.map(|name| BibKey { name, option: None });
        let mut reference = Self::new(Entry { key, line: stored.line, ..Entry::default() }, index);
        let cited = stored.unread.iter().filter(|field| field.is_cited).cloned();
        let unread = stored.unread.iter().map(|field| LeftOut::new(&field.name, &field.text));
        reference.stored = Some(Box::new(Stored {
            doubts: cited.map(Doubt::Field).collect(),
            unread: unread.collect(),
            proper_names: stored.proper_names.into_iter().collect(),
        }));
        reference.set_record(stored.record);
        reference
    }
}

fn plain_style() -> &'static Style {
    static PLAIN: LazyLock<Style> = LazyLock::new(Style::plain);
    &PLAIN
}

/// A list to be converted.
///
/// One that is read by [`Split::Lines`] holds only its first references, and is streamed.
pub struct List {
    name: String,
    pub(crate) references: Vec<Reference>,
    pub(crate) rest: Option<Rest>,
    pub(crate) split: Split,
    notices: Vec<Notice>,
    bad_entries: Vec<BadEntry>,
}

/// The references of a stream that are yet to be read.
pub(crate) struct Rest {
    entries: Entries<'static>,
    next_index: usize,
}

impl List {
    /// Reads the file at `path`, in the format that its name or content shows: a typed list in
    /// text, Markdown, HTML, LaTeX or Word, or records in BibTeX, RIS or CSL-JSON.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        let source = Source::open(&path)?;
        match record_format(path) {
            Some(format) => Self::read_records(source, format),
            None => Self::read(source, Split::Auto, &Config::default()),
        }
    }

    /// Reads a typed list. The knowledge of `config` helps with hyphens at the ends of lines.
    pub fn read(source: Source<'static>, split: Split, config: &Config) -> Result<Self, Error> {
        let name = source.name().to_owned();
        let entries = source.entries(split, Some(&word_test(config)))?;
        let notices = entries.notices().to_vec();
        let mut list = Self { notices, split, ..Self::new(name, []) };
        let mut rest = Rest { entries, next_index: 0 };
        let most = if split == Split::Lines { MOST_STUDIED } else { usize::MAX };
        list.references.reserve(rest.entries.size_hint().0.min(most));
        for reference in rest.by_ref().take(most) {
            list.references.push(reference?);
        }
        list.rest = (list.references.len() == most).then_some(rest);
        Ok(list)
    }

    /// Reads a file of records. An entry that cannot be read is among the [`bad_entries`](Self::bad_entries).
    pub fn read_records(source: Source, format: RecordFormat) -> Result<Self, Error> {
        let name = source.name().to_owned();
        let (text, guess) = source.string_with_notice()?;
        let mut file = format.read(&text);
        if file.entries.is_empty() {
            let first_fault = file.bad_entries.drain(..).next();
            return Err(Error::NoRecord { file: name, format, first_fault });
        }
        let references = file.entries.into_iter().enumerate();
        Ok(Self {
            references: references
                .map(|(index, stored)| Reference::of_record(index, stored))
                .collect(),
            notices: Vec::from_iter(guess),
            bad_entries: file.bad_entries,
            ..Self::new(name, [])
        })
    }

    /// The list of `entries`, whose labels have been taken off. Messages call it `name`.
    pub fn new(name: impl Into<String>, entries: impl IntoIterator<Item = Entry>) -> Self {
        let mut next_index = 0;
        let references = entries.into_iter().map(|entry| counted(entry, &mut next_index)).collect();
        let (notices, bad_entries) = Default::default();
        Self { name: name.into(), references, rest: None, split: Split::Auto, notices, bad_entries }
    }

    /// The list of these references, each with its label if it has one, as if they were the lines of a file.
    pub fn of_texts(
        name: impl Into<String>,
        texts: impl IntoIterator<Item = impl Into<Text>>,
    ) -> Self {
        let entries = texts.into_iter().zip(1..).map(|(text, line)| {
            let (label, text) = bibreformat_io::split_label(&text.into());
            Entry { label, line, ..text.into() }
        });
        Self::new(name, entries)
    }

    /// Says how the entries were cut. By [`Split::Lines`] they still have their labels in their
    /// text, and so must the examples for them.
    #[must_use]
    pub fn split_by(self, split: Split) -> Self {
        Self { split, ..self }
    }

    /// The name of its file, for messages.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The references; of a stream, those that have been read.
    pub fn references(&self) -> &[Reference] {
        &self.references
    }

    /// The same, to [set their records](Reference::set_record).
    pub fn references_mut(&mut self) -> &mut [Reference] {
        &mut self.references
    }

    /// What the reader skipped or guessed, by line.
    pub fn notices(&self) -> &[Notice] {
        &self.notices
    }

    /// The entries of a file of records that could not be read.
    pub fn bad_entries(&self) -> &[BadEntry] {
        &self.bad_entries
    }

    /// Whether some references are yet to be read.
    pub fn is_streamed(&self) -> bool {
        self.rest.is_some()
    }

    /// Reads all that is left of a stream into memory, and drops the blank lines.
    pub fn load(&mut self) -> Result<(), Error> {
        for reference in self.rest.take().into_iter().flatten() {
            self.references.push(reference?);
        }
        self.references.retain(|it| !is_blank(&it.entry) || it.reading.is_some());
        Ok(())
    }

    /// Puts the references in the order of these positions in [`references`](Self::references).
    /// In a list that [has been read](crate::Converter::read), a repeated-author dash that no
    /// longer follows its authors gives way to their names.
    pub fn reorder(&mut self, order: &[usize]) -> Result<(), Error> {
        let count = self.references.len();
        let mut is_named = vec![false; count];
        let is_new = |&position: &usize| {
            is_named.get_mut(position).is_some_and(|it| !std::mem::replace(it, true))
        };
        if order.len() != count || !order.iter().all(is_new) {
            return Err(Error::NoPermutation { references: count });
        }
        let mut old: Vec<_> = self.references.drain(..).map(Some).collect();
        self.references.extend(order.iter().filter_map(|&position| old[position].take()));
        crate::convert::spell_out_stray_dashes(&mut self.references);
        Ok(())
    }

    pub(crate) fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.references.iter().map(|reference| &reference.entry)
    }

    /// How often text that may hold references was skipped.
    pub(crate) fn skipped(&self) -> usize {
        let is_loss = |notice: &&Notice| notice.entry.is_none() && notice.needs_review();
        self.notices.iter().filter(is_loss).count() + self.bad_entries.len()
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("List")
            .field("name", &self.name)
            .field("references", &self.references)
            .finish_non_exhaustive()
    }
}

impl Iterator for Rest {
    type Item = Result<Reference, bibreformat_io::Error>;

    fn next(&mut self) -> Option<Self::Item> {
        Some(self.entries.next()?.map(|entry| counted(entry, &mut self.next_index)))
    }
}

fn counted(entry: Entry, next_index: &mut usize) -> Reference {
    let index = *next_index;
    *next_index += usize::from(!is_blank(&entry));
    Reference::new(entry, index)
}

/// The format of the file at `path` if it holds records, by its name or else by its first lines.
pub fn record_format(path: impl AsRef<Path>) -> Option<RecordFormat> {
    let path = path.as_ref();
    let is_document = bibreformat_io::Format::from_path(path)
        .is_some_and(|it| it != bibreformat_io::Format::Text);
    // A pipe could not be read again.
    let opening = || {
        let mut bytes = Vec::new();
        let file = File::open(Some(path).filter(|path| path.is_file() && !is_document)?).ok()?;
        file.take(OPENING_BYTES).read_to_end(&mut bytes).ok()?;
        Some(bytes)
    };
    RecordFormat::from_path(path).or_else(|| RecordFormat::from_opening(&opening()?))
}

pub(crate) fn is_blank(entry: &Entry) -> bool {
    entry.text.as_str().trim().is_empty()
}
