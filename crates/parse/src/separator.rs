//! The outer grammar (§4.2.2.1): which class follows which, and with what between them.

use bibreformat_record::ClassId;
use bibreformat_token::Span;
use smallvec::SmallVec;

use crate::Symbol;
use crate::counts::Table;
use crate::lanes::{Lanes, NEVER, cost_of};
use crate::model::Model;
use crate::words::Word;

/// The probability of one more cue word in a phrase that was never seen.
const FURTHER_CUE: f32 = 0.1;
/// The share of all separators that follow no known habit, and the probability of each word in one.
const ANY_MARKS: f32 = 0.002;
const UNKNOWN_CUE: f32 = 0.02;
/// A succession less likely than this is priced by the marks alone.
const RARE_SUCCESSION: f32 = 2e-5;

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

/// The probability of a separator's parts given one neighbour, for each class of neighbour.
#[derive(Clone, Debug)]
pub(crate) struct Parts {
    separator: Separator,
    marks_before: Lanes,
    cues_before: SmallVec<[Lanes; 1]>,
    after_cues: f32,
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
            whole: Self::symbol(text, span, merged),
            phrase: words.iter().fold(Symbol::EMPTY, |phrase, word| phrase.then(word.symbol)),
            opening: Marks::new(Symbol::of(merged).then_text(opening), opening),
            cues: words.iter().zip(starts.skip(1)).map(marks_after).collect(),
        }
    }

    #[inline]
    pub(crate) fn symbol(text: &str, span: Span, merged: &str) -> Symbol {
        Symbol::of(merged).then_text(span.of(text))
    }

    fn is_cued(&self) -> Symbol {
        (!self.cues.is_empty()).into()
    }
}

impl Model {
    pub(crate) fn parts(&self, separator: Separator) -> Parts {
        let before = |kind: Symbol, symbol: Symbol, unknown: f32| -> Lanes {
            let shared = self.probability(Table::Before, &[kind], symbol, unknown);
            self.lanes(|class| {
                self.probability(Table::Before, &[class.into(), kind], symbol, shared)
            })
        };
        let after_cue = |&(cue, marks): &(Symbol, Marks)| {
            self.probability(
                Table::AfterCue,
                &[cue],
                marks.symbol,
                self.probability(Table::AfterCue, &[], marks.symbol, marks.unknown),
            )
        };
        Parts {
            marks_before: before(
                separator.is_cued(),
                separator.opening.symbol,
                separator.opening.unknown,
            ),
            cues_before: separator
                .cues
                .iter()
                .map(|&(cue, _)| before(Separator::CUE, cue, 1e-4))
                .collect(),
            after_cues: separator.cues.iter().map(after_cue).product(),
            separator,
        }
    }

    /// For each class, the cost that it follows a field of class `before` with this separator between.
    pub(crate) fn succession_costs(&self, before: ClassId, parts: &Parts) -> Lanes {
        let Parts { separator, marks_before, cues_before, after_cues } = parts;
        let (a, cued, opening) = (Symbol::from(before), separator.is_cued(), separator.opening);
        let after = |kind, symbol, unknown| {
            self.probability(
                Table::After,
                &[a, kind],
                symbol,
                self.probability(Table::After, &[kind], symbol, unknown),
            )
        };
        let marks_after = after(cued, opening.symbol, opening.unknown);
        let cues_after: SmallVec<[f32; 3]> =
            separator.cues.iter().map(|&(cue, _)| after(Separator::CUE, cue, 1e-4)).collect();
        let unknown_cues: f32 =
            separator.cues.iter().map(|(_, marks)| marks.unknown * UNKNOWN_CUE).product();
        let floor = if separator.cues.len() <= 2 {
            opening.unknown * unknown_cues * ANY_MARKS
        } else {
            0.0
        }
        .max(1e-30);
        let mut costs = [NEVER; ClassId::COUNT];
        for class in self.classes_and_edge() {
            let (b, lane) = (Symbol::from(class), class.index());
            let next = self.successions[before.index()][lane];
            let each_cue = cues_after
                .iter()
                .zip(cues_before)
                .map(|(after, before)| FURTHER_CUE * (after + before[lane]));
            let mut phrase = 0.6 * each_cue.product::<f32>();
            let mut marks = 0.5 * (marks_after + marks_before[lane]);
            let mut whole = phrase * marks * after_cues;
            if next > RARE_SUCCESSION {
                phrase = self.probability(Table::Phrase, &[a, b], separator.phrase, phrase);
                marks = self.probability(Table::Marks, &[cued, a, b], opening.symbol, marks);
                whole = self.probability(
                    Table::Separator,
                    &[a, b],
                    separator.whole,
                    phrase * marks * after_cues,
                );
            }
            costs[lane] = self.outer_scale * (cost_of(next) + cost_of(whole.max(floor)));
        }
        costs
    }
}
