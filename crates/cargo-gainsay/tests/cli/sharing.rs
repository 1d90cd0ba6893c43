//! How a hunt shares out its time and its tests, with turns that take no real time.

#[path = "../../src/hunt/pace.rs"]
mod pace;
#[path = "../../src/hunt/partition.rs"]
mod partition;

use std::time::Duration;

use pace::Pace;
use partition::Partition;

use crate::shelf::Shelf;

/// The turns of each test, in seconds, in a hunt of `seconds` on one core. A test reaches new code
/// until it has had as many seconds as `fruitful` gives for it.
fn turns_of<const N: usize>(seconds: f64, fruitful: [f64; N]) -> [Vec<f64>; N] {
    let (mut paces, mut turns) = ([Pace::default(); N], [const { Vec::new() }; N]);
    let mut left = Duration::from_secs_f64(seconds);
    while !left.is_zero() {
        let next = (0..N).min_by(|&a, &b| paces[a].lead().total_cmp(&paces[b].lead())).unwrap();
        let time = paces[next].next_turn(&paces, left, 1).max(Duration::from_millis(500)).min(left);
        turns[next].push(time.as_secs_f64());
        let since =
            Duration::from_secs_f64((turns[next].iter().sum::<f64>() - fruitful[next]).max(0.0));
        paces[next].begin_turn(time);
        paces[next].end_turn(time, time, Some(since).filter(|since| *since < time));
        left -= time;
    }
    turns
}

fn times_of<const N: usize>(seconds: f64, fruitful: [f64; N]) -> [f64; N] {
    turns_of(seconds, fruitful).map(|turns| turns.iter().sum())
}

#[test]
fn time_goes_to_the_tests_that_still_reach_new_code() {
    for seconds in [60.0, 600.0, 30_000.0] {
        let times @ [growing, stalled, barren] = times_of(seconds, [f64::MAX, 1.0, 0.0]);
        assert!(
            growing > 4.0 * stalled && stalled >= barren && barren > seconds / 40.0,
            "{times:?}"
        );
        let times @ [one, other] = times_of(seconds, [0.0, 0.0]);
        assert!((one - other).abs() < seconds / 50.0, "{times:?}");
    }
}

#[test]
fn turns_are_few_and_grow_in_a_long_hunt() {
    let [growing, _] = turns_of(60.0, [f64::MAX, 0.0]);
    assert!(growing.len() <= 6, "{growing:?}");
    let [alone] = turns_of(3_000.0, [f64::MAX]);
    assert!(alone[0] == 30.0 && alone.contains(&300.0), "{alone:?}");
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
