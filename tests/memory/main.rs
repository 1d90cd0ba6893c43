//! The memory that shrinking and decoding take. It is a program of its own, since all threads share the count.

use gainsay::prelude::*;
use gainsay_engine::codec::{DecodeError, from_bytes, to_bytes};
use std::sync::Mutex;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

static COUNTING: Mutex<()> = Mutex::new(());

#[test]
fn shrinking_takes_memory_in_step_with_the_size() {
    let _alone = COUNTING.lock();
    for len in [4_000, 32_000] {
        let before = HEAP.current_usage();
        HEAP.reset_peak_usage();
        let found = gainsay_problems::property(0, 256)
            .find(vecs(any::<u32>()).len(len), |xs| xs.iter().any(|&x| x >= 1_000));
        let bytes_each = (HEAP.peak_usage() - before) / len;
        assert_eq!(found, Some([vec![0; len - 1], vec![1_000]].concat()));
        assert!(bytes_each < 700, "{bytes_each} bytes for each of {len} elements");
    }
}

#[test]
fn a_damaged_length_takes_no_memory() {
    let _alone = COUNTING.lock();
    let (length_alone, before) = (to_bytes(&10_000_000_u64), HEAP.current_usage());
    HEAP.reset_peak_usage();
    assert_eq!(from_bytes::<Vec<u128>>(&length_alone), Err(DecodeError::Damaged));
    assert_eq!(from_bytes::<String>(&length_alone), Err(DecodeError::Damaged));
    assert!(HEAP.peak_usage() < before + 1_000_000);
}
