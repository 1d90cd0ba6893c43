//! State machines: runs of rules, with invariants checked between them.

mod blueprint;
pub(crate) mod doubles;
mod ledger;
mod machine;
mod mix;
mod pool;
mod run;

pub use blueprint::{Blueprint, Rule};
pub(crate) use ledger::Ledger;
pub use machine::{AsyncStateMachine, StateMachine};
pub use pool::{Pick, Pool};
pub use run::MachineRun;

use crate::Case;
use std::future::poll_fn;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::pin::pin;
use std::task::Poll;

impl Case {
    /// Calls the machine's rules in a drawn order. Its invariants are checked first, and after each
    /// call. If one fails, the report shows the calls.
    ///
    /// Pass `&mut machine` to look at it afterwards. See [`StateMachine`] for an example.
    pub fn run_machine<M: StateMachine>(&mut self, mut machine: M) {
        let mut run = MachineRun::new(self, M::__BLUEPRINT);
        machine.__check(&mut run);
        run.start();
        while run.begin_step() {
            let ending = catch_unwind(AssertUnwindSafe(|| machine.__apply(&mut run)));
            if run.end_step(ending) {
                machine.__check(&mut run);
            }
        }
    }

    /// As [`run_machine`](Self::run_machine), for a machine with an `async` rule or invariant. Each
    /// is awaited before the next begins. See [`AsyncStateMachine`] for an example.
    pub async fn run_machine_async<M: AsyncStateMachine>(&mut self, mut machine: M) {
        let mut run = MachineRun::new(self, M::__BLUEPRINT);
        machine.__check(&mut run).await;
        run.start();
        while run.begin_step() {
            let ending = catching_unwinds(machine.__apply(&mut run)).await;
            if run.end_step(ending) {
                machine.__check(&mut run).await;
            }
        }
    }
}

async fn catching_unwinds(step: impl Future<Output = ()>) -> std::thread::Result<()> {
    let mut step = pin!(step);
    poll_fn(|context| match catch_unwind(AssertUnwindSafe(|| step.as_mut().poll(context))) {
        Ok(progress) => progress.map(Ok),
        Err(payload) => Poll::Ready(Err(payload)),
    })
    .await
}
