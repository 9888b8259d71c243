#![doc = include_str!("../README.md")]

mod fold;
mod shape;
mod span;
mod text;
mod tokens;

pub use fold::{fold, fold_into};
pub use shape::Shape;
pub use span::Span;
pub use text::{Emphasis, Text};
pub use tokens::{Token, Tokens, is_word_char, tokens, words};
