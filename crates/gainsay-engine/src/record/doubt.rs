//! A reason why a replay may have made another value than the stored one.

use std::fmt::{self, Display, Formatter};

/// What became of one stored part.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Doubt {
    /// The names that lead to it, with dots between.
    pub(super) path: String,
    /// What became of it.
    pub kind: DoubtKind,
}

/// See [`Doubt`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DoubtKind {
    /// Nothing has its name or its place.
    Gone,
    /// The part with this name, or with none, has its value. That may be another part altogether.
    Renamed(Option<String>),
    /// It had no name, and the part with this one has its value.
    Named(String),
    /// It is a step that did not run.
    Skipped,
    /// A choice in it is no longer allowed, or no longer asked for.
    Changed,
    /// It picks from another number of alternatives, and no text shows that it gets the same one.
    OtherAlternatives,
    /// The draws without names in it could be matched in more than one way.
    Ambiguous,
    /// The body draws as it did and then more, so its draws without names have several
    /// [readings](super::Reading).
    DrawsOn,
    /// It has the same choices, and is printed differently.
    OtherText,
}

impl Display for Doubt {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (part, draw) = match &*self.path {
            "" => ("the body".to_owned(), "a draw in the body".to_owned()),
            path => (format!("`{path}`"), format!("`{path}`")),
        };
        match &self.kind {
            DoubtKind::Gone => write!(f, "{part} is gone"),
            DoubtKind::Renamed(Some(name)) => {
                write!(f, "{part} is gone, and `{name}` has taken its value")
            }
            DoubtKind::Renamed(None) => {
                write!(f, "{part} is gone, and a draw without a name has taken its value")
            }
            DoubtKind::Named(name) => {
                write!(f, "in {part}, `{name}` has taken the value of a draw without a name")
            }
            DoubtKind::Skipped => write!(f, "a call of {part} no longer runs"),
            DoubtKind::Changed => {
                write!(f, "a draw in {part} no longer gets the value that it had")
            }
            DoubtKind::OtherAlternatives => write!(f, "{draw} has other alternatives to pick from"),
            DoubtKind::Ambiguous | DoubtKind::DrawsOn => {
                write!(f, "{part} has other draws, and those without names cannot be told apart")
            }
            DoubtKind::OtherText => write!(f, "{draw} now makes another value of the same choices"),
        }
    }
}
