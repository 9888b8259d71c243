#![doc = include_str!("../README.md")]

mod automaton;
mod dot;
mod induce;
mod merge;
mod prefix_tree;
mod reversible;
mod stored;

pub use automaton::{Automaton, StateId, Transition};
