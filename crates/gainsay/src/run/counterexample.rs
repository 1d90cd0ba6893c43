//! A failure on its way to the report.

use super::executor::{Ending, PrintedCase, Replayed};
use super::fault::{Fault, Unwinding, mentions_poison};
use crate::property::discard::WITHOUT_UNWINDING;
use crate::report::outcome::{Explanation, Provenance};
use gainsay_engine::search::Status;
use gainsay_engine::vecs::ToVec;
use gainsay_engine::{Choices, Record, Trace};

/// Where a failure is in the database.
#[cfg(all(feature = "database", not(target_family = "wasm")))]
pub(crate) type ExampleId = gainsay_store::ExampleId;
#[cfg(any(not(feature = "database"), target_family = "wasm"))]
#[derive(Clone, Copy, Debug)]
pub(crate) struct ExampleId;

#[derive(Debug)]
pub(crate) struct Counterexample {
    /// How the simplest case so far failed.
    pub(crate) fault: Fault,
    pub(crate) provenance: Provenance,
    /// The simplest case so far.
    pub(crate) choices: Choices,
    /// The case as it was found.
    pub(crate) first: Choices,
    /// The same with its names and values, if those are known.
    pub(crate) first_printed: Option<PrintedCase>,
    /// The same case in full, once it is known to fail reliably.
    pub(crate) trace: Option<Trace>,
    /// Which `#[example]` gives the arguments, if one does.
    pub(crate) example: Option<usize>,
    pub(crate) is_shrunk: bool,
    /// What a replay did differently, as a sentence.
    pub(crate) flakiness: Option<String>,
    pub(crate) remarks: Vec<String>,
    pub(crate) explanation: Explanation,
    /// Where it is in the database.
    pub(crate) id: Option<ExampleId>,
}

impl Counterexample {
    pub(crate) fn new(fault: Fault, choices: Choices, provenance: Provenance) -> Counterexample {
        Counterexample {
            fault,
            provenance,
            first: choices.clone(),
            first_printed: None,
            choices,
            trace: None,
            example: None,
            is_shrunk: false,
            flakiness: None,
            remarks: Vec::new(),
            explanation: Explanation::default(),
            id: None,
        }
    }

    /// In streams too.
    pub(crate) fn choice_count(&self) -> usize {
        let streams = self.choices.streams.iter().map(|(_, stream)| stream.len());
        self.choices.main.len() + streams.sum::<usize>()
    }

    /// What to store. It has the names of `printed`, unless that replay drew something else.
    pub(crate) fn record(&self, printed: Option<&PrintedCase>) -> Record {
        let is_same_case = |record: &&Record| {
            record.choices.as_ref().is_some_and(|it| it.main == self.choices.main)
        };
        let named = printed.map(|printed| &printed.record).filter(is_same_case);
        named.cloned().unwrap_or_else(|| Record::of_choices(self.choices.clone()))
    }

    /// What to say if unwinding may have left the state that this failure comes from.
    pub(crate) fn remark_on_unwinding(&self) -> Option<String> {
        let unwinding = self.fault.after_unwinding.as_ref();
        if let Some(Unwinding { place, .. }) =
            unwinding.filter(|_| mentions_poison(&self.fault.message))
        {
            return Some(format!(
                "The discard at {place} ended a case or a step by unwinding, which poisons any lock \
                 that is held. That is the likely cause of this failure.\n{WITHOUT_UNWINDING}"
            ));
        }
        if self.flakiness.as_deref().is_some_and(mentions_poison) {
            return Some(
                "The failure poisoned a lock that outlives the case, so it could not be shrunk. \
                 Take that lock with `.unwrap_or_else(PoisonError::into_inner)`."
                    .to_owned(),
            );
        }
        let Unwinding { place, was_followed_by_pass, has_any_passed_since } = unwinding?;
        (!was_followed_by_pass && (self.flakiness.is_some() || !has_any_passed_since)).then(|| {
            format!(
                "Failures began right after the discard at {place}, which ended a case by unwinding. \
                 If that skips a clean-up, as it does for the expectations of a static mock, it is \
                 the cause.\n{WITHOUT_UNWINDING}"
            )
        })
    }

    /// Takes in a replay of its choices, which either confirms it or shows it to be flaky.
    pub(crate) fn compare(&mut self, replayed: Replayed) {
        let ending = match replayed.ending {
            Ending::Failed(fault) if fault.is_like(&self.fault) => {
                self.fault = *fault;
                None
            }
            Ending::Failed(fault) => {
                let place = fault.place.map(|place| format!(" at {place}")).unwrap_or_default();
                Some(format!("it failed in another way{place}: {}", fault.message))
            }
            Ending::Quiet(Status::Valid) => Some("it did not fail".to_owned()),
            Ending::Quiet(_) => Some("it was discarded".to_owned()),
        };
        let differences =
            [ending, first_difference(&self.choices, &replayed.trace)].filter_map_to_vec(|it| it);
        if differences.is_empty() && self.flakiness.is_none() {
            self.trace = Some(replayed.trace);
            return;
        }
        self.trace = None;
        self.flakiness.get_or_insert_with(|| {
            format!(
                "The property is flaky. When the same choices ran again:\n  {}\n\
                 Any draws in the body and notes above are from a replay, which may not have failed.\n\
                 Look for state that outlives a case: a static, a file, the clock, a hash map's order.",
                differences.join("\n  ")
            )
        });
    }
}

/// Streams are left out, since real threads may get further in one run than in another.
fn first_difference(earlier: &Choices, replay: &Trace) -> Option<String> {
    let (earlier, later) = (&earlier.main, replay.choices().main);
    let index = (0..earlier.len().max(later.len()))
        .find(|&index| earlier.get(index) != later.get(index))?;
    let place = replay.place_of(index).filter(|_| index < later.len());
    let place = place.map(|place| format!(", at {place}")).unwrap_or_default();
    let shown =
        |choice: Option<_>| choice.map_or("nothing".to_owned(), |choice| format!("{choice:?}"));
    Some(format!(
        "the first draw that differed was choice {}{place}: {} at first, then {}",
        index + 1,
        shown(earlier.get(index)),
        shown(later.get(index)),
    ))
}
