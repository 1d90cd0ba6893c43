//! How a case and a test can end.

use std::borrow::Cow;
use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::panic::Location;

/// Why a value was rejected, or a case failed. Make one from text, with `into`.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Reason(Cow<'static, str>);

impl Reason {
    pub(crate) const TOO_MANY_LOCAL_REJECTS: Reason =
        Reason(Cow::Borrowed("Too many local rejects"));
    pub(crate) const TOO_MANY_GLOBAL_REJECTS: Reason =
        Reason(Cow::Borrowed("Too many global rejects"));

    /// The text.
    pub fn message(&self) -> &str {
        &self.0
    }
}

impl From<&'static str> for Reason {
    fn from(text: &'static str) -> Reason {
        Reason(text.into())
    }
}

impl From<String> for Reason {
    fn from(text: String) -> Reason {
        Reason(text.into())
    }
}

impl From<Box<str>> for Reason {
    fn from(text: Box<str>) -> Reason {
        String::from(text).into()
    }
}

impl Display for Reason {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.message())
    }
}

/// What the body of a test returns.
pub type TestCaseResult = Result<(), TestCaseError>;

/// Why a case did not pass. `?` makes a failure of any error, which is why this is not an `Error`.
#[derive(Clone, Debug)]
pub enum TestCaseError {
    /// The case is discarded, and does not count.
    Reject(Reason),
    /// The case fails.
    Fail(Reason),
}

impl TestCaseError {
    /// Discards the case.
    pub fn reject(reason: impl Into<Reason>) -> Self {
        TestCaseError::Reject(reason.into())
    }

    /// Fails the case.
    pub fn fail(reason: impl Into<Reason>) -> Self {
        TestCaseError::Fail(reason.into())
    }
}

impl<E: Error> From<E> for TestCaseError {
    fn from(error: E) -> Self {
        TestCaseError::fail(error.to_string())
    }
}

impl Display for TestCaseError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TestCaseError::Reject(reason) => write!(f, "Input rejected at {reason}"),
            TestCaseError::Fail(reason) => write!(f, "Case failed: {reason}"),
        }
    }
}

/// Why a test did not pass.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TestError<T> {
    /// It could not be carried out, as when too many cases were discarded.
    Abort(Reason),
    /// It fails for this reason on this value, the simplest that was found.
    Fail(Reason, T),
}

impl<T> TestError<T> {
    pub(crate) fn map<U>(self, convert: impl FnOnce(T) -> U) -> TestError<U> {
        match self {
            TestError::Abort(reason) => TestError::Abort(reason),
            TestError::Fail(reason, value) => TestError::Fail(reason, convert(value)),
        }
    }
}

impl<T: Debug> Display for TestError<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            TestError::Abort(reason) => write!(f, "Test aborted: {reason}"),
            TestError::Fail(reason, value) => {
                write!(f, "Test failed: {reason}.\nminimal failing input: {value:#?}")
            }
        }
    }
}

impl<T: Debug> Error for TestError<T> {}

/// `prop_assume!` for a `Result`.
#[expect(private_bounds, reason = "it seals the trait")]
pub trait ProptestResultExt<T, E>: Sealed {
    /// Turns an `Err` into one that discards the case, for `?` to return.
    fn prop_assume_ok(self) -> Result<T, TestCaseError>
    where
        E: Debug;
}

trait Sealed {}

impl<T, E> Sealed for Result<T, E> {}

impl<T, E> ProptestResultExt<T, E> for Result<T, E> {
    #[track_caller]
    fn prop_assume_ok(self) -> Result<T, TestCaseError>
    where
        E: Debug,
    {
        let site = Location::caller();
        self.map_err(|error| TestCaseError::reject(format!("{site}: {error:?}")))
    }
}
