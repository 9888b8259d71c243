//! Fits the weights: the parser's, the renderer's votes, and the confidence.

pub mod confidence;
mod descent;
mod episode;
pub mod parser;
mod trial;
pub mod votes;

use crate::sources::Sources;
use crate::stock::Stock;
use crate::styles::Styles;

/// The papers, records and styles on one side of the split.
pub struct Side<'s> {
    pub sources: &'s Sources,
    pub is_held_out: bool,
    pub stock: Stock<'s>,
    pub styles: Styles,
}

impl<'s> Side<'s> {
    pub fn new(
        sources: &'s Sources,
        lessons: &[Vec<bibreformat_render::Lesson>],
        is_held_out: bool,
    ) -> Self {
        Self {
            sources,
            is_held_out,
            stock: Stock::new(sources, is_held_out),
            styles: Styles::new(sources, lessons, is_held_out),
        }
    }

    pub fn lists(&self) -> impl Iterator<Item = &'s crate::labelled::List> {
        self.sources.lists.iter().filter(|list| list.is_held_out == self.is_held_out)
    }
}
