//! Health checks: their names, their levels, and what they say.

use gainsay_engine::MAX_CHOICES;
use gainsay_engine::health::{Finding, LARGEST_SIMPLEST_CASE};
use gainsay_engine::tape::{MAX_DEPTH, MAX_DRAWS};
use gainsay_engine::trace::Place;
use std::fmt;

/// A sign that a passing property tested less than it seems to have.
///
/// ```
/// use gainsay::{HealthCheck, prelude::*};
///
/// let outcome = Property::new("rare").no_database().run(|case| {
///     assume(case.draw(0..1000) % 10 == 3);
/// });
/// assert_eq!(outcome.warnings()[0].check(), Some(HealthCheck::FilterTooMuch));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HealthCheck {
    /// `assume` or a filter discarded over 80% of attempts, or a state machine never took a step.
    FilterTooMuch,
    /// Over 5% of cases went past the limits on choices or nesting.
    TooLarge,
    /// The generators took over 100 ms a case.
    TooSlow,
    /// Even the simplest case has over 10,000 choices.
    LargeSimplestCase,
    /// The search gave up with fewer valid cases than were asked for.
    TooFewCases,
}

impl HealthCheck {
    pub(crate) const ALL: [HealthCheck; 5] = [
        HealthCheck::FilterTooMuch,
        HealthCheck::TooLarge,
        HealthCheck::TooSlow,
        HealthCheck::LargeSimplestCase,
        HealthCheck::TooFewCases,
    ];

    /// Its name in settings and warnings, such as `filter_too_much`.
    ///
    /// ```
    /// assert_eq!(gainsay::HealthCheck::TooSlow.name(), "too_slow");
    /// ```
    pub fn name(self) -> &'static str {
        match self {
            HealthCheck::FilterTooMuch => "filter_too_much",
            HealthCheck::TooLarge => "too_large",
            HealthCheck::TooSlow => "too_slow",
            HealthCheck::LargeSimplestCase => "large_simplest_case",
            HealthCheck::TooFewCases => "too_few_cases",
        }
    }
}

/// What a health check does when it fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HealthLevel {
    Allow,
    Warn,
    Deny,
}

impl HealthLevel {
    pub(crate) const ALL: [HealthLevel; 3] =
        [HealthLevel::Allow, HealthLevel::Warn, HealthLevel::Deny];

    pub(crate) fn name(self) -> &'static str {
        match self {
            HealthLevel::Allow => "allow",
            HealthLevel::Warn => "warn",
            HealthLevel::Deny => "deny",
        }
    }
}

/// The level of each check, where one is set.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Levels([Option<HealthLevel>; HealthCheck::ALL.len()]);

impl Levels {
    pub(crate) fn all(level: HealthLevel) -> Levels {
        Levels([Some(level); HealthCheck::ALL.len()])
    }

    pub(crate) fn get(&self, check: HealthCheck) -> Option<HealthLevel> {
        self.0[check as usize]
    }

    pub(crate) fn set(&mut self, check: HealthCheck, level: HealthLevel) {
        self.0[check as usize] = Some(level);
    }

    pub(crate) fn over(self, lower: Levels) -> Levels {
        Levels(std::array::from_fn(|index| self.0[index].or(lower.0[index])))
    }
}

/// Something that does not fail a property but should be known: a health check that fired, or
/// trouble with the database. `Display` gives it as `check` prints it.
///
/// ```
/// use gainsay::{HealthCheck, prelude::*};
///
/// let outcome = Property::new("rare").no_database().run(|case| {
///     assume(case.draw(0..1000) % 10 == 3);
/// });
/// let warning = &outcome.warnings()[0];
/// assert_eq!(warning.check(), Some(HealthCheck::FilterTooMuch));
/// assert!(warning.to_string().starts_with("gainsay: warning: filter_too_much"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub(crate) check: Option<HealthCheck>,
    pub(crate) place: Option<Place>,
    pub(crate) text: String,
}

impl Warning {
    /// The health check that fired, if that is what this is.
    pub fn check(&self) -> Option<HealthCheck> {
        self.check
    }

    /// A warning that comes from no health check.
    pub(crate) fn at(place: impl Into<Place>, text: String) -> Warning {
        Warning { check: None, place: Some(place.into()), text }
    }

    /// The warning for what the engine found in a run of the property `title` at `place`.
    pub(crate) fn of(finding: Finding, title: &str, mut place: Place) -> Warning {
        let percent = |part: u64, whole: u64| part * 100 / whole;
        let (check, cause, remedy) = match finding {
            Finding::FilterTooMuch { site, discarded, attempts } => {
                place = site.into();
                (
                    HealthCheck::FilterTooMuch,
                    format!(
                        "{discarded} of {attempts} attempts ({}%) were discarded",
                        percent(discarded, attempts)
                    ),
                    "Build valid values directly, with a narrower range, `map` or `flat_map`, and filter less.",
                )
            }
            Finding::NoSteps { machine } => (
                HealthCheck::FilterTooMuch,
                format!("no rule of `{machine}` ran to its end in any case"),
                "Let some rule run in the first state: check each `when`, `assume`, filter and pool that it needs.",
            ),
            Finding::TooLarge { too_large, attempts } => (
                HealthCheck::TooLarge,
                format!("{too_large} of {attempts} cases went past {}", limits()),
                BOUND_IT,
            ),
            Finding::TooSlow { per_case } => (
                HealthCheck::TooSlow,
                format!("the generators took {} ms a case", per_case.as_millis()),
                "Make smaller values, or move slow set-up out of the generators.",
            ),
            Finding::LargeSimplestCase { choices } => (
                HealthCheck::LargeSimplestCase,
                match choices {
                    Some(choices) => format!(
                        "the simplest case has {choices} choices, over {LARGEST_SIMPLEST_CASE}"
                    ),
                    None => format!("the simplest case goes past {}", limits()),
                },
                "A failure could not be made small. Lower the least lengths, and put an alternative that does not recurse first.",
            ),
            Finding::TooFewCases { valid, wanted } => (
                HealthCheck::TooFewCases,
                format!("only {valid} of {wanted} cases were valid when the search gave up"),
                "Discard fewer cases, or ask for fewer.",
            ),
        };
        let name = check.name();
        let text = format!(
            "{name} in `{title}`: {cause}\n  at {place}\n  {remedy}\n  \
             To allow it: #[settings(allow({name}))], or GAINSAY_HEALTH={name}=allow"
        );
        Warning { check: Some(check), place: Some(place), text }
    }
}

pub(crate) const BOUND_IT: &str = "Bound the generator with `.len(..)` or `recursive`, and check that its loops and recursion end. Keep a large array directly in a `Box`, `Rc` or `Arc`.";

pub(crate) fn limits() -> String {
    format!(
        "the limits of {MAX_CHOICES} choices, {MAX_DRAWS} draws, {MAX_DEPTH} nested draws or half of the thread's stack"
    )
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "gainsay: warning: {}", self.text)
    }
}
