//! What came of running a property.

use crate::Warning;
use crate::property::identity::ShellCommand;
use crate::property::settings::Style;
use crate::report::transcript::{self, Entry};
use crate::run::corpus::CorpusCounts;
use crate::run::insights::{Counts, Insights};
use gainsay_engine::search::Tally;
use gainsay_engine::trace::Place;
use gainsay_engine::vecs::{ToVec, position_in};
use std::time::Duration;

/// What came of [`Property::run`](crate::Property::run). `Display` gives the report.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("small").no_database().seed(7).run(|case| {
///     let n: u32 = case.draw(0..1000);
///     assert!(n < 10, "{n} is large");
/// });
/// assert_eq!(outcome.failures()[0].message(), "10 is large");
/// assert!(outcome.warnings().is_empty());
/// assert!(outcome.statistics().valid_cases() > 0);
/// assert_eq!(outcome.seed(), 7);
/// ```
#[derive(Clone, Debug)]
#[must_use = "`run` does not panic on a failure: look at the outcome, or call `check`"]
pub struct Outcome {
    pub(crate) title: String,
    /// Where the property is.
    pub(crate) place: Place,
    pub(crate) style: Style,
    pub(crate) seed: u64,
    /// How many cases could run at once, on which the cases of the seed depend.
    pub(crate) threads: usize,
    /// The command that runs the property again; empty unless it failed.
    pub(crate) command: ShellCommand,
    /// Whether it is a `#[given]` function, on which an `#[example]` can stand.
    pub(crate) takes_examples: bool,
    pub(crate) failures: Vec<Failure>,
    pub(crate) warnings: Vec<Warning>,
    pub(crate) statistics: Statistics,
}

impl Outcome {
    /// The distinct failures, in the order found. The property passed if there is none.
    pub fn failures(&self) -> &[Failure] {
        &self.failures
    }

    /// The health checks that fired, and any trouble with the database.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The counts of the run.
    pub fn statistics(&self) -> &Statistics {
        &self.statistics
    }

    /// The seed, which gives the same cases again.
    pub fn seed(&self) -> u64 {
        self.seed
    }
}

/// One way in which a property failed: on a case, or as a whole, as when no case was valid or a
/// denied health check fired.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("small").no_database().run(|case| {
///     assert!(case.draw(0..1000) < 10, "too large");
/// });
/// let failure = &outcome.failures()[0];
/// assert_eq!(failure.message(), "too large");
/// assert!(failure.values()[0].ends_with("= 10"));
/// assert!(failure.location().is_some_and(|place| place.starts_with(file!())));
/// assert!(failure.token().is_some() && !failure.is_flaky());
/// ```
#[derive(Clone, Debug)]
pub struct Failure {
    pub(crate) message: String,
    pub(crate) place: Option<Place>,
    pub(crate) case: Option<FailingCase>,
}

/// The case of a failure.
#[derive(Clone, Debug)]
pub(crate) struct FailingCase {
    pub(crate) provenance: Provenance,
    pub(crate) entries: Vec<Entry>,
    pub(crate) explanation: Explanation,
    /// How many choices it has, in streams too.
    pub(crate) choice_count: usize,
    /// `None` for an `#[example]` with values.
    pub(crate) token: Option<String>,
    /// The file that holds a token too long for a command line.
    pub(crate) token_file: Option<String>,
    pub(crate) flakiness: Option<String>,
    /// Sentences for the report, on anything unusual.
    pub(crate) remarks: Vec<String>,
    /// The database's file, if the case is in it.
    pub(crate) saved_in: Option<String>,
    pub(crate) backtrace: Option<String>,
}

/// What other cases showed about a failing one.
#[derive(Clone, Debug, Default)]
pub(crate) struct Explanation {
    /// By position in the case's entries: the text of the value, and what to say of it.
    pub(crate) comments: Vec<(usize, (String, String))>,
    /// The case as it was found, if that was asked for and is another.
    pub(crate) unshrunk: Option<Vec<Entry>>,
}

impl Explanation {
    /// Without the comments, if the final replay showed other values than they are about.
    pub(crate) fn of(mut self, entries: &[Entry]) -> Explanation {
        self.comments = self.comments.filter_to_vec(|(index, (text, _))| {
            entries.get(*index).is_some_and(|entry| entry.text == *text)
        });
        self
    }
}

/// Where a failing case came from.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Provenance {
    Example(Place),
    Token,
    /// A value from outside, which was taken back into choices. The text says where it was.
    Given(String),
    /// The database in this file.
    Stored(String),
    /// Which case of a corpus, as a phrase.
    Corpus(String),
    /// The search, as this case of the run.
    Search(u64),
    /// The shrinking of another failure.
    Shrinking,
}

impl Failure {
    /// The panic's message, the `Debug` text of the `Err`, or why the run failed as a whole.
    pub fn message(&self) -> &str {
        &self.message
    }

    /// Where it failed, as `file:line:column`.
    pub fn location(&self) -> Option<String> {
        self.place.as_ref().map(Place::to_string)
    }

    /// The lines of the report that show the case: `name = value`, and notes. They are whole,
    /// and have no comments.
    pub fn values(&self) -> Vec<String> {
        self.case.as_ref().map_or(Vec::new(), |case| transcript::lines(&case.entries).collect_vec())
    }

    /// The token that runs the case again, in `GAINSAY_REPLAY` or `#[example("..")]`.
    pub fn token(&self) -> Option<&str> {
        self.case.as_ref()?.token.as_deref()
    }

    /// Whether the same choices did not always end in the same way.
    pub fn is_flaky(&self) -> bool {
        self.case.as_ref().is_some_and(|case| case.flakiness.is_some())
    }
}

/// The counts of a run.
///
/// ```
/// use gainsay::prelude::*;
///
/// let outcome = Property::new("pairs").no_database().statistics(true).run(|case| {
///     let (a, b): (u8, u8) = case.draw((0..2, 0..2));
///     if a == b {
///         gainsay::event("equal");
///     }
///     gainsay::classify("sum", a + b);
///     gainsay::target("sum", a + b);
/// });
/// let counts = outcome.statistics();
/// assert!(counts.is_exhaustive());
/// assert_eq!((counts.valid_cases(), counts.discarded_cases(), counts.repeated_cases()), (4, 0, 0));
/// assert_eq!((counts.examples(), counts.shrink_calls()), (0, 0));
/// assert_eq!((counts.cases_with("equal"), counts.cases_in("sum", "1")), (2, 2));
/// assert_eq!(counts.best_score("sum"), Some(2.0));
/// ```
#[derive(Clone, Debug, Default)]
pub struct Statistics {
    pub(crate) tally: Tally,
    pub(crate) examples: u64,
    /// How many entries its corpus has, if it has any, and how much of it ran.
    pub(crate) corpus: Option<(usize, CorpusCounts)>,
    pub(crate) shrink_calls: u64,
    pub(crate) shrinking: Duration,
    pub(crate) insights: Insights,
}

impl Statistics {
    /// How many cases of the search were not discarded.
    pub fn valid_cases(&self) -> u64 {
        self.tally.valid
    }

    /// How many cases of the search were discarded, by `assume`, a filter or a limit.
    pub fn discarded_cases(&self) -> u64 {
        self.tally.discarded + self.tally.too_large
    }

    /// How many explicit and stored examples ran before the search.
    pub fn examples(&self) -> u64 {
        self.examples
    }

    /// How many times the body was called to shrink failures.
    pub fn shrink_calls(&self) -> u64 {
        self.shrink_calls
    }

    /// Whether the search ran every possible case.
    pub fn is_exhaustive(&self) -> bool {
        self.tally.exhaustive
    }

    /// How many cases of the search had the same choices as an earlier one. Like events, they are
    /// counted only if [statistics](crate::Property::statistics) are on.
    pub fn repeated_cases(&self) -> u64 {
        self.insights.counts.as_ref().map_or(0, |counts| counts.repeated)
    }

    /// How many valid cases had this [`event`](crate::event).
    pub fn cases_with(&self, event: &str) -> u64 {
        self.cases_in(event, "")
    }

    /// How many valid cases [`classify`](crate::classify) put in this class of `name`.
    pub fn cases_in(&self, name: &str, class: &str) -> u64 {
        let key = (name.to_owned(), class.to_owned());
        let Some(Counts { events, .. }) = &self.insights.counts else { return 0 };
        position_in(events, &key).map_or(0, |position| events[position].1)
    }

    /// The highest score that a passing case gave [`target`](crate::target) for `label`.
    pub fn best_score(&self, label: &str) -> Option<f64> {
        self.insights.best.iter().find(|best| best.label == label).map(|best| best.score)
    }
}
