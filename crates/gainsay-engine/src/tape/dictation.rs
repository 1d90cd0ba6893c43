//! Lets a generator say which choices one of its own draws gets.
//!
//! They are recorded like any others, so a replay knows nothing of it.

use super::budget::Budget;
use super::cursor::Cursor;
use super::spans::Mark;
use super::{Gaps, Input, Stop, Tape};
use crate::domain::Domain;
use crate::random::Crowd;
use crate::{Choice, Choices, Script};
use std::mem::replace;
use std::sync::Arc;

/// The state of the tape before a dictated draw.
#[derive(Debug)]
#[must_use = "pass it to `Tape::end_dictation`"]
pub struct Dictation {
    input: Input,
    plain: bool,
    marks: usize,
    open: usize,
    depth: usize,
    crowd: Crowd,
    budget: Budget,
    was_stopped: bool,
}

impl Tape {
    /// Whether the next draw is left to chance, and so open to a suggestion.
    pub fn is_by_chance(&self) -> bool {
        matches!((&self.input, &self.echo.source), (Input::Fresh, None))
    }

    /// The choices of the main sequence from position `start` on.
    pub fn drawn_since(&self, start: usize) -> &[Choice] {
        &self.choices[start..self.len]
    }

    /// Answers the next draws with `main`, and then with their simplest values. A filter gets no
    /// second try.
    pub fn dictate(&mut self, main: Vec<Choice>) -> Dictation {
        let script = Arc::new(Script::from(&Choices { main, streams: Vec::new() }));
        let input = Input::Script(Cursor::new(script, Some(0)), Gaps::Enumerating);
        self.nudge = None;
        let plain = self.plain;
        self.set_plain(false);
        Dictation {
            input: replace(&mut self.input, input),
            plain,
            marks: self.marks.len(),
            open: self.open.len(),
            depth: self.depth,
            crowd: self.crowd,
            budget: self.budget,
            was_stopped: self.stop.is_some(),
        }
    }

    /// Lets the case go on if a filter stopped the dictated draw, which must then be forgotten.
    /// Returns whether one did.
    pub fn forgive_filter(&mut self, dictation: &Dictation) -> bool {
        if dictation.was_stopped || !matches!(self.stop, Some(Stop::Filtered(_))) {
            return false;
        }
        self.stop = None;
        self.open.truncate(dictation.open);
        (self.depth, self.crowd, self.budget) =
            (dictation.depth, dictation.crowd, dictation.budget);
        true
    }

    /// Goes back to the case's own input. Returns the domain of each dictated choice.
    pub fn end_dictation(&mut self, dictation: Dictation) -> Vec<Domain> {
        let domains = self.marks[dictation.marks..].iter().filter_map(|mark| match mark {
            &Mark::Choice(domain) => Some(self.domains[domain as usize].clone()),
            _ => None,
        });
        let domains = domains.collect();
        self.input = dictation.input;
        self.set_plain(dictation.plain);
        if self.plain {
            self.marks.truncate(dictation.marks);
            self.open.truncate(dictation.open);
            if self.marks.is_empty() {
                self.domains.clear();
            }
        }
        domains
    }
}
