//! What a case says, draws and starts is its own, on whichever thread it runs.

use crate::{Room, nap, property, run};
use gainsay::prelude::*;
use std::hint::black_box;
use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering::SeqCst};
use std::thread;

#[given(shared = any::<u64>().map(Rc::new))]
#[settings(threads = 4, cases = 50)]
fn values_need_not_be_send(shared: Rc<u64>) {
    assert_eq!(Rc::strong_count(&shared), 1);
}

#[tokio::test]
#[given]
#[settings(threads = 4, cases = 50)]
async fn each_case_has_its_own_runtime(n: u64) {
    assert_eq!(tokio::spawn(async move { n }).await.unwrap(), n);
}

#[given]
#[settings(threads = 4)]
#[should_panic(expected = "100 is large")]
fn the_panic_is_the_minimal_cases(n: u64) {
    assert!(n < 100, "{n} is large");
}

#[test]
fn notes_and_doubles() {
    let outcome = property(4, 0).run_shared(|case| {
        let (n, replies) = (case.draw_named("n", any::<u32>()), case.answers("disk", 0..100u32));
        note(format_args!("twice is {}", u64::from(n) * 2));
        let reply = thread::spawn(move || replies.next()).join().unwrap();
        assert!(n < 7 || reply < 30, "{n} and {reply}");
    });
    assert_eq!(outcome.failures()[0].values(), ["n = 7", "twice is 14", "disk reply 1 = 30"]);
    assert_eq!(outcome.failures()[0].message(), "7 and 30");
}

#[test]
fn events() {
    let odd = AtomicU64::new(0);
    let outcome = property(4, 0).statistics(true).run_shared(|case| {
        let n = case.draw(any::<u64>());
        nap(100);
        gainsay::classify("parity", n % 2);
        assume(n % 3 != 0);
        odd.fetch_add(n % 2, SeqCst);
    });
    let counts = ["0", "1"].map(|class| outcome.statistics().cases_in("parity", class));
    assert_eq!(counts, [256 - odd.load(SeqCst), odd.load(SeqCst)]);
}

#[test]
fn a_property_inside_a_case() {
    let outcome = property(3, 0).cases(30).explain(false).run_shared(|case| {
        let limit = case.draw_named("limit", 0..u64::MAX);
        Property::new("inner").cases(20).threads(2).check_shared(|case| {
            assert!(case.draw_named("n", 0..5u64) + 10 > limit);
        });
    });
    assert_eq!(outcome.failures()[0].values()[0], "limit = 10");
}

#[test]
#[should_panic(expected = "usage error")]
fn a_usage_error() {
    property(4, 0).check_shared(|case| {
        let end = u8::from(case.draw(any::<u64>()) < 100);
        case.draw(0..end);
    });
}

#[test]
#[cfg(any(target_os = "linux", target_vendor = "apple", windows))]
fn every_thread_has_the_name_and_the_stack_of_the_propertys_own() {
    let room = Room::default();
    let check = || {
        property(3, 0).cases(30).check_shared(|case| {
            case.draw(any::<u64>());
            black_box(&mut [0u8; 3 << 20]);
            room.visit(3);
            assert_eq!(thread::current().name(), Some("roomy"));
        });
    };
    let roomy = thread::Builder::new().name("roomy".into()).stack_size(16 << 20);
    thread::scope(|scope| roomy.spawn_scoped(scope, check).unwrap().join().unwrap());
    assert_eq!(room.most(), 3);
}

#[given]
#[settings(threads = 4, cases = 40)]
#[ignore = "run by the test beside it"]
fn subject_prints(n: u64) {
    nap(500);
    println!("chatter about {n}");
    note(format_args!("again {n}"));
}

#[test]
fn output_is_captured_and_a_trace_has_each_cases_own_lines() {
    let printed = run("subject_prints", &[("GAINSAY_VERBOSITY", "trace")]).passed();
    let printed = printed.never_says("chatter");
    let after =
        |prefix| Vec::from_iter(printed.text.lines().filter_map(|it| it.strip_prefix(prefix)));
    assert_eq!(after("    n = ").len(), 40);
    assert_eq!(after("    n = "), after("    again "));
}
