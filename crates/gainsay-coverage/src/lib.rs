//! Hears what the code under test does while a case runs: which *edges* it takes, from one block of
//! code to the next, and which values it compares.
//!
//! `cargo gainsay hunt` has the compiler put a call of a *hook* on each edge and before each
//! comparison, and builds this crate with `--cfg gainsay_hunt`. Only then does it define the hooks,
//! whose names libFuzzer uses too. In any other build there is no [`Listener`], and [`pause`] is
//! empty.
//!
//! It is an internal part of the `gainsay` crate, and its API may change in any release. Its name,
//! that `cfg` and the set of hooks may not: the command line may be of another release.

mod comparisons;
mod edges;
// Clippy checks it, and links nothing.
#[cfg(any(gainsay_hunt, clippy))]
mod hooks;
mod mapped_file;

pub use comparisons::{Bytes, Comparison, Operands};
pub use edges::Hits;
pub use mapped_file::MappedFile;

use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU8};

/// Whether this is the build of a guided hunt.
pub const HAS_HOOKS: bool = cfg!(gainsay_hunt);

/// How much the hooks record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    /// How often each edge is taken.
    Edges = 1,
    /// The comparisons and the depth of the stack too, which is several times slower.
    Comparisons = 2,
}

/// The [`Detail`] of the running case, or zero between cases.
static DETAIL: AtomicU8 = AtomicU8::new(0);

static HAS_LISTENER: AtomicBool = AtomicBool::new(false);

thread_local!(static IS_PAUSED: Cell<bool> = const { Cell::new(false) });

/// Whether the thread that last began or ended a pause is in one. It is quicker to read than
/// `IS_PAUSED`, and errs only where threads draw at the same time, which costs a few counts.
static MAY_BE_PAUSED: AtomicBool = AtomicBool::new(false);

/// Whether the running case has this much detail. A thread that is paused still records nothing.
#[cfg_attr(not(gainsay_hunt), allow(dead_code))]
fn may_record(detail: Detail) -> bool {
    DETAIL.load(Relaxed) >= detail as u8
}

#[cfg_attr(not(gainsay_hunt), allow(dead_code))]
#[inline(always)]
fn set_paused(is_paused: bool) -> bool {
    MAY_BE_PAUSED.store(is_paused, Relaxed);
    IS_PAUSED.replace(is_paused)
}

/// The right to hear the hooks, on all threads. A process has at most one.
#[derive(Debug)]
pub struct Listener(());

impl Listener {
    /// `None` in a build with no hooks, and while another exists.
    pub fn new() -> Option<Listener> {
        (HAS_HOOKS && !HAS_LISTENER.swap(true, Relaxed)).then(|| Listener(()))
    }

    /// Forgets the last case, and records from now on.
    #[inline]
    pub fn begin(&mut self, detail: Detail) {
        edges::forget();
        if detail == Detail::Comparisons {
            comparisons::forget();
        }
        DETAIL.store(detail as u8, Relaxed);
    }

    /// Stops recording.
    #[inline]
    pub fn end(&mut self) {
        DETAIL.store(0, Relaxed);
    }

    /// The edges that the last case took.
    #[inline]
    pub fn edges(&self) -> impl Iterator<Item = Hits> {
        edges::taken()
    }

    /// Gives `read` the comparisons of the last case that recorded any, in their order. Of very many,
    /// only the latest are kept.
    pub fn read_comparisons<T>(&self, read: impl FnOnce(&[Comparison]) -> T) -> T {
        comparisons::read(read)
    }

    /// How many bytes of this thread's stack the same case used.
    pub fn stack_used(&self) -> usize {
        comparisons::stack_used()
    }
}

impl Drop for Listener {
    fn drop(&mut self) {
        self.end();
        HAS_LISTENER.store(false, Relaxed);
    }
}

/// Keeps what this thread does from being recorded, until it is dropped.
#[derive(Debug)]
#[must_use]
pub struct Pause {
    #[cfg(gainsay_hunt)]
    was_paused: bool,
}

/// For the time of a draw. Generic generators are compiled with the crate that uses them, and so
/// have hooks too.
#[inline(always)]
pub fn pause() -> Pause {
    Pause {
        #[cfg(gainsay_hunt)]
        was_paused: set_paused(true),
    }
}

#[cfg(gainsay_hunt)]
impl Drop for Pause {
    // Not inlined, or it would have a hook of its own.
    #[inline(never)]
    fn drop(&mut self) {
        set_paused(self.was_paused);
    }
}
