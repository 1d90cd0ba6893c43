//! References, pointers, options, ranges, and the other types around one or two values.

use super::collections::vec;
use super::{Form, Literal, LiteralWriter, Written};
use std::any::type_name;
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::Reverse;
use std::marker::PhantomData;
use std::num::{Saturating, Wrapping};
use std::ops::{Bound, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};

impl<T: Literal + ?Sized> Literal for &T {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        (**self).write_borrowed(out)
    }
}

impl<T: Literal + ?Sized> Literal for &mut T {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        out.borrow("&mut ", &**self)
    }
}

impl<T: Literal> Literal for Option<T> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        match self {
            None => out.text("None"),
            Some(value) => out.call("Some", &[value]),
        }
    }
}

impl<T: Literal, E: Literal> Literal for Result<T, E> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        match self {
            Ok(value) => out.call("Ok", &[value]),
            Err(error) => out.call("Err", &[error]),
        }
    }
}

impl<T: Literal> Literal for Bound<T> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let bound = |variant| out.item(type_name::<Self>(), "std::ops::Bound", variant);
        match self {
            Bound::Unbounded => out.text(bound("Unbounded")),
            Bound::Included(value) => out.call(bound("Included"), &[value]),
            Bound::Excluded(value) => out.call(bound("Excluded"), &[value]),
        }
    }
}

impl<B: Literal + ToOwned<Owned: Literal> + ?Sized> Literal for Cow<'_, B> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let cow = |variant| out.item(type_name::<Self>(), "std::borrow::Cow", variant);
        match self {
            Cow::Borrowed(value) => out.call(cow("Borrowed"), &[value]),
            Cow::Owned(value) => out.call(cow("Owned"), &[value]),
        }
    }
}

impl<T: ?Sized> Literal for PhantomData<T> {
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        out.text("std::marker::PhantomData")
    }
}

// The expression would not share its value with whatever else points to it.
macro_rules! pointers {
    ($($pointer:ident $path:literal $(unless $count:ident)?,)*) => {$(
        impl<T: Literal> Literal for $pointer<T> {
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                $(($pointer::$count(self) == 1).then_some(())?;)?
                out.call(out.item(type_name::<Self>(), $path, "new"), &[&**self])
            }
        }

        impl<T: Literal> Literal for $pointer<[T]> {
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                out.call(out.item(type_name::<Self>(), $path, "from"), &[&vec(&**self)])
            }
        }

        impl Literal for $pointer<str> {
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                out.call(out.item(type_name::<Self>(), $path, "from"), &[&&**self])
            }
        }
    )*};
}

pointers! {
    Box "Box",
    Rc "std::rc::Rc" unless strong_count,
    Arc "std::sync::Arc" unless strong_count,
}

macro_rules! wrappers {
    ($($wrapper:ident $(: $bound:ident)?, $function:literal, |$this:ident| $inner:expr;)*) => {$(
        impl<T: Literal $(+ $bound)?> Literal for $wrapper<T> {
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                let $this = self;
                out.call($function, &[$inner])
            }
        }
    )*};
}

wrappers! {
    Cell: Copy, "std::cell::Cell::new", |cell| &cell.get();
    RefCell, "std::cell::RefCell::new", |cell| &*cell.try_borrow().ok()?;
    Mutex, "std::sync::Mutex::new", |lock| &*lock.try_lock().ok()?;
    RwLock, "std::sync::RwLock::new", |lock| &*lock.try_read().ok()?;
    Reverse, "std::cmp::Reverse", |wrapper| &wrapper.0;
    Saturating, "std::num::Saturating", |wrapper| &wrapper.0;
    Wrapping, "std::num::Wrapping", |wrapper| &wrapper.0;
}

macro_rules! ranges {
    ($($range:ident $(<$bound:ident>)?, |$this:pat_param| [$($start:expr)?] $dots:literal [$($end:expr)?];)*) => {$(
        impl$(<$bound: Literal>)? Literal for $range$(<$bound>)? {
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                let $this = self;
                $(out.operand($start)?;)?
                out.text($dots)?;
                $(out.operand($end)?;)?
                Some(())
            }

            fn form(&self) -> Form {
                Form::Operation
            }
        }
    )*};
}

ranges! {
    Range<T>, |range| [&range.start] ".." [&range.end];
    RangeInclusive<T>, |range| [range.start()] "..=" [range.end()];
    RangeFrom<T>, |range| [&range.start] ".." [];
    RangeTo<T>, |range| [] ".." [&range.end];
    RangeToInclusive<T>, |range| [] "..=" [&range.end];
    RangeFull, |_| [] ".." [];
}
