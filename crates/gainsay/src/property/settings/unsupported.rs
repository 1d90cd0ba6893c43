//! Takes out of the settings what this platform cannot do.

use super::{Budget, Layer, Role};
use crate::property::platform::{HAS_PROCESSES, HAS_THREADS};
use crate::report::console::print_uncaptured;
use crate::report::warning::{HealthCheck, HealthLevel};
use crate::run::usage_error::UsageError;
use gainsay_coverage::HAS_HOOKS;
use gainsay_engine::Stopwatch;
use std::sync::Once;

pub(super) fn leave_out(mut layer: Layer, role: Role) -> Result<Layer, UsageError> {
    let warn = |once: &Once, text: &str| {
        if role == Role::Test {
            once.call_once(|| print_uncaptured(format_args!("gainsay: warning: {text}")));
        }
    };
    if !HAS_PROCESSES && layer.isolates() {
        static WARNED: Once = Once::new();
        warn(
            &WARNED,
            "`isolate` and `timeout` are ignored, since no child process can start here.",
        );
        layer.isolate = Some(false);
    }
    // The threads of a guided hunt would all count their edges in one table.
    if !HAS_THREADS || HAS_HOOKS {
        layer.threads = None;
    }
    if cfg!(miri) {
        // Its clock counts the steps of the interpreter, and says nothing of the code's own speed.
        layer.health.set(HealthCheck::TooSlow, HealthLevel::Allow);
        if layer.deadline.take().flatten().is_some() {
            static WARNED: Once = Once::new();
            warn(&WARNED, "`deadline` is ignored, since all code is slow under Miri.");
        }
    }
    if !Stopwatch::HAS_CLOCK {
        // No warning could be seen here, and a deadline that is never missed would be a false pass.
        if layer.deadline.flatten().is_some() {
            let message = "`deadline` needs a clock, and this target has none. Leave it out here.";
            return Err(UsageError::new(message.to_owned()));
        }
        // A search that only a time ends would never end.
        let cases = layer.budget.and_then(|budget| budget.cases);
        layer.budget = cases.map(|_| Budget { cases, time: None });
    }
    Ok(layer)
}
