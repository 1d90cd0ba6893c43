//! The functions that instrumented code calls. Their names and arguments are those of LLVM's
//! SanitizerCoverage and of the C library.

#![allow(unsafe_code, reason = "the hooks have fixed names, and are given raw pointers")]

use crate::comparisons::{self, Operands};
use crate::{Detail, IS_PAUSED, MAY_BE_PAUSED, edges, may_record};
use std::ffi::c_int;
use std::slice;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

/// Edges are numbered when they are first taken, so there is nothing to prepare.
#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_pc_guard_init(_start: *mut u32, _end: *mut u32) {}

// A hook runs thousands of times in a case. So all but its usual path is out of line, in functions that
// cannot unwind, and it needs no frame.
#[unsafe(no_mangle)]
extern "C" fn __sanitizer_cov_trace_pc_guard(guard: &AtomicU32) {
    if may_record(Detail::Edges) && (MAY_BE_PAUSED.load(Relaxed) || !edges::take_if_numbered(guard))
    {
        take_edge(guard);
    }
}

#[inline(never)]
extern "C" fn take_edge(guard: &AtomicU32) {
    if !IS_PAUSED.get() {
        edges::take(guard);
    }
}

macro_rules! comparison_hooks {
    ($($integer:ty: $computed:ident $with_constant:ident,)*) => {$(
        #[unsafe(no_mangle)]
        extern "C" fn $computed(left: $integer, right: $integer) {
            if may_record(Detail::Comparisons) {
                log_integers(left as u64, right as u64, size_of::<$integer>() as u8);
            }
        }

        #[unsafe(no_mangle)]
        extern "C" fn $with_constant(constant: $integer, value: $integer) {
            if may_record(Detail::Comparisons) {
                log_with_constant(constant as u64, value as u64, size_of::<$integer>() as u8);
            }
        }
    )*};
}

comparison_hooks! {
    u8: __sanitizer_cov_trace_cmp1 __sanitizer_cov_trace_const_cmp1,
    u16: __sanitizer_cov_trace_cmp2 __sanitizer_cov_trace_const_cmp2,
    u32: __sanitizer_cov_trace_cmp4 __sanitizer_cov_trace_const_cmp4,
    u64: __sanitizer_cov_trace_cmp8 __sanitizer_cov_trace_const_cmp8,
}

#[inline(never)]
extern "C" fn log_integers(left: u64, right: u64, width: u8) {
    comparisons::log(Operands::Integers { width, left, right });
}

#[inline(never)]
extern "C" fn log_with_constant(constant: u64, value: u64, width: u8) {
    if value != constant {
        comparisons::log(Operands::WithConstant { width, value, constant });
    }
}

/// # Safety
///
/// `table` must be a constant of the program: a count, a width in bits, and that many values.
#[unsafe(no_mangle)]
unsafe extern "C" fn __sanitizer_cov_trace_switch(value: u64, table: *const u64) {
    if may_record(Detail::Comparisons) {
        // SAFETY: the compiler passes such a table.
        let (bits, arms) =
            unsafe { (*table.add(1), slice::from_raw_parts(table.add(2), *table as usize)) };
        comparisons::log(Operands::Switch { width: bits.div_ceil(8) as u8, value, arms });
    }
}

/// Takes the place of the C library's, since texts and slices are compared by a call of it.
///
/// # Safety
///
/// Unless `len` is zero, both pointers must be valid for that many bytes.
#[unsafe(no_mangle)]
unsafe extern "C" fn memcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
    if len == 0 {
        return 0;
    }
    // SAFETY: the caller promises it.
    let (left, right) =
        unsafe { (slice::from_raw_parts(left, len), slice::from_raw_parts(right, len)) };
    let common = common_length(left, right);
    if may_record(Detail::Edges) && !IS_PAUSED.get() {
        edges::take_comparison(len, common == len);
    }
    if common == len {
        return 0;
    }
    if may_record(Detail::Comparisons) {
        comparisons::log_slices(left, right, common);
    }
    c_int::from(left[common]) - c_int::from(right[common])
}

/// The same, where only equality matters.
///
/// # Safety
///
/// As for [`memcmp`].
#[unsafe(no_mangle)]
unsafe extern "C" fn bcmp(left: *const u8, right: *const u8, len: usize) -> c_int {
    // SAFETY: the caller promises the same.
    unsafe { memcmp(left, right, len) }
}

/// It must not compare slices or arrays, which would call `memcmp`.
fn common_length(left: &[u8], right: &[u8]) -> usize {
    let words = left.as_chunks::<16>().0.iter().zip(right.as_chunks::<16>().0);
    let is_same = |(a, b): &(&[u8; 16], &_)| u128::from_ne_bytes(**a) == u128::from_ne_bytes(**b);
    let start = 16 * words.take_while(is_same).count();
    start + left[start..].iter().zip(&right[start..]).take_while(|(a, b)| a == b).count()
}
