//! Edits of one field of a reference: names, case, ranges, dates and LaTeX characters.

pub mod latex;
