#![doc = include_str!("../README.md")]

mod alignment;
mod anchors;
mod error;
mod graph;
mod links;
mod pair;
mod paths;

pub use alignment::{Alignment, Edit, Options, Segment, Source, align};
pub use error::{AlignError, MAX_BYTES, MAX_WORDS};
pub use graph::{Edge, Graph, Path};
