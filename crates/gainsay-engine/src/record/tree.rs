//! A case as a tree that mirrors its value: arguments, fields, variants and rules by name, and
//! everything else by position.

use crate::codec::to_bytes;
use crate::domain::Domain;
use crate::trace::SpanKind;
use crate::{Choice, Choices};
use crc::{CRC_16_IBM_SDLC, Crc};
use std::fmt::{self, Display, Formatter};
use std::sync::Arc;

/// A case with its names. It is what a stored case is replayed from, after any edit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecordTree {
    pub(crate) main: Arc<Group>,
    /// A named group for each stream.
    pub(crate) streams: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A choice, and the [`range_tag`] of its domain.
    Choice(Choice, u8),
    Variant(Arc<Variant>),
    Group(Arc<Group>),
}

/// The choice of a variant or a rule.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Variant {
    pub(crate) index: usize,
    pub(crate) name: Arc<str>,
    /// The [`checksum`] of the name of each alternative that there was.
    pub(crate) alternatives: Arc<[u16]>,
}

/// The parts of a draw, a list or a step.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) kind: SpanKind,
    pub(crate) name: Option<Arc<str>>,
    /// Equal for draws that were made at one place in the code. It is not stored.
    pub(crate) site: Option<usize>,
    pub(crate) parts: Vec<Part>,
}

impl Default for Group {
    fn default() -> Group {
        Group { kind: SpanKind::Draw, name: None, site: None, parts: Vec::new() }
    }
}

/// A short hash that is the same in every release.
pub fn checksum(bytes: &[u8]) -> u16 {
    static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_SDLC);
    CRC.checksum(bytes)
}

/// A number from 1 to 30 that tells most ranges of numbers apart, or 0 for any other domain. It helps
/// to match draws that have no names.
pub(crate) fn range_tag(domain: &Domain) -> u8 {
    let bounds = match domain {
        Domain::Int(range) => {
            [range.lowest(), range.highest()].map(|bound| (bound.negative, bound.magnitude()))
        }
        Domain::Float(range) => [range.min, range.max].map(|bound| (false, bound.to_bits().into())),
        _ => return 0,
    };
    1 + (checksum(&to_bytes(&bounds)) % 30) as u8
}

impl Variant {
    /// Its position among these alternatives. If its name is gone, the names that are gone are
    /// paired in order with those that are new, which finds a variant that was renamed.
    pub(crate) fn position_among(&self, alternatives: &[u16]) -> Option<usize> {
        let own = checksum(self.name.as_bytes());
        // Two names may have one checksum, and then the old position decides.
        if alternatives.get(self.index) == Some(&own) {
            return Some(self.index);
        }
        alternatives.iter().position(|&other| other == own).or_else(|| {
            let earlier = self.alternatives.iter().take(self.index);
            let gone_before = earlier.filter(|old| !alternatives.contains(old)).count();
            let is_new = |&index: &usize| !self.alternatives.contains(&alternatives[index]);
            (0..alternatives.len()).filter(is_new).nth(gone_before)
        })
    }
}

impl Part {
    /// A draw of one choice.
    pub(crate) fn named(name: Arc<str>, choice: Choice) -> Part {
        let parts = vec![Part::Choice(choice, 0)];
        Part::Group(Arc::new(Group { name: Some(name), parts, ..Group::default() }))
    }

    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Part::Group(group) => group.name.as_deref(),
            Part::Choice(..) | Part::Variant(_) => None,
        }
    }

    /// The parts inside it. A lone choice stands for a group of just that choice.
    pub(crate) fn parts(&self) -> &[Part] {
        match self {
            Part::Group(group) => &group.parts,
            Part::Choice(..) | Part::Variant(_) => std::slice::from_ref(self),
        }
    }

    /// The first choice or variant in it, at any depth.
    pub(crate) fn first_leaf(&self) -> Option<&Part> {
        match self {
            Part::Group(group) => group.parts.iter().find_map(Part::first_leaf),
            Part::Choice(..) | Part::Variant(_) => Some(self),
        }
    }

    /// The value of a choice or a variant.
    pub(crate) fn choice(&self) -> Option<Choice> {
        match self {
            Part::Choice(choice, _) => Some(*choice),
            Part::Variant(variant) => Some(Choice::Int(variant.index.into())),
            Part::Group(_) => None,
        }
    }

    fn add_choices_to(&self, choices: &mut Vec<Choice>) {
        match self {
            Part::Group(group) => group.parts.iter().for_each(|part| part.add_choices_to(choices)),
            Part::Choice(..) | Part::Variant(_) => choices.extend(self.choice()),
        }
    }
}

impl RecordTree {
    pub(crate) fn new<'a>(
        main: Group,
        streams: impl Iterator<Item = (&'a str, Group)>,
    ) -> RecordTree {
        let named = |(name, group): (&str, Group)| {
            Part::Group(Arc::new(Group { name: Some(name.into()), ..group }))
        };
        RecordTree { main: Arc::new(main), streams: streams.map(named).collect() }
    }

    /// The choices alone.
    pub fn choices(&self) -> Choices {
        let choices_of = |part: &Part| {
            let mut choices = Vec::new();
            part.add_choices_to(&mut choices);
            choices
        };
        let stream = |part: &Part| (part.name().unwrap_or_default().to_owned(), choices_of(part));
        Choices {
            main: choices_of(&Part::Group(self.main.clone())),
            streams: self.streams.iter().map(stream).collect(),
        }
    }

    /// Whether `other` has the same choices and names in the same order, however they are nested.
    pub fn is_same_but_for_nesting(&self, other: &RecordTree) -> bool {
        self.names() == other.names() && self.choices() == other.choices()
    }

    /// The name of every part and variant, in order.
    pub(super) fn names(&self) -> Vec<&str> {
        fn add_names<'a>(part: &'a Part, names: &mut Vec<&'a str>) {
            match part {
                Part::Choice(..) => {}
                Part::Variant(variant) => names.push(&variant.name),
                Part::Group(group) => {
                    names.extend(part.name());
                    group.parts.iter().for_each(|part| add_names(part, names));
                }
            }
        }
        let mut names = Vec::new();
        self.main.parts.iter().chain(&self.streams).for_each(|part| add_names(part, &mut names));
        names
    }

    /// The names of the arguments and of the named draws of the body, in order.
    pub fn outermost_names(&self) -> impl Iterator<Item = &str> {
        self.main.parts.iter().filter_map(Part::name)
    }

    /// The outermost draw of the main sequence that begins after `start` choices, as text.
    pub fn text_of_draw_at(&self, start: usize) -> Option<String> {
        fn find<'a>(parts: &'a [Part], start: usize, seen: &mut usize) -> Option<&'a Group> {
            parts.iter().find_map(|part| match part {
                Part::Group(group) if group.kind != SpanKind::Draw => {
                    find(&group.parts, start, seen)
                }
                Part::Group(group) if *seen == start && part.first_leaf().is_some() => {
                    Some(&**group)
                }
                _ => {
                    let mut choices = Vec::new();
                    part.add_choices_to(&mut choices);
                    *seen += choices.len();
                    None
                }
            })
        }
        find(&self.main.parts, start, &mut 0).map(Group::to_string)
    }
}

/// A line for each outermost draw and each stream. It is not the value's `Debug` text, since the
/// record does not know what the generators made of the choices.
impl Display for RecordTree {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let line = |part: &Part| match part.name() {
            Some(name) => format!("{name} = {part}"),
            None => part.to_string(),
        };
        let lines: Vec<String> = self.main.parts.iter().chain(&self.streams).map(line).collect();
        f.write_str(&lines.join("\n"))
    }
}

impl Display for Part {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Part::Choice(choice, _) => write!(f, "{choice:?}"),
            Part::Variant(variant) => f.write_str(&variant.name),
            Part::Group(group) => group.fmt(f),
        }
    }
}

impl Display for Group {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let text = |part: &Part| match part.name() {
            Some(name) => format!("{name}: {part}"),
            None => part.to_string(),
        };
        let joined = |parts: &[Part]| parts.iter().map(text).collect::<Vec<_>>().join(", ");
        let character = |part: &Part| match part.parts() {
            [Part::Choice(Choice::Char(character), _)] => Some(*character),
            _ => None,
        };
        match &self.parts[..] {
            // A list begins with its length.
            [_, elements @ ..] if self.kind == SpanKind::List => {
                match elements.iter().map(character).collect::<Option<String>>() {
                    Some(text) if !text.is_empty() => write!(f, "{text:?}"),
                    _ => write!(f, "[{}]", joined(elements)),
                }
            }
            [only] if only.name().is_none() => only.fmt(f),
            [Part::Variant(variant), fields @ ..] => {
                write!(f, "{}({})", variant.name, joined(fields))
            }
            parts => write!(f, "({})", joined(parts)),
        }
    }
}
