//! Shrinking ends, and in calls that grow with the size of the case or more slowly.

use gainsay::Pool;
use gainsay::prelude::*;
use gainsay_problems::shrinking::{Problem, long};
use std::collections::BTreeSet;

/// Shrinks a failure of `body` to the end, and returns how many calls that took.
#[track_caller]
fn calls_to_shrink(seed: u64, body: impl FnMut(&mut Case)) -> u64 {
    let outcome = gainsay_problems::property(seed, 10_000).shrink_time("1h").run(body);
    assert_eq!(outcome.failures().len(), 1, "seed {seed}");
    assert!(!outcome.to_string().contains("Shrinking was cut short"), "seed {seed}");
    outcome.statistics().shrink_calls()
}

/// Asserts that shrinking ends at `minimum`, in fewer than `most_calls` calls.
#[track_caller]
fn ends_within<T>(
    most_calls: u64,
    inputs: impl Generator<Value = T>,
    fails: fn(&T) -> bool,
    minimum: T,
) where
    T: std::fmt::Debug + PartialEq,
{
    for seed in 0..2 {
        let mut last = None;
        let calls = calls_to_shrink(seed, |case| assert!(!fails(last.insert(case.draw(&inputs)))));
        assert_eq!(last.as_ref(), Some(&minimum), "seed {seed}");
        assert!(calls < most_calls, "seed {seed}: {calls} calls");
    }
}

/// Sets, maps, sums, texts and derived values.
#[test]
fn a_long_minimum_takes_calls_in_step_with_its_size_or_fewer() {
    let calls = |problem: &Problem| {
        let run = problem.shrink(0).expect(problem.name);
        assert!(run.at_minimum, "{}: {}", problem.name, run.seen);
        run.calls
    };
    for (small, large) in long::problems::<50>().iter().zip(&long::problems::<200>()) {
        let (few, many) = (calls(small), calls(large));
        assert!(many <= 4 * few && many < 2_000, "{}: {few} and then {many} calls", small.name);
    }
}

#[test]
fn a_set_of_100_is_fully_shrunk() {
    ends_within(1_000, any::<BTreeSet<u32>>(), |set| set.len() >= 100, (0..100).collect());
}

#[test]
fn a_derived_value_of_1_000_elements_is_shrunk_in_few_calls() {
    let mut problems = long::problems::<1_000>();
    problems.retain(|problem| problem.name == "long_order");
    let run = problems[0].shrink(0).unwrap();
    assert!(run.at_minimum && run.calls < 200, "{} calls", run.calls);
}

#[test]
fn a_text_of_40_kb_is_shrunk_in_few_calls() {
    let texts = strings().len(..=80_000);
    ends_within(500, &texts, |text| text.len() >= 40_000, "\u{10000}".repeat(10_000));
}

struct Stack {
    limit: usize,
    keys: Vec<u16>,
    pushed: Pool<u16>,
}

#[state_machine]
impl Stack {
    #[rule]
    fn pop(&mut self) {
        self.keys.pop();
    }

    #[rule(key = self.pushed.pick())]
    fn find(&mut self, key: u16) {
        _ = self.keys.contains(&key);
    }

    #[rule]
    fn push(&mut self, key: u16) {
        self.keys.push(key);
        self.pushed.add(key);
        assert!(self.keys.len() < self.limit);
    }
}

/// Each call runs the whole machine, so the time is in step with the size only if the calls are few.
#[test]
fn a_machine_of_ten_times_the_steps_takes_about_as_many_calls() {
    for limit in [100, 1_000] {
        let calls = calls_to_shrink(0, |case| {
            case.run_machine(Stack { limit, keys: Vec::new(), pushed: Pool::new() });
        });
        assert!(calls < 400, "{limit} steps: {calls} calls");
    }
}

#[test]
fn a_text_that_is_cut_within_a_character_is_shrunk_in_few_calls() {
    let minimum = format!("a{}", "\u{10000}".repeat(250));
    let is_cut = |text: &String| text.len() > 1_000 && !text.is_char_boundary(1_000);
    ends_within(1_000, matching(r"\PC*"), is_cut, minimum);
}

/// Two long texts have to keep a common start, which must not be one character over and over.
#[test]
fn two_texts_that_are_compared_in_chunks_are_shrunk_in_few_calls() {
    const CHUNK: usize = 400;
    /// Should compare the second chunks, but takes the first chunk of `right` again.
    fn starts_alike(left: &[u8], right: &[u8]) -> bool {
        left[..CHUNK] == right[..CHUNK] && left[CHUNK..2 * CHUNK] == right[..CHUNK]
    }
    let texts = matching(r"\PC*");
    for seed in 0..2 {
        let mut last = (String::new(), String::new());
        let calls = calls_to_shrink(seed, |case| {
            last = (case.draw(&texts), case.draw(&texts));
            if let (Some(left), Some(right)) =
                (last.0.as_bytes().get(..2 * CHUNK), last.1.as_bytes().get(..2 * CHUNK))
            {
                assert!(left != right || starts_alike(left, right));
            }
        });
        let chars: Vec<_> = last.0.chars().chain(last.1.chars()).collect();
        let rows = chars.chunk_by(|a, b| a == b).count();
        assert!(calls < 2_000 && chars.len() <= 404 && rows <= 12, "{calls} calls for {last:?}");
    }
}
