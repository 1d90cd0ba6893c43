//! The `fn` form of `proptest!` on several threads.

use proptest::prelude::*;
use std::rc::Rc;
use support::{Room, Run, Sandbox};

proptest! {
    #[test]
    #[ignore]
    fn subject_on_threads(
        n in (0..u64::MAX).prop_map(Rc::new).boxed(),
        _word in String::from("[a-z]").as_str(),
    ) {
        static ROOM: Room = Room::new();
        ROOM.wait_for(3);
        println!("at once: {}", ROOM.most());
        prop_assert!(*n < 1_000);
    }
}

#[test]
fn each_thread_builds_its_own_strategies() {
    let printed = Sandbox::default().test("subject_on_threads").env("GAINSAY_THREADS", "3").run();
    let printed = printed.failed().says("minimal failing input: n = 1000");
    printed.says("at once: 3").never_says("at once: 4");
}
