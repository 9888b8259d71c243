#![doc = include_str!("../README.md")]

mod bib;
mod date;
mod given;
mod needs;
mod style;
mod variables;
mod write;

pub use bib::{BadEntry, BibFile, read_bib};
pub use needs::Missing;
pub use style::{Entry, Numbering, Style, StyleError};
pub use write::{RecordFormat, RecordWriter};
