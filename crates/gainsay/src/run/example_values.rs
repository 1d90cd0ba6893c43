//! Takes the values of an `#[example]` back into choices: to shrink them if they fail, and to search
//! near them if they pass.

use super::conversion::{Convert, Converted};
use super::executor::{Ending, Executor, Request};
use super::usage_error::UsageError;
use super::{Example, Run};
use crate::generators::inverse::CannotMake;
use crate::report::outcome::Provenance;
use crate::report::transcript::{Entry, EntryKind};
use crate::{Failure, Phase};
use gainsay_engine::vecs::{ToVec, sort_by};
use gainsay_engine::{Choices, Script};

impl Run<'_> {
    /// The choices for the values of example `number`, or why there are none.
    fn choices_of_example(&mut self, number: usize) -> Result<Choices, String> {
        match self.executor.convert(Convert::Example(number)) {
            Ok(Converted { obstacle: None, choices, .. }) => Ok(choices),
            Ok(Converted { obstacle: Some(obstacle), .. }) => Err(obstacle),
            // The example itself needs no generator, so trouble with one must not hide its verdict.
            Err(error) => Err(error.message),
        }
    }

    /// Call it once all of them have passed.
    pub(super) fn start_from_examples(&mut self, examples: &[Example]) {
        if !self.settings.runs(Phase::Search) {
            return;
        }
        for number in (0..examples.len()).filter_to_vec(|&number| examples[number].token.is_none())
        {
            let choices = self.choices_of_example(number);
            self.starting_points.extend(choices.ok());
        }
    }

    /// If values of an example have failed, adds the same failure as a case of the generators, and
    /// shrinks that. The example itself stays the first failure, and so gives the test's panic.
    pub(super) fn shrink_failing_example(&mut self) -> Result<(), UsageError> {
        let given = &mut self.counterexamples[0];
        let Some(number) = given.example.filter(|_| self.settings.runs(Phase::Shrink)) else {
            return Ok(());
        };
        given.trace = None;
        if let Err(cause) = self.rebuild_example(number) {
            let remark = format!("The example was not shrunk, since {cause}");
            self.counterexamples[0].remarks.push(remark.trim_end_matches('.').to_owned() + ".");
            return Ok(());
        }
        self.shrink_and_explain()
    }

    fn rebuild_example(&mut self, number: usize) -> Result<(), String> {
        let choices = self.choices_of_example(number)?;
        let as_given = Request { example: Some(number), ..Request::of_script(Script::default()) };
        let rebuilt = Request::of_choices(&choices);
        let mut replay = |request: &Request| {
            let replayed = self.executor.replay(Request { reported: true, ..request.clone() });
            replayed.map_err(|error| error.message)
        };
        let (given, replayed) = (replay(&as_given)?, replay(&rebuilt)?);
        if let Some(name) = first_other_argument(&given.entries, &replayed.entries) {
            return Err(CannotMake::wrong_inverse().about(name));
        }
        let fault = &self.counterexamples[0].fault;
        if !matches!(&replayed.ending, Ending::Failed(again) if again.is_like(fault)) {
            return Err("it does not fail in the same way when the generators make it".to_owned());
        }
        let provenance = Provenance::Given("that example".to_owned());
        let found =
            self.failure_of(&rebuilt, replayed, provenance).map_err(|error| error.message)?;
        self.counterexamples.extend(found);
        Ok(())
    }
}

/// The name of the first argument that is printed as another value in `rebuilt`. An inverse that
/// loses something, as `n / 2` does for an odd number, passes every check of its choices.
fn first_other_argument<'a>(given: &'a [Entry], rebuilt: &'a [Entry]) -> Option<&'a str> {
    fn arguments(entries: &[Entry]) -> Vec<(&str, Vec<&str>)> {
        entries.filter_map_to_vec(|entry| {
            let EntryKind::Argument { name, .. } = &entry.kind else { return None };
            // A hash set prints its members in another order each time.
            let mut words = entry.text.split([' ', ',', '{', '}', '[', ']']).collect_vec();
            sort_by(&mut words, &|a, b| a.cmp(b));
            Some((name.as_str(), words))
        })
    }
    let mut pairs = arguments(given).into_iter().zip(arguments(rebuilt));
    pairs.find(|(given, rebuilt)| given != rebuilt).map(|((name, _), _)| name)
}

/// Makes one failure of an example and its shrunk case, if the example was the simplest already.
pub(super) fn join_if_simplest(failures: &mut Vec<Failure>) {
    if let [given, shrunk, ..] = &mut failures[..]
        && given.values() == shrunk.values()
        && let (Some(given), Some(shrunk)) = (&given.case, &mut shrunk.case)
        && let (Provenance::Example(_), Provenance::Given(_)) =
            (&given.provenance, &shrunk.provenance)
    {
        shrunk.provenance = given.provenance.clone();
        failures.remove(0);
    }
}
