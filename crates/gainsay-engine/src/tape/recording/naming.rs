//! The names that a case keeps if it is to be stored, and the record that they make of its marks.

use super::structure::{Mark, Structure};
use crate::Choice;
use crate::domain::Domain;
use crate::record::{Group, Part, Printed, Variant, range_tag, type_tag};
use crate::trace::SpanKind;
use crate::vecs::{ToVec, entry};
use std::sync::Arc;

/// What is said of a mark.
#[derive(Clone, Debug)]
pub(in crate::tape) enum Naming {
    /// The draw or the choice has this name.
    Part(String),
    /// The choice is of the variant with this name, among the names with these checksums.
    Variant(String, Vec<u16>),
    /// The draw that ends here has made a value with this text.
    Text(String),
    /// The stream with this name was opened after it.
    Stream(String),
}

/// A [`Naming`] and the position of its mark, as plain data.
pub(super) type WireNaming = (usize, u8, String, Vec<u16>);

pub(super) fn to_wire((position, naming): &(usize, Naming)) -> WireNaming {
    match naming.clone() {
        Naming::Part(name) => (*position, 0, name, Vec::new()),
        Naming::Variant(name, alternatives) => (*position, 1, name, alternatives),
        Naming::Text(text) => (*position, 2, text, Vec::new()),
        Naming::Stream(name) => (*position, 3, name, Vec::new()),
    }
}

pub(super) fn from_wire((position, kind, text, alternatives): WireNaming) -> (usize, Naming) {
    match kind {
        0 => (position, Naming::Part(text)),
        1 => (position, Naming::Variant(text, alternatives)),
        2 => (position, Naming::Text(text)),
        _ => (position, Naming::Stream(text)),
    }
}

impl<N> Structure<N> {
    /// The sequence as the group of a record. `origin` gives the type of a span, and a number that
    /// tells the places of draws apart.
    pub(super) fn group<'a>(
        &self,
        choices: &[Choice],
        origin: impl Fn(&N) -> (&'a str, Option<usize>),
    ) -> Group {
        let (mut choices, mut names) = (choices.iter().copied(), &self.names[..]);
        let (mut tree, mut tags) = (OpenGroups::default(), Vec::new());
        for (position, mark) in self.marks.iter().enumerate() {
            let own;
            (own, names) =
                names.split_at(names.iter().position(|it| it.0 > position).unwrap_or(names.len()));
            let first = own.first().map(|(_, naming)| naming);
            match mark {
                Mark::Open(span) if span.kind == SpanKind::Node => tree.spans.push(None),
                Mark::Open(span) => {
                    let (type_name, site) = origin(&span.origin);
                    let mut group = Group { site, ..Group::new(span.kind, None) };
                    if span.kind == SpanKind::Draw {
                        group.tag = *entry(&mut tags, type_name, || type_tag(type_name));
                    }
                    if let Some(Naming::Part(name)) = first {
                        group.name = Some(name.as_str().into());
                    }
                    tree.spans.push(Some((position, group)));
                }
                Mark::Close => {
                    if let (Some(Naming::Text(text)), Some(Some((start, group)))) =
                        (first, tree.spans.last_mut())
                    {
                        let types = self.marks[*start..position].filter_map_to_vec(|it| match it {
                            Mark::Open(span) => Some(origin(&span.origin).0),
                            _ => None,
                        });
                        group.printed = Some(Printed::new(text, types));
                    }
                    tree.close();
                }
                Mark::Choice { domain } => {
                    let domain = &self.domains[*domain as usize];
                    tree.parts().extend(choices.next().map(|choice| leaf(choice, domain, first)));
                }
                Mark::Elements { count, .. } => {
                    let elements = choices.by_ref().take(*count as usize);
                    tree.parts().append(&mut elements.map_to_vec(|choice| Part::Choice(choice, 0)));
                }
            }
            for (_, naming) in own {
                if let Naming::Stream(name) = naming {
                    tree.parts()
                        .push(Group::new(SpanKind::Stream, Some(name.as_str().into())).into());
                }
            }
        }
        while !tree.spans.is_empty() {
            tree.close();
        }
        tree.sequence
    }
}

#[derive(Default)]
struct OpenGroups {
    sequence: Group,
    /// For each open span, the position of its mark and its group. A node has none, so that a type
    /// may become recursive and keep its examples.
    spans: Vec<Option<(usize, Group)>>,
}

impl OpenGroups {
    fn parts(&mut self) -> &mut Vec<Part> {
        let innermost = self.spans.iter_mut().rev().find_map(Option::as_mut);
        &mut innermost.map_or(&mut self.sequence, |(_, group)| group).parts
    }

    fn close(&mut self) {
        if let Some(Some((_, group))) = self.spans.pop() {
            self.parts().push(group.into());
        }
    }
}

fn leaf(choice: Choice, domain: &Domain, naming: Option<&Naming>) -> Part {
    match (naming, domain) {
        (Some(Naming::Part(name)), _) => Part::Choice(choice, 0).called(Some(name)),
        (Some(Naming::Variant(name, alternatives)), _) => Part::Variant(Arc::new(Variant {
            index: choice.as_int().bits() as usize,
            name: name.as_str().into(),
            alternatives: alternatives.as_slice().into(),
        })),
        (_, Domain::Pick(_)) => Part::Pick(choice, domain.size().try_into().unwrap_or(u32::MAX)),
        _ => Part::Choice(choice, range_tag(domain)),
    }
}
