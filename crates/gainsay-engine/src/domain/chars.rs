//! Sets of characters. `a` to `z` are simplest, then the other printable ASCII, then the rest by
//! code point.

use crate::Choice;
use crate::vecs::{ToVec, sort_by};
use std::ops::Range;
use std::sync::Arc;

/// A non-empty set of characters.
#[derive(Clone, Debug, PartialEq)]
pub enum CharSet {
    /// One inclusive range.
    Range([(char, char); 1]),
    /// Inclusive ranges, sorted and disjoint.
    Ranges(Arc<[(char, char)]>),
}

/// All characters, from the simplest on. The gap is the surrogates.
const TIERS: [(char, char); 6] = [
    ('a', 'z'),
    (' ', '`'),
    ('{', '~'),
    ('\0', '\x1f'),
    ('\x7f', '\u{d7ff}'),
    ('\u{e000}', char::MAX),
];

impl CharSet {
    /// Every character.
    pub const ALL: CharSet = CharSet::Range([('\0', char::MAX)]);

    /// The union of inclusive ranges, or `None` if it is empty.
    pub fn new(mut given: Vec<(char, char)>) -> Option<CharSet> {
        sort_by(&mut given, &|a, b| a.0.cmp(&b.0));
        let mut ranges: Vec<(char, char)> = Vec::new();
        for (low, high) in given {
            match ranges.last_mut() {
                _ if low > high => {}
                Some(last) if low as u32 <= last.1 as u32 + 1 => last.1 = last.1.max(high),
                _ => ranges.push((low, high)),
            }
        }
        match ranges[..] {
            [] => None,
            [only] => Some(CharSet::Range([only])),
            _ => Some(CharSet::Ranges(ranges.into())),
        }
    }

    /// The inclusive ranges, sorted and disjoint.
    #[inline(always)]
    pub fn ranges(&self) -> &[(char, char)] {
        match self {
            CharSet::Range(only) => only,
            CharSet::Ranges(ranges) => ranges,
        }
    }

    #[inline]
    pub(crate) fn admits(&self, choice: Choice) -> bool {
        matches!(choice, Choice::Char(value) if self.contains(value))
    }

    /// Whether `value` is in the set.
    #[inline(always)]
    pub fn contains(&self, value: char) -> bool {
        match self {
            CharSet::Range([(low, high)]) => *low <= value && value <= *high,
            CharSet::Ranges(ranges) => {
                let index = ranges.partition_point(|range| range.1 < value);
                index < ranges.len() && ranges[index].0 <= value
            }
        }
    }

    /// Goes through the set as ranges of code points, from the simplest on, until `is_found` in one.
    /// Returns how many characters came before that range, and its first.
    fn find_range(&self, is_found: &dyn Fn(u32, Range<u32>) -> bool) -> (u32, Option<u32>) {
        let mut before = 0;
        for tier in &TIERS {
            for range in self.ranges() {
                if range.0 > tier.1 {
                    break;
                }
                let (low, high) = (range.0.max(tier.0) as u32, range.1.min(tier.1) as u32);
                if low <= high {
                    if is_found(before, low..high + 1) {
                        return (before, Some(low));
                    }
                    before += high - low + 1;
                }
            }
        }
        (before, None)
    }

    pub(crate) fn simplest(&self) -> char {
        if self.contains('a') { 'a' } else { self.nth(0).expect("a set is not empty") }
    }

    pub(crate) fn greatest(&self) -> char {
        self.ranges()[self.ranges().len() - 1].1
    }

    /// Its first character of 4 bytes in UTF-8, then of 3, of 2 and of 1, as far as it has them.
    pub(crate) fn first_of_each_width(&self) -> Vec<char> {
        let first_from = |start: char| {
            let range = self.ranges().iter().find(|range| range.1 >= start)?;
            Some(range.0.max(start)).filter(|first| first.len_utf8() == start.len_utf8())
        };
        ['\u{10000}', '\u{800}', '\u{80}', self.simplest()].filter_map_to_vec(first_from)
    }

    pub(crate) fn size(&self) -> u32 {
        self.find_range(&|_, _| false).0
    }

    pub(crate) fn rank(&self, value: char) -> u32 {
        let (before, first) = self.find_range(&|_, codes| codes.contains(&value.into()));
        before + first.map_or(0, |first| value as u32 - first)
    }

    pub(crate) fn nth(&self, rank: u32) -> Option<char> {
        let (before, first) =
            self.find_range(&|before, codes| rank - before < codes.end - codes.start);
        char::from_u32(first? + rank - before)
    }
}
