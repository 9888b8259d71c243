//! Writes new text into a Markdown file, in its own manner and with the links and anchors of the old.

use bibreformat_token::{Position, Text};

use crate::document::links::{self, Placed};
use crate::read::markdown::attributes;
use crate::write;

/// How a file writes what Markdown has two ways for.
pub(super) struct Habits {
    escapes_brackets: bool,
    raises_with_carets: bool,
}

impl Habits {
    pub fn of(source: &str) -> Self {
        let defines_number = source.match_indices("]:").any(|(at, _)| {
            source[..at].trim_end_matches(|c: char| c.is_ascii_digit()).ends_with('[')
        });
        let is_raised = |it: &str| {
            !it.is_empty() && it.chars().all(|c| c.is_ascii_digit() || ",-–".contains(c))
        };
        let inner = source.split('^').skip(1);
        Self {
            escapes_brackets: defines_number || source.contains("\\["),
            raises_with_carets: !source.contains("<sup>")
                && inner.clone().zip(inner.skip(1)).any(|it| is_raised(it.0)),
        }
    }

    /// `text` as it is written inside a line, before the source `after`.
    pub fn write(&self, text: &Text, is_html: bool, after: &str) -> String {
        let mut out = String::new();
        if is_html {
            write::html::body(&mut out, text);
            return out;
        }
        write::markdown::body(&mut out, text, false);
        if !self.escapes_brackets && !after.starts_with(['(', '[', '{']) && !out.contains("](") {
            out = out.replace("\\[", "[").replace("\\]", "]");
        }
        let has_raised_space =
            text.runs().any(|it| it.1.position == Position::Raised && it.0.contains(' '));
        if self.raises_with_carets && !has_raised_space && !out.contains("<sup>[") {
            out = out.replace("<sup>", "^").replace("</sup>", "^");
        }
        out
    }
}

/// Writes `text` with these `links`.
pub(super) fn linked(out: &mut String, text: &Text, links: &[Placed], opens_line: bool) {
    for (index, (piece, target)) in links::pieces(text, links).into_iter().enumerate() {
        match target {
            Some(target) => write::markdown::link(out, &piece, target),
            None => write::markdown::body(out, &piece, opens_line && index == 0),
        }
    }
}

/// The anchors in the `source` of an entry, which citations link to, without any text inside them.
pub(super) fn anchors(source: &str) -> String {
    let anchor = |(at, _)| {
        let rest: &str = &source[at..];
        if let Some(span) = rest.strip_prefix(']') {
            return attributes(span).filter(|it| it.starts_with("{#")).map(|it| format!("[]{it}"));
        }
        let (tag, _) = rest[1..].split_inclusive('<').next()?.split_once('>')?;
        let name = tag.split(' ').next().filter(|&it| it == "a" || it == "span")?;
        let is_anchor = (tag.contains(" id=") || tag.contains(" name=")) && !tag.contains(" href=");
        is_anchor.then(|| format!("<{}></{name}>", tag.trim_end_matches('/')))
    };
    source.match_indices(['<', ']']).filter_map(anchor).collect()
}
