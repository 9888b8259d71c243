//! Citations by number: `[1, 3–5]`, `(2)` and raised ones.

mod context;
mod scan;
mod sequence;
mod series;

use bibreformat_io::document::Document;
use bibreformat_token::Span;
use rustc_hash::FxHashMap;

use super::{Found, reading_place};
use crate::citation::{Citation, Link, Mention, Setting, System};
pub(crate) use context::looks_like_power;
use series::Series;

/// A few bytes such as `[1-400]` cite many works, so their number is bounded.
pub(crate) const MOST_CITED: usize = 2_000_000;

/// Something with the shape of a citation.
struct Candidate {
    paragraph: usize,
    span: Span,
    series: Series,
    setting: Setting,
    grade: Grade,
    /// It stands in a table or a note, which may cite a work before its turn.
    may_be_early: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Grade {
    Sure,
    /// It does not look like a citation, but has the number that is due. It is taken, and reported.
    Due,
    /// It is left, and reported.
    Possible,
    /// It is left in silence.
    Unlikely,
}

impl Candidate {
    fn new(span: Span, series: Series, setting: Setting) -> Self {
        Self { paragraph: 0, span, series, setting, grade: Grade::Sure, may_be_early: false }
    }
}

/// The entries by their numbers. Keys such as `Gol67` are numbered by their places.
pub(crate) struct Labels {
    entries: FxHashMap<usize, Vec<usize>>,
    keys: FxHashMap<String, usize>,
    highest: usize,
    /// Whether the list shows its numbers or keys.
    pub are_shown: bool,
}

impl Labels {
    pub fn of(document: &Document) -> Self {
        let labels = document.list().entries.iter().map(|entry| {
            let core = entry.label.as_deref()?.trim_matches(|c: char| !c.is_alphanumeric());
            Some(core).filter(|it| !it.is_empty())
        });
        let are_shown = 2 * labels.clone().flatten().count() > labels.len();
        let has_numbers = labels.clone().flatten().any(|it| it.parse::<u16>().is_ok()) && are_shown;
        let (mut entries, mut keys) = (FxHashMap::<_, Vec<_>>::default(), FxHashMap::default());
        for (index, label) in labels.enumerate() {
            let number = if has_numbers {
                label.and_then(|it| it.parse::<u16>().ok()).map(usize::from)
            } else {
                Some(index + 1)
            };
            let Some(mut number) = number else { continue };
            if let Some(key) = label.filter(|_| !has_numbers) {
                number = *keys.entry(key.to_owned()).or_insert(number);
            }
            entries.entry(number).or_default().push(index);
        }
        Self { highest: entries.keys().copied().max().unwrap_or(0), entries, keys, are_shown }
    }

    pub fn has_keys(&self) -> bool {
        self.are_shown && !self.keys.is_empty()
    }

    pub fn starts_again(&self) -> bool {
        self.keys.is_empty()
            && [1, 2].iter().all(|it| self.entries.get(it).is_some_and(|it| it.len() > 1))
    }

    fn of_key(&self, key: &str) -> Option<usize> {
        self.keys.get(key).copied()
    }

    fn link(&self, number: usize, is_sure: bool) -> Link {
        Link::among(self.entries.get(&number).map_or(&[], Vec::as_slice), is_sure)
    }
}

/// The citations of `document`, if it has this `system`. There are none if they name over [`MOST_CITED`] works.
pub(super) fn find(document: &Document, system: System, labels: &Labels) -> Option<Found> {
    let paragraphs = document.paragraphs();
    let front = if system == System::Superscript { context::front_matter(paragraphs) } else { 0 };
    let (mut candidates, mut count) = (Vec::new(), 0);
    for (index, paragraph) in paragraphs.iter().enumerate() {
        let may_be_byline = index < front || paragraph.is_in_margin && system != System::Brackets;
        if paragraph.is_in_list || may_be_byline && context::is_byline(paragraph) {
            continue;
        }
        let mut own = scan::candidates(&paragraph.text, system, labels);
        context::grade(paragraph, system, &mut own);
        scan::join(&mut own, paragraph.text.as_str(), |_, grades| grades == [Grade::Sure; 2]);
        count += own.iter().map(|it| it.series.count()).sum::<usize>();
        if count > MOST_CITED {
            return None;
        }
        let may_be_early = paragraph.is_in_table || paragraph.mark.is_some();
        candidates.extend(own.into_iter().map(|it| Candidate {
            paragraph: index,
            may_be_early,
            ..it
        }));
    }
    // A number a little past the list's end is a citation that has lost its entry.
    let limit = if system == System::Brackets { 999 } else { 10 }
        .max(labels.highest + labels.highest / 2 + 5);
    candidates.retain(|it| it.series.numbers().all(|number| number <= limit));
    candidates.sort_by_key(|it| reading_place(paragraphs, it.paragraph, it.span));
    sequence::settle(&mut candidates, system, labels.highest);

    let mut found = Found::default();
    for Candidate { paragraph, span, series, setting, grade, .. } in candidates {
        let mentions = series.parts.into_iter().flat_map(|(numbers, pages)| {
            let last = *numbers.end();
            numbers.map(move |number| Mention {
                pages: pages.clone().filter(|_| number == last),
                number: Some(number),
                ..Mention::new(labels.link(number, grade != Grade::Due))
            })
        });
        let citation = || Citation::new(paragraph, span, mentions.collect(), setting);
        match grade {
            Grade::Sure | Grade::Due => found.citations.push(citation()),
            Grade::Possible => found.possible.extend(Some(citation()).filter(Citation::is_linked)),
            Grade::Unlikely => {}
        }
    }
    Some(found)
}
