//! Runs a fuzzer's input as one case.

use super::caller::Caller;
use super::executor::{Ending, Request};
use super::fault::Fault;
use crate::Case;
use crate::report::transcript::{self, Entry};
use crate::report::wording::indented;
use crate::run::context::{Scope, UsageError};
use crate::run::panics;
use gainsay_engine::tape::Plan;
use gainsay_engine::{Site, Tape};
use std::cell::Cell;
use std::panic::Location;

thread_local! {
    /// The tape of the last input, whose buffers the next one uses again.
    static SPARE_TAPE: Cell<Tape> = Cell::default();
}

/// Runs `property` on the case that a fuzzer's input stands for.
///
/// Any bytes are a case, and a small change of the bytes is a small change of its values. A case
/// that `assume` or a filter discards passes. No settings are read, and nothing is shrunk or stored:
/// `cargo gainsay import --crash` hands a failing input to the `#[given]` test that calls the same
/// function.
///
/// ```
/// use gainsay::prelude::*;
///
/// fn numbers_parse(case: &mut Case) {
///     let n = case.draw(any::<i64>());
///     assert_eq!(n.to_string().parse(), Ok(n));
/// }
///
/// // With cargo-fuzz: fuzz_target!(|data: &[u8]| gainsay::fuzz(data, numbers_parse));
/// gainsay::fuzz(b"any bytes", numbers_parse);
/// ```
///
/// # Panics
///
/// If the case fails, with its values, message and place. It is run once more for the values.
#[track_caller]
pub fn fuzz(data: &[u8], mut property: impl FnMut(&mut Case)) {
    match run_input(data, &mut property, Location::caller()) {
        Ok(None) => {}
        // A new panic, since a fuzzer learns of a failure from its hook.
        Ok(Some(report)) => panic!("{report}"),
        Err(error) => error.raise(),
    }
}

/// The report, if the input fails.
fn run_input(
    data: &[u8],
    property: &mut dyn FnMut(&mut Case),
    site: Site,
) -> Result<Option<String>, UsageError> {
    // It goes in front of libFuzzer's, which aborts on a panic that the property means to catch.
    panics::install_hook();
    let _scope = Scope::enter();
    let mut body = |case: &mut Case| {
        property(case);
        Ok(())
    };
    let mut caller = Caller::new(&mut body, site);
    *caller.tape() = SPARE_TAPE.take();
    caller.tape().begin_untraced_bytes(data);
    let Ending::Failed(fault) = caller.call()? else {
        SPARE_TAPE.set(std::mem::take(caller.tape()));
        return Ok(None);
    };
    let request = Request { reported: true, ..Request::of_plan(Plan::Bytes(data.into())) };
    Ok(Some(report(&fault, &caller.replay(request)?.entries)))
}

fn report(fault: &Fault, entries: &[Entry]) -> String {
    let values: String = transcript::lines(entries).map(|line| indented(&line) + "\n").collect();
    let place = fault.place.as_ref().map(|place| format!("\n  at {place}")).unwrap_or_default();
    format!(
        "The property failed on the fuzzer's input.\n\n{values}\n{}{place}\n\n\
         Shrink and store it: cargo gainsay import --crash <TEST> <FILE>",
        fault.message
    )
}
