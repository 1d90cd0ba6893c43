//! What `#[state_machine]` expands to.

pub use crate::stateful::{Blueprint, MachineRun, Rule};

use std::fmt::Debug;

#[track_caller]
pub const fn max_steps(steps: usize) -> usize {
    assert!(steps > 0, "`max_steps` must be at least 1");
    steps
}

/// The macro sees `something.pick()`, and cannot know whether that is a pool.
pub trait NotAPool {
    fn __is_empty_pool(&self) -> bool {
        false
    }
}

impl<T: ?Sized> NotAPool for T {}

#[diagnostic::on_unimplemented(
    message = "a rule or an invariant returns `()` or `Result<(), E>` with `E: Debug`, not `{Self}`",
    note = "to keep a value for later rules, add it to a `gainsay::Pool`"
)]
pub trait StepOutput {
    #[track_caller]
    fn check(self);
}

impl StepOutput for () {
    fn check(self) {}
}

impl<E: Debug> StepOutput for Result<(), E> {
    fn check(self) {
        if let Err(error) = self {
            panic!("{error:?}");
        }
    }
}
