#![doc = include_str!("../README.md")]

mod config;
mod error;
mod learner;
mod saved;

pub use bibreformat_knowledge::{Knowledge, KnowledgeError};
pub use bibreformat_learn::{
    Example, Explanation, KnowledgeBuilder, LeftOut, MAX_REFERENCE_BYTES, MOST_STUDIED, NamedField,
    Prediction, Priorities, Reading, Reason, Renderings, RunnerUp, Scratch, SourceError, Suspect,
};
pub use bibreformat_record::{Kind, Name, Origin, Part, People, Person, Piece, Record, Role};
pub use bibreformat_token::{Emphasis, Span, Text};
pub use config::Config;
pub use error::{Error, Side};
pub use learner::{Learner, Taken};
pub use saved::MODEL_FORMAT;
