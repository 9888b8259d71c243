//! Knowledge as bytes: a mark, a format number, a checksum, and the data.

use std::sync::Arc;

use bibreformat_parse::Counts;
use bibreformat_render::Catalog;

use crate::{Kinds, Knowledge};

const MARK: &[u8] = b"bibreformat knowledge\n";
const FORMAT: u8 = 1;

/// Why some bytes are no usable knowledge.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum KnowledgeError {
    /// They are some other kind of file.
    #[error("this is no knowledge file; make one with `bibreformat knowledge`")]
    NotKnowledge,
    /// They were written by a release with another format.
    #[error("the knowledge has format {found} and this release reads {supported}; build it again")]
    Format {
        /// The file's format.
        found: u8,
        /// The format that can be read.
        supported: u8,
    },
    /// They were cut short or changed.
    #[error("the knowledge file is damaged; build it again")]
    Damaged,
}

impl Knowledge {
    /// The file that holds these parts.
    pub fn encode(counts: &Counts, catalog: &Catalog, kinds: &Kinds) -> Vec<u8> {
        let data =
            postcard::to_stdvec(&(counts, catalog, kinds)).expect("plain data always serializes");
        [MARK, &[FORMAT], &checksum(&data).to_le_bytes(), &data].concat()
    }

    /// Reads a knowledge file.
    ///
    /// # Errors
    /// If the bytes are of another kind or format, or damaged.
    pub fn from_bytes(bytes: &[u8]) -> Result<Knowledge, KnowledgeError> {
        let rest = bytes.strip_prefix(MARK).ok_or(KnowledgeError::NotKnowledge)?;
        let (&found, rest) = rest.split_first().ok_or(KnowledgeError::Damaged)?;
        if found != FORMAT {
            return Err(KnowledgeError::Format { found, supported: FORMAT });
        }
        let (stored, data) = rest.split_first_chunk().ok_or(KnowledgeError::Damaged)?;
        let checksum = Some(checksum(data))
            .filter(|sum| sum.to_le_bytes() == *stored)
            .ok_or(KnowledgeError::Damaged)?;
        let parts = postcard::from_bytes::<(Counts, Catalog, Kinds)>(data).ok();
        let (counts, catalog, kinds) =
            parts.filter(|(_, catalog, _)| catalog.is_sound()).ok_or(KnowledgeError::Damaged)?;
        Ok(Knowledge { counts: Arc::new(counts), catalog: Arc::new(catalog), kinds, checksum })
    }
}

fn checksum(data: &[u8]) -> u64 {
    xxhash_rust::xxh3::xxh3_64(data)
}
