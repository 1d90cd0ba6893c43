//! Polls one task at a time, as a schedule says.

use crate::concurrent::schedule::{Pause, Schedule, Worker};
use crate::run::context;
use crate::run::usage_error::misuse;
use gainsay_engine::Site;
use std::backtrace::Backtrace;
use std::collections::BTreeMap;
use std::panic::Location;
use std::pin::Pin;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Context, Wake, Waker};

pub(super) const NOUN: &str = "task";

const MAIN: usize = 0;

/// Why a task returned `Pending`, where that is known.
#[derive(Clone, Copy, Debug)]
pub(super) enum Wait {
    Yield(Site),
    Join(usize),
}

struct Task<'a> {
    future: Pin<Box<dyn Future<Output = ()> + 'a>>,
    waker: Waker,
    spawned_at: Site,
    wait: Option<Wait>,
}

/// The numbers of the tasks that have been woken, in ascending order.
#[derive(Clone, Default)]
struct Woken(Arc<Mutex<Vec<usize>>>);

impl Woken {
    fn lock(&self) -> MutexGuard<'_, Vec<usize>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The waker of a new task, which is woken from the start.
    fn admit(&self, number: usize) -> Waker {
        let waker = Waker::from(Arc::new(Alarm { number, woken: self.clone() }));
        waker.wake_by_ref();
        waker
    }
}

struct Alarm {
    number: usize,
    woken: Woken,
}

impl Wake for Alarm {
    fn wake(self: Arc<Self>) {
        let mut woken = self.woken.lock();
        if let Err(position) = woken.binary_search(&self.number) {
            woken.insert(position, self.number);
        }
    }
}

/// What the running task can reach of its running.
#[derive(Default)]
pub(in crate::concurrent) struct Inbox {
    woken: Woken,
    spawned: Vec<(usize, Task<'static>)>,
    last_spawned: usize,
    running: usize,
    wait: Option<Wait>,
}

/// Returns the inbox that there was.
fn set_inbox(inbox: Option<Inbox>) -> Option<Inbox> {
    context::with(|context| context.schedulers.tasks.replace(inbox))
}

fn with_inbox<T>(act: impl FnOnce(&mut Inbox) -> T) -> Option<T> {
    context::with(|context| context.schedulers.tasks.borrow_mut().as_mut().map(act))
}

/// Adds a task, and gives its number and its waker.
#[track_caller]
pub(super) fn add(future: impl Future<Output = ()> + 'static) -> (usize, Waker) {
    let admitted = with_inbox(|inbox| {
        inbox.last_spawned += 1;
        (inbox.last_spawned, inbox.woken.admit(inbox.last_spawned))
    });
    let Some((number, waker)) = admitted else {
        misuse(
            "`tasks::spawn` was called where no tasks are running. Call it inside the future that \
             is given to `Case::run_tasks`."
                .into(),
        )
    };
    let spawned_at = Location::caller();
    let task = Task { future: Box::pin(future), waker: waker.clone(), spawned_at, wait: None };
    with_inbox(|inbox| inbox.spawned.push((number, task)));
    (number, waker)
}

pub(super) fn waits(wait: Wait) {
    with_inbox(|inbox| inbox.wait = Some(wait));
}

/// The task that is being polled.
pub(crate) fn running() -> Worker {
    named(with_inbox(|inbox| inbox.running).unwrap_or(MAIN))
}

fn named(number: usize) -> Worker {
    Worker { noun: NOUN, number }
}

struct Tasks<'a> {
    tasks: BTreeMap<usize, Task<'a>>,
    /// The inbox of the executor that this one runs inside, if any.
    outer: Option<Inbox>,
}

pub(super) fn run(
    mut schedule: Schedule,
    main: impl Future<Output = ()>,
    spawned_at: Site,
) -> Result<(), String> {
    let woken = Woken::default();
    let waker = woken.admit(MAIN);
    let mut running = Tasks {
        tasks: [(MAIN, Task { future: Box::pin(main), waker, spawned_at, wait: None })].into(),
        outer: set_inbox(Some(Inbox { woken: woken.clone(), ..Inbox::default() })),
    };
    let mut yielded_at = None;
    while running.tasks.contains_key(&MAIN) {
        if let Some(message) = schedule.livelock() {
            return Err(message);
        }
        let mut runnable = woken.lock();
        runnable.retain(|number| running.tasks.contains_key(number));
        if runnable.is_empty() {
            return Err(running.deadlock() + advice_on_tokio());
        }
        let next = schedule.next(&runnable, &[], Pause::Preemptible(yielded_at));
        runnable.retain(|&number| number != next);
        drop(runnable);
        yielded_at = match running.poll(next) {
            Some(Wait::Yield(site)) => Some(site),
            _ => None,
        };
    }
    Ok(())
}

/// A runtime that is running on this thread holds back wake-ups until it is in control again.
/// Only the report needs to know, which is as well, since a backtrace is slow.
fn advice_on_tokio() -> &'static str {
    let is_in_tokio = context::transcript().is_some()
        && Backtrace::force_capture().to_string().contains("tokio::runtime");
    if !is_in_tokio {
        return "";
    }
    "\nThis `run_tasks` is inside a tokio runtime, which can stall a task that is not deadlocked. If \
     the test has no `#[given]`, put its body in `tokio::task::unconstrained(async { .. }).await`. \
     In the tasks, use `gainsay::tasks::yield_now` and not tokio's."
}

// Inline, so that only a crate that runs tasks pays to compile the map.
impl Tasks<'_> {
    #[inline]
    fn poll(&mut self, number: usize) -> Option<Wait> {
        let task = self.tasks.get_mut(&number)?;
        with_inbox(|inbox| (inbox.running, inbox.wait) = (number, None));
        let poll = task.future.as_mut().poll(&mut Context::from_waker(&task.waker));
        let wait = with_inbox(|inbox| inbox.wait).flatten();
        task.wait = wait;
        if poll.is_ready() {
            self.tasks.remove(&number);
        }
        self.take_spawned();
        wait
    }

    #[inline]
    fn take_spawned(&mut self) {
        while let Some((number, task)) = with_inbox(|inbox| inbox.spawned.pop()).flatten() {
            self.tasks.insert(number, task);
        }
    }

    #[inline]
    fn deadlock(&self) -> String {
        let waits = self.tasks.iter().map(|(&number, task)| {
            let origin = match number {
                MAIN => String::new(),
                _ => format!(", spawned at {},", task.spawned_at),
            };
            match task.wait {
                Some(Wait::Join(other)) => {
                    format!("\n  {}{origin} waits for {}", named(number), named(other))
                }
                _ => format!("\n  {}{origin} waits to be woken", named(number)),
            }
        });
        let waits: String = waits.collect();
        format!("deadlock: no task can run. (No timer, I/O or other thread is waited for.){waits}")
    }
}

impl Drop for Tasks<'_> {
    #[inline]
    fn drop(&mut self) {
        /// Puts the outer inbox back, even if the destructor of a task panics.
        struct Restore(Option<Inbox>);
        impl Drop for Restore {
            fn drop(&mut self) {
                set_inbox(self.0.take());
            }
        }
        let _restore = Restore(self.outer.take());
        // A destructor may spawn.
        self.take_spawned();
        while self.tasks.pop_first().is_some() {
            self.take_spawned();
        }
    }
}
