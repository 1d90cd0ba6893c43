//! The handle of a task.

use super::executor::{self, Wait};
use std::cell::Cell;
use std::fmt;
use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::rc::Rc;
use std::task::{Context, Poll, Waker};

/// A [spawned](super::spawn) task. Await it for the task's output, or drop it and the task runs on.
/// See [`spawn`](super::spawn) for an example.
pub struct JoinHandle<T> {
    number: usize,
    task: Waker,
    shared: Rc<Shared<T>>,
}

struct Shared<T> {
    output: Cell<Option<T>>,
    joiner: Cell<Option<Waker>>,
    is_cancelled: Cell<bool>,
}

impl<T: 'static> JoinHandle<T> {
    #[track_caller]
    pub(super) fn start(future: impl Future<Output = T> + 'static) -> JoinHandle<T> {
        let shared = Rc::new(Shared {
            output: None.into(),
            joiner: None.into(),
            is_cancelled: false.into(),
        });
        let own = shared.clone();
        let (number, task) = executor::add(async move {
            let mut future = pin!(future);
            let output = poll_fn(|context| match own.is_cancelled.get() {
                true => Poll::Ready(None),
                false => future.as_mut().poll(context).map(Some),
            });
            own.output.set(output.await);
            own.joiner.take().into_iter().for_each(Waker::wake);
        });
        JoinHandle { number, task, shared }
    }
}

impl<T> JoinHandle<T> {
    /// Ends the task where it waits: at its next step it is dropped and not polled.
    ///
    /// ```
    /// use gainsay::{prelude::*, tasks::spawn};
    ///
    /// Property::new("a cancelled task does not run").check(|case| {
    ///     case.run_tasks(async {
    ///         spawn(async { unreachable!() }).cancel();
    ///         gainsay::tasks::yield_now().await;
    ///     });
    /// });
    /// ```
    pub fn cancel(self) {
        self.shared.is_cancelled.set(true);
        self.task.wake();
    }
}

impl<T> Future for JoinHandle<T> {
    type Output = T;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<T> {
        if let Some(output) = self.shared.output.take() {
            return Poll::Ready(output);
        }
        self.shared.joiner.set(Some(context.waker().clone()));
        executor::waits(Wait::Join(self.number));
        Poll::Pending
    }
}

impl<T> fmt::Debug for JoinHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JoinHandle").field("task", &self.number).finish_non_exhaustive()
    }
}
