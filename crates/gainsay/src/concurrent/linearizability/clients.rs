//! Draws operations, and runs them from several tasks or threads at once.

use super::Model;
use super::history::{History, MOST_OPERATIONS};
use crate::concurrent::tasks;
use crate::generators::source::keep_text;
use crate::run::usage_error::misuse;
use crate::{Case, Generator, IntoGenerator, Source, compose, note};
use std::any::type_name;
use std::panic::Location;
use std::rc::Rc;
use std::sync::Arc;

/// Known races seldom need more than three, and the orders to check grow quickly with more.
const MOST_CLIENTS: usize = 8;

/// Clients that use one system at once. See the [module](super) for an example.
///
/// A case is a few operations that `main` does alone, and then a few for each client.
#[derive(Clone, Debug)]
#[must_use = "clients do nothing until `check_tasks` or `check_threads` is called"]
pub struct Clients<M, G> {
    model: M,
    operations: G,
    max_clients: usize,
    max_operations: usize,
}

/// The operations of one case.
struct Workload<O> {
    first: Vec<O>,
    clients: Vec<Vec<O>>,
}

impl<M: Model + 'static, G: Generator<Value = M::Operation>> Clients<M, G> {
    /// Clients of a system that starts in the state `model`.
    #[track_caller]
    pub fn new(model: M, operations: impl IntoGenerator<Generator = G>) -> Clients<M, G> {
        Clients {
            model,
            operations: operations.into_generator(),
            max_clients: 3,
            max_operations: 12,
        }
    }

    /// The most clients in a case, from 2 to 8. The default is 3.
    #[track_caller]
    pub fn max_clients(self, max_clients: usize) -> Clients<M, G> {
        if !(2..=MOST_CLIENTS).contains(&max_clients) {
            misuse(format!("`max_clients` is {max_clients}. Give from 2 to {MOST_CLIENTS}."));
        }
        Clients { max_clients, ..self }
    }

    /// The most operations in a case, of all clients together, from 2 to 64. The default is 12.
    #[track_caller]
    pub fn max_operations(self, max_operations: usize) -> Clients<M, G> {
        if !(2..=MOST_OPERATIONS).contains(&max_operations) {
            misuse(format!(
                "`max_operations` is {max_operations}. Give from 2 to {MOST_OPERATIONS}, and run \
                 more cases to try more."
            ));
        }
        Clients { max_operations, ..self }
    }

    /// Runs each client as a task of [`Case::run_tasks`], and checks the history. `start` makes the
    /// system, and may spawn tasks of its own. `perform` does one operation.
    ///
    /// # Panics
    ///
    /// As [`History::check`] and [`Case::run_tasks`] do.
    #[track_caller]
    pub fn check_tasks<S: 'static>(
        &self,
        case: &mut Case,
        start: impl FnOnce() -> S,
        perform: impl AsyncFn(&S, &M::Operation) -> M::Reply + 'static,
    ) {
        let (workload, recording) = (self.draw(case.source()), Recording::<M>::new());
        let history = recording.0.clone();
        case.run_tasks(async move {
            let system = start();
            let client = Rc::new(async move |operations: Vec<M::Operation>| {
                for (index, operation) in operations.into_iter().enumerate() {
                    // Or no other operation could ever fall wholly between two of this client's.
                    if index > 0 {
                        tasks::yield_now().await;
                    }
                    let call = history.call(tasks::running(), operation.clone());
                    call.reply(perform(&system, &operation).await);
                }
            });
            client(workload.first).await;
            let spawn = |operations| {
                let client = client.clone();
                tasks::spawn(async move { client(operations).await })
            };
            for handle in workload.clients.into_iter().map(spawn).collect::<Vec<_>>() {
                handle.await;
            }
        });
        recording.finish().check(self.model.clone());
    }

    /// Runs each client as a thread of [`Case::run_threads`], and checks the history. `start` makes
    /// the system, and `perform` does one operation. Needs the feature `shuttle_0_9`.
    ///
    /// ```
    /// # use gainsay::linearizability::{Clients, Model};
    /// # use gainsay::prelude::*;
    /// # #[derive(Clone, PartialEq, Eq, Hash)]
    /// # struct Sum(u32);
    /// # impl Model for Sum {
    /// #     type Operation = u32;
    /// #     type Reply = u32;
    /// #     fn apply(&mut self, amount: &u32) -> u32 {
    /// #         self.0 += amount;
    /// #         self.0
    /// #     }
    /// # }
    /// use shuttle::sync::Mutex;
    ///
    /// Property::new("additions under a lock").cases(20).check(|case| {
    ///     Clients::new(Sum(0), 1..10).check_threads(case, || Mutex::new(0), |sum, amount| {
    ///         let mut sum = sum.lock().unwrap();
    ///         *sum += amount;
    ///         *sum
    ///     });
    /// });
    /// ```
    ///
    /// # Panics
    ///
    /// As [`History::check`] and [`Case::run_threads`] do.
    #[cfg(feature = "shuttle_0_9")]
    #[track_caller]
    pub fn check_threads<S: Send + Sync + 'static>(
        &self,
        case: &mut Case,
        start: impl FnOnce() -> S + Send + 'static,
        perform: impl Fn(&S, &M::Operation) -> M::Reply + Send + Sync + 'static,
    ) where
        M::Operation: Send,
        M::Reply: Send,
    {
        use crate::concurrent::threads;
        let (workload, recording) = (self.draw(case.source()), Recording::<M>::new());
        let history = recording.0.clone();
        case.run_threads(move || {
            let system = start();
            let client = Arc::new(move |operations: Vec<M::Operation>| {
                for (index, operation) in operations.into_iter().enumerate() {
                    if index > 0 {
                        threads::switch_point();
                    }
                    let call = history.call(threads::running(), operation.clone());
                    call.reply(perform(&system, &operation));
                }
            });
            client(workload.first);
            let spawn = |operations| {
                let client = client.clone();
                threads::spawn(move || client(operations))
            };
            let handles: Vec<_> = workload.clients.into_iter().map(spawn).collect();
            handles.into_iter().for_each(threads::JoinHandle::join);
        });
        recording.finish().check(self.model.clone());
    }

    /// One list of operations, each after its lane: 0 for `main`, or a client. So the shrinker can
    /// delete any operation, and take it out of the concurrent part by lowering one choice.
    #[track_caller]
    fn draw(&self, source: &mut Source) -> Workload<M::Operation> {
        let site = Location::caller();
        let in_a_lane = compose(|source| {
            let suggested = source.tape.random_below(self.max_clients + 1);
            let lane = source.tape.pick_suggested(self.max_clients + 1, 0, suggested);
            (lane, source.draw_at(&self.operations, site))
        });
        let lanes = compose(|source| {
            let mut lanes = vec![Vec::new(); self.max_clients + 1];
            let (label, most) = (type_name::<(usize, M::Operation)>, self.max_operations);
            let suggested = 2 + source.tape.random_below(most - 1);
            let list = source.tape.open_list_suggested(label, 0, most, suggested);
            let len = list.len;
            for _ in 0..len {
                let (lane, operation) = source.draw_at(&in_a_lane, site);
                if source.tape.keeps_names() {
                    keep_text(&mut source.tape, &(lane, &operation));
                }
                lanes[lane].push(operation);
            }
            source.tape.close_list(list, len);
            lanes
        });
        let mut lanes = source.draw_at(&lanes, site).into_iter();
        let first = lanes.next().unwrap_or_default();
        Workload { first, clients: lanes.filter(|lane| !lane.is_empty()).collect() }
    }
}

/// A history that goes into the report as far as it got, if the system panics or deadlocks.
struct Recording<M: Model>(Arc<History<M>>);

impl<M: Model> Recording<M> {
    fn new() -> Recording<M> {
        Recording(Arc::default())
    }

    fn finish(self) -> Arc<History<M>> {
        self.0.clone()
    }
}

impl<M: Model> Drop for Recording<M> {
    fn drop(&mut self) {
        if std::thread::panicking() {
            note(&self.0);
        }
    }
}
