//! The `thebibliography` of a LaTeX manuscript.

use std::ops::Range;

use bibreformat_token::{Emphasis, Text};
use bibreformat_transform::latex::{encode, escape_into, is_whole};

use crate::ErrorKind;
use crate::document::links::{self, Placed};

use crate::read::latex::{BEGIN, end_of_list, without_comment};

/// `source` with spaces in place of its comments.
pub(super) fn uncommented(source: &str, lines: &[Range<usize>]) -> String {
    let mut out = String::with_capacity(source.len());
    for line in lines {
        out.extend(std::iter::repeat_n(' ', line.start - out.len()));
        out.push_str(without_comment(&source[line.clone()])[0]);
    }
    out
}

/// From the first `\bibitem` to the end of the last.
pub(super) fn items(source: &str, lines: &[Range<usize>]) -> Result<Range<usize>, ErrorKind> {
    let code = uncommented(source, lines);
    let find = || {
        let begin = code.find(BEGIN).filter(|_| code.matches(BEGIN).count() == 1)?;
        let end = begin + end_of_list(&code[begin..])?;
        let mut items = code[..end].match_indices("\\bibitem");
        let is_item = |(at, name): &(usize, &str)| {
            *at > begin && code[at + name.len()..].trim_start().starts_with(['[', '{'])
        };
        Some(items.find(is_item)?.0..code[..end].trim_end().len())
    };
    find().ok_or(ErrorKind::Unsupported {
        found: "a LaTeX manuscript without one whole thebibliography of \\bibitem",
        advice: "use `bibreformat convert` on each list",
    })
}

/// What a `thebibliography` that was written holds.
pub(super) fn items_of(bibliography: &str) -> &str {
    let inner = bibliography.split_once('\n').map_or("", |it| it.1);
    inner[..inner.rfind("\\end{").unwrap_or(inner.len())].trim()
}

/// `text` with an `\href` for each of these `links`. Each is a formula, as those are written as they are.
pub(in crate::document) fn linked(text: &Text, links: &[Placed]) -> Text {
    let mut all = Text::new();
    for (piece, target) in links::pieces(text, links) {
        // An address that shows itself gets `\url`.
        let link = target.filter(|&it| it != piece.as_str()).map(|target| {
            let mut link =
                format!("\\href{{{}}}{{", target.replace('%', "\\%").replace('#', "\\#"));
            encode(&piece, &mut link, escape_into);
            link + "}"
        });
        match link.filter(|it| is_whole(it)) {
            Some(link) => all.push(&link, Emphasis { formula: true, ..Emphasis::NONE }),
            None => all.append(&piece),
        }
    }
    all
}
