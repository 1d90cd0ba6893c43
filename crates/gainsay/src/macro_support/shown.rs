//! Reports an argument in the best way that its type allows.
//!
//! `shown(&value).text()` is the first method of that name along a chain of `Deref`s whose bounds
//! the type meets: as a literal, by `Debug`, or as the type's name.

use super::Spelling;
use crate::Case;
use crate::generators::source::keep_text;
use crate::report::transcript::EntryKind;
use std::fmt::{self, Debug};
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
    pub fn text(&self) -> ArgumentText<'_> {
        let value = self.0.0.0;
        ArgumentText { value, is_literal: value.is_literal() }
    }
}

impl<T: Debug> AsDebug<'_, T> {
    pub fn text(&self) -> ArgumentText<'_> {
        ArgumentText { value: self.0.0, is_literal: false }
    }
}

impl<T> AsTypeName<'_, T> {
    pub fn text(&self) -> ArgumentText<'_> {
        ArgumentText { value: self, is_literal: false }
    }
}

impl<T> Debug for AsTypeName<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "<{}>", std::any::type_name::<T>())
    }
}

/// What to show for an argument. It is formatted by the case, which survives a `Debug` that panics.
pub struct ArgumentText<'a> {
    value: &'a dyn Debug,
    is_literal: bool,
}

impl ArgumentText<'_> {
    pub fn report(self, case: &mut Case, name: &str) {
        self.report_in_call(case, name, "", Spelling::DEBUG);
    }

    pub fn report_in_call(self, case: &mut Case, name: &str, borrow: &str, spelling: Spelling) {
        let Spelling { is_borrowed_already, before, after } = spelling;
        let borrow = if is_borrowed_already { "" } else { borrow };
        let ArgumentText { value, is_literal } = self;
        let kind = EntryKind::Argument { name: name.to_owned(), is_literal };
        let text = keep_text(&mut case.source.tape, value);
        case.show(kind, &format_args!("{borrow}{before}{text}{after}"));
    }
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
