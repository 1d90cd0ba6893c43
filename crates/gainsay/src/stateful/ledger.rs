//! Which step made each value in a pool.
//!
//! A *maker* is a step that added to a pool. Makers are numbered from 1, and 0 stands for all that
//! came before the run. Each ends with its number as a choice, and a pick records the number of its
//! value's maker. When shrinking deletes or moves makers, a replay sees the old numbers beside the
//! new ones, and so later picks still get their own values.
//!
//! `Pool::add` is given no case, so the ledger is in the thread's context.

use crate::run::context;
use gainsay_engine::Tape;
use std::cell::{Cell, RefCell};
use std::collections::HashMap;

/// When a value was added, in makers since the thread began. Zero outside a run.
pub(super) type Stamp = u64;

/// The `start` while no machine runs.
const IDLE: Stamp = Stamp::MAX;

pub(crate) struct Ledger {
    now: Cell<Stamp>,
    /// The last stamp before the present run.
    start: Cell<Stamp>,
    has_added: Cell<bool>,
    has_missed: Cell<bool>,
    renames: RefCell<Option<Renames>>,
}

/// How a script's numbers differ from the replay's, once one has.
struct Renames {
    /// Lower numbers are unchanged.
    first: usize,
    old_to_new: HashMap<usize, usize>,
    last_old: usize,
}

impl Ledger {
    pub(crate) const fn new() -> Ledger {
        Ledger {
            now: Cell::new(0),
            start: Cell::new(IDLE),
            has_added: Cell::new(false),
            has_missed: Cell::new(false),
            renames: RefCell::new(None),
        }
    }
}

#[inline(always)]
fn with_ledger<T>(act: impl FnOnce(&Ledger) -> T) -> T {
    context::with(|context| act(&context.ledger))
}

/// Keeps the ledger for one run until it is dropped, and then goes back to the enclosing one.
pub(super) struct LedgerScope {
    start: Stamp,
    has_added: bool,
    renames: Option<Renames>,
}

impl LedgerScope {
    pub(super) fn open() -> LedgerScope {
        with_ledger(|ledger| LedgerScope {
            start: ledger.start.replace(ledger.now.replace(ledger.now.get() + 1)),
            has_added: ledger.has_added.take(),
            renames: ledger.renames.take(),
        })
    }
}

impl Drop for LedgerScope {
    fn drop(&mut self) {
        with_ledger(|ledger| {
            ledger.start.set(self.start);
            ledger.has_added.set(self.has_added);
            ledger.renames.replace(self.renames.take());
        });
    }
}

/// The stamp of a value that is being added.
pub(super) fn stamp() -> Stamp {
    with_ledger(|ledger| {
        ledger.has_added.set(true);
        if ledger.start.get() == IDLE { 0 } else { ledger.now.get() }
    })
}

/// A maker's number is how far its stamp is past this one.
pub(super) fn start() -> Stamp {
    with_ledger(|ledger| ledger.start.get())
}

/// Ends a step with its number, if it is a maker.
#[inline]
pub(super) fn end_step(tape: &mut Tape) {
    with_ledger(|ledger| {
        if ledger.has_added.replace(false) {
            let new = (ledger.now.replace(ledger.now.get() + 1) - ledger.start.get()) as usize;
            let old = tape.number_step(new);
            note_number(&mut ledger.renames.borrow_mut(), old, new);
        }
    });
}

// Inline, so that only a crate with a state machine pays to compile the map.
#[inline]
fn note_number(renames: &mut Option<Renames>, old: Option<usize>, new: usize) {
    if renames.is_none() && old.is_none_or(|old| old == new) {
        return;
    }
    let renames =
        renames.get_or_insert(Renames { first: new, old_to_new: HashMap::new(), last_old: 0 });
    // A step that was given another rule has lost its number, and most likely had the next.
    renames.last_old = old.unwrap_or(renames.last_old.saturating_add(1));
    renames.old_to_new.insert(renames.last_old, new);
}

/// The number of the maker that the script calls `old`, unless that step is gone.
#[inline]
pub(super) fn renamed(old: usize) -> Option<usize> {
    with_ledger(|ledger| match &*ledger.renames.borrow() {
        Some(Renames { first, old_to_new, .. }) => {
            old_to_new.get(&old).copied().or((old < *first).then_some(old))
        }
        None => Some(old),
    })
}

/// Takes note that a pick asked for a value that is gone.
pub(super) fn miss() {
    with_ledger(|ledger| ledger.has_missed.set(true));
}

/// Whether a pick has missed since the last call.
pub(super) fn take_miss() -> bool {
    with_ledger(|ledger| ledger.has_missed.take())
}
