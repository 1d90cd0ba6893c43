//! What is drawn for a parameter with no generator.

use super::draw_argument;
use crate::generators::{Any, any};
use crate::{Case, Generate, Source};
use std::ffi::{CStr, CString, OsStr, OsString};
use std::path::{Path, PathBuf};

/// A type that a parameter with no generator may have, or refer to.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default generator: to draw in the body, take `case: &mut Case`"
)]
pub trait ArgumentType {
    /// What is drawn for it.
    type Owner: Generate;
}

impl<T: Generate> ArgumentType for T {
    type Owner = T;
}

impl<T: Generate> ArgumentType for [T] {
    type Owner = Vec<T>;
}

macro_rules! borrowed_from {
    ($($borrowed:ty => $owner:ty),*) => {$(
        impl ArgumentType for $borrowed {
            type Owner = $owner;
        }
    )*};
}

borrowed_from!(str => String, Path => PathBuf, OsStr => OsString, CStr => CString);

/// No type implements it.
pub trait Never {}

// These two never apply. With a second impl to choose from, the compiler gives the message of
// `ArgumentType`, and for every other type that of `Generate`.
impl ArgumentType for Case
where
    for<'never> Case: Never,
{
    type Owner = ();
}

impl ArgumentType for Source
where
    for<'never> Source: Never,
{
    type Owner = ();
}

#[track_caller]
pub fn draw_default<T: ArgumentType + ?Sized>(case: &mut Case, name: &'static str) -> T::Owner {
    draw_argument(case, name, any())
}

#[inline(always)]
pub fn default_generator<T: ArgumentType + ?Sized>() -> Any<T::Owner> {
    any()
}
