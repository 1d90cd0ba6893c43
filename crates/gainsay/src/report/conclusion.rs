//! What `check` prints, and how it ends a failing test.

use crate::property::platform::HAS_STDERR;
use crate::property::settings::Role;
use crate::report::console::{print_uncaptured, write_line};
use crate::report::github;
use crate::report::{StatisticsOf, Summary};
use crate::run::Finished;
use crate::run::context;
use crate::{Outcome, Verbosity, Warning, note};
use std::sync::{Mutex, PoisonError};

/// Prints the outcome and, if the property failed, panics with the first failure's payload.
pub(crate) fn conclude(Finished { outcome, payload, is_refusal, role, .. }: Finished) {
    if role == Role::Nested {
        // The outer property runs this many times, and reports it once.
        if let Some(failure) = outcome.failures.first() {
            note(format_args!("The property `{}` failed within it:", outcome.title));
            failure.values().iter().for_each(|line| note(format_args!("    {line}")));
            context::log(|log| {
                (log.panic, log.is_inner_refusal) = (failure.place.clone(), is_refusal)
            });
        }
    } else if !HAS_STDERR && payload.is_some() {
        panic!("{}", Summary(&outcome));
    } else {
        print(&outcome);
    }
    if let Some(payload) = payload {
        std::panic::resume_unwind(payload);
    }
}

fn print(outcome: &Outcome) {
    let style = outcome.style;
    for warning in outcome.warnings.iter().filter(|warning| is_news(warning)) {
        print_uncaptured(warning);
        github::warning(outcome, warning).iter().for_each(|command| write_line(command));
    }
    if style.statistics {
        print_uncaptured(StatisticsOf(outcome));
    }
    if !outcome.failures.is_empty() {
        let commands =
            outcome.failures.iter().filter_map(|failure| github::error(outcome, failure));
        let report =
            commands.fold(github::inert(Summary(outcome).to_string()), |all, next| all + &next);
        if cfg!(panic = "abort") {
            // What libtest has captured would be lost with the process.
            write_line(&report);
        } else {
            // Captured, so that libtest shows none of it if the test expects the failure.
            eprintln!("{report}");
        }
    } else if style.verbosity >= Verbosity::Verbose {
        print_uncaptured(Summary(outcome));
    } else if outcome.statistics.is_exhaustive() && style.verbosity >= Verbosity::Normal {
        eprintln!("{}", github::inert(Summary(outcome).to_string()));
    }
}

/// Every property meets the same trouble with the database, and once is enough to say it.
fn is_news(warning: &Warning) -> bool {
    static PRINTED: Mutex<Vec<String>> = Mutex::new(Vec::new());
    let mut printed = PRINTED.lock().unwrap_or_else(PoisonError::into_inner);
    let is_news = !printed.contains(&warning.text);
    if is_news && warning.check.is_none() {
        printed.push(warning.text.clone());
    }
    is_news
}
