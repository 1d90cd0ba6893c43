//! The calls and replies of one run, in the order in which they happened.

use super::Model;
use super::entry::HistoryEntry;
use super::search::{self, MOST_STATES, Verdict};
use super::timeline::timeline;
use crate::report::wording::indented;
use crate::run::usage_error::misuse;
use std::fmt::{self, Display};
use std::sync::{Mutex, MutexGuard, PoisonError};

/// The search keeps a set of operations in a `u64`.
pub(super) const MOST_OPERATIONS: usize = u64::BITS as usize;

struct Log<M: Model> {
    entries: Vec<HistoryEntry<M>>,
    now: usize,
}

impl<M: Model> Log<M> {
    fn tick(&mut self) -> usize {
        self.now += 1;
        self.now - 1
    }
}

/// A record of up to 64 operations that any thread may add to, for runs that
/// [`Clients`](super::Clients) cannot make.
///
/// ```
/// use gainsay::linearizability::{History, Model};
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Tickets(u32);
///
/// impl Model for Tickets {
///     type Operation = ();
///     type Reply = u32;
///
///     fn apply(&mut self, _: &()) -> u32 {
///         self.0 += 1;
///         self.0
///     }
/// }
///
/// // The two overlap, so the later call may get the earlier ticket.
/// let history = History::new();
/// let first = history.call("left", ());
/// history.call("right", ()).reply(1);
/// first.reply(2);
/// history.check(Tickets(0));
/// ```
pub struct History<M: Model>(Mutex<Log<M>>);

/// An operation that has begun. If it gets no reply, as after a timeout, it may take effect at any
/// later time or never. See [`History`] for an example.
#[must_use = "call `reply` once the system has answered"]
pub struct Call<'a, M: Model> {
    history: &'a History<M>,
    index: usize,
}

impl<M: Model> History<M> {
    /// An empty history.
    pub fn new() -> History<M> {
        History(Mutex::new(Log { entries: Vec::new(), now: 0 }))
    }

    fn log(&self) -> MutexGuard<'_, Log<M>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Records that `client` is about to ask for `operation`.
    ///
    /// # Panics
    ///
    /// With a usage error, on the 65th call.
    #[track_caller]
    pub fn call(&self, client: impl Display, operation: M::Operation) -> Call<'_, M> {
        let client = client.to_string();
        let mut log = self.log();
        let index = log.entries.len();
        if index == MOST_OPERATIONS {
            misuse(format!(
                "a history may have at most {MOST_OPERATIONS} operations. Run fewer in each case, \
                 and more cases."
            ));
        }
        let called = log.tick();
        log.entries.push(HistoryEntry { client, operation, called, replied: None });
        Call { history: self, index }
    }

    /// Looks for an order of the operations that gives the same replies in `model`, and keeps each
    /// after those that had replied before it was called.
    ///
    /// # Panics
    ///
    /// If there is none, with the timeline. With a usage error, if 250,000 states do not settle it.
    #[track_caller]
    pub fn check(&self, model: M) {
        let entries = &self.log().entries;
        match search::judge(entries, model) {
            Verdict::Linearizable => {}
            Verdict::Undecided => misuse(format!(
                "this history has too many orders to check: over {MOST_STATES} states of the \
                 model. Use fewer clients or operations."
            )),
            Verdict::Impossible(why) => panic!(
                "not linearizable: no order of these operations gives these replies.\n\n{}\n\n{why}",
                indented(&timeline(entries)),
            ),
        }
    }
}

impl<M: Model> Call<'_, M> {
    /// Records what the system answered.
    pub fn reply(self, reply: M::Reply) {
        let mut log = self.history.log();
        log.entries[self.index].replied = Some((log.tick(), reply));
    }
}

impl<M: Model> Default for History<M> {
    fn default() -> History<M> {
        History::new()
    }
}

/// The timeline, with a column for each client.
impl<M: Model> Display for History<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&timeline(&self.log().entries))
    }
}

impl<M: Model> fmt::Debug for History<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("History").finish_non_exhaustive()
    }
}

impl<M: Model> fmt::Debug for Call<'_, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Call").finish_non_exhaustive()
    }
}
