use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

/// A sum of weights in fixed point, which unlike a sum of floats is the same in any order.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Count(u64);

const ONE: f32 = (1 << 20) as f32;

impl Count {
    pub(crate) const ZERO: Count = Count(0);

    /// `None` unless the weight is positive and finite.
    pub(crate) fn new(weight: f32) -> Option<Count> {
        Count(ONE as u64).scaled(weight)
    }

    /// Rounds up, so that what was seen stays seen.
    pub(crate) fn scaled(self, factor: f32) -> Option<Count> {
        (factor > 0.0 && factor.is_finite())
            .then(|| Count((self.0 as f64 * f64::from(factor)).ceil() as u64))
    }

    #[inline]
    pub(crate) fn get(self) -> f32 {
        self.0 as f32 / ONE
    }
}

impl AddAssign for Count {
    #[inline]
    fn add_assign(&mut self, other: Count) {
        self.0 = self.0.saturating_add(other.0);
    }
}
