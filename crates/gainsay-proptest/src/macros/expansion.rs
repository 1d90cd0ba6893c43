//! The functions that macros call.

use crate::running::arguments::Arguments;
use crate::running::property;
use crate::running::search::{case_of, CaseMaker, RunCase};
use crate::strategy::Strategy;
use crate::test_runner::{contextualize_config, Config, TestCaseError, TestCaseResult, TestRunner};
use gainsay::Property;
use std::fmt::{self, Debug};
use std::panic::Location;

/// In `proptest!`, the variables override what the test has set.
pub fn with_variables(config: &Config) -> Config {
    contextualize_config(config.clone())
}

/// Has the compiler hold `strategy` to the type that its argument is declared with.
pub fn of_type<T, S: Strategy<Value = T>>(strategy: S) -> S {
    strategy
}

/// Takes the names of the arguments, by which a renamed test finds its examples.
type PropertyOfNames = fn(&'static [&'static str]) -> Property;

/// What a thread builds the strategies of a function for. They need not be `Send`, so each thread
/// has its own.
pub struct Task<'a>(Purpose<'a>);

enum Purpose<'a> {
    /// Run the test, on its own thread.
    Check { property: PropertyOfNames, config: &'a Config, function: fn(Task<'_>) },
    /// Run some of its cases, as a worker thread.
    Work(&'a mut dyn FnMut(RunCase<'_>)),
}

/// `function` builds the strategies, and hands them to [`perform`].
pub fn check_function(property: PropertyOfNames, config: Config, function: fn(Task<'_>)) {
    function(Task(Purpose::Check { property, config: &config, function }));
}

/// Runs the test, or else some of its cases for the thread that does.
#[track_caller]
pub fn perform<A: Arguments>(
    task: Task<'_>,
    arguments: &A,
    test: impl Fn(A::Value) -> TestCaseResult,
) {
    match task.0 {
        Purpose::Check { property, config, function } => {
            let mut names = Vec::new();
            arguments.add_names(&mut names);
            let for_workers: CaseMaker<'_> = &|work| function(Task(Purpose::Work(work)));
            check(property(names.leak()), config.clone(), arguments, test, Some(for_workers));
        }
        Purpose::Work(work) => work(&mut case_of(arguments, &test)),
    }
}

/// Runs a test, and panics as proptest does if it fails.
#[track_caller]
fn check<A: Arguments>(
    property: Property,
    config: Config,
    arguments: &A,
    test: impl Fn(A::Value) -> TestCaseResult,
    for_workers: Option<CaseMaker<'_>>,
) {
    let mut runner = TestRunner::new(config);
    if let Err(error) = runner.check(property, arguments, &test, for_workers) {
        let error = error.map(|values| {
            let mut parts = Vec::new();
            arguments.describe(&values, &mut parts);
            Verbatim(parts.join(", "))
        });
        panic!("{error}\n{runner}");
    }
}

/// Runs the closure form of `proptest!`.
#[track_caller]
pub fn check_closure<A: Arguments>(
    mut config: Config,
    arguments: &A,
    test: impl Fn(A::Value) -> TestCaseResult,
) {
    force_no_fork(&mut config);
    check(property::of_closure(), config, arguments, test, None);
}

/// A child process would run the whole test again, with all that comes before the closure.
pub fn force_no_fork(config: &mut Config) {
    if config.fork() {
        eprintln!("gainsay: `fork` and `timeout` are ignored for a closure. Write it as a `fn`.");
        (config.fork, config.timeout) = (false, 0);
    }
}

/// What `prop_assert!` returns.
pub fn failure(message: String, (file, line): (&str, u32)) -> TestCaseError {
    TestCaseError::fail(format!("{message} at {file}:{line}"))
}

/// What `prop_assume!` returns.
#[track_caller]
pub fn rejection(message: String) -> TestCaseError {
    TestCaseError::reject(format!("{}: {message}", Location::caller()))
}

/// Text whose `Debug` has no quotes.
struct Verbatim(String);

impl Debug for Verbatim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// A value after its name, which its `Debug` text shows.
#[derive(Clone, Copy)]
pub struct NamedArguments<N, V>(pub N, pub V);

impl<V: Debug> Debug for NamedArguments<&'static str, V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} = ", self.0)?;
        self.1.fmt(f)
    }
}
