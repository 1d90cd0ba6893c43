//! A failure is confirmed alone, and one that needs other cases beside it is called that.

use crate::{Room, nap, property};
use gainsay::Phase;
use gainsay::prelude::*;
use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::SeqCst};
use support::Sandbox;

const NEEDS_OTHERS: &str = "The failure needs other cases running beside it";

#[test]
fn cases_that_want_the_same_thing() {
    let room = Room::default();
    let outcome = property(4, 0).run_shared(|case| {
        case.draw(any::<u64>());
        assert!(!room.visit(usize::MAX), "the port is in use");
    });
    let report = outcome.to_string();
    assert!(report.contains(NEEDS_OTHERS) && report.contains("the port is in use"), "{report}");
    assert!(!report.contains("flaky") && report.ends_with("GAINSAY_THREADS=4"), "{report}");
}

#[test]
fn a_stored_failure_that_comes_back_by_chance_is_neither_fixed_nor_called_a_clash() {
    // With the first period it comes back in many rounds, and with the second in one or two.
    for period in [7, 23] {
        let (sandbox, calls) = (Sandbox::default(), AtomicU32::new(1));
        let body = |case: &mut Case| {
            case.draw(any::<u64>());
            assert!(calls.fetch_add(1, SeqCst) % period != 0, "out of luck");
        };
        assert_eq!(
            property(1, 0).database(sandbox.database()).run_shared(body).failures().len(),
            1
        );
        for _ in 0..2 {
            calls.store(1, SeqCst);
            let stored = property(4, 0).database(sandbox.database()).phases([Phase::Stored]);
            let report = stored.run_shared(body).to_string();
            assert!(report.contains("may be flaky") && !report.contains(NEEDS_OTHERS), "{report}");
        }
    }
}

#[test]
fn a_stored_clash_comes_back_first_until_it_is_fixed() {
    let (sandbox, room, is_fixed) = (Sandbox::default(), Room::default(), AtomicBool::new(false));
    let body = |case: &mut Case| {
        case.draw(any::<u64>());
        assert!(!room.visit(usize::MAX) || is_fixed.load(SeqCst), "the port is in use");
    };
    let searching = property(4, 0).database(sandbox.database());
    assert!(searching.clone().run_shared(body).to_string().contains(NEEDS_OTHERS));
    let replay = || searching.clone().phases([Phase::Stored]).run_shared(body);
    for _ in 0..2 {
        let report = replay().to_string();
        assert!(report.contains(NEEDS_OTHERS) && report.contains("replayed from"), "{report}");
    }
    is_fixed.store(true, SeqCst);
    assert!(replay().failures().is_empty());
    // It is now a regression example, which runs alone.
    is_fixed.store(false, SeqCst);
    assert!(replay().failures().is_empty());
}

#[test]
fn cases_that_overwrite_each_other() {
    let latest = AtomicU32::new(0);
    let outcome = property(4, 0).run_shared(|case| {
        let n = case.draw(any::<u32>());
        latest.store(n, SeqCst);
        nap(10_000);
        assert_eq!(latest.load(SeqCst), n);
    });
    assert!(outcome.to_string().contains(NEEDS_OTHERS), "{outcome}");
}

#[test]
fn a_clash_does_not_hide_a_failure_that_the_case_has_alone() {
    let (sandbox, has_clashed) = (Sandbox::default(), AtomicBool::new(false));
    // With one case there is no doubt which of them fails first.
    let stored = property(4, 0).database(sandbox.database()).explain(false).cases(1);
    let body = |case: &mut Case| {
        case.draw(any::<u64>());
        assert!(has_clashed.swap(true, SeqCst), "the port is in use");
        panic!("a bug of its own");
    };
    let outcome = stored.clone().run_shared(body);
    let [clash, own] = outcome.failures() else { panic!("{outcome}") };
    assert!(clash.is_flaky() && !own.is_flaky(), "{outcome}");
    assert!(outcome.to_string().contains("Alone it fails in another way"), "{outcome}");
    let again = stored.phases([Phase::Stored]).run_shared(body);
    assert_eq!([own.message(), again.failures()[0].message()], ["a bug of its own"; 2]);
}

#[test]
fn a_failure_that_never_comes_back_is_not_laid_to_other_cases() {
    let calls = AtomicU32::new(0);
    let outcome = property(4, 0).run_shared(|case| {
        case.draw(any::<u64>());
        assert_ne!(calls.fetch_add(1, SeqCst), 30);
    });
    let report = outcome.to_string();
    assert!(report.contains("may be flaky") && !report.contains(NEEDS_OTHERS), "{report}");
}

#[test]
fn the_case_that_poisons_a_lock_is_reported_and_not_its_victims() {
    let (lock, calls) = (Mutex::new(()), AtomicU32::new(0));
    let outcome = property(4, 0).run_shared(|case| {
        case.draw(any::<u64>());
        let call = calls.fetch_add(1, SeqCst);
        // An older case waits until a younger one has failed.
        let waits = |_: &u32| call == 20 && !lock.is_poisoned();
        (0..1_000).take_while(waits).for_each(|_| nap(1_000));
        let _held = lock.lock().unwrap();
        assert_ne!(call, 24, "the cause");
    });
    assert!(outcome.failures()[0].message().contains("the cause"), "{outcome}");
}

#[test]
fn a_case_that_others_made_late_has_not_missed_its_deadline() {
    let (room, waits) = (Room::default(), AtomicU32::new(0));
    let outcome = property(4, 0).cases(40).deadline("300ms").run_shared(|case| {
        case.draw(any::<u64>());
        if room.visit(4) && waits.fetch_add(1, SeqCst) == 0 {
            nap(400_000);
        }
    });
    assert!(outcome.failures().is_empty() && waits.into_inner() > 0, "{outcome}");
}
