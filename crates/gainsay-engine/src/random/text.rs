//! Fresh characters and text.

use super::lengths::LONG;
use super::rng::HalfRng;
use super::text_tables::{AWKWARD, BLOCKS, CLUSTERS, CONTROLS, PUNCTUATION, WORDS};
use super::text_tables::{FIRST_MARKS, LAST_MARKS, SEPARATORS, UNITS};
use super::{Focus, Numbers, Sampler, Setting};
use crate::buffer::{WordKind, char_of};
use crate::domain::CharSet;
use crate::vecs::ToVec;
use crate::{Choice, ChoiceBuffer, ablation};
use std::sync::LazyLock;

#[derive(Clone, Copy)]
enum TextStyle {
    Letter,
    Capital,
    /// One of the first few letters, so that texts collide.
    Early,
    /// Zero, one and nine more often than the others.
    Digit,
    Ascii,
    Punctuation,
    /// The one mark that the case favours, as a format has its separator.
    Separator,
    Control,
    Awkward,
    /// From the one script that the case favours.
    Block,
    /// From anywhere in Unicode.
    Any,
    /// One of a handful of unusual characters that the case favours, so that they meet and repeat.
    Favourite,
    /// An earlier character of the case.
    Earlier,
    Cluster,
    Word,
}

impl TextStyle {
    #[inline(always)]
    fn has_table(self) -> bool {
        self as u8 <= TextStyle::Favourite as u8
    }
}

// Short names, so that each mix fits in a row.
use TextStyle::{Any as N, Ascii as A, Awkward as K, Block as B, Cluster as G, Control as C};
use TextStyle::{Capital as U, Punctuation as P, Separator as S, Word as W};
use TextStyle::{Digit as D, Earlier as R, Early as E, Favourite as F, Letter as L};

const EVEN: [TextStyle; 16] = [L, L, U, A, D, P, P, C, C, K, K, B, N, R, G, W];

static MIXES: [[TextStyle; 16]; 16] = [
    EVEN,
    EVEN,
    [F, F, F, F, F, F, F, F, F, F, F, F, E, E, E, E],
    [F, F, F, F, F, F, F, F, F, F, F, F, F, F, F, F],
    [E; 16],
    [L, L, L, L, L, L, L, L, L, L, L, U, U, U, D, D],
    [L, L, L, L, L, L, U, E, E, S, S, A, C, C, C, K],
    [A, A, A, A, A, A, A, A, P, P, P, C, C, E, E, D],
    [D; 16],
    [D, D, D, D, D, D, D, D, L, L, U, S, S, S, P, W],
    [W, W, W, W, W, W, W, W, W, W, W, P, P, C, E, D],
    [C, C, C, C, C, C, C, C, C, C, E, E, L, K, B, P],
    [K, K, K, K, K, K, K, K, K, K, K, K, E, E, U, C],
    [K, K, K, K, K, K, K, K, E, E, L, C, G, G, R, R],
    [G, G, G, G, G, G, G, G, G, G, K, K, E, C, B, R],
    [B, B, B, B, B, B, B, B, B, N, N, N, N, L, C, K],
];

/// What a whole text may have, which characters drawn one by one seldom do.
#[derive(Clone, Copy)]
enum Form {
    None,
    /// One unit over and over.
    Periodic,
    Numeral,
    /// It starts or ends with a mark that parsers look for.
    FirstMark,
    LastMark,
}

static FORMS: [Form; 6] = {
    use Form::{FirstMark, LastMark, Numeral, Periodic};
    [Periodic, Numeral, Numeral, FirstMark, FirstMark, LastMark]
};

/// The most slots that a style has.
const SLOTS: usize = 256;

/// The characters of one style. A style of few ranges uses few slots, which then stay in the cache.
struct CharTable {
    /// One less than the number of its slots, which is a power of two.
    last: u8,
    /// The same for the slots that one case uses.
    last_in_a_case: u8,
    /// A first code point, and how many follow from it.
    slots: [(u32, u32); SLOTS],
}

impl CharTable {
    /// Enough slots for `count` items to have nearly equal shares.
    const fn sized_for(count: usize) -> CharTable {
        let slots = if count.is_power_of_two() { count } else { (4 * count).next_power_of_two() };
        let last = (if slots < SLOTS { slots } else { SLOTS } - 1) as u8;
        CharTable { last, last_in_a_case: last, slots: [(0, 0); SLOTS] }
    }

    const fn ranges(inclusive: &[(u32, u32)]) -> CharTable {
        let (mut table, mut slot) = (CharTable::sized_for(inclusive.len()), 0);
        while slot <= table.last as usize {
            let (low, high) = inclusive[slot % inclusive.len()];
            table.slots[slot] = (low, high - low + 1);
            slot += 1;
        }
        table
    }

    /// Each part has an equal share.
    const fn singles(parts: &[&[char]]) -> CharTable {
        let count = if let [only] = parts { only.len() } else { SLOTS };
        let (mut table, mut slot) = (CharTable::sized_for(count), 0);
        while slot <= table.last as usize {
            let part = parts[slot % parts.len()];
            table.slots[slot] = (part[slot / parts.len() % part.len()] as u32, 1);
            slot += 1;
        }
        table
    }

    const fn in_a_case(self, slots: u8) -> CharTable {
        CharTable { last_in_a_case: slots - 1, ..self }
    }
}

/// The ranges of each style up to `Favourite`. With a table there is no branch on the style, which a
/// processor could not predict.
static TABLES: [&CharTable; 12] = [
    &CharTable::ranges(&[(0x61, 0x7a)]),
    &CharTable::ranges(&[(0x41, 0x5a)]),
    &CharTable::ranges(&[(0x61, 0x61), (0x61, 0x62), (0x61, 0x62), (0x61, 0x63)]).in_a_case(1),
    &CharTable::ranges(&[
        (0x30, 0x39),
        (0x30, 0x39),
        (0x30, 0x39),
        (0x30, 0x31),
        (0x30, 0x30),
        (0x39, 0x39),
    ]),
    &CharTable::ranges(&[(0x20, 0x7e)]),
    &CharTable::singles(&[PUNCTUATION]),
    &CharTable::singles(&[SEPARATORS]).in_a_case(1),
    &CharTable::singles(&[CONTROLS]),
    &CharTable::singles(&[AWKWARD]),
    &CharTable::ranges(BLOCKS).in_a_case(1),
    // Most of Unicode is unassigned; what is in use comes early.
    &CharTable::ranges(&[
        (0, 0x2ff),
        (0, 0x2fff),
        (0, 0xd7ff),
        (0xe000, 0x1ffff),
        (0x10000, 0x10ffff),
    ]),
    &CharTable::singles(&[PUNCTUATION, CONTROLS, AWKWARD]).in_a_case(4),
];

/// Which slots of a table one case uses, where it uses only some.
struct FavouredSlots {
    first: u32,
    stride: u32,
}

impl FavouredSlots {
    /// The word of a character of this style, which the highest four of the random `bits` chose. The
    /// next eight choose a slot, and the next twenty a character in that.
    #[inline(always)]
    fn word_of(&self, style: TextStyle, bits: u64) -> u64 {
        let table = TABLES[style as usize];
        let slot = self.first + ((bits >> 52) as u8 & table.last_in_a_case) as u32 * self.stride;
        let (first, count) = table.slots[(slot as u8 & table.last) as usize];
        (first + (((bits >> 32 & 0xf_ffff) * count as u64) >> 20) as u32) as u64
    }
}

type Fragments = Box<[Box<[char]>]>;

/// Clusters and words, decoded once and not at each use.
static FRAGMENTS: LazyLock<[Fragments; 2]> = LazyLock::new(|| {
    let decoded =
        |texts: &[&str]| texts.map_to_vec(|text| text.chars().collect_vec().into()).into();
    [decoded(CLUSTERS), decoded(WORDS)]
});

/// No fragment has more characters than this.
pub(super) const LONGEST_FRAGMENT: usize = 20;

impl Sampler {
    /// How many characters `text` may write past the length it was asked for.
    pub(crate) const TEXT_OVERRUN: usize = LONGEST_FRAGMENT;

    #[inline]
    pub(crate) fn character(&mut self, set: &CharSet, earlier: &ChoiceBuffer) -> char {
        // It uses up no column, since a text may have any number of characters.
        if let Focus::Extremes(row) = self.focus
            && let Some(extreme) = row.peek().of_chars(set)
        {
            return extreme;
        }
        let bits = self.rng.next();
        let style = MIXES[self.setting(Setting::TextStyles)][(bits >> 60) as usize];
        if let TextStyle::Earlier = style {
            return self.character_like_earlier(set, earlier);
        }
        let table = if style.has_table() { style } else { TextStyle::Awkward };
        let word = self.favoured_slots().word_of(table, bits);
        self.fit(char_of(word), style, set)
    }

    #[inline(always)]
    fn favoured_slots(&self) -> FavouredSlots {
        FavouredSlots {
            first: (self.swarm >> 56) as u32,
            stride: (self.swarm >> 48) as u32 & 255 | 1,
        }
    }

    fn character_like_earlier(&mut self, set: &CharSet, earlier: &ChoiceBuffer) -> char {
        let value = if let Some(Choice::Char(value)) = self.earlier(earlier) { value } else { ' ' };
        if set.contains(value) { value } else { any_of(&mut self.rng, set) }
    }

    /// `value`, or a character of `set` in its place if it is not one.
    #[inline]
    fn fit(&mut self, value: char, style: TextStyle, set: &CharSet) -> char {
        if set.contains(value) {
            value
        } else if let TextStyle::Early | TextStyle::Favourite | TextStyle::Separator = style {
            // Still few different characters.
            any_of(&mut super::Rng(self.swarm ^ value as u64), set)
        } else {
            any_of(&mut self.rng, set)
        }
    }

    /// Adds `length` characters to `buffer`, and a few more, up to `max`, to end a fragment.
    pub(crate) fn text(
        &mut self,
        set: &CharSet,
        buffer: &mut ChoiceBuffer,
        (length, max): (usize, usize),
    ) {
        // A long text is no collection of keys.
        if length >= LONG {
            self.numbers = Numbers::Usual;
        }
        // A third of all texts have a form.
        match if length > 0 && self.rng.one_in(3) { self.rng.pick(&FORMS) } else { Form::None } {
            Form::Periodic if ablation::is_on("periodic text") => {
                let period = length.min(self.rng.pick(&[1, 1, 2, 3]));
                self.characters(set, buffer, (period, period));
                buffer.push_repeats(period, length - period);
            }
            Form::Numeral if length > 1 && ablation::is_on("numerals") => {
                self.numeral(set, buffer, length);
            }
            form => {
                let start = buffer.len;
                self.characters(set, buffer, (length, max));
                let (at, marks) = match form {
                    Form::FirstMark => (start, FIRST_MARKS),
                    Form::LastMark => (buffer.len - 1, LAST_MARKS),
                    _ => return,
                };
                if ablation::is_on("marks at the ends of text") {
                    put(&mut buffer.words[at], self.rng.pick(marks), set);
                }
            }
        }
    }

    /// Digits, perhaps with a sign, separators and a unit, as in `-1.5`, `1.0.12` or `30s`.
    fn numeral(&mut self, set: &CharSet, buffer: &mut ChoiceBuffer, length: usize) {
        self.characters_of(&[D; 16], set, buffer, (length, length));
        let text = &mut buffer.words[buffer.len - length..buffer.len];
        let separator = self.rng.pick(SEPARATORS);
        for _ in 0..self.rng.pick(&[0, 0, 1, 1, 1, 2, 3, length / 3]) {
            put(&mut text[1 + self.rng.below(length - 1)], separator, set);
        }
        match self.rng.below(8) {
            0..=2 => put(&mut text[0], self.rng.pick(&['-', '-', '+']), set),
            3 => put(&mut text[length - 1], self.rng.pick(UNITS), set),
            _ => {}
        }
    }

    /// As [`Sampler::text`], with no form.
    #[inline]
    pub(super) fn characters(
        &mut self,
        set: &CharSet,
        buffer: &mut ChoiceBuffer,
        lengths: (usize, usize),
    ) {
        self.characters_of(&MIXES[self.setting(Setting::TextStyles)], set, buffer, lengths);
    }

    fn characters_of(
        &mut self,
        mix: &[TextStyle; 16],
        set: &CharSet,
        buffer: &mut ChoiceBuffer,
        (length, max): (usize, usize),
    ) {
        let slots = self.favoured_slots();
        let has_all = matches!(set, CharSet::Range([('\0', char::MAX)]));
        let (end, limit) = (buffer.len + length, buffer.len.saturating_add(max));
        let mut rng = HalfRng::new(&mut self.rng);
        let mut words = buffer.push_words(WordKind::Char, length);
        while let [word, rest @ ..] = words {
            let bits = rng.next();
            let style = mix[(bits >> 60) as usize];
            if !style.has_table() {
                buffer.len = end - rest.len() - 1;
                self.fragment(style, set, buffer, limit);
                let next = buffer.len;
                buffer.len = if next < end { end } else { next };
                words = &mut buffer.words[next..buffer.len];
                continue;
            }
            *word = slots.word_of(style, bits);
            if !has_all {
                *word = self.fit(char_of(*word), style, set) as u64;
            }
            words = rest;
        }
    }

    /// Adds at least one character to `buffer`, and none past the position `limit`.
    #[inline(never)]
    fn fragment(
        &mut self,
        style: TextStyle,
        set: &CharSet,
        buffer: &mut ChoiceBuffer,
        limit: usize,
    ) {
        if let TextStyle::Earlier = style {
            let value = self.character_like_earlier(set, buffer);
            return buffer.push_word(WordKind::Char, value as u64);
        }
        let fragments = &FRAGMENTS[matches!(style, TextStyle::Word) as usize];
        let (mut fragment, start) = (&*fragments[self.rng.below(fragments.len())], buffer.len);
        while let &[value, ref rest @ ..] = fragment {
            fragment = rest;
            if buffer.len < limit && set.contains(value) {
                buffer.push_word(WordKind::Char, value as u64);
            }
        }
        if buffer.len == start {
            buffer.push_word(WordKind::Char, any_of(&mut self.rng, set) as u64);
        }
    }
}

#[inline(always)]
fn put(word: &mut u64, value: char, set: &CharSet) {
    if set.contains(value) {
        *word = value as u64;
    }
}

/// Each range of the set alike, so that small ones are not drowned; its ends and their neighbours more often.
fn any_of(rng: &mut super::Rng, set: &CharSet) -> char {
    let (low, high) = rng.pick(set.ranges());
    let width = high as usize - low as usize;
    let offset = match rng.below(16) {
        0 => 0,
        1 => width,
        2 => [width.min(1), width.saturating_sub(1)][rng.below(2)],
        3..=9 if width > 0xffff => rng.below(0x3000),
        _ => rng.below(width + 1),
    };
    char::from_u32(low as u32 + offset as u32).unwrap_or(low)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_hold_only_characters() {
        for &(first, count) in TABLES.iter().flat_map(|it| &it.slots[..=it.last as usize]) {
            assert!(first + count <= 0xd800 || first >= 0xe000 && first + count <= 0x11_0000);
        }
    }

    #[test]
    fn every_fragment_fits_the_overrun() {
        for fragment in CLUSTERS.iter().chain(WORDS) {
            assert!(fragment.chars().count() <= LONGEST_FRAGMENT, "{fragment:?}");
        }
    }
}
