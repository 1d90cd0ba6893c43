//! Sharing a hunt's time and cores among the tests.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::path::Path;
use std::process::ExitStatus;
use std::rc::Rc;
use std::thread;
use std::time::{Duration, Instant};

use tempfile::{NamedTempFile, TempPath};

use super::account::{TEST_FAILED, account};
use super::pace::Pace;
use super::progress::Progress;
use super::totals::Totals;
use crate::cargo::TestBinary;
use crate::exit::{CliError, Result};
use crate::output::{RED, YELLOW};
use crate::running_test::RunningTest;
use crate::text::{indented, printable};

/// A test's first turn is short, so that shallow failures everywhere come before deep ones.
const FIRST_TURN: Duration = Duration::from_millis(500);

/// A shorter turn would mostly be spent starting the process.
const SHORTEST_TURN: Duration = Duration::from_millis(50);

/// `GAINSAY_TIME` is given in whole milliseconds, and may not be zero.
const LEAST_TIME: Duration = Duration::from_millis(1);

/// How often the running tests are looked at.
const POLL: Duration = Duration::from_millis(5);

/// How often their logs are read, to show the progress.
const REFRESH: Duration = Duration::from_millis(250);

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
    pace: Pace,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Waiting,
    /// It is in its first turn, so it may be an ordinary test.
    Unknown,
    /// It may always start another turn, so several cores can work on it at once.
    Property,
    Finished,
}

impl<'a> HuntedTest<'a> {
    pub fn new(binary: &'a TestBinary, test: &'a str) -> Self {
        Self { binary, test, stage: Stage::Waiting, properties: 1, pace: Pace::default() }
    }
}

/// One run of one test.
struct TestTurn {
    hunted: usize,
    seed: u64,
    started: Instant,
    planned: Duration,
    /// Whether it repeats, in isolation, a turn whose process died.
    is_repeat: bool,
    process: RunningTest,
    /// Where a guided search keeps the case that it is running. A repeat runs that case first.
    running_case: Rc<TempPath>,
}

struct TurnScheduler<'a> {
    tests: Vec<HuntedTest<'a>>,
    limits: HuntLimits,
    database: &'a Path,
    totals: Totals,
    progress: Progress,
    /// Those that have been shown.
    warnings: HashSet<String>,
}

pub fn hunt(tests: Vec<HuntedTest<'_>>, limits: HuntLimits, database: &Path) -> Result<Totals> {
    let (totals, progress) = (Totals::default(), Progress::new(limits.time, database));
    let mut schedule =
        TurnScheduler { tests, limits, database, totals, progress, warnings: HashSet::new() };
    let (start, mut turns, mut next_refresh) = (Instant::now(), Vec::new(), Duration::ZERO);
    loop {
        schedule.totals.elapsed = start.elapsed();
        while turns.len() < limits.jobs
            && let Some(turn) = schedule.start_next(&turns)?
        {
            turns.push(turn);
        }
        if turns.is_empty() {
            break;
        }
        if schedule.totals.elapsed >= next_refresh {
            next_refresh = schedule.totals.elapsed + REFRESH;
            schedule.show(&turns);
        }
        thread::sleep(POLL);

        let out_of_grace = start.elapsed() > limits.time.saturating_add(limits.grace);
        for mut turn in std::mem::take(&mut turns) {
            match turn.process.try_wait()? {
                None if !out_of_grace => turns.push(turn),
                status if turn.is_repeat => schedule.end_repeat(&turn, status)?,
                status => turns.extend(schedule.end(&turn, status)?),
            }
        }
        // What a failed test's other turns might find is the same failure again.
        let is_moot = |turn: &mut TestTurn| {
            !turn.is_repeat && schedule.tests[turn.hunted].stage == Stage::Finished
        };
        turns.extract_if(.., is_moot).for_each(|turn| _ = schedule.totals.add(&turn.process.log()));
    }
    schedule.progress.finish(&schedule.totals);
    let not_reached = schedule.tests.iter().filter(|hunted| hunted.stage == Stage::Waiting).count();
    Ok(Totals { not_reached, ..schedule.totals })
}

impl TurnScheduler<'_> {
    fn start_next(&mut self, running: &[TestTurn]) -> Result<Option<TestTurn>> {
        let left = self.limits.time.saturating_sub(self.totals.elapsed);
        if left < SHORTEST_TURN.min(self.limits.time / 2) {
            return Ok(None);
        }
        let can_start = |it: &HuntedTest<'_>| matches!(it.stage, Stage::Waiting | Stage::Property);
        // One that is waiting has no lead, and so goes first.
        let ready = self.tests.iter().enumerate().filter(|(_, it)| can_start(it));
        let Some((index, next)) = ready.min_by(|a, b| a.1.pace.lead().total_cmp(&b.1.pace.lead()))
        else {
            return Ok(None);
        };
        let open = self.tests.iter().filter(|it| it.stage != Stage::Finished);
        let paces: Vec<_> = open.map(|it| it.pace).collect();
        let owed = running.iter().map(|turn| turn.planned.saturating_sub(turn.started.elapsed()));
        let jobs = self.limits.jobs;
        let free =
            left.saturating_mul(jobs.try_into().unwrap_or(u32::MAX)).saturating_sub(owed.sum());
        let time = match next.stage {
            // Half of a fair share, which leaves time for those that run over.
            Stage::Waiting => free.div_f64(2.0 * paces.len() as f64).min(FIRST_TURN),
            _ => next.pace.next_turn(&paces, free, jobs),
        };
        let (time, hunted) = (time.min(left).max(SHORTEST_TURN), &mut self.tests[index]);
        hunted.pace.begin_turn(time);
        if hunted.stage == Stage::Waiting {
            hunted.stage = Stage::Unknown;
        }
        self.start(index, RandomState::new().hash_one(index), time, None).map(Some)
    }

    /// Shows the totals as they would be if the `running` turns ended now.
    fn show(&mut self, running: &[TestTurn]) {
        let mut totals = self.totals.clone();
        running.iter().for_each(|turn| _ = totals.add(&turn.process.log()));
        self.progress.show(&totals);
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
        let HuntedTest { binary, test, stage, properties, .. } = self.tests[hunted];
        let each = (time / if is_repeat { 1 } else { properties }).max(LEAST_TIME);
        let process = RunningTest::start(binary, test, |command| {
            command.env("GAINSAY_DATABASE", self.database).env("GAINSAY_SEED", seed.to_string());
            command.env("GAINSAY_TIME", format!("{}ms", each.as_millis()));
            // A blind hunt need replay the corpus only once.
            command.envs((stage != Stage::Unknown).then_some(("GAINSAY_CORPUS_TIME", "off")));
            command.env(variable, &*running_case);
            command.env_remove("GAINSAY_CASES").envs(is_repeat.then_some(("GAINSAY_ISOLATE", "1")));
        })?;
        Ok(TestTurn {
            hunted,
            seed,
            started: Instant::now(),
            planned: time,
            is_repeat,
            process,
            running_case,
        })
    }

    /// Takes note of a turn that has ended, or that is being stopped if there is no `status`.
    /// Gives its repeat, if its process died before it could store the case.
    fn end(&mut self, turn: &TestTurn, status: Option<ExitStatus>) -> Result<Option<TestTurn>> {
        let log = turn.process.log();
        let since_new_edge = self.totals.add(&log).map(|time| time.elapsed().unwrap_or_default());
        // It has had no chance of a new edge, and needs a longer turn.
        let since_new_edge = log.is_behind.then_some(Duration::ZERO).or(since_new_edge);
        for warning in log.warnings.iter().filter(|&it| self.warnings.insert(it.clone())) {
            self.progress.print(&format!("{YELLOW}warning:{YELLOW:#} {}\n", printable(warning)))?;
        }
        let hunted = &mut self.tests[turn.hunted];
        hunted.pace.end_turn(turn.planned, turn.started.elapsed(), since_new_edge);
        let passed = status.is_some_and(|status| status.success());
        match hunted.stage {
            Stage::Finished => return Ok(None),
            Stage::Unknown if !log.begun.is_empty() => {
                hunted.properties = log.begun.len().try_into().unwrap_or(u32::MAX);
                hunted.stage = Stage::Property;
            }
            Stage::Waiting | Stage::Unknown | Stage::Property => {}
        }
        if passed && log.has_more {
            return Ok(None);
        }

        let (can_isolate, is_property) =
            (hunted.binary.uses_libtest, hunted.stage == Stage::Property);
        hunted.stage = Stage::Finished;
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
        self.totals.failing.extend(log.unpassed());
        let account = indented(&account(&turn.process, turn.seed, status));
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
            _ => account(&turn.process, turn.seed, status),
        };
        let (name, account) = (printable(&binary.full_name(test)), indented(&account));
        self.progress.print(&format!("{RED}ISOLATED{RED:#} {name}\n{account}\n"))
    }
}

fn temporary_file() -> Result<TempPath> {
    let file = NamedTempFile::new().map(NamedTempFile::into_temp_path);
    file.map_err(|error| CliError::cannot("write in", &std::env::temp_dir(), error))
}
