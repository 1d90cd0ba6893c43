//! Keeps `threads = "auto"` from taking cores that other tests are using.
//!
//! The properties of one process count the cores that they have claimed, and a worker under `auto`
//! takes a case only while one is free. Processes cannot see each other's counts, so each gets a
//! fixed share.

use crate::property::identity::libtest;
use crate::property::settings::{Role, Settings};
use crate::run::hunt_log;
use std::sync::{Condvar, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Duration;
use std::{env, thread};

/// The variable in which a parent tells its child how many cores it may use.
pub(in crate::run) const SHARE_OF_CHILD: &str = "GAINSAY_SHARE_OF_CORES";

/// How long a run waits for a worker to give up a core. The worker's case may be waiting for it.
const LONGEST_WAIT: Duration = Duration::from_secs(1);

struct Claimed {
    all: usize,
    by_workers: usize,
}

static CLAIMED: Mutex<Claimed> = Mutex::new(Claimed { all: 0, by_workers: 0 });
static WORKER_HAS_LEFT: Condvar = Condvar::new();

fn claimed() -> MutexGuard<'static, Claimed> {
    CLAIMED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// How many cores this process has.
pub(crate) fn of_this_process() -> usize {
    static CORES: LazyLock<usize> = LazyLock::new(|| {
        let all = thread::available_parallelism().map_or(1, usize::from);
        let number = |name| env::var(name).ok()?.parse::<usize>().ok().filter(|&it| it > 0);
        // A hunt has a process for each core, and so has nextest unless it says otherwise.
        let processes = if env::var_os(hunt_log::VARIABLE).is_some() {
            all
        } else if env::var_os("NEXTEST").is_some() {
            number("NEXTEST_TEST_THREADS").unwrap_or(all)
        } else {
            1
        };
        number(SHARE_OF_CHILD).unwrap_or((all / processes).max(1))
    });
    *CORES
}

/// How many cores a child process has. Each test that is running here may have a child.
pub(crate) fn of_a_child() -> usize {
    let cores = of_this_process();
    (cores / libtest::tests_at_once().unwrap_or(cores)).max(1)
}

/// Some cores, which count as in use until this is dropped.
pub(in crate::run) struct Claim(Claimed);

impl Claim {
    /// For the threads that a run uses whatever else is running.
    pub(in crate::run) fn of_run(settings: &Settings) -> Claim {
        let all = match settings.role {
            Role::Nested => 0,
            _ if settings.shares_cores => 1,
            _ => settings.threads,
        };
        let mut claimed = claimed();
        claimed.all += all;
        if settings.shares_cores {
            let is_crowded = |it: &mut Claimed| it.by_workers > 0 && it.all > of_this_process();
            drop(WORKER_HAS_LEFT.wait_timeout_while(claimed, LONGEST_WAIT, is_crowded));
        }
        Claim(Claimed { all, by_workers: 0 })
    }

    /// For one case of a worker, if a core is free.
    pub(super) fn of_worker() -> Option<Claim> {
        let mut claimed = claimed();
        (claimed.all < of_this_process()).then(|| {
            claimed.all += 1;
            claimed.by_workers += 1;
            Claim(Claimed { all: 1, by_workers: 1 })
        })
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        let mut claimed = claimed();
        claimed.all -= self.0.all;
        claimed.by_workers -= self.0.by_workers;
        if self.0.by_workers > 0 {
            WORKER_HAS_LEFT.notify_all();
        }
    }
}

pub(super) fn is_any_free() -> bool {
    claimed().all < of_this_process()
}
