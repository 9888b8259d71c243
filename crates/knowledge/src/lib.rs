#![doc = include_str!("../README.md")]

mod file;
mod kinds;

use std::sync::{Arc, LazyLock};

use bibreformat_parse::Counts;
use bibreformat_render::Catalog;

pub use file::KnowledgeError;
pub use kinds::Kinds;

/// What is known about references before the first example.
#[derive(Clone, Debug)]
pub struct Knowledge {
    counts: Arc<Counts>,
    catalog: Arc<Catalog>,
    kinds: Kinds,
    checksum: u64,
}

impl Knowledge {
    /// The knowledge that ships with the crate. It is unpacked at the first call.
    pub fn built_in() -> Arc<Knowledge> {
        static BUILT_IN: LazyLock<Arc<Knowledge>> = LazyLock::new(|| {
            let bytes = include_bytes!("../data/knowledge.bin");
            Arc::new(Knowledge::from_bytes(bytes).expect("the tests load the built-in knowledge"))
        });
        BUILT_IN.clone()
    }

    /// What the fields of each role look like, and what stands between them.
    pub fn counts(&self) -> &Arc<Counts> {
        &self.counts
    }

    /// How known styles lay out each kind of work.
    pub fn catalog(&self) -> &Arc<Catalog> {
        &self.catalog
    }

    /// What tells the kinds of work apart.
    pub fn kinds(&self) -> &Kinds {
        &self.kinds
    }

    /// Whether `word` is a known word or name.
    pub fn knows_word(&self, word: &str) -> bool {
        self.counts.lexicon().knows(word)
    }

    /// A name for this very knowledge, which any change to it changes.
    pub fn version(&self) -> String {
        format!("{:016x}", self.checksum)
    }
}
