//! Papers through the library.

mod findings;
mod formats;
mod laws;
mod links;
mod lists;
mod paper;
mod sentences;
mod tables;
mod thesis;
#[path = "../../../../tests/support/tools.rs"]
mod tools;
mod word;
mod word_file;
