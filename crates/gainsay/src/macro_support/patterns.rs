//! Reads a variable of a parameter's pattern without moving it out of the argument.

use std::ops::Deref;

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
