//! Reports an argument in the best way that its type allows.
//!
//! `shown(&value).text()` is the first method of that name along a chain of `Deref`s whose bounds
//! the type meets: by `Debug`, or as the type's name.

use super::{Literal, LiteralWriter, Scope, Spelling};
use crate::Case;
use crate::generators::source::keep_text;
use crate::report::transcript::EntryKind;
use std::fmt::Debug;
use std::marker::PhantomData;
use std::ops::Deref;

pub struct AsDebug<'a, T>(&'a T, AsTypeName<T>);
pub struct AsTypeName<T>(PhantomData<T>);

pub fn shown<T>(value: &T) -> AsDebug<'_, T> {
    AsDebug(value, AsTypeName(PhantomData))
}

impl<T> Deref for AsDebug<'_, T> {
    type Target = AsTypeName<T>;

    fn deref(&self) -> &Self::Target {
        &self.1
    }
}

impl<T: Debug> AsDebug<'_, T> {
    pub fn text(&self) -> ArgumentText<'_> {
        ArgumentText::Debug(self.0)
    }
}

impl<T> AsTypeName<T> {
    pub fn text(&self) -> ArgumentText<'_> {
        ArgumentText::TypeName(std::any::type_name::<T>())
    }
}

/// What to show for an argument. It is formatted by the case, which survives a `Debug` that panics.
pub enum ArgumentText<'a> {
    Debug(&'a dyn Debug),
    TypeName(&'static str),
}

impl ArgumentText<'_> {
    /// `may_borrow` says that the argument is a reference to a value that the case owns.
    pub fn report(
        self,
        case: &mut Case,
        name: &str,
        literal: Option<&dyn Literal>,
        scope: &Scope,
        may_borrow: bool,
    ) {
        let literal = literal.and_then(|value| LiteralWriter::text_of(value, scope, may_borrow));
        let text = self.format(case);
        case.show(EntryKind::Argument { name: name.to_owned(), literal }, &text);
    }

    pub fn report_in_call(self, case: &mut Case, name: &str, borrow: &str, spelling: Spelling) {
        let Spelling { is_borrowed_already, before, after } = spelling;
        let (borrow, text) = (if is_borrowed_already { "" } else { borrow }, self.format(case));
        let kind = EntryKind::Argument { name: name.to_owned(), literal: None };
        case.show(kind, &format_args!("{borrow}{before}{text}{after}"));
    }

    fn format(self, case: &mut Case) -> String {
        match self {
            ArgumentText::Debug(value) => keep_text(&mut case.source.tape, value),
            ArgumentText::TypeName(name) => format!("<{name}>"),
        }
    }
}
