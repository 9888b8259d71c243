//! Lemmas and name classes as integers.

use std::ops::Index;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::WordId;

/// Lemmas are kept in lower case, so none can be mistaken for a class such as `C-Person`.
#[derive(Clone, Debug, Default)]
pub(super) struct Vocabulary {
    words: IndexSet<Box<str>, FxBuildHasher>,
}

impl Vocabulary {
    pub fn intern(&mut self, word: &str) -> WordId {
        self.find(word).unwrap_or_else(|| WordId::new(self.words.insert_full(word.into()).0))
    }

    pub fn intern_lower_case(&mut self, word: &str) -> WordId {
        if word.bytes().any(|byte| byte.is_ascii_uppercase() || !byte.is_ascii()) {
            self.intern(&word.to_lowercase())
        } else {
            self.intern(word)
        }
    }

    pub fn find(&self, word: &str) -> Option<WordId> {
        self.words.get_index_of(word).map(WordId::new)
    }
}

impl Index<WordId> for Vocabulary {
    type Output = str;

    fn index(&self, id: WordId) -> &str {
        &self.words[id.index()]
    }
}
