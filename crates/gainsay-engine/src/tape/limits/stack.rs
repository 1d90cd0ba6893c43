//! Notices that a generator is using up the stack, before it overflows.
//!
//! The operating system says where the thread's stack is. A position counts only if it lies there,
//! since a sanitizer moves local variables elsewhere and a coroutine has a stack of its own. Where
//! nothing is known, the limit on the depth of draws is the only guard.

#![allow(unsafe_code, reason = "only the operating system knows the size of a thread's stack")]

use std::cell::OnceCell;
use std::ops::Range;

/// Every thread has twice this much, so the system is not asked about less.
const HARMLESS: usize = 32 << 10;

/// The address of a local variable, which is on the stack in an ordinary build.
#[inline(always)]
pub fn position() -> usize {
    let local = 0u8;
    &raw const local as usize
}

/// How many bytes this thread's stack has, if that is known.
pub fn size() -> Option<usize> {
    bounds().map(|stack| stack.len())
}

/// Whether half of the stack that was free at `start` is in use. The rest is for the code that
/// will walk the value.
pub fn is_half_used(start: usize) -> bool {
    thread_local!(static STACK: OnceCell<Option<Range<usize>>> = const { OnceCell::new() });
    // Stacks grow downward on all the systems below.
    let here = position();
    start.saturating_sub(here) > HARMLESS
        && STACK.with(|stack| stack.get_or_init(bounds).clone()).is_some_and(|stack| {
            stack.contains(&start) && stack.contains(&here) && start - here > here - stack.start
        })
}

#[cfg(all(any(target_os = "linux", target_os = "android"), not(miri)))]
fn bounds() -> Option<Range<usize>> {
    /// Room for a `pthread_attr_t`, which has at most 64 bytes.
    #[repr(C, align(16))]
    struct Attributes([u8; 128]);
    unsafe extern "C" {
        safe fn pthread_self() -> usize;
        fn pthread_getattr_np(thread: usize, attributes: *mut Attributes) -> i32;
        fn pthread_attr_getstack(
            attributes: *const Attributes,
            low: *mut usize,
            size: *mut usize,
        ) -> i32;
        fn pthread_attr_destroy(attributes: *mut Attributes) -> i32;
    }
    // For the main thread musl gives only the part that has been used so far.
    if cfg!(target_env = "musl") && std::thread::current().name() == Some("main") {
        return None;
    }
    let (mut attributes, mut low, mut size) = (Attributes([0; 128]), 0, 0);
    // SAFETY: each pointer is to a local of the right size, and the attributes are read and
    // destroyed only once they have been filled in.
    unsafe {
        if pthread_getattr_np(pthread_self(), &raw mut attributes) != 0 {
            return None;
        }
        pthread_attr_getstack(&raw const attributes, &raw mut low, &raw mut size);
        pthread_attr_destroy(&raw mut attributes);
    }
    Some(low..low + size)
}

#[cfg(all(target_vendor = "apple", not(miri)))]
fn bounds() -> Option<Range<usize>> {
    unsafe extern "C" {
        safe fn pthread_self() -> usize;
        fn pthread_get_stackaddr_np(thread: usize) -> usize;
        fn pthread_get_stacksize_np(thread: usize) -> usize;
    }
    let thread = pthread_self();
    // SAFETY: the thread is this one, and so is alive.
    let (high, size) =
        unsafe { (pthread_get_stackaddr_np(thread), pthread_get_stacksize_np(thread)) };
    Some(high.checked_sub(size)?..high)
}

#[cfg(all(windows, not(miri)))]
fn bounds() -> Option<Range<usize>> {
    #[link(name = "kernel32")]
    unsafe extern "system" {
        safe fn GetCurrentThreadStackLimits(low: &mut usize, high: &mut usize);
    }
    let (mut low, mut high) = (0, 0);
    GetCurrentThreadStackLimits(&mut low, &mut high);
    Some(low..high)
}

#[cfg(any(
    miri,
    not(any(target_os = "linux", target_os = "android", target_vendor = "apple", windows))
))]
fn bounds() -> Option<Range<usize>> {
    None
}
