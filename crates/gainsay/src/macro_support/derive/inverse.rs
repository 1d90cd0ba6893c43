//! What the derived inverse calls.
//!
//! It repeats each field's type and generator. A mistake in those is to be reported once, where they
//! are drawn from, so here a [`Probe`] takes any type and has a fallback for the wrong ones.

use super::probe::{OpaqueProbe, Probe};
use crate::generators::any;
use crate::generators::inverse::Inverted;
use crate::{CannotMake, Generate, IntoGenerator, Sink};
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::Location;

pub fn variant(sink: &mut Sink, index: usize) {
    sink.pick(index);
}

pub fn skipped_variant(name: &str) -> Result<(), CannotMake> {
    Err(CannotMake::new(format!("the variant `{name}` is marked `skip`")))
}

pub fn packed() -> Result<(), CannotMake> {
    Err(CannotMake::new("its type is `packed`, so its fields cannot be borrowed"))
}

#[track_caller]
pub fn check_filter<T>(value: &T, accepts: impl Fn(&T) -> bool) -> Result<(), CannotMake> {
    if accepts(value) { Ok(()) } else { Err(CannotMake::filtered(Location::caller())) }
}

impl<T: Generate> Probe<T> {
    pub fn undraw(&self, sink: &mut Sink, name: &str, value: &T) -> Inverted {
        sink.undraw_named(name, any(), value)
    }

    /// For a field that a later generator reads, and so needs as a variable of its own type.
    pub fn undraw_and_copy(&self, sink: &mut Sink, name: &str, value: &T) -> Result<T, CannotMake> {
        sink.undraw_and_copy(name, &any(), value)
    }
}

impl<T: Default + PartialEq> Probe<T> {
    pub fn check_skipped(&self, name: &str, value: &T) -> Inverted {
        let error = || CannotMake::new("it is marked `skip`, and is not its type's default");
        if *value == T::default() { Ok(()) } else { Err(error().within(format_args!(".{name}"))) }
    }
}

/// A field of type `T` with a generator of its own.
pub struct FieldFrom<T, G>(G, OpaqueProbe<T>);

pub fn field_from<T, G>(generator: G) -> FieldFrom<T, G> {
    FieldFrom(generator, OpaqueProbe(PhantomData))
}

impl<T, G: IntoGenerator<Value = T>> FieldFrom<T, G> {
    #[track_caller]
    pub fn undraw(self, sink: &mut Sink, name: &str, value: &T) -> Inverted {
        sink.undraw_named(name, self.0, value)
    }

    #[track_caller]
    pub fn undraw_and_copy(self, sink: &mut Sink, name: &str, value: &T) -> Result<T, CannotMake> {
        sink.undraw_and_copy(name, &self.0.into_generator(), value)
    }
}

impl<T, G> Deref for FieldFrom<T, G> {
    type Target = OpaqueProbe<T>;

    fn deref(&self) -> &OpaqueProbe<T> {
        &self.1
    }
}

impl<T> OpaqueProbe<T> {
    pub fn undraw(&self, sink: &mut Sink, name: &str, value: &T) -> Inverted {
        self.undraw_and_copy(sink, name, value).map(drop)
    }

    pub fn undraw_and_copy(&self, _: &mut Sink, name: &str, _: &T) -> Result<T, CannotMake> {
        Err(CannotMake::not_implemented(std::any::type_name::<T>()).within(format_args!(".{name}")))
    }

    /// A skipped field that cannot be compared is taken to have its default.
    pub fn check_skipped(&self, _: &str, _: &T) -> Inverted {
        Ok(())
    }
}
