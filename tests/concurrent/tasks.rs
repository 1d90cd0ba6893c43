//! The executor whose next task is drawn.

use crate::{assert_is_located_in, failure, property, schedule};
use gainsay::prelude::*;
use gainsay::tasks::{spawn, yield_now};
use std::cell::{Cell, RefCell};
use std::collections::BTreeSet;
use std::rc::Rc;
use support::{Run, Sandbox};
use tokio::sync::Mutex;

/// Runs a task for each name, which writes it `steps` times. Gives what they wrote.
pub(crate) fn interleaving(case: &mut Case, names: &str, steps: usize) -> String {
    let written = Rc::new(RefCell::new(String::new()));
    let write = async move |name: char, written: Rc<RefCell<String>>| {
        for _ in 0..steps {
            written.borrow_mut().push(name);
            yield_now().await;
        }
    };
    case.run_tasks(async {
        let tasks: Vec<_> = names
            .chars()
            .map(|name| (name, written.clone()))
            .map(|(name, written)| spawn(async move { write(name, written).await }))
            .collect();
        for task in tasks {
            task.await;
        }
    });
    written.take()
}

#[test]
fn every_interleaving_is_reached() {
    let mut seen = BTreeSet::new();
    property(0).cases(2_000).check(|case| _ = seen.insert(interleaving(case, "ab", 3)));
    assert_eq!(seen.len(), 20);
}

#[test]
fn both_rare_and_frequent_switching_are_tried() {
    let mut turns = BTreeSet::new();
    property(0).check(|case| {
        turns.insert(interleaving(case, "ab", 50).as_bytes().chunk_by(u8::eq).count());
    });
    assert!(turns.contains(&3) && turns.last() > Some(&40), "{turns:?}");
}

#[test]
fn a_race_shrinks_to_the_fewest_preemptions() {
    for (names, pattern, least) in [("ab", "aba", 1), ("ab", "ababa", 3), ("abc", "abcab", 2)] {
        for seed in 0..5 {
            let outcome = property(seed).cases(5_000).run(|case| {
                let mut turns: Vec<char> = interleaving(case, names, 4).chars().collect();
                turns.dedup();
                assert!(!String::from_iter(turns).contains(pattern));
            });
            let schedule = schedule(&outcome.failures()[0]);
            assert_eq!(schedule.matches('!').count(), least, "{pattern}: {outcome}");
        }
    }
}

#[test]
fn a_loop_that_waits_for_another_task_ends() {
    property(0).cases(20).check(|case| {
        case.run_tasks(async {
            let is_set = Rc::new(Cell::new(false));
            let flag = is_set.clone();
            spawn(async move { flag.set(true) });
            while !is_set.get() {
                yield_now().await;
            }
        });
    });
}

#[test]
fn a_deadlock_names_who_waits() {
    let line = line!() + 3;
    let failure = failure(0, |case| {
        let locks = Rc::new([Mutex::new(()), Mutex::new(())]);
        case.run_tasks(async {
            let take_both = |first: usize| {
                let locks = locks.clone();
                spawn(async move {
                    let _held = locks[first].lock().await;
                    yield_now().await;
                    drop(locks[1 - first].lock().await);
                })
            };
            let (left, right) = (take_both(0), take_both(1));
            left.await;
            right.await;
        });
    });
    let lines: Vec<_> = failure.message().lines().collect();
    assert!(lines[0].starts_with("deadlock: "), "{lines:?}");
    assert_eq!(lines[1], "  main waits for task 1");
    assert!(lines[3].starts_with(&format!("  task 2, spawned at {}:{}:", file!(), line + 3)));
    assert_eq!(schedule(&failure), "main, task 1!, task 2, task 1");
    assert_is_located_in(&failure, file!(), line);
}

#[test]
fn a_livelock_is_reported_briefly() {
    async fn spin() {
        loop {
            yield_now().await;
        }
    }
    let outcome = property(0).shrink_calls(2).run(|case| {
        case.run_tasks(async {
            spawn(spin());
            spin().await;
        });
    });
    let failure = &outcome.failures()[0];
    assert!(failure.message().starts_with("livelock: still running after 100000 steps"));
    assert_eq!(schedule(failure).split(", ").count(), 21);
}

#[test]
fn unfinished_and_cancelled_tasks_are_dropped() {
    property(0).cases(20).check(|case| {
        let (for_cancelled, for_unfinished) = (Rc::new(()), Rc::new(()));
        let hold = async |_held: Rc<()>| std::future::pending::<()>().await;
        case.run_tasks(async {
            spawn(hold(for_unfinished.clone()));
            let cancelled = spawn(hold(for_cancelled.clone()));
            yield_now().await;
            cancelled.cancel();
            while Rc::strong_count(&for_cancelled) > 1 {
                yield_now().await;
            }
            assert_eq!(Rc::strong_count(&for_unfinished), 2);
        });
        assert_eq!(Rc::strong_count(&for_unfinished), 1);
    });
}

#[given]
#[ignore = "run by the tests beside it"]
fn subject_task_with_a_note(n: u8, case: &mut Case) {
    case.run_tasks(async {
        spawn(async move {
            assume(n != 10);
            note(format_args!("the task has {n}"));
            assert!(n < 10, "too large");
        })
        .await;
    });
}

#[test]
fn a_task_panics_assumes_and_notes_as_the_body_does() {
    let printed = Sandbox::default().test("subject_task_with_a_note").run().failed();
    let printed = printed.says_once("the task has").says("the task has 11").never_says("panicked");
    printed.says_once(&format!("too large\n  at {}:", file!()));
}

#[test]
fn a_double_answers_inside_a_task() {
    let failure = failure(0, |case| {
        let replies = case.answers("reply", 0..100_u8);
        assert!(case.run_tasks(async { spawn(async move { replies.next() }).await }) < 7);
    });
    assert!(failure.values()[0].ends_with('7'), "{:?}", failure.values());
}

#[test]
#[should_panic(expected = "Call it inside the future that is given to `Case::run_tasks`")]
fn spawning_needs_an_executor() {
    property(0).check(|case| {
        case.run_tasks(async {});
        spawn(async {});
    });
}

#[tokio::test]
async fn yielding_works_under_another_executor() {
    let task = tokio::spawn(async {});
    while !task.is_finished() {
        yield_now().await;
    }
}
