//! Mutations that write what parsers look for into a text or a list of numbers.

use super::dictionary::Word;
use super::units::{
    UnitList, choice_for, is_alphanumeric, is_digit, unit, units_of_bytes, units_of_text,
};
use super::{Parent, lists};
use crate::Choice;
use crate::ChoiceBuffer;
use crate::domain::Domain;
use crate::random::{Focus, PreparedRange, Rng, Sampler};
use crate::trace::Edit;
use crate::vecs::ToVec;
use std::ops::Range;

/// Puts in one unit.
pub(super) fn insert_unit(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let (list, at) = any_place(parent)?;
    list.replace_by(at..at, &[any_value(list.domain(), parent.rng)?])
}

/// Puts in a few units as a fresh case would have them, which for a text may be a common token.
pub(super) fn insert_fresh(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let (list, at) = any_place(parent)?;
    let (count, mut sampler) = (1 + parent.rng.below(4), sampler(parent.rng));
    let mut units = ChoiceBuffer::default();
    units.reserve(count + Sampler::TEXT_OVERRUN);
    match list.domain() {
        Domain::Char(set) => sampler.text(set, &mut units, (count, usize::MAX)),
        domain => sampler.int_list(&PreparedRange::new(&domain.int_range()?), &mut units, count),
    }
    list.replace_by(at..at, &units.since(0))
}

/// Puts in a word that the code looks for, between two units, over some, or in the place of a token.
pub(super) fn write_word(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let word = parent.dictionary.any_word(parent.rng)?;
    let (list, at) = any_place(parent)?;
    let units = match word {
        Word::Slice(bytes) if list.is_text() => units_of_text(bytes),
        Word::Slice(bytes) => units_of_bytes(bytes),
        &Word::Integer(value) if value < 256 || !list.is_of_bytes() && !list.is_text() => {
            vec![value]
        }
        &Word::Integer(value) => {
            let bytes = &value.to_le_bytes()[..(value.ilog2() / 8 + 1) as usize];
            match parent.rng.below(3) {
                0 if list.is_text() => vec![value],
                0 => bytes.iter().rev().map_to_vec(|&byte| byte.into()),
                1 if !bytes.iter().all(u8::is_ascii_graphic) && list.is_text() => {
                    units_of_bytes(value.to_string().as_bytes())
                }
                _ => units_of_bytes(bytes),
            }
        }
    };
    // The rest may be a fixed part of a pattern.
    let fitting = units
        .iter()
        .position(|&unit| choice_for(list.domain(), unit).is_none())
        .unwrap_or(units.len());
    let old = match fitting > 1 && parent.rng.one_in(3) {
        true => stretch_around(&list, at, is_alphanumeric),
        false => over_or_between(&list, at, fitting, parent.rng),
    };
    (fitting > 0).then(|| list.replace(old, &units[..fitting]))?
}

/// Writes a number in digits, in the place of one if there is one.
pub(super) fn write_digits(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let (list, at) = any_place(parent)?;
    let has_digit = |at: &usize| unit(list.trace, *at).is_some_and(is_digit);
    let first = (at..list.at.end).find(has_digit).or_else(|| (list.at.start..at).find(has_digit));
    let old = match first {
        Some(first) => stretch_around(&list, first, is_digit),
        None if list.is_text() && parent.rng.one_in(4) => at..at,
        None => return None,
    };
    let rng = &mut *parent.rng;
    let digits = match rng.below(4) {
        0 => near_a_limit(rng).to_string(),
        1 => rng.pick(&["0", "9", "1"]).repeat(if rng.one_in(2) {
            old.len().max(1)
        } else {
            1 + rng.below(40)
        }),
        2 => (rng.next() >> rng.below(64)).to_string(),
        _ => (0..old.len().max(1)).map(|_| char::from(b'0' + rng.below(10) as u8)).collect(),
    };
    list.replace(old, &units_of_bytes(digits.as_bytes()))
}

/// Writes an integer in bytes of either order: one near a limit, a small one, or about a length.
pub(super) fn write_integer(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    let (list, at) = any_place(parent).filter(|(list, _)| list.is_of_bytes())?;
    let rng = &mut *parent.rng;
    let width = rng.pick(&[1, 2, 2, 4, 4, 4, 8, 8]);
    let near = rng.pick(&[0, 0, 0, 1, 2, 8]);
    let value = match rng.below(7) {
        0 | 5 => u64::MAX - near,
        1 => (1u64 << (8 * width - 1)).wrapping_sub(rng.below(2) as u64),
        2 => near,
        3 => rng.below(list.at.len() + 2) as u64,
        4 => ((list.at.end - at).saturating_sub(width) as u64).saturating_sub(near),
        _ => near_a_limit(rng) as u64,
    };
    let mut units = units_of_bytes(&value.to_le_bytes()[..width]);
    if rng.one_in(2) {
        units.reverse();
    }
    let old = match rng.below(6) {
        0 => at..at,
        // A case of the corpus is as short as it can be, so it ends with the field that was read last.
        1 | 2 => list.at.end - width.min(list.at.len())..list.at.end,
        _ => at..list.at.end.min(at + width),
    };
    list.replace(old, &units)
}

/// A value of `domain`. Code looks at ASCII far more than at other characters.
pub(super) fn any_value(domain: &Domain, rng: &mut Rng) -> Option<Choice> {
    Some(match domain {
        Domain::Char(set) => {
            let ascii =
                char::from(if rng.one_in(8) { rng.below(128) } else { 32 + rng.below(95) } as u8);
            let takes_it = set.contains(ascii) && !rng.one_in(3);
            Choice::Char(if takes_it {
                ascii
            } else {
                sampler(rng).character(set, &ChoiceBuffer::default())
            })
        }
        Domain::Int(range) if range.max - range.min > 255 || rng.one_in(4) => {
            Choice::Int(sampler(rng).int(&PreparedRange::new(range), &ChoiceBuffer::default()))
        }
        Domain::Int(range) | Domain::Pick(range) => {
            Choice::Int(range.value_at(range.min + rng.below(domain.size() as usize) as u128))
        }
        Domain::Float(range) => Choice::float(sampler(rng).float(range, &ChoiceBuffer::default())),
        Domain::Bool => Choice::Bool(rng.one_in(2)),
        Domain::Length(_) => return None,
    })
}

fn sampler(rng: &mut Rng) -> Sampler {
    let mut sampler = Sampler::new();
    sampler.restart(rng.next(), u32::MAX, Focus::None);
    sampler
}

/// Next to the greatest value of some integer type, or to another power of two or of ten.
fn near_a_limit(rng: &mut Rng) -> u128 {
    let round = match rng.below(4) {
        0 => 1 << rng.below(65),
        1 => 10u128.pow(rng.below(21) as u32),
        _ => 1 << rng.pick(&[7, 8, 15, 16, 31, 32, 63, 64]),
    };
    (round + rng.pick(&[0, 1, 1, 1, 2, 2, 3])).saturating_sub(2)
}

/// A list, and the position of one of its elements or of its end.
fn any_place<'a>(parent: &mut Parent<'a>) -> Option<(UnitList<'a>, usize)> {
    let at = parent.any_choice();
    let list = UnitList::around(parent.trace, at)?;
    // A parser has often stopped because the input did.
    let at = if at < list.at.start || parent.rng.one_in(8) { list.at.end } else { at };
    Some((list, at))
}

/// The units before and from `at` on that are all of one class.
fn stretch_around(list: &UnitList<'_>, at: usize, is_of_class: fn(u64) -> bool) -> Range<usize> {
    let belongs = |at: usize| unit(list.trace, at).is_some_and(is_of_class);
    let mut stretch = at..at;
    while stretch.start > list.at.start && belongs(stretch.start - 1) {
        stretch.start -= 1;
    }
    while stretch.end < list.at.end && belongs(stretch.end) {
        stretch.end += 1;
    }
    stretch
}

fn over_or_between(list: &UnitList<'_>, at: usize, count: usize, rng: &mut Rng) -> Range<usize> {
    let covered = match rng.below(8) {
        0..4 => 0,
        4..7 => count,
        _ => lists::some_count(list.at.end - at, rng).unwrap_or(0),
    };
    at..list.at.end.min(at + covered)
}
