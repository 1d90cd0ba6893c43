//! Characters. gainsay has its own favourites among them, and `a` is the simplest.

use crate::drawing::lending::with_tape;
use crate::drawing::refuse_empty;
use crate::strategy::{NewTree, Strategy, ValueTree};
use crate::test_runner::TestRunner;
use crate::trees::bisection::Bisection;
use gainsay_engine::domain::CharSet;
use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use std::borrow::Cow;
use std::marker::PhantomData;
use std::ops::RangeInclusive;

type Ranges = [RangeInclusive<char>];

/// Characters that often need care, for [`CharStrategy::new`] and [`select_char`].
pub const DEFAULT_SPECIAL_CHARS: &[char] = &[
    '\0', '\t', '\n', '\r', '\x1b', '\x7f', '"', '\'', '`', '\\', '/', '%', '&', '<', '{', '$',
    '.', 'ß', 'İ', '\u{301}', '\u{202e}', '\u{feff}', '\u{fffd}', '🦀',
];

/// Printable ASCII and the rest of Latin-1, for [`CharStrategy::new`] and [`select_char`].
pub const DEFAULT_PREFERRED_RANGES: &[RangeInclusive<char>] = &[' '..='~', '\0'..='\u{ff}'];

/// Any character.
pub fn any() -> CharStrategy<'static> {
    CharStrategy { set: CharSet::ALL, favourites: None, lifetime: PhantomData }
}

/// A character from `first` to `last`.
#[track_caller]
pub fn range(first: char, last: char) -> CharStrategy<'static> {
    CharStrategy::between([(first, last)])
}

/// A character from one of `ranges`.
#[track_caller]
pub fn ranges(ranges: Cow<'_, Ranges>) -> CharStrategy<'_> {
    CharStrategy::new(Cow::Borrowed(&[]), Cow::Borrowed(&[]), ranges)
}

/// A character of a set.
#[derive(Clone, Debug)]
#[must_use]
pub struct CharStrategy<'a> {
    set: CharSet,
    /// Those of the set that the user wants more of.
    favourites: Option<CharSet>,
    lifetime: PhantomData<&'a ()>,
}

impl<'a> CharStrategy<'a> {
    /// A character from one of `ranges`. Those that are also `special` or `preferred` come more often.
    #[track_caller]
    pub fn new(
        special: Cow<'a, [char]>,
        preferred: Cow<'a, Ranges>,
        ranges: Cow<'a, Ranges>,
    ) -> Self {
        let ends = |range: &RangeInclusive<char>| (*range.start(), *range.end());
        let strategy = CharStrategy::between(ranges.iter().map(ends));
        let wanted = special.iter().map(|&it| (it, it)).chain(preferred.iter().map(ends));
        let overlaps = wanted.flat_map(|(first, last)| {
            strategy.set.ranges().iter().map(move |range| (first.max(range.0), last.min(range.1)))
        });
        CharStrategy { favourites: CharSet::new(overlaps.collect()), ..strategy }
    }

    /// As [`new`](Self::new), for slices.
    #[track_caller]
    pub fn new_borrowed(special: &'a [char], preferred: &'a Ranges, ranges: &'a Ranges) -> Self {
        CharStrategy::new(special.into(), preferred.into(), ranges.into())
    }

    #[track_caller]
    fn between(ranges: impl IntoIterator<Item = (char, char)>) -> Self {
        match CharSet::new(ranges.into_iter().collect()) {
            Some(set) => CharStrategy { set, favourites: None, lifetime: PhantomData },
            None => refuse_empty(format_args!("range of characters")),
        }
    }
}

impl Strategy for CharStrategy<'_> {
    type Tree = CharValueTree;
    type Value = char;

    new_tree_is_a_draw!();

    fn __generate(&self, _: &mut TestRunner) -> NewTree<Self> {
        let value = with_tape(|tape| match &self.favourites {
            Some(favourites) if tape.boolean() => tape.character(favourites),
            _ => tape.character(&self.set),
        });
        let ranges = self.set.ranges();
        let (first, _) = ranges[ranges.partition_point(|range| range.1 < value)];
        let simplest = ['a', 'A', '0', ' '].into_iter().find(|it| (first..=value).contains(it));
        Ok(CharValueTree(Bisection::toward(simplest.unwrap_or(first).into(), value.into())))
    }
}

/// The tree of a character. It stays within one range, and stops at `a`, `A`, `0` or a space.
#[derive(Clone, Copy, Debug)]
pub struct CharValueTree(Bisection<u32>);

impl ValueTree for CharValueTree {
    type Value = char;

    fn current(&self) -> char {
        const BEFORE_SURROGATES: char = '\u{d7ff}';
        char::from_u32(self.0.current()).unwrap_or(BEFORE_SURROGATES)
    }

    shrinks_as!(0);
}

/// A character from one of `ranges`. Half of the time it first tries one that is `special`, and half
/// of the rest one that is `preferred`.
///
/// # Panics
///
/// If there is no range, or one is empty.
pub fn select_char(
    rng: &mut impl Rng,
    special: &[char],
    preferred: &Ranges,
    ranges: &Ranges,
) -> char {
    fn member(rng: &mut impl Rng, ranges: &Ranges) -> Option<char> {
        ranges.choose(rng).cloned().map(|range| rng.random_range(range))
    }
    let is_allowed = |it: &char| ranges.iter().any(|range| range.contains(it));
    let special = rng.random::<bool>().then(|| special.choose(rng).copied()).flatten();
    let favourite = special.filter(is_allowed).or_else(|| {
        rng.random::<bool>().then(|| member(rng, preferred)).flatten().filter(is_allowed)
    });
    favourite.or_else(|| member(rng, ranges)).expect("`select_char` needs at least one range")
}
