use crate::generators::arguments::ranges::{RangeValue, Ranged, refuse_empty, written};
use crate::generators::inverse::{Inverted, Sink};
use crate::run::usage_error::misuse;
use crate::{Generate, Generator, Source};
use gainsay_engine::domain::FloatRange;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::{Bound, RangeBounds};

/// The floats of `range`, as a generator to call `.map` on. An open end includes its infinity; NaN
/// is in no range, unless [`Floats::with_nan`] adds it. Whole numbers are simplest, then short
/// fractions such as 100.5, then the rest.
///
/// ```
/// # use gainsay::prelude::*;
/// assert_eq!(Property::new("floats").find(floats::<f64>(0.1..0.9), |_| true), Some(0.5));
/// ```
#[track_caller]
pub fn floats<T: Float>(range: impl RangeBounds<T>) -> Floats<T> {
    // An excluded infinity has no neighbour beyond it.
    let bound = |bound: Bound<&T>, inward: fn(T) -> T, open: f64| match bound {
        Bound::Included(&value) => Some(value.widen()),
        Bound::Excluded(&value) if value.widen() == -open => None,
        Bound::Excluded(&value) => Some(inward(value).widen()),
        Bound::Unbounded => Some(open),
    };
    let min = bound(range.start_bound(), T::above, f64::NEG_INFINITY);
    let max = bound(range.end_bound(), T::below, f64::INFINITY);
    let (min, max) = match (min, max) {
        (Some(min), Some(max)) if min.is_nan() || max.is_nan() => misuse(format!(
            "the range `{}` has NaN for a bound. Give it numbers or infinities.",
            written(&range)
        )),
        // The two zeros are equal, and so may come in either order.
        (Some(min), Some(max)) if min == max && min.total_cmp(&max).is_gt() => (max, min),
        (Some(min), Some(max)) if min <= max => (min, max),
        _ => refuse_empty(written(&range)),
    };
    Floats { range: FloatRange { min, max, nan: false, ..T::ALL }, values: PhantomData }
}

/// The generator that [`floats`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Floats;
///
/// let shares: Floats<f64> = floats(0.0..=1.0);
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Floats<T> {
    range: FloatRange,
    values: PhantomData<T>,
}

impl<T: Float> Floats<T> {
    /// Adds NaN, which is the least simple.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let readings = floats::<f64>(0.0..=100.0).with_nan();
    /// assert!(Property::new("with_nan").find(readings, |x| x.is_nan()).is_some());
    /// ```
    pub fn with_nan(mut self) -> Self {
        self.range.nan = true;
        self
    }

    /// Leaves out the infinities, so `floats(..).without_infinities()` is every finite float.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let finite = floats::<f32>(..).without_infinities();
    /// assert_eq!(Property::new("finite").find(finite, |x| !x.is_finite()), None);
    /// ```
    #[track_caller]
    pub fn without_infinities(self) -> Self {
        let greatest = T::narrow(f64::INFINITY).below().widen();
        let FloatRange { min, max, .. } = self.range;
        self.narrowed(min.max(-greatest), max.min(greatest), "infinities")
    }

    /// Leaves out the subnormal values, which lie between zero and `MIN_POSITIVE`.
    ///
    /// ```
    /// # use gainsay::prelude::*;
    /// let normal = floats::<f64>(0.0..1.0).without_subnormals();
    /// assert_eq!(Property::new("normal").find(normal, |x| x.is_subnormal()), None);
    /// ```
    #[track_caller]
    pub fn without_subnormals(mut self) -> Self {
        self.range.subnormals = false;
        let inward = |bound: f64, direction: f64| match bound.abs() {
            size if size == 0.0 || size >= T::LEAST_NORMAL => bound,
            _ if bound.signum() == direction => T::LEAST_NORMAL.copysign(bound),
            _ => 0f64.copysign(bound),
        };
        let FloatRange { min, max, .. } = self.range;
        self.narrowed(inward(min, 1.0), inward(max, -1.0), "subnormals")
    }

    #[track_caller]
    fn narrowed(mut self, min: f64, max: f64, left_out: &str) -> Self {
        if min > max {
            let range = T::narrow(self.range.min)..=T::narrow(self.range.max);
            misuse(format!(
                "the range `{range:?}` is empty without {left_out}. Widen it, or allow them."
            ));
        }
        (self.range.min, self.range.max) = (min, max);
        self
    }
}

impl<T: Float> Generator for Floats<T> {
    type Value = T;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> T {
        T::narrow(source.tape.float(&self.range))
    }

    fn ungenerate(&self, value: &T, sink: &mut Sink) -> Inverted {
        sink.float(&self.range, value.widen())
    }
}

/// `f32` or `f64`.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Float;
///
/// fn finite<T: Float>() -> impl Generator<Value = T> {
///     floats::<T>(..).without_infinities()
/// }
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Float: Precision + Copy + Debug {}

/// The workings of a [`Float`].
pub(super) trait Precision: Sized {
    const ALL: FloatRange;
    const LEAST_NORMAL: f64;
    fn widen(self) -> f64;
    fn narrow(value: f64) -> Self;
    fn above(self) -> Self;
    fn below(self) -> Self;
}

macro_rules! float {
    ($float:ty, single: $single:literal) => {
        impl Float for $float {}

        impl Precision for $float {
            const ALL: FloatRange = FloatRange {
                min: f64::NEG_INFINITY,
                max: f64::INFINITY,
                nan: true,
                subnormals: true,
                single: $single,
            };
            const LEAST_NORMAL: f64 = <$float>::MIN_POSITIVE as f64;

            fn widen(self) -> f64 {
                self.into()
            }

            #[inline(always)]
            fn narrow(value: f64) -> $float {
                value as $float
            }

            fn above(self) -> $float {
                self.next_up()
            }

            fn below(self) -> $float {
                self.next_down()
            }
        }

        impl RangeValue for $float {}

        impl Ranged for $float {
            type Generator = Floats<$float>;

            fn between(range: impl RangeBounds<$float>) -> Floats<$float> {
                floats(range)
            }
        }

        impl Generate for $float {
            const __IS_SCALAR: bool = true;

            #[inline]
            fn generate(source: &mut Source) -> $float {
                source.tape.float(&<$float>::ALL) as $float
            }

            #[inline]
            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                sink.float(&<$float>::ALL, value.widen())
            }
        }
    };
}

float!(f32, single: true);
float!(f64, single: false);
