//! Go's `math`, where its last digit differs from that of other libraries.

use std::f64::consts::FRAC_1_SQRT_2;

/// The natural logarithm, by fdlibm's polynomial and in Go's order of operations.
pub fn ln(x: f64) -> f64 {
    /// ln 2 in two parts, the first of which can be multiplied by any exponent exactly.
    const LN_2: [f64; 2] = [0.693_147_180_369_123_8, 1.908_214_929_270_587_7e-10];
    const ODD: [f64; 4] =
        [0.666_666_666_666_673_5, 0.285_714_287_436_623_9, 0.181_835_721_616_180_5, 0.147_981_986_051_165_86];
    const EVEN: [f64; 3] = [0.399_999_999_994_094_2, 0.222_221_984_321_497_84, 0.153_138_376_992_093_73];
    if !x.is_normal() || x < 0.0 {
        return x.ln();
    }
    let half_to_one = f64::from_bits(x.to_bits() & ((1 << 52) - 1) | 1022 << 52);
    let is_low = half_to_one < FRAC_1_SQRT_2;
    let exponent = (x.to_bits() >> 52) as f64 - if is_low { 1023.0 } else { 1022.0 };
    let excess = if is_low { half_to_one * 2.0 } else { half_to_one } - 1.0;
    let ratio = excess / (2.0 + excess);
    let (square, half_square) = (ratio * ratio, 0.5 * excess * excess);
    let series = |terms: &[f64]| terms.iter().rfold(0.0, |sum, term| term + square * square * sum);
    let tail = square * series(&ODD) + square * square * series(&EVEN);
    exponent * LN_2[0] - ((half_square - (ratio * (half_square + tail) + exponent * LN_2[1])) - excess)
}
