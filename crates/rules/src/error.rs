use crate::MAX_ARITY;

/// Why nothing could be induced.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A mode declaration cannot be read.
    #[error(
        "{0:?} is no mode; write `name(+input, -output, #constant)` with up to {MAX_ARITY} arguments"
    )]
    Mode(String),
    /// An example does not fit the head's mode.
    #[error("an example has {found} arguments, but the head takes {expected}")]
    Arity {
        /// The number of arguments of the head.
        expected: usize,
        /// The number of arguments of the example.
        found: usize,
    },
}
