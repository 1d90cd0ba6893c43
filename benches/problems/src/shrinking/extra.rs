//! Problems of kinds that the others lack. The shrinker was changed with them in view, so none of
//! them is held out.

use super::distinct;
use super::problem::{Problem, drawn, generated};
use gainsay::BoxedGenerator;
use gainsay::prelude::*;
use gainsay::tasks::{spawn, yield_now};
use std::cell::Cell;
use std::rc::Rc;

#[derive(Debug, Generate)]
enum Payment {
    Cash(u32),
    Card { _number: u64, amount: u32 },
}

#[derive(Debug, Generate)]
enum Instruction {
    Push(u8),
    Add,
    Duplicate,
}

pub(super) fn problems() -> Vec<Problem> {
    use Instruction::{Add, Duplicate, Push};
    let names = ["a", "b", "c"].map(String::from).to_vec();
    vec![
        generated("other_payment", any(), Payment::Cash(5_001), |payment| {
            matches!(payment, Payment::Cash(5_001..) | Payment::Card { amount: 5_001.., .. })
        }),
        generated("stack_overflows", any(), vec![Push(128), Duplicate, Add], |program| {
            run(program).is_none()
        }),
        generated("shifted_letter", tuples(('a'..='z', 0..=20_u8)), ('g', 20), |&(letter, by)| {
            letter as u8 + by > b'z'
        }),
        generated("twice_as_much", tuples((0..10_000, 0..10_000)), (10, 20), |&(a, b)| {
            a >= 10 && b == 2 * a
        }),
        generated("volume", tuples((1..=100, 1..=100, 1..=100)), (5, 100, 100), |&(a, b, c)| {
            a * b * c >= 50_000
        }),
        generated(
            "shares_of_100",
            tuples((1..=100, 1..=100, 1..=100)),
            (1, 1, 98),
            |&(a, b, c)| a + b + c == 100,
        ),
        generated("leaf_at_the_depth_limit", leaves(3), vec![77], |leaves| leaves.contains(&77)),
        generated("three_names", vecs(strings().len(1..)), names, |names| distinct(names) >= 3),
        drawn("rare_cell", grid, (1, vec![640]), |(_, cells)| {
            cells.iter().any(|cell| (640..645).contains(cell))
        }),
        drawn("falling_pair", two_positions, (vec![501, 0], 0, 1), |(xs, first, second)| {
            xs[*first] > xs[*second] + 500
        }),
        drawn("large_call_times_out", calls, vec![(901, true)], |calls| {
            calls.iter().any(|&(amount, times_out)| amount > 900 && times_out)
        }),
        drawn("lost_update", increments, (vec![vec![1], vec![1]], 1), |(amounts, total)| {
            amounts.iter().flatten().sum::<u32>() != *total
        }),
    ]
}

/// `None` if a sum overflows.
fn run(program: &[Instruction]) -> Option<()> {
    let mut stack: Vec<u8> = Vec::new();
    for instruction in program {
        match (instruction, &stack[..]) {
            (Instruction::Push(value), _) => stack.push(*value),
            (Instruction::Duplicate, &[.., top]) => stack.push(top),
            (Instruction::Add, &[.., below, top]) => {
                stack.truncate(stack.len() - 2);
                stack.push(below.checked_add(top)?);
            }
            _ => {}
        }
    }
    Some(())
}

/// The leaves of a tree. At its depth limit it does not ask whether to branch.
fn leaves(depth: u32) -> BoxedGenerator<'static, Vec<u8>> {
    let leaves = compose(move |source| match depth > 0 && source.draw(any::<bool>()) {
        true => [source.draw(leaves(depth - 1)), source.draw(leaves(depth - 1))].concat(),
        false => vec![source.draw(any())],
    });
    leaves.boxed()
}

/// A width, and the cells of all rows.
fn grid(case: &mut Case) -> (usize, Vec<u32>) {
    let (width, height) = (case.draw(1..9), case.draw(1..9_usize));
    (width, case.draw(vecs(0..1_000).len(width * height)))
}

fn two_positions(case: &mut Case) -> (Vec<u32>, usize, usize) {
    let xs = case.draw(vecs(0..1_000).len(1..));
    let (len, first) = (xs.len(), case.draw(0..xs.len()));
    (xs, first, case.draw(first..len))
}

/// Amounts, each with what a test double answered for it.
fn calls(case: &mut Case) -> Vec<(u32, bool)> {
    let amounts = case.draw(vecs(0..1_000).len(..30));
    let times_out = case.answers("times out", any::<bool>());
    amounts.into_iter().map(|amount| (amount, times_out.next())).collect()
}

/// What each of two tasks adds to a counter without a lock, and what the counter ends at.
fn increments(case: &mut Case) -> (Vec<Vec<u32>>, u32) {
    let amounts = case.draw(vecs(vecs(1..=100_u32).len(0..=5)).len(2));
    let counter = Rc::new(Cell::new(0));
    let add = async |counter: Rc<Cell<u32>>, amounts: Vec<u32>| {
        for amount in amounts {
            let seen = counter.get();
            yield_now().await;
            counter.set(seen + amount);
        }
    };
    case.run_tasks(async {
        let tasks = amounts.iter().map(|amounts| spawn(add(counter.clone(), amounts.clone())));
        for task in Vec::from_iter(tasks) {
            task.await;
        }
    });
    (amounts, counter.get())
}
