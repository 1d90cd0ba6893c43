//! The choices of a running case, in the form that is quickest to write and to copy.
//!
//! A [`Choice`] takes 24 bytes, since it can hold any 128-bit integer. Nearly all choices fit in one
//! *word* of 64 bits, so here each is a word and a byte that says how to read it. The two are kept
//! apart, which makes a list of numbers a plain run of words.

use crate::{Choice, Int, MAX_CHOICES};
use std::fmt;

/// How to read a word.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum WordKind {
    Unsigned,
    Signed,
    /// The low half of an integer that needs two words.
    WidePositive,
    WideNegative,
    Bool,
    Float,
    Char,
}

use WordKind::{Bool, Char, Float, Signed, Unsigned, WideNegative, WidePositive};

impl WordKind {
    const ALL: [WordKind; 7] = [Unsigned, Signed, WidePositive, WideNegative, Bool, Float, Char];

    /// The integer of a word that is neither wide nor a float.
    #[inline(always)]
    pub(crate) fn int(self, word: u64) -> Int {
        let negative = (self as u8 == Signed as u8) & ((word as i64) < 0);
        Int { bits: (-(negative as i64) as u128) << 64 | word as u128, negative }
    }
}

#[inline(always)]
fn is_wide(kind: u8) -> bool {
    kind == WidePositive as u8 || kind == WideNegative as u8
}

/// The character of a `Char` word.
#[inline(always)]
pub(crate) fn char_of(word: u64) -> char {
    if let Some(value) = char::from_u32(word as u32) { value } else { char::REPLACEMENT_CHARACTER }
}

/// The text of `Char` words.
pub(crate) fn text_of(mut words: &[u64]) -> String {
    // Room for any short text, and for a long one of mostly ASCII.
    let mut text = String::with_capacity(words.len() + (3 * words.len()).min(128));
    while let [word, rest @ ..] = words {
        if *word < 0x80 {
            text.push(*word as u8 as char);
        } else {
            text.push(char_of(*word));
        }
        words = rest;
    }
    text
}

/// A list of choices. It grows only when room is reserved in it.
// Boxed slices and a count, since `Vec::push` is several calls in an unoptimised build.
#[derive(Default)]
pub struct ChoiceBuffer {
    pub(crate) words: Box<[u64]>,
    /// Each is a [`WordKind`]. As bytes, many can be set at once even without optimisation.
    kinds: Box<[u8]>,
    /// The high halves of wide integers, by position. Other positions hold anything, or lie past its end.
    highs: Vec<u64>,
    pub(crate) len: usize,
}

impl fmt::Debug for ChoiceBuffer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.since(0)).finish()
    }
}

impl ChoiceBuffer {
    /// The choice at `position`.
    #[inline]
    pub fn get(&self, position: usize) -> Choice {
        let word = self.words[position];
        match WordKind::ALL[self.kinds[position] as usize] {
            kind @ (Unsigned | Signed) => Choice::Int(kind.int(word)),
            kind @ (WidePositive | WideNegative) => {
                let bits = (self.highs[position] as u128) << 64 | word as u128;
                Choice::Int(Int { bits, negative: kind == WideNegative })
            }
            Bool => Choice::Bool(word != 0),
            Float => Choice::Float(word),
            Char => Choice::Char(char_of(word)),
        }
    }

    /// The same as [`Choice::as_int`] of that, with no branch among the usual kinds.
    #[inline]
    pub(crate) fn int_at(&self, position: usize) -> Int {
        match WordKind::ALL[self.kinds[position] as usize] {
            WidePositive | WideNegative | Float => self.get(position).as_int(),
            kind => kind.int(self.words[position]),
        }
    }

    /// The choices from position `start` on.
    pub fn since(&self, start: usize) -> Vec<Choice> {
        let (mut choices, mut position) = (vec![Choice::Bool(false); self.len - start], start);
        let mut slots = &mut choices[..];
        while let [slot, rest @ ..] = slots {
            (*slot, slots, position) = (self.get(position), rest, position + 1);
        }
        choices
    }

    /// The low 64 bits of each choice from position `start` on.
    #[inline(always)]
    pub fn words_since(&self, start: usize) -> &[u64] {
        &self.words[start..self.len]
    }

    /// Leaves no choices.
    pub fn clear(&mut self) {
        self.len = 0;
    }

    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.words.len()
    }

    /// Makes room for `count` more choices.
    #[inline]
    pub(crate) fn reserve(&mut self, count: usize) {
        if self.len + count > self.words.len() {
            self.grow_to(self.len + count);
        }
    }

    #[cold]
    fn grow_to(&mut self, needed: usize) {
        // Doubling stops a little past the largest case.
        let size = needed.next_power_of_two().min(needed.max(MAX_CHOICES + MAX_CHOICES / 1_024));
        let (mut words, mut kinds) = (vec![0; size], vec![0; size]);
        words[..self.len].copy_from_slice(&self.words[..self.len]);
        kinds[..self.len].copy_from_slice(&self.kinds[..self.len]);
        (self.words, self.kinds) = (words.into(), kinds.into());
    }

    #[inline]
    pub(crate) fn set(&mut self, position: usize, choice: Choice) {
        let (kind, word) = match choice {
            Choice::Bool(value) => (Bool, value as u64),
            Choice::Float(bits) => (Float, bits),
            Choice::Char(value) => (Char, value as u64),
            Choice::Int(Int { bits, negative }) => {
                let (low, high) = (bits as u64, (bits >> 64) as i64);
                let fits = (high == -(negative as i64)) & (!negative | ((low as i64) < 0));
                match fits {
                    true => (if negative { Signed } else { Unsigned }, low),
                    false => (self.set_high_half(position, bits, negative), low),
                }
            }
        };
        (self.kinds[position], self.words[position]) = (kind as u8, word);
    }

    #[cold]
    fn set_high_half(&mut self, position: usize, bits: u128, is_negative: bool) -> WordKind {
        self.highs.resize(self.highs.len().max(position + 1), 0);
        self.highs[position] = (bits >> 64) as u64;
        if is_negative { WideNegative } else { WidePositive }
    }

    /// Adds a copy of the choice at `position`.
    #[inline]
    pub(crate) fn push_copy_of(&mut self, position: usize) {
        if is_wide(self.kinds[position]) {
            return self.push(self.get(position));
        }
        (self.kinds[self.len], self.words[self.len]) = (self.kinds[position], self.words[position]);
        self.len += 1;
    }

    #[inline]
    pub(crate) fn push(&mut self, choice: Choice) {
        self.set(self.len, choice);
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn push_word(&mut self, kind: WordKind, word: u64) {
        let position = self.len;
        self.kinds[position] = kind as u8;
        self.words[position] = word;
        self.len = position + 1;
    }

    /// Adds `count` choices of one kind, and returns their words for the caller to write.
    #[inline]
    pub(crate) fn push_words(&mut self, kind: WordKind, count: usize) -> &mut [u64] {
        let start = self.len;
        self.len += count;
        self.kinds[start..self.len].fill(kind as u8);
        &mut self.words[start..self.len]
    }

    /// Adds `count` choices that repeat the last `period`, over and over.
    pub(crate) fn push_repeats(&mut self, period: usize, count: usize) {
        let (start, end) = (self.len - period, self.len + count);
        repeat_start(&mut self.kinds[start..end], period);
        repeat_start(&mut self.words[start..end], period);
        if self.highs.len() > start {
            self.highs.resize(end, 0);
            repeat_start(&mut self.highs[start..end], period);
        }
        self.len = end;
    }

    /// Becomes a copy of `original`, whose choices before `start` it has already.
    #[inline(always)]
    pub(crate) fn follow(&mut self, original: &ChoiceBuffer, start: usize) {
        let end = original.len;
        // Most draws make one choice, which takes no call to copy.
        if end == start + 1 && start < self.words.len() && !is_wide(original.kinds[start]) {
            self.kinds[start] = original.kinds[start];
            self.words[start] = original.words[start];
        } else {
            self.copy_tail(original, start);
        }
        self.len = end;
    }

    #[inline(never)]
    fn copy_tail(&mut self, original: &ChoiceBuffer, start: usize) {
        let end = original.len;
        if end > self.words.len() {
            self.grow_to(end);
        }
        self.kinds[start..end].copy_from_slice(&original.kinds[start..end]);
        self.words[start..end].copy_from_slice(&original.words[start..end]);
        if original.highs.len() > start {
            self.highs.resize(start, 0);
            self.highs.extend_from_slice(&original.highs[start..end.min(original.highs.len())]);
        }
    }
}

/// Fills `list` with its first `period` elements, over and over.
fn repeat_start<T: Copy>(list: &mut [T], period: usize) {
    if let (1, [first, rest @ ..]) = (period, &mut *list) {
        return rest.fill(*first);
    }
    let mut done = period;
    while done < list.len() {
        let count = done.min(list.len() - done);
        list.copy_within(..count, done);
        done += count;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn every_kind() -> Vec<Choice> {
        let ends =
            [0, 1, (1 << 63) - 1, 1 << 63, (1 << 63) + 1, u64::MAX.into(), 1 << 64, u128::MAX];
        let ints = ends.into_iter().flat_map(|end| [Int::new(false, end), Int::new(true, end)]);
        let others = [Choice::Bool(true), Choice::float(-f64::NAN), Choice::Char(char::MAX)];
        ints.map(Choice::Int).chain(others).collect()
    }

    fn buffer_of(choices: &[Choice], room: usize) -> ChoiceBuffer {
        let mut buffer = ChoiceBuffer::default();
        for &choice in choices {
            buffer.reserve(1 + room);
            buffer.push(choice);
        }
        buffer
    }

    #[test]
    fn choices_come_back_as_they_went_in() {
        let buffer = buffer_of(&every_kind(), 0);
        assert_eq!(buffer.since(0), every_kind());
        assert!((0..buffer.len).all(|at| buffer.int_at(at) == buffer.get(at).as_int()));
    }

    #[test]
    fn repeats_are_whole_choices() {
        let choices = every_kind();
        for (end, period) in (3..=choices.len()).flat_map(|end| [(end, 1), (end, 3)]) {
            let mut buffer = buffer_of(&choices[..end], 7);
            buffer.push_repeats(period, 7);
            let expected = choices[end - period..end].iter().cycle().take(7);
            assert!(buffer.since(end).iter().eq(expected), "{buffer:?}");
        }
    }

    #[test]
    fn a_copy_follows_steps_of_any_size_and_a_fresh_start() {
        let (mut choices, mut copy) = (every_kind(), ChoiceBuffer::default());
        for step in 1..5 {
            choices.rotate_left(step);
            for start in (0..choices.len()).step_by(step) {
                let so_far = &choices[..choices.len().min(start + step)];
                copy.follow(&buffer_of(so_far, 0), start);
                assert_eq!(copy.since(0), so_far);
            }
        }
    }
}
