//! The paragraphs of plain text, where carets may mark what is raised: `^1,2^` or `^(1,2)`.

use std::ops::Range;

use bibreformat_token::{Emphasis, Span};

use super::block::{Builder, Wrapper};

/// Adds the paragraph at `range` of `source`.
pub(super) fn add(builder: &mut Builder, source: &str, range: Range<usize>) {
    let mut done = range.start;
    for caret in source[range.clone()].match_indices('^').map(|it| range.start + it.0) {
        let Some(inner) = raised(&source[caret..range.end]).filter(|_| caret >= done) else {
            continue;
        };
        let inner = inner.shifted(caret);
        builder.push(&source[done..caret], Emphasis::NONE, done..caret);
        let span = Span::new(0, inner.len()).shifted(builder.offset());
        builder.push(inner.of(source), Emphasis::RAISED, inner.range());
        done = inner.end + 1;
        builder.wrap(Wrapper { span, marks: [caret..inner.start, inner.end..done], target: None });
    }
    builder.push(&source[done..range.end], Emphasis::NONE, done..range.end);
    builder.end_paragraph();
}

/// The numbers between the marks that `text` starts with.
fn raised(text: &str) -> Option<Span> {
    let (start, close) = if text.starts_with("^(") { (2, ')') } else { (1, '^') };
    let rest = text[start..].trim_start_matches(|c: char| c.is_ascii_digit() || ",-–".contains(c));
    Some(Span::new(start, text.len() - rest.len()))
        .filter(|it| !it.is_empty() && rest.starts_with(close))
}
