//! What is drawn for a parameter with no generator, and how the parts of a pattern are read.

use super::draw_argument;
use crate::generators::any;
use crate::{Case, Generate, Source};
use std::ffi::{CStr, CString, OsStr, OsString};
use std::ops::Deref;
use std::path::{Path, PathBuf};

/// A type that a parameter with no generator may have, or refer to.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no default generator: to draw in the body, take `case: &mut Case`"
)]
pub trait Argument {
    /// What is drawn for it.
    type Owner: Generate;
}

impl<T: Generate> Argument for T {
    type Owner = T;
}

impl<T: Generate> Argument for [T] {
    type Owner = Vec<T>;
}

macro_rules! borrowed_from {
    ($($borrowed:ty => $owner:ty),*) => {$(
        impl Argument for $borrowed {
            type Owner = $owner;
        }
    )*};
}

borrowed_from!(str => String, Path => PathBuf, OsStr => OsString, CStr => CString);

/// No type implements it.
pub trait Never {}

// These two never apply. With a second impl to choose from, the compiler gives the message of
// `Argument`, and for every other type that of `Generate`.
impl Argument for Case
where
    for<'never> Case: Never,
{
    type Owner = ();
}

impl Argument for Source
where
    for<'never> Source: Never,
{
    type Owner = ();
}

#[track_caller]
pub fn draw_default<T: Argument + ?Sized>(case: &mut Case, name: &'static str) -> T::Owner {
    draw_argument(case, name, any())
}

/// `part(&value).copied_if_possible()` is a copy of the value, or by way of `Deref` the reference if
/// its type is not `Copy`.
pub fn part<T>(value: &T) -> Part<'_, T> {
    Part(BorrowedPart(value))
}

pub struct Part<'a, T>(BorrowedPart<'a, T>);
pub struct BorrowedPart<'a, T>(&'a T);

impl<T: Copy> Part<'_, T> {
    pub fn copied_if_possible(&self) -> T {
        *self.0.0
    }
}

impl<'a, T> Deref for Part<'a, T> {
    type Target = BorrowedPart<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a, T> BorrowedPart<'a, T> {
    pub fn copied_if_possible(&self) -> &'a T {
        self.0
    }
}
