//! How a hunt shares out its time and its tests, with turns that take no real time.

#[path = "../../src/hunt/pace.rs"]
mod pace;
#[path = "../../src/hunt/partition.rs"]
mod partition;

use std::time::Duration;

use pace::Pace;
use partition::Partition;

use crate::shelf::Shelf;

/// How many of 200 turns each test gets, if it reaches new code in as many of its first turns as given.
fn turns_of<const N: usize>(fruitful: [u32; N]) -> [u32; N] {
    let (mut paces, mut turns, turn) = ([Pace::default(); N], [0; N], Duration::from_secs(1));
    for _ in 0..200 {
        let next = (0..N).min_by(|&a, &b| paces[a].debt().total_cmp(&paces[b].debt())).unwrap();
        turns[next] += 1;
        paces[next].begin_turn(turn);
        paces[next].end_turn(turn, turn, (turns[next] <= fruitful[next]).then_some(turn / 10));
    }
    turns
}

#[test]
fn time_goes_to_the_tests_that_still_reach_new_code() {
    let [growing, stalled, barren] = turns_of([u32::MAX, 10, 0]);
    assert!(
        growing > 4 * stalled && stalled > barren && barren > 5,
        "{growing} {stalled} {barren}"
    );
    assert_eq!(turns_of([0, 0]), [100, 100]);
}

#[test]
fn turns_grow_in_a_long_hunt() {
    let mut pace = Pace::default();
    let turn = |_| {
        let time = pace.longest_turn();
        pace.end_turn(time, time, None);
        time.as_secs()
    };
    let turns: Vec<u64> = (0..20).map(turn).collect();
    assert!(turns.is_sorted() && (turns[0], turns[19]) == (30, 300), "{turns:?}");
}

#[test]
fn each_test_is_in_one_partition_whatever_order_it_is_listed_in() {
    let part = |number: u32| {
        let mut tests: Vec<u32> = (10..30).collect();
        tests.rotate_left(number as usize);
        format!("{number}/8").parse::<Partition>().unwrap().of(tests, u32::to_string)
    };
    let parts: Vec<_> = (1..=8).map(part).collect();
    assert!(parts.iter().all(|part| (2..=3).contains(&part.len())), "{parts:?}");
    let mut all = parts.concat();
    all.sort_unstable();
    assert_eq!(all, Vec::from_iter(10..30));
}

#[test]
fn a_bad_partition_is_refused_before_the_build() {
    for (partition, remedy) in
        [("0/8", "from 1"), ("9/8", "from 1"), ("1/0", "from 1"), ("2", "2/8")]
    {
        Shelf::new().run(&format!("hunt --partition {partition}")).exits(2).says(remedy);
    }
}
