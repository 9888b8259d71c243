//! One self-contained web page that shows each reference before and after.

mod changes;

use std::fmt::Write;

use crate::write::as_sentence;
use crate::{Row, Summary};
use changes::{escaped, marked};

const STYLE: &str = include_str!("page.css");

/// The id, heading and introduction of each section.
const SECTIONS: [[&str; 3]; 3] = [
    ["review", "To review", "These may be misread or miswritten."],
    ["incomplete", "Incomplete", "The style needs something that these lack. Nothing was made up."],
    ["rest", "Without doubts", ""],
];

/// A report that is being gathered, row by row.
#[derive(Clone, Debug)]
pub struct Report {
    name: String,
    /// The rows of each section, and their number.
    sections: [(String, usize); 3],
}

impl Report {
    /// An empty report on the list called `name`.
    pub fn new(name: &str) -> Self {
        Self { name: name.into(), sections: Default::default() }
    }

    /// Adds a row.
    pub fn add(&mut self, row: &Row) {
        if row.is_blank() {
            return;
        }
        let section = if row.needs_review() { 0 } else { 1 + usize::from(row.remarks.is_empty()) };
        let (html, count) = &mut self.sections[section];
        *count += 1;
        html.push_str(&article(row));
    }

    /// The page, with the doubtful rows first. It loads nothing, and has no script.
    pub fn page(&self, summary: &Summary) -> String {
        let (name, mut links, mut body) = (escaped(&self.name), String::new(), String::new());
        for ([id, heading, introduction], (rows, count)) in SECTIONS.iter().zip(&self.sections) {
            if *count > 0 {
                let _ = write!(
                    links,
                    "<a class=\"{id}\" href=\"#{id}\"><b>{count}</b> {}</a>",
                    heading.to_lowercase()
                );
                let _ = write!(
                    body,
                    "<section id=\"{id}\">\n<h2>{heading}</h2>\n<p>{introduction}</p>\n{rows}</section>\n"
                );
            }
        }
        let notes: String =
            notes(summary).map(|note| format!("<li>{}</li>", escaped(&note))).collect();
        format!(
            "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>References of {name}</title>\n<style>\n{STYLE}</style>\n</head>\n<body>\n\
             <h1>References of {name}</h1>\n<nav>{links}</nav>\n<ul class=\"notes\">{notes}</ul>\n\
             <p class=\"legend\"><del>gone</del> <ins>new</ins> <mark>moved or changed in form</mark></p>\n\
             {body}</body>\n</html>\n"
        )
    }
}

fn notes(summary: &Summary) -> impl Iterator<Item = String> {
    let fields: Vec<_> =
        summary.left_out.iter().map(|(field, count)| format!("{field} ({count})")).collect();
    let notes = [
        (summary.skipped > 0).then(|| "Some text that may hold references was skipped.".into()),
        summary.is_reordered.then(|| {
            "The list is in a new order; the citations in the text are not changed.".into()
        }),
        (summary.relettered > 0).then(|| {
            format!(
                "New letters after the year, which the citations need too: {}.",
                summary.relettered
            )
        }),
        (!fields.is_empty()).then(|| format!("Left out: {}.", fields.join(", "))),
    ];
    notes.into_iter().flatten()
}

fn article(row: &Row) -> String {
    let [before, after] = marked(&row.input.labelled_text(), &row.output.labelled_text());
    let point = |class: &str, phrase: String| {
        format!("<li class=\"{class}\">{}</li>", escaped(&as_sentence(&phrase)))
    };
    let doubts = row.doubts.iter().map(|doubt| point("doubt", doubt.to_string()));
    let remarks = row.remarks.iter().map(|remark| point("remark", remark.to_string()));
    let fields: Vec<_> = row
        .left_out
        .iter()
        .map(|it| format!("{} “{}”", it.field, bibreformat_token::brief(&it.text, 60)))
        .collect();
    let left_out =
        (!fields.is_empty()).then(|| point("left-out", format!("left out: {}", fields.join(", "))));
    let points: String = doubts.chain(remarks).chain(left_out).collect();
    format!(
        "<article>\n<h3>{} <small>line {}</small></h3>\n<dl><dt>Before</dt><dd dir=\"auto\">{before}</dd>\n\
         <dt>After</dt><dd dir=\"auto\">{after}</dd></dl>\n<ul>{points}</ul>\n</article>\n",
        escaped(as_sentence(&row.name()).trim_end_matches('.')),
        row.input.line,
    )
}
