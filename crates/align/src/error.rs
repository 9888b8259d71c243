/// The most words in either text. A reference with 3,000 authors has about 10,000.
pub const MAX_WORDS: usize = 50_000;

/// The most bytes in either text.
pub const MAX_BYTES: usize = 1_000_000;

/// Why a pair was not aligned.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AlignError {
    /// One text is longer than [`MAX_BYTES`].
    #[error("cannot align a text of {bytes} bytes; the limit is {MAX_BYTES}")]
    TooLong {
        /// The length of that text.
        bytes: usize,
    },
    /// One text has more words than [`MAX_WORDS`].
    #[error("cannot align a text of {words} words; the limit is {MAX_WORDS}")]
    TooManyWords {
        /// The number of words in that text.
        words: usize,
    },
}
