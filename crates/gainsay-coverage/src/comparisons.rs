//! Logs what the running case compares.
//!
//! A hook may be called from inside an allocator or a signal handler, so it never allocates or waits.

#![cfg_attr(not(gainsay_hunt), allow(dead_code))]

use crate::{IS_PAUSED, edges};
use std::cell::Cell;
use std::collections::VecDeque;
use std::ops::Deref;
use std::sync::{Mutex, MutexGuard, PoisonError};

/// How many are kept. The latest are nearest to where the case was turned away.
const MOST_COMPARISONS: usize = 2_048;

/// How much of a slice is kept.
const MOST_BYTES: usize = 64;

static LOG: Mutex<VecDeque<Comparison>> = Mutex::new(VecDeque::new());

thread_local! {
    /// Where the stack was when the case began, and at its deepest comparison. It grows downward.
    static STACK: Cell<(usize, usize)> = const { Cell::new((0, 0)) };
}

/// One comparison that the code under test made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comparison {
    /// The edge that led to it.
    pub edge: u32,
    /// What it compared.
    pub operands: Operands,
}

/// The values of a comparison. An integer is `width` bytes wide, and its sign is not known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the variants explain their fields")]
pub enum Operands {
    /// An integer or a character, with one that is written in the code.
    WithConstant { width: u8, value: u64, constant: u64 },
    /// Two that are both computed.
    Integers { width: u8, left: u64, right: u64 },
    /// A `match` on an integer or a character, with the values of its arms.
    Switch { width: u8, value: u64, arms: &'static [u64] },
    /// Two texts or slices of one length.
    Slices { left: Bytes, right: Bytes },
}

/// The start of a slice.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bytes {
    len: u8,
    bytes: [u8; MOST_BYTES],
}

impl From<&[u8]> for Bytes {
    fn from(slice: &[u8]) -> Bytes {
        let (len, mut bytes) = (slice.len().min(MOST_BYTES), [0; MOST_BYTES]);
        bytes[..len].copy_from_slice(&slice[..len]);
        Bytes { len: len as u8, bytes }
    }
}

impl Deref for Bytes {
    type Target = [u8];

    #[inline]
    fn deref(&self) -> &[u8] {
        &self.bytes[..usize::from(self.len)]
    }
}

#[inline(always)]
pub(crate) fn log(operands: Operands) {
    if IS_PAUSED.get() {
        return;
    }
    let (start, deepest) = STACK.get();
    STACK.set((start, deepest.min(stack_position())));
    if let Ok(mut log) = LOG.try_lock() {
        if log.len() == MOST_COMPARISONS {
            log.pop_front();
        }
        log.push_back(Comparison { edge: edges::latest(), operands });
    }
}

/// Logs two slices that are the same for their first `common` bytes. Of long ones it keeps the part
/// where they begin to differ.
pub(crate) fn log_slices(left: &[u8], right: &[u8], common: usize) {
    // Whole words are skipped, so that no element of the slices is cut in two.
    let start = if common >= MOST_BYTES { (common - MOST_BYTES / 4) / 8 * 8 } else { 0 };
    log(Operands::Slices { left: left[start..].into(), right: right[start..].into() });
}

pub(crate) fn forget() {
    let mut log = lock();
    log.clear();
    log.reserve(MOST_COMPARISONS);
    STACK.set((stack_position(), usize::MAX));
}

pub(crate) fn read<T>(read: impl FnOnce(&[Comparison]) -> T) -> T {
    read(lock().make_contiguous())
}

pub(crate) fn stack_used() -> usize {
    let (start, deepest) = STACK.get();
    start.saturating_sub(deepest)
}

fn lock() -> MutexGuard<'static, VecDeque<Comparison>> {
    LOG.lock().unwrap_or_else(PoisonError::into_inner)
}

fn stack_position() -> usize {
    let local = 0u8;
    (&raw const local).addr()
}
