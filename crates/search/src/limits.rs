/// How much a search looks for, and how hard.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Limits {
    /// The most results wanted. The default is 1.
    pub results: usize,
    /// Results may cost this much more than the best one. The default is infinity.
    pub margin: f32,
    /// A path is dropped when its estimate is more than this above the start's bound.
    /// The default, infinity, keeps the search exact.
    pub beam: f32,
    /// The most states to expand. The default is 100,000.
    pub expansions: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self { results: 1, margin: f32::INFINITY, beam: f32::INFINITY, expansions: 100_000 }
    }
}

/// Why a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// It has as many results as were wanted, or at least one and all that the limits allow.
    Solved,
    /// No goal lies within the beam.
    Exhausted,
    /// The expansions ran out. Any results found until then are still the cheapest.
    OutOfBudget,
}
