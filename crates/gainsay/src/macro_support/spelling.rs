//! What turns the `Debug` text of the commonest types into an expression of that type.
//!
//! `spelled(&value).spelling()` is the method for the value's type, or by way of `Deref` the one for
//! all others.

use super::CaseSlot;
use std::marker::PhantomData;
use std::ops::Deref;
use std::path::PathBuf;

/// What goes around a `Debug` text.
pub struct Spelling {
    /// Whether the text stands for a reference with no `&`, as `"a"` does.
    pub(super) is_borrowed_already: bool,
    pub(super) before: &'static str,
    pub(super) after: &'static str,
}

impl Spelling {
    pub(super) const DEBUG: Spelling =
        Spelling { is_borrowed_already: false, before: "", after: "" };
}

pub struct Spelled<T: ?Sized>(PhantomData<T>);
pub struct OtherType;

pub fn spelled<T: ?Sized>(_: &T) -> Spelled<T> {
    Spelled(PhantomData)
}

impl<T: ?Sized> Deref for Spelled<T> {
    type Target = OtherType;

    fn deref(&self) -> &OtherType {
        &OtherType
    }
}

macro_rules! spellings {
    ($($(for<$parameter:ident>)? ($owner:ty) => $spelling:expr;)*) => {$(
        impl$(<$parameter>)? $owner {
            pub fn spelling(&self) -> Spelling {
                $spelling
            }
        }
    )*};
}

spellings! {
    (Spelled<CaseSlot>) => Spelling { is_borrowed_already: true, ..Spelling::DEBUG };
    (Spelled<str>) => Spelling { is_borrowed_already: true, ..Spelling::DEBUG };
    (Spelled<String>) => Spelling { after: ".into()", ..Spelling::DEBUG };
    (Spelled<PathBuf>) => Spelling { after: ".into()", ..Spelling::DEBUG };
    for<T> (Spelled<Vec<T>>) => Spelling { before: "vec!", ..Spelling::DEBUG };
    (OtherType) => Spelling::DEBUG;
}
