//! The examples of other properties, which this one may have been before a rename.
//!
//! They are only borrowed. One that fails is this property's own failure, since its own generators
//! have made the value, and is stored as such. Any other result changes nothing and says nothing.

use super::rebuild::Rebuilt;
use super::stored::StoredExample;
use super::usage_error::UsageError;
use super::{Run, hunt_log};
use crate::property::identity::{KeyNames, Likeness, ShellCommand};

/// A property with the examples that are borrowed from it.
#[derive(Debug)]
pub(crate) struct Lender {
    pub(crate) names: KeyNames,
    pub(crate) likeness: Likeness,
    /// Whether its test seems to be gone.
    pub(crate) is_gone: bool,
    pub(crate) examples: Vec<StoredExample>,
}

impl Run<'_> {
    pub(super) fn run_borrowed(&mut self) {
        for lender in self.database.borrow(self.identity) {
            let mut may_fit = true;
            for example in &lender.examples {
                if !may_fit || self.has_stopped() || !self.can_replay(example) {
                    continue;
                }
                // Another test's value may make this one misuse a generator. If the misuse is this
                // property's own, the search will report it.
                let _ = self.replay_stored(example, |run, rebuilt| {
                    may_fit = run.note_fit(&lender, example, &rebuilt);
                    run.admit_borrowed(rebuilt, &lender)
                });
            }
        }
    }

    /// Takes note of how well a borrowed example fits this property's draws. Returns whether the
    /// lender's other examples are worth a replay.
    fn note_fit(&mut self, lender: &Lender, example: &StoredExample, rebuilt: &Rebuilt) -> bool {
        let has_changed = !rebuilt.doubts.is_empty();
        let fits = !has_changed || lender.likeness == Likeness::SameName;
        if !lender.is_gone {
            return fits;
        }
        if fits {
            hunt_log::fits(self.identity, self.settings.role, &lender.names, lender.likeness);
        }
        let may_fit = fits || lender.likeness <= Likeness::SameArguments;
        if may_fit && has_changed && example.is_failing {
            self.start_search_near(rebuilt);
        }
        may_fit
    }

    /// Returns whether it has failed.
    fn admit_borrowed(&mut self, rebuilt: Rebuilt, lender: &Lender) -> Result<bool, UsageError> {
        let Some(mut found) = self.failure_of_stored(rebuilt)? else { return Ok(false) };
        if self.position_of(&found.fault).is_none() {
            found.remarks.push(self.remark_on(lender));
            self.save_and_confirm(found)?;
        }
        Ok(true)
    }

    fn remark_on(&self, lender: &Lender) -> String {
        let (old, new) = (lender.names.to_string(), self.identity.names().to_string());
        let command = ["cargo", "gainsay", "move", &old, &new].map(str::to_owned);
        format!(
            "The example was borrowed from `{old}`. If that is this test's old name, run:\n    {}",
            ShellCommand::new(command.into())
        )
    }
}
