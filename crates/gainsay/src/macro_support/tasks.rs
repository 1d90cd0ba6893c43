//! Frees `run_tasks` from the cooperative budget of tokio, on which gainsay does not depend.

use crate::Case;
use crate::property::case::AroundTasks;

/// Under `#[tokio::test]`, the macro gives a function that calls tokio's `unconstrained`.
pub fn poll_tasks_within(case: &mut Case, around_tasks: AroundTasks) {
    case.around_tasks = around_tasks;
}
