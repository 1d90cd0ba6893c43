//! Fresh floats.

use super::{Focus, Sampler, Setting};
use crate::ChoiceBuffer;
use crate::domain::FloatRange;

#[derive(Clone, Copy)]
enum FloatStyle {
    /// Evenly between the bounds, or within a million of zero.
    Uniform,
    /// A small whole number, or a half or quarter.
    Whole,
    /// What people type: a few decimal digits.
    Decimal,
    /// Any bits, and so any exponent.
    Bits,
    /// Any mantissa, with a moderate exponent.
    Scaled,
    /// A zero, one, NaN or a bound. There are so few that two of them meet in every way.
    Extreme,
    /// Next to a bound, or a limit of the type or of a narrower one.
    Edge,
    /// A power of ten, where printing changes its form, or the float next to it.
    Ten,
    /// A power of two, or the float next to it: where precision and integer types end.
    Binary,
    /// An earlier value of the case, negated or one step off.
    Earlier,
}

// Short names, so that each mix fits in a row.
use FloatStyle::{Binary as P, Bits as B, Decimal as D, Earlier as R, Edge as E, Scaled as L};
use FloatStyle::{Extreme as X, Ten as T, Uniform as U, Whole as W};

const EVEN: [FloatStyle; 16] = [U, U, W, W, D, D, B, L, L, X, X, E, P, T, R, R];

static MIXES: [[FloatStyle; 16]; 8] = [
    EVEN,
    EVEN,
    [X, X, X, X, X, X, X, X, X, X, X, X, X, E, W, R],
    [U, U, U, U, U, U, U, U, U, U, L, L, L, L, R, R],
    [D, D, D, D, D, D, D, D, D, D, W, W, W, W, R, R],
    [X, X, X, E, E, E, E, E, E, P, P, P, T, T, W, R],
    [B, B, B, B, B, L, L, L, L, P, P, P, T, T, R, R],
    [W, W, W, W, W, W, U, D, L, B, R, R, R, R, R, R],
];

/// Where ordinary quantities lie, for a range with no useful bounds.
const ORDINARY: f64 = 1e6;

/// Exponents up to this cover the mantissa of an `f64` and the range of an `i64`.
const MODERATE_EXPONENT: usize = 66;

/// The exponents at which a half, a one, an integer type or a mantissa ends.
static TYPE_ENDS: [i64; 16] = [-1, 0, 7, 8, 15, 16, 24, 31, 32, 52, 53, 63, 63, 64, 127, 128];

/// By multiplication, since `powi` differs between platforms.
static POWERS_OF_TEN: [f64; f64::MAX_10_EXP as usize + 1] = {
    let (mut powers, mut exponent) = ([1.0; f64::MAX_10_EXP as usize + 1], 1);
    while exponent < powers.len() {
        let root = powers[exponent / 2];
        powers[exponent] = root * root * [1.0, 10.0][exponent % 2];
        exponent += 1;
    }
    powers
};

#[inline]
fn power_of_two(exponent: i64) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

impl Sampler {
    pub(crate) fn float(&mut self, range: &FloatRange, earlier: &ChoiceBuffer) -> f64 {
        if let Focus::Extremes(row) = &mut self.focus {
            return row.next().of_floats(range);
        }
        let bits = self.rng.next();
        let mix = match self.focus {
            Focus::Variety => &[U, U, W, W, D, D, B, B, L, L, E, P, P, P, T, T],
            _ => &MIXES[self.setting(Setting::FloatStyles) & 7],
        };
        let style = mix[(bits & 15) as usize];
        let magnitude = match style {
            FloatStyle::Uniform => return self.uniform_float(range),
            FloatStyle::Whole => {
                (bits >> (64 - 2 - (bits >> 5 & 7))) as f64
                    / [1.0, 1.0, 2.0, 4.0][(bits >> 8 & 3) as usize]
            }
            FloatStyle::Decimal => {
                let digits = self.rng.below([10, 100, 1_000, 100_000][(bits >> 5 & 3) as usize]);
                digits as f64 / [10.0, 10.0, 100.0, 1_000.0][(bits >> 7 & 3) as usize]
            }
            FloatStyle::Bits if range.single => {
                f32::from_bits((self.rng.next() % 0x7f80_0000) as u32) as f64
            }
            FloatStyle::Bits => f64::from_bits(self.rng.next() % 0x7ff0_0000_0000_0000),
            FloatStyle::Scaled => {
                let exponent = self.rng.below(2 * MODERATE_EXPONENT) as i64;
                (1.0 + self.unit()) * power_of_two(exponent - MODERATE_EXPONENT as i64)
            }
            FloatStyle::Extreme => {
                let nan = if range.nan { f64::NAN } else { range.min };
                [0.0, 0.0, -0.0, 1.0, nan, nan, range.min, range.max][(bits >> 5 & 7) as usize]
            }
            FloatStyle::Edge => self.edge_float(range),
            FloatStyle::Binary | FloatStyle::Ten => {
                let round = range.round(match style {
                    FloatStyle::Ten => self.power_of_ten(range),
                    _ if bits & 0x80 == 0 => power_of_two(self.rng.pick(&TYPE_ENDS)),
                    _ => power_of_two(self.rng.below(MODERATE_EXPONENT + 4) as i64 - 4),
                });
                [round, range.next(round, bits & 0x340 == 0)][(bits >> 5 & 1) as usize]
            }
            FloatStyle::Earlier => match self.earlier(earlier) {
                Some(choice) if bits & 0x60 == 0 => range.next(choice.as_float(), bits & 0x80 == 0),
                Some(choice) => choice.as_float(),
                None => return self.uniform_float(range),
            },
        };
        // NaN has two spellings, whatever arithmetic made it.
        let magnitude = if magnitude.is_nan() { f64::NAN } else { range.round(magnitude) };
        let sign = ((bits & 0x1800 == 0) as u64) << 63;
        let value = f64::from_bits(magnitude.to_bits() ^ sign);
        if range.contains(value) {
            value
        } else if range.contains(-value) {
            -value
        } else {
            self.uniform_float(range)
        }
    }

    /// A number in `0.0..1.0`.
    #[inline(always)]
    pub(crate) fn unit(&mut self) -> f64 {
        (self.rng.next() >> 11) as f64 / (1u64 << 53) as f64
    }

    fn uniform_float(&mut self, range: &FloatRange) -> f64 {
        let greatest = range.greatest_finite();
        let (low, high) = match (range.min <= -greatest, range.max >= greatest) {
            (true, true) => (-ORDINARY, ORDINARY),
            (true, false) => (range.max - ORDINARY - range.max.abs(), range.max),
            (false, true) => (range.min, range.min + ORDINARY + range.min.abs()),
            (false, false) => (range.min, range.max),
        };
        // Not `low + (high - low) * share`: the width may overflow.
        let share = self.unit();
        let value = low * (1.0 - share) + high * share;
        if value.is_nan() { range.simplest() } else { range.clamp(value) }
    }

    fn edge_float(&mut self, range: &FloatRange) -> f64 {
        match self.rng.below(8) {
            0 | 1 => range.next(range.max, false),
            2 => range.next(range.min, true),
            3 => range.least_normal(),
            4 => range.next(0.0, true),
            5 => range.next(1.0, true) - 1.0,
            6 => range.least_normal() * self.unit(),
            _ => self
                .rng
                .pick(&[f32::MAX, f32::MIN_POSITIVE, f32::from_bits(1), f32::EPSILON])
                .into(),
        }
    }

    fn power_of_ten(&mut self, range: &FloatRange) -> f64 {
        /// Up to here a power of ten is an exact `f64`.
        const EXACT: usize = 22;
        let greatest = if range.single { f32::MAX_10_EXP } else { f64::MAX_10_EXP } as usize;
        let most = self.rng.pick(&[EXACT, EXACT, EXACT, greatest]);
        let power = POWERS_OF_TEN[self.rng.below(most + 1)];
        self.rng.pick(&[power, power, 1.0 / power])
    }
}
