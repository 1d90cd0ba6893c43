//! Counts how often the running case takes each edge.
//!
//! A case costs time for the edges that it takes, and none for the size of the program: nothing is
//! scanned or cleared. Threads may race and lose a count, which is cheaper than a locked addition.

#![cfg_attr(not(gainsay_hunt), allow(dead_code))]

use crate::HAS_HOOKS;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64, AtomicUsize};

/// Edges are numbered as they are first taken. Beyond this many, they share numbers. A build with no
/// hooks takes no room for them.
const MOST_EDGES: usize = if HAS_HOOKS { 1 << 20 } else { 2 };

/// For each edge, the `ZERO` of the last case that took it, plus how often that case did.
static COUNTS: [AtomicU64; MOST_EDGES] = [const { AtomicU64::new(0) }; MOST_EDGES];

/// It rises by [`MOST_HITS`] with each case, which leaves all earlier counts below it.
static ZERO: AtomicU64 = AtomicU64::new(0);
const MOST_HITS: u64 = 1 << 28;

/// The edges of the running case are the first `TAKEN_COUNT`.
static TAKEN: [AtomicU32; MOST_EDGES] = [const { AtomicU32::new(0) }; MOST_EDGES];
static TAKEN_COUNT: AtomicUsize = AtomicUsize::new(0);

static NUMBERED: AtomicU32 = AtomicU32::new(0);
static LATEST: AtomicU32 = AtomicU32::new(0);

/// How often a case took one edge.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hits {
    /// Small, and good only within this process.
    pub edge: u32,
    /// At least one.
    pub count: u32,
}

/// `guard` is the edge's own word, which starts as zero and holds its number from then on.
pub(crate) fn take(guard: &AtomicU32) {
    number(guard);
    take_if_numbered(guard);
}

/// Returns whether the edge has been taken before, and so has a number.
pub(crate) fn take_if_numbered(guard: &AtomicU32) -> bool {
    let edge = guard.load(Relaxed);
    if edge != 0 {
        count(edge);
        LATEST.store(edge, Relaxed);
    }
    edge != 0
}

/// Counts a comparison of slices as an edge, one for each place, short length and outcome.
///
/// The check of the lengths before it may have no hook, where `std` was compiled with it already. And
/// a loop over keywords takes the same edges for each.
pub(crate) fn take_comparison(len: usize, is_equal: bool) {
    const GUARD_BITS: u32 = if HAS_HOOKS { 16 } else { 1 };
    const LONGEST_TOLD_APART: usize = 16;
    static GUARDS: [AtomicU32; 1 << GUARD_BITS] = [const { AtomicU32::new(0) }; 1 << GUARD_BITS];
    let key = latest() << 6 | (len.min(LONGEST_TOLD_APART) as u32) << 1 | u32::from(is_equal);
    count(number(&GUARDS[(key.wrapping_mul(0x9e37_79b1) >> (32 - GUARD_BITS)) as usize]));
}

/// The edge's number, which it is given now if it has none.
fn number(guard: &AtomicU32) -> u32 {
    let mut edge = guard.load(Relaxed);
    if edge == 0 {
        edge = NUMBERED.fetch_add(1, Relaxed) + 1;
        guard.store(edge, Relaxed);
    }
    edge
}

fn count(edge: u32) {
    let (slot, zero) = (&COUNTS[edge as usize % MOST_EDGES], ZERO.load(Relaxed));
    let mut count = slot.load(Relaxed);
    if count < zero {
        let position = TAKEN_COUNT.load(Relaxed);
        TAKEN[position % MOST_EDGES].store(edge % MOST_EDGES as u32, Relaxed);
        TAKEN_COUNT.store(position + 1, Relaxed);
        count = zero;
    }
    slot.store(count + 1, Relaxed);
}

/// The edge that was taken last, which says where the running code is.
pub(crate) fn latest() -> u32 {
    LATEST.load(Relaxed)
}

#[inline]
pub(crate) fn forget() {
    ZERO.store(ZERO.load(Relaxed) + MOST_HITS, Relaxed);
    TAKEN_COUNT.store(0, Relaxed);
}

#[inline]
pub(crate) fn taken() -> impl Iterator<Item = Hits> {
    let zero = ZERO.load(Relaxed);
    TAKEN[..TAKEN_COUNT.load(Relaxed).min(MOST_EDGES)].iter().map(move |edge| {
        let edge = edge.load(Relaxed);
        let count = COUNTS[edge as usize % MOST_EDGES].load(Relaxed).saturating_sub(zero);
        Hits { edge, count: count.clamp(1, MOST_HITS) as u32 }
    })
}
