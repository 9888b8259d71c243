//! Precision, recall and F-beta (slides, §5).

/// How well a set of documents agrees with the set that was wanted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Measures {
    found: usize,
    wanted: usize,
    hits: usize,
}

impl Measures {
    /// Counts one `(found, wanted)` verdict a document.
    pub fn new(verdicts: impl IntoIterator<Item = (bool, bool)>) -> Self {
        verdicts.into_iter().fold(Self::default(), |sum, (found, wanted)| Self {
            found: sum.found + usize::from(found),
            wanted: sum.wanted + usize::from(wanted),
            hits: sum.hits + usize::from(found && wanted),
        })
    }

    /// The share of found documents that were wanted; 0 if none was found.
    pub fn precision(self) -> f64 {
        self.hits as f64 / self.found.max(1) as f64
    }

    /// The share of wanted documents that were found; 0 if none was wanted.
    pub fn recall(self) -> f64 {
        self.hits as f64 / self.wanted.max(1) as f64
    }

    /// `(β² + 1) · precision · recall / (β² · precision + recall)`; 0 without a hit.
    pub fn f_beta(self, beta: f64) -> f64 {
        if self.hits == 0 {
            return 0.0;
        }
        let (precision, recall) = (self.precision(), self.recall());
        (beta * beta + 1.0) * precision * recall / (beta * beta * precision + recall)
    }
}
