//! `case.answers`.

use crate::{assert_shrinks_to, panic_of, property, trace};
use gainsay::{Answers, prelude::*};
use std::thread;

fn faults() -> impl Generator<Value = Result<(), u8>> + Send {
    any::<bool>().map(|fails| if fails { Err(1) } else { Ok(()) })
}

#[test]
fn shrinking_keeps_the_fewest_faults() {
    let minimum = [
        "read reply 1 = Ok(())",
        "write reply 1 = Ok(())",
        "read reply 2 = Ok(())",
        "write reply 2 = Err(1)",
    ];
    assert_shrinks_to(&minimum, |case| {
        let (read, write) = (case.answers("read", faults()), case.answers("write", faults()));
        let results = [read.next(), write.next(), read.next(), write.clone().next()];
        assert!(results[3].is_ok() && results.iter().any(Result::is_ok));
    });
}

#[test]
fn a_step_is_deleted_with_its_replies() {
    struct Client(Answers<u8>, u32);

    #[state_machine]
    impl Client {
        #[rule]
        fn ping(&mut self) {
            self.0.next();
        }

        #[rule]
        fn fetch(&mut self) {
            self.1 += u32::from(self.0.next() > 100);
            assert!(self.1 < 2);
        }
    }
    let minimum =
        ["client.fetch();", "server reply 1 = 101", "client.fetch();", "server reply 2 = 101"];
    assert_shrinks_to(&minimum, |case| {
        let server = case.answers("server", 0..=255);
        case.run_machine(Client(server, 0));
    });
}

#[test]
fn what_one_double_or_key_draws_does_not_change_another() {
    let replies = |others: usize| {
        let mut replies = Vec::new();
        let outcome = property(3).cases(5).run(|case| {
            let (noisy, quiet) = (case.answers("a", any::<u64>()), case.answers("b", any::<u64>()));
            for _ in 0..others {
                noisy.next();
                quiet.next_for("other");
            }
            replies.push([quiet.next(), quiet.next_for("mine"), case.draw(any())]);
        });
        assert!(outcome.failures().is_empty());
        replies
    };
    assert_eq!(replies(0), replies(9));
    assert!(replies(0).as_flattened().iter().any(|&reply| reply != 0));
}

#[test]
fn threads_that_share_a_double_replay_alike() {
    let outcome = property(0).run(|case| {
        let load = case.answers("load", 0..100u32);
        let workers = ["x", "y"].map(|name| {
            let load = load.clone();
            thread::spawn(move || (0..3).map(|_| load.next_for(name)).max())
        });
        let [x, y] = workers.map(|worker| worker.join().unwrap());
        assert!(x < Some(10) || y < Some(20));
    });
    let failure = &outcome.failures()[0];
    let mut faults = failure.values();
    faults.retain(|line| !line.ends_with("= 0"));
    faults.sort();
    assert!(!failure.is_flaky(), "{outcome}");
    assert_eq!(faults, [r#"load["x"] reply 3 = 10"#, r#"load["y"] reply 3 = 20"#]);
}

#[test]
fn shrinking_does_not_depend_on_which_key_asks_first() {
    let mut calls = 0_u32;
    for seed in 0..10 {
        let mut faults = trace(seed, |case| {
            let load = case.answers("load", 0..100u32);
            let mut limits = [("x", 10), ("y", 20)];
            calls += 1;
            limits.rotate_left(calls.count_ones() as usize % 2);
            let highest = |key| (0..3).map(|_| load.next_for(key)).max();
            assert_ne!(limits.map(|(key, limit)| highest(key) >= Some(limit)), [true; 2]);
        });
        faults.retain(|line| !line.ends_with("= 0"));
        faults.sort();
        assert_eq!(faults, [r#"load["x"] reply 3 = 10"#, r#"load["y"] reply 3 = 20"#]);
    }
}

#[test]
fn two_doubles_of_one_name_are_told_apart() {
    assert_shrinks_to(&["disk reply 1 = 0", "disk#2 reply 1 = 5"], |case| {
        let disks = [(); 2].map(|()| case.answers("disk", 0..10));
        assert!(disks.map(|disk| disk.next())[1] < 5);
    });
}

#[test]
fn a_handle_that_outlives_its_case_is_a_usage_error() {
    let mut kept: Option<Answers<u8>> = None;
    let in_a_later_case = panic_of(|| {
        let _ = property(0).run(|case| {
            kept.get_or_insert_with(|| case.answers("clock", any())).next();
        });
    });
    let after_the_run = panic_of(|| _ = kept.unwrap().next_for(1));
    for message in [in_a_later_case, after_the_run] {
        assert!(
            message.contains("`clock` was asked for a reply after its case had ended"),
            "{message}"
        );
        assert_eq!(message.matches("tests/stateful/doubles.rs").count(), 2, "{message}");
    }
}
