#![doc = include_str!("../README.md")]

mod case;
mod clean;
mod date;
mod edit;
mod evidence;
mod facet;
mod find;
mod form;
mod haystack;
mod label;
pub mod latex;
mod link;
mod names;
mod ordinal;
mod prose;
mod range;
mod settings;
mod value;
mod vocabulary;
mod votes;

pub use clean::Cleaned;
pub use date::month_number;
pub use edit::{Certainty, Edit};
pub use evidence::Evidence;
pub use facet::Facet;
pub use find::{Found, find, opening_quote};
pub use form::{is_year, suits};
pub use haystack::Haystack;
pub use label::{inflected, is_numbered_label};
pub use link::Link;
pub use names::{NameHabits, NameList, NameOrder};
pub use ordinal::ordinal_number;
pub use range::{full_range, is_dash};
pub use value::{Context, Value};
pub use vocabulary::{Usage, Vocabulary};
pub use votes::Votes;
