//! Asks about a field's type, which may have no default generator.

use crate::Generate;
use crate::generators::shape::Shape;
use std::marker::PhantomData;
use std::ops::Deref;

/// `probe::<T>().shape()` is the shape of `T`, or by way of `Deref` an opaque one if `T` has no
/// default generator.
pub fn probe<T>() -> Probe<T> {
    Probe(OpaqueProbe(PhantomData))
}

pub struct Probe<T>(OpaqueProbe<T>);
pub struct OpaqueProbe<T>(pub(super) PhantomData<T>);

impl<T: Generate> Probe<T> {
    pub const IS_SCALAR: bool = T::__IS_SCALAR;

    pub fn shape(&self) -> Shape {
        T::__shape()
    }
}

/// Gives `Probe::<T>::IS_SCALAR` where `T` has no default generator.
pub trait NoScalar {
    const IS_SCALAR: bool = false;
}

impl<T> NoScalar for Probe<T> {}

impl<T> Deref for Probe<T> {
    type Target = OpaqueProbe<T>;

    fn deref(&self) -> &OpaqueProbe<T> {
        &self.0
    }
}

impl<T> OpaqueProbe<T> {
    pub fn shape(&self) -> Shape {
        Shape::opaque::<T>()
    }
}
