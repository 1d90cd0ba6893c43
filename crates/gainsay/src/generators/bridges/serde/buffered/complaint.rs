//! What a type says when it refuses a document.

use super::phrases::{A_STRUCT, DUPLICATE_KEY, LEFT_OVER, TOO_WIDE};
use ::serde::de::{self, Expected, Unexpected};
use std::cell::RefCell;
use std::fmt::{self, Display};

thread_local! {
    static HEARD: RefCell<Option<Vec<Complaint>>> = const { RefCell::new(None) };
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Complaint {
    /// It read a [marker](super::datum::Datum::MARKER), and expected this.
    Marker(String),
    /// It read another value of the wrong type or range, and expected this.
    Unfit(String),
    /// A sequence of this length lacks a member.
    TooShort(usize),
    /// A sequence of this length has members left over.
    TooLong(usize),
    Missing(&'static str),
    Duplicate(&'static str),
    /// A map has refused a key that came twice, in these words.
    DuplicateKey(String),
    /// It wants 128 bits, in these words.
    TooWide(String),
    /// It read a name that is none of these.
    Variants(&'static [&'static str]),
    /// In its own words, as validation and parsers have them.
    Worded(String),
}

/// What `read` gives, and each complaint made meanwhile, in order.
pub(super) fn listen<T>(read: impl FnOnce() -> T) -> (T, Vec<Complaint>) {
    /// A `Deserialize` impl may panic.
    struct Listening;
    impl Drop for Listening {
        fn drop(&mut self) {
            HEARD.set(None);
        }
    }
    let _listening = Listening;
    HEARD.set(Some(Vec::new()));
    (read(), HEARD.take().unwrap_or_default())
}

impl Complaint {
    fn heard(self) -> Complaint {
        HEARD.with_borrow_mut(|heard| heard.iter_mut().for_each(|all| all.push(self.clone())));
        self
    }
}

impl Display for Complaint {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Complaint::Marker(expected) | Complaint::Unfit(expected) => {
                write!(f, "expected {expected}")
            }
            Complaint::TooShort(length) | Complaint::TooLong(length) => {
                write!(f, "invalid length {length}")
            }
            Complaint::Missing(field) => write!(f, "missing field `{field}`"),
            Complaint::Duplicate(field) => write!(f, "duplicate field `{field}`"),
            Complaint::Variants(names) => write!(f, "expected one of {names:?}"),
            Complaint::DuplicateKey(words)
            | Complaint::TooWide(words)
            | Complaint::Worded(words) => f.write_str(words),
        }
    }
}

impl std::error::Error for Complaint {}

impl de::Error for Complaint {
    fn custom<T: Display>(words: T) -> Complaint {
        match words.to_string() {
            words if words.starts_with(DUPLICATE_KEY) => Complaint::DuplicateKey(words).heard(),
            words if words.ends_with(TOO_WIDE) => Complaint::TooWide(words).heard(),
            words => Complaint::Worded(words).heard(),
        }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Complaint {
        match found {
            Unexpected::NewtypeStruct => Complaint::Marker(expected.to_string()).heard(),
            _ => Complaint::invalid_value(found, expected),
        }
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> Complaint {
        Complaint::Unfit(expected.to_string()).heard()
    }

    /// A struct takes its fields by position too. That makes no other values, so it is no tuple.
    fn invalid_length(length: usize, expected: &dyn Expected) -> Complaint {
        match expected.to_string() {
            words if words.starts_with(A_STRUCT) => Complaint::Unfit(words).heard(),
            words if words.ends_with(LEFT_OVER) => Complaint::TooLong(length).heard(),
            _ => Complaint::TooShort(length).heard(),
        }
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> Complaint {
        Complaint::Variants(names).heard()
    }

    fn unknown_field(_: &str, _: &'static [&'static str]) -> Complaint {
        Complaint::Unfit("a known field".into()).heard()
    }

    fn missing_field(field: &'static str) -> Complaint {
        Complaint::Missing(field).heard()
    }

    fn duplicate_field(field: &'static str) -> Complaint {
        Complaint::Duplicate(field).heard()
    }
}
