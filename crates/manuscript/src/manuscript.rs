//! A paper with its list, and the links between them.

use std::path::Path;

use bibreformat_io::document::Document;
use bibreformat_io::{Entry, Format, Source};
use bibreformat_learn::Config;
use bibreformat_list::{Converter, List, Reference};
use bibreformat_record::{People, Record};
use bibreformat_styles::{Style, filed_under, year_and_letter};
use bibreformat_token::brief;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use crate::find::{self, Labels};
use crate::{Citation, EntryName, Error, Finding, Link, Problem, System};

/// A finding names no more entries than this.
const MOST_NAMED: usize = 5;

/// A paper in Word, Markdown, plain text or LaTeX, with its reference list.
pub struct Manuscript {
    document: Document,
    config: Config,
    pub(crate) labels: Labels,
}

/// Which entries a paper cites, and where.
#[derive(Clone, Debug, Serialize)]
#[non_exhaustive]
pub struct Links {
    /// How the paper cites.
    pub system: System,
    /// Its citations, in reading order. Those of LaTeX are not among them.
    pub citations: Vec<Citation>,
    /// The positions of the entries that are cited, in the order of their first citations.
    pub cited: Vec<usize>,
    /// What needs a look: first the citations, then the entries.
    pub findings: Vec<Finding>,
}

impl Manuscript {
    /// Reads the file at `path`, in the format that its name or content shows.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::read(Source::open(path)?, &Config::default())
    }

    /// Reads a paper. The knowledge of `config` helps with hyphens, and reads the entries for [`links`](Self::links).
    pub fn read(source: Source, config: &Config) -> Result<Self, Error> {
        let document = source.document(Some(&bibreformat_list::word_test(config)))?;
        let labels = Labels::of(&document);
        match document.name().to_owned() {
            name if document.list().entries.is_empty() => Err(Error::NoList(name)),
            name if labels.starts_again() => Err(Error::SeveralLists(name)),
            _ => Ok(Self { document, config: config.clone(), labels }),
        }
    }

    /// Its paragraphs and its list, as they were read.
    pub fn document(&self) -> &Document {
        &self.document
    }

    /// Its list, as [`Examples::teach`](bibreformat_list::Examples::teach) takes it.
    pub fn list(&self) -> List {
        // A list drops blank entries, and a number with nothing behind it must keep its place.
        let kept = |entry: &Entry| match entry.text.as_str().trim() {
            "" => Entry { text: "…".into(), ..entry.clone() },
            _ => entry.clone(),
        };
        List::new(self.document.name(), self.document.list().entries.iter().map(kept))
    }

    /// Links its citations to its list, and changes nothing.
    pub fn links(&self) -> Result<Links, Error> {
        let mut list = self.list();
        Converter::to_style(Style::plain()).config(self.config.clone()).read(&mut list)?;
        Ok(self.link(&list)?.0)
    }

    /// Links the citations to `list`, which has been read. Also gives the authors that fields have stored.
    pub(crate) fn link(&self, list: &List) -> Result<(Links, FxHashMap<usize, People>), Error> {
        let records: Vec<_> = list.references().iter().filter_map(Reference::record).collect();
        let reporter = Reporter { document: &self.document, records: &records };
        let (mut links, authors) = if self.document.format() == Format::Bbl {
            (reporter.link_keys(), FxHashMap::default())
        } else {
            let (system, found) = find::find(&self.document, &self.labels, &records)?;
            let cited = found.citations.iter().flat_map(Citation::entries).collect();
            let findings = reporter.findings(&found.citations, &found.possible);
            (Links { system, citations: found.citations, cited, findings }, found.authors)
        };
        if links.system != System::Commands && links.cited.is_empty() {
            return Err(Error::NoCitation(self.document.name().into()));
        }
        let mut is_cited = vec![false; records.len()];
        links.cited.retain(|&entry| !std::mem::replace(&mut is_cited[entry], true));
        links.findings.extend((0..records.len()).filter(|&it| !is_cited[it]).map(|index| {
            let EntryName { name, line, .. } = reporter.name(index);
            Finding { line, text: name, problem: Problem::Uncited { index }, place: None }
        }));
        Ok((links, authors))
    }
}

struct Reporter<'a> {
    document: &'a Document,
    records: &'a [&'a Record],
}

impl Reporter<'_> {
    fn name(&self, index: usize) -> EntryName {
        let (entry, record) = (&self.document.list().entries[index], self.records[index]);
        let (year, letter) = year_and_letter(record);
        let known =
            Some(filed_under(record)).filter(|it| !it.is_empty()).unwrap_or(entry.text.as_str());
        let label = entry.label.as_deref().filter(|it| it.contains(char::is_alphanumeric));
        let name = format!("{} {} {year}{letter}", label.unwrap_or_default(), brief(known, 40));
        EntryName { index, name: name.trim().into(), line: entry.line }
    }

    fn names(&self, entries: impl Iterator<Item = usize>) -> Vec<EntryName> {
        entries.take(MOST_NAMED).map(|it| self.name(it)).collect()
    }

    fn findings(&self, citations: &[Citation], possible: &[Citation]) -> Vec<Finding> {
        let problems = citations.iter().filter_map(|it| Some((it, self.problem(it)?)));
        let possible =
            possible.iter().map(|it| (it, Problem::Possible { entries: self.names(it.entries()) }));
        let finding = |(citation, problem): (&Citation, Problem)| {
            let (paragraph, span) = (citation.paragraph, citation.whole());
            let text = self.document.paragraphs()[paragraph].text.slice(span).to_string();
            let text = brief(&text.split_whitespace().collect::<Vec<_>>().join(" "), 120);
            Finding {
                line: self.document.line_at(paragraph, span.start),
                text,
                problem,
                place: Some((paragraph, span)),
            }
        };
        let mut findings: Vec<_> = problems.chain(possible).map(finding).collect();
        findings.sort_by_key(|finding| finding.line);
        findings
    }

    /// The worst that there is to say of `citation`.
    fn problem(&self, citation: &Citation) -> Option<Problem> {
        let links = || citation.mentions.iter().map(|mention| &mention.link);
        let unlinked = links().find(|link| link.entry().is_none());
        Some(match unlinked.or_else(|| links().find(|link| matches!(link, Link::Likely(_))))? {
            Link::Missing { nearest } => Problem::NoEntry {
                nearest: nearest.map(|it| self.name(it)),
                others: self.names(citation.entries()),
            },
            Link::Ambiguous(entries) => {
                Problem::SeveralEntries { entries: self.names(entries.iter().copied()) }
            }
            Link::Sure(entry) | Link::Likely(entry) => {
                Problem::Guessed { entry: self.name(*entry) }
            }
        })
    }

    fn link_keys(&self) -> Links {
        let mut by_key = FxHashMap::<&str, Vec<usize>>::default();
        for (index, entry) in self.document.list().entries.iter().enumerate() {
            by_key.entry(entry.key.as_ref().map_or("", |it| &it.name)).or_default().push(index);
        }
        let (mut cited, mut findings, mut seen) = (Vec::new(), Vec::new(), FxHashSet::default());
        for key in self.document.keys().iter().filter(|key| seen.insert(&key.name)) {
            let entries = by_key.get(key.name.as_str()).map_or(&[][..], Vec::as_slice);
            cited.extend(entries);
            let problem = match entries {
                [] if key.name == "*" => {
                    cited.extend(0..self.records.len());
                    continue;
                }
                [] => Problem::NoEntry { nearest: None, others: Vec::new() },
                [_] => continue,
                _ => Problem::SeveralEntries { entries: self.names(entries.iter().copied()) },
            };
            findings.push(Finding { line: key.line, text: key.name.clone(), problem, place: None });
        }
        for file in self.document.includes().iter().filter(|it| it.path.is_none()) {
            let (line, text) = (file.line, brief(&file.name, 120));
            findings.push(Finding { line, text, problem: Problem::Unsearched, place: None });
        }
        findings.sort_by_key(|finding| finding.line);
        Links { system: System::Commands, citations: Vec::new(), cited, findings }
    }
}
