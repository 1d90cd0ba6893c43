//! Sets of characters. `a` to `z` are simplest, then the other printable ASCII, then the rest by
//! code point.

use crate::Choice;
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
    pub fn new(ranges: impl IntoIterator<Item = (char, char)>) -> Option<CharSet> {
        let mut ranges: Vec<_> = ranges.into_iter().filter(|(low, high)| low <= high).collect();
        ranges.sort_unstable();
        ranges.dedup_by(|next, kept| {
            let touches = next.0 as u32 <= kept.1 as u32 + 1;
            if touches {
                kept.1 = kept.1.max(next.1);
            }
            touches
        });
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

    /// The set as ranges of code points, from the simplest on.
    fn by_simplicity(&self) -> impl Iterator<Item = (u32, u32)> {
        TIERS.iter().flat_map(|tier| {
            let ranges = self.ranges().iter().take_while(|range| range.0 <= tier.1);
            ranges
                .map(|range| (range.0.max(tier.0) as u32, range.1.min(tier.1) as u32))
                .filter(|(low, high)| low <= high)
        })
    }

    pub(crate) fn simplest(&self) -> char {
        if self.contains('a') { 'a' } else { self.nth(0).expect("a set is not empty") }
    }

    pub(crate) fn greatest(&self) -> char {
        self.ranges()[self.ranges().len() - 1].1
    }

    /// Its first character of 4 bytes in UTF-8, then of 3, of 2 and of 1, as far as it has them.
    pub(crate) fn first_of_each_width(&self) -> impl Iterator<Item = char> {
        let first_from = |start: char| {
            let range = self.ranges().iter().find(|range| range.1 >= start)?;
            Some(range.0.max(start)).filter(|first| first.len_utf8() == start.len_utf8())
        };
        ['\u{10000}', '\u{800}', '\u{80}', self.simplest()].into_iter().filter_map(first_from)
    }

    pub(crate) fn size(&self) -> u32 {
        self.by_simplicity().map(|(low, high)| high - low + 1).sum()
    }

    pub(crate) fn rank(&self, value: char) -> u32 {
        let mut before = 0;
        for (low, high) in self.by_simplicity() {
            if (low..=high).contains(&(value as u32)) {
                return before + value as u32 - low;
            }
            before += high - low + 1;
        }
        before
    }

    pub(crate) fn nth(&self, mut rank: u32) -> Option<char> {
        for (low, high) in self.by_simplicity() {
            if rank <= high - low {
                return char::from_u32(low + rank);
            }
            rank -= high - low + 1;
        }
        None
    }
}
