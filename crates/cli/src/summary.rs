//! What is said on standard error once a list is written.

use std::path::Path;

use bibreformat_io::Format;
use bibreformat_list::{Order, Output, Row, Summary};

use crate::report::{self, MOST_SHOWN, counted};

/// How many doubtful references are named. Few real lists have more.
const MOST_DOUBTS: usize = 50;

/// The messages about the first rows that need one.
pub struct Mentions {
    file: String,
    doubts: Vec<String>,
    remarks: Vec<String>,
}

impl Mentions {
    pub fn new(file: &str) -> Self {
        Self { file: file.into(), doubts: Vec::new(), remarks: Vec::new() }
    }

    pub fn add(&mut self, row: &Row) {
        let message = |points: Vec<String>| {
            format!(
                "{}:{}: {}: {}",
                self.file,
                row.input.line,
                row.name(),
                report::brief(&points.join("; "))
            )
        };
        if row.needs_review() && self.doubts.len() < MOST_DOUBTS {
            self.doubts.push(message(row.doubts.iter().map(ToString::to_string).collect()));
        }
        if !row.remarks.is_empty() && self.remarks.len() < MOST_SHOWN {
            self.remarks.push(message(row.remarks.iter().map(ToString::to_string).collect()));
        }
    }

    /// Names the doubtful and the incomplete rows.
    pub fn report_rows(&self, summary: &Summary, page: Option<&Path>) {
        let page = page.map_or("--report FILE.html".into(), |path| path.display().to_string());
        let list = |print: fn(String), messages: &[String], all: usize| {
            messages.iter().cloned().for_each(print);
            if all > messages.len() {
                print(format!("and {} more; {page} shows them all", all - messages.len()));
            }
        };
        list(report::review, &self.doubts, summary.to_review);
        list(report::incomplete, &self.remarks, summary.incomplete);
    }

    /// Says what was left out, what to do next, and how it went. `order` is what `--sort` gave.
    pub fn report_advice(&self, summary: &Summary, output: Output, order: Option<Order>) {
        if !summary.left_out.is_empty() {
            let fields = summary.left_out.iter().map(|(field, count)| format!("{field} ({count})"));
            let fields = report::brief(&fields.collect::<Vec<_>>().join(", "));
            report::note(format_args!("the target style leaves out: {fields}"));
        }
        if summary.loses_labels && output != Output::JsonLines {
            report::note("the target style leaves out the list's labels; --labels keep keeps them");
        }
        if summary.has_emphasis && output == Output::List(Format::Text) {
            report::note("plain text has no italics or bold; .docx, .html, .md and .bbl keep them");
        }
        if summary.unchanged > 1 && 2 * summary.unchanged > summary.references {
            report::warning(format_args!(
                "{} references are unchanged; each pair should have the list's style first",
                summary.unchanged
            ));
        }
        report_order(summary, order);
        if let Some(row) = &summary.most_helpful {
            let (line, text) = (row.input.line, report::brief(row.input.text.as_str()));
            report::note(format_args!(
                "an example of {}:{line} would help most: {text}",
                self.file
            ));
        }
        let counts = [
            Some(counted(summary.references, "reference")),
            Some(match summary.to_review {
                0 => "none to review".into(),
                count => format!("{count} to review"),
            }),
            (summary.incomplete > 0).then(|| format!("{} incomplete", summary.incomplete)),
            (summary.skipped > 0)
                .then(|| format!("{} skipped", counted(summary.skipped, "passage"))),
        ];
        report::done(counts.into_iter().flatten().collect::<Vec<_>>().join(", "));
    }
}

fn report_order(summary: &Summary, order: Option<Order>) {
    if order == Some(Order::Author) {
        report::note("the list is sorted by author; citations in your text are not changed");
    } else if summary.breaks_numbering {
        report::warning(
            "the numbered list is now in the style's order, so the numbers in your text no longer \
             match it; --sort input keeps the order",
        );
    } else if summary.is_reordered {
        report::note("the list is sorted as the style asks; --sort input keeps its order");
    }
    if summary.relettered > 0 {
        report::warning(format_args!(
            "{} got a letter after the year, as in 1998a; add it to the citations in your text",
            counted(summary.relettered, "reference")
        ));
    }
}
