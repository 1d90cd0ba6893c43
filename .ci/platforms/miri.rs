
/// Takes the place of the C library's clock, which strace cannot see. As under Miri, the time of day
/// is refused, and the clock that measures durations runs far ahead.
#[unsafe(no_mangle)]
extern "C" fn clock_gettime(clock: i32, time: &mut [i64; 2]) -> i32 {
    use std::sync::atomic::{AtomicI64, Ordering};
    const MONOTONIC: i32 = 1;
    static MILLISECONDS: AtomicI64 = AtomicI64::new(0);
    if clock != MONOTONIC {
        std::process::abort();
    }
    let now = MILLISECONDS.fetch_add(200, Ordering::Relaxed);
    *time = [now / 1_000, now % 1_000 * 1_000_000];
    0
}

#[given]
#[settings(timeout = "1s", deadline = "1ms", deny(too_slow), observe = true)]
#[ignore = "it is run on its own"]
fn asks_for_more(_prices: Vec<u32>) {}

#[test]
#[ignore = "it shows which files any failing test touches"]
fn plain() {
    panic!();
}
