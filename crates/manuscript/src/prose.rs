//! The words and brackets around a citation.

use std::cell::OnceCell;

use bibreformat_io::document::Paragraph;
use bibreformat_token::{Span, is_word_char};
use rustc_hash::FxHashSet;

pub(crate) const DASHES: [char; 6] = ['-', '–', '—', '‐', '‑', '−'];

/// Words that lead to a citation and hardly ever to a quantity.
const SIGNALS: [&str; 11] =
    ["see", "also", "cf", "e.g", "eg", "sensu", "ref", "refs", "vgl", "siehe", "z.b"];
/// Words that make a citation a noun of its sentence.
const PREPOSITIONS: [&str; 7] = ["in", "by", "of", "from", "following", "after", "to"];

/// The last word of `text` in small letters, whatever commas, stops and spaces follow it.
pub(crate) fn last_word(text: &str) -> String {
    let text = text.trim_end().trim_end_matches([',', '.', ':']);
    text[word_start(text)..].trim_start_matches('.').to_lowercase()
}

/// Where the letters, digits and periods that `text` ends with start.
pub(crate) fn word_start(text: &str) -> usize {
    const LONGEST: usize = 40;
    let word = text.chars().rev().take(LONGEST).take_while(|&c| is_word_char(c) || c == '.');
    text.len() - word.map(char::len_utf8).sum::<usize>()
}

/// Whether `text` ends with words such as "see", "e.g." or "reviewed in".
pub(crate) fn ends_with_signal(text: &str) -> bool {
    const VERBS: [&str; 12] = [
        "as",
        "reviewed",
        "described",
        "discussed",
        "reported",
        "published",
        "cited",
        "summarized",
        "summarised",
        "proposed",
        "adapted",
        "review",
    ];
    let (word, text) = (last_word(text), text.trim_end());
    SIGNALS.contains(&word.as_str())
        || word == "example"
        || ends_with_preposition(text)
            && VERBS.contains(&last_word(&text[..word_start(text)]).as_str())
}

/// Whether `text` goes on as only a citation does: ", Fig. 3" or "; but see".
pub(crate) fn starts_with_pointer(text: &str) -> bool {
    const WORDS: &str =
        "see but cf fig figs figure table ch chap chapter sec section eq thm theorem";
    let rest = text.strip_prefix([',', ';']).unwrap_or_default().trim_start();
    let word = rest.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    WORDS.split(' ').any(|it| it.eq_ignore_ascii_case(word)) || rest.starts_with("and ref")
}

/// Whether `text`, which follows some digits, goes on with their decimal places.
pub(crate) fn starts_with_decimals(text: &str) -> bool {
    text.strip_prefix('.').is_some_and(|it| it.starts_with(|c: char| c.is_ascii_digit()))
}

pub(crate) fn ends_with_preposition(text: &str) -> bool {
    text.trim_end().ends_with(char::is_alphabetic)
        && PREPOSITIONS.contains(&last_word(text).as_str())
}

/// Where the "ref." or "refs" that `text` ends with starts.
pub(crate) fn reference_word(text: &str) -> Option<usize> {
    let text = text.trim_end();
    let word = text[word_start(text)..].to_lowercase();
    ["ref", "ref.", "refs", "refs."].contains(&word.as_str()).then(|| word_start(text))
}

/// Whether `text` ends with a period that is a part of its word.
pub(crate) fn ends_with_abbreviation(text: &str) -> bool {
    const WORDS: [&str; 14] = [
        "al", "etc", "cf", "eg", "ref", "refs", "vs", "inc", "ltd", "co", "sp", "spp", "jr", "resp",
    ];
    let word = last_word(text);
    let is_dotted = word.contains('.')
        && word.split('.').all(|it| it.len() <= 2 && it.chars().all(char::is_alphabetic));
    text.ends_with('.') && (is_dotted || WORDS.contains(&word.as_str()))
}

/// The words that a paper writes in small letters. With a capital, they are still no names.
pub(crate) struct Vocabulary<'p> {
    paragraphs: &'p [Paragraph],
    words: OnceCell<FxHashSet<&'p str>>,
}

impl<'p> Vocabulary<'p> {
    pub fn of(paragraphs: &'p [Paragraph]) -> Self {
        Self { paragraphs, words: OnceCell::new() }
    }

    pub fn is_ordinary(&self, word: &str) -> bool {
        const OPENERS: &str =
            "the this these in we it a an however since by from as for after before until";
        let words = self.words.get_or_init(|| {
            let texts =
                self.paragraphs.iter().filter(|it| !it.is_in_list).map(|it| it.text.as_str());
            let words = texts.chain([OPENERS]).flat_map(str::split_whitespace);
            words
                .map(|it| it.trim_end_matches([',', '.']))
                .filter(|it| it.starts_with(char::is_lowercase))
                .collect()
        });
        words.contains(word.to_lowercase().as_str())
    }
}

/// The pairs of parentheses and square brackets in a text.
pub(crate) struct Brackets {
    /// Each with its marks and the index of the one around it, in the order of their starts. One
    /// that is never closed is empty.
    pairs: Vec<(Span, Option<usize>)>,
}

impl Brackets {
    pub fn of(text: &str) -> Self {
        const DEEPEST: usize = 8;
        let (mut pairs, mut open) = (Vec::<(Span, Option<usize>)>::new(), Vec::<usize>::new());
        for (at, byte) in text.bytes().enumerate() {
            let opener = match byte {
                b'(' | b'[' => {
                    open.truncate(if open.len() < DEEPEST { DEEPEST } else { 0 });
                    pairs.push((Span::new(at, at), open.last().copied()));
                    open.push(pairs.len() - 1);
                    continue;
                }
                b')' => b'(',
                b']' => b'[',
                _ => continue,
            };
            if let Some(depth) =
                open.iter().rposition(|&it| text.as_bytes()[pairs[it].0.start] == opener)
            {
                pairs[open[depth]].0.end = at + 1;
                open.truncate(depth);
            }
        }
        Self { pairs }
    }

    pub fn iter(&self) -> impl Iterator<Item = Span> {
        self.pairs.iter().map(|pair| pair.0).filter(|span| !span.is_empty())
    }

    /// The innermost pair that has `span` between its marks.
    pub fn around(&self, span: Span) -> Option<Span> {
        let last = self.pairs.partition_point(|pair| pair.0.start < span.start).checked_sub(1);
        let outwards = std::iter::successors(last, |&index| self.pairs[index].1);
        outwards.map(|index| self.pairs[index].0).find(|pair| pair.end > span.end)
    }
}

/// Whether only white space stands between `span` and the marks of `pair`.
pub(crate) fn fills(span: Span, pair: Span, text: &str) -> bool {
    text[..span.start].trim_end().len() == pair.start + 1
        && text.len() - text[span.end..].trim_start().len() == pair.end - 1
}
