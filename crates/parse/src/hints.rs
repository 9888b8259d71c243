//! What a pair's alignment, and the other examples, say about the words of one example.

use bibreformat_token::Span;

/// What became of a word in the output.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Fate {
    /// There is no output to tell.
    #[default]
    Unknown,
    /// It is there whole.
    Copied,
    /// A part of it is there, such as its initial.
    Cut,
    /// It is not there.
    Absent,
}

/// What became of the marks before a word.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Bond {
    /// There is no output to tell.
    #[default]
    Unknown,
    /// The output has both words, with the same marks between.
    Kept,
    /// It has them side by side, with other marks between.
    Changed,
    /// It parts them.
    Broken,
    /// It has neither.
    Dropped,
}

/// What is known of one word.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Hint {
    /// Where it stands.
    pub span: Span,
    /// What became of it.
    pub fate: Fate,
    /// What became of the marks before it.
    pub bond: Bond,
    /// How many bytes of the marks before it, and after it, the output has there too.
    pub shared: [u8; 2],
    /// The share of the other examples that have the word beside the same marks, as they would a literal.
    pub recurrence: f32,
}

impl Hint {
    /// The rough size of its [`recurrence`](Self::recurrence), which is all that a parse depends on.
    pub fn recurrence_level(&self) -> u8 {
        [0.0, 0.1, 0.25, 0.5, 0.8].iter().filter(|&&share| self.recurrence > share).count() as u8
    }
}

/// What steers the parse of an example. The default is for any other reference.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    /// One for each word, in order.
    pub words: Vec<Hint>,
}

impl Hints {
    /// The hint for the word that holds this byte.
    pub(crate) fn at(&self, offset: usize) -> Hint {
        let index = self.words.partition_point(|hint| hint.span.end <= offset);
        self.words.get(index).filter(|hint| hint.span.start <= offset).copied().unwrap_or_default()
    }
}
