//! Discarding a case, with and without unwinding.

use crate::{drawn, property};
use gainsay::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};
use support::{Run, Sandbox};

const REMEDY: &str = "call `gainsay::discard()` and return";

#[test]
fn a_discard_leaves_a_held_lock_sound_and_does_not_count_as_a_case() {
    let lock = Mutex::new(());
    let outcome = property().run(|case| {
        let _guard = lock.lock().unwrap();
        if case.draw(0..10) % 2 == 1 {
            gainsay::discard();
        }
    });
    assert!(outcome.failures().is_empty(), "{outcome}");
    let counts = outcome.statistics();
    assert_eq!((counts.valid_cases(), counts.discarded_cases()), (5, 5));
}

#[test]
fn find_gives_no_value_that_was_discarded() {
    let is_small = |&n: &u8| {
        if n < 5 {
            gainsay::discard();
        }
        n < 7
    };
    assert_eq!(property().find(0..5, is_small), None);
    assert_eq!(property().find(0..9, is_small), Some(5));
}

#[test]
fn a_case_that_goes_on_after_a_discard_neither_fails_nor_passes() {
    let outcome = property().run(|case| {
        let n = case.draw(0..100);
        if n < 10 {
            gainsay::discard();
        }
        assert!(n > 50);
    });
    assert_eq!(drawn(&outcome), ["10"]);
    let nothing = property().run(|_| gainsay::discard());
    assert!(nothing.failures()[0].message().contains("No valid case"), "{nothing}");
}

#[test]
fn a_lock_that_assume_poisoned_is_blamed_on_it() {
    let lock = Mutex::new(());
    let outcome = property().run(|case| {
        let _guard = lock.lock().unwrap();
        assume(case.draw(any::<u8>()) % 2 == 0);
    });
    let (report, line) = (outcome.to_string(), line!() - 2);
    assert!(report.contains(&format!("The discard at {}:{line}:", file!())), "{report}");
    assert!(report.contains(REMEDY), "{report}");
}

#[test]
fn a_lock_that_the_failure_poisoned_is_not_blamed_on_assume() {
    let lock = Mutex::new(());
    let outcome = property().run(|case| {
        let n = case.draw(0..100);
        assume(n != 0);
        let _guard = lock.lock().unwrap();
        assert!(n < 50, "too large");
    });
    let report = outcome.to_string();
    assert_eq!(outcome.failures()[0].message(), "too large");
    assert!(report.contains("The failure poisoned a lock") && !report.contains(REMEDY), "{report}");
}

#[mockall::automock]
trait Clock {
    fn now() -> u8;
}

#[test]
fn expectations_that_assume_left_behind_are_blamed_on_it() {
    let outcome = property().run(|case| {
        let time = case.draw(0..100u8);
        let context = MockClock::now_context();
        context.expect().return_const(time);
        assume(time % 2 == 1);
        assert_eq!(MockClock::now(), time);
    });
    let report = outcome.to_string();
    assert!(report.contains("right after the discard at") && report.contains(REMEDY), "{report}");
}

#[test]
fn an_ordinary_failure_is_not_blamed_on_assume() {
    let outcome = property().run(|case| {
        let n = case.draw(any::<u32>());
        assume(n % 2 == 1);
        assert!(n < 1_000);
    });
    assert_eq!(drawn(&outcome), ["1001"]);
    assert!(!outcome.to_string().contains(REMEDY), "{outcome}");
}

#[derive(Default)]
struct Stack {
    items: Mutex<Vec<u8>>,
    unwinds: bool,
}

#[state_machine]
impl Stack {
    #[rule]
    fn push(&mut self, item: u8) {
        self.items.lock().unwrap().push(item);
    }

    #[rule]
    fn pop(&mut self) {
        let mut items = self.items.lock().unwrap();
        assume(!self.unwinds || !items.is_empty());
        if items.pop().is_none() {
            gainsay::discard();
        }
    }
}

#[test]
fn a_discard_in_a_rule_gives_up_only_that_call() {
    let outcome = property().run(|case| case.run_machine(Stack::default()));
    assert!(outcome.failures().is_empty(), "{outcome}");
    assert_eq!(outcome.statistics().discarded_cases(), 0);
}

#[test]
fn a_discard_before_a_machine_is_not_undone_by_its_steps() {
    let outcome = property().cases(5).run(|case| {
        gainsay::discard();
        case.run_machine(Stack::default());
    });
    assert_eq!(outcome.statistics().valid_cases(), 0);
}

#[test]
fn a_lock_that_a_rules_assume_poisoned_is_blamed_on_it() {
    let outcome =
        property().run(|case| case.run_machine(Stack { unwinds: true, ..Stack::default() }));
    assert!(outcome.to_string().contains(REMEDY), "{outcome}");
}

#[test]
fn an_assume_in_a_doubles_generator_discards_from_any_thread() {
    let even = || {
        any::<u8>().map(|n| {
            assume(n % 2 == 0);
            n
        })
    };
    let outcome = property().run(|case| {
        let (reply, function) =
            (case.answers("reply", even()), case.draw(gainsay::functions(even())));
        let sum = std::thread::spawn(move || reply.next() % 2 + function.call(()) % 2);
        assert_eq!(sum.join().unwrap(), 0);
    });
    assert!(outcome.failures().is_empty(), "{outcome}");
    assert!(outcome.statistics().discarded_cases() > 0);
}

#[test]
fn a_panic_in_a_doubles_generator_on_another_thread_still_fails() {
    static HAS_PANICKED: AtomicBool = AtomicBool::new(false);
    let outcome = property().run(|case| {
        let reply = case.answers(
            "reply",
            just(()).map(|()| {
                HAS_PANICKED.store(true, Ordering::Relaxed);
                std::panic::resume_unwind(Box::new("in the generator"))
            }),
        );
        std::thread::spawn(move || reply.next()).join().unwrap()
    });
    assert!(HAS_PANICKED.load(Ordering::Relaxed) && outcome.failures()[0].token().is_some());
}

#[given]
#[ignore = "run by the tests beside it"]
fn subject_discards_past_a_destructor(n: u8) {
    struct Transaction;
    impl Drop for Transaction {
        fn drop(&mut self) {
            panic!("never committed");
        }
    }
    let transaction = Transaction;
    assume(n < 10);
    std::mem::forget(transaction);
}

#[test]
fn an_abort_that_assume_caused_is_blamed_on_it() {
    for isolate in ["0", "1"] {
        let sandbox = Sandbox::default();
        let printed = sandbox.test("subject_discards_past").env("GAINSAY_ISOLATE", isolate).run();
        let printed = printed.failed().says("never committed").says_once(REMEDY);
        printed.says("The discard at tests/core/discarding.rs");
    }
}
