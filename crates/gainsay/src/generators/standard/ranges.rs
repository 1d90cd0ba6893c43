//! Ranges as values.

use crate::generators::any;
use crate::generators::shape::Shape;
use crate::{Generate, Source};
use std::ops::{Bound, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

fn ordered<T: Generate + PartialOrd>(source: &mut Source) -> (T, T) {
    let (first, second) = <(T, T)>::generate(source);
    if second < first { (second, first) } else { (first, second) }
}

/// It may be empty, but its start is never above its end.
impl<T: Generate + PartialOrd> Generate for Range<T> {
    fn generate(source: &mut Source) -> Self {
        let (start, end) = ordered(source);
        start..end
    }
}

/// Its start is never above its end.
impl<T: Generate + PartialOrd> Generate for RangeInclusive<T> {
    fn generate(source: &mut Source) -> Self {
        let (start, end) = ordered(source);
        start..=end
    }
}

impl<T: Generate> Generate for RangeFrom<T> {
    fn generate(source: &mut Source) -> Self {
        T::generate(source)..
    }
}

impl<T: Generate> Generate for RangeTo<T> {
    fn generate(source: &mut Source) -> Self {
        ..T::generate(source)
    }
}

impl<T: Generate> Generate for RangeToInclusive<T> {
    fn generate(source: &mut Source) -> Self {
        ..=T::generate(source)
    }
}

impl Generate for RangeFull {
    fn generate(_: &mut Source) -> Self {
        ..
    }
}

impl<T: Generate> Generate for Bound<T> {
    fn generate(source: &mut Source) -> Self {
        match source.tape.pick(3, 0) {
            0 => Bound::Unbounded,
            1 => Bound::Included(source.draw(any())),
            _ => Bound::Excluded(source.draw(any())),
        }
    }

    fn __shape() -> Shape {
        T::__shape().optional()
    }
}
