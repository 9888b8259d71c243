//! The choices that a caller has.

/// How to bootstrap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Method {
    /// The slides' method: patterns alone, for 80 rounds unless told otherwise.
    Paper,
    /// The documents' words vouch for each pattern, and the search stops when they vouch for none.
    Guided(Evidence),
}

impl Default for Method {
    fn default() -> Self {
        Self::Guided(Evidence::Both)
    }
}

/// What decides a document's relevance under [`Method::Guided`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Evidence {
    /// The seeds and accepted patterns that it matches.
    Patterns,
    /// How near its words are to those of the seeds' documents.
    Words,
    /// Both together.
    Both,
}

/// Settings of a discovery.
#[derive(Clone, Debug, Default)]
pub struct Config {
    pub(crate) method: Method,
    pub(crate) rounds: Option<usize>,
}

impl Config {
    /// Sets the method. The default is [`Method::Guided`] with [`Evidence::Both`].
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Accepts at most this many patterns, one a round. By default [`Method::Paper`] takes 80, and drifts off the
    /// scenario with many more; [`Method::Guided`] goes on until it stops by itself.
    pub fn rounds(self, rounds: usize) -> Self {
        Self { rounds: Some(rounds), ..self }
    }
}
