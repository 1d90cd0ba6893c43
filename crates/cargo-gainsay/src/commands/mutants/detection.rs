//! Runs every property on one mutant, and notes which of them detect it.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::{Deserialize, Serialize};

use super::keep;
use super::stand_in::{Baseline, Instructions};
use crate::audit::{self, AuditedProperty, TestEnding, TestRequest};
use crate::cargo::TestBinary;
use crate::exit::{Exit, Result};
use crate::output;

/// Begins the line of a mutant's log that holds its detections.
const MARK: &str = "gainsay-detections: ";

/// cargo-mutants has the same options. Here they are for each property, so that one which hangs does
/// not hide the others.
#[derive(Args, Clone, Serialize, Deserialize)]
#[command(next_help_heading = "Timeouts, for one property on one mutant")]
pub struct Timeouts {
    /// How long it may run [default: a multiple of its time with no mutant]
    #[arg(long, short, value_name = "SECONDS", value_parser = seconds)]
    pub timeout: Option<Duration>,
    /// That multiple
    #[arg(long, value_name = "N", default_value = "5", value_parser = positive)]
    #[arg(conflicts_with = "timeout")]
    timeout_multiplier: f64,
    /// The least that the default is
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    #[arg(env = "CARGO_MUTANTS_MINIMUM_TEST_TIMEOUT")]
    minimum_test_timeout: Duration,
}

fn positive(text: &str) -> std::result::Result<f64, String> {
    let number = text.parse().ok().filter(|number| *number > 0.0);
    number.ok_or_else(|| "give a number that is more than zero".to_owned())
}

fn seconds(text: &str) -> std::result::Result<Duration, String> {
    Duration::try_from_secs_f64(positive(text)?).map_err(|error| error.to_string())
}

impl Timeouts {
    fn of(&self, audited: &AuditedProperty) -> Duration {
        let multiple = audited.time.as_secs_f64() * self.timeout_multiplier;
        let multiple = Duration::try_from_secs_f64(multiple).unwrap_or(Duration::MAX);
        self.timeout.unwrap_or(multiple.max(self.minimum_test_timeout))
    }
}

/// A property that failed on a mutant, or did not end in time.
#[derive(Serialize, Deserialize)]
pub struct Detection {
    pub property: String,
    /// `None` for a timeout.
    pub kill: Option<Kill>,
}

#[derive(Serialize, Deserialize)]
pub struct Kill {
    /// How many cases ran, the failing one included. `None` if the test failed outside the property.
    pub cases: Option<u64>,
    /// A database with just the failing case, if that may be worth keeping.
    pub case: Option<PathBuf>,
}

/// Prints the detections, which puts them in the mutant's log.
pub(super) fn run_properties(
    instructions: &Instructions,
    baseline: &Baseline,
    binaries: &[TestBinary],
) -> Result {
    let detections = audit::on_all_cores(&baseline.properties, |(audited, _)| {
        audited
            .request(binaries)
            .map_or(Ok(None), |request| run_property(instructions, audited, request))
    })?;
    let detections: Vec<_> = detections.into_iter().flatten().collect();
    let line = serde_json::to_string(&detections).map_err(std::io::Error::from)?;
    output::print_line(format!("\n{MARK}{line}"))?;
    Ok(Exit::found_if(!detections.is_empty()))
}

pub fn read_from_log(log: &str) -> Option<Vec<Detection>> {
    serde_json::from_str(log.lines().rev().find_map(|line| line.strip_prefix(MARK))?).ok()
}

fn run_property(
    instructions: &Instructions,
    audited: &AuditedProperty,
    request: TestRequest<'_>,
) -> Result<Option<Detection>> {
    let property = audited.name.clone();
    let request = TestRequest { timeout: Some(instructions.timeouts.of(audited)), ..request };
    let mut run = instructions.audit.run(request)?;
    match audited.ending_in(&run) {
        TestEnding::Passed => return Ok(None),
        TestEnding::TimedOut => return Ok(Some(Detection { property, kill: None })),
        TestEnding::Failed => output::status(format!("{property} failed:\n{}", run.output)),
    }
    // Only a process that outlives the crash can tell which case it was.
    if run.has_died_in(&property) {
        let isolated = instructions.audit.run(TestRequest { isolates: true, ..request })?;
        if audited.ending_in(&isolated) == TestEnding::Failed {
            run = isolated;
        }
    }
    let cases = run.cases(&property);
    let is_hard = instructions.easy_cases.zip(cases).is_some_and(|(easy, cases)| cases > easy);
    let case = if is_hard {
        keep::save_failing_case(&run, &property, &instructions.scratch)?
    } else {
        None
    };
    Ok(Some(Detection { property, kill: Some(Kill { cases, case }) }))
}
