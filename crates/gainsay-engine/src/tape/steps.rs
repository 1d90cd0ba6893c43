//! Runs of steps: lists whose elements have test code between their draws, may be given up
//! half-way, and may refer to what earlier ones made.

use super::budget::Budget;
use super::{Gaps, Input, Stop, Tape};
use crate::domain::{Domain, IntRange};
use crate::random::Crowd;
use crate::{Choice, Item};

/// How deep in spans and draws the tape is.
#[derive(Clone, Copy, Debug)]
pub struct Level {
    open: usize,
    depth: usize,
    crowd: Crowd,
    budget: Budget,
}

impl Level {
    /// The level in a step that was opened at this one.
    pub fn in_step(self) -> Level {
        Level { open: self.open + 1, ..self }
    }
}

impl Tape {
    /// How many cases came before this one, if it has values by chance.
    pub fn age(&self) -> u32 {
        self.began.1
    }

    /// Whether a script or a fuzzer's input gives the values, so that each attempt uses up a part.
    #[inline]
    pub fn is_guided(&self) -> bool {
        !matches!(self.input, Input::Fresh)
    }

    /// Whether this is the exact replay of a case that has more to it in the present span.
    pub fn has_recorded_more(&self) -> bool {
        matches!(&self.input, Input::Script(cursor, Gaps::Simplest)
            if matches!(cursor.peek(), Some(Item::Open | Item::Choice(_))))
    }

    /// The present level, for [`Tape::return_to`].
    pub fn level(&self) -> Level {
        Level { open: self.open.len(), depth: self.depth, crowd: self.crowd, budget: self.budget }
    }

    /// Ends the draws and spans that unwinding left open since `level`.
    pub fn return_to(&mut self, level: Level) {
        while self.open.len() > level.open {
            self.close_span();
        }
        (self.depth, self.crowd, self.budget) = (level.depth, level.crowd, level.budget);
        self.nudge = None;
    }

    /// Lets the case go on if a filter stopped it, and says whether one did. The caller must
    /// [`forget`](Tape::forget) the filter's choices.
    pub fn resume_after_filter(&mut self) -> bool {
        self.stop.take_if(|stop| matches!(stop, Stop::Filtered(_))).is_some()
    }

    /// Records a name in `first..=last`: `suggested`, if it is left to chance.
    ///
    /// An edited script calls things what the case that it came from did. So `rename` is given the
    /// script's name as it stands, even out of range, and returns the one to record in its place.
    #[inline]
    pub fn name(
        &mut self,
        (first, last): (usize, usize),
        suggested: usize,
        rename: impl FnOnce(usize) -> usize,
    ) -> usize {
        if !self.plain {
            let scripted = match &self.input {
                Input::Script(cursor, _) => Some(cursor.peek()),
                _ => None,
            };
            let domain = Domain::Pick(IntRange::unsigned(first as u128, last as u128));
            if let Some(guided) = self.guided(domain, None) {
                let number = |choice: Choice| choice.as_int().bits() as usize;
                let name = match scripted {
                    Some(Some(Item::Choice(choice))) => rename(number(choice)),
                    Some(_) => number(guided),
                    None => rename(number(guided)),
                };
                if name != number(guided) {
                    self.amend_last(Choice::Int(name.into()));
                }
                return name;
            }
        }
        self.record(Choice::Int(suggested.into()));
        suggested
    }

    pub(super) fn amend_last(&mut self, choice: Choice) {
        self.choices[self.len - 1] = choice;
        if let Some(journal) = &mut self.journal {
            journal.rewind(usize::MAX, self.len - 1);
            self.write_journal_if_due();
        }
    }

    /// Ends a step with its `name`, and returns the name that the script had for it.
    ///
    /// The choice has one possible value, so shrinking leaves it alone and it moves with its step.
    pub fn name_step(&mut self, name: usize) -> Option<usize> {
        if let Input::Script(cursor, _) = &mut self.input {
            while cursor.peek() == Some(Item::Open) {
                cursor.open();
                cursor.close();
            }
        }
        let mut earlier = None;
        self.name((name, name), name, |scripted| {
            earlier = Some(scripted);
            name
        });
        earlier
    }
}
