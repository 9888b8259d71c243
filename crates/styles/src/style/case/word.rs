//! The words of a title, each with what stands before it, and the edits that change their case.

use std::borrow::Cow;

use bibreformat_token::{Emphasis, Span, Text};
use bibreformat_transform::is_minor_word;

/// What stands before a word.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Place {
    Start,
    Colon,
    /// A question mark, or a period that may end a sentence.
    Stop,
    Hyphen,
    Space,
}

#[derive(Clone, Copy)]
pub(super) struct Word<'t> {
    /// From its first letter or digit to its last.
    pub text: &'t str,
    pub offset: usize,
    pub place: Place,
    pub opens_compound: bool,
    /// Whether a mark parts it from the word before, so that the two make no name.
    pub follows_mark: bool,
    pub emphasis: Emphasis,
    /// Whether it stays small inside a title.
    pub is_minor: bool,
}

pub(super) fn words_of(text: &Text) -> impl Iterator<Item = Word<'_>> + Clone {
    let (mut offset, mut place, mut follows_mark) = (0, Place::Start, false);
    let pieces = text.as_str().split_inclusive([' ', '\u{a0}', '-', '‐', '–', '—', '/']);
    pieces.filter_map(move |piece| {
        let from_word = piece.trim_start_matches(|c: char| !c.is_alphanumeric());
        let bare = from_word.trim_end_matches(|c: char| !c.is_alphanumeric());
        let start = offset + piece.len() - from_word.len();
        let marks = if bare.is_empty() { piece } else { &from_word[bare.len()..] };
        let opens_compound = matches!(marks, "-" | "‐");
        let emphasis = text.emphasis_at(start);
        let word = Word {
            text: bare,
            offset: start,
            place,
            opens_compound,
            follows_mark,
            emphasis,
            is_minor: is_minor_word(bare),
        };
        (offset, follows_mark) = (offset + piece.len(), marks != " " && !opens_compound);
        place = match marks {
            " " if !bare.is_empty() => Place::Space,
            _ if bare.is_empty() && place == Place::Start => place,
            _ if marks.contains([':', '—']) || bare.is_empty() && marks.starts_with(['-', '–']) => {
                Place::Colon
            }
            _ if marks.contains(['?', '!', '.']) => Place::Stop,
            _ if bare.is_empty() => place,
            _ if opens_compound => Place::Hyphen,
            _ => Place::Space,
        };
        (!bare.is_empty()).then_some(word)
    })
}

impl Word<'_> {
    /// Whether its letters may change. Those of `p53`, `γδ`, `arxiv.org` and a formula may not.
    pub fn is_editable(&self) -> bool {
        let is_symbol = self.text.starts_with(|c| matches!(c, 'α'..='ω' | 'µ'));
        let is_shifted = self.emphasis.position != Emphasis::NONE.position;
        let is_address = || self.text.split('.').skip(1).any(|part| part.len() > 1);
        let is_code = !self.text.bytes().all(|byte| byte.is_ascii_alphabetic())
            && (is_address() || self.text.contains(|c: char| c.is_numeric() || c == '_'));
        !(is_symbol || is_shifted || is_code || self.emphasis.formula)
    }

    pub fn is_small_letters(&self) -> bool {
        self.text.starts_with(char::is_lowercase)
            && !self.text.contains(char::is_uppercase)
            && self.is_editable()
    }

    pub fn is_capitalized(&self) -> bool {
        let mut letters = self.text.chars();
        letters.next().is_some_and(char::is_uppercase)
            && !letters.any(char::is_uppercase)
            && self.is_editable()
    }

    pub fn is_among(&self, list: &[&str]) -> bool {
        bibreformat_transform::language::is_listed(self.text, list)
    }

    /// Whether title case would give it a capital, and sentence case would not.
    pub fn tells_case(&self) -> bool {
        self.place == Place::Space && self.text.len() > 1 && !self.emphasis.italic && !self.is_minor
    }

    pub fn raised(&self) -> Edit {
        let first = self.text.chars().next().unwrap_or_default();
        (Span::new(0, first.len_utf8()).shifted(self.offset), first.to_uppercase().collect())
    }

    pub fn spelled(&self, spelling: String) -> Edit {
        (Span::new(0, self.text.len()).shifted(self.offset), spelling)
    }
}

/// A span of a text, and what to put there.
type Edit = (Span, String);

/// `text` with each of `edits`, which are in its order.
pub(super) fn with_edits(text: &Text, edits: impl IntoIterator<Item = Edit>) -> Cow<'_, Text> {
    let (mut edited, mut done) = (Text::with_capacity(text.len()), 0);
    let copy = |edited: &mut Text, from: usize, to: usize| {
        text.runs_in((from..to).into()).for_each(|(run, emphasis)| edited.push(run, emphasis));
    };
    for (span, replacement) in edits {
        copy(&mut edited, done, span.start);
        if replacement.len() == span.len() {
            // A word can change its emphasis halfway, as at a subscript.
            let mut rest = replacement.as_str();
            for (run, emphasis) in text.runs_in(span) {
                let (head, tail) = rest.split_at_checked(run.len()).unwrap_or((rest, ""));
                edited.push(head, emphasis);
                rest = tail;
            }
        } else {
            edited.push(&replacement, text.emphasis_at(span.start));
        }
        done = span.end;
    }
    if done == 0 {
        return Cow::Borrowed(text);
    }
    copy(&mut edited, done, text.len());
    Cow::Owned(edited)
}
