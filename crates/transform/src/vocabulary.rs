//! What an edit may ask about a word.

/// The ways in which a word is known to be used.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Usage {
    /// As a given name.
    pub given: bool,
    /// As a family name.
    pub family: bool,
    /// As an ordinary word, written small.
    pub common: bool,
}

/// Word lists, which tell a middle name from a double family name and a noun from a proper name.
pub trait Vocabulary {
    /// How `word` is used, in whatever case it is written; `None` if there are no lists to ask.
    fn usage(&self, word: &str) -> Option<Usage>;
}

/// No word lists.
impl Vocabulary for () {
    fn usage(&self, _: &str) -> Option<Usage> {
        None
    }
}
