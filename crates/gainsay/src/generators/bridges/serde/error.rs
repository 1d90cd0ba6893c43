use std::fmt::{self, Display};

/// Why a `Deserialize` impl made no value.
#[derive(Debug)]
pub(super) enum Error {
    /// Other choices may do.
    Refused(String),
    /// It wants something that it does not tell, as this says. No choices will do.
    Unsupported(String),
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (Error::Refused(reason) | Error::Unsupported(reason)) = self;
        f.write_str(reason)
    }
}

impl std::error::Error for Error {}

impl ::serde::de::Error for Error {
    fn custom<T: Display>(reason: T) -> Error {
        Error::Refused(reason.to_string())
    }
}
