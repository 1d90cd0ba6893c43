//! Printing that libtest does not capture.

use crate::report::github;
use std::fmt::Display;
use std::io::Write;

/// Writes to the stderr handle itself: libtest hides what `eprintln!` prints in a passing test, and
/// loses it if the process dies.
pub(crate) fn print_uncaptured(text: impl Display) {
    write_line(&github::inert(text.to_string()));
}

pub(crate) fn write_line(text: &str) {
    // In one write, so that parallel tests do not mix their lines. A closed stderr is no failure.
    let _ = std::io::stderr().write_all(format!("{text}\n").as_bytes());
}
