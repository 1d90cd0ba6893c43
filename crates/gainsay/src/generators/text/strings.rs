//! Characters and strings.

use crate::generators::arguments::alphabet::{self, Alphabet, Characters};
use crate::generators::arguments::lengths::{IntoLengths, Lengths};
use crate::generators::arguments::ranges::{RangeValue, Ranged, refuse_empty, written};
use crate::generators::inverse::{CannotMake, Inverted, Sink};
use crate::{Generate, Generator, Source};
use gainsay_engine::domain::CharSet;
use std::ops::{Bound, RangeBounds};

/// Any character. `a` to `z` are simplest, then the other printable ASCII, then the rest by code
/// point.
///
/// ```
/// # use gainsay::prelude::*;
/// assert_eq!(Property::new("chars").find(chars(), |c| c.is_uppercase()), Some('A'));
/// ```
pub fn chars() -> Chars {
    Chars { set: CharSet::ALL }
}

/// The generator that [`chars`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Chars;
///
/// let letters: Chars = chars().ascii().class(r"\p{L}").except("aeiou");
/// let digits: Chars = chars().alphabet('0'..='9');
/// assert_eq!(Property::new("codes").find((letters, digits), |_| true), Some(('b', '0')));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Chars {
    set: CharSet,
}

impl Alphabet for Chars {}

impl Characters for Chars {
    fn add_to(self, ranges: &mut Vec<(char, char)>) {
        ranges.extend(self.set.ranges());
    }
}

impl Generator for Chars {
    type Value = char;

    #[inline(always)]
    fn generate(&self, source: &mut Source) -> char {
        source.tape.character(&self.set)
    }

    fn ungenerate(&self, value: &char, sink: &mut Sink) -> Inverted {
        sink.character(&self.set, *value)
    }
}

impl Generate for char {
    const __IS_SCALAR: bool = true;

    #[inline]
    fn generate(source: &mut Source) -> char {
        static ALL: CharSet = CharSet::ALL;
        source.tape.character(&ALL)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        chars().ungenerate(value, sink)
    }
}

impl RangeValue for char {}

impl Ranged for char {
    type Generator = Chars;

    fn between(range: impl RangeBounds<char>) -> Chars {
        // Iterating steps over the surrogates.
        let min = match range.start_bound() {
            Bound::Included(&start) => Some(start),
            Bound::Excluded(&start) => (start..=char::MAX).nth(1),
            Bound::Unbounded => Some(char::MIN),
        };
        let max = match range.end_bound() {
            Bound::Included(&end) => Some(end),
            Bound::Excluded(&end) => (char::MIN..end).next_back(),
            Bound::Unbounded => Some(char::MAX),
        };
        match min.zip(max) {
            Some((min, max)) if min <= max => Chars { set: CharSet::Range([(min, max)]) },
            _ => refuse_empty(written(&range)),
        }
    }
}

/// Any text, with the control characters, combining marks and other scripts that break real code.
/// The simplest is empty.
///
/// ```
/// # use gainsay::prelude::*;
/// let padded = Property::new("strings").find(strings().len(2..), |text| text.trim() != text);
/// assert_eq!(padded.as_deref(), Some("a "));
/// ```
pub fn strings() -> Strings {
    Strings { set: CharSet::ALL, lengths: Lengths::ANY }
}

/// The generator that [`strings`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Strings;
///
/// let words: Strings = strings().ascii().class(r"\p{L}").except("aeiou").len(2..);
/// let bits: Strings = strings().alphabet("01").len(3);
/// let simplest = Property::new("texts").find((words, bits), |_| true);
/// assert_eq!(simplest, Some(("bb".into(), "000".into())));
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Strings {
    set: CharSet,
    lengths: Lengths,
}

impl Strings {
    /// Sets the length in characters, as in `.len(3)`, `.len(1..)` or `.len(0..=10)`.
    #[track_caller]
    pub fn len(self, lengths: impl IntoLengths) -> Self {
        Strings { lengths: lengths.into_lengths(), ..self }
    }

    /// Its inverse, for text that need not be in a `String`.
    pub(in crate::generators) fn undraw(&self, text: &str, sink: &mut Sink) -> Inverted {
        sink.length(self.lengths, text.chars().count())?;
        text.char_indices().try_for_each(|(offset, character)| {
            let end = offset + character.len_utf8();
            let in_text = |error: CannotMake| error.within(format_args!("[{offset}..{end}]"));
            sink.character(&self.set, character).map_err(in_text)
        })
    }
}

impl Generator for Strings {
    type Value = String;

    #[inline]
    fn generate(&self, source: &mut Source) -> String {
        source.tape.text(&self.set, self.lengths.min, self.lengths.max)
    }

    fn ungenerate(&self, value: &String, sink: &mut Sink) -> Inverted {
        self.undraw(value, sink)
    }
}

impl Generate for String {
    fn generate(source: &mut Source) -> String {
        strings().generate(source)
    }

    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        strings().undraw(value, sink)
    }
}

macro_rules! narrowing {
    ($name:ident $(, #[$example:meta])*) => {
        impl $name {
            /// Keeps the characters of `alphabet`, as in `.alphabet("01")` or `.alphabet('a'..='f')`.
            /// Which is simplest does not depend on their order. See [`Alphabet`] for an example.
            #[track_caller]
            pub fn alphabet(mut self, alphabet: impl Alphabet) -> Self {
                self.set = alphabet::within(&self.set, alphabet);
                self
            }

            /// Leaves out the characters of `alphabet`, as in `.except("\r\n")`.
            #[track_caller]
            pub fn except(mut self, alphabet: impl Alphabet) -> Self {
                self.set = alphabet::without(&self.set, alphabet);
                self
            }

            /// Keeps ASCII, with its control characters.
            #[track_caller]
            pub fn ascii(self) -> Self {
                self.alphabet('\0'..='\x7f')
            }

            /// Keeps the characters of a class in the syntax of the `regex` crate: a Unicode
            /// category, script or property such as `\p{Lu}`, or a set such as `[\w--\d]`.
            $(#[$example])*
            #[cfg(feature = "regex")]
            #[track_caller]
            pub fn class(mut self, class: &str) -> Self {
                let set = super::matching::class(class);
                // A class may have hundreds of ranges, and this runs for every case.
                if self.set == CharSet::ALL {
                    self.set = set;
                    return self;
                }
                self.alphabet(Chars { set })
            }
        }
    };
}

narrowing!(
    Chars,
    #[doc = r#"
```
# use gainsay::prelude::*;
let digits = chars().class(r"\p{Nd}");
assert_eq!(Property::new("class").find(digits, |c| c.to_digit(10).is_none()), Some('\u{660}'));
```"#]
);
narrowing!(Strings);
