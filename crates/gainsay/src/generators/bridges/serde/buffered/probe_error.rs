//! What a type says when it refuses a document.

use super::wording::{A_STRUCT, DUPLICATE_KEY, LEFT_OVER, TOO_WIDE};
use ::serde::de::{self, Expected, Unexpected};
use std::cell::RefCell;
use std::fmt::{self, Display};

thread_local! {
    /// The errors of the probe that is under way, and `None` between probes. Serde makes an error
    /// with no reference to the deserializer, so there is nowhere else to record it.
    static RECORDED: RefCell<Option<Vec<ProbeError>>> = const { RefCell::new(None) };
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum ProbeError {
    /// It read a [marker](super::document::Document::MARKER), and expected this.
    Marker(String),
    /// It read another value of the wrong type or range, and expected this.
    Invalid(String),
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
    Custom(String),
}

/// What `read` gives, and each error made meanwhile, in order.
pub(super) fn record_errors<T>(read: impl FnOnce() -> T) -> (T, Vec<ProbeError>) {
    /// A `Deserialize` impl may panic.
    struct Recording;
    impl Drop for Recording {
        fn drop(&mut self) {
            RECORDED.set(None);
        }
    }
    let _recording = Recording;
    RECORDED.set(Some(Vec::new()));
    (read(), RECORDED.take().unwrap_or_default())
}

impl ProbeError {
    fn recorded(self) -> ProbeError {
        RECORDED
            .with_borrow_mut(|recorded| recorded.iter_mut().for_each(|all| all.push(self.clone())));
        self
    }
}

impl Display for ProbeError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            ProbeError::Marker(expected) | ProbeError::Invalid(expected) => {
                write!(f, "expected {expected}")
            }
            ProbeError::TooShort(length) | ProbeError::TooLong(length) => {
                write!(f, "invalid length {length}")
            }
            ProbeError::Missing(field) => write!(f, "missing field `{field}`"),
            ProbeError::Duplicate(field) => write!(f, "duplicate field `{field}`"),
            ProbeError::Variants(names) => write!(f, "expected one of {names:?}"),
            ProbeError::DuplicateKey(words)
            | ProbeError::TooWide(words)
            | ProbeError::Custom(words) => f.write_str(words),
        }
    }
}

impl std::error::Error for ProbeError {}

impl de::Error for ProbeError {
    fn custom<T: Display>(words: T) -> ProbeError {
        match words.to_string() {
            words if words.starts_with(DUPLICATE_KEY) => ProbeError::DuplicateKey(words).recorded(),
            words if words.ends_with(TOO_WIDE) => ProbeError::TooWide(words).recorded(),
            words => ProbeError::Custom(words).recorded(),
        }
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> ProbeError {
        match found {
            Unexpected::NewtypeStruct => ProbeError::Marker(expected.to_string()).recorded(),
            _ => ProbeError::invalid_value(found, expected),
        }
    }

    fn invalid_value(_: Unexpected, expected: &dyn Expected) -> ProbeError {
        ProbeError::Invalid(expected.to_string()).recorded()
    }

    /// A struct takes its fields by position too. That makes no other values, so it is no tuple.
    fn invalid_length(length: usize, expected: &dyn Expected) -> ProbeError {
        match expected.to_string() {
            words if words.starts_with(A_STRUCT) => ProbeError::Invalid(words).recorded(),
            words if words.ends_with(LEFT_OVER) => ProbeError::TooLong(length).recorded(),
            _ => ProbeError::TooShort(length).recorded(),
        }
    }

    fn unknown_variant(_: &str, names: &'static [&'static str]) -> ProbeError {
        ProbeError::Variants(names).recorded()
    }

    fn unknown_field(_: &str, _: &'static [&'static str]) -> ProbeError {
        ProbeError::Invalid("a known field".into()).recorded()
    }

    fn missing_field(field: &'static str) -> ProbeError {
        ProbeError::Missing(field).recorded()
    }

    fn duplicate_field(field: &'static str) -> ProbeError {
        ProbeError::Duplicate(field).recorded()
    }
}
