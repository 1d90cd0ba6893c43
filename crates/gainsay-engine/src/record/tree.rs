//! A case as a tree that mirrors its value: arguments, fields, variants and rules by name, and
//! everything else by position.

use super::printed::Printed;
use crate::trace::SpanKind;
use crate::vecs::ToVec;
use crate::{Choice, Choices};
use crc::{CRC_16_IBM_SDLC, Crc};
use std::sync::Arc;

/// What a record calls the choice of [`step_number`](crate::Tape::step_number): the number of a
/// step, or a pick's reference to one. No argument or field can have this name.
pub(crate) const STEP_NUMBER: &str = "#";

/// The name of an empty part that only a rearranged step has. In such a step, an argument whose name
/// is not stored gets the stored argument at its position.
pub(crate) const BY_POSITION: &str = "*";

/// A case with its names. It is what a stored case is replayed from, after any edit.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RecordTree {
    pub(crate) main: Arc<Group>,
    /// A named group for each stream.
    pub(crate) streams: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// A choice, and its [tag](super::similarity).
    Choice(Choice, u8),
    /// A choice among this many alternatives that have no names.
    Pick(Choice, u32),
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

/// The parts of a draw, a list, a step or a stream. Within a draw, an empty group of a stream's
/// kind and name says that the draw has opened that stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Group {
    pub(crate) kind: SpanKind,
    pub(crate) name: Option<Arc<str>>,
    /// The [tag](super::similarity) of a draw's type.
    pub(crate) tag: u8,
    /// Equal for draws that were made at one place in the code. It is not stored.
    pub(crate) site: Option<usize>,
    /// How the value of a draw was printed, if it was.
    pub(crate) printed: Option<Printed>,
    pub(crate) parts: Vec<Part>,
}

/// A short hash that is the same in every release.
pub(crate) fn checksum(bytes: &[u8]) -> u16 {
    static CRC: Crc<u16> = Crc::<u16>::new(&CRC_16_IBM_SDLC);
    CRC.checksum(bytes)
}

impl Group {
    pub(crate) fn new(kind: SpanKind, name: Option<Arc<str>>) -> Group {
        Group { kind, name, tag: 0, site: None, printed: None, parts: Vec::new() }
    }

    /// The same group with other parts.
    pub(super) fn with(&self, parts: Vec<Part>) -> Group {
        Group { name: self.name.clone(), printed: self.printed.clone(), parts, ..*self }
    }

    /// The start of the group, up to `left` choices. Takes those that it uses off `left`.
    fn prefix(&self, left: &mut usize) -> Group {
        let mut start = self.with(Vec::new());
        for part in &self.parts {
            let count = part.descendants().filter_map(Part::choice).take(*left + 1).count();
            if count > *left {
                let group = part.group().filter(|_| *left > 0);
                start.parts.extend(group.map(|group| group.prefix(left).into()));
                return Group { printed: None, ..start };
            }
            *left -= count;
            start.parts.push(part.clone());
        }
        start
    }
}

impl Default for Group {
    fn default() -> Group {
        Group::new(SpanKind::Draw, None)
    }
}

impl From<Group> for Part {
    fn from(group: Group) -> Part {
        Part::Group(Arc::new(group))
    }
}

impl Variant {
    /// Its position among the alternatives with these checksums. If its name is gone, that is the
    /// position of a new name, since it may have been renamed.
    pub(crate) fn position_among(&self, now: &[u16]) -> Option<usize> {
        let own = checksum(self.name.as_bytes());
        // Two names may have one checksum, and then the old position decides.
        if now.get(self.index) == Some(&own) {
            return Some(self.index);
        }
        let position_of = |sum: &u16| now.iter().position(|other| other == sum);
        if let Some(position) = position_of(&own) {
            return Some(position);
        }
        // Count new names on from the nearest earlier name that still exists, or else from the start.
        let (mut anchor, mut since_anchor, mut gone) = (0, 0, 0);
        for earlier in &self.alternatives[..self.index.min(self.alternatives.len())] {
            match position_of(earlier) {
                Some(position) => (anchor, since_anchor) = (position + 1, 0),
                None => (since_anchor, gone) = (since_anchor + 1, gone + 1),
            }
        }
        let new = (0..now.len()).filter_to_vec(|&at| !self.alternatives.contains(&now[at]));
        let follows_anchor = (anchor..anchor + since_anchor + 1).all(|at| new.contains(&at));
        if follows_anchor { Some(anchor + since_anchor) } else { new.get(gone).copied() }
    }
}

impl Part {
    /// A draw that has nothing stored, so that a replay gives it its simplest value.
    pub(super) fn gap() -> Part {
        Group::default().into()
    }

    /// The same part as a draw with this name, or with none.
    pub(crate) fn called(&self, name: Option<&str>) -> Part {
        match self {
            _ if self.name() == name => self.clone(),
            Part::Group(group) if matches!(group.kind, SpanKind::Draw | SpanKind::Stream) => {
                Group { name: name.map(Arc::from), ..Group::clone(group) }.into()
            }
            _ => Group::new(SpanKind::Draw, name.map(Arc::from)).with(vec![self.clone()]).into(),
        }
    }

    pub(crate) fn name(&self) -> Option<&str> {
        self.group()?.name.as_deref()
    }

    pub(super) fn group(&self) -> Option<&Group> {
        if let Part::Group(group) = self { Some(group) } else { None }
    }

    pub(crate) fn is(&self, kind: SpanKind) -> bool {
        self.group().is_some_and(|group| group.kind == kind)
    }

    /// The parts inside it. A lone choice stands for a group of just that choice.
    pub(crate) fn parts(&self) -> &[Part] {
        self.group().map_or(std::slice::from_ref(self), |group| &group.parts)
    }

    /// The parts of a draw. Anything else stands for a draw of just that.
    pub(super) fn contents(&self) -> &[Part] {
        if self.is(SpanKind::Draw) { self.parts() } else { std::slice::from_ref(self) }
    }

    /// The draw inside it, if it is a draw of nothing but that, as a filter or a newtype is.
    pub(super) fn wrapped(&self) -> Option<&Part> {
        let [only] = self.parts() else { return None };
        let is_wrapper = self.is(SpanKind::Draw) && only.is(SpanKind::Draw);
        (is_wrapper && only.name().is_none()).then_some(only)
    }

    /// The innermost of its [wrapped](Part::wrapped) draws, or else itself.
    pub(super) fn unwrapped(&self) -> &Part {
        let mut innermost = self;
        while let Some(inner) = innermost.wrapped() {
            innermost = inner;
        }
        innermost
    }

    /// The part itself and all that it holds, in order.
    pub(super) fn descendants(&self) -> impl Iterator<Item = &Part> {
        let mut open = vec![std::slice::from_ref(self).iter()];
        std::iter::from_fn(move || {
            loop {
                if let Some(part) = open.last_mut()?.next() {
                    open.extend(part.group().map(|group| group.parts.iter()));
                    return Some(part);
                }
                open.pop();
            }
        })
    }

    /// The first part in it that is no group, at any depth.
    pub(crate) fn first_leaf(&self) -> Option<&Part> {
        match self {
            Part::Group(_) => self.descendants().find(|part| part.group().is_none()),
            leaf => Some(leaf),
        }
    }

    /// Its value, unless it is a group.
    pub(crate) fn choice(&self) -> Option<Choice> {
        match self {
            Part::Choice(choice, _) | Part::Pick(choice, _) => Some(*choice),
            Part::Variant(variant) => Some(Choice::Int(variant.index.into())),
            Part::Group(_) => None,
        }
    }

    pub(super) fn choices(&self) -> Vec<Choice> {
        self.descendants().filter_map_to_vec(Part::choice)
    }
}

impl RecordTree {
    pub(crate) fn new(main: Group, streams: Vec<(&str, Group)>) -> RecordTree {
        let named = |(name, group): (&str, Group)| {
            Group { kind: SpanKind::Stream, name: Some(name.into()), ..group }.into()
        };
        RecordTree { main: Arc::new(main), streams: streams.map_to_vec(named) }
    }

    /// The choices alone.
    pub fn choices(&self) -> Choices {
        let stream = |part: &Part| (part.name().unwrap_or_default().to_owned(), part.choices());
        Choices {
            main: Part::Group(self.main.clone()).choices(),
            streams: self.streams.iter().map_to_vec(stream),
        }
    }

    /// The start of this case that has just these `choices`, if it begins with them. A case that no
    /// longer fails may draw more than was stored.
    pub fn cut_to(&self, choices: &Choices) -> Option<RecordTree> {
        let stream = |(name, choices): &(String, Vec<Choice>)| {
            let stream = self.streams.iter().find(|stream| stream.name() == Some(name))?;
            Some(stream.group()?.prefix(&mut choices.len()).into())
        };
        let main = Arc::new(self.main.prefix(&mut choices.main.len()));
        let cut = RecordTree { main, streams: choices.streams.iter().try_map_to_vec(stream)? };
        (cut.choices() == *choices).then_some(cut)
    }

    /// Whether its first `count` choices end in the middle of an argument or a named draw.
    pub fn has_named_draw_across(&self, count: usize) -> bool {
        let mut end = 0;
        self.main.parts.iter().any(|part| {
            let start = end;
            end += part.choices().len();
            part.name().is_some() && start < count && count < end
        })
    }

    /// The names of the arguments and of the named draws of the body, in order.
    pub fn outermost_names(&self) -> impl Iterator<Item = &str> {
        self.main.parts.iter().filter_map(Part::name)
    }
}
