//! How many elements a collection may have.

use crate::drawing::refuse_empty;
use crate::running::environment::DEFAULT_CONFIG;
use std::ops::{Add, Range, RangeInclusive, RangeTo, RangeToInclusive};

/// Makes a [`SizeRange`].
pub fn size_range(sizes: impl Into<SizeRange>) -> SizeRange {
    sizes.into()
}

/// A range of sizes, or one size. The default is `0..100`, or ends where
/// `PROPTEST_MAX_DEFAULT_SIZE_RANGE` says.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SizeRange(Range<usize>);

impl SizeRange {
    /// The sizes of `range`.
    pub fn new(range: RangeInclusive<usize>) -> Self {
        range.into()
    }

    /// The parameters of `any_with` for a collection: this, and those of its elements.
    pub fn with<X>(self, elements: X) -> (Self, X) {
        (self, elements)
    }

    /// As [`with`](Self::with), with the elements' default parameters.
    pub fn lift<X: Default>(self) -> (Self, X) {
        (self, X::default())
    }

    /// The least size.
    pub fn start(&self) -> usize {
        self.0.start
    }

    /// The greatest size.
    pub fn end_incl(&self) -> usize {
        self.0.end - 1
    }

    /// One more than the greatest size.
    pub fn end_excl(&self) -> usize {
        self.0.end
    }

    /// The least size and the greatest.
    pub fn start_end_incl(&self) -> (usize, usize) {
        (self.0.start, self.0.end - 1)
    }

    /// The sizes that a user has given a strategy.
    #[track_caller]
    pub(crate) fn checked(sizes: impl Into<SizeRange>) -> SizeRange {
        match sizes.into() {
            SizeRange(range) if range.is_empty() => {
                refuse_empty(format_args!("size range {range:?}"))
            }
            sizes => sizes,
        }
    }

    /// As [`checked`](Self::checked), for a choice among `available` things.
    #[track_caller]
    pub(crate) fn within(sizes: impl Into<SizeRange>, available: usize) -> SizeRange {
        let sizes = SizeRange::checked(sizes);
        let most = sizes.end_incl();
        assert!(most <= available, "Cannot choose {most} of {available}. Ask for fewer.");
        sizes
    }
}

impl Default for SizeRange {
    fn default() -> Self {
        SizeRange(0..DEFAULT_CONFIG.max_default_size_range)
    }
}

macro_rules! conversions {
    ($(|$sizes:ident: $type:ty| $range:expr;)*) => {$(
        impl From<$type> for SizeRange {
            fn from($sizes: $type) -> SizeRange {
                SizeRange($range)
            }
        }
    )*};
}

conversions! {
    |size: usize| size..size.saturating_add(1);
    |ends: (usize, usize)| ends.0..ends.1;
    |range: Range<usize>| range;
    |range: RangeTo<usize>| 0..range.end;
    |range: RangeInclusive<usize>| *range.start()..range.end().saturating_add(1);
    |range: RangeToInclusive<usize>| 0..range.end.saturating_add(1);
}

impl From<SizeRange> for Range<usize> {
    fn from(sizes: SizeRange) -> Range<usize> {
        sizes.0
    }
}

impl Add<usize> for SizeRange {
    type Output = SizeRange;

    fn add(self, more: usize) -> SizeRange {
        let moved = |size: usize| size.checked_add(more).expect("the size is past `usize::MAX`");
        SizeRange::new(moved(self.start())..=moved(self.end_incl()))
    }
}
