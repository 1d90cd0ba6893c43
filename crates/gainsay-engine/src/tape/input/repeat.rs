//! Lets a span of a fresh case repeat an earlier one of the same type, whole or with one change.
//!
//! Equal keys, near-equal texts and shared prefixes almost never arise from independent draws.

use crate::domain::Domain;
use crate::random::Rng;
use crate::tape::Label;
use crate::tape::lists::LONGEST_UNSCRIPTED;
use crate::tape::recording::{Mark, Recording};
use crate::trace::SpanKind;
use crate::{Choice, Int};
use std::ops::Range;

/// How many marks back an earlier span is looked for, which keeps a case linear in its size.
const REACH: usize = 96;

#[derive(Debug, Default)]
pub(super) struct Repeat {
    /// The positions of the choices still to repeat, while a span is repeating.
    source: Option<Range<usize>>,
    /// How many spans were open outside the repeating one.
    level: usize,
    /// The position of the choice that is changed, if one is.
    changed: Option<usize>,
    /// Whether any span of any case has had an earlier one to repeat.
    pub(super) has_run: bool,
}

impl Repeat {
    pub(super) fn is_running(&self) -> bool {
        self.source.is_some()
    }

    pub(super) fn end(&mut self) {
        self.source = None;
    }

    pub(super) fn span_closed(&mut self, still_open: usize) {
        if still_open <= self.level {
            self.end();
        }
    }

    /// Decides whether the span that is about to open repeats an earlier one.
    pub(super) fn consider(
        &mut self,
        (kind, label): (SpanKind, Label),
        recording: &Recording,
        repetitions: usize,
        rng: &mut Rng,
    ) {
        // Outermost values are few, and so each gets a good chance.
        let odds = if recording.open_spans() < 2 && repetitions == 1 { 2 } else { 5 };
        if self.is_running() || matches!(kind, SpanKind::List | SpanKind::Node) || !rng.one_in(odds)
        {
            return;
        }
        self.source = earlier_span(recording.marks(), kind, label(), rng);
        if let Some(source) = &self.source {
            self.changed = match rng.below(8) {
                0..=3 => None,
                4 => Some(source.start),
                5 => Some(source.end - 1),
                _ => Some(source.start + rng.below(source.len())),
            };
            (self.level, self.has_run) = (recording.open_spans(), true);
        }
    }

    /// The value that the next draw repeats, if any.
    pub(super) fn next(
        &mut self,
        domain: &Domain,
        earlier: &[Choice],
        rng: &mut Rng,
    ) -> Option<Choice> {
        let source = self.source.as_mut()?;
        let position = source.next()?;
        let mut choice = *earlier.get(position)?;
        if self.changed == Some(position) {
            choice = match choice {
                _ if rng.one_in(3) => return None,
                Choice::Int(value) => Choice::Int(value.plus(Int::new(rng.one_in(2), 1))?),
                Choice::Bool(value) => Choice::Bool(!value),
                // The other case of an ASCII letter.
                Choice::Char(value) if value.is_ascii_alphabetic() => {
                    Choice::Char((value as u8 ^ 0x20) as char)
                }
                Choice::Char(_) | Choice::Float(_) => return None,
            };
        }
        // Past another alternative, a number may fall on a length and have no elements to repeat.
        let longest = source.len() + LONGEST_UNSCRIPTED;
        let is_stray =
            matches!(domain, Domain::Length(_)) && choice.as_int().bits() > longest as u128;
        (domain.contains(choice) && !is_stray).then_some(choice)
    }
}

/// The choices of a recent span of this kind and type: the nearest before a random mark.
fn earlier_span(marks: &[Mark], kind: SpanKind, name: &str, rng: &mut Rng) -> Option<Range<usize>> {
    let marks = &marks[marks.len().saturating_sub(REACH)..];
    let (mut index, mut left) = (rng.below(marks.len()), marks.len());
    while left > 0 {
        // Single values repeat without help.
        if let Mark::Open(span) = &marks[index]
            && span.end > span.start + 1
            && span.kind as u8 == kind as u8
            && (span.name.0)() == name
        {
            return Some(span.start as usize..span.end as usize);
        }
        index = if index == 0 { marks.len() - 1 } else { index - 1 };
        left -= 1;
    }
    None
}
