//! Arrays: each element in turn, with no choice for the length.

use super::pointers::{is_large, refuse_large};
use crate::generators::any;
use crate::generators::inverse::{Inverted, Sink};
use crate::generators::shape::Shape;
use crate::run::usage_error::UsageError;
use crate::{Generate, Source};
use gainsay_engine::MAX_CHOICES;
use std::any::type_name;
use std::panic::Location;

/// An element is copied twice on its way into the array, and a test thread has 2 MiB of stack.
const LARGEST_ELEMENT: usize = 768 << 10;

impl<T: Generate, const N: usize> Generate for [T; N] {
    fn generate(source: &mut Source) -> Self {
        if const { is_large::<Self>() } {
            *Self::__generate_boxed(source)
        } else {
            source.tape.expect_elements(type_name::<T>, N);
            std::array::from_fn(|_| source.draw_member(Location::caller()))
        }
    }

    fn ungenerate(values: &Self, sink: &mut Sink) -> Inverted {
        values.iter().enumerate().try_for_each(|(index, value)| sink.element(index, &any(), value))
    }

    fn __generate_boxed(source: &mut Source) -> Box<Self> {
        if T::__IS_SCALAR && N > MAX_CHOICES {
            refuse_long::<Self>();
        } else if size_of::<T>() > LARGEST_ELEMENT {
            refuse_large::<T>();
        }
        source.tape.expect_elements(type_name::<T>, N);
        let elements = if const { is_large::<T>() } {
            let mut elements = Vec::new();
            for _ in 0..N {
                push_unboxed(&mut elements, source.draw(any()));
            }
            elements
        } else {
            T::__generate_many(source, N)
        };
        elements.try_into().unwrap_or_else(|_| unreachable!("there are N elements"))
    }

    fn __shape() -> Shape {
        // More elements would change no comparison that matters.
        Shape::all((0..N.min(64)).map(|_| T::__shape()))
    }
}

/// A function of its own, so that the element is on the stack only while nothing is being drawn.
#[inline(never)]
#[expect(clippy::boxed_local, reason = "the caller must not unbox it")]
fn push_unboxed<T>(elements: &mut Vec<T>, element: Box<T>) {
    elements.push(*element);
}

#[cold]
fn refuse_long<T>() -> ! {
    UsageError::new(format!(
        "`{}` is past the limit of {MAX_CHOICES} choices in a case. Draw a shorter `Vec`, and \
         `.map` it to an array that repeats it.",
        type_name::<T>()
    ))
    .raise()
}
