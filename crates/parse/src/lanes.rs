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
    let mut flags = [0; ClassId::COUNT];
    for lane in 0..ClassId::COUNT {
        flags[lane] = u8::from(costs[lane] <= limit);
    }
    // The product gathers the low bit of each of eight bytes in its top byte.
    let bits =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    ClassSet::of_bits(flags.as_chunks().0.iter().rev().fold(0, |set, eight| set << 8 | bits(eight)))
}
