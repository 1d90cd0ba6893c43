//! How choices become schedules and workloads. Stored failures and tokens depend on every line
//! here: a change to one is a change of format.

use crate::tasks::interleaving;
use gainsay::linearizability::{Clients, Model};
use gainsay::threads;
use shuttle::rand::{RngCore, thread_rng};
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use std::time::Duration;
use support::choices;
use support::golden::whole_case;

#[test]
fn a_step_counts_round_the_runnable_tasks_from_the_last_one() {
    let schedule = choices![2, 0, 1, 1, 0, 0, 0];
    let written =
        whole_case(choices![], &[("schedule", schedule)], |case| interleaving(case, "abc", 2));
    assert_eq!(written, "ccabba");
}

#[test]
fn the_simplest_schedule_switches_after_a_hundred_steps() {
    let streams = [("schedule", choices![0].repeat(204))];
    let written = whole_case(choices![], &streams, |case| interleaving(case, "ab", 101));
    assert_eq!(written, ["a".repeat(100), "b".repeat(100), "ab".into()].concat());
}

#[test]
fn threads_are_scheduled_as_tasks_are_and_have_a_stream_of_random_numbers() {
    let written = Arc::new(Mutex::new(String::new()));
    let write = |name: char, written: Arc<Mutex<String>>| {
        for _ in 0..2 {
            written.lock().unwrap().push(name);
            shuttle::thread::sleep(Duration::ZERO);
        }
    };
    let shared = written.clone();
    let run = move || {
        let other = shared.clone();
        let other = threads::spawn(move || write('b', other));
        write('a', shared);
        other.join();
        thread_rng().next_u64()
    };
    let streams = [("schedule", choices![1, 1, 1, 1]), ("rand", choices![77])];
    assert_eq!(whole_case(choices![], &streams, |case| case.run_threads(run)), 77);
    assert_eq!(*written.lock().unwrap(), "abab");
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Silent;

impl Model for Silent {
    type Operation = char;
    type Reply = ();

    fn apply(&mut self, _: &char) {}
}

#[test]
fn a_workload_is_a_list_of_operations_each_after_its_client() {
    let workload = choices![4, 3, 'a', 0, 'b', 1, 'c', 3, 'd'];
    let performed = Rc::new(RefCell::new(String::new()));
    whole_case(workload, &[("schedule", choices![0, 0, 0])], |case| {
        let perform = async |log: &Rc<RefCell<String>>, name: &char| log.borrow_mut().push(*name);
        Clients::new(Silent, 'a'..='z').check_tasks(case, || performed.clone(), perform);
    });
    assert_eq!(performed.take(), "bcad");
}
