//! Sets of characters as users write them.

use super::ranges::Ranged;
use crate::generators::macros::for_each_tuple;
use crate::run::usage_error::misuse;
use gainsay_engine::domain::CharSet;
use std::ops::{Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};

/// What `.alphabet(..)` and `.except(..)` take: a `char`, a string, array or slice of them, a range
/// of them, [`chars`](crate::generators::chars), or a tuple of those for their union.
///
/// ```
/// # use gainsay::prelude::*;
/// let slugs = strings().alphabet(('a'..='z', '0'..='9', "-_")).except("aeiou").len(1..);
/// assert_eq!(Property::new("slugs").find(slugs, |_| true).as_deref(), Some("b"));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not an alphabet",
    note = "give a string of the characters, a range of them, `chars()`, or a tuple of those"
)]
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Alphabet: Characters {}

/// The workings of an [`Alphabet`].
pub(in crate::generators) trait Characters: Sized {
    #[track_caller]
    fn add_to(self, ranges: &mut Vec<(char, char)>);
}

impl Alphabet for char {}

impl Characters for char {
    fn add_to(self, ranges: &mut Vec<(char, char)>) {
        ranges.push((self, self));
    }
}

macro_rules! lists {
    ($members:ident: $($list:ty $([$size:ident])?),*) => {$(
        impl<$(const $size: usize)?> Alphabet for $list {}

        impl<$(const $size: usize)?> Characters for $list {
            fn add_to(self, ranges: &mut Vec<(char, char)>) {
                for member in self.$members() {
                    ranges.push((member.to_owned(), member.to_owned()));
                }
            }
        }
    )*};
}

lists!(chars: &str, &String, String);
lists!(iter: &[char], Vec<char>, [char; N] [N], &[char; N] [N]);

macro_rules! ranges {
    ($($range:ident),*) => {$(
        impl Alphabet for $range<char> {}

        impl Characters for $range<char> {
            fn add_to(self, ranges: &mut Vec<(char, char)>) {
                char::between(self).add_to(ranges);
            }
        }
    )*};
}

ranges!(Range, RangeInclusive, RangeFrom, RangeTo, RangeToInclusive);

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        impl<$($name: Alphabet),*> Alphabet for ($($name,)*) {}

        impl<$($name: Alphabet),*> Characters for ($($name,)*) {
            fn add_to(self, ranges: &mut Vec<(char, char)>) {
                $(self.$index.add_to(ranges);)*
            }
        }
    };
}

for_each_tuple!(tuple);

/// The characters of `set` that are in `alphabet`.
#[track_caller]
pub(in crate::generators) fn within(set: &CharSet, alphabet: impl Alphabet) -> CharSet {
    let mut ranges = Vec::new();
    alphabet.add_to(&mut ranges);
    if *set == CharSet::ALL {
        return not_empty(CharSet::new(ranges));
    }
    difference(set, complement(ranges))
}

/// The characters of `set` that are not in `alphabet`.
#[track_caller]
pub(in crate::generators) fn without(set: &CharSet, alphabet: impl Alphabet) -> CharSet {
    let mut ranges = Vec::new();
    alphabet.add_to(&mut ranges);
    difference(set, ranges)
}

#[track_caller]
fn difference(set: &CharSet, mut left_out: Vec<(char, char)>) -> CharSet {
    left_out.append(&mut complement(set.ranges().to_vec()));
    not_empty(CharSet::new(complement(left_out)))
}

/// The characters that are in none of `ranges`.
fn complement(ranges: Vec<(char, char)>) -> Vec<(char, char)> {
    let mut gaps = Vec::new();
    let mut start = Some(char::MIN);
    for &(low, high) in CharSet::new(ranges).as_ref().map_or(&[][..], CharSet::ranges) {
        // Iterating steps over the surrogates.
        gaps.extend(start.and_then(|start| Some((start, (start..low).next_back()?))));
        start = (high..=char::MAX).nth(1);
    }
    gaps.extend(start.map(|start| (start, char::MAX)));
    gaps
}

#[track_caller]
fn not_empty(set: Option<CharSet>) -> CharSet {
    match set {
        Some(set) => set,
        None => misuse(
            "no character is left to draw. Each `.alphabet`, `.class`, `.ascii` and `.except` \
             narrows the one before; for a union, give `.alphabet` a tuple."
                .into(),
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::complement;
    use crate::prelude::*;

    #[test]
    fn a_complement_holds_exactly_the_other_characters() {
        let ends = ['\0', '\x01', 'a', 'b', 'c', '\u{d7ff}', '\u{e000}', '\u{10fffe}', char::MAX];
        Property::new("complement").seed(1).no_database().check(|case| {
            let ranges = case.draw(vecs(tuples((select(ends), select(ends)))).len(..5));
            let gaps = complement(ranges.clone());
            for end in ends {
                let holds = |&(low, high): &(char, char)| (low..=high).contains(&end);
                assert_ne!(ranges.iter().any(holds), gaps.iter().any(holds));
            }
        });
    }
}
