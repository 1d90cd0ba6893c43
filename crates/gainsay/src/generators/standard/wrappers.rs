//! Types that hold one value, and make just its choices.

use crate::generators::shape::Shape;
use crate::{Generate, Source};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::marker::PhantomData;
use std::num::{Saturating, Wrapping};
use std::sync::{Mutex, RwLock};

macro_rules! wrappers {
    ($($wrapper:ident $(::$new:ident)?),*) => {$(
        impl<T: Generate> Generate for $wrapper<T> {
            fn generate(source: &mut Source) -> Self {
                $wrapper$(::$new)?(T::generate(source))
            }

            fn __shape() -> Shape {
                T::__shape()
            }
        }
    )*};
}

wrappers!(Cell::new, RefCell::new, Mutex::new, RwLock::new);
wrappers!(Reverse, Saturating, Wrapping);

/// Always owned.
impl<B: ToOwned<Owned: Generate> + ?Sized> Generate for Cow<'_, B> {
    fn generate(source: &mut Source) -> Self {
        Cow::Owned(B::Owned::generate(source))
    }

    fn __shape() -> Shape {
        B::Owned::__shape()
    }
}

impl<T: ?Sized> Generate for PhantomData<T> {
    fn generate(_: &mut Source) -> Self {
        PhantomData
    }

    fn __shape() -> Shape {
        Shape::all([])
    }
}
