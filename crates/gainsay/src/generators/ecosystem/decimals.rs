use crate::generators::arguments::ranges::written;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::{Ints, ints};
use crate::run::usage_error::misuse;
use crate::{Generate, Generator, Source};
use rust_decimal::Decimal;
use std::ops::{Bound, RangeBounds};

const MOST_PLACES: u32 = 28;
const LARGEST_MANTISSA: i128 = (1 << 96) - 1;

/// The decimals of `range` that have exactly `places` digits after the point, at most 28. The
/// simplest is nearest zero.
///
/// Needs the feature `rust_decimal`.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::decimals;
/// use rust_decimal::Decimal;
///
/// let prices = decimals(Decimal::ONE..Decimal::ONE_HUNDRED, 2);
/// let with_cents = Property::new("decimals").find(prices, |price| price.round() != *price);
/// assert_eq!(with_cents.unwrap().to_string(), "1.01");
/// ```
#[track_caller]
pub fn decimals(range: impl RangeBounds<Decimal>, places: u32) -> Decimals {
    if places > MOST_PLACES {
        misuse(format!("a `Decimal` cannot have {places} places. Ask for at most {MOST_PLACES}."));
    }
    let floor = |value: &Decimal| scaled_down(value.mantissa(), value.scale(), places);
    let ceiling = |value: &Decimal| -scaled_down(-value.mantissa(), value.scale(), places);
    let min = match range.start_bound() {
        Bound::Included(start) => ceiling(start),
        Bound::Excluded(start) => floor(start) + 1,
        Bound::Unbounded => i128::MIN,
    };
    let max = match range.end_bound() {
        Bound::Included(end) => floor(end),
        Bound::Excluded(end) => ceiling(end) - 1,
        Bound::Unbounded => i128::MAX,
    };
    let (min, max) = (min.max(-LARGEST_MANTISSA), max.min(LARGEST_MANTISSA));
    if min > max {
        misuse(format!(
            "the range `{}` holds no `Decimal` with {places} places. Widen it, or change the places.",
            written(&range)
        ));
    }
    Decimals { mantissas: ints(min..=max), places }
}

/// The mantissa at `places`, rounded down. One too large for a `Decimal` stays too large.
fn scaled_down(mantissa: i128, scale: u32, places: u32) -> i128 {
    let factor = 10_i128.pow(scale.abs_diff(places));
    if scale > places {
        mantissa.div_euclid(factor)
    } else {
        mantissa.saturating_mul(factor).clamp(-2 * LARGEST_MANTISSA, 2 * LARGEST_MANTISSA)
    }
}

/// The generator that [`decimals`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Decimals;
///
/// let amounts: Decimals = gainsay::decimals(.., 2);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Decimals {
    mantissas: Ints<i128>,
    places: u32,
}

impl Generator for Decimals {
    type Value = Decimal;

    fn generate(&self, source: &mut Source) -> Decimal {
        Decimal::from_i128_with_scale(self.mantissas.generate(source), self.places)
    }

    fn ungenerate(&self, value: &Decimal, sink: &mut Sink) -> Inverted {
        if value.scale() != self.places {
            return Err(CannotMake::new(format!("{value} does not have {} places", self.places)));
        }
        let outside = |_| CannotMake::new(format!("{value} is not in its range"));
        self.mantissas.ungenerate(&value.mantissa(), sink).map_err(outside)
    }
}

/// Any number of places, and any digits. The simplest is 0, and whole numbers come first.
impl Generate for Decimal {
    fn generate(source: &mut Source) -> Decimal {
        let places = source.draw(0..=MOST_PLACES);
        Decimal::from_i128_with_scale(source.draw(-LARGEST_MANTISSA..=LARGEST_MANTISSA), places)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        Generate::ungenerate(&(value.scale(), value.mantissa()), sink)
    }
}
