//! The spans and domains of a traced case, in the compact form in which they are recorded.

use crate::domain::Domain;
use crate::record::{Group, Part, Variant, range_tag};
use crate::tape::Label;
use crate::trace::{Place, SpanKind, TraceBuilder};
use crate::{Choice, Site};
use std::borrow::Cow;
use std::sync::Arc;

/// Below this many, adding a domain is cheaper than looking for it.
const FEW_DOMAINS: usize = 256;

/// A list's elements take turns among a few domains, so this many are looked at again.
const RECENT_DOMAINS: usize = 16;

/// `N` says where a span comes from: by its type and the place of its draw, or by a number that stands for those.
#[derive(Debug)]
pub(super) struct Structure<N = (Label, Option<Site>)> {
    pub(super) marks: Vec<Mark<N>>,
    pub(super) domains: Vec<Domain>,
    /// In the order of their marks. They are kept only for a case that is to be stored.
    pub(super) names: Vec<PartName>,
}

/// The position of a mark, and its name. For a variant, the checksums of all its alternatives too.
pub(super) type PartName = (usize, String, Vec<u16>);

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
        name: N,
        count: u32,
    },
}

#[derive(Debug)]
pub(in crate::tape) struct SpanStart<N> {
    pub(in crate::tape) kind: SpanKind,
    pub(in crate::tape) name: N,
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
                    let (label, place) = label_and_place(&span.name);
                    builder.open(span.kind, label, place, span.anchor as usize);
                }
                Mark::Close => builder.close(),
                Mark::Choice { domain } => {
                    if let Some(&choice) = choices.next() {
                        builder.choice(choice, &self.domains[*domain as usize]);
                    }
                }
                Mark::Elements { domain, name, count } => {
                    let (label, _) = label_and_place(name);
                    for &choice in choices.by_ref().take(*count as usize) {
                        builder.open(SpanKind::Draw, label.clone(), None, 0);
                        builder.choice(choice, &self.domains[*domain as usize]);
                        builder.close();
                    }
                }
            }
        }
    }

    /// The sequence as the group of a record. `site` tells the places of draws apart.
    pub(super) fn group(&self, choices: &[Choice], site: impl Fn(&N) -> Option<usize>) -> Group {
        let (mut choices, mut names) = (choices.iter().copied(), self.names.iter().peekable());
        let (mut group, mut outer) = (Group::default(), Vec::new());
        // Whether each open span has a group, which a node has not.
        let mut has_group = Vec::new();
        let close = |group: &mut Group, outer: &mut Vec<Group>| {
            if let Some(parent) = outer.pop() {
                let ended = std::mem::replace(group, parent);
                group.parts.push(Part::Group(Arc::new(ended)));
            }
        };
        for (position, mark) in self.marks.iter().enumerate() {
            let name = names.next_if(|name| name.0 == position);
            match mark {
                Mark::Open(span) => {
                    has_group.push(span.kind != SpanKind::Node);
                    if span.kind != SpanKind::Node {
                        let name = name.map(|name| name.1.as_str().into());
                        let inner = Group {
                            kind: span.kind,
                            name,
                            site: site(&span.name),
                            parts: Vec::new(),
                        };
                        outer.push(std::mem::replace(&mut group, inner));
                    }
                }
                Mark::Close if has_group.pop() == Some(true) => close(&mut group, &mut outer),
                Mark::Close => {}
                Mark::Choice { domain } => {
                    let domain = &self.domains[*domain as usize];
                    group.parts.extend(choices.next().map(|choice| leaf(choice, domain, name)));
                }
                Mark::Elements { count, .. } => {
                    let elements = choices.by_ref().take(*count as usize);
                    group.parts.extend(elements.map(|choice| Part::Choice(choice, 0)));
                }
            }
        }
        while !outer.is_empty() {
            close(&mut group, &mut outer);
        }
        group
    }
}

fn leaf(choice: Choice, domain: &Domain, name: Option<&PartName>) -> Part {
    match name {
        None => Part::Choice(choice, range_tag(domain)),
        Some((_, name, alternatives)) if alternatives.is_empty() => {
            Part::named(name.as_str().into(), choice)
        }
        Some((_, name, alternatives)) => Part::Variant(Arc::new(Variant {
            index: choice.as_int().bits() as usize,
            name: name.as_str().into(),
            alternatives: alternatives.as_slice().into(),
        })),
    }
}
