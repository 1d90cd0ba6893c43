//! Counts the executions and the CPU time until the first failure, alike for both tools.
//!
//! Each process adds a line to the file in `METER_FILE`, since a hunt takes several. Without that
//! variable nothing is counted.

use cpu_time::ProcessTime;
use std::cell::Cell;
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::{env, thread};

thread_local!(static METER: Meter = Meter::new());

struct Meter {
    executions: Cell<u64>,
    /// How many this process may make.
    limit: u64,
    has_reported: Cell<bool>,
}

/// Runs `check` as one execution. Past the limit in `METER_LIMIT` it fails, which ends the search.
pub fn execute(check: impl FnOnce()) {
    struct ReportsPanic;
    impl Drop for ReportsPanic {
        fn drop(&mut self) {
            if thread::panicking() {
                report_failure();
            }
        }
    }
    METER.with(|meter| {
        if meter.executions.get() == meter.limit {
            meter.report("missed");
            panic!("the limit of executions is reached");
        }
        meter.executions.set(meter.executions.get() + u64::from(!meter.has_reported.get()));
    });
    let _guard = ReportsPanic;
    check();
}

/// For a tool that does not unwind.
pub fn report_failure() {
    METER.with(|meter| meter.report("found"));
}

impl Meter {
    fn new() -> Meter {
        let lines = env::var_os("METER_FILE").and_then(|file| fs::read_to_string(file).ok());
        let executions = |line: &str| line.split(' ').nth(1)?.parse::<u64>().ok();
        let earlier: u64 = lines.unwrap_or_default().lines().filter_map(executions).sum();
        let limit = env::var("METER_LIMIT").map_or(u64::MAX, |it| it.parse().expect("a count"));
        Meter { executions: Cell::new(0), limit: limit - earlier, has_reported: Cell::new(false) }
    }

    fn report(&self, ending: &str) {
        if let (false, Some(file)) = (self.has_reported.replace(true), env::var_os("METER_FILE")) {
            let seconds = ProcessTime::now().as_duration().as_secs_f64();
            let file = OpenOptions::new().create(true).append(true).open(file);
            file.and_then(|mut file| {
                writeln!(file, "{ending} {} {seconds}", self.executions.get())
            })
            .expect("the meter's file can be written");
        }
    }
}

impl Drop for Meter {
    fn drop(&mut self) {
        self.report("paused");
    }
}
