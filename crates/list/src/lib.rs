#![doc = include_str!("../README.md")]

mod convert;
mod doubt;
mod error;
mod examples;
mod labels;
mod learning;
mod list;
mod report;
mod row;
mod summary;
mod teach;
mod write;

pub use convert::{Converted, Converter, Order};
pub use doubt::{Doubt, Remark};
pub use error::{Error, Place};
pub use examples::{Examples, Like, SuspectExample, Taught};
pub use list::{List, Reference, record_format};
pub use report::Report;
pub use row::{LeftOut, Row};
pub use summary::Summary;
pub use teach::{ModelFile, Proposal, Session};
pub use write::{Output, RowWriter};

// For `bibreformat-manuscript` and the program, and no part of the API.
#[doc(hidden)]
pub use {learning::word_test, write::as_sentence, write::comment};
