#![doc = include_str!("../README.md")]

mod affixes;
mod amend;
mod balance;
mod catalog;
mod clauses;
mod doubt;
mod edits;
mod joint;
mod layout;
mod merged;
mod nearest;
mod order;
mod plan;
mod renderer;
mod witness;
mod write;

pub use catalog::{Catalog, CatalogBuilder};
pub use doubt::{Doubt, Doubts, Guess};
pub use layout::{Layout, Lesson, Signature, Slot};
pub use nearest::Resemblance;
pub use renderer::{Renderer, Scratch};
pub use write::{Item, Reference, Rendered};
