//! How a property runs. Each source of settings is a layer, and a higher layer wins.

mod environment;
mod ignored;
#[cfg_attr(not(feature = "profiles"), path = "no_profile.rs")]
mod profile;
mod threads;
mod unsupported;
mod values;

pub use threads::IntoThreads;
pub(crate) use threads::Threads;
pub use values::{IntoDuration, Phase, Verbosity, database_file};

use crate::property::platform::{HAS_DATABASE, HAS_PROCESSES};
use crate::report::warning::{HealthLevel, Levels};
use crate::run::threads::cores;
use crate::run::usage_error::{UsageError, misuse};
use gainsay_engine::Choices;
use gainsay_engine::token::Token;
use std::ffi::OsStr;
use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;
use std::time::Duration;

const DEFAULT_CASES: u64 = 256;

/// Far more than a failure of ordinary size needs. Being a count, it ends every run alike.
const DEFAULT_SHRINK_CALLS: u64 = 20_000;

/// The backstop for a slow body.
const DEFAULT_SHRINK_TIME: Duration = Duration::from_secs(60);

/// Enough for a few thousand entries of a quick body, without optimisation.
const DEFAULT_CORPUS_TIME: Duration = Duration::from_secs(1);

/// When the search ends: at whichever comes first. A layer that sets either sets both.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Budget {
    pub(crate) cases: Option<u64>,
    pub(crate) time: Option<Duration>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum DatabaseSetting {
    Off,
    /// From the workspace root, unless it is absolute.
    File(PathBuf),
}

impl DatabaseSetting {
    /// What a test's own code names.
    #[track_caller]
    pub(crate) fn named(name: impl Into<PathBuf>) -> DatabaseSetting {
        let name = name.into();
        match DatabaseSetting::read(name.as_os_str()) {
            Ok(database) => database,
            Err(expected) => misuse(format!("`database` cannot be {name:?}. Give {expected}.")),
        }
    }

    fn read(setting: &OsStr) -> Result<DatabaseSetting, String> {
        Ok(database_file(setting)?.map_or(DatabaseSetting::Off, DatabaseSetting::File))
    }
}

/// A failing case that a run is to shrink, in place of all else.
#[derive(Clone, Debug)]
pub(crate) enum Minimise {
    Choices(Choices),
    /// For `cargo gainsay minimise`.
    File {
        input: PathBuf,
        output: PathBuf,
    },
}

/// The settings that one source gives. `Some(None)` takes back what a lower layer set.
#[derive(Clone, Debug, Default)]
pub(crate) struct Layer {
    pub(crate) budget: Option<Budget>,
    pub(crate) seed: Option<Option<u64>>,
    pub(crate) database: Option<DatabaseSetting>,
    pub(crate) replay: Option<Token>,
    pub(crate) minimise: Option<Minimise>,
    pub(crate) samples: Option<PathBuf>,
    pub(crate) health: Levels,
    pub(crate) phases: Option<Vec<Phase>>,
    pub(crate) literals: Option<bool>,
    pub(crate) corpus_time: Option<Option<Duration>>,
    pub(crate) explain: Option<bool>,
    pub(crate) threads: Option<Threads>,
    pub(crate) max_failures: Option<usize>,
    pub(crate) shrink_calls: Option<u64>,
    pub(crate) shrink_time: Option<Duration>,
    pub(crate) deadline: Option<Option<Duration>>,
    pub(crate) isolate: Option<bool>,
    pub(crate) timeout: Option<Option<Duration>>,
    pub(crate) observe: Option<bool>,
    pub(crate) statistics: Option<bool>,
    pub(crate) verbosity: Option<Verbosity>,
    pub(crate) annotations: Option<bool>,
    /// Only `gainsay-proptest` sets it.
    pub(crate) is_uniform: bool,
}

impl Layer {
    /// A timeout implies isolation, unless that is turned off.
    pub(crate) fn isolates(&self) -> bool {
        self.isolate.unwrap_or(self.has_timeout())
    }

    fn has_timeout(&self) -> bool {
        self.timeout.flatten().is_some()
    }

    fn over(self, lower: Layer) -> Layer {
        Layer {
            // A timeout outranks an `isolate = false` below it.
            isolate: self.isolate.or(lower.isolate.filter(|&is_on| is_on || !self.has_timeout())),
            timeout: self.timeout.or(lower.timeout),
            budget: self.budget.or(lower.budget),
            seed: self.seed.or(lower.seed),
            database: self.database.or(lower.database),
            replay: self.replay.or(lower.replay),
            minimise: self.minimise.or(lower.minimise),
            samples: self.samples.or(lower.samples),
            health: self.health.over(lower.health),
            phases: self.phases.or(lower.phases),
            literals: self.literals.or(lower.literals),
            corpus_time: self.corpus_time.or(lower.corpus_time),
            explain: self.explain.or(lower.explain),
            threads: self.threads.or(lower.threads),
            max_failures: self.max_failures.or(lower.max_failures),
            shrink_calls: self.shrink_calls.or(lower.shrink_calls),
            shrink_time: self.shrink_time.or(lower.shrink_time),
            deadline: self.deadline.or(lower.deadline),
            observe: self.observe.or(lower.observe),
            statistics: self.statistics.or(lower.statistics),
            verbosity: self.verbosity.or(lower.verbosity),
            annotations: self.annotations.or(lower.annotations),
            is_uniform: self.is_uniform || lower.is_uniform,
        }
    }
}

/// How a property was started.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    /// An outermost `check`: it prints, and the environment overrides its settings.
    Test,
    /// An outermost `run` or `find`.
    Call,
    /// Within a case of another property.
    Nested,
}

/// What is said of a run.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Style {
    pub(crate) verbosity: Verbosity,
    pub(crate) statistics: bool,
    pub(crate) annotations: bool,
}

/// The settings of one run.
#[derive(Clone, Debug)]
pub(crate) struct Settings {
    pub(crate) role: Role,
    pub(crate) budget: Budget,
    pub(crate) seed: u64,
    pub(crate) is_seed_fixed: bool,
    pub(crate) database: Option<PathBuf>,
    pub(crate) replay: Option<Token>,
    pub(crate) minimise: Option<Minimise>,
    pub(crate) samples: Option<PathBuf>,
    pub(crate) health: Levels,
    phases: Vec<Phase>,
    pub(crate) literals: bool,
    /// `None` leaves the corpus alone.
    pub(crate) corpus_time: Option<Duration>,
    /// How many cases may run at once.
    pub(crate) threads: usize,
    /// Whether all threads but the property's own give way to other tests.
    pub(crate) shares_cores: bool,
    pub(crate) max_failures: usize,
    /// Otherwise every stored example runs, even after one has failed.
    pub(crate) stops_at_first_failure: bool,
    pub(crate) shrink_calls: u64,
    pub(crate) shrink_time: Duration,
    pub(crate) deadline: Option<Duration>,
    pub(crate) isolate: bool,
    /// Unless isolation is turned off in so many words, the corpus runs in a child process.
    pub(crate) may_isolate: bool,
    pub(crate) timeout: Option<Duration>,
    pub(crate) observe: bool,
    pub(crate) style: Style,
}

impl Settings {
    pub(crate) fn resolve(own: &Layer, role: Role) -> Result<Settings, UsageError> {
        if role == Role::Test {
            ignored::warn_once();
        }
        let layer = match role {
            Role::Test if own.database == Some(DatabaseSetting::Off) => {
                Layer { database: Some(DatabaseSetting::Off), ..environment::read()? }
                    .over(own.clone())
            }
            Role::Test => environment::read()?.over(own.clone()),
            Role::Call => own.clone().over(environment::read()?),
            // It is a part of the outer case, which must do the same each time and is what is stored.
            Role::Nested => own.clone().over(Layer {
                seed: Some(Some(0)),
                literals: Some(false),
                database: Some(DatabaseSetting::Off),
                ..Layer::default()
            }),
        };
        let layer = if role == Role::Nested { layer } else { layer.over(profile::read()?) };
        let layer = unsupported::leave_out(layer, role)?;
        let isolate = layer.isolates();
        let has_database = HAS_DATABASE && layer.database != Some(DatabaseSetting::Off);
        let mut phases = layer.phases.unwrap_or_else(|| Phase::ALL.to_vec());
        phases.retain(|&phase| phase != Phase::Explain || layer.explain != Some(false));
        Ok(Settings {
            role,
            budget: layer.budget.unwrap_or(Budget { cases: Some(DEFAULT_CASES), time: None }),
            seed: layer.seed.flatten().unwrap_or_else(fresh_seed),
            is_seed_fixed: layer.seed.flatten().is_some(),
            database: match layer.database {
                _ if !has_database => None,
                Some(DatabaseSetting::File(path)) => Some(path),
                _ => Some([".gainsay", "examples.db"].iter().collect()),
            },
            replay: layer.replay,
            minimise: layer
                .minimise
                .or_else(|| environment::minimise().filter(|_| role == Role::Test)),
            samples: layer.samples,
            health: layer.health.over(Levels::all(HealthLevel::Warn)),
            phases,
            literals: layer.literals != Some(false) && !layer.is_uniform,
            corpus_time: layer.corpus_time.unwrap_or(Some(DEFAULT_CORPUS_TIME)),
            threads: match layer.threads.unwrap_or(Threads::ONE) {
                Threads::Exactly(count) => count,
                Threads::Auto if role == Role::Nested => 1,
                Threads::Auto if isolate => cores::of_a_child(),
                Threads::Auto => cores::of_this_process(),
            },
            shares_cores: layer.threads == Some(Threads::Auto) && role != Role::Nested,
            max_failures: layer.max_failures.unwrap_or(1),
            stops_at_first_failure: false,
            shrink_calls: layer.shrink_calls.unwrap_or(DEFAULT_SHRINK_CALLS),
            shrink_time: layer.shrink_time.unwrap_or(DEFAULT_SHRINK_TIME),
            deadline: layer.deadline.flatten(),
            isolate,
            may_isolate: HAS_PROCESSES && layer.isolate != Some(false),
            timeout: layer.timeout.flatten().filter(|_| isolate),
            observe: has_database && layer.observe == Some(true),
            style: Style {
                verbosity: layer.verbosity.unwrap_or(Verbosity::Normal),
                statistics: layer.statistics == Some(true),
                annotations: layer.annotations != Some(false),
            },
        })
    }

    /// Whether to print, while it runs, what belongs to this level.
    pub(crate) fn shows(&self, level: Verbosity) -> bool {
        self.role == Role::Test && self.style.verbosity >= level
    }

    pub(crate) fn run_nothing(&mut self) {
        (self.phases, self.replay, self.database, self.observe) = (Vec::new(), None, None, false);
        self.minimise = None;
    }

    /// And leaves that failure as it was found.
    pub(crate) fn stop_at_first_failure(&mut self) {
        (self.max_failures, self.stops_at_first_failure) = (1, true);
        self.phases.retain(|phase| !matches!(phase, Phase::Shrink | Phase::Explain));
    }

    pub(crate) fn runs(&self, phase: Phase) -> bool {
        self.phases.contains(&phase)
    }
}

/// std keys each hasher from the system's randomness, and spares users a build of getrandom and libc.
fn fresh_seed() -> u64 {
    RandomState::new().hash_one(())
}
