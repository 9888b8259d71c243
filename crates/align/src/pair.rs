//! The two texts as words that compare by number.

use bibreformat_token::{Shape, Span, fold_into, words};
use rustc_hash::FxHashMap;

use crate::{AlignError, MAX_BYTES, MAX_WORDS};

/// The longest run of capitals that may be initials.
const MOST_INITIALS: usize = 4;

/// A word, or one letter of run-together initials.
pub(crate) struct Word {
    pub(crate) span: Span,
    pub(crate) shape: Shape,
    folded: Span,
    /// The same for words that are equal when folded, in either text.
    pub(crate) class: usize,
    /// How many words of its class come before it.
    pub(crate) rank: usize,
    /// How far into the text it stands, with heavier marks counting for more.
    pub(crate) place: usize,
}

impl Word {
    /// Whether it is like "and", "of" or "pp", which turn up by chance and as constants.
    pub(crate) fn is_small(&self) -> bool {
        self.shape.is_lower() && self.span.len() <= 3
    }
}

/// One text of the pair.
pub(crate) struct Side<'t> {
    pub(crate) text: &'t str,
    pub(crate) words: Vec<Word>,
    folded: String,
    /// The words, sorted by class, and where each class starts among them.
    by_class: Vec<usize>,
    class_starts: Vec<usize>,
}

pub(crate) struct Pair<'t> {
    pub(crate) input: Side<'t>,
    pub(crate) output: Side<'t>,
}

impl<'t> Pair<'t> {
    pub(crate) fn new(input: &'t str, output: &'t str) -> Result<Self, AlignError> {
        let mut sides = [Side::new(input)?, Side::new(output)?];
        classify(&mut sides);
        let [input, output] = &mut sides;
        if input.split_initials(output) | output.split_initials(input) {
            classify(&mut sides);
        }
        let [mut input, mut output] = sides;
        input.measure();
        output.measure();
        Ok(Self { input, output })
    }
}

fn classify(sides: &mut [Side<'_>; 2]) {
    let mut classes = FxHashMap::default();
    classes.reserve(sides[0].words.len() + sides[1].words.len());
    for Side { words, folded, .. } in sides.iter_mut() {
        for word in words {
            let fresh = classes.len();
            word.class = *classes.entry(word.folded.of(folded)).or_insert(fresh);
        }
    }
    let count = classes.len();
    sides.iter_mut().for_each(|side| side.index(count));
}

impl<'t> Side<'t> {
    fn new(text: &'t str) -> Result<Self, AlignError> {
        if text.len() > MAX_BYTES {
            return Err(AlignError::TooLong { bytes: text.len() });
        }
        let mut side = Self {
            text,
            words: Vec::with_capacity(text.len() / 4),
            folded: String::with_capacity(text.len()),
            by_class: Vec::new(),
            class_starts: Vec::new(),
        };
        words(text).take(MAX_WORDS + 1).for_each(|word| side.push(word.span, word.shape));
        if side.words.len() > MAX_WORDS {
            return Err(AlignError::TooManyWords { words: words(text).count() });
        }
        Ok(side)
    }

    fn push(&mut self, span: Span, shape: Shape) {
        let start = self.folded.len();
        fold_into(span.of(self.text), &mut self.folded);
        let folded = Span::new(start, self.folded.len());
        self.words.push(Word { span, shape, folded, class: 0, rank: 0, place: 0 });
    }

    fn index(&mut self, classes: usize) {
        self.class_starts = vec![0; classes + 1];
        for word in &mut self.words {
            word.rank = self.class_starts[word.class + 1];
            self.class_starts[word.class + 1] += 1;
        }
        (0..classes).for_each(|class| self.class_starts[class + 1] += self.class_starts[class]);
        self.by_class = vec![0; self.words.len()];
        for (at, word) in self.words.iter().enumerate() {
            self.by_class[self.class_starts[word.class] + word.rank] = at;
        }
    }

    /// Cuts into letters each short run of capitals that `other` lacks. True if there was one.
    fn split_initials(&mut self, other: &Side<'_>) -> bool {
        let text = self.text;
        let splits = |word: &Word| {
            word.shape == Shape::Upper
                && word.span.of(text).chars().all(char::is_uppercase)
                && word.span.of(text).chars().count() <= MOST_INITIALS
                && other.occurrences(word.class).is_empty()
        };
        if !self.words.iter().any(splits) {
            return false;
        }
        for word in std::mem::take(&mut self.words) {
            if !splits(&word) {
                self.words.push(word);
                continue;
            }
            for (at, letter) in word.span.of(text).char_indices() {
                let span = Span::new(at, at + letter.len_utf8()).shifted(word.span.start);
                self.push(span, Shape::Initial);
            }
        }
        true
    }

    fn measure(&mut self) {
        for at in 1..self.words.len() {
            let width = gap_width(self.gap_before(at), self.words[at - 1].shape);
            self.words[at].place = self.words[at - 1].place + width;
        }
    }

    /// The words of one class, in order.
    pub(crate) fn occurrences(&self, class: usize) -> &[usize] {
        &self.by_class[self.class_starts[class]..self.class_starts[class + 1]]
    }

    pub(crate) fn folded(&self, at: usize) -> &str {
        self.words[at].folded.of(&self.folded)
    }

    fn gap_before(&self, at: usize) -> &str {
        &self.text[self.words[at - 1].span.end..self.words[at].span.start]
    }

    pub(crate) fn distance(&self, a: usize, b: usize) -> usize {
        self.words[a].place.abs_diff(self.words[b].place)
    }

    /// Whether word `at` exists, and follows another without a mark that parts fields.
    pub(crate) fn continues(&self, at: usize) -> bool {
        (1..self.words.len()).contains(&at) && self.distance(at - 1, at) == 1
    }
}

/// 1 inside a name, a phrase or a range; 2 across a lone comma; 3 across anything heavier.
fn gap_width(gap: &str, after: Shape) -> usize {
    let marks = gap.trim();
    let binds = |c: char| {
        c.is_whitespace() || "-‐–/'’".contains(c) || (c == '.' && after == Shape::Initial)
    };
    match marks {
        _ if marks.chars().all(binds) => 1,
        "," => 2,
        _ => 3,
    }
}
