#![doc = include_str!("../README.md")]

mod field;
mod name;
mod piece;
mod record;
mod role;

pub use field::{Class, ClassId, ClassSet, Field, Form, separators};
pub use name::{Name, People, Person};
pub use piece::{Origin, Piece};
pub use record::Record;
pub use role::{Kind, Role};
