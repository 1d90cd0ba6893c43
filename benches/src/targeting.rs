//! Scores for `target` to raise, each with a goal.

use gainsay::prelude::*;
use gainsay_problems::finding::{Condition, Gainsay};
use std::collections::BTreeSet;
use std::f64::consts::TAU;

pub const BUDGETS: [u64; 2] = [256, 2_000];

/// A list with a length in the first range and elements in the second, and its score.
#[derive(Clone, Copy)]
pub enum Scored {
    Ints([usize; 2], [i64; 2], fn(&[i64]) -> f64),
    Floats([usize; 2], [f64; 2], fn(&[f64]) -> f64),
}

/// A name, what is scored, and the score to reach.
pub const PROBLEMS: [(&str, Scored, f64); 12] = [
    (
        "one 32-bit value",
        Scored::Ints([1, 1], [0, 1 << 32], |x| -distance(x, &[2_718_281_828])),
        0.0,
    ),
    (
        "near a point in space",
        Scored::Ints([3, 3], [-100_000, 100_000], |x| -distance(x, &[31_415, -92_653, 58_979])),
        -100.0,
    ),
    ("a large sum", Scored::Ints([0, 50], [0, 1_000], |x| x.iter().sum::<i64>() as f64), 48_000.0),
    ("many distinct values", Scored::Ints([0, 200], [0, 99], |x| distinct(x).len() as f64), 95.0),
    ("a deep queue", Scored::Ints([0, 200], [0, 3], queue_depth), 60.0),
    ("a slow quicksort", Scored::Ints([0, 40], [0, 1_000], comparisons), 500.0),
    ("hash collisions", Scored::Ints([0, 30], [0, 1_000_000], fullest_bucket), 12.0),
    ("a full knapsack", Scored::Ints([20, 20], [0, 1], knapsack), 330.0),
    ("a six-letter prefix", Scored::Ints([0, 10], [0, 25], prefix), 6.0),
    ("a bowl of five floats", Scored::Floats([5, 5], [-100.0, 100.0], bowl), -1.0),
    ("a curved valley", Scored::Floats([2, 2], [-10.0, 10.0], valley), -0.05),
    ("many local peaks", Scored::Floats([3, 3], [-10.0, 10.0], ripples), -1.5),
];

fn distance(from: &[i64], to: &[i64]) -> f64 {
    from.iter().zip(to).map(|(a, b)| (a - b).abs()).sum::<i64>() as f64
}

fn distinct(values: &[i64]) -> BTreeSet<i64> {
    values.iter().copied().collect()
}

/// 1 pushes, 3 clears, and the others pop.
fn queue_depth(operations: &[i64]) -> f64 {
    let depths = operations.iter().scan(0u32, |depth, operation| {
        *depth = match operation {
            1 => *depth + 1,
            3 => 0,
            _ => depth.saturating_sub(1),
        };
        Some(*depth)
    });
    depths.max().unwrap_or(0).into()
}

/// With the middle element as the pivot, and its equals set aside.
fn comparisons(values: &[i64]) -> f64 {
    let Some(&pivot) = values.get(values.len() / 2) else { return 0.0 };
    let (below, above): (Vec<i64>, Vec<i64>) =
        values.iter().filter(|&&value| value != pivot).partition(|&&value| value < pivot);
    (values.len() - 1) as f64 + comparisons(&below) + comparisons(&above)
}

fn fullest_bucket(keys: &[i64]) -> f64 {
    let mut buckets = [0u32; 16];
    for key in distinct(keys) {
        let mixed = (key as u64 + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        buckets[((mixed ^ mixed >> 29).wrapping_mul(0xbf58_476d_1ce4_e5b9) >> 60) as usize] += 1;
    }
    buckets.into_iter().max().unwrap_or(0).into()
}

fn knapsack(taken: &[i64]) -> f64 {
    let total = |of: fn(i64) -> i64| (0..).zip(taken).map(|(item, n)| n * of(item)).sum::<i64>();
    let excess = total(|item| 5 + item * 7 % 23) - 100;
    (if excess > 0 { -excess } else { total(|item| 10 + item * 13 % 47) }) as f64
}

fn prefix(letters: &[i64]) -> f64 {
    letters.iter().zip([18, 4, 11, 4, 2, 19]).take_while(|&(&a, b)| a == b).count() as f64
}

fn bowl(point: &[f64]) -> f64 {
    -point.iter().zip([12.3, -45.6, 78.9, -3.21, 65.4]).map(|(x, c)| (x - c).powi(2)).sum::<f64>()
}

/// Rosenbrock's function, moved off the whole numbers.
fn valley(point: &[f64]) -> f64 {
    let (x, y) = (point[0] - 2.37, point[1] + 4.19);
    -((1.0 - x).powi(2) + 100.0 * (y - x * x).powi(2))
}

/// Rastrigin's function, moved likewise.
fn ripples(point: &[f64]) -> f64 {
    let offsets = point.iter().zip([3.37, -6.61, 1.43]).map(|(x, centre)| x - centre);
    -offsets.map(|x| x * x + 10.0 - 10.0 * (TAU * x).cos()).sum::<f64>()
}

/// Bugs that plain search finds, in properties whose score does not lead to them.
pub fn unrelated_bugs() -> Vec<Condition> {
    vec![
        Condition::new::<Gainsay, _>("flat_score", |(a, b): (i32, i32)| {
            gainsay::target("score", 0);
            (a, b) == (i32::MAX - 1, i32::MIN + 1)
        }),
        Condition::new::<Gainsay, _>("score_of_two_values", |(a, b): (i32, i32)| {
            gainsay::target("score", u8::from(a < b));
            a > 1_000 && b == -a && a < i32::MAX
        }),
        Condition::new::<Gainsay, _>("score_at_its_top", |(level, bytes): (u8, Vec<u8>)| {
            gainsay::target("score", level);
            bytes.len() == 254
        }),
        Condition::new::<Gainsay, _>("score_of_another_value", |(x, text): (f32, String)| {
            gainsay::target("score", -(x - 3.7).abs());
            text.contains("../")
        }),
    ]
}

/// Runs a passing property with a seed and a number of cases, and reports each score.
pub type Searcher = fn(Scored, u64, u64, &mut dyn FnMut(f64));

pub fn gainsay<const TARGETS: bool>(
    scored: Scored,
    seed: u64,
    cases: u64,
    seen: &mut dyn FnMut(f64),
) {
    let outcome =
        Property::new("targeting").literals(false).seed(seed).cases(cases).no_database().run(
            |case| {
                let score = match scored {
                    Scored::Ints([fewest, most], [low, high], score) => {
                        score(&case.draw(vecs(low..=high).len(fewest..=most)))
                    }
                    Scored::Floats([fewest, most], [low, high], score) => {
                        score(&case.draw(vecs(low..=high).len(fewest..=most)))
                    }
                };
                if TARGETS {
                    gainsay::target("score", score);
                }
                seen(score);
            },
        );
    assert!(outcome.failures().is_empty(), "{outcome}");
}

/// Whether one of the first `cases` scored cases reaches the goal.
pub fn reaches(search: Searcher, scored: Scored, goal: f64, seed: u64, cases: u64) -> bool {
    let mut scores = Vec::new();
    search(scored, seed, cases, &mut |score| scores.push(score));
    scores.iter().take(cases as usize).any(|&score| score >= goal)
}
