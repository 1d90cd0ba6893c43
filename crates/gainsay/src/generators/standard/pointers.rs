//! `Box`, `Rc` and `Arc`. They make just the choices of what they hold, and keep a large value off
//! the stack where safe Rust can.

use crate::generators::inverse::{Inverted, Sink};
use crate::generators::shape::Shape;
use crate::run::usage_error::UsageError;
use crate::{Generate, Source};
use std::any::type_name;
use std::rc::Rc;
use std::sync::Arc;

/// An unoptimised build copies a value in each function that returns it, so one past this size is
/// worth an allocation.
const LARGEST_COPIED: usize = 1 << 12;

/// Half of a test thread's stack. Two copies of such a value would overflow it before any draw could
/// notice.
const TOO_LARGE_FOR_THE_STACK: usize = 1 << 20;

pub(super) const fn is_large<T>() -> bool {
    size_of::<T>() > LARGEST_COPIED
}

/// Builds a value on the stack, and then moves it into a box.
pub(in crate::generators) fn box_from_stack<T: Generate>(source: &mut Source) -> Box<T> {
    // A function takes the room for all its copies when it is entered. So the check comes before
    // any, and the copy that `Box::new` makes comes after the draws.
    #[inline(never)]
    fn build<T: Generate>(source: &mut Source) -> Box<T> {
        into_box(T::generate(source))
    }
    #[inline(never)]
    fn into_box<T>(value: T) -> Box<T> {
        Box::new(value)
    }
    if size_of::<T>() >= TOO_LARGE_FOR_THE_STACK {
        refuse_large::<T>();
    }
    build(source)
}

#[cold]
pub(super) fn refuse_large<T>() -> ! {
    UsageError::new(format!(
        "`{}` takes {} bytes, too many to build on the stack. Only an array that is directly in a \
         `Box`, `Rc` or `Arc` is built on the heap: give the large array in it a `Box` of its own, \
         or draw a `Vec` with `.len(..)`.",
        type_name::<T>(),
        size_of::<T>()
    ))
    .raise()
}

macro_rules! pointers {
    ($($pointer:ident),*) => {$(
        impl<T: Generate> Generate for $pointer<T> {
            fn generate(source: &mut Source) -> Self {
                if const { is_large::<T>() } {
                    $pointer::<T>::from(T::__generate_boxed(source))
                } else {
                    $pointer::new(T::generate(source))
                }
            }

            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                T::ungenerate(value, sink)
            }

            fn __shape() -> Shape {
                T::__shape()
            }
        }
    )*};
}

pointers!(Box, Rc, Arc);
