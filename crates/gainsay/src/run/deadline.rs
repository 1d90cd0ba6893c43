//! Fails a case that passes, but takes longer than the `deadline`.

use super::Run;
use super::context;
use super::executor::{Body, Ending, Executor, Request};
use super::fault::{Fault, FaultKind};
use crate::Case;
use crate::run::usage_error::UsageError;
use gainsay_engine::Stopwatch;
use std::time::Duration;

/// Shrinking ends at a case that only just fails. So until the final replay a case must be late by
/// this part of the deadline, or that replay would pass half the time.
const GRACE_DIVISOR: u32 = 4;

pub(super) fn call(body: Body<'_>, case: &mut Case, deadline: Duration) -> Result<(), String> {
    let started = Stopwatch::start();
    body(case)?;
    let took = started.elapsed();
    let is_reported = case.source.transcript.is_some() && !context::wants_events();
    let grace = if is_reported { Duration::ZERO } else { deadline / GRACE_DIVISOR };
    if took > deadline.saturating_add(grace) {
        context::log(|log| log.missed_deadline = true);
        return Err(format!(
            "The case missed its deadline: it took {took:.1?}, and `deadline` is {deadline:?}."
        ));
    }
    Ok(())
}

impl Run<'_> {
    /// Whether a case was late only once, which is the machine's doing and not the code's.
    pub(super) fn was_held_up(
        &mut self,
        fault: &Fault,
        case: &Request,
    ) -> Result<bool, UsageError> {
        if fault.kind != FaultKind::MissedDeadline {
            return Ok(false);
        }
        Ok(matches!(self.executor.replay(case.clone())?.ending, Ending::Quiet(_)))
    }
}
