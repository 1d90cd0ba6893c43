//! The stored form of a [`RecordTree`]: all but its choices, which are stored beside it.

use super::printed::{Digest, Printed};
use super::similarity::Shape;
use super::tree::{Group, Part, RecordTree, Variant};
use crate::codec::{self, DecodeError};
use crate::tape::MAX_DEPTH;
use crate::trace::{SpanKind, intern};
use crate::vecs::ToVec;
use crate::{Choice, Choices};
use std::collections::HashMap;
use std::sync::Arc;

/// What a code says, in its low three bits. The number in its other bits is given for each.
mod code {
    /// That many choices, with no names and no tags.
    pub const CHOICES: u32 = 0;
    /// One choice, with the label at that position.
    pub const CHOICE: u32 = 1;
    /// A choice among that many alternatives.
    pub const PICK: u32 = 2;
    /// The choice of the variant at that position.
    pub const VARIANT: u32 = 3;
    /// The start of a draw, with the label at that position.
    pub const DRAW: u32 = 4;
    /// The start of a list if 0, and of a step if 1.
    pub const LIST_OR_STEP: u32 = 5;
    /// The end of a group, of the main sequence or of a stream. Unless it is 0, the next checksum
    /// is that of the group's text, and the size of that text is 1 less than the number.
    pub const END: u32 = 6;
    /// The opening of the stream with the label at that position.
    pub const STREAM: u32 = 7;

    pub const BITS: u32 = 3;
}

/// A draw may hold a list, and so each level of draws may be two of groups.
const DEEPEST: usize = 2 * MAX_DEPTH + 64;

/// The names and the nesting of the choices of a record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout(pub(super) Tables);

/// The labels, the alternatives, the variants, the codes and the checksums of the texts.
///
/// A label is a name, which is empty for none, and a tag. For each enum or machine, the
/// alternatives are the checksums of the names. A variant is its name and the position of those.
pub(super) type Tables = (Vec<(String, u8)>, Vec<Vec<Sum>>, Vec<(String, u32)>, Vec<u32>, Vec<Sum>);

/// A checksum as bytes, since most are too large to gain from the variable-length encoding of numbers.
type Sum = [u8; 2];

impl Layout {
    /// The layout of `tree`.
    pub fn of(tree: &RecordTree) -> Layout {
        let mut writer = LayoutWriter::default();
        writer.add_all(&tree.main);
        for stream in tree.streams.iter().filter_map_to_vec(Part::group) {
            writer.add_all(stream);
        }
        let LayoutWriter { labels, alternatives, variants, codes, checksums } = writer;
        let sums = |sums: &[u16]| sums.map_to_vec(|sum| sum.to_le_bytes());
        Layout((
            labels.in_order.map_to_vec(|(name, tag)| (name.to_owned(), tag as u8)),
            alternatives.map_to_vec(sums),
            variants.in_order.map_to_vec(|(name, position)| (name.to_owned(), position)),
            codes,
            sums(&checksums),
        ))
    }

    /// The tree of these choices, unless they are not the ones that this is the layout of.
    pub fn tree(&self, choices: &Choices) -> Option<RecordTree> {
        let (labels, alternatives, variants, codes, checksums) = &self.0;
        let sums = |sums: &Vec<Sum>| sums.map_to_vec(|&sum| u16::from_le_bytes(sum)).into();
        let alternatives: Vec<Arc<[u16]>> = alternatives.map_to_vec(sums);
        let label =
            |(name, tag): &(String, u8)| ((!name.is_empty()).then(|| name.as_str().into()), *tag);
        let variant = |(name, position): &(String, u32)| {
            Some((name.as_str().into(), alternatives.get(*position as usize)?.clone()))
        };
        let mut reader = LayoutReader {
            labels: labels.map_to_vec(label),
            variants: variants.try_map_to_vec(variant)?,
            codes: codes.iter(),
            checksums: checksums.iter(),
        };
        let main = reader.sequence(&choices.main)?;
        let streams = choices
            .streams
            .iter()
            .try_map_to_vec(|(name, it)| Some((&**name, reader.sequence(it)?)))?;
        let is_used_up = reader.codes.len() + reader.checksums.len() == 0;
        is_used_up.then(|| RecordTree::new(main, streams))
    }

    /// The bytes to store.
    pub fn encode(&self) -> Vec<u8> {
        codec::to_bytes(&self.0)
    }

    /// Reads what [`Layout::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Layout, DecodeError> {
        codec::from_bytes(bytes).map(Layout)
    }
}

/// Numbers pairs of a name and a number in the order in which they first come.
#[derive(Default)]
struct Numbering<'a> {
    numbers: HashMap<(&'a str, u32), u32>,
    in_order: Vec<(&'a str, u32)>,
}

impl<'a> Numbering<'a> {
    fn position(&mut self, item: (&'a str, u32)) -> u32 {
        *self.numbers.entry(item).or_insert_with(|| {
            self.in_order.push(item);
            self.in_order.len() as u32 - 1
        })
    }
}

#[derive(Default)]
struct LayoutWriter<'a> {
    labels: Numbering<'a>,
    alternatives: Vec<&'a [u16]>,
    variants: Numbering<'a>,
    codes: Vec<u32>,
    checksums: Vec<u16>,
}

impl<'a> LayoutWriter<'a> {
    fn add_code(&mut self, code: u32, number: u32) {
        self.codes.push(number.min(u32::MAX >> code::BITS) << code::BITS | code);
    }

    fn add_labelled(&mut self, code: u32, part: &'a Part, tag: u8) {
        let position = self.labels.position((part.name().unwrap_or_default(), tag.into()));
        self.add_code(code, position);
    }

    /// Adds the parts of a group and its end. The choices of a list or a stream go without their
    /// tags, so that a run of them takes one code.
    fn add_all(&mut self, group: &'a Group) {
        let has_tags = !matches!(group.kind, SpanKind::List | SpanKind::Stream);
        for part in &group.parts {
            if let Some(inner) = self.begin(part, has_tags) {
                self.add_all(inner);
            }
        }
        let digest = group.digest_to_store();
        self.checksums.extend(digest.map(|digest| digest.checksum));
        self.add_code(code::END, digest.map_or(0, |digest| digest.size + 1));
    }

    /// Adds a part, or only the start of the group that it returns.
    fn begin(&mut self, part: &'a Part, has_tag: bool) -> Option<&'a Group> {
        // A draw of just one choice is stored as that choice.
        if let [Part::Choice(..)] = part.unwrapped().contents()
            && part.group().and_then(Group::digest_to_store).is_none()
        {
            let tag = if has_tag { Shape::of(part).tag } else { 0 };
            match (part.name(), tag, self.codes.last_mut()) {
                (None, 0, Some(last)) if *last % (1 << code::BITS) == code::CHOICES => {
                    *last += 1 << code::BITS;
                }
                (None, 0, _) => self.add_code(code::CHOICES, 1),
                _ => self.add_labelled(code::CHOICE, part, tag),
            }
            return None;
        }
        match part {
            Part::Choice(..) => {}
            Part::Pick(_, count) => self.add_code(code::PICK, *count),
            Part::Variant(variant) => {
                let alternatives = intern(&mut self.alternatives, &variant.alternatives);
                let position = self.variants.position((&variant.name, alternatives));
                self.add_code(code::VARIANT, position);
            }
            Part::Group(group) => match group.kind {
                SpanKind::List => self.add_code(code::LIST_OR_STEP, 0),
                SpanKind::Step => self.add_code(code::LIST_OR_STEP, 1),
                SpanKind::Stream => self.add_labelled(code::STREAM, part, 0),
                _ => self.add_labelled(code::DRAW, part, group.tag),
            },
        }
        part.group().filter(|group| group.kind != SpanKind::Stream)
    }
}

struct LayoutReader<'a> {
    labels: Vec<(Option<Arc<str>>, u8)>,
    variants: Vec<(Arc<str>, Arc<[u16]>)>,
    codes: std::slice::Iter<'a, u32>,
    checksums: std::slice::Iter<'a, Sum>,
}

impl LayoutReader<'_> {
    /// Reads the main sequence or a stream, which must use up its `choices`.
    fn sequence(&mut self, choices: &[Choice]) -> Option<Group> {
        let (mut choices, mut open) = (choices.iter().copied(), vec![Group::default()]);
        while open.len() <= DEEPEST {
            let code = self.codes.next()?;
            match (code % (1 << code::BITS), code >> code::BITS) {
                (code::DRAW, position) => {
                    let (name, tag) = self.labels.get(position as usize)?.clone();
                    open.push(Group { tag, ..Group::new(SpanKind::Draw, name) });
                }
                (code::LIST_OR_STEP, 0) => open.push(Group::new(SpanKind::List, None)),
                (code::LIST_OR_STEP, 1) => open.push(Group::new(SpanKind::Step, None)),
                (code::END, number) => {
                    let mut ended = open.pop()?;
                    if let Some(size) = number.checked_sub(1) {
                        let checksum = u16::from_le_bytes(*self.checksums.next()?);
                        ended.printed = Some(Printed::Digest(Digest { checksum, size }));
                    }
                    match open.last_mut() {
                        Some(outer) => outer.parts.push(ended.into()),
                        None => return choices.next().is_none().then_some(ended),
                    }
                }
                (code::CHOICES, count) => {
                    for _ in 0..count {
                        open.last_mut()?.parts.push(Part::Choice(choices.next()?, 0));
                    }
                }
                (code, number) => {
                    open.last_mut()?.parts.push(self.leaf(code, number, &mut choices)?)
                }
            }
        }
        None
    }

    fn leaf(
        &self,
        code: u32,
        number: u32,
        choices: &mut impl Iterator<Item = Choice>,
    ) -> Option<Part> {
        let label = || self.labels.get(number as usize);
        Some(match code {
            code::CHOICE => match (Part::Choice(choices.next()?, label()?.1), label()?.0.clone()) {
                (choice, None) => choice,
                (choice, name) => Group::new(SpanKind::Draw, name).with(vec![choice]).into(),
            },
            code::PICK => Part::Pick(choices.next()?, number),
            code::VARIANT => {
                let (name, alternatives) = self.variants.get(number as usize)?.clone();
                let index = choices.next()?.as_int().bits().try_into().ok()?;
                Part::Variant(Arc::new(Variant { index, name, alternatives }))
            }
            code::STREAM => Group::new(SpanKind::Stream, Some(label()?.0.clone()?)).into(),
            _ => return None,
        })
    }
}
