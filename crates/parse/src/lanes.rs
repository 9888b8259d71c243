//! One number for each class, laid out so that the compiler works on all of them at once.

use bibreformat_record::ClassId;

pub(crate) type Lanes = [f32; ClassId::COUNT];

/// Stands for "impossible", yet survives addition.
pub(crate) const NEVER: f32 = 1e9;

#[inline]
pub(crate) fn sum(a: &Lanes, b: &Lanes) -> Lanes {
    std::array::from_fn(|lane| a[lane] + b[lane])
}

/// Lowers each lane of `least` to `costs + extra` where that is less.
#[inline]
pub(crate) fn relax(least: &mut Lanes, costs: &Lanes, extra: f32) {
    for (least, cost) in least.iter_mut().zip(costs) {
        *least = lesser(*least, cost + extra);
    }
}

#[inline]
pub(crate) fn least(costs: &Lanes) -> f32 {
    let quarters = costs.chunks_exact(4).fold([NEVER; 4], |least, next| {
        std::array::from_fn(|lane| lesser(least[lane], next[lane]))
    });
    quarters.into_iter().fold(NEVER, lesser)
}

/// Unlike `f32::min` this ignores NaN, which lets it become one instruction.
#[inline]
fn lesser(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

/// The negative logarithm to within 0.01, from the bits of the number.
#[inline]
pub(crate) fn cost_of(probability: f32) -> f32 {
    let bits = probability.to_bits();
    let exponent = (bits >> 23) as i32 - 127;
    let fraction = f32::from_bits(bits & 0x007f_ffff | 0x3f80_0000) - 1.0;
    -(exponent as f32 + fraction * (1.3466 - 0.3466 * fraction)) * std::f32::consts::LN_2
}
