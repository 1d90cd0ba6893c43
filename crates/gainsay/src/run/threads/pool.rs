//! The queue of a run's jobs, and the workers that take them from it.

use super::SpawnWorker;
use super::cores::{self, Claim};
use super::job::Job;
use crate::property::identity::Identity;
use crate::property::settings::{Role, Settings};
use crate::run::caller::Caller;
use crate::run::context::Scope;
use crate::run::database::DatabaseView;
use crate::run::{Body, abort, deadline, isolation};
use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

/// The threads of one run. Workers are spawned as jobs come, and end when it is dropped.
pub(crate) struct WorkerPool<'a> {
    shared: Arc<Shared>,
    spawn_worker: SpawnWorker<'a>,
    spawned: Cell<usize>,
}

struct Shared {
    identity: Identity,
    settings: Settings,
    queue: Mutex<Queue>,
    has_changed: Condvar,
}

#[derive(Default)]
struct Queue {
    jobs: VecDeque<Job>,
    is_closed: bool,
}

impl Shared {
    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl<'a> WorkerPool<'a> {
    /// `None` if the run has only its own thread.
    pub(crate) fn new(
        identity: &Identity,
        settings: &Settings,
        spawn_worker: SpawnWorker<'a>,
    ) -> Option<WorkerPool<'a>> {
        (settings.threads > 1).then(|| {
            let (identity, settings) = (identity.clone(), settings.clone());
            let (queue, has_changed) = Default::default();
            let shared = Arc::new(Shared { identity, settings, queue, has_changed });
            WorkerPool { shared, spawn_worker, spawned: Cell::new(0) }
        })
    }

    /// How many threads the run may use, including the property's own.
    pub(super) fn threads(&self) -> usize {
        self.shared.settings.threads
    }

    pub(super) fn timeout(&self) -> Option<Duration> {
        self.shared.settings.timeout
    }

    pub(super) fn add(&self, job: Job) {
        self.shared.queue().jobs.push_back(job);
        self.shared.has_changed.notify_one();
        let has_room = || !self.shared.settings.shares_cores || cores::is_any_free();
        if self.spawned.get() + 1 < self.threads() && has_room() {
            self.spawned.set(self.spawned.get() + 1);
            (self.spawn_worker)(Worker(self.shared.clone()));
        }
    }

    /// The oldest job that no thread has taken.
    pub(super) fn take(&self) -> Option<Job> {
        self.shared.queue().jobs.pop_front()
    }
}

impl Drop for WorkerPool<'_> {
    fn drop(&mut self) {
        *self.shared.queue() = Queue { jobs: VecDeque::new(), is_closed: true };
        self.shared.has_changed.notify_all();
    }
}

/// A thread that runs cases beside the property's own.
pub(crate) struct Worker(Arc<Shared>);

impl Worker {
    /// Runs jobs until the run is over.
    pub(super) fn work(&self, body: Body<'_>) {
        let Shared { identity, settings, .. } = &*self.0;
        let _scope = Scope::enter();
        let mut body = |case: &mut _| match settings.deadline {
            Some(limit) => deadline::call(body, case, limit),
            None => body(case),
        };
        let mut caller = Caller::new(&mut body, identity.site);
        // The crash of a child is for its parent to report.
        if settings.role == Role::Test && !isolation::is_child() {
            let database = DatabaseView::new(settings.database.as_deref(), identity);
            abort::watch(&mut caller, identity, settings, database);
        }
        while let Some((job, _core)) = self.next_job() {
            job.run(&mut caller);
        }
    }

    fn next_job(&self) -> Option<(Job, Option<Claim>)> {
        let mut queue = self.0.queue();
        while !queue.is_closed {
            if !queue.jobs.is_empty() {
                match self.0.settings.shares_cores.then(Claim::of_worker) {
                    // The next job to come will wake it, to look for a core again.
                    Some(None) => {}
                    core => return Some((queue.jobs.pop_front()?, core.flatten())),
                }
            }
            queue = self.0.has_changed.wait(queue).unwrap_or_else(PoisonError::into_inner);
        }
        None
    }
}
