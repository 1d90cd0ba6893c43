//! The death of a child as a failure.

use super::process::Death;
use crate::run::executor::{Crash, Fault};
use crate::run::last_words::Panics;
use std::fmt::Write;

/// What the standard library prints before it aborts for that reason.
const OVERFLOW: &str = "has overflowed its stack";

/// `output` is the end of what the child printed, and `panics` are those that made it abort.
pub(super) fn fault(death: Death, output: &str, panics: &Panics) -> Fault {
    let (crash, mut message) = match death {
        Death::TimedOut(timeout) => {
            let timeout = humantime::format_duration(timeout);
            (Crash::Timeout, format!("The case timed out: it was still running after {timeout}."))
        }
        Death::Ended(status) if output.contains(OVERFLOW) => {
            (Crash::Overflow, format!("The case crashed with a stack overflow ({status})."))
        }
        Death::Ended(status) if status.code().is_some() => {
            (Crash::Exit, format!("The case made its process exit ({status})."))
        }
        Death::Ended(status) => (Crash::Signal, format!("The case crashed ({status}).")),
    };
    // The first panic is the failure. It comes last, since the report goes on with its place.
    let mut panics = panics.iter().cloned();
    let (place, first) = panics.next().unzip();
    if let Some((Some(place), second)) = panics.next() {
        let _ = write!(message, "\nThere was a second panic, at {place}: {second}");
    }
    if let Some(first) = first {
        let _ = write!(message, "\n{first}");
    }
    Fault { crash: Some(crash), ..Fault::new(place.flatten(), message) }
}
