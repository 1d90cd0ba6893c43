//! The stored form of a [`RecordTree`]: all but its choices, which are stored beside it.

use super::tree::{Group, Part, RecordTree, Variant};
use crate::codec::{self, DecodeError};
use crate::tape::MAX_DEPTH;
use crate::trace::SpanKind;
use crate::{Choice, Choices};
use std::sync::Arc;

/// What a code says, in its low three bits. The number in its other bits is given for each.
mod tag {
    /// That many choices.
    pub const CHOICES: u32 = 0;
    /// One choice, with that range tag.
    pub const RANGED_CHOICE: u32 = 1;
    /// The choice of the variant at that position.
    pub const VARIANT: u32 = 2;
    /// The start of a group: with no name if 0, and else with the name before that position.
    pub const DRAW: u32 = 3;
    pub const LIST: u32 = 4;
    pub const STEP: u32 = 5;
    /// The end of a group, of the main sequence or of a stream.
    pub const END: u32 = 6;
    /// A draw of one choice, with the name at that position.
    pub const NAMED_CHOICE: u32 = 7;
}

const TAG_BITS: u32 = 3;

/// A draw may hold a list, and so each level of draws may be two of groups.
const DEEPEST: usize = 2 * MAX_DEPTH + 64;

/// The names and the nesting of the choices of a record.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Layout {
    names: Vec<String>,
    /// For each enum or machine, the checksums of the names of its alternatives.
    alternatives: Vec<Vec<u16>>,
    /// For each variant that was chosen, the positions of its name and of its alternatives.
    variants: Vec<(u32, u32)>,
    codes: Vec<u32>,
    /// For the first lines of the printed value, checksums of the line's name and of its text.
    /// They show when the same choices have come to make another value.
    pub printed: Vec<(u16, u16)>,
}

type Wire = (Vec<String>, Vec<Vec<[u8; 2]>>, Vec<(u32, u32)>, Vec<u32>, Vec<[[u8; 2]; 2]>);

/// The position of `item` in `table`, to which it is added if it is new.
fn position_in<T: PartialEq<U>, U: Into<T>>(table: &mut Vec<T>, item: U) -> u32 {
    table.iter().rposition(|known| *known == item).unwrap_or_else(|| {
        table.push(item.into());
        table.len() - 1
    }) as u32
}

impl Layout {
    /// The layout of `tree`, with the checksums of its printed value.
    pub fn of(tree: &RecordTree, printed: Vec<(u16, u16)>) -> Layout {
        let mut layout = Layout { printed, ..Layout::default() };
        layout.add_all(&tree.main.parts, false);
        // The replies of a stream are like the elements of a list.
        tree.streams.iter().for_each(|stream| layout.add_all(stream.parts(), true));
        layout
    }

    fn add_code(&mut self, tag: u32, number: u32) {
        self.codes.push(number << TAG_BITS | tag);
    }

    fn add_all(&mut self, parts: &[Part], are_elements: bool) {
        parts.iter().for_each(|part| self.add(part, are_elements));
        self.add_code(tag::END, 0);
    }

    fn add(&mut self, part: &Part, is_element: bool) {
        match without_wrappers(part) {
            Part::Choice(_, range @ 1..) if !is_element => {
                self.add_code(tag::RANGED_CHOICE, (*range).into())
            }
            Part::Choice(..) => match self.codes.last_mut() {
                Some(code) if *code % (1 << TAG_BITS) == tag::CHOICES => *code += 1 << TAG_BITS,
                _ => self.add_code(tag::CHOICES, 1),
            },
            Part::Variant(variant) => {
                let name = position_in(&mut self.names, &*variant.name);
                let alternatives = position_in(&mut self.alternatives, &*variant.alternatives);
                let position = position_in(&mut self.variants, (name, alternatives));
                self.add_code(tag::VARIANT, position);
            }
            Part::Group(group) => {
                if let (Some(name), [only]) = (&group.name, &group.parts[..])
                    && let Part::Choice(..) = without_wrappers(only)
                {
                    let name = position_in(&mut self.names, &**name);
                    return self.add_code(tag::NAMED_CHOICE, name);
                }
                let name =
                    group.name.as_deref().map_or(0, |it| 1 + position_in(&mut self.names, it));
                let tag = match group.kind {
                    SpanKind::List => tag::LIST,
                    SpanKind::Step => tag::STEP,
                    _ => tag::DRAW,
                };
                self.add_code(tag, name);
                self.add_all(&group.parts, group.kind == SpanKind::List);
            }
        }
    }

    /// The tree of these choices, unless they are not the ones that this is the layout of.
    pub fn tree(&self, choices: &Choices) -> Option<RecordTree> {
        let mut reader = Reader {
            layout: self,
            names: self.names.iter().map(|name| name.as_str().into()).collect(),
            alternatives: self.alternatives.iter().map(|sums| sums.as_slice().into()).collect(),
            codes: self.codes.iter(),
        };
        let main = Arc::new(reader.sequence(&choices.main, None)?);
        let streams = choices.streams.iter().map(|(name, choices)| {
            Some(Part::Group(Arc::new(reader.sequence(choices, Some(name.as_str().into()))?)))
        });
        let streams = streams.collect::<Option<_>>()?;
        reader.codes.next().is_none().then_some(RecordTree { main, streams })
    }

    /// The bytes to store.
    pub fn encode(&self) -> Vec<u8> {
        let bytes_of = |sums: &Vec<u16>| sums.iter().map(|sum| sum.to_le_bytes()).collect();
        let wire: Wire = (
            self.names.clone(),
            self.alternatives.iter().map(bytes_of).collect(),
            self.variants.clone(),
            self.codes.clone(),
            self.printed.iter().map(|&(name, text)| [name, text].map(u16::to_le_bytes)).collect(),
        );
        codec::to_bytes(&wire)
    }

    /// Reads what [`Layout::encode`] wrote.
    pub fn decode(bytes: &[u8]) -> Result<Layout, DecodeError> {
        let (names, alternatives, variants, codes, printed): Wire = codec::from_bytes(bytes)?;
        let sums_of = |bytes: Vec<[u8; 2]>| bytes.into_iter().map(u16::from_le_bytes).collect();
        let alternatives = alternatives.into_iter().map(sums_of).collect();
        let printed = printed.into_iter().map(|pair| pair.map(u16::from_le_bytes).into()).collect();
        Ok(Layout { names, alternatives, variants, codes, printed })
    }
}

/// A draw with no name and one choice is stored as that choice.
fn without_wrappers(part: &Part) -> &Part {
    let mut inner = part;
    while let Part::Group(group) = inner {
        match &group.parts[..] {
            [only] if group.name.is_none() && group.kind == SpanKind::Draw => inner = only,
            _ => return part,
        }
    }
    inner
}

struct Reader<'a> {
    layout: &'a Layout,
    names: Vec<Arc<str>>,
    alternatives: Vec<Arc<[u16]>>,
    codes: std::slice::Iter<'a, u32>,
}

impl Reader<'_> {
    /// Reads the main sequence or a stream, which must use up its `choices`.
    fn sequence(&mut self, choices: &[Choice], name: Option<Arc<str>>) -> Option<Group> {
        let mut choices = choices.iter().copied();
        let (mut group, mut outer) = (Group { name, ..Group::default() }, Vec::new());
        loop {
            let code = self.codes.next()?;
            let number = (code >> TAG_BITS) as usize;
            let kind = match code % (1 << TAG_BITS) {
                tag::DRAW => SpanKind::Draw,
                tag::LIST => SpanKind::List,
                tag::STEP => SpanKind::Step,
                tag::END => {
                    let Some(parent) = outer.pop() else {
                        return choices.next().is_none().then_some(group);
                    };
                    let ended = std::mem::replace(&mut group, parent);
                    group.parts.push(Part::Group(Arc::new(ended)));
                    continue;
                }
                tag => {
                    self.add_leaves(tag, number, &mut choices, &mut group.parts)?;
                    continue;
                }
            };
            let name = match number.checked_sub(1) {
                Some(position) => Some(self.names.get(position)?.clone()),
                None => None,
            };
            outer.push(std::mem::replace(&mut group, Group { kind, name, ..Group::default() }));
            if outer.len() > DEEPEST {
                return None;
            }
        }
    }

    fn add_leaves(
        &self,
        tag: u32,
        number: usize,
        choices: &mut impl Iterator<Item = Choice>,
        parts: &mut Vec<Part>,
    ) -> Option<()> {
        match tag {
            tag::CHOICES => {
                for _ in 0..number {
                    parts.push(Part::Choice(choices.next()?, 0));
                }
            }
            tag::RANGED_CHOICE => {
                parts.push(Part::Choice(choices.next()?, number.try_into().ok()?))
            }
            tag::NAMED_CHOICE => {
                parts.push(Part::named(self.names.get(number)?.clone(), choices.next()?))
            }
            tag::VARIANT => {
                let &(name, alternatives) = self.layout.variants.get(number)?;
                parts.push(Part::Variant(Arc::new(Variant {
                    index: choices.next()?.as_int().bits().try_into().ok()?,
                    name: self.names.get(name as usize)?.clone(),
                    alternatives: self.alternatives.get(alternatives as usize)?.clone(),
                })));
            }
            _ => return None,
        }
        Some(())
    }
}
