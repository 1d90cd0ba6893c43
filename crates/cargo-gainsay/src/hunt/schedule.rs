//! Sharing a hunt's time and cores among the tests.

use std::collections::VecDeque;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::ExitStatus;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempPath};

use super::progress::{Progress, Totals};
use crate::cargo::TestBinary;
use crate::exit::{CliError, Result};
use crate::job::Job;
use crate::output::{RED, YELLOW};
use crate::text::{indented, printable};

/// A test's first turn is short, so that shallow failures everywhere come before deep ones.
const FIRST_TURN: Duration = Duration::from_millis(500);

/// The longest turn: a blind search has long reached its full sizes, and a guided one goes on from its
/// corpus in the next.
const LONGEST_TURN: Duration = Duration::from_secs(30);

/// A shorter turn would mostly be spent starting the process.
const SHORTEST_TURN: Duration = Duration::from_millis(50);

/// `GAINSAY_TIME` is given in whole milliseconds, and may not be zero.
const LEAST_TIME: Duration = Duration::from_millis(1);

/// How often the running tests are looked at.
const POLL: Duration = Duration::from_millis(5);

/// Lines shown of the output of a test that failed with no report.
const LINES_SHOWN: usize = 20;

/// The exit code of libtest when a test has failed.
const TEST_FAILED: i32 = 101;

#[derive(Clone, Copy)]
pub struct HuntLimits {
    pub time: Duration,
    pub grace: Duration,
    pub jobs: usize,
}

/// A test that is being hunted.
pub struct HuntedTest<'a> {
    binary: &'a TestBinary,
    test: &'a str,
    stage: Stage,
    /// How many properties it runs, each of which takes the time that a turn names.
    properties: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    /// It has not ended a turn yet, so it may be an ordinary test.
    Unknown,
    Property,
    Finished,
}

impl<'a> HuntedTest<'a> {
    pub fn new(binary: &'a TestBinary, test: &'a str) -> Self {
        Self { binary, test, stage: Stage::Unknown, properties: 1 }
    }
}

/// One run of one test.
struct TestTurn {
    hunted: usize,
    seed: u64,
    /// Whether it repeats, in isolation, a turn whose process died.
    is_repeat: bool,
    job: Job,
    /// Where a guided search keeps the case that it is running. A repeat runs that case first.
    running_case: Rc<TempPath>,
}

struct TurnQueue<'a> {
    tests: Vec<HuntedTest<'a>>,
    /// Who is next. A property is always in here, so several cores can work on it at once.
    queue: VecDeque<usize>,
    limits: HuntLimits,
    database: &'a Path,
    totals: Totals,
    progress: Progress,
}

pub fn hunt(tests: Vec<HuntedTest<'_>>, limits: HuntLimits, database: &Path) -> Result<Totals> {
    let queue = (0..tests.len()).collect();
    let progress = Progress::new(limits.time);
    let mut schedule =
        TurnQueue { tests, queue, limits, database, totals: Totals::default(), progress };
    let (start, mut turns) = (Instant::now(), Vec::new());
    loop {
        schedule.totals.elapsed = start.elapsed();
        while turns.len() < limits.jobs
            && let Some(turn) = schedule.start_next()?
        {
            turns.push(turn);
        }
        if turns.is_empty() {
            break;
        }
        schedule.progress.show(&schedule.totals);
        thread::sleep(POLL);

        let out_of_grace = start.elapsed() > limits.time.saturating_add(limits.grace);
        for mut turn in std::mem::take(&mut turns) {
            match turn.job.try_wait()? {
                None if !out_of_grace => turns.push(turn),
                status if turn.is_repeat => schedule.end_repeat(&turn, status)?,
                status => turns.extend(schedule.end(&turn, status)?),
            }
        }
        // What a failed test's other turns might find is the same failure again.
        turns.retain(|turn| turn.is_repeat || schedule.tests[turn.hunted].stage != Stage::Finished);
    }
    let not_reached = schedule.tests.iter().filter(|hunted| hunted.stage == Stage::Unknown).count();
    Ok(Totals { not_reached, ..schedule.totals })
}

impl TurnQueue<'_> {
    fn start_next(&mut self) -> Result<Option<TestTurn>> {
        let left = self.limits.time.saturating_sub(self.totals.elapsed);
        if left < SHORTEST_TURN.min(self.limits.time / 2) {
            return Ok(None);
        }
        // Half of a fair share, which leaves time to even out turns that run over.
        let share =
            left.div_f64((2.0 * self.queue.len() as f64 / self.limits.jobs as f64).max(1.0));
        let Some(index) = self.queue.pop_front() else {
            return Ok(None);
        };
        let hunted = &mut self.tests[index];
        let longest = if hunted.stage == Stage::Unknown { FIRST_TURN } else { LONGEST_TURN };
        let time = share.clamp(SHORTEST_TURN, longest) / hunted.properties;
        if hunted.stage == Stage::Property {
            self.queue.push_back(index);
        }

        self.start(index, RandomState::new().hash_one(index), time, None).map(Some)
    }

    /// A turn, which is a repeat if it is given the turn that `died`.
    fn start(
        &self,
        hunted: usize,
        seed: u64,
        time: Duration,
        died: Option<&TestTurn>,
    ) -> Result<TestTurn> {
        let is_repeat = died.is_some();
        let (variable, running_case) = match died {
            Some(died) => ("GAINSAY_HUNT_FIRST_CASE", died.running_case.clone()),
            None => ("GAINSAY_HUNT_RUNNING_CASE", Rc::new(temporary_file()?)),
        };
        let HuntedTest { binary, test, .. } = self.tests[hunted];
        let job = Job::start(binary, test, |command| {
            command.env("GAINSAY_DATABASE", self.database).env("GAINSAY_SEED", seed.to_string());
            command.env("GAINSAY_TIME", format!("{}ms", time.max(LEAST_TIME).as_millis()));
            command.env(variable, &*running_case);
            command.env_remove("GAINSAY_CASES").envs(is_repeat.then_some(("GAINSAY_ISOLATE", "1")));
        })?;
        Ok(TestTurn { hunted, seed, is_repeat, job, running_case })
    }

    /// Takes note of a turn that has ended, or that is being stopped if there is no `status`.
    /// Gives its repeat, if its process died before it could store the case.
    fn end(&mut self, turn: &TestTurn, status: Option<ExitStatus>) -> Result<Option<TestTurn>> {
        let log = turn.job.log();
        self.totals.add(&log);
        for warning in log.warnings.iter().filter(|&it| self.totals.warnings.insert(it.clone())) {
            self.progress.print(&format!("{YELLOW}warning:{YELLOW:#} {}\n", printable(warning)))?;
        }
        let hunted = &mut self.tests[turn.hunted];
        let passed = status.is_some_and(|status| status.success());
        match hunted.stage {
            Stage::Finished => return Ok(None),
            Stage::Unknown if !log.begun.is_empty() => {
                self.totals.properties += log.begun.len();
                hunted.properties = log.begun.len().try_into().unwrap_or(u32::MAX);
                hunted.stage = Stage::Property;
                self.queue.push_back(turn.hunted);
            }
            Stage::Unknown | Stage::Property => {}
        }
        if passed && log.has_more {
            return Ok(None);
        }

        let (can_isolate, is_property) =
            (hunted.binary.uses_libtest, hunted.stage == Stage::Property);
        hunted.stage = Stage::Finished;
        self.queue.retain(|index| *index != turn.hunted);
        let name = printable(&hunted.binary.full_name(hunted.test));
        if passed {
            return Ok(None);
        } else if !is_property {
            let why = "it runs no property, and did not pass";
            return self
                .progress
                .print(&format!("{YELLOW}skipped{YELLOW:#} {name}: {why}\n\n"))
                .map(|()| None);
        }
        self.totals.failed += 1;
        let account = indented(&account(turn, status));
        self.progress.print(&format!("{RED}FAILED{RED:#} {name}\n{account}\n"))?;
        // Half of the grace is left for shrinking.
        let time = self.limits.grace / 2;
        let has_died = status.is_some_and(|status| status.code() != Some(TEST_FAILED));
        (has_died && can_isolate)
            .then(|| self.start(turn.hunted, turn.seed, time, Some(turn)))
            .transpose()
    }

    fn end_repeat(&self, turn: &TestTurn, status: Option<ExitStatus>) -> Result<()> {
        let HuntedTest { binary, test, .. } = self.tests[turn.hunted];
        let account = match status {
            Some(status) if status.success() => {
                "It did not die again in the time given.".to_owned()
            }
            _ => account(turn, status),
        };
        let (name, account) = (printable(&binary.full_name(test)), indented(&account));
        self.progress.print(&format!("{RED}ISOLATED{RED:#} {name}\n{account}\n"))
    }
}

fn temporary_file() -> Result<TempPath> {
    let file = NamedTempFile::new().map(NamedTempFile::into_temp_path);
    file.map_err(|error| CliError::cannot("write in", &std::env::temp_dir(), error))
}

/// How a property's turn went wrong.
fn account(turn: &TestTurn, status: Option<ExitStatus>) -> String {
    let output = turn.job.output();
    let lines: Vec<_> =
        output.trim().lines().filter(|line| !gainsay::__cli::github::is_ours(line)).collect();
    let report = lines.iter().rposition(|line| line.starts_with("Property `"));
    let shown = lines[report.unwrap_or(lines.len().saturating_sub(LINES_SHOWN))..].join("\n");
    let seed = turn.seed;
    let account = match status {
        Some(status) if status.code() == Some(TEST_FAILED) => shown,
        Some(status) => format!("{shown}\nThe process died ({status}), with GAINSAY_SEED={seed}."),
        None => format!(
            "{shown}\nIt was still running after the time and the grace, with GAINSAY_SEED={seed}, \
             and was stopped. To find and store a case that hangs, give the property a `timeout`."
        ),
    };
    account.trim_start().to_owned()
}
