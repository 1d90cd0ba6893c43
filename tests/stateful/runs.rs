//! Which runs the search makes.

use crate::{assert_passes, property, trace};
use gainsay::prelude::*;

#[derive(Default)]
struct Stack {
    items: Vec<u8>,
    limit: usize,
    calls: [usize; 4],
}

#[state_machine]
impl Stack {
    #[rule(when = !self.items.is_empty())]
    fn pop(&mut self) {
        self.calls[0] += 1;
        self.items.pop();
    }

    #[rule]
    fn clear(&mut self) {
        self.calls[1] += 1;
        self.items.clear();
    }

    #[rule]
    fn reverse(&mut self) {
        self.calls[2] += 1;
        self.items.reverse();
    }

    #[rule]
    fn push(&mut self, item: u8) {
        self.calls[3] += 1;
        self.items.push(item);
        assert_ne!(self.items.len(), self.limit);
    }
}

#[test]
fn a_bug_that_needs_200_pushes_is_found() {
    for seed in 0..5 {
        let trace = trace(seed, |case| case.run_machine(Stack { limit: 200, ..Stack::default() }));
        assert_eq!(trace, ["stack.push(0);"; 200], "with seed {seed}");
    }
}

#[test]
fn a_bug_that_shows_only_in_a_pop_after_200_pushes_is_found() {
    struct Pile(usize);

    #[state_machine]
    impl Pile {
        #[rule]
        fn clear(&mut self) {
            self.0 = 0;
        }

        #[rule]
        fn push(&mut self) {
            self.0 += 1;
        }

        #[rule(when = self.0 > 0)]
        fn pop(&mut self) {
            assert!(self.0 < 200);
            self.0 -= 1;
        }
    }
    let finds = |&seed: &u64| {
        let outcome = property(seed).shrink_calls(1).run(|case| case.run_machine(Pile(0)));
        !outcome.failures().is_empty()
    };
    assert!((0..20).filter(finds).count() >= 17);
}

#[test]
fn a_bug_that_shows_only_when_a_large_state_is_emptied_is_found() {
    #[derive(Default)]
    struct Buffer {
        len: usize,
        has_grown: bool,
    }

    #[state_machine]
    impl Buffer {
        // Beside `push`, it runs too seldom to empty a large buffer.
        #[rule(when = self.len > 0)]
        fn pop(&mut self) {
            self.len -= 1;
            assert!(self.len > 0 || !self.has_grown);
        }

        #[rule(weight = 4)]
        fn push(&mut self) {
            self.len += 1;
            self.has_grown |= self.len > 100;
        }

        #[rule]
        fn look(&self) {}
    }
    for seed in 0..5 {
        let outcome =
            property(seed).shrink_calls(1).run(|case| case.run_machine(Buffer::default()));
        assert_eq!(outcome.failures().len(), 1, "with seed {seed}");
    }
}

#[test]
fn a_number_of_one_rule_never_becomes_a_length_of_another() {
    struct Mixer;

    #[state_machine(max_steps = 10)]
    impl Mixer {
        #[rule]
        fn list(&self, flags: Vec<bool>) {
            assert!(flags.len() < 100_000);
        }

        #[rule(number = compose(|source| source.draw(0..200_000)))]
        fn wrapped(&self, number: u32) {
            assert!(number < 150_000);
        }
    }
    for seed in 0..5 {
        let outcome = property(seed).run(|case| case.run_machine(Mixer));
        assert_eq!(outcome.failures().len(), 1, "{outcome}");
    }
}

#[test]
fn a_machine_that_never_takes_a_step_is_warned_of() {
    struct Vault;

    #[state_machine]
    impl Vault {
        #[rule(when = false)]
        fn open(&mut self) {}

        #[rule]
        fn force(&mut self) {
            gainsay::discard();
        }
    }
    let outcome = property(0).run(|case| {
        case.run_machine(Stack { limit: usize::MAX, ..Stack::default() });
        case.run_machine(Vault);
    });
    let [warning] = outcome.warnings() else { panic!("{outcome}") };
    assert_eq!(warning.check(), Some(gainsay::HealthCheck::FilterTooMuch));
    assert!(
        warning.to_string().contains("no rule of `Vault` ran to its end in any case"),
        "{warning}"
    );
}

#[test]
fn statistics_show_rules_that_never_ran() {
    struct Lamp;

    #[state_machine(max_steps = 5)]
    impl Lamp {
        #[rule]
        fn switch(&mut self) {}

        #[rule(when = false)]
        fn disabled(&mut self) {}

        #[rule]
        fn always_skipped(&mut self) {
            assume(false);
        }
    }
    let outcome = property(0).statistics(true).run(|case| case.run_machine(Lamp));
    assert!(outcome.statistics().cases_in("rules of Lamp", "switch") > 100, "{outcome}");
    let text = outcome.to_string();
    let never = text.lines().filter_map(|line| Some(line.trim().strip_prefix("never")?.trim()));
    assert_eq!(never.collect::<Vec<_>>(), ["always_skipped", "disabled"]);
    assert!(text.contains("steps of Lamp: 256 values from 0 to 5"), "{text}");
}

#[test]
fn most_runs_are_short_and_many_leave_rules_out() {
    let mut runs = Vec::new();
    assert_passes(|case| {
        let mut stack = Stack::default();
        case.run_machine(&mut stack);
        runs.push((stack.calls.iter().sum::<usize>(), stack.calls.contains(&0)));
    });
    runs.sort_unstable();
    assert!((5..40).contains(&runs[runs.len() / 2].0), "{runs:?}");
    runs.retain(|&(steps, _)| steps >= 20);
    let partial = runs.iter().filter(|&&(_, is_partial)| is_partial).count();
    assert!(partial > runs.len() / 5 && partial < runs.len(), "{runs:?}");
}

#[test]
fn max_steps_is_reached_and_never_passed() {
    struct Walk(usize);

    #[state_machine(max_steps = 7)]
    impl Walk {
        #[rule]
        fn step(&mut self, _stride: u8) {
            self.0 += 1;
        }
    }
    let mut longest = 0;
    let outcome = property(0).cases(2_000).run(|case| {
        let mut walk = Walk(0);
        case.run_machine(&mut walk);
        longest = longest.max(walk.0);
    });
    assert!(outcome.failures().is_empty());
    assert_eq!(longest, 7);
}

#[test]
fn a_run_ends_when_no_rule_can_run_and_later_draws_still_replay() {
    struct Door(bool);

    #[state_machine]
    impl Door {
        #[rule(when = self.0)]
        fn close(&mut self) {
            self.0 = false;
        }
    }
    for seed in 0..10 {
        let trace = trace(seed, |case| {
            let mut door = Door(true);
            case.run_machine(&mut door);
            assert!(case.draw(0..1000) < 100 || door.0);
        });
        assert!(
            matches!(&trace[..], [close, draw] if close == "door.close();" && draw.ends_with(" = 100")),
            "{trace:?}"
        );
    }
}
