#![doc = include_str!("../README.md")]

mod branches;
mod case;
mod catalog;
mod class;
mod constants;
mod context;
mod describe;
mod each;
mod landmark;
mod likeness;
mod program;
mod proposals;
mod slice;
mod spliced;
mod synthesis;
mod vote;
mod wordy;

pub use program::{MAX_BYTES, MAX_PAIRS, Program};
pub use spliced::{Piece, RunnerUp, Spliced};

/// An input and its output.
type Pair<'t> = (&'t str, &'t str);
