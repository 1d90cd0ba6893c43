//! What tells parts apart where their names do not: their kind, and their tag.
//!
//! A *tag* is one byte of a hash: of its range for a number, and of its type's name for any other
//! draw. Neither depends on the value. A part without one has the tag 0.

use super::printed::words_of_type;
use super::tree::{Part, checksum};
use crate::Choice;
use crate::codec::to_bytes;
use crate::domain::Domain;
use crate::trace::SpanKind;

pub(crate) fn range_tag(domain: &Domain) -> u8 {
    let bounds = match domain {
        Domain::Int(range) => {
            [range.lowest(), range.highest()].map(|bound| (bound.negative, bound.magnitude()))
        }
        Domain::Float(range) => [range.min, range.max].map(|bound| (false, bound.to_bits().into())),
        _ => return 0,
    };
    tag_of(&to_bytes(&bounds))
}

pub(crate) fn type_tag(name: &str) -> u8 {
    tag_of(words_of_type(name).join(" ").as_bytes())
}

fn tag_of(bytes: &[u8]) -> u8 {
    1 + (checksum(bytes) % 255) as u8
}

/// What a part begins with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Empty,
    Bool,
    Int,
    Float,
    Char,
    Pick,
    Variant,
    Fields,
    List,
}

/// What a part looks like, whatever its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Shape {
    kind: Kind,
    pub(super) tag: u8,
    /// Whether it is just one number, whose tag changes when its range is widened.
    pub(super) is_number: bool,
    /// How many alternatives there are, if it begins with a pick.
    alternatives: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Similarity {
    Unlike,
    SameKind,
    Alike,
}

impl Shape {
    pub(super) fn of(part: &Part) -> Shape {
        let part = part.unwrapped();
        let tag = match (part, part.contents()) {
            (_, [Part::Choice(_, tag @ 1..)]) => *tag,
            (Part::Group(group), _) => group.tag,
            _ => 0,
        };
        let alternatives =
            if let [Part::Pick(_, count), ..] = part.contents() { *count } else { 0 };
        let is_number =
            matches!(part.contents(), [Part::Choice(Choice::Int(_) | Choice::Float(_), _)]);
        Shape { kind: kind_of(part), tag, is_number, alternatives }
    }

    pub(super) fn similarity(self, other: Shape) -> Similarity {
        match (self == other, self.kind == other.kind) {
            (true, _) => Similarity::Alike,
            (false, true) => Similarity::SameKind,
            (false, false) => Similarity::Unlike,
        }
    }
}

fn kind_of(mut part: &Part) -> Kind {
    loop {
        part = match part {
            Part::Choice(Choice::Bool(_), _) => return Kind::Bool,
            Part::Choice(Choice::Int(_), _) => return Kind::Int,
            Part::Choice(Choice::Float(_), _) => return Kind::Float,
            Part::Choice(Choice::Char(_), _) => return Kind::Char,
            Part::Pick(..) => return Kind::Pick,
            Part::Variant(_) => return Kind::Variant,
            Part::Group(group) if group.kind == SpanKind::List => return Kind::List,
            Part::Group(group) => match group.parts.iter().find(|it| it.first_leaf().is_some()) {
                Some(first) if first.name().is_some() => return Kind::Fields,
                Some(first) => first,
                None => return Kind::Empty,
            },
        }
    }
}
