//! Numbers, text, and the other types that hold no value of the user's.

use super::{Form, Literal, LiteralWriter, Written};
use std::any::type_name;
use std::ffi::{CStr, CString, OsStr, OsString};
use std::io::{self, ErrorKind};
use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// A longer run of one character is written with `repeat`.
const LONGEST_RUN: usize = 16;

macro_rules! scalars {
    ($($scalar:ty)*) => {$(
        impl Literal for $scalar {
            #[inline]
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                out.text(format_args!("{self:?}"))
            }

            #[inline]
            fn form(&self) -> Form {
                Form::Scalar
            }
        }
    )*};
}

macro_rules! integers {
    ($($integer:ty)*) => {$(
        scalars!($integer);

        impl Literal for NonZero<$integer> {
            #[inline]
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                let new = out.item(type_name::<Self>(), "std::num::NonZero", "new");
                out.text(format_args!("{new}({self}).unwrap()"))
            }
        }
    )*};
}

macro_rules! floats {
    ($($float:ident)*) => {$(
        impl Literal for $float {
            #[inline]
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                let (float, bits) = (stringify!($float), self.to_bits());
                match *self {
                    $float::INFINITY => out.text(format_args!("{float}::INFINITY")),
                    $float::NEG_INFINITY => out.text(format_args!("{float}::NEG_INFINITY")),
                    _ if bits == $float::NAN.to_bits() => out.text(format_args!("{float}::NAN")),
                    _ if self.is_nan() => out.text(format_args!("{float}::from_bits({bits:#x})")),
                    _ => out.text(format_args!("{self:?}")),
                }
            }

            #[inline]
            fn form(&self) -> Form {
                if self.is_nan() { Form::Other } else { Form::Scalar }
            }
        }
    )*};
}

scalars!(() bool char);
integers!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize);
floats!(f32 f64);

impl Literal for str {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let first: String = self.chars().take(1).collect();
        let run = self.chars().take_while(|&character| first.starts_with(character)).count();
        if run > LONGEST_RUN && run * first.len() == self.len() {
            return out.text(format_args!("{first:?}.repeat({run})"));
        }
        self.write_borrowed(out)?;
        out.text(".to_owned()")
    }

    #[inline]
    fn write_borrowed(&self, out: &mut LiteralWriter<'_>) -> Written {
        (self.len() <= super::LONGEST).then(|| out.text(format_args!("{self:?}")))?
    }
}

impl Literal for String {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        self.as_str().write(out)
    }
}

// Text that is not Unicode has an expression only on one platform.
macro_rules! system_texts {
    ($($module:literal: $owned:ident $borrowed:ident,)*) => {$(
        impl Literal for $owned {
            #[inline]
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                (**self).write(out)
            }
        }

        impl Literal for $borrowed {
            #[inline]
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                let path = concat!($module, "::", stringify!($owned));
                out.call(out.item(type_name::<$owned>(), path, "from"), &[&self.to_str()?])
            }

            #[inline]
            fn write_borrowed(&self, out: &mut LiteralWriter<'_>) -> Written {
                let path = concat!($module, "::", stringify!($borrowed));
                out.call(out.item(type_name::<Self>(), path, "new"), &[&self.to_str()?])
            }
        }
    )*};
}

system_texts!("std::ffi": OsString OsStr, "std::path": PathBuf Path,);

impl Literal for CStr {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let new = out.item(type_name::<CString>(), "std::ffi::CString", "new");
        out.text(format_args!("{new}(*b\"{}\").unwrap()", self.to_bytes().escape_ascii()))
    }
}

impl Literal for CString {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        self.as_c_str().write(out)
    }
}

impl Literal for Duration {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let new = out.item(type_name::<Self>(), "std::time::Duration", "new");
        out.call(new, &[&self.as_secs(), &self.subsec_nanos()])
    }
}

impl Literal for SystemTime {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let (sign, distance) = match self.duration_since(UNIX_EPOCH) {
            Ok(after) => ('+', after),
            Err(before) => ('-', before.duration()),
        };
        out.text(format_args!("std::time::UNIX_EPOCH {sign} "))?;
        out.value(&distance)
    }

    #[inline]
    fn form(&self) -> Form {
        Form::Operation
    }
}

impl Literal for std::cmp::Ordering {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        out.text(out.item(type_name::<Self>(), "std::cmp::Ordering", &format!("{self:?}")))
    }
}

impl Literal for ErrorKind {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        // The system gives kinds that stable Rust cannot name.
        crate::generators::standard::ERROR_KINDS.contains(self).then_some(())?;
        out.text(out.item(type_name::<Self>(), "std::io::ErrorKind", &format!("{self:?}")))
    }
}

impl Literal for io::Error {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        let is_only_a_kind =
            self.get_ref().is_none() && self.to_string() == self.kind().to_string();
        let from = out.item(type_name::<Self>(), "std::io::Error", "from");
        is_only_a_kind.then(|| out.call(from, &[&self.kind()]))?
    }
}

impl Literal for crate::Index {
    #[inline]
    fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
        out.call(format!("{}::Index", out.scope.gainsay), &[&self.0])
    }
}
