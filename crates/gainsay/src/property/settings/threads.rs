//! The value of the setting `threads`.

use super::values;
use crate::run::usage_error::misuse;

const MOST_THREADS: usize = 1_024;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Threads {
    Exactly(usize),
    /// As many as there are cores to spare.
    Auto,
}

impl Threads {
    pub(crate) const ONE: Threads = Threads::Exactly(1);

    /// An `Err` says what was expected.
    pub(super) fn read(text: &str) -> Result<Threads, String> {
        match values::count(text).map(usize::try_from) {
            Ok(Ok(count @ ..=MOST_THREADS)) => Ok(Threads::Exactly(count)),
            _ if text.eq_ignore_ascii_case("auto") => Ok(Threads::Auto),
            _ => Err(format!("a whole number from 1 to {MOST_THREADS}, or \"auto\"")),
        }
    }
}

/// How many threads to use: a number, or `"auto"`.
///
/// ```
/// use gainsay::{IntoThreads, Property};
///
/// fn slow(threads: impl IntoThreads) -> Property {
///     Property::new("slow").threads(threads)
/// }
///
/// let (four, all) = (slow(4), slow("auto"));
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait IntoThreads: ToThreads {}

/// The workings of [`IntoThreads`].
pub(crate) trait ToThreads: Sized {
    #[track_caller]
    fn into_threads(self) -> Threads;
}

impl IntoThreads for usize {}
impl IntoThreads for &str {}

impl ToThreads for usize {
    fn into_threads(self) -> Threads {
        self.to_string().as_str().into_threads()
    }
}

impl ToThreads for &str {
    fn into_threads(self) -> Threads {
        match Threads::read(self) {
            Ok(threads) => threads,
            Err(expected) => misuse(format!("`threads` cannot be {self:?}. Give {expected}.")),
        }
    }
}
