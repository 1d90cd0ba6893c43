//! A `&mut T` parameter with no generator, which takes the case if `T` is `Case`.
//!
//! `mutable::<T>()` has one set of methods for `Case`, and by way of `Deref` the same set for any
//! other type. A trait could choose too, but a type with no default generator would then be an error
//! at each of its methods.

use super::{ArgumentType, draw_default};
use crate::Case;
use std::fmt;
use std::marker::PhantomData;
use std::ops::Deref;

pub struct Mutable<T: ?Sized>(MutableArgument<T>);
pub struct MutableArgument<T: ?Sized>(PhantomData<T>);

pub fn mutable<T: ?Sized>() -> Mutable<T> {
    Mutable(MutableArgument(PhantomData))
}

impl<T: ?Sized> Deref for Mutable<T> {
    type Target = MutableArgument<T>;

    fn deref(&self) -> &MutableArgument<T> {
        &self.0
    }
}

impl<T: ?Sized> MutableArgument<T> {
    /// `U` is `T` again. With the bound on `T`, the compiler would not give the message of `Generate`.
    #[track_caller]
    pub fn draw<U: ArgumentType + ?Sized>(&self, case: &mut Case, name: &'static str) -> U::Owner {
        draw_default::<U>(case, name)
    }

    /// The parameter's variable while later arguments are drawn.
    pub fn lend<'a>(&self, owner: &'a mut T) -> &'a mut T {
        owner
    }

    pub fn is_case(&self) -> bool {
        false
    }

    /// What to pass to the function, and what is left of `case` for the next parameter.
    pub fn hand_over<'a, C>(&self, lent: &'a mut T, case: C) -> (&'a mut T, C) {
        (lent, case)
    }
}

/// Stands in for the case, which later draws still need.
pub struct CaseSlot;

/// As the call of a rule shows it.
impl fmt::Debug for CaseSlot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("case")
    }
}

/// What is left once a parameter has taken the case.
pub struct CaseTaken;

impl Mutable<Case> {
    pub fn draw<U>(&self, _: &mut Case, _: &'static str) -> CaseSlot {
        CaseSlot
    }

    pub fn lend<'a>(&self, slot: &'a mut CaseSlot) -> &'a mut CaseSlot {
        slot
    }

    pub fn is_case(&self) -> bool {
        true
    }

    pub fn hand_over<'a>(
        &self,
        _: &mut CaseSlot,
        case: impl FreeCase<'a>,
    ) -> (&'a mut Case, CaseTaken) {
        (case.take(), CaseTaken)
    }
}

#[diagnostic::on_unimplemented(
    message = "a property takes one `&mut Case` at most: remove this one",
    label = "an earlier parameter has the case"
)]
pub trait FreeCase<'a> {
    fn take(self) -> &'a mut Case;
}

#[diagnostic::do_not_recommend]
impl<'a> FreeCase<'a> for &'a mut Case {
    fn take(self) -> Self {
        self
    }
}

#[diagnostic::on_unimplemented(
    message = "an example gives every argument: add a value for this `{Self}`",
    label = "no example gives it"
)]
pub trait NeedsNoValue {}

#[diagnostic::do_not_recommend]
impl NeedsNoValue for &mut Case {}

/// Compiles only for the one kind of parameter that an example may leave out.
pub fn needs_no_value<T: NeedsNoValue>() {}
