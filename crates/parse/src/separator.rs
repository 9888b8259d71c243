//! What stands between two fields.

use bibreformat_token::Span;
use smallvec::SmallVec;

use crate::counts::Table;

use crate::model::Model;
use crate::words::{Word, cut_words};
use crate::{Symbol, WordList};

/// Marks and spaces, with their probability if nothing is known of them.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Marks {
    pub(crate) symbol: Symbol,
    pub(crate) unknown: f32,
}

impl Marks {
    pub(crate) fn new(symbol: Symbol, text: &str) -> Self {
        let each = |c| match c {
            ' ' => 0.4,
            '.' | ',' => 0.2,
            ':' | ';' | '(' | ')' => 0.05,
            '[' | ']' | '“' | '”' | '‘' | '’' | '„' | '«' | '»' | '"' | '–' => 0.03,
            _ => 0.01,
        };
        Self { symbol, unknown: text.chars().take(8).map(each).product::<f32>() * 0.1 }
    }
}

/// What stands between two fields: marks, then any cue words, each with the marks after it.
#[derive(Clone, Debug)]
pub(crate) struct Separator {
    pub(crate) whole: Symbol,
    pub(crate) phrase: Symbol,
    pub(crate) opening: Marks,
    pub(crate) cues: SmallVec<[(Symbol, Marks); 3]>,
}

impl Separator {
    /// Tells the cue words from the marks in a table that holds both.
    pub(crate) const CUE: Symbol = Symbol::numbered(2);

    /// The separator at `span`, whose words are `words`, after a `merged` mark that is not written.
    pub(crate) fn new(text: &str, span: Span, words: &[Word], merged: &str) -> Self {
        let starts = words.iter().map(|word| word.span.start).chain([span.end]);
        let opening = &text[span.start..starts.clone().next().unwrap_or(span.end)];
        let marks_after = |(word, end): (&Word, usize)| {
            let marks = &text[word.span.end..end];
            (word.symbol, Marks::new(Symbol::of(marks), marks))
        };
        Self {
            whole: Symbol::of(merged).then_text(span.of(text)),
            phrase: words.iter().fold(Symbol::EMPTY, |phrase, word| phrase.then(word.symbol)),
            opening: Marks::new(Symbol::of(merged).then_text(opening), &[merged, opening].concat()),
            cues: words.iter().zip(starts.skip(1)).map(marks_after).collect(),
        }
    }

    /// The separator that all of `text` is.
    pub(crate) fn of_text(text: &str) -> Self {
        let mut words = Vec::new();
        cut_words(text, usize::MAX, &mut words);
        Self::new(text, Span::new(0, text.len()), &words, "")
    }

    pub(crate) fn is_cued(&self) -> Symbol {
        (!self.cues.is_empty()).into()
    }
}

impl Model {
    /// Whether cue words may part two fields. Most that are linking words only link two words of a title.
    pub(crate) fn can_separate(&self, separator: &Separator, text: &str, cues: &[Word]) -> bool {
        let links = |cue: &Word| cue.lists.has(WordList::Linking);
        if !cues.iter().any(links) || self.has_seen(Table::Separator, &[], separator.whole) {
            return true;
        }
        let stands_alone = |cue: &Word| {
            !links(cue) || self.has_seen(Table::Phrase, &[], Symbol::EMPTY.then(cue.symbol))
        };
        let is_running_text = cues.iter().all(links)
            && (cues.len() > 1 || text.starts_with([' ', '-']) && text.ends_with(' '));
        !is_running_text
            && (self.has_seen(Table::Phrase, &[], separator.phrase)
                || cues.iter().all(stands_alone))
    }
}
