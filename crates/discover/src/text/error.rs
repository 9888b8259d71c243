//! What can be wrong with a corpus or a file of seeds.

use super::seeds::MAX_CLASS_WORDS;
use super::{MAX_LINE_BYTES, MAX_SENTENCE_TOKENS};

/// A fault and the place where it stands.
#[derive(Debug, thiserror::Error)]
#[error("{file}:{line}: {fault}")]
#[non_exhaustive]
pub struct Error {
    /// The name under which the input was read.
    pub file: String,
    /// The line, counted from 1.
    pub line: usize,
    /// What is wrong there.
    pub fault: Fault,
}

impl Fault {
    pub(super) fn at(self, file: &str, line: usize) -> Error {
        Error { file: file.to_owned(), line, fault: self }
    }
}

/// The kinds of bad input.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Fault {
    /// The input could not be read.
    #[error("{0}")]
    Io(#[from] std::io::Error),
    /// The bytes are not text.
    #[error("not UTF-8 text; unpack a compressed file first, or save the file as UTF-8")]
    Encoding,
    /// Lines end in a carriage return alone.
    #[error("lines end in a carriage return alone; save the file with LF or CRLF line ends")]
    LineEnds,
    /// A line is longer than [`MAX_LINE_BYTES`].
    #[error("the line is longer than the limit of {MAX_LINE_BYTES} bytes")]
    LongLine,
    /// A sentence is longer than [`MAX_SENTENCE_TOKENS`].
    #[error("the sentence is longer than the limit of {MAX_SENTENCE_TOKENS} tokens")]
    LongSentence,
    /// A token line has the wrong number of columns.
    #[error(
        "expected CoNLL-U with 10 columns separated by tabs, found {0}; raw text must be parsed first"
    )]
    Columns(usize),
    /// Tokens are not numbered in order.
    #[error("expected token number {expected}, found {found:?}")]
    TokenNumber {
        /// The number that was due.
        expected: usize,
        /// The start of the ID column.
        found: String,
    },
    /// HEAD names no token of the sentence.
    #[error(
        "HEAD must be 0 or a token number of this sentence, found {0:?}; is the text dependency-parsed?"
    )]
    Head(String),
    /// Following HEAD never reaches a root.
    #[error("the heads of this token lead in a circle")]
    Cycle,
    /// Two documents have one id.
    #[error("the document id {0:?} was used before")]
    RepeatedDocument(String),
    /// A seed has too few or too many slots.
    #[error(
        "expected subject, verb, object and perhaps a complement, found {0} slots; write - for an open slot and {{a,b}} for a class"
    )]
    Slots(usize),
    /// A class is empty, nested or not closed.
    #[error("a class is one or more words between braces, such as {{buy,acquire}}")]
    Braces,
    /// A class has too many members.
    #[error("the class is larger than the limit of {MAX_CLASS_WORDS} words")]
    LargeClass,
    /// Every slot of a seed is open.
    #[error("every slot is open, so the seed would match any clause")]
    OpenSeed,
    /// The file holds no seed.
    #[error("no seed found; write one a line, such as: C-Company {{buy,acquire}} C-Company")]
    NoSeeds,
}

/// Enough of a bad value to recognise it in a one-line message.
pub(super) fn excerpt(value: &str) -> String {
    value.chars().take(60).collect()
}
