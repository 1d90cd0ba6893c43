//! Types that hold one value, and make just its choices.

use crate::generators::any;
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::generators::shape::Shape;
use crate::{Generate, Source};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::marker::PhantomData;
use std::num::{Saturating, Wrapping};
use std::ops::Deref;
use std::sync::{Mutex, RwLock};

macro_rules! wrappers {
    ($($wrapper:ident $(::$new:ident)?: $inverse:expr;)*) => {$(
        impl<T: Generate> Generate for $wrapper<T> {
            fn generate(source: &mut Source) -> Self {
                $wrapper$(::$new)?(T::generate(source))
            }

            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                let inverse: fn(&Self, &mut Sink) -> Inverted = $inverse;
                inverse(value, sink)
            }

            fn __shape() -> Shape {
                T::__shape()
            }
        }
    )*};
}

wrappers! {
    Cell::new: undraw_cell;
    RefCell::new: |cell, sink| undraw_guarded(cell.try_borrow().ok(), sink);
    Mutex::new: |lock, sink| undraw_guarded(lock.try_lock().ok(), sink);
    RwLock::new: |lock, sink| undraw_guarded(lock.try_read().ok(), sink);
    Reverse: |value, sink| T::ungenerate(&value.0, sink);
    Saturating: |value, sink| T::ungenerate(&value.0, sink);
    Wrapping: |value, sink| T::ungenerate(&value.0, sink);
}

/// A `Cell` shows its value only in exchange for another.
fn undraw_cell<T: Generate>(cell: &Cell<T>, sink: &mut Sink) -> Inverted {
    let value = cell.replace(Sink::stand_in(&any())?);
    let result = T::ungenerate(&value, sink);
    cell.set(value);
    result
}

fn undraw_guarded<T: Generate>(guard: Option<impl Deref<Target = T>>, sink: &mut Sink) -> Inverted {
    T::ungenerate(&*guard.ok_or_else(|| CannotMake::new("it is in use, or poisoned"))?, sink)
}

/// Always owned.
impl<B: ToOwned<Owned: Generate> + ?Sized> Generate for Cow<'_, B> {
    fn generate(source: &mut Source) -> Self {
        Cow::Owned(B::Owned::generate(source))
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        match value {
            Cow::Owned(owned) => B::Owned::ungenerate(owned, sink),
            Cow::Borrowed(borrowed) => B::Owned::ungenerate(&B::to_owned(borrowed), sink),
        }
    }

    fn __shape() -> Shape {
        B::Owned::__shape()
    }
}

impl<T: ?Sized> Generate for PhantomData<T> {
    fn generate(_: &mut Source) -> Self {
        PhantomData
    }

    fn ungenerate(_: &Self, _: &mut Sink) -> Inverted {
        Ok(())
    }

    fn __shape() -> Shape {
        Shape::all([])
    }
}
