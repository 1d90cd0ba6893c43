//! What `.len(..)` takes.

use crate::generators::inverse::{CannotMake, Inverted};
use crate::generators::numbers::ints::inclusive;
use crate::run::usage_error::misuse;
use gainsay_engine::MAX_CHOICES;
use std::ops::{Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

/// The allowed lengths of a collection, both ends included.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lengths {
    pub(crate) min: usize,
    pub(crate) max: usize,
}

impl Lengths {
    pub(crate) const ANY: Lengths = Lengths { min: 0, max: usize::MAX };

    /// Whether a collection of `len` elements can be made.
    pub(crate) fn check(self, len: usize) -> Inverted {
        let limit = match self {
            Lengths { min, .. } if len < min => format!("at least {min}"),
            Lengths { max, .. } if len > max => format!("at most {max}"),
            _ => return Ok(()),
        };
        Err(CannotMake::new(format!("its length is {len}, and must be {limit}")))
    }

    #[track_caller]
    fn checked(bounds: Option<(usize, usize)>, written: &dyn std::fmt::Debug) -> Lengths {
        match bounds {
            None => misuse(format!(
                "`.len({written:?})` allows no length. Give a range that is not empty."
            )),
            Some((min, _)) if min > MAX_CHOICES => misuse(format!(
                "`.len({written:?})` is past the limit of {MAX_CHOICES} choices in a case. Ask for fewer elements."
            )),
            Some((min, max)) => Lengths { min, max },
        }
    }
}

/// What `.len(..)` takes: a `usize` or any range of them.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::IntoLengths;
///
/// fn payloads(lengths: impl IntoLengths) -> impl Generator<Value = Vec<u8>> {
///     bytes().len(lengths)
/// }
/// ```
#[diagnostic::on_unimplemented(message = "a length is a `usize` or a range of them, not `{Self}`")]
#[expect(private_bounds, reason = "it seals the trait")]
pub trait IntoLengths: ToLengths {}

/// The workings of [`IntoLengths`].
pub(in crate::generators) trait ToLengths: Sized {
    #[track_caller]
    fn into_lengths(self) -> Lengths;
}

impl IntoLengths for usize {}

impl ToLengths for usize {
    fn into_lengths(self) -> Lengths {
        Lengths::checked(Some((self, self)), &self)
    }
}

macro_rules! ranges {
    ($($range:ty),*) => {$(
        impl IntoLengths for $range {}

        impl ToLengths for $range {
            fn into_lengths(self) -> Lengths {
                Lengths::checked(inclusive(&self), &self)
            }
        }
    )*};
}

ranges!(
    Range<usize>,
    RangeInclusive<usize>,
    RangeFrom<usize>,
    RangeTo<usize>,
    RangeToInclusive<usize>,
    RangeFull
);
