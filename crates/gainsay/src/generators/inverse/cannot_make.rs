//! Why a value cannot be taken back, and which part of it is the cause.

use gainsay_engine::Site;
use gainsay_engine::tape::MAX_DEPTH;
use gainsay_engine::vecs::{ToVec, sort_by};
use std::fmt::{self, Display, Formatter};

/// A generator cannot make a value, or cannot tell which choices would make it.
///
/// ```
/// use gainsay::prelude::*;
///
/// let error = gainsay::minimise(vecs(1..=6), &vec![3, 7], |_| true).unwrap_err();
/// assert_eq!(error.part(), "[1]");
/// assert_eq!(error.to_string(), "the generator cannot make `value[1]`: 7 is not in 1..=6");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CannotMake(Box<Details>);

// Boxed, since an unoptimised inverse has a slot on the stack for the result of each part.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    reason: String,
    /// The way from the part to the whole value, in steps such as `[3]` and `.lines`.
    steps: Vec<String>,
    /// Whether a limit was passed, so that there is no point in trying another alternative.
    is_final: bool,
}

impl CannotMake {
    /// For an inverse of your own. `reason` is a clause such as `"it is odd"`.
    ///
    /// ```
    /// assert_eq!(gainsay::CannotMake::new("it is odd").part(), "");
    /// ```
    pub fn new(reason: impl Into<String>) -> CannotMake {
        CannotMake(Box::new(Details { reason: reason.into(), steps: Vec::new(), is_final: false }))
    }

    /// The way from the whole value to the part that cannot be made, such as `.lines[3].count`. It
    /// is empty if that part is the whole value. See [`CannotMake`] for an example.
    pub fn part(&self) -> String {
        self.0.steps.iter().rev().map_to_vec(String::as_str).concat()
    }

    /// `what` is a kind of generator, and `remedy` the call that gives it an inverse.
    pub(crate) fn no_inverse(what: &str, remedy: &str) -> CannotMake {
        CannotMake::new(format!("it comes from {what} with no inverse, which `{remedy}` would add"))
    }

    pub(crate) fn not_implemented(type_name: &str) -> CannotMake {
        CannotMake::new(format!("`{type_name}` has no inverse: it does not implement `ungenerate`"))
    }

    pub(crate) fn wrong_inverse() -> CannotMake {
        CannotMake::new("it makes another value from the choices that its inverse gives")
    }

    pub(crate) fn filtered(site: Site) -> CannotMake {
        CannotMake::new(format!("the filter at {site} rejects it"))
    }

    pub(crate) fn too_large() -> CannotMake {
        let mut error = CannotMake::new(format!(
            "it is past the limits of a case, which are {} choices, {MAX_DEPTH} levels of \
             nesting and half of the stack",
            gainsay_engine::MAX_CHOICES
        ));
        error.0.is_final = true;
        error
    }

    /// The same, seen from the value that holds the part.
    #[cold]
    pub(crate) fn within(mut self, step: impl Display) -> CannotMake {
        // No one part is the cause of a value's size.
        if !self.0.is_final {
            self.0.steps.push(step.to_string());
        }
        self
    }

    pub(super) fn is_final(&self) -> bool {
        self.0.is_final
    }

    /// What to say when no alternative makes a value. The one that got furthest into it was most
    /// likely meant to.
    pub(super) fn of_alternatives(mut errors: Vec<CannotMake>) -> CannotMake {
        const MOST_REASONS: usize = 4;
        sort_by(&mut errors, &|a, b| b.0.steps.len().cmp(&a.0.steps.len()));
        errors.dedup();
        if errors.len() == 1 || errors.first().is_some_and(|error| !error.0.steps.is_empty()) {
            return errors.swap_remove(0);
        }
        let reasons = errors[..errors.len().min(MOST_REASONS)].map_to_vec(|it| &*it.0.reason);
        let more = if reasons.len() < errors.len() { "; and more" } else { "" };
        let reasons = reasons.join("; ");
        let reasons = crate::report::wording::shortened(&reasons, 600);
        CannotMake::new(format!("no alternative makes it ({reasons}{more})"))
    }

    /// As a clause about the value called `name`.
    pub(crate) fn about(&self, name: &str) -> String {
        format!("the generator cannot make `{name}{}`: {}", self.part(), self.0.reason)
    }
}

impl Display for CannotMake {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        f.write_str(&self.about("value"))
    }
}

impl std::error::Error for CannotMake {}
