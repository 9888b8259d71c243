#![doc = include_str!("../README.md")]

mod content;
mod costs;
mod counts;
mod cuts;
mod hints;
mod lanes;
mod lattice;
mod lexicon;
mod model;
mod outer;
mod parser;
mod presence;
mod separator;
mod structure;
mod symbol;
mod whole;
mod words;

pub use counts::{Counter, Counts};
pub use hints::Hints;
pub use lattice::MAX_WORDS;
pub use lexicon::{Lexicon, WordList};
pub use model::Priors;
pub use parser::{Breadth, Parse, Parser, Parses, Scratch};
pub use symbol::Symbol;
