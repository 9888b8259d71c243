#![doc = include_str!("../README.md")]

mod date;
mod needs;
mod person;
mod records;
mod style;
mod type_names;
mod variable;
mod work;

pub use needs::Missing;
pub use person::surname;
pub use records::{
    BadEntry, BibFile, RecordFile, RecordFormat, RecordWriter, StoredRecord, UnreadField, read_bib,
};
pub use style::{
    CitationForm, CitationKey, CitationKind, Cited, Collapse, Doubt, Entry, EtAl, Listing,
    Numbering, Options, Style, StyleError, WordUse, Words, author_order, is_in_title_case,
    year_letter,
};
pub use work::{filed_under, year_and_letter};
