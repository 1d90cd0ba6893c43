//! Ranges as values.

use crate::generators::any;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::shape::Shape;
use crate::{Generate, Source};
use std::ops::{Bound, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};

fn ordered<T: Generate + PartialOrd>(source: &mut Source) -> (T, T) {
    let (first, second) = <(T, T)>::generate(source);
    if second < first { (second, first) } else { (first, second) }
}

fn undraw_ordered<T: Generate + PartialOrd>(start: &T, end: &T, sink: &mut Sink) -> Inverted {
    if end < start {
        return Err(CannotMake::new("its start is above its end"));
    }
    sink.undraw_named("start", any(), start)?;
    sink.undraw_named("end", any(), end)
}

/// It may be empty, but its start is never above its end.
impl<T: Generate + PartialOrd> Generate for Range<T> {
    fn generate(source: &mut Source) -> Self {
        let (start, end) = ordered(source);
        start..end
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        undraw_ordered(&value.start, &value.end, sink)
    }
}

/// Its start is never above its end.
impl<T: Generate + PartialOrd> Generate for RangeInclusive<T> {
    fn generate(source: &mut Source) -> Self {
        let (start, end) = ordered(source);
        start..=end
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        undraw_ordered(value.start(), value.end(), sink)
    }
}

impl<T: Generate> Generate for RangeFrom<T> {
    fn generate(source: &mut Source) -> Self {
        T::generate(source)..
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        T::ungenerate(&value.start, sink)
    }
}

impl<T: Generate> Generate for RangeTo<T> {
    fn generate(source: &mut Source) -> Self {
        ..T::generate(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        T::ungenerate(&value.end, sink)
    }
}

impl<T: Generate> Generate for RangeToInclusive<T> {
    fn generate(source: &mut Source) -> Self {
        ..=T::generate(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        T::ungenerate(&value.end, sink)
    }
}

impl Generate for RangeFull {
    #[inline]
    fn generate(_: &mut Source) -> Self {
        ..
    }

    #[inline]
    fn ungenerate(_: &Self, _: &mut Sink) -> Inverted {
        Ok(())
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

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        let (index, inner) = match value {
            Bound::Unbounded => (0, None),
            Bound::Included(inner) => (1, Some(inner)),
            Bound::Excluded(inner) => (2, Some(inner)),
        };
        sink.pick(index);
        inner.map_or(Ok(()), |inner| sink.undraw(any(), inner))
    }

    fn __shape() -> Shape {
        T::__shape().optional()
    }
}
