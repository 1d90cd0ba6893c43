//! Machines with `async` rules.

use crate::assert_shrinks_to;
use gainsay::{Pool, prelude::*};
use std::time::Duration;
use tokio::time::{Instant, sleep};

/// Leases last a minute.
#[derive(Default)]
struct Leases {
    granted: Pool<(u8, Instant)>,
    must_last: bool,
}

#[state_machine(max_steps = 30)]
impl Leases {
    #[rule]
    fn grant(&mut self, holder: u8) {
        self.granted.add((holder, Instant::now()));
    }

    #[rule(seconds = 0..=40)]
    async fn wait(&mut self, seconds: u64) {
        tokio::task::yield_now().await;
        assume(seconds != 5);
        sleep(Duration::from_secs(seconds)).await;
    }

    #[invariant]
    async fn none_has_expired(&self) -> Result<(), u8> {
        tokio::task::yield_now().await;
        let expired = self.granted.iter().find(|(_, since)| since.elapsed().as_secs() >= 60);
        expired.filter(|_| self.must_last).map_or(Ok(()), |&(holder, _)| Err(holder))
    }
}

#[given]
#[settings(cases = 50, no_database)]
#[tokio::test(start_paused = true)]
async fn async_rules_run_under_tokio(case: &mut Case) {
    let (mut leases, start) = (Leases::default(), Instant::now());
    case.run_machine_async(&mut leases).await;
    assert!(leases.granted.iter().all(|&(_, since)| (start..=Instant::now()).contains(&since)));
    gainsay::cover(5.0, "a grant after a wait", leases.granted.iter().any(|it| it.1 > start));
}

#[test]
fn an_async_run_shrinks() {
    let minimum = [
        "leases.grant(0);",
        "leases.wait(20).await;",
        "leases.wait(40).await;",
        "leases.none_has_expired().await.unwrap();",
    ];
    assert_shrinks_to(&minimum, |case| {
        let mut runtime = tokio::runtime::Builder::new_current_thread();
        let runtime = runtime.enable_time().start_paused(true).build().unwrap();
        runtime.block_on(case.run_machine_async(Leases { must_last: true, ..Leases::default() }));
    });
}
