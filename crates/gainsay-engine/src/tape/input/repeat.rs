//! Lets a span of a fresh case repeat an earlier one of the same type, whole or with one change.
//!
//! Equal keys, near-equal texts, shared prefixes and lists of one element almost never arise from
//! independent draws. Only cases with [`Focus::Repeats`](crate::tape::Focus::Repeats) do this.

use crate::domain::Domain;
use crate::random::Rng;
use crate::tape::Label;
use crate::tape::lists::LONGEST_UNSCRIPTED;
use crate::trace::SpanKind;
use crate::{Choice, ChoiceBuffer, ablation};
use std::ops::Range;

/// How many finished spans are looked through for one to repeat, which keeps a case linear.
const REACH: usize = 32;

/// A list that has ended leaves only this many of its parts, so that they hide no earlier span.
const PARTS_KEPT: usize = 4;

/// No repeat starts after this many choices, since repeats of repeats grow fast.
const LATEST_START: usize = 4_000;

#[derive(Debug, Default)]
pub(in crate::tape) struct Repeat {
    pub(in crate::tape) is_on: bool,
    /// Whether any span of any case has had an earlier one to repeat.
    pub(super) has_found_any: bool,
    open: Vec<OpenSpan>,
    /// Those of several choices. The sampler repeats single values by itself.
    finished: Vec<FinishedSpan>,
    running: Option<Copying>,
    /// Whether the span that opens next, or is open, does not count.
    overlooks_span: bool,
}

#[derive(Debug)]
struct OpenSpan {
    kind: SpanKind,
    label: Label,
    start: usize,
    /// Whether it is a list or a node, or is within one.
    holds_many: bool,
    /// How many spans had finished before it.
    finished: usize,
    /// The choices of the latest span that was directly in it.
    last_part: Range<usize>,
    /// For a list whose elements follow one another.
    pattern: Option<Succession>,
}

#[derive(Debug)]
struct FinishedSpan {
    kind: SpanKind,
    label: Label,
    choices: Range<usize>,
}

/// How each element of a list follows from the one before.
#[derive(Clone, Copy, Debug)]
enum Succession {
    Same,
    /// The same, except now and then.
    Runs,
    /// The same but for one choice: this one, modulo their number.
    AllBut(usize),
    /// The same but for that choice, which counts up as keys, versions and times do.
    Counting(usize),
}

impl Succession {
    /// Half of all lists have none.
    fn by_chance(rng: &mut Rng) -> Option<Succession> {
        match rng.below(8) {
            0 => Some(Succession::Same),
            1 => Some(Succession::Runs),
            2 => Some(Succession::AllBut(rng.below(1 << 16))),
            3 => Some(Succession::Counting(rng.below(1 << 16))),
            _ => None,
        }
    }
}

#[derive(Debug)]
struct Copying {
    /// The positions of the choices still to copy.
    source: Range<usize>,
    change: Variation,
    /// How many spans are open outside the one that repeats.
    level: usize,
}

/// How a repeat differs from its source, by position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Variation {
    None,
    /// This choice is another, often a similar one.
    Vary(usize),
    /// This choice is one step further from the simplest value.
    Increase(usize),
}

impl Repeat {
    pub(super) fn restart(&mut self, is_on: bool) {
        (self.is_on, self.running, self.overlooks_span) = (is_on, None, false);
        self.open.clear();
        self.finished.clear();
    }

    #[inline(always)]
    pub(super) fn is_running(&self) -> bool {
        matches!(&self.running, Some(_copying))
    }

    /// That span must have none within it.
    pub(in crate::tape) fn overlook_next_span(&mut self) {
        self.overlooks_span = true;
    }

    /// Leaves the next attempt to chance, since a filter or a set has rejected the last.
    pub(super) fn give_way(&mut self) {
        self.running = None;
        if let Some(outer) = self.open.last_mut() {
            outer.pattern = None;
        }
    }

    /// Decides whether the span that opens at choice `start`, within `level` others, is a repeat.
    pub(super) fn open_span(
        &mut self,
        (kind, label): (SpanKind, Label),
        (start, level): (usize, usize),
        rng: &mut Rng,
    ) {
        if self.overlooks_span {
            return;
        }
        // The tape may have taken choices back.
        if self.open.len() > level {
            self.open.truncate(level);
        }
        while matches!(&self.finished[..], [.., last] if last.choices.end > start) {
            self.finished.pop();
        }
        let outer = if let [.., outer] = &self.open[..] {
            Some((outer.kind, outer.holds_many))
        } else {
            None
        };
        let is_among_many = matches!(outer, Some((_, true)));
        if !self.is_running() && start < LATEST_START {
            let mut source = None;
            if let Some((SpanKind::List, _)) = outer {
                source = self.previous_element(start, rng);
            }
            // Arguments and their fields are few, and so each gets a good chance.
            if let (None, SpanKind::Draw | SpanKind::List | SpanKind::Step) = (&source, kind)
                && rng.below(16) < if is_among_many { 2 } else { 13 }
            {
                source = self.earlier_span(kind, label, rng);
            }
            if let Some((source, change)) = source {
                self.running = Some(Copying { source, change, level });
            }
        }
        let pattern = if let SpanKind::List = kind { Succession::by_chance(rng) } else { None };
        let finished = self.finished.len();
        let holds_many = matches!(kind, SpanKind::List | SpanKind::Node) || is_among_many;
        self.open.push(OpenSpan {
            kind,
            label,
            start,
            holds_many,
            finished,
            last_part: 0..0,
            pattern,
        });
    }

    /// Takes note that a span has ended before choice `end`, and left `level` others open.
    pub(super) fn close_span(&mut self, end: usize, level: usize) {
        if self.overlooks_span {
            self.overlooks_span = false;
            return;
        }
        if matches!(&self.running, Some(copying) if level <= copying.level) {
            self.running = None;
        }
        if self.open.len() > level + 1 {
            self.open.truncate(level + 1);
        }
        let Some(OpenSpan { kind, label, start, finished, .. }) = self.open.pop() else { return };
        if let SpanKind::List = kind {
            self.finished.truncate(finished + PARTS_KEPT);
        }
        if end > start + 1 && !matches!(kind, SpanKind::Node) {
            self.finished.push(FinishedSpan { kind, label, choices: start..end });
        }
        if let [.., outer] = &mut self.open[..] {
            outer.last_part = start..end;
        }
    }

    /// The choices to copy, and how to change them, if the open list has a pattern.
    fn previous_element(
        &mut self,
        start: usize,
        rng: &mut Rng,
    ) -> Option<(Range<usize>, Variation)> {
        let list = self.open.last()?;
        let source = Some(list.last_part.clone()).filter(|it| it.end == start && !it.is_empty())?;
        self.has_found_any = true;
        let change =
            match list.pattern.filter(|_| ablation::is_on("repeat the previous element"))? {
                Succession::Runs if rng.one_in(6) => return None,
                Succession::Same | Succession::Runs => Variation::None,
                Succession::AllBut(at) => Variation::Vary(source.start + at % source.len()),
                Succession::Counting(at) => Variation::Increase(source.start + at % source.len()),
            };
        Some((source, change))
    }

    /// The same for a recent span of this kind and type.
    fn earlier_span(
        &mut self,
        kind: SpanKind,
        label: Label,
        rng: &mut Rng,
    ) -> Option<(Range<usize>, Variation)> {
        let recent = &self.finished[self.finished.len().saturating_sub(REACH)..];
        let (older, newer) = recent.split_at(rng.below(recent.len()));
        let name = label();
        let alike = newer.iter().chain(older).find(|it| it.kind == kind && (it.label)() == name)?;
        self.has_found_any = true;
        let source = alike.choices.clone();
        let change = match rng.below(10) {
            0..=3 => Variation::None,
            4..=6 => Variation::Vary(source.start),
            7 => Variation::Vary(source.end - 1),
            _ => Variation::Vary(source.start + rng.below(source.len())),
        };
        ablation::is_on("repeat an earlier span").then_some((source, change))
    }

    /// The value that the next draw repeats, if any.
    pub(super) fn next(
        &mut self,
        domain: &Domain,
        earlier: &ChoiceBuffer,
        rng: &mut Rng,
    ) -> Option<Choice> {
        let Copying { source, change, .. } = self.running.as_mut()?;
        let position = source.next().filter(|&position| position < earlier.len)?;
        let mut choice = earlier.get(position);
        if let Domain::Length(_) = domain {
            // Past another alternative, a number may fall on a length and have no elements to repeat.
            let len = usize::try_from(choice.as_int().bits()).ok();
            let len = len.filter(|&len| len <= source.len() + LONGEST_UNSCRIPTED)?;
            if *change == Variation::Vary(position) {
                choice = domain.clamp(Choice::Int(related_length(len, source, rng).into()));
            }
        } else if *change == Variation::Vary(position) {
            choice = rng.neighbour_of(choice).filter(|_| rng.one_in(2))?;
        } else if *change == Variation::Increase(position) {
            choice = domain.after(choice, 1)?;
        }
        domain.contains(choice).then_some(choice)
    }
}

/// The length of a list that is a part of one with `len` elements, or goes on from it. Narrows the
/// `elements` to copy to match.
fn related_length(len: usize, elements: &mut Range<usize>, rng: &mut Rng) -> usize {
    let (part, element_size) = (1 + rng.below(len), elements.len() / len.max(1));
    let (skipped, length) = match rng.below(6) {
        0 => (0, part),
        1 => (len.saturating_sub(part), part),
        2 | 3 => (rng.below(len + 2 - part), part),
        4 => (0, len + 1 + rng.below(3)),
        // Only the length is the same.
        _ => (len, len),
    };
    elements.start += skipped.min(len) * element_size;
    length
}
