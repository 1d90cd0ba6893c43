//! What `#[derive(Generate)]` expands to.
//!
//! A macro sees one type at a time, so whether a type holds itself is found at run time, from the
//! [`Shape`]s of its fields.

mod drawing;
mod inverse;
mod probe;

pub use crate::generators::shape::{Recursions, Shape};
pub use drawing::Drawing;
pub use inverse::{check_filter, field_from, packed, skipped_variant, variant};
pub use probe::{NoScalar, Probe, probe};

use crate::{Generator, Source, compose};

/// Keeps the temporaries of one variant out of the stack frame of the others.
#[inline]
pub fn in_own_frame<T>(make: impl FnOnce() -> T) -> T {
    make()
}

#[track_caller]
pub const fn weight(weight: u32) -> u32 {
    assert!(weight > 0, "a weight is at least 1: to leave a variant out, write `skip`");
    weight
}

/// The first value from `make` that `accepts` is true of, as [`Generator::filter`] finds it.
#[track_caller]
pub fn filtered<T>(
    source: &mut Source,
    make: impl Fn(&mut Source) -> T,
    accepts: impl Fn(&T) -> bool,
) -> T {
    compose(make).filter(accepts).generate(source)
}
