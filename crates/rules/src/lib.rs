#![doc = include_str!("../README.md")]

mod bottom;
mod clause;
mod error;
mod examples;
mod facts;
mod inducer;
mod mode;
mod prolog;
mod prove;
mod refine;
mod symbol;
mod theory;

pub use clause::{Clause, Literal, Term, Variable};
pub use error::Error;
pub use facts::Facts;
pub use inducer::Inducer;
pub use mode::{MAX_ARITY, Mode};
pub use symbol::{Symbol, Symbols, Tuple};
pub use theory::{Rule, Theory};
