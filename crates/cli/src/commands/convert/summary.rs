//! What `convert` says on standard error once the list is written.

use std::collections::BTreeMap;

use bibreformat::Priorities;

use super::row::{Outcome, Row};
use crate::labels::Labelling;
use crate::report::{self, MOST_SHOWN, counted};

/// What about a run decides which notes apply.
pub struct Circumstances {
    /// How labels are written, where they show and `--labels` did not choose it.
    pub labelling: Option<Labelling>,
    pub is_plain_text: bool,
    pub is_sorted: bool,
}

/// Counts of the rows so far, in memory that does not grow with them.
pub struct Summary<'a> {
    file: &'a str,
    priorities: &'a Priorities,
    circumstances: Circumstances,
    references: usize,
    /// How many the learner gave back as they were.
    unchanged: usize,
    flagged: usize,
    /// The messages of the first flagged rows.
    doubts: Vec<String>,
    /// How many references lost each field.
    left_out: BTreeMap<String, usize>,
    /// The priority, line and text of the flagged reference whose example would help most.
    most_helpful: Option<(f32, usize, String)>,
    loses_labels: bool,
    has_emphasis: bool,
}

impl<'a> Summary<'a> {
    pub fn new(file: &'a str, priorities: &'a Priorities, circumstances: Circumstances) -> Self {
        Self {
            file,
            priorities,
            circumstances,
            references: 0,
            unchanged: 0,
            flagged: 0,
            doubts: Vec::new(),
            left_out: BTreeMap::new(),
            most_helpful: None,
            loses_labels: false,
            has_emphasis: false,
        }
    }

    pub fn flagged(&self) -> usize {
        self.flagged
    }

    pub fn add(&mut self, row: &Row) {
        if matches!(row.outcome, Outcome::Blank) {
            return;
        }
        self.references += 1;
        let entry = &row.item.entry;
        self.unchanged +=
            usize::from(row.prediction().is_some_and(|it| *it.output() == entry.text));
        let labelled = self.circumstances.labelling.as_ref().zip(entry.label.as_deref());
        self.loses_labels |= labelled.is_some_and(|(labelling, label)| labelling.loses(label));
        self.has_emphasis |= !row.output().is_plain();
        let mut left_out = row.left_out();
        left_out.sort_unstable();
        left_out.dedup_by_key(|(field, _)| *field);
        for (field, _) in left_out {
            match self.left_out.get_mut(field) {
                Some(count) => *count += 1,
                None => drop(self.left_out.insert(field.to_owned(), 1)),
            }
        }
        if row.needs_review() {
            self.add_flagged(row);
        }
    }

    fn add_flagged(&mut self, row: &Row) {
        let entry = &row.item.entry;
        self.flagged += 1;
        if self.doubts.len() < MOST_SHOWN {
            let reasons = report::brief(&row.reasons().join("; "));
            self.doubts.push(format!("{}:{}: {reasons}", self.file, entry.line));
        }
        let can_teach =
            row.prediction().is_some_and(|it| it.needs_review()) && !entry.is_too_long();
        let priority = row.priority(self.priorities);
        if can_teach && self.most_helpful.as_ref().is_none_or(|best| priority > best.0) {
            self.most_helpful = Some((priority, entry.line, report::brief(entry.text.as_str())));
        }
    }

    /// Names the doubtful rows.
    pub fn report_rows(&self) {
        self.doubts.iter().for_each(report::review);
        if self.flagged > self.doubts.len() {
            let more = self.flagged - self.doubts.len();
            report::review(format_args!("and {more} more; --format jsonl gives them all"));
        }
    }

    /// Says what was left out, what to do next, and how it went.
    pub fn report_advice(&self) {
        if !self.left_out.is_empty() {
            let fields = self.left_out.iter().map(|(field, count)| format!("{field} ({count})"));
            let fields = fields.collect::<Vec<_>>().join(", ");
            report::note(format_args!("the target style leaves out: {fields}"));
        }
        if self.loses_labels {
            report::note("the target style leaves out the list's labels; --labels keep keeps them");
        }
        if self.has_emphasis && self.circumstances.is_plain_text {
            report::note("plain text has no italics or bold; .docx, .html, .md and .bbl keep them");
        }
        if self.unchanged > 1 && 2 * self.unchanged > self.references {
            report::warning(format_args!(
                "{} references are unchanged; each pair should have the list's style first",
                self.unchanged
            ));
        }
        if self.circumstances.is_sorted {
            report::note("the list is sorted by author; citations in your text are not changed");
        }
        if let Some((_, line, text)) = &self.most_helpful {
            report::note(format_args!(
                "an example of {}:{line} would help most: {text}",
                self.file
            ));
        }
        let references = counted(self.references, "reference");
        report::done(match self.flagged {
            0 => format!("{references}, none to review"),
            flagged => format!("{references}, {flagged} to review"),
        });
    }
}
