//! Attempts that may be taken back: a value that a filter rejects, a duplicate in a set, a step
//! whose rule is disabled. What is taken back leaves no choices behind.

use super::input::{Cursor, Nudge, Position, Reader};
use super::limits::RecursionBudget;
use super::{FilterCount, Gaps, Stop, Tape};
use crate::domain::Domain;
use crate::random::scramble;
use crate::{Choice, Choices, Script, Site};
use std::mem::replace;
use std::sync::Arc;

/// A replay tries this many neighbours of a rejected value one by one, and then takes leaps.
const NEIGHBOURS: usize = 32;

/// After this many rejections in a row, the sampler's swarm is probably at fault.
const TRIES_PER_SWARM: usize = 3;

/// The state of each part of the tape before an attempt.
#[derive(Clone, Copy, Debug)]
pub struct Checkpoint {
    script_position: Position,
    choices: usize,
    marks: usize,
    open_spans: usize,
    streams: usize,
    budget: RecursionBudget,
    was_stopped: bool,
    /// How many choices the first attempt made.
    width: usize,
    /// How many attempts were rejected.
    pub rejected: usize,
}

impl Checkpoint {
    /// The same point, but within the step that was opened right after it.
    pub fn in_step(self) -> Checkpoint {
        Checkpoint { open_spans: self.open_spans + 1, ..self }
    }
}

/// The input of a case, while [`Tape::force`] has put another in its place.
#[derive(Debug)]
#[must_use = "pass it to `Tape::end_force`"]
pub struct SavedInput {
    reader: Reader,
    was_traced: bool,
}

impl Tape {
    /// Marks the start of an attempt, which should be one whole span.
    #[inline]
    pub fn checkpoint(&self) -> Checkpoint {
        let is_traced = self.recording.is_traced;
        Checkpoint {
            script_position: match &self.input.reader {
                Reader::Script(cursor, _) => cursor.position,
                Reader::Tree(cursor) => cursor.position(),
                Reader::None | Reader::Bytes(_) => Position::START,
            },
            choices: self.recording.choices.len,
            marks: if is_traced { self.recording.marks().len() } else { 0 },
            open_spans: self.recording.open_spans,
            streams: self.streams.count(),
            budget: self.limits.budget,
            was_stopped: matches!(self.limits.stop, Some(_reason)),
            width: 0,
            rejected: 0,
        }
    }

    /// Drops the attempt's choices and moves on, as if it had not been in the script.
    pub fn forget(&mut self, checkpoint: &Checkpoint) {
        self.recording.truncate(checkpoint.choices, checkpoint.marks);
        self.recording.open_spans = self.recording.open_spans.min(checkpoint.open_spans);
        self.streams.erase_from(checkpoint.streams);
    }

    /// Drops the attempt's choices, and prepares one that will differ. `false` if there can be none.
    ///
    /// A replay reads the same choices again with one of them a little less simple. So a shrink
    /// to a rejected value lands on the next accepted one, at no cost in calls of the test.
    pub fn retry(&mut self, checkpoint: &mut Checkpoint) -> bool {
        if checkpoint.rejected == 0 {
            checkpoint.width = self.recording.choices.len - checkpoint.choices;
        }
        checkpoint.rejected += 1;
        let Checkpoint { width, rejected, .. } = *checkpoint;
        let is_enumerating = matches!(self.input.reader, Reader::Script(_, Gaps::Enumerating));
        // Without unwinding, a point that the filter rejects cannot be discarded.
        if width == 0 || is_enumerating && !cfg!(panic = "abort") {
            return false;
        }
        self.forget(checkpoint);
        self.input.vary(rejected.is_multiple_of(TRIES_PER_SWARM));
        match &mut self.input.reader {
            Reader::None => return true,
            Reader::Bytes(reader) if !reader.is_exhausted() => return true,
            Reader::Bytes(_) => {}
            Reader::Tree(cursor) => cursor.go_back_to(checkpoint.script_position),
            Reader::Script(cursor, _) => cursor.position = checkpoint.script_position,
        }
        // Each round nudges every choice of the attempt in turn, from the last to the first.
        let (round, from_end) = ((rejected - 1) / width, (rejected - 1) % width);
        let distance = match round.checked_sub(NEIGHBOURS) {
            None => round as u64 + 1,
            Some(leap) => (scramble(round as u64) | 1 << 63) >> (58 - leap % 59),
        };
        let position = checkpoint.choices + width - 1 - from_end;
        self.input.nudge = Some(Nudge { position, distance: distance.into() });
        true
    }

    /// Counts one use of the filter at `site`, for the health checks.
    pub fn count_filter(&mut self, site: Site, rejected: usize, accepted: bool) {
        // Replays and mutants say nothing about the generator.
        if !matches!(
            self.input.reader,
            Reader::Script(_, Gaps::Simplest | Gaps::Fresh { .. }) | Reader::Tree(_)
        ) {
            let rejected = rejected as u64;
            self.meter.add(FilterCount {
                site,
                attempts: rejected + u64::from(accepted),
                rejected,
            });
        }
    }

    /// Ends the draws and spans that unwinding has left open since `checkpoint`. Their choices stay.
    pub fn return_to(&mut self, checkpoint: &Checkpoint) {
        while self.fast.follows_spans && self.recording.open_spans > checkpoint.open_spans {
            self.close_span();
        }
        (self.limits.budget, self.input.nudge) = (checkpoint.budget, None);
    }

    /// Lets the case go on if a filter has stopped it since `checkpoint`, and says whether one has.
    /// The caller must then [return to](Tape::return_to) the checkpoint and
    /// [forget](Tape::forget) the attempt.
    pub fn resume_after_filter(&mut self, checkpoint: &Checkpoint) -> bool {
        let is_filter = |stop: &mut Stop| matches!(stop, Stop::Filtered(_));
        !checkpoint.was_stopped && self.limits.stop.take_if(is_filter).is_some()
    }

    /// Sets [`Tape::carries_values`] for the replay that has just begun.
    pub fn carry_values(&mut self) {
        self.input.carries = true;
    }

    /// Whether a generator should record its value as one of the earliest alternative that can make
    /// it, whichever the script has picked. Choices that are [forced](Tape::force) stay as they are.
    #[inline(always)]
    pub fn carries_values(&self) -> bool {
        self.input.carries && matches!(self.input.reader, Reader::Script(_, Gaps::Simplest))
    }

    /// Answers the next draws with `choices`, and then with their simplest values. A filter gets no
    /// second try. They are recorded like any others, so a replay knows nothing of it.
    pub fn force(&mut self, choices: Vec<Choice>) -> SavedInput {
        let script = Arc::new(Script::from(&Choices { main: choices, streams: Vec::new() }));
        let forced = Reader::Script(Cursor::new(script, Some(0)), Gaps::Enumerating);
        let saved = SavedInput {
            reader: replace(&mut self.input.reader, forced),
            was_traced: replace(&mut self.recording.is_traced, true),
        };
        self.input.nudge = None;
        self.update_fast_path();
        saved
    }

    /// Goes back to the case's own input. Returns the domain of each choice since `checkpoint`,
    /// which must be from just before the call of [`Tape::force`].
    pub fn end_force(&mut self, saved: SavedInput, checkpoint: &Checkpoint) -> Vec<Domain> {
        let domains = self.recording.domains_since(checkpoint.marks).cloned().collect();
        self.input.reader = saved.reader;
        if !saved.was_traced {
            self.recording.forget_structure(checkpoint.open_spans);
        }
        self.update_fast_path();
        domains
    }
}
