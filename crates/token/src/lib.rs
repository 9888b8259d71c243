#![doc = include_str!("../README.md")]

mod emphasis;
mod fold;
mod script;
mod shape;
mod span;
mod text;
mod tokens;
mod wording;

pub use emphasis::{Emphasis, Position};
pub use fold::{fold, fold_into};
pub use shape::Shape;
pub use span::Span;
pub use text::Text;
pub use tokens::{Token, Tokens, is_word_char, tokens, words};
pub use wording::{brief, ordinal_ending};
