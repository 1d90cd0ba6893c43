//! What a type's default generator draws, as far as recursion is concerned.

use crate::Generate;
use gainsay_engine::Site;
use std::any::type_name;
use std::marker::PhantomData;
use std::ops::Deref;
use std::panic::Location;

pub enum Shape {
    /// Says nothing of what it holds. Only the arguments in its name give that away.
    Opaque(&'static str),
    /// Each of the parts.
    All(Vec<Shape>),
    /// A choice, then one of the parts.
    OneOf(Vec<Shape>),
    /// A choice, whose simplest value leaves the part out.
    Optional(Box<Shape>),
    /// A field with a generator of its own, which may do anything with what its type holds.
    Custom(Box<Shape>),
    /// A definition, whose body is made on demand since it may hold itself.
    Derived(Definition, fn() -> Shape),
}

/// The name tells instances of a generic type apart, and the site two types of one name.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Definition {
    pub(super) name: &'static str,
    site: Site,
}

impl Shape {
    pub fn opaque<T: ?Sized>() -> Shape {
        Shape::Opaque(type_name::<T>())
    }

    pub fn all(parts: impl IntoIterator<Item = Shape>) -> Shape {
        Shape::All(parts.into_iter().collect())
    }

    pub fn one_of(parts: impl IntoIterator<Item = Shape>) -> Shape {
        Shape::OneOf(parts.into_iter().collect())
    }

    #[track_caller]
    pub fn derived<T>(body: fn() -> Shape) -> Shape {
        Shape::Derived(Definition { name: type_name::<T>(), site: Location::caller() }, body)
    }

    /// The shape of an option or a collection of these.
    pub fn optional(self) -> Shape {
        Shape::Optional(Box::new(self))
    }

    pub fn custom(self) -> Shape {
        Shape::Custom(Box::new(self))
    }

    pub(super) fn parts(&self) -> &[Shape] {
        match self {
            Shape::All(parts) | Shape::OneOf(parts) => parts,
            Shape::Optional(part) | Shape::Custom(part) => std::slice::from_ref(part),
            Shape::Opaque(_) | Shape::Derived(..) => &[],
        }
    }
}

/// `probe::<T>().shape()` is the shape of `T`, or by way of `Deref` an opaque one if `T` has no
/// default generator.
pub fn probe<T>() -> Probe<T> {
    Probe(OpaqueProbe(PhantomData))
}

pub struct Probe<T>(OpaqueProbe<T>);
pub struct OpaqueProbe<T>(PhantomData<T>);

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
