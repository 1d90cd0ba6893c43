//! Reports an argument in the best way that its type allows.
//!
//! `shown(&value).report(..)` is the first method of that name along a chain of `Deref`s whose bounds
//! the type meets: as a literal, by `Debug`, or as the type's name.

use crate::Case;
use crate::report::transcript::EntryKind;
use std::fmt::Debug;
use std::ops::Deref;

pub struct AsLiteral<'a, T>(AsDebug<'a, T>);
pub struct AsDebug<'a, T>(AsTypeName<'a, T>);
pub struct AsTypeName<'a, T>(&'a T);

pub fn shown<T>(value: &T) -> AsLiteral<'_, T> {
    AsLiteral(AsDebug(AsTypeName(value)))
}

impl<'a, T> Deref for AsLiteral<'a, T> {
    type Target = AsDebug<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<'a, T> Deref for AsDebug<'a, T> {
    type Target = AsTypeName<'a, T>;

    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl<T: Literal> AsLiteral<'_, T> {
    pub fn report(&self, case: &Case, name: &str) {
        let value = self.0.0.0;
        report(case, name, value, value.is_literal());
    }
}

impl<T: Debug> AsDebug<'_, T> {
    pub fn report(&self, case: &Case, name: &str) {
        report(case, name, self.0.0, false);
    }
}

impl<T> AsTypeName<'_, T> {
    pub fn report(&self, case: &Case, name: &str) {
        report(case, name, &format_args!("<{}>", std::any::type_name::<T>()), false);
    }
}

fn report(case: &Case, name: &str, value: &dyn Debug, is_literal: bool) {
    case.show(
        EntryKind::Argument { name: name.to_owned(), is_literal },
        &format_args!("{value:?}"),
    );
}

/// A type whose `Debug` text may be Rust.
pub trait Literal: Debug {
    fn is_literal(&self) -> bool {
        true
    }
}

macro_rules! literals {
    ($($always:ty)*; $($float:ty)*) => {
        $(impl Literal for $always {})*
        $(impl Literal for $float {
            fn is_literal(&self) -> bool {
                self.is_finite()
            }
        })*
    };
}

literals!(bool char u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize; f32 f64);
