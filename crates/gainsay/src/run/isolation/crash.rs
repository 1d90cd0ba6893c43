//! The death of a child as a failure.

use super::process::Death;
use crate::run::crash_recorder::Panics;
use crate::run::fault::{Fault, FaultKind};
use std::fmt::Write;

/// What the standard library prints before it aborts for that reason.
const OVERFLOW: &str = "has overflowed its stack";

/// `output` is the end of what the child printed, and `panics` are those that made it abort.
pub(super) fn fault(death: Death, output: &str, panics: &Panics) -> Fault {
    let (kind, mut message) = match death {
        Death::TimedOut(timeout) => (FaultKind::Timeout, Fault::timed_out(timeout).message),
        Death::Ended(status) if output.contains(OVERFLOW) => (
            FaultKind::StackOverflow,
            format!("The case crashed with a stack overflow ({status})."),
        ),
        Death::Ended(status) if status.code().is_some_and(|code| is_exit(code, cfg!(windows))) => {
            (FaultKind::Exit, format!("The case made its process exit ({status})."))
        }
        Death::Ended(status) => (FaultKind::Signal, format!("The case crashed ({status}).")),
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
    Fault::new(kind, place.flatten(), message)
}

/// Whether a process that ended with `code` chose to. Windows has no signals, and gives a crash
/// the code of its exception: a breakpoint, or one of the errors from `0xC000_0000` on.
fn is_exit(code: i32, is_windows: bool) -> bool {
    !is_windows || !matches!(code as u32, 0x8000_0003 | 0xC000_0000..=0xC000_FFFF)
}

#[cfg(test)]
mod tests {
    use super::is_exit;

    #[test]
    fn an_exception_on_windows_is_no_exit() {
        let (abort, access_violation) = (0xC000_0409_u32 as i32, 0xC000_0005_u32 as i32);
        assert!(!is_exit(abort, true) && !is_exit(access_violation, true));
        assert!(is_exit(0, true) && is_exit(101, true) && is_exit(-1, true));
        assert!(is_exit(134, false));
    }
}
