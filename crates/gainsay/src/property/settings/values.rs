//! The values of settings, and how text turns into them. An `Err` says what was expected.

use crate::report::warning::{HealthCheck, HealthLevel, Levels};
use crate::report::wording::shortened;
use crate::run::usage_error::misuse;
use gainsay_engine::vecs::ToVec;
use std::ffi::OsStr;
use std::path::PathBuf;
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

/// `text` without the blanks and quotation marks that `cmd.exe` or an env file leave around it.
pub(super) fn unquoted(text: &str) -> &str {
    let text = text.trim();
    let within = |mark| text.strip_prefix(mark)?.strip_suffix(mark);
    within('"').or_else(|| within('\'')).map_or(text, str::trim)
}

pub(super) fn duration(text: &str) -> Result<Duration, String> {
    // In lower case, since humantime takes `10M` for ten months.
    let duration = humantime::parse_duration(&text.to_lowercase()).ok();
    (duration.filter(|duration| !duration.is_zero()))
        .ok_or_else(|| "a time above zero with its unit, such as 500ms, 1.5s or 10m".into())
}

/// A time limit, or none for `off`.
pub(super) fn limit(text: &str) -> Result<Option<Duration>, String> {
    if is_off(text) {
        return Ok(None);
    }
    duration(text).map(Some).map_err(|expected| format!("{expected}, or \"off\""))
}

/// A seed, or none for `random`.
pub(super) fn seed(text: &str) -> Result<Option<u64>, String> {
    if text.eq_ignore_ascii_case("random") {
        return Ok(None);
    }
    number(text).map(Some).map_err(|expected| format!("{expected}, or \"random\""))
}

/// A comma or a blank is taken only between groups of three digits: `1,5` may be a fraction or a list.
pub(super) fn number(text: &str) -> Result<u64, String> {
    let groups = text.split(|mark: char| mark == ',' || mark.is_whitespace()).collect_vec();
    let is_clear = groups[1..].iter().all(|group| group.len() == 3)
        && (groups.len() == 1 || matches!(groups[0].len(), 1..=3) && !text.starts_with('0'));
    (groups.concat().replace('_', "").parse().ok().filter(|_| is_clear))
        .ok_or_else(|| format!("a whole number from 0 to {}", u64::MAX))
}

pub(super) fn count(text: &str) -> Result<u64, String> {
    number(text)
        .ok()
        .filter(|&count| count > 0)
        .ok_or_else(|| "a whole number above zero, such as 1000 or 1,000".into())
}

/// The file that a `database` setting names, or none if it turns the database off. An `Err` says
/// what to give in its place.
pub fn database_file(setting: &OsStr) -> Result<Option<PathBuf>, String> {
    let Some(text) = setting.to_str().map(unquoted) else { return Ok(Some(setting.into())) };
    if is_off(text) || text == ":memory:" {
        Ok(None)
    } else if text.is_empty() || switch(text).is_ok() {
        Err("the path of a file, or \"off\"".to_owned())
    } else if text.split(['/', '\\']).next() == Some("~") {
        Err("the path in full, since only a shell expands `~`".to_owned())
    } else {
        Ok(Some(text.into()))
    }
}

/// Capitals do not matter, and `-` may stand for `_`.
pub(super) fn named<T: Copy>(
    text: &str,
    all: &[T],
    name: fn(T) -> &'static str,
) -> Result<T, String> {
    Ok(all[position_among(text, &all.map_to_vec(|&value| name(value)))?])
}

fn position_among(text: &str, names: &[&str]) -> Result<usize, String> {
    let typed = text.trim().to_lowercase().replace('-', "_");
    names.iter().position(|name| *name == typed).ok_or_else(|| one_of(&typed, names))
}

/// What to give in the place of `typed`: the nearest name first, if any is near.
pub(super) fn one_of(typed: &str, names: &[&str]) -> String {
    const LEAST_LIKENESS: f64 = 0.75;
    let all = format!("one of {}", names.join(", "));
    match nearest(typed, names, LEAST_LIKENESS) {
        Some(nearest) => format!("the nearest valid name, `{nearest}`, or {all}"),
        None => all,
    }
}

/// The name that is most like `typed`, on a scale from 0 to 1.
pub(super) fn nearest<'a>(typed: &str, names: &[&'a str], least_likeness: f64) -> Option<&'a str> {
    let typed = shortened(typed, 100).to_lowercase();
    let likenesses = names.iter().map(|&name| (strsim::jaro_winkler(&typed, name), name));
    let (likeness, name) = likenesses.max_by(|a, b| a.0.total_cmp(&b.0))?;
    (likeness >= least_likeness).then_some(name)
}

pub(super) fn switch(text: &str) -> Result<bool, String> {
    match text.to_lowercase().as_str() {
        "1" | "true" | "yes" | "on" | "enabled" => Ok(true),
        "0" | "false" | "no" | "off" | "disabled" | "none" => Ok(false),
        _ => Err("true or false (1 or 0)".into()),
    }
}

fn is_off(text: &str) -> bool {
    switch(text) == Ok(false)
}

/// The items of a list, which may end in a comma.
fn items(text: &str) -> impl Iterator<Item = &str> {
    text.strip_suffix(',').unwrap_or(text).split(',')
}

pub(super) fn verbosity(text: &str) -> Result<Verbosity, String> {
    named(text, &Verbosity::ALL, Verbosity::name)
}

pub(super) fn phases(text: &str) -> Result<Vec<Phase>, String> {
    let mut phases = Vec::new();
    for name in items(text) {
        phases.push(named(name, &Phase::ALL, Phase::name)?);
    }
    Ok(phases)
}

/// A list of `level` for all checks and `check=level` for one. The later item wins.
pub(super) fn health(text: &str) -> Result<Levels, String> {
    let level = |text| named(text, &HealthLevel::ALL, HealthLevel::name);
    let mut levels = Levels::default();
    for item in items(text) {
        match item.split_once('=') {
            Some((check, text)) => {
                levels.set(named(check, &HealthCheck::ALL, HealthCheck::name)?, level(text)?)
            }
            None => levels = Levels::all(level(item)?),
        }
    }
    Ok(levels)
}
