//! `-1234.5678` to `100.5`: lowers floats, by their digits and then by their size.

use super::descend::Effort;
use super::strides::Number;
use super::{Outcome, Shrinker};
use crate::domain::{Domain, FloatRange, fraction_digits};
use crate::{Choice, Int};

/// Up to here every whole number is an `f64`.
const EXACT: u64 = 1 << 53;

struct Floats<'a> {
    choices: &'a [usize],
    range: FloatRange,
}

impl Floats<'_> {
    fn value(&self, shrinker: &Shrinker<'_>) -> f64 {
        shrinker.choice(self.choices[0]).map_or(0.0, Choice::as_float)
    }

    /// Tries `value`, if it is simpler than the present one.
    fn attempt(&self, shrinker: &mut Shrinker<'_>, value: f64) -> Outcome {
        let domain = Domain::Float(self.range);
        let choice = Choice::float(if value.is_nan() { value } else { self.range.round(value) });
        if domain.rank(choice) >= domain.rank(Choice::float(self.value(shrinker))) {
            return Outcome::NoSimpler;
        }
        shrinker.attempt_all(self.choices, Some(choice))
    }

    fn first_of(&self, shrinker: &mut Shrinker<'_>, values: impl IntoIterator<Item = f64>) -> bool {
        values.into_iter().any(|value| self.attempt(shrinker, value) == Outcome::Better)
    }
}

pub(super) fn lower(shrinker: &mut Shrinker<'_>, choices: &[usize], range: FloatRange) {
    let floats = Floats { choices, range };
    if floats.first_of(shrinker, [range.simplest(), -0.0, 1.0, -1.0]) {
        return;
    }
    let greatest = range.greatest_finite();
    if !floats.value(shrinker).is_finite() {
        floats
            .first_of(shrinker, [greatest, -greatest, f64::INFINITY, f64::NEG_INFINITY, f64::NAN]);
    }
    floats.first_of(shrinker, [floats.value(shrinker).abs()]);

    let value = floats.value(shrinker);
    let digits = fraction_digits(value) as u128;
    let effort = if shrinker.first_time("digits", Choice::float(value)) {
        Effort::Always
    } else {
        Effort::IfSloped
    };
    shrinker.descend(digits, effort, |shrinker, digits| {
        let found = floats.first_of(shrinker, FloatRange::shortened(value, digits as i32));
        if found { Outcome::Better } else { Outcome::Passes(0) }
    });

    // The same digits as a whole number, for when it is their count that matters.
    let value = floats.value(shrinker);
    floats.first_of(shrinker, [(0..fraction_digits(value)).fold(value, |value, _| 2.0 * value)]);

    let value = floats.value(shrinker);
    if value.is_finite() {
        if fraction_digits(value) == 0 {
            lower_whole(shrinker, &floats, value);
        } else {
            lower_fraction(shrinker, &floats, value, effort);
        }
    }
    let value = floats.value(shrinker);
    floats.first_of(shrinker, [-value, 1f64.copysign(value) - value]);
}

fn lower_whole(shrinker: &mut Shrinker<'_>, floats: &Floats<'_>, value: f64) {
    // Whole numbers by their count from zero: first each integer, then each float.
    let exact_bits = (EXACT as f64).to_bits();
    let nth = |count: u128| match count as u64 {
        count @ ..=EXACT => count as f64,
        count => f64::from_bits(exact_bits + count - EXACT),
    };
    let magnitude = value.abs();
    let count = if magnitude <= EXACT as f64 {
        magnitude as u64
    } else {
        EXACT + magnitude.to_bits() - exact_bits
    };
    shrinker.descend(count.into(), Effort::IfSloped, |shrinker, count| {
        match floats.attempt(shrinker, nth(count).copysign(value)) {
            // An `f32` rounds back to the present value, so the answer is no higher.
            Outcome::NoSimpler
                if floats.range.round(nth(count)) == floats.value(shrinker).abs() =>
            {
                Outcome::Better
            }
            outcome => outcome,
        }
    });
}

fn lower_fraction(shrinker: &mut Shrinker<'_>, floats: &Floats<'_>, value: f64, effort: Effort) {
    let fraction = value.abs().fract();
    shrinker.descend(value.abs() as u128, effort, |shrinker, whole| {
        floats.attempt(shrinker, (whole as f64 + fraction).copysign(value))
    });

    // With as many digits, the value is an odd multiple of its last digit's worth.
    let value = floats.value(shrinker);
    let unit = (0..fraction_digits(value)).fold(1.0, |unit: f64, _| unit / 2.0);
    shrinker.descend((value.abs() / unit / 2.0) as u128, effort, |shrinker, half| {
        floats.attempt(shrinker, ((2 * half + 1) as f64 * unit).copysign(value))
    });
}

/// For a float that fails for its bits and not for its size.
pub(super) fn leap(shrinker: &mut Shrinker<'_>, choices: &[usize]) {
    let Domain::Float(range) = *shrinker.best.domain(choices[0]) else { return };
    let floats = Floats { choices, range };
    let value = floats.value(shrinker);
    // At the limit of the type, lowering has found the only value that fails.
    if value.abs() >= range.greatest_finite() || value.is_nan() || value == 0.0 {
        return;
    }
    let mantissa = value.to_bits() & (EXACT / 2 - 1) | (EXACT / 2);
    let odd_part = (mantissa >> mantissa.trailing_zeros()) as f64;
    floats.first_of(shrinker, [2.0, 3.0, 10.0, odd_part.copysign(value)]);
    for bit in (0..f64::MANTISSA_DIGITS - 1).rev() {
        floats.attempt(shrinker, f64::from_bits(floats.value(shrinker).to_bits() & !(1 << bit)));
    }
    // A whole one leaps as an integer does, if its next neighbour up is a float too.
    let value = floats.value(shrinker);
    if value.fract() == 0.0 && range.round(value.abs() + 1.0) - value.abs() == 1.0 {
        let attempt = &|shrinker: &mut Shrinker<'_>, to: Int| {
            shrinker.attempt_all(choices, Some(Choice::float(to.to_f64())))
        };
        Number { offset: Int::from(value as i128), attempt }.leap(shrinker, true);
    }
}
