//! A comparison that missed: the code *found* one value where it *wanted* another.

use super::dictionary::Word;
use super::units::Units;
use crate::Choice;
use crate::random::scramble;
use gainsay_coverage::Operands;

/// One way in which a comparison missed.
#[derive(Clone, Copy, Debug)]
pub(in crate::search) enum Mismatch<'a> {
    Integer { width: u8, found: u64, wanted: u64, source: Source },
    Slice { found: &'a [u8], wanted: &'a [u8] },
}

/// Where a wanted integer comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::search) enum Source {
    Constant,
    Arm,
    Computed,
}

impl<'a> Mismatch<'a> {
    /// Of two computed operands, either may be the one that came from the case.
    pub(in crate::search) fn all_of(operands: &'a Operands) -> impl Iterator<Item = Mismatch<'a>> {
        let integer = |width, found, wanted, source| {
            (found != wanted).then_some(Mismatch::Integer { width, found, wanted, source })
        };
        let slice = |found, wanted| Some(Mismatch::Slice { found, wanted });
        let count = match operands {
            Operands::WithConstant { .. } => 1,
            Operands::Switch { arms, .. } => arms.len(),
            Operands::Integers { .. } | Operands::Slices { .. } => 2,
        };
        (0..count).filter_map(move |number| match operands {
            &Operands::WithConstant { width, value, constant } => {
                integer(width, value, constant, Source::Constant)
            }
            &Operands::Switch { width, value, arms } => {
                integer(width, value, arms[number], Source::Arm)
            }
            &Operands::Integers { width, left, right } => {
                integer(width, [left, right][number], [right, left][number], Source::Computed)
            }
            Operands::Slices { left, right } if number == 0 => slice(left, right),
            Operands::Slices { left, right } => slice(right, left),
        })
    }

    /// A hash of what it wants. Computed words are mostly lengths and positions, so those of
    /// one size count as one. So do all slices that came from the case, of which there is no end.
    pub(in crate::search) fn goal(&self, units: &Units<'_>) -> u64 {
        match *self {
            Mismatch::Integer { width: 8, source: Source::Computed, found, wanted } => {
                u64::from(found.max(wanted).leading_zeros() / 8) << 1 | u64::from(found < wanted)
            }
            Mismatch::Integer { wanted, .. } => scramble(wanted),
            Mismatch::Slice { wanted, .. } if units.contains_slice(wanted) => 0,
            Mismatch::Slice { wanted, .. } => hash_of(wanted),
        }
    }

    /// A hash of both values.
    pub(in crate::search) fn hash(&self) -> u64 {
        match *self {
            Mismatch::Integer { found, wanted, .. } => scramble(scramble(!found) ^ wanted),
            Mismatch::Slice { found, wanted } => scramble(hash_of(found)) ^ hash_of(wanted),
        }
    }

    /// Whether solving it may only lead to the next turn of a loop, and so to no new edge.
    pub(in crate::search) fn may_be_in_chain(&self, units: &Units<'_>) -> bool {
        match *self {
            Mismatch::Integer { source: Source::Computed, width: 1, .. } => true,
            Mismatch::Integer { source: Source::Computed, width: 4, found, .. } => {
                let is_char = |&at: &usize| matches!(units.trace.choice(at), Choice::Char(_));
                units.find(&[found]).iter().any(is_char)
            }
            Mismatch::Integer { .. } => false,
            Mismatch::Slice { .. } => true,
        }
    }

    /// What it wants, unless that seems to have come from the case.
    pub(in crate::search) fn word(&self, units: &Units<'_>) -> Option<Word> {
        match *self {
            Mismatch::Integer { source: Source::Computed, width: 2.., .. } => None,
            Mismatch::Integer { source: Source::Computed, wanted, .. } => {
                units.find(&[wanted]).is_empty().then_some(Word::Integer(wanted))
            }
            Mismatch::Integer { width: 8, wanted: ..256, .. } => None,
            Mismatch::Integer { wanted, .. } => Some(Word::Integer(wanted)),
            Mismatch::Slice { wanted, .. } => {
                (!units.contains_slice(wanted)).then(|| Word::Slice(wanted.into()))
            }
        }
    }
}

fn hash_of(bytes: &[u8]) -> u64 {
    bytes.iter().fold(1, |hash, &byte| scramble(hash ^ u64::from(byte)))
}
