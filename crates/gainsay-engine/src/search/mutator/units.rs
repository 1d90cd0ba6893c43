//! Sees a case as the code under test does: as *units*, which are characters, bytes and numbers.

use crate::domain::Domain;
use crate::search::corpus::LARGEST_MUTANT;
use crate::trace::{Edit, SpanKind};
use crate::vecs::ToVec;
use crate::{Choice, Item, Trace};
use std::ops::Range;

/// Stands for a choice that is no unit, such as a length. No text or byte has this value.
const NO_UNIT: u64 = 1 << 62 | 0x5eed;

/// The bit in which `a` and `A` differ.
pub(super) const OTHER_CAPITALS: u64 = 0x20;

/// The low 64 bits of each choice of a case.
pub(in crate::search) struct Units<'a> {
    pub(super) trace: &'a Trace,
    pub(super) values: Vec<u64>,
    pub(super) has_bytes: bool,
}

impl<'a> Units<'a> {
    pub(in crate::search) fn of(trace: &'a Trace) -> Units<'a> {
        let values = (0..trace.len()).map_to_vec(|at| unit(trace, at).unwrap_or(NO_UNIT));
        Units { trace, values, has_bytes: (0..trace.len()).any(|at| is_byte(trace.domain(at))) }
    }

    /// The positions where `pattern` starts. If there is none, those where it does in other capitals.
    pub(super) fn find(&self, pattern: &[u64]) -> Vec<usize> {
        let exact = self.find_by(pattern, |a, b| a == b);
        if !exact.is_empty() || !pattern.iter().any(|&unit| is_letter(unit)) {
            return exact;
        }
        self.find_by(pattern, |a, b| a == b || a ^ b == OTHER_CAPITALS && is_letter(a))
    }

    /// Whether it has these bytes, or the text that they spell.
    pub(super) fn contains_slice(&self, bytes: &[u8]) -> bool {
        let contains = |pattern: Vec<u64>| !self.find(&pattern).is_empty();
        contains(units_of_bytes(bytes)) || !bytes.is_ascii() && contains(units_of_text(bytes))
    }

    /// Whether it has the `width` bytes of `value`, in either order.
    pub(in crate::search) fn contains_integer(&self, value: u64, width: u8) -> bool {
        let (little, big, width) = (value.to_le_bytes(), value.to_be_bytes(), usize::from(width));
        let contains = |bytes: &[u8]| !self.find(&units_of_bytes(bytes)).is_empty();
        self.has_bytes && (contains(&little[..width]) || contains(&big[8 - width..]))
    }

    /// Solving spends most of its time here, so the first unit is tested by itself.
    #[inline]
    fn find_by(&self, pattern: &[u64], is_same: impl Fn(u64, u64) -> bool) -> Vec<usize> {
        let mut starts = Vec::new();
        let Some((&first, rest)) = pattern.split_first() else { return starts };
        let possible = &self.values[..self.values.len().saturating_sub(rest.len())];
        for (at, &value) in possible.iter().enumerate() {
            if is_same(value, first)
                && self.values[at + 1..].iter().zip(rest).all(|(a, b)| is_same(*a, *b))
            {
                starts.push(at);
            }
        }
        starts
    }

    /// The edits that put `units` in the place of the choices `old`.
    pub(super) fn replace(&self, old: Range<usize>, units: &[u64]) -> Option<Vec<Edit>> {
        let trace = self.trace;
        if old.len() != units.len()
            && let Some(list) =
                UnitList::around(trace, old.start).filter(|list| old.end <= list.at.end)
        {
            return list.replace(old, units);
        }
        let set = |(at, &unit)| Some(trace.set(at, choice_for(trace.domain(at), unit)?));
        old.zip(units).try_map_to_vec(set)
    }
}

fn is_byte(domain: &Domain) -> bool {
    matches!(domain, Domain::Int(range) if range.max - range.min == 255)
}

pub(super) fn is_letter(unit: u64) -> bool {
    u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_alphabetic())
}

pub(super) fn is_alphanumeric(unit: u64) -> bool {
    is_letter(unit) || is_digit(unit)
}

pub(super) fn is_digit(unit: u64) -> bool {
    u8::try_from(unit).is_ok_and(|byte| byte.is_ascii_digit())
}

#[inline]
pub(super) fn unit(trace: &Trace, at: usize) -> Option<u64> {
    match trace.choice(at) {
        Choice::Char(value) => Some(value.into()),
        Choice::Int(value) if matches!(trace.domain(at), Domain::Int(_)) => Some(value.bits as u64),
        _ => None,
    }
}

/// The choice of `domain` that has these bits, as an unsigned number or a signed one of any width.
pub(super) fn choice_for(domain: &Domain, unit: u64) -> Option<Choice> {
    match domain {
        Domain::Char(set) => {
            char::from_u32(unit.try_into().ok()?).filter(|&it| set.contains(it)).map(Choice::Char)
        }
        Domain::Int(range) => {
            let fitting =
                |value: i128| range.contains(value.into()).then_some(Choice::Int(value.into()));
            let signed = |&width: &u8| {
                fitting(sign_extended(unit, width).into()).filter(|_| unit <= mask(width))
            };
            fitting(unit.into()).or_else(|| [1, 2, 4, 8].iter().find_map(signed))
        }
        _ => None,
    }
}

/// All bits of an integer of `width` bytes.
pub(super) fn mask(width: u8) -> u64 {
    u64::MAX >> (64 - 8 * u32::from(width.clamp(1, 8)))
}

pub(super) fn sign_extended(value: u64, width: u8) -> i64 {
    let unused = mask(width).leading_zeros();
    (value << unused) as i64 >> unused
}

pub(super) fn units_of_bytes(bytes: &[u8]) -> Vec<u64> {
    bytes.map_to_vec(|&byte| byte.into())
}

/// The characters of the first stretch of `bytes` that is UTF-8.
pub(super) fn units_of_text(bytes: &[u8]) -> Vec<u64> {
    let text = bytes.utf8_chunks().map(|chunk| chunk.valid()).find(|text| !text.is_empty());
    text.unwrap_or_default().chars().map_to_vec(u64::from)
}

/// A list that is not empty, and whose elements are one unit each, such as a text.
pub(super) struct UnitList<'a> {
    pub(super) trace: &'a Trace,
    /// The choices of its elements. That of its length is just before them.
    pub(super) at: Range<usize>,
}

impl<'a> UnitList<'a> {
    /// The list that has choice number `at` as an element, or as its length.
    pub(super) fn around(trace: &'a Trace, at: usize) -> Option<UnitList<'a>> {
        let inner = trace.span_of(at);
        let is_length = matches!(trace.domain(at), Domain::Length(_));
        let number = if is_length { inner } else { trace.span(inner).parent };
        let list = trace.span(number);
        let elements = list.choices.start + 1..list.choices.end;
        let is_of_units = list.kind == SpanKind::List
            && !elements.is_empty()
            && list.next - number == list.choices.len()
            && trace.choice(list.choices.start) == Choice::Int(elements.len().into())
            && unit(trace, elements.start).is_some();
        is_of_units.then_some(UnitList { trace, at: elements })
    }

    pub(super) fn domain(&self) -> &'a Domain {
        self.trace.domain(self.at.start)
    }

    pub(super) fn is_of_bytes(&self) -> bool {
        is_byte(self.domain())
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.domain(), Domain::Char(_))
    }

    /// The edits that put `units` in the place of the choices `old`, unless the list cannot have them.
    pub(super) fn replace(&self, old: Range<usize>, units: &[u64]) -> Option<Vec<Edit>> {
        self.replace_by(old, &units.try_map_to_vec(|&unit| choice_for(self.domain(), unit))?)
    }

    /// The same with choices. If the list may not have the length that results, they overwrite it.
    pub(super) fn replace_by(&self, old: Range<usize>, new: &[Choice]) -> Option<Vec<Edit>> {
        let (trace, length) = (self.trace, self.at.start - 1);
        let resized = Choice::Int((self.at.len() - old.len() + new.len()).into());
        let has_room = new.len() <= old.len() || trace.len() + new.len() <= LARGEST_MUTANT;
        if new.len() == old.len() || !has_room || !trace.domain(length).contains(resized) {
            let edits =
                (old.start..self.at.end).zip(new).map_to_vec(|(at, &new)| trace.set(at, new));
            return super::some_edits(edits);
        }
        let item = |at: usize| trace.item_of(length) + 1 + 3 * (at - self.at.start);
        Some(vec![
            trace.set(length, resized),
            (item(old.start)..item(old.end), Item::draws_of(new)),
        ])
    }
}
