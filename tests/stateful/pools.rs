//! Pools, and what shrinking does to the picks from them.

use crate::{assert_passes, assert_shrinks_to, property};
use gainsay::{Pool, prelude::*};
use std::collections::{BTreeMap, BTreeSet};

/// A file breaks at its third write.
#[derive(Default)]
struct Files {
    writes: Vec<u8>,
    open: Pool<usize>,
}

#[state_machine]
impl Files {
    #[rule]
    fn open(&mut self) {
        self.open.add(self.writes.len());
        self.writes.push(0);
    }

    #[rule(file = self.open.pick())]
    fn close(&mut self, file: usize) {
        assert!(self.open.remove(&file));
    }

    #[rule(file = self.open.pick())]
    fn write(&mut self, file: usize) {
        self.writes[file] += 1;
        assert!(self.writes[file] < 3 || self.writes.len() < 2);
    }
}

#[test]
fn steps_on_one_value_stay_together() {
    let write = "files.write(0);";
    let minimum = ["files.open();", "files.open();", write, write, write];
    assert_shrinks_to(&minimum, |case| case.run_machine(Files::default()));
}

#[derive(Default)]
struct Handles {
    open: Pool<usize>,
    used: Vec<usize>,
}

#[state_machine(max_steps = 6)]
impl Handles {
    #[rule]
    fn open(&mut self) {
        self.open.add(self.open.len());
    }

    #[rule(handle = self.open.pick())]
    fn touch(&mut self, handle: usize) {
        self.used.push(handle);
    }
}

#[test]
fn a_step_can_outlive_the_one_that_made_its_value() {
    let mut has_failed = false;
    let outcome = property(0).cases(50_000).run(|case| {
        let mut handles = Handles::default();
        case.run_machine(&mut handles);
        // Only shrinking may come to one handle, and nothing between that and three handles fails.
        let fails = match handles.open.len() {
            3 => handles.used == [0, 1, 2],
            1 => handles.used.len() == 3 && has_failed,
            _ => false,
        };
        has_failed |= fails;
        assert!(!fails);
    });
    let touch = "handles.touch(0);";
    assert_eq!(outcome.failures()[0].values(), ["handles.open();", touch, touch, touch]);
}

/// Each value and each pick has a tag, by which a test can follow them from replay to replay.
#[derive(Default)]
struct Tagged {
    values: Pool<(u64, bool)>,
    picks: Vec<(u64, (u64, bool))>,
}

#[state_machine]
impl Tagged {
    #[rule]
    fn make(&mut self, tag: u64) {
        self.values.extend([(tag, false), (tag, true)]);
    }

    #[rule(value = self.values.pick())]
    fn take(&mut self, tag: u64, value: (u64, bool)) {
        self.values.remove(&value);
        self.picks.push((tag, value));
    }
}

#[test]
fn deleting_steps_never_gives_a_later_step_another_value() {
    let mut deletions = 0;
    for seed in 0..10 {
        // The value of each pick in the first failing case.
        let mut found: Option<BTreeMap<u64, (u64, bool)>> = None;
        let outcome = property(seed).cases(5_000).shrink_calls(8).run(|case| {
            let mut tagged = Tagged::default();
            case.run_machine(&mut tagged);
            let picks: BTreeMap<_, _> = tagged.picks.iter().copied().collect();
            match &found {
                None => {
                    let targets: BTreeSet<_> = picks.values().collect();
                    let distinct = targets.len() == tagged.picks.len() && !picks.contains_key(&0);
                    if !distinct || picks.len() < 12 || picks.values().any(|value| value.0 == 0) {
                        return;
                    }
                    found = Some(picks.clone());
                }
                Some(first) => {
                    deletions += usize::from((1..first.len()).contains(&picks.len()));
                    // Shrinking also makes tags small, and then they say nothing.
                    for (tag, value) in
                        picks.iter().filter(|(tag, value)| **tag >= 100 && value.0 >= 100)
                    {
                        assert_eq!(first[tag], *value, "retargeted");
                    }
                }
            }
            assert!(picks.len() < 12);
        });
        assert_eq!(outcome.failures().len(), 1, "{outcome}");
    }
    assert!(deletions > 10, "{deletions}");
}

#[test]
fn an_empty_pool_disables_only_the_draws_that_reach_it() {
    #[derive(Default)]
    struct Keys {
        empty: Pool<u8>,
        fresh: u32,
    }

    #[state_machine]
    impl Keys {
        #[rule(_key = self.empty.pick().map(|key| key + 1))]
        fn direct(&mut self, _key: u8) {
            unreachable!("the pool is empty");
        }

        #[rule(keys = vecs(one_of((just(9), self.empty.pick()))))]
        fn nested(&mut self, keys: Vec<u8>) {
            assert!(keys.iter().all(|&key| key == 9));
            self.fresh += keys.len() as u32;
        }

        #[rule]
        fn in_the_body(&mut self, case: &mut Case) {
            case.draw(self.empty.pick());
            unreachable!("the pool is empty");
        }
    }
    let mut keys = Keys::default();
    assert_passes(|case| case.run_machine(&mut keys));
    assert!(keys.fresh > 0);
    assert_shrinks_to(&["keys.nested(vec![9, 9]);"], |case| {
        let mut keys = Keys::default();
        case.run_machine(&mut keys);
        assert!(keys.fresh < 2);
    });
}

#[test]
fn a_pool_may_start_full_and_outlive_a_run() {
    struct Seats {
        free: Pool<u8>,
        taken: Vec<u8>,
        may_add: bool,
    }

    #[state_machine(max_steps = 3)]
    impl Seats {
        #[rule(seat = 10..20, when = self.may_add)]
        fn add(&mut self, seat: u8) {
            self.free.add(seat);
        }

        #[rule(seat = self.free.pick())]
        fn take(&mut self, seat: u8) {
            self.free.remove(&seat);
            self.taken.push(seat);
        }
    }
    let minimum = ["seats.add(10);", "second run", "seats.take(1);", "seats.take(10);"];
    assert_shrinks_to(&minimum, |case| {
        let mut seats = Seats { free: (0..2).collect(), taken: Vec::new(), may_add: true };
        case.run_machine(&mut seats);
        let added = seats.free.iter().last().copied().filter(|&seat| seat >= 10);
        (seats.taken, seats.may_add) = (Vec::new(), false);
        note("second run");
        case.run_machine(&mut seats);
        assert!(
            !(seats.taken.contains(&1) && added.is_some_and(|seat| seats.taken.contains(&seat)))
        );
    });
}

#[test]
fn outside_a_machine_a_pool_is_a_list_to_select_from() {
    let mut pool: Pool<char> = "abcab".chars().collect();
    assert!(pool.remove(&'a') && !pool.remove(&'z'));
    assert_eq!(format!("{pool:?}"), "['b', 'c', 'b']");
    assert_eq!(property(0).find(pool.pick(), |_| true), Some('b'));
    assert_eq!(property(0).find(pool.pick(), |&letter| letter != 'b'), Some('c'));
}
