//! Machines, doubles, functions, schedules and nested properties give the same report from a child.

use crate::{is_set, run, survived};
use gainsay::prelude::*;
use gainsay::tasks::{spawn, yield_now};
use gainsay::{Answers, Function, Pool};
use gainsay_engine::Tape;
use gainsay_engine::tape::{Journal, JournalReader, Update};
use std::cell::Cell;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

fn fail_if(condition: bool) {
    if condition && is_set("CRASH") {
        std::process::exit(3);
    }
    assert!(!condition);
}

struct Files {
    is_full: Answers<bool>,
    opened: u32,
    open: Pool<u32>,
}

#[state_machine]
impl Files {
    #[rule]
    fn open(&mut self) {
        self.opened += 1;
        self.open.add(self.opened);
    }

    /// While the pool is empty, the step is dropped after it has opened a stream.
    #[rule(file = self.open.pick())]
    fn write(&mut self, keeps: Function<u8, bool>, file: u32) {
        fail_if(keeps.call(0) && file > 1 && self.is_full.next_for(file));
    }
}

#[given]
#[settings(seed = 1, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_combined_machine(case: &mut Case) {
    let is_full = case.answers("is_full", any::<bool>());
    case.run_machine(Files { is_full, opened: 0, open: Pool::new() });
}

#[given]
#[settings(seed = 1, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_combined_tasks(case: &mut Case) {
    async fn increment(counter: Rc<Cell<u32>>) {
        let read = counter.get();
        yield_now().await;
        counter.set(read + 1);
    }
    let counter = Rc::new(Cell::new(0));
    case.run_tasks(async {
        let other = spawn(increment(counter.clone()));
        increment(counter.clone()).await;
        other.await;
    });
    fail_if(counter.get() != 2);
}

#[given(outer = 0..1_000)]
#[settings(seed = 1, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_combined_nested(outer: u32) {
    gainsay::target("size", outer);
    Property::new("inner").check(|case| fail_if(case.draw(any::<bool>()) && outer >= 10));
}

#[test]
fn a_panic_and_a_crash_in_a_child_shrink_to_the_same_case_as_without_one() {
    for name in ["machine", "tasks", "nested"] {
        let subject = &format!("subject_combined_{name}");
        let here = survived(run(subject, &[]));
        let in_child = survived(run(subject, &[("GAINSAY_ISOLATE", "1")]));
        let crashed = survived(run(subject, &[("GAINSAY_ISOLATE", "1"), ("CRASH", "1")]));
        for printed in [in_child, crashed.says("made its process exit")] {
            assert_eq!(printed.token(), here.token(), "{}\n{}", printed.text, here.text);
        }
    }
}

/// Gives each update straight to a reader.
struct Reading(Arc<Mutex<JournalReader>>, Option<(String, usize)>);

impl Journal for Reading {
    fn write(&mut self, update: Update<'_>) {
        self.0.lock().unwrap().read(self.1.clone(), &update.encode()).unwrap();
    }

    fn for_stream(&self, name: &str, opened_at: usize) -> Box<dyn Journal> {
        Box::new(Reading(self.0.clone(), Some((name.to_owned(), opened_at))))
    }

    fn erase(&mut self) {
        self.0.lock().unwrap().erase(&self.1.as_ref().unwrap().0);
    }
}

#[test]
fn a_stream_that_a_rejected_attempt_opened_leaves_the_journal() {
    let reader = Arc::new(Mutex::new(JournalReader::default()));
    let mut tape = Tape::default();
    tape.begin_fresh(1, 0, gainsay_engine::tape::Focus::None);
    tape.set_journal(Some(Box::new(Reading(reader.clone(), None))));
    tape.stream("kept");
    let checkpoint = tape.checkpoint();
    tape.stream("rejected").lock().as_mut().unwrap().boolean();
    tape.forget(&checkpoint);
    tape.finish();
    tape.write_journal();
    assert_eq!(tape.choices().streams.len(), 1);
    assert_eq!(reader.lock().unwrap().choices(), tape.choices());
}
