//! Finds the citations of a paper, in whichever system it has, and links them to its list.

mod author_year;
mod fields;
mod numbers;
mod pages;

use bibreformat_io::document::{Document, Paragraph};
use bibreformat_record::{People, Record};
use bibreformat_token::Span;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::Error;
use crate::citation::{Citation, Link, Setting, System};
use author_year::Index;
pub(crate) use author_year::{CONJUNCTIONS, ET_AL, first_year, key};
use fields::Fields;
pub(crate) use numbers::{Labels, MOST_CITED, looks_like_power};

#[derive(Default)]
pub(crate) struct Found {
    /// In reading order.
    pub citations: Vec<Citation>,
    /// What may be citations, and is left as it is.
    pub possible: Vec<Citation>,
    /// The authors that reference managers have stored for the entries.
    pub authors: FxHashMap<usize, People>,
}

impl Found {
    /// How many entries are surely cited.
    fn coverage(&self) -> usize {
        let mentions = self.citations.iter().flat_map(|it| &it.mentions);
        let sure = mentions.filter(|it| matches!(it.link, Link::Sure(_)));
        sure.map(|it| it.link.entry()).collect::<FxHashSet<_>>().len()
    }
}

/// The system that links the most entries, and the citations in it. `records` are the list's.
pub(crate) fn find(
    document: &Document,
    labels: &Labels,
    records: &[&Record],
) -> Result<(System, Found), Error> {
    let (paragraphs, entries) = (document.paragraphs(), &document.list().entries);
    let index = Index::new(entries.iter().map(|it| it.text.as_str()).zip(records.iter().copied()));
    let mut best = (System::AuthorYear, author_year::find(paragraphs, &index));
    // Numbers that a list does not show count only if they cover it, and no author is cited.
    let mut most = match best.1.coverage() {
        coverage if labels.are_shown => coverage,
        0 => entries.len() * 3 / 4,
        _ => usize::MAX,
    };
    for system in [System::Brackets, System::Superscript, System::Parentheses] {
        if most < entries.len() {
            let found = numbers::find(document, system, labels)
                .ok_or_else(|| Error::TooManyCitations(document.name().into()))?;
            if found.coverage() > most {
                (most, best) = (found.coverage(), (system, found));
            }
        }
    }
    let (system, mut found) = best;
    let fields = Fields::of(document);
    fields.apply(&mut found, document);
    found.authors = fields.authors;
    // A running head names the paper's own authors, year and journal, which cite nothing.
    let is_in_text = |it: &Citation| !paragraphs[it.paragraph].is_in_margin;
    let is_beyond_doubt = |it: &Citation| {
        it.setting != Setting::Unmarked
            && it.mentions.iter().all(|it| matches!(it.link, Link::Sure(_)))
    };
    found.citations.retain(|it| is_in_text(it) || is_beyond_doubt(it));
    found.possible.retain(is_in_text);
    for citation in found.citations.iter_mut().filter(|_| system != System::AuthorYear) {
        author_year::find_names(citation, paragraphs[citation.paragraph].text.as_str(), &index);
    }
    found.citations.sort_by_key(|it| reading_place(paragraphs, it.paragraph, it.span));
    Ok((system, found))
}

/// Sorts places as they are read: a note stands where its mark does.
fn reading_place(paragraphs: &[Paragraph], paragraph: usize, span: Span) -> impl Ord + use<> {
    (paragraphs[paragraph].mark.unwrap_or((paragraph, span.start)), paragraph, span.start)
}
