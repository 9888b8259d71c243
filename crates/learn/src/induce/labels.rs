//! Finds the words that label fields, such as "pp." and "In", by how the examples treat them.

use bibreformat_token::{Shape, fold};
use bibreformat_transform::{is_numbered_label, month_number, ordinal_number};
use rustc_hash::FxHashMap;

use crate::pair::Pair;
use crate::runs::{Bond, Word, is_in_long_gap};

/// For each word, how often it behaved like a label and how often not.
pub(super) struct Labels {
    tally: FxHashMap<String, [usize; 2]>,
}

impl Labels {
    pub(super) fn new(pairs: &[Pair], words: &[Vec<Word>]) -> Self {
        let mut tally: FxHashMap<String, [usize; 2]> = FxHashMap::default();
        for (pair, words) in pairs.iter().zip(words) {
            for index in 0..words.len() {
                if let Some(is_label) = behaviour(pair, words, index) {
                    tally
                        .entry(fold(words[index].token.span.of(pair.input.as_str())))
                        .or_default()[usize::from(is_label)] += 1;
                }
            }
        }
        Self { tally }
    }

    pub(super) fn contains(&self, word: &str) -> bool {
        self.tally.get(&fold(word)).is_some_and(|&[no, yes]| yes > no)
    }
}

/// Whether the word behaves like a label here, if that can be told.
fn behaviour(pair: &Pair, words: &[Word], index: usize) -> Option<bool> {
    let (input, word) = (pair.input.as_str(), &words[index]);
    let (text, shape, next) = (word.token.span.of(input), word.token.shape, words.get(index + 1));
    if shape.has_digit()
        || month_number(text).is_some()
        || ordinal_number(text).is_some()
        || shape == Shape::Uncased
    {
        return None;
    }
    let previous = index.checked_sub(1).map(|previous| &words[previous]);
    let before =
        &input[previous.map_or(0, |previous| previous.token.span.end)..word.token.span.start];
    let after = &input[word.token.span.end..next.map_or(input.len(), |next| next.token.span.start)];
    let (opens_chunk, letters) =
        (before.contains([',', '.', '(', '[', ';', ':', '”', '?']), text.chars().count());
    let stands_alone =
        word.bond == Bond::Broken && next.is_none_or(|next| next.bond == Bond::Broken);
    let precedes_number = (opens_chunk || word.bond == Bond::Broken && letters <= 3)
        && next.is_some_and(|next| {
            matches!(next.token.shape, Shape::Digits(_)) || text.eq_ignore_ascii_case("doi")
        })
        && !after.contains([',', '(', ';']);
    let is_small =
        shape.is_lower() || (letters <= 4 && shape != Shape::Upper && shape != Shape::Initial);
    let is_recased =
        word.copy.is_some_and(|copy| copy.of(pair.output.as_str()) != text) && letters <= 3;
    let ends_words = previous.is_some_and(|previous| {
        previous.bond == Bond::Kept
            && previous.token.span.len() > 2
            && !previous.token.shape.has_digit()
    });
    let opens_group =
        opens_chunk && letters == 2 && shape != Shape::Upper && ends_words && index > 4;
    match word.copy {
        _ if opens_chunk
            && letters > 1
            && is_numbered_label(text)
            && (shape.is_lower() || before.contains('(') || precedes_number) =>
        {
            Some(true)
        }
        Some(_)
            if opens_group
                && (after.contains(':')
                    || word.bond == Bond::Broken
                    || next.is_some_and(|next| next.bond == Bond::Broken)) =>
        {
            Some(true)
        }
        Some(_)
            if word.bond == Bond::Kept
                && before == " "
                && after == " "
                && next.is_some_and(|next| next.bond == Bond::Kept) =>
        {
            Some(false).filter(|_| letters != 2)
        }
        // A word that goes with a whole dropped title is no label.
        None if is_in_long_gap(words, index) => None,
        None if shape.is_lower() || precedes_number => Some(true),
        None if is_small && opens_chunk && (stands_alone || after.contains([':', ')'])) => {
            Some(true)
        }
        None if opens_chunk
            && next.is_some_and(|next| next.copy.is_none() && next.token.shape.is_lower()) =>
        {
            Some(true)
        }
        Some(_)
            if precedes_number
                && (shape.is_lower()
                    || (letters <= 3 && after.starts_with('.') && !before.starts_with('.')
                        || letters <= 3 && word.bond == Bond::Broken)) =>
        {
            Some(true)
        }
        Some(_) if opens_chunk && stands_alone && (shape.is_lower() || letters == 2) => Some(true),
        Some(_)
            if opens_chunk
                && is_recased
                && word.bond == Bond::Broken
                && shape != Shape::Initial
                && text.len() == 2 =>
        {
            Some(true)
        }
        _ => None,
    }
}
