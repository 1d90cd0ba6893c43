//! Candidates run ahead of their turn, and shrinking ends where it does on one thread.

use crate::{Room, property};
use gainsay::Phase;
use gainsay::prelude::*;
use support::Sandbox;

fn has_three_distinct(case: &mut Case) -> bool {
    let mut xs = case.draw_named("xs", vecs(any::<i32>()));
    xs.sort();
    xs.dedup();
    xs.len() >= 3
}

#[test]
fn the_same_case_comes_of_the_same_calls() {
    let bodies: [fn(&mut Case) -> bool; 3] = [
        has_three_distinct,
        |case| case.draw(vecs(0..1_000u32).len(5..)).iter().sum::<u32>() > 2_500,
        |case| {
            let (text, n) = case.draw((any::<String>(), 1_000..u64::MAX));
            assume(n % 5 != 0);
            text.len() as u64 > n % 7
        },
    ];
    for (seed, fails) in bodies.into_iter().flat_map(|it| (0..4).map(move |seed| (seed, it))) {
        // The search has one thread, so that both start from one case.
        let shrunk = |threads| {
            let sandbox = Sandbox::default();
            let stored = property(1, seed).database(sandbox.database());
            let _ = stored.clone().phases([Phase::Search]).run(|case| assert!(!fails(case)));
            let outcome = stored.threads(threads).run_shared(|case| assert!(!fails(case)));
            (outcome.failures()[0].values(), outcome.statistics().shrink_calls())
        };
        assert_eq!(shrunk(6), shrunk(1));
    }
}

#[test]
fn candidates_run_together() {
    let room = Room::default();
    let sandbox = Sandbox::default();
    let stored = property(1, 0).database(sandbox.database());
    let _ = stored.clone().phases([Phase::Search]).run(|case| assert!(!has_three_distinct(case)));
    let outcome = stored.threads(4).run_shared(|case| {
        room.wait_for(4);
        assert!(!has_three_distinct(case));
    });
    assert_eq!((outcome.statistics().valid_cases(), room.most()), (0, 4));
}

#[test]
fn candidates_that_make_each_other_fail_do_not_mislead_it() {
    let (sandbox, room) = (Sandbox::default(), Room::default());
    let body = |case: &mut Case| {
        let n = case.draw_named("n", any::<u64>());
        assert!(!room.visit(usize::MAX) & (n < 70));
    };
    let stored = property(1, 0).database(sandbox.database()).explain(false);
    let _ = stored.clone().phases([Phase::Search]).run(body);
    let outcome = stored.threads(4).run_shared(body);
    assert_eq!(outcome.failures()[0].values(), ["n = 70"]);
    assert!(!outcome.failures()[0].is_flaky());
}
