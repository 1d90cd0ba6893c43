//! Spans: which choices belong together. They guide mutation and shrinking, and are never stored.

use super::{Input, Label, MAX_DEPTH, MAX_DRAWS, MAX_STACK, Stop, Tape, budget};
use crate::domain::Domain;
use crate::trace::{SpanKind, TraceBuilder};
use crate::{Site, Trace};
use std::time::Instant;

/// Draws nested no deeper than this cannot be near a limit.
pub(super) const SHALLOW: usize = 16;

/// Below this many, adding a domain is cheaper than looking for it.
const FEW_DOMAINS: usize = 256;

/// A list's elements take turns among a few domains, so this many are looked at again.
const RECENT_DOMAINS: usize = 16;

/// What a traced case records beside its values. There are three for each element of a list, so it
/// is kept small.
#[derive(Debug)]
pub(super) enum Mark {
    Open(Opening),
    Close,
    /// The position of its domain in the tape's table.
    Choice(u32),
    /// This many elements, each a span of one choice.
    Run(u32, Label, usize),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Opening {
    pub(super) kind: SpanKind,
    pub(super) label: Label,
    pub(super) site: Option<Site>,
    pub(super) anchor: u32,
    /// Its choices. The end is zero while it is open.
    pub(super) start: u32,
    pub(super) end: u32,
}

#[inline(always)]
fn stack_position() -> usize {
    let marker = 0u8;
    &raw const marker as usize
}

impl Tape {
    /// Starts a draw of a value of the type that `label` names.
    #[inline(always)]
    pub fn enter(&mut self, label: Label, site: Site) {
        if self.depth == 0 {
            self.stack_base = stack_position();
            self.budget.fuel = budget::FUEL;
        }
        self.depth += 1;
        if self.depth > self.fast_depth {
            self.enter_with_care(label, site);
        }
    }

    fn enter_with_care(&mut self, label: Label, site: Site) {
        if self.depth <= SHALLOW && self.reads_untraced_bytes() && !self.watches_draws() {
            return;
        }
        self.check_depth();
        self.draws += 1;
        if self.draws > MAX_DRAWS {
            // They may make no choices, and then the fast path would never notice them.
            (self.counts_draws, self.fast_depth) = (true, 0);
            self.stop(Stop::TooManyChoices);
        }
        if let (1, Some((_, since))) = (self.depth, &mut self.clock) {
            *since = Instant::now();
        }
        self.open_span(SpanKind::Draw, label, Some(site));
    }

    /// Ends the draw that was entered last. Returns whether it was an outermost one.
    #[inline(always)]
    pub fn leave(&mut self) -> bool {
        self.depth -= 1;
        if self.fast_depth == 0 {
            self.leave_with_care();
        }
        self.depth == 0
    }

    fn leave_with_care(&mut self) {
        if let (0, Some((total, since))) = (self.depth, &mut self.clock) {
            *total += since.elapsed();
        }
        self.close_span();
    }

    /// Whether a draw is open, and on the fast path.
    #[inline(always)]
    pub fn is_in_plain_draw(&self) -> bool {
        self.depth > 0 && self.depth <= self.fast_depth
    }

    pub(super) fn check_depth(&mut self) {
        if self.depth > MAX_DEPTH
            || self.depth > 0 && self.stack_base.abs_diff(stack_position()) > MAX_STACK
        {
            self.stop(Stop::TooDeep);
        }
    }

    /// Groups the following draws, with test code between them, as one step of a list.
    #[inline(always)]
    pub fn open_step(&mut self, label: Label) {
        if !self.plain {
            self.open_span(SpanKind::Step, label, None);
        }
    }

    /// Ends the step that was opened last.
    #[inline(always)]
    pub fn close_step(&mut self) {
        if !self.plain {
            self.close_span();
        }
    }

    pub(super) fn open_span(&mut self, kind: SpanKind, label: Label, site: Option<Site>) {
        if self.plain {
            return;
        }
        match &mut self.input {
            Input::Script(cursor, _) => cursor.open(),
            Input::Fresh => self.consider_echo(kind, label),
            Input::Bytes(reader) if reader.is_traced => {}
            Input::Bytes(_) => return,
        }
        self.open.push(self.marks.len());
        let (anchor, start) = (self.streams.anchor() as u32, self.len as u32);
        self.marks.push(Mark::Open(Opening { kind, label, site, anchor, start, end: 0 }));
    }

    pub(super) fn close_span(&mut self) {
        let Some(index) = self.open.pop() else { return };
        if let Mark::Open(opening) = &mut self.marks[index] {
            opening.end = self.len as u32;
        }
        self.marks.push(Mark::Close);
        match &mut self.input {
            Input::Script(cursor, _) => cursor.close(),
            _ => self.echo.span_closed(self.open.len()),
        }
    }

    /// The position of `domain` in the table, which a large case keeps short.
    #[inline]
    pub(super) fn number_of(&mut self, domain: Domain) -> u32 {
        let count = self.domains.len();
        if count > FEW_DOMAINS
            && let Some(age) =
                self.domains.iter().rev().take(RECENT_DOMAINS).position(|known| *known == domain)
        {
            return (count - 1 - age) as u32;
        }
        self.domains.push(domain);
        count as u32
    }

    /// The choices of the finished case with their domains and spans. It must have been traced.
    pub fn trace(&self) -> Trace {
        let mut builder = TraceBuilder::default();
        self.describe(&mut builder);
        for stream in &self.streams.finished {
            builder.start_stream(stream.name.clone(), stream.opened_at);
            stream.tape.describe(&mut builder);
        }
        builder.finish()
    }

    /// The domain of each choice of an enumerated case.
    pub(crate) fn domains(&self) -> impl Iterator<Item = &Domain> {
        self.marks.iter().filter_map(|mark| match mark {
            &Mark::Choice(domain) => Some(&self.domains[domain as usize]),
            _ => None,
        })
    }

    fn describe(&self, builder: &mut TraceBuilder) {
        let mut choices = self.choices[..self.len].iter();
        for mark in &self.marks {
            match mark {
                Mark::Open(span) => {
                    builder.open(
                        span.kind,
                        (span.label)().into(),
                        span.site.map(Into::into),
                        span.anchor as usize,
                    );
                }
                Mark::Close => builder.close(),
                Mark::Choice(domain) => {
                    if let Some(&choice) = choices.next() {
                        builder.choice(choice, &self.domains[*domain as usize]);
                    }
                }
                Mark::Run(domain, label, count) => {
                    for &choice in choices.by_ref().take(*count) {
                        builder.open(SpanKind::Draw, label().into(), None, 0);
                        builder.choice(choice, &self.domains[*domain as usize]);
                        builder.close();
                    }
                }
            }
        }
    }
}
