use gainsay::IntoGenerator;
use gainsay::prelude::*;
use gainsay_problems::shrinking::{Problem, challenge, large, own};
use std::collections::HashSet;
use std::time::Duration;

/// The runs that do not end at the minimum, and the sum of each problem's mean calls.
fn measure(problems: &[Problem], seeds: u64) -> (Vec<String>, u64) {
    assert!(!problems.is_empty());
    let (mut misses, mut calls) = (Vec::new(), 0);
    for problem in problems {
        for seed in 0..seeds {
            let run = problem.shrink(seed);
            calls += run.as_ref().map_or(0, |run| run.calls);
            if !run.as_ref().is_some_and(|run| run.at_minimum) {
                let seen = run.map(|run| run.seen);
                misses.push(format!("{}, seed {seed}: {:.80}", problem.name, format!("{seen:?}")));
            }
        }
    }
    (misses, calls / seeds)
}

#[test]
fn the_challenge_ends_at_every_minimum_in_few_calls() {
    let (misses, calls) = measure(&challenge::problems(), 10);
    assert_eq!(misses, [""; 0]);
    assert!(calls <= 600, "{calls} calls");
}

#[test]
fn nearly_all_of_our_own_problems_end_at_the_minimum() {
    const SEEDS: u64 = 2;
    let problems = own();
    let (misses, calls) = measure(&problems, SEEDS);
    assert!(misses.len() * 100 <= 7 * problems.len() * SEEDS as usize, "{misses:#?}");
    assert!(calls <= 160 * problems.len() as u64, "{calls} calls");
}

#[test]
fn a_long_list_is_found_by_default_and_shrunk_in_few_calls() {
    assert!(!large::problems().is_empty());
    for problem in large::problems() {
        let (misses, calls) = measure(&[problem], 2);
        assert_eq!(misses, [""; 0]);
        assert!(calls <= 200, "{calls} calls");
    }
}

#[test]
fn shrinking_runs_no_case_twice() {
    for seed in 0..10 {
        let mut calls = Vec::new();
        let outcome = gainsay_problems::property(seed, 256).run(|case| {
            let rows = case.draw(any::<Vec<Vec<i16>>>());
            let fails = rows.iter().flatten().collect::<HashSet<_>>().len() >= 4;
            calls.push((rows, fails));
            assert!(!fails);
        });
        assert_eq!(outcome.failures().len(), 1);
        // Leave out the search, the call that confirms the failure, and the final replay.
        let found = calls.iter().position(|call| call.1).unwrap();
        let candidates = &calls[found + 1..calls.len() - 1];
        assert!(!candidates.is_empty());
        assert_eq!(candidates.iter().collect::<HashSet<_>>().len(), candidates.len());
    }
}

#[test]
fn an_element_is_deleted_with_the_replies_that_it_got() {
    for seed in 0..10 {
        let mut last = (Vec::new(), Vec::new());
        let outcome = gainsay_problems::property(seed, 1_000).run(|case| {
            let amounts: Vec<u32> = case.draw(vecs(0..1000).len(..30));
            let times_out = case.answers("times out", any::<bool>());
            last = (amounts.clone(), amounts.iter().map(|_| times_out.next()).collect());
            assert!(!amounts.iter().zip(&last.1).any(|(&amount, &fault)| fault && amount > 900));
        });
        assert_eq!(outcome.failures().len(), 1);
        assert_eq!(last, (vec![901], vec![true]), "seed {seed}");
    }
}

/// Asserts that each of ten seeds ends at `minimum`.
#[track_caller]
fn always_ends_at<T>(inputs: impl IntoGenerator<Value = T>, fails: fn(&T) -> bool, minimum: T)
where
    T: std::fmt::Debug + PartialEq,
{
    let inputs = inputs.into_generator();
    for seed in 0..10 {
        let mut last = None;
        let outcome = gainsay_problems::property(seed, 10_000)
            .run(|case| assert!(!fails(last.insert(case.draw(&inputs)))));
        assert_eq!(outcome.failures().len(), 1, "seed {seed}");
        assert_eq!(last.as_ref(), Some(&minimum), "seed {seed}");
    }
}

#[test]
fn an_amount_moves_between_integers_of_any_width_and_sign() {
    always_ends_at((0..1_000_u32, any::<u8>()), |&(a, b)| a + u32::from(b) >= 1_000, (745, 255));
    always_ends_at((any::<u8>(), -500..500_i64), |&(a, b)| i64::from(a) + b >= 600, (101, 499));
    always_ends_at((-100..0_i8, 0..200_u128), |&(a, b)| b as i32 - i32::from(a) >= 250, (-51, 199));
}

#[test]
fn an_amount_moves_between_floats_and_integers() {
    always_ends_at((0..100_u32, 0.0..=100.0_f64), |&(a, b)| f64::from(a) + b >= 150.0, (50, 100.0));
    always_ends_at((0.0..100.0_f32, 0..100_i16), |&(a, b)| a + f32::from(b) > 120.5, (22.0, 99));
    always_ends_at(
        (0.0..99.0_f64, 0.0..=99.0_f32),
        |&(a, b)| a + f64::from(b) >= 130.0,
        (31.0, 99.0),
    );
    always_ends_at(
        (0..1_000_i32, any::<f64>()),
        |&(a, b)| (500.0..600.0).contains(&(b - f64::from(a))),
        (0, 500.0),
    );
}

#[test]
fn an_amount_moves_between_characters_and_numbers() {
    always_ends_at(('a'..='z', 0..=20_u8), |&(letter, by)| letter as u8 + by > b'z', ('g', 20));
    always_ends_at((0..=20_u8, 'a'..='z'), |&(by, letter)| letter as u8 + by > 136, (15, 'z'));
}

#[test]
fn an_amount_moves_between_durations_and_numbers() {
    const fn seconds(count: u64) -> Duration {
        Duration::from_secs(count)
    }
    let waits = gainsay::durations(..=seconds(60));
    always_ends_at((&waits, &waits), |&(a, b)| a + b >= seconds(90), (seconds(30), seconds(60)));
    always_ends_at(
        (&waits, 0..=30_000_u64),
        |&(wait, millis)| wait + Duration::from_millis(millis) >= seconds(70),
        (seconds(40), 30_000),
    );
    always_ends_at(
        (0.0..=100.0_f64, &waits),
        |&(spent, wait)| spent + wait.as_secs_f64() >= 120.0,
        (60.0, seconds(60)),
    );
}

#[test]
fn another_alternative_takes_over_the_subtrees() {
    #[derive(Debug, PartialEq, Generate)]
    enum Document {
        Null,
        List(Vec<Document>),
        Map(Vec<(String, Document)>),
    }
    fn depth(document: &Document) -> usize {
        match document {
            Document::Null => 0,
            Document::List(items) => 1 + items.iter().map(depth).max().unwrap_or(0),
            Document::Map(items) => 1 + items.iter().map(|item| depth(&item.1)).max().unwrap_or(0),
        }
    }
    let list = |inner| Document::List(vec![inner]);
    always_ends_at(any(), |document| depth(document) >= 3, list(list(Document::List(Vec::new()))));
}

#[test]
fn two_numbers_keep_their_exclusive_or() {
    always_ends_at(any::<(u8, u8)>(), |&(a, b)| a ^ b == 0x5a, (0, 0x5a));
}

#[test]
fn a_text_takes_a_new_letter_to_become_shorter() {
    always_ends_at(
        vecs(strings().len(1..)),
        |words| words.iter().collect::<HashSet<_>>().len() >= 3,
        ["a", "b", "c"].map(String::from).to_vec(),
    );
}

#[test]
fn a_whole_float_leaps_as_an_integer_does() {
    always_ends_at(any::<f64>(), |&x| x > 1_000.0 && x < 1e9 && x % 37.0 == 20.0, 1_019.0);
}
