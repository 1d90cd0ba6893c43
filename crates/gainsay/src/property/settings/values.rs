//! The values of settings, and how text turns into them. An `Err` says what was expected.

use crate::report::warning::{HealthCheck, HealthLevel, Levels};
use crate::run::context::misuse;
use std::time::Duration;

/// A part of a run, which [`Property::phases`](crate::Property::phases) can leave out.
///
/// ```
/// use gainsay::{Phase, Property};
///
/// let regressions_only = Property::new("parser").phases([Phase::Explicit, Phase::Stored]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// Run the `#[example]`s.
    Explicit,
    /// Replay the examples in the database.
    Stored,
    /// Generate new cases.
    Search,
    /// Make a failure simpler.
    Shrink,
    /// Find out which parts of a failure matter.
    Explain,
}

impl Phase {
    pub(crate) const ALL: [Phase; 5] =
        [Phase::Explicit, Phase::Stored, Phase::Search, Phase::Shrink, Phase::Explain];

    fn name(self) -> &'static str {
        match self {
            Phase::Explicit => "explicit",
            Phase::Stored => "stored",
            Phase::Search => "search",
            Phase::Shrink => "shrink",
            Phase::Explain => "explain",
        }
    }
}

/// How much a property says. Each level adds to the one before.
///
/// ```
/// use gainsay::{Property, Verbosity};
///
/// let property = Property::new("parser").verbosity(Verbosity::Verbose);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Verbosity {
    /// Failures and warnings.
    Quiet,
    /// The progress of a long shrinking, and that a run was exhaustive. The default.
    Normal,
    /// A failure as it was before shrinking, values and tokens of any length, and a line for a pass.
    Verbose,
    /// Every case of the search, with its values.
    Trace,
}

impl Verbosity {
    const ALL: [Verbosity; 4] =
        [Verbosity::Quiet, Verbosity::Normal, Verbosity::Verbose, Verbosity::Trace];

    fn name(self) -> &'static str {
        match self {
            Verbosity::Quiet => "quiet",
            Verbosity::Normal => "normal",
            Verbosity::Verbose => "verbose",
            Verbosity::Trace => "trace",
        }
    }
}

/// A length of time: a [`Duration`], or text such as `"500ms"`, `"30s"` or `"1h 30m"`.
///
/// ```
/// use gainsay::{IntoDuration, Property};
///
/// fn soak(time: impl IntoDuration) -> Property {
///     Property::new("soak").time(time)
/// }
///
/// let (short, long) = (soak(std::time::Duration::from_secs(5)), soak("1h 30m"));
/// ```
#[expect(private_bounds, reason = "it seals the trait")]
pub trait IntoDuration: ToDuration {}

/// The workings of [`IntoDuration`].
pub(crate) trait ToDuration: Sized {
    #[track_caller]
    fn into_duration(self) -> Duration;
}

impl IntoDuration for Duration {}
impl IntoDuration for &str {}

impl ToDuration for Duration {
    fn into_duration(self) -> Duration {
        if self.is_zero() {
            misuse("a time of zero leaves no time to run. Give a longer one.".into());
        }
        self
    }
}

impl ToDuration for &str {
    fn into_duration(self) -> Duration {
        match duration(self) {
            Ok(duration) => duration,
            Err(expected) => misuse(format!("{self:?} is not a time. Give {expected}.")),
        }
    }
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    let duration = humantime::parse_duration(text).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| "a time above zero with its unit, such as 500ms, 30s or 10m".into())
}

pub(super) fn number(text: &str) -> Result<u64, String> {
    text.replace('_', "").parse().map_err(|_| format!("a whole number from 0 to {}", u64::MAX))
}

pub(super) fn count(text: &str) -> Result<u64, String> {
    number(text)
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| "a whole number above zero, such as 1000".into())
}

pub(super) fn named<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    all.iter().copied().find(|&value| name(value) == text.trim()).ok_or_else(|| {
        let names: Vec<_> = all.iter().map(|&value| name(value)).collect();
        one_of(text.trim(), &names)
    })
}

/// What to give in the place of `typed`: the nearest name first, if any is near.
pub(super) fn one_of(typed: &str, names: &[&str]) -> String {
    const LEAST_LIKENESS: f64 = 0.75;
    let typed: String = typed.chars().take(100).flat_map(char::to_lowercase).collect();
    let likenesses = names.iter().map(|name| (strsim::jaro_winkler(&typed, name), name));
    let all = format!("one of {}", names.join(", "));
    match likenesses.max_by(|a, b| a.0.total_cmp(&b.0)) {
        Some((LEAST_LIKENESS.., nearest)) => {
            format!("the nearest valid name, `{nearest}`, or {all}")
        }
        _ => all,
    }
}

pub(super) fn switch(text: &str) -> Result<bool, String> {
    match text {
        "1" | "true" => Ok(true),
        "0" | "false" => Ok(false),
        _ => Err("true or false (1 or 0)".into()),
    }
}

pub(super) fn verbosity(text: &str) -> Result<Verbosity, String> {
    named(text, &Verbosity::ALL, Verbosity::name)
}

pub(super) fn phases(text: &str) -> Result<Vec<Phase>, String> {
    text.split(',').map(|name| named(name, &Phase::ALL, Phase::name)).collect()
}

/// A list of `level` for all checks and `check=level` for one. The later item wins.
pub(super) fn health(text: &str) -> Result<Levels, String> {
    let level = |text| named(text, &HealthLevel::ALL, HealthLevel::name);
    let mut levels = Levels::default();
    for item in text.split(',') {
        match item.split_once('=') {
            Some((check, text)) => {
                levels.set(named(check, &HealthCheck::ALL, HealthCheck::name)?, level(text)?)
            }
            None => levels = Levels::all(level(item)?),
        }
    }
    Ok(levels)
}
