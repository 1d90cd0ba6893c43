//! Lets a span repeat an earlier one of the same type, whole or with one change.
//!
//! Equal keys, near-equal texts and shared prefixes almost never arise from independent draws.

use super::lists::LONGEST_UNSCRIPTED;
use super::spans::Mark;
use super::{Label, Tape};
use crate::domain::Domain;
use crate::trace::SpanKind;
use crate::{Choice, Int};
use std::ops::Range;

/// How many marks back an earlier span is looked for, which keeps a case linear in its size.
const REACH: usize = 96;

#[derive(Debug, Default)]
pub(super) struct Echo {
    /// The choices still to repeat, while a span is repeating.
    pub(super) source: Option<Range<usize>>,
    /// How many spans were open outside the repeating one.
    level: usize,
    changed: Option<usize>,
    /// Whether any span of any case has had an earlier one to repeat.
    possible: bool,
}

impl Echo {
    pub(super) fn span_closed(&mut self, still_open: usize) {
        if still_open <= self.level {
            self.source = None;
        }
    }
}

impl Tape {
    /// Whether traced cases have shown anything that plain ones cannot.
    pub(crate) fn echoes(&self) -> bool {
        self.echo.possible
    }

    pub(super) fn consider_echo(&mut self, kind: SpanKind, label: Label) {
        // Outermost values are few, and so each gets a good chance.
        let odds = if self.open.len() < 2 && self.crowd == 1 { 2 } else { 5 };
        if self.echo.source.is_some()
            || matches!(kind, SpanKind::List | SpanKind::Node)
            || !self.sampler.rng.one_in(odds)
        {
            return;
        }
        self.echo.source = self.earlier_span(kind, label());
        if let Some(source) = &self.echo.source {
            let rng = &mut self.sampler.rng;
            self.echo.changed = match rng.below(8) {
                0..=3 => None,
                4 => Some(source.start),
                5 => Some(source.end - 1),
                _ => Some(source.start + rng.below(source.len())),
            };
            self.echo.level = self.open.len();
            self.echo.possible = true;
        }
    }

    /// The choices of a recent span of this kind and type: the nearest before a random mark.
    fn earlier_span(&mut self, kind: SpanKind, name: &str) -> Option<Range<usize>> {
        let marks = &self.marks[self.marks.len().saturating_sub(REACH)..];
        let (mut index, mut left) = (self.sampler.rng.below(marks.len()), marks.len());
        while left > 0 {
            // Single values repeat without help.
            if let Mark::Open(span) = &marks[index]
                && span.end > span.start + 1
                && span.kind as u8 == kind as u8
                && (span.label)() == name
            {
                return Some(span.start as usize..span.end as usize);
            }
            index = if index == 0 { marks.len() - 1 } else { index - 1 };
            left -= 1;
        }
        None
    }

    /// The value that the next draw repeats, if any.
    pub(super) fn echoed(&mut self, domain: &Domain) -> Option<Choice> {
        let index = self.echo.source.as_mut()?.next()?;
        let mut choice = self.choices[index];
        if self.echo.changed == Some(index) {
            let rng = &mut self.sampler.rng;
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
        let longest = self.echo.source.as_ref().map_or(0, Range::len) + LONGEST_UNSCRIPTED;
        let is_stray =
            matches!(domain, Domain::Length(_)) && choice.as_int().bits() > longest as u128;
        (domain.contains(choice) && !is_stray).then_some(choice)
    }
}
