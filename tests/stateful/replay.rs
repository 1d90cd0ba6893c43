//! Replays of runs: from choices, from the example database, and after a crash.

use crate::property;
use gainsay::{Answers, Pool, prelude::*};
use std::hash::{DefaultHasher, Hash, Hasher};
use support::{Run, Sandbox};

struct Queue<const MAX_STEPS: usize> {
    jobs: Pool<usize>,
    is_busy: Answers<bool>,
}

#[state_machine(max_steps = MAX_STEPS)]
impl<const MAX_STEPS: usize> Queue<MAX_STEPS> {
    #[rule]
    fn add(&mut self) {
        self.jobs.add(self.jobs.len());
    }

    #[rule(job = self.jobs.pick())]
    fn run(&self, job: usize) {
        assert!(job < 7 || !self.is_busy.next());
    }
}

#[given]
#[ignore = "run by the tests beside it"]
fn subject_queue(case: &mut Case) {
    let (jobs, is_busy) = (Pool::new(), case.answers("is_busy", any()));
    if std::env::var_os("FEWER_STEPS").is_some() {
        case.run_machine(Queue::<3> { jobs, is_busy });
    } else {
        case.run_machine(Queue::<100> { jobs, is_busy });
    }
}

#[test]
fn a_stored_run_is_replayed_whole_after_max_steps_is_lowered() {
    let sandbox = Sandbox::default();
    let shorter = || sandbox.test("subject_queue").env("FEWER_STEPS", "1").run();
    shorter().passed();
    let trace = "    queue.add();\n".repeat(8) + "    queue.run(7);\n    is_busy reply 1 = true\n";
    sandbox.test("subject_queue").run().failed().says_once(&format!("\n\n{trace}"));
    shorter().failed().says("replayed from").says_once(&format!("\n\n{trace}"));
}

/// Takes every way in which a step can be dropped or cut short, and hashes all that it is given.
struct Tangle {
    ids: Pool<u16>,
    server: Answers<u8>,
    seen: DefaultHasher,
}

#[state_machine(max_steps = 20)]
impl Tangle {
    #[rule(ids = vecs(any()).len(..3))]
    fn make(&mut self, ids: Vec<u16>, goes_on: bool) {
        self.ids.extend(ids);
        assume(goes_on);
        self.server.next().hash(&mut self.seen);
    }

    #[rule(id = self.ids.pick().filter(|id| id % 2 == 0), when = id % 3 == 1)]
    fn remove(&mut self, id: u16) {
        self.ids.remove(&id);
        id.hash(&mut self.seen);
    }

    #[rule(ids = options(vecs(self.ids.pick())))]
    fn read(&mut self, ids: Option<Vec<u16>>, case: &mut Case, text: String) {
        (ids, text, case.draw(vecs(self.ids.pick()))).hash(&mut self.seen);
    }
}

impl Tangle {
    fn digest(case: &mut Case) -> u64 {
        let server = case.answers("server", any());
        let mut tangle = Tangle { ids: Pool::new(), server, seen: DefaultHasher::new() };
        case.run_machine(&mut tangle);
        case.draw(any::<u8>()).hash(&mut tangle.seen);
        tangle.seen.finish()
    }
}

#[test]
fn a_run_replays_exactly_whatever_steps_were_dropped() {
    for seed in 0..40 {
        let outcome = property(seed).cases(2_000).shrink_calls(60).run(|case| {
            assert_ne!(Tangle::digest(case) % 40, seed);
        });
        let failure = &outcome.failures()[0];
        assert!(failure.token().is_some() && !failure.is_flaky(), "{outcome}");
    }
}

#[test]
fn a_fuzzer_may_give_a_machine_any_bytes() {
    let mut completed = 0;
    let outcome = property(0).cases(100).run(|case| {
        let input = case.draw(bytes().len(..300));
        let digests = [(); 2].map(|()| {
            let mut digest = None;
            gainsay::fuzz(&input, |case| digest = Some(Tangle::digest(case)));
            digest
        });
        assert_eq!(digests[0], digests[1]);
        completed += u32::from(digests[0].is_some());
    });
    assert!(outcome.failures().is_empty(), "{outcome}");
    assert!(completed >= 50, "only {completed} inputs were cases");
}

#[derive(Default)]
struct Heap(Pool<u8>);

#[state_machine(max_steps = 30)]
impl Heap {
    #[rule(size = 0..10)]
    fn allocate(&mut self, size: u8) {
        self.0.add(size);
    }

    #[rule(size = self.0.pick())]
    fn free(&mut self, size: u8) {
        if size >= 5 && self.0.len() > 1 {
            std::process::exit(3);
        }
    }
}

#[given]
#[settings(isolate = true, explain = false)]
#[ignore = "run by the tests beside it"]
fn subject_heap(case: &mut Case) {
    case.run_machine(Heap::default());
}

#[test]
fn a_run_that_ends_the_process_shrinks_in_isolation() {
    let report = Sandbox::default().test("subject_heap").env("GAINSAY_SEED", "1").run().failed();
    report.says_once("\n\n    heap.allocate(0);\n    heap.allocate(5);\n    heap.free(5);\n");
}
