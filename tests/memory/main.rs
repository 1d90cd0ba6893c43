//! The memory that shrinking takes. It is a program of its own, since all threads share the count.

use gainsay::prelude::*;

#[global_allocator]
static HEAP: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

#[test]
fn shrinking_takes_memory_in_step_with_the_size() {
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
