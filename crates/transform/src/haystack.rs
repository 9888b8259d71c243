//! An output, prepared for finding values in it whatever their case and punctuation.

use bibreformat_token::{Span, fold_into, is_word_char, words};

/// A text with an index of its letters and digits.
#[derive(Clone, Debug)]
pub struct Haystack<'t> {
    text: &'t str,
    /// The folded words, run together.
    letters: String,
    /// Each word's span in the text, and its start in `letters`.
    words: Vec<(Span, usize)>,
}

impl<'t> Haystack<'t> {
    /// Indexes `text`.
    pub fn new(text: &'t str) -> Self {
        let mut letters = String::with_capacity(text.len());
        let index = |token: bibreformat_token::Token| {
            let start = letters.len();
            fold_into(token.span.of(text), &mut letters);
            (token.span, start)
        };
        let words = words(text).map(index).collect();
        Self { text, letters, words }
    }

    /// The text.
    pub fn text(&self) -> &'t str {
        self.text
    }

    /// The stretches of whole words inside `within` that have the letters and digits of `value`.
    pub(crate) fn occurrences(&self, value: &str, within: Span) -> Vec<Span> {
        let mut needle = String::with_capacity(value.len());
        words(value).for_each(|token| fold_into(token.span.of(value), &mut needle));
        let from = self.words.partition_point(|(span, _)| span.start < within.start);
        let starts = self.words[from..].iter().take_while(|(span, _)| span.start < within.end);
        let matching = starts.filter(|&&(_, start)| {
            !needle.is_empty() && self.letters[start..].starts_with(&needle)
        });
        let whole = matching.filter_map(|&(first, start)| {
            let end = start + needle.len();
            let after = self.words.partition_point(|&(_, start)| start < end);
            let ends_a_word =
                self.words.get(after).map_or(self.letters.len(), |&(_, start)| start) == end;
            ends_a_word.then(|| Span::new(first.start, self.words[after - 1].0.end))
        });
        whole.collect()
    }

    /// Whether `variant` stands at `start`, and splits no word.
    pub(crate) fn has_at(&self, variant: &str, start: usize) -> bool {
        let Some(after) = self.text.get(start..).and_then(|rest| rest.strip_prefix(variant)) else {
            return false;
        };
        let splits = |left: &str, right: &str| {
            left.ends_with(is_word_char) && right.starts_with(is_word_char)
        };
        !splits(&self.text[..start], variant) && !splits(variant, after)
    }
}
