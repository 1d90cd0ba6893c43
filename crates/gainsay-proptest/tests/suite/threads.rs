//! The `fn` form of `proptest!` on several threads.

use proptest::prelude::*;
use std::rc::Rc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;
use support::{Run, Sandbox};

proptest! {
    #[test]
    #[ignore]
    fn subject_on_threads(
        n in (0..u64::MAX).prop_map(Rc::new).boxed(),
        _word in String::from("[a-z]").as_str(),
    ) {
        static RUNNING: AtomicUsize = AtomicUsize::new(0);
        println!("at once: {}", RUNNING.fetch_add(1, SeqCst) + 1);
        std::thread::sleep(Duration::from_millis(10));
        RUNNING.fetch_sub(1, SeqCst);
        prop_assert!(*n < 1_000);
    }
}

#[test]
fn each_thread_builds_its_own_strategies() {
    let printed = Sandbox::default().test("subject_on_threads").env("GAINSAY_THREADS", "3").run();
    let printed = printed.failed().says("minimal failing input: n = 1000");
    printed.says("at once: 3").never_says("at once: 4");
}
