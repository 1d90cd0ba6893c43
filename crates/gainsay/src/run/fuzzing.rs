//! Runs a fuzzer's input as one case.

use super::caller::Caller;
use super::executor::{Ending, Request};
use super::fault::Fault;
use crate::Case;
use crate::report::transcript::{self, Entry};
use crate::report::wording::indented;
use crate::report::{console, warning};
use crate::run::context::Scope;
use crate::run::panics;
use crate::run::usage_error::UsageError;
use gainsay_engine::search::Status;
use gainsay_engine::tape::Plan;
use gainsay_engine::{Site, Tape};
use std::cell::Cell;
use std::panic::Location;

/// Fewer inputs than this say nothing about the share that is discarded.
const FEWEST_INPUTS: u64 = 128;

const MOST_DISCARDED_PERCENT: u64 = 95;

/// What one call of [`fuzz`] leaves for the next.
#[derive(Default)]
struct Campaign {
    /// Its buffers are used again.
    tape: Tape,
    /// The call that the counts are of.
    site: Option<Site>,
    inputs: u64,
    discarded: u64,
    has_warned: bool,
}

thread_local!(static CAMPAIGN: Cell<Option<Box<Campaign>>> = const { Cell::new(None) });

impl Campaign {
    /// A fuzzer takes a discarded input for a pass, so it would never say that it tests nothing.
    fn count(&mut self, status: Status, site: Site) {
        if self.site.replace(site) != Some(site) {
            (self.inputs, self.discarded, self.has_warned) = (0, 0, false);
        }
        self.inputs += 1;
        self.discarded += u64::from(status != Status::Valid);
        let Campaign { inputs, discarded, .. } = *self;
        if inputs >= FEWEST_INPUTS
            && discarded * 100 > inputs * MOST_DISCARDED_PERCENT
            && !self.has_warned
        {
            let cause = match status {
                Status::Valid => return,
                Status::Assumed(site) | Status::Filtered(site) => format!("at {site}"),
                Status::TooLarge => format!("for going past {}", warning::limits()),
            };
            self.has_warned = true;
            console::print_uncaptured(format_args!(
                "gainsay: warning: the fuzz target at {site} has discarded {discarded} of {inputs} \
                 inputs, the latest {cause}.\n  Build valid values directly, with a narrower range, \
                 `map` or `flat_map`."
            ));
        }
    }
}

/// Runs `property` on the case that a fuzzer's input stands for.
///
/// Any bytes are a case, and a small change of the bytes is a small change of its values. A case
/// that is discarded passes, and a warning says so if nearly all are. No settings are read, and nothing is shrunk or stored:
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
    let mut campaign = CAMPAIGN.take().unwrap_or_default();
    std::mem::swap(caller.tape(), &mut campaign.tape);
    caller.tape().begin_untraced_bytes(data);
    let fault = match caller.call()? {
        Ending::Failed(fault) => fault,
        Ending::Quiet(status) => {
            campaign.count(status, site);
            std::mem::swap(caller.tape(), &mut campaign.tape);
            CAMPAIGN.set(Some(campaign));
            return Ok(None);
        }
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
