#![doc = include_str!("../README.md")]

mod cache;
mod counts;
#[macro_use]
mod features;
mod hints;
mod kinds;
mod lanes;
mod lattice;
mod model;
mod names;
mod parser;
mod prior;
mod scorer;
mod shortcut;
mod structure;
mod symbol;
mod words;

pub use counts::Counter;
pub use features::Feature;
pub use hints::{Bond, Fate, Hint, Hints};
pub use kinds::{KindCosts, cheapest as cheapest_kind};
pub use names::{NamePart, NameReading};
pub use parser::{Breadth, Familiarity, Parse, Parser, Parses, Priors, Scratch};
pub use prior::{Lexicon, Phrase, Prior, Row, UNITS_PER_NAT, Weights, WordList};
pub use scorer::Scorer;
pub use symbol::Symbol;
pub use words::MAX_WORDS;
