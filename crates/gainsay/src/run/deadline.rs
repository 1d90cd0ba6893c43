//! Fails a case that passes, but takes longer than the `deadline`.

use super::Run;
use super::executor::{Body, Ending, Executor, Fault, MISSED_DEADLINE, Request};
use crate::Case;
use crate::run::context::UsageError;
use std::time::{Duration, Instant};

/// Shrinking ends at a case that only just fails. So until the final replay a case must be late by
/// this part of the deadline, or that replay would pass half the time.
const GRACE_DIVISOR: u32 = 4;

pub(super) fn call(body: Body<'_>, case: &mut Case, deadline: Duration) -> Result<(), String> {
    let started = Instant::now();
    body(case)?;
    let took = started.elapsed();
    let is_reported = case.source.transcript.is_some() && !crate::run::context::wants_events();
    let grace = if is_reported { Duration::ZERO } else { deadline / GRACE_DIVISOR };
    if took > deadline.saturating_add(grace) {
        return Err(format!(
            "{MISSED_DEADLINE}: it took {took:.1?}, and `deadline` is {deadline:?}."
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
        if self.settings.deadline.is_none() || !fault.is_late() {
            return Ok(false);
        }
        Ok(matches!(self.executor.replay(case.clone())?.ending, Ending::Quiet(_)))
    }
}
