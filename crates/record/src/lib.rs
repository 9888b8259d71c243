#![doc = include_str!("../README.md")]

mod name;
mod record;
mod role;

pub use name::{Name, People, Person};
pub use record::Record;
pub use role::{Kind, Role};
