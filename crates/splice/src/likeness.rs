//! How an input, a piece or a gap compares with those of the examples.

use bibreformat_token::{Span, is_word_char};
use rustc_hash::FxHashSet;

use crate::Pair;
use crate::class::{Kind, marks, splits_run};

/// The kinds of a text's characters, with each run counted once.
fn outline(text: &str) -> Vec<Kind> {
    let mut kinds: Vec<_> = text.chars().map(Kind::of).collect();
    kinds.dedup();
    kinds
}

/// The outlines of the examples' inputs.
#[derive(Clone, Debug)]
pub(crate) struct Outlines {
    outlines: FxHashSet<Vec<Kind>>,
    kinds: FxHashSet<Kind>,
}

impl Outlines {
    pub(crate) fn of<'t>(inputs: impl Iterator<Item = &'t str>) -> Self {
        let outlines: FxHashSet<_> = inputs.map(outline).collect();
        Self { kinds: outlines.iter().flatten().copied().collect(), outlines }
    }

    /// The share of confidence that is left for `input`.
    pub(crate) fn familiarity(&self, input: &str) -> f32 {
        let outline = outline(input);
        if self.outlines.contains(&outline) {
            return 1.0;
        }
        let kinds: FxHashSet<_> = outline.into_iter().collect();
        let strange = self.kinds.symmetric_difference(&kinds).count() as i32;
        // Where the examples differ among themselves, one more outline is no surprise.
        let usual = if self.outlines.len() > 1 { 0.98 } else { 0.9 };
        usual * 0.95f32.powi(strange)
    }
}

/// What one step's pieces have in common in the examples.
#[derive(Clone, Debug, Default)]
pub(crate) struct Habits(Vec<Habit>);

#[derive(Clone, Copy, Debug)]
enum Habit {
    /// The piece starts, or ends, with a letter or digit, or where the input does.
    OpensWithWord,
    ClosesWithWord,
    /// It has no white space at either end.
    Trimmed,
    /// It starts, or ends, at the edge of a word.
    OpensCleanly,
    ClosesCleanly,
    /// It is a number of so many digits.
    Digits(usize),
    Holds(char),
}

impl Habit {
    fn is_kept(self, text: &str, span: Span) -> bool {
        let piece = span.of(text);
        let clean =
            |at| !(text[..at].ends_with(is_word_char) && text[at..].starts_with(is_word_char));
        match self {
            Habit::OpensWithWord => span.start == 0 || piece.starts_with(is_word_char),
            Habit::ClosesWithWord => span.end == text.len() || piece.ends_with(is_word_char),
            Habit::Trimmed => piece.trim().len() == piece.len(),
            Habit::OpensCleanly => clean(span.start),
            Habit::ClosesCleanly => clean(span.end),
            Habit::Digits(count) => {
                piece.len() == count && piece.bytes().all(|b| b.is_ascii_digit())
            }
            Habit::Holds(mark) => piece.contains(mark),
        }
    }
}

impl Habits {
    /// The habits of the pieces at `spans` of the pairs' inputs.
    pub(crate) fn of(pairs: &[Pair<'_>], spans: &[Span]) -> Self {
        use Habit::*;
        let mut habits = vec![OpensWithWord, ClosesWithWord, Trimmed, OpensCleanly, ClosesCleanly];
        if pairs.len() > 1 {
            habits.push(Digits(spans[0].len()));
            habits.extend(marks(spans[0].of(pairs[0].0)).into_iter().map(Holds));
        }
        habits.retain(|habit| {
            pairs.iter().zip(spans).all(|(pair, &span)| habit.is_kept(pair.0, span))
        });
        Self(habits)
    }

    /// How many of them the piece at `span` breaks.
    pub(crate) fn broken_by(&self, text: &str, span: Span) -> usize {
        self.0.iter().filter(|habit| !habit.is_kept(text, span)).count()
    }
}

/// A stretch of an input that is left out, and the step whose piece follows it, if any.
pub(crate) struct Gap {
    pub(crate) span: Span,
    next_step: Option<usize>,
}

/// A place where the examples leave text out, and whether that is words or numbers.
pub(crate) type Discard = (Option<usize>, Kind);

impl Gap {
    /// The gaps between the spans that are `used`, each by some step.
    pub(crate) fn all(input: &str, mut used: Vec<(Span, usize)>) -> Vec<Gap> {
        used.sort_unstable();
        let used = used.into_iter().map(|(span, step)| (span, Some(step)));
        let mut at = 0;
        used.chain([(Span::new(input.len(), input.len()), None)])
            .filter_map(|(next, next_step)| {
                let span = Span::new(at, next.start);
                at = at.max(next.end);
                (span.start < span.end).then_some(Gap { span, next_step })
            })
            .collect()
    }

    /// The words and numbers that start in the gap.
    pub(crate) fn discards(&self, input: &str) -> impl Iterator<Item = Discard> {
        self.span.of(input).char_indices().filter_map(move |(at, c)| {
            let starts = is_word_char(c) && !splits_run(input, self.span.start + at);
            starts.then(|| (self.next_step, Kind::of(c)))
        })
    }
}
