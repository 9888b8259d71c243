//! The changes to make to a document.

use bibreformat_token::{Span, Text};

use super::Content;

/// All that is to change in a [`Document`](super::Document).
#[derive(Clone, Debug, Default)]
pub struct Revision {
    /// Changes to paragraphs outside the list, in the order of their places. None may overlap.
    pub edits: Vec<Edit>,
    /// Comments on them. Only a Word file takes comments.
    pub comments: Vec<Comment>,
    /// The new list, with one entry for the place of each old one; or none, to leave the list.
    pub entries: Vec<NewEntry>,
    /// For LaTeX, in place of `entries`: a `thebibliography` whose items replace the document's.
    pub bibliography: Option<String>,
    /// Whether a Word file gets the changes as tracked ones.
    pub is_tracked: bool,
}

/// Replaces a stretch of a paragraph. A field that it touches becomes text. If it holds just one
/// link, the new text gets that.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Edit {
    /// The index of the paragraph.
    pub paragraph: usize,
    /// What is replaced. It is not empty.
    pub span: Span,
    /// What replaces it. It gets the font, italics and bold of the text around it as well.
    pub text: Text,
}

/// A comment on a stretch of a paragraph.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The index of the paragraph.
    pub paragraph: usize,
    /// What it is on. It is not empty.
    pub span: Span,
    /// What it says. Each line is a paragraph.
    pub text: String,
}

/// An entry of the new list.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct NewEntry {
    /// The position that it had in the old list. Its links, bookmarks and comments come with it.
    pub origin: usize,
    /// Its number or key. Without one, it keeps any bullet that its place has.
    pub label: Option<String>,
    /// The reference.
    pub text: Text,
    /// In a Word file, a comment on it.
    pub comment: Option<String>,
}

/// A revised document.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Written {
    /// The whole file.
    pub bytes: Vec<u8>,
    /// How many fields of reference managers and cross-references became text.
    pub fields_made_text: usize,
    /// The file's encoding, if that lacks a character of the new text, so that it is now in UTF-8.
    pub former_encoding: Option<&'static str>,
}

impl Revision {
    pub(super) fn fits(&self, content: &Content) -> bool {
        let is_text = |index: usize, span: Span| {
            let paragraph = content.paragraphs.get(index).filter(|it| !it.is_in_list);
            paragraph
                .and_then(|it| it.text.as_str().get(span.range()))
                .is_some_and(|it| !it.is_empty())
        };
        let are_apart = |pair: &[Edit]| {
            (pair[0].paragraph, pair[0].span.end) <= (pair[1].paragraph, pair[1].span.start)
        };
        let mut origins: Vec<_> = self.entries.iter().map(|entry| entry.origin).collect();
        origins.sort_unstable();
        self.edits.iter().all(|edit| is_text(edit.paragraph, edit.span))
            && self.comments.iter().all(|comment| is_text(comment.paragraph, comment.span))
            && self.edits.windows(2).all(are_apart)
            && (origins.is_empty() || origins.into_iter().eq(0..content.list.entries.len()))
    }
}
