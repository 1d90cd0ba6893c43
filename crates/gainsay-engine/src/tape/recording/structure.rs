//! The spans and domains of a traced case, in the compact form in which they are recorded.

use super::naming::Naming;
use crate::domain::Domain;
use crate::tape::Label;
use crate::trace::{Place, SpanKind, TraceBuilder};
use crate::{Choice, Site};
use std::borrow::Cow;

/// Below this many, adding a domain is cheaper than looking for it.
const FEW_DOMAINS: usize = 256;

/// A list's elements take turns among a few domains, so this many are looked at again.
const RECENT_DOMAINS: usize = 16;

/// `N` is the *origin* of a span: its type and the place of its draw, or a number that stands for those.
#[derive(Debug)]
pub(super) struct Structure<N = (Label, Option<Site>)> {
    pub(super) marks: Vec<Mark<N>>,
    pub(super) domains: Vec<Domain>,
    /// Each with the position of its mark, in order. Only a case that is to be stored has any.
    pub(super) names: Vec<(usize, Naming)>,
}

/// One event of a traced case. A list has three for each element, so it is kept small.
#[derive(Debug)]
pub(in crate::tape) enum Mark<N = (Label, Option<Site>)> {
    Open(SpanStart<N>),
    Close,
    /// `domain` is a position among the domains.
    Choice {
        domain: u32,
    },
    /// Elements of a list that are each a span of one choice.
    Elements {
        domain: u32,
        origin: N,
        count: u32,
    },
}

#[derive(Debug)]
pub(in crate::tape) struct SpanStart<N> {
    pub(in crate::tape) kind: SpanKind,
    pub(in crate::tape) origin: N,
    /// In a stream, how many choices the main sequence had.
    pub(super) anchor: u32,
}

impl<N> Default for Structure<N> {
    fn default() -> Structure<N> {
        Structure { marks: Vec::new(), domains: Vec::new(), names: Vec::new() }
    }
}

impl<N> Structure<N> {
    /// The position of `domain` in the table, which a large case keeps short.
    #[inline]
    pub(super) fn add_domain(&mut self, domain: Domain) -> u32 {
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

    /// Gives `builder` the spans with their `choices`. A case that was cut off may lack the last.
    pub(super) fn describe(
        &self,
        choices: &[Choice],
        label_and_place: impl Fn(&N) -> (Cow<'static, str>, Option<Place>),
        builder: &mut TraceBuilder,
    ) {
        let mut choices = choices.iter();
        for mark in &self.marks {
            match mark {
                Mark::Open(span) => {
                    let (label, place) = label_and_place(&span.origin);
                    builder.open(span.kind, label, place, span.anchor as usize);
                }
                Mark::Close => builder.close(),
                Mark::Choice { domain } => {
                    if let Some(&choice) = choices.next() {
                        builder.choice(choice, &self.domains[*domain as usize]);
                    }
                }
                Mark::Elements { domain, origin, count } => {
                    let (label, _) = label_and_place(origin);
                    for &choice in choices.by_ref().take(*count as usize) {
                        builder.open(SpanKind::Draw, label.clone(), None, 0);
                        builder.choice(choice, &self.domains[*domain as usize]);
                        builder.close();
                    }
                }
            }
        }
    }
}
