//! One cost for each class, laid out so that the compiler works on all of them at once.

use bibreformat_record::{ClassId, ClassSet};

pub(crate) type Lanes<const N: usize = { ClassId::COUNT }> = [i16; N];

pub(crate) const FREE: Lanes = [0; ClassId::COUNT];

/// Stands for "impossible", yet survives addition.
pub(crate) const NEVER: i16 = 16_000;

/// Free for `class`, and impossible for all others.
pub(crate) fn only(class: ClassId) -> Lanes {
    std::array::from_fn(|lane| if lane == class.index() { 0 } else { NEVER })
}

#[inline]
pub(crate) fn add<const N: usize>(sum: &mut Lanes<N>, costs: &Lanes<N>) {
    for lane in 0..N {
        sum[lane] = sum[lane].saturating_add(costs[lane]);
    }
}

/// Adds the first `N` costs of a row of weights.
#[inline(always)]
pub(crate) fn add_row<const N: usize>(sum: &mut Lanes<N>, row: &[u8; ClassId::COUNT]) {
    for lane in 0..N {
        sum[lane] = sum[lane].wrapping_add(row[lane].cast_signed().into());
    }
}

#[inline]
pub(crate) fn plus<const N: usize>(mut sum: Lanes<N>, costs: &Lanes<N>) -> Lanes<N> {
    add(&mut sum, costs);
    sum
}

/// Lowers each lane of `least` to `costs + extra` where that is less.
#[inline]
pub(crate) fn relax<const N: usize>(least: &mut Lanes<N>, costs: &Lanes<N>, extra: i16) {
    for lane in 0..N {
        least[lane] = least[lane].min(costs[lane].saturating_add(extra));
    }
}

#[inline]
pub(crate) fn least<const N: usize>(costs: &Lanes<N>) -> i16 {
    costs.iter().fold(i16::MAX, |least, &cost| least.min(cost))
}

/// The classes that cost `limit` at most.
#[inline]
pub(crate) fn within(costs: &Lanes, limit: i16) -> ClassSet {
    let bits = |sixteen: &[i16; 16]| {
        (0..16).fold(0_u16, |bits, lane| bits | if sixteen[lane] <= limit { 1 << lane } else { 0 })
    };
    let chunks = costs.as_chunks().0.iter().rev();
    ClassSet::of_bits(chunks.fold(0, |set, sixteen| set << 16 | u64::from(bits(sixteen))))
}
