//! Builds a trace from the events of a case, in order.

use super::{ChoiceInfo, ItemKind, NO_SITE, PackedSpan, Place, SpanKind, Trace};
use crate::Choice;
use crate::domain::Domain;
use std::borrow::Cow;

#[derive(Debug)]
pub(crate) struct TraceBuilder {
    trace: Trace,
    open: Vec<usize>,
}

impl Default for TraceBuilder {
    fn default() -> TraceBuilder {
        let mut builder = TraceBuilder { trace: Trace::default(), open: Vec::new() };
        builder.open(SpanKind::Main, "".into(), None, 0);
        builder
    }
}

/// The position of `item` in `table`, to which it is added if it is new.
pub(crate) fn intern<T: PartialEq>(table: &mut Vec<T>, item: T) -> u32 {
    table.iter().rposition(|known| *known == item).unwrap_or_else(|| {
        table.push(item);
        table.len() - 1
    }) as u32
}

impl TraceBuilder {
    /// Opens a span for a value of the type called `label`.
    pub fn open(
        &mut self,
        kind: SpanKind,
        label: Cow<'static, str>,
        site: Option<Place>,
        anchor: usize,
    ) {
        let trace = &mut self.trace;
        let index = trace.spans.len();
        trace.spans.push(PackedSpan {
            kind,
            label: intern(&mut trace.labels, label),
            site: site.map_or(NO_SITE, |site| intern(&mut trace.sites, site)),
            parent: self.open.last().copied().unwrap_or(index) as u32,
            next: 0,
            items: trace.items.len() as u32..0,
            choices: trace.choices.len() as u32..0,
            anchor: anchor as u32,
        });
        trace.items.push(ItemKind::Open);
        self.open.push(index);
    }

    /// Adds a choice to the innermost open span.
    pub fn choice(&mut self, choice: Choice, domain: &Domain) {
        /// The fields of a list's elements take turns, so a domain is often one of the latest few.
        const RECENT_DOMAINS: usize = 8;
        let trace = &mut self.trace;
        let mut recent = (0..trace.domains.len()).rev().take(RECENT_DOMAINS);
        let domain = recent.find(|&known| trace.domains[known] == *domain).unwrap_or_else(|| {
            trace.domains.push(domain.clone());
            trace.domains.len() - 1
        });
        let span = *self.open.last().expect("the outermost span stays open");
        trace.choices.push(choice);
        trace.infos.push(ChoiceInfo {
            span: span as u32,
            item: trace.items.len() as u32,
            domain: domain as u32,
        });
        trace.items.push(ItemKind::Choice);
    }

    /// Closes the innermost open span.
    pub fn close(&mut self) {
        self.close_down_to((self.open.len() - 1).max(1));
    }

    fn close_down_to(&mut self, level: usize) {
        let trace = &mut self.trace;
        for index in self.open.drain(level..).rev() {
            trace.items.push(ItemKind::Close);
            let next = trace.spans.len() as u32;
            let span = &mut trace.spans[index];
            (span.next, span.items.end, span.choices.end) =
                (next, trace.items.len() as u32, trace.choices.len() as u32);
        }
    }

    /// Ends the present sequence, and starts the stream that was opened after `opened_at` choices.
    pub fn start_stream(&mut self, name: String, opened_at: usize) {
        self.close_down_to(0);
        self.trace.streams.push(name);
        self.open(SpanKind::Stream, "".into(), None, opened_at);
    }

    /// Closes the spans that a failure left open.
    pub fn finish(mut self) -> Trace {
        self.close_down_to(0);
        self.trace
    }
}
