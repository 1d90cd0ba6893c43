//! What a type's default generator draws, as far as recursion is concerned, and from that, how to
//! draw it so that it ends.

mod cache;
mod graph;
mod recursion;

pub(crate) use cache::RecursionCache;
pub use cache::Recursions;
pub(crate) use recursion::Recursion;

use gainsay_engine::Site;
use std::any::type_name;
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
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Definition {
    name: &'static str,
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

    fn parts(&self) -> &[Shape] {
        match self {
            Shape::All(parts) | Shape::OneOf(parts) => parts,
            Shape::Optional(part) | Shape::Custom(part) => std::slice::from_ref(part),
            Shape::Opaque(_) | Shape::Derived(..) => &[],
        }
    }
}
