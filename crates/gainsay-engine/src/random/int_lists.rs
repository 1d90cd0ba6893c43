//! Fresh lists of integers. A list may have a pattern that values drawn one by one never form.

use super::ints::{IntStyle, holds_keys};
use super::lengths::LONG;
use super::rng::share_of;
use super::{Numbers, Sampler};
use crate::domain::{CharSet, IntRange};
use crate::{Choice, Int, ablation};

#[derive(Clone, Copy)]
enum Pattern {
    Uniform,
    /// Each as if it were drawn alone.
    Mixed,
    /// One value throughout, or a few long runs.
    LongRuns,
    ShortRuns,
    /// Ascending or descending, in steps of one size or of any.
    Sorted,
    /// The same, in steps that span the range.
    SortedWidely,
    Cycle,
    /// UTF-8, where the values are bytes.
    Text,
}

use Pattern::{Cycle, LongRuns, Mixed, ShortRuns, Sorted, SortedWidely, Text, Uniform};

static PATTERNS: [Pattern; 16] = [
    Uniform, Uniform, Uniform, Uniform, Mixed, Mixed, Mixed, Mixed, LongRuns, LongRuns, ShortRuns,
    Sorted, Sorted, Cycle, Text, Text,
];

/// A shorter list forms every pattern by chance.
const SHORT: usize = 4;

/// A longer list takes its mixed values from this many intervals, which is several times faster.
const INTERVALS: usize = 8;

const BYTES: IntRange = IntRange::unsigned(0, 255);
const U64: IntRange = IntRange::unsigned(0, u64::MAX as u128);
const I64: IntRange = IntRange::signed(i64::MIN as i128, i64::MAX as i128);

/// `u64` or `i64`. Where a range fits one, a list of it is made in half the width.
#[derive(Clone, Copy)]
struct Int64 {
    /// The bit that makes a value negative, if one does.
    sign: u64,
}

impl Int64 {
    fn of(range: &IntRange) -> Option<Int64> {
        let (word, sign) = if range.min < range.zero { (I64, 1 << 63) } else { (U64, 0) };
        (word.contains(range.lowest()) && word.contains(range.highest())).then_some(Int64 { sign })
    }

    #[inline(always)]
    fn choice(self, value: u64) -> Choice {
        let high = (value & self.sign) as i64 >> 63;
        Choice::Int(Int { bits: (high as u128) << 64 | value as u128, negative: high != 0 })
    }
}

/// Where a list goes: a buffer, and the list's part of it.
struct Slots<'a> {
    choices: &'a mut [Choice],
    start: usize,
    end: usize,
}

impl Slots<'_> {
    #[inline(always)]
    fn set(&mut self, index: usize, range: &IntRange, position: u128) {
        self.choices[index] = Choice::Int(range.value_at(position));
    }
}

impl Sampler {
    /// Fills `choices[start..end]`. There must be room for [`Sampler::TEXT_OVERRUN`] more.
    pub(crate) fn int_list(
        &mut self,
        range: &IntRange,
        choices: &mut [Choice],
        start: usize,
        end: usize,
    ) {
        let pattern = match end - start {
            ..SHORT => Mixed,
            _ if !ablation::is_on("patterns in lists of integers") => Mixed,
            len if matches!(self.numbers, Numbers::Spread)
                && holds_keys(range)
                && range.max - range.min > 4 * len as u128 =>
            {
                self.rng.pick(&[Uniform, SortedWidely, SortedWidely])
            }
            _ => self.rng.pick(&PATTERNS),
        };
        let slots = &mut Slots { choices, start, end };
        match pattern {
            Text if *range == BYTES => self.utf8(slots),
            Uniform | Text => self.within([(range.min, range.max - range.min)], range, slots),
            Mixed => self.mixed(range, slots),
            LongRuns => self.runs(range, slots, 3 * (end - start)),
            ShortRuns => self.runs(range, slots, 8),
            Sorted => {
                let steps = self.rng.pick(&[(1, 0), (1, 0), (2, 0), (0, 3), (1, 10)]);
                self.sorted(range, slots, steps);
            }
            SortedWidely => {
                let widest = ((range.max - range.min) / (end - start) as u128).min(u64::MAX.into());
                self.sorted(range, slots, (widest - widest / 8, widest / 8));
            }
            Cycle => self.cycle(range, slots),
        }
        if end - start >= LONG && ablation::is_on("lookups after a long list") {
            let (width, len) = ((range.max - range.min) as u64, (end - start) as u32);
            self.numbers = Numbers::Lookups { width, start: start as u32, len };
        }
    }

    /// Each interval is a position, and how many follow it.
    fn within<const COUNT: usize>(
        &mut self,
        intervals: [(u128, u128); COUNT],
        range: &IntRange,
        slots: &mut Slots<'_>,
    ) {
        let Some(word) = Int64::of(range) else {
            return (slots.start..slots.end)
                .for_each(|index| slots.set(index, range, self.uniform(range)));
        };
        // The low half of a position is the value's own bits.
        let intervals =
            intervals.map(|(first, width)| (first as u64, (width as u64).saturating_add(1)));
        let (list, mut rng) = (&mut slots.choices[slots.start..slots.end], self.rng.clone());
        let mut index = 0;
        while index < list.len() {
            let bits = rng.next();
            let (first, count) = intervals[bits as usize % COUNT];
            list[index] = word.choice(first.wrapping_add(share_of(count, bits)));
            index += 1;
        }
        self.rng = rng;
    }

    fn one_by_one(&mut self, range: &IntRange, slots: &mut Slots<'_>, count: usize) {
        let mut index = slots.start;
        while index < slots.end && index < slots.start + count {
            let position = self.int(range, (slots.choices, index));
            slots.set(index, range, position);
            index += 1;
        }
    }

    fn mixed(&mut self, range: &IntRange, slots: &mut Slots<'_>) {
        if slots.end - slots.start <= 3 * INTERVALS || range.max - range.min > u64::MAX.into() {
            return self.one_by_one(range, slots, slots.end - slots.start);
        }
        let mut intervals = [(range.min, range.max - range.min); INTERVALS];
        for (index, interval) in intervals.iter_mut().enumerate() {
            let bits = self.rng.next();
            let (first, width) = match self.int_style(range, bits, slots.start + index) {
                IntStyle::Uniform => continue,
                IntStyle::Small => (range.origin(), (1 << self.small_bits()) - 1),
                style => {
                    let position =
                        self.styled_int(style, range, bits, (slots.choices, slots.start));
                    (position, [0, 0, 3, u8::MAX as u128][self.rng.below(4)])
                }
            };
            *interval = (first, width.min(range.max - first));
        }
        self.within(intervals, range, slots);
    }

    fn runs(&mut self, range: &IntRange, slots: &mut Slots<'_>, longest: usize) {
        let (mut index, mut made) = (slots.start, 0);
        while index < slots.end {
            // The first few values are enough to choose among.
            let choice = if made < INTERVALS / 2 {
                // Padding and saturated values make most of the runs in real data.
                let position = match self.rng.below(4) {
                    0 => range.origin(),
                    1 => range.max,
                    _ => self.int(range, (slots.choices, index)),
                };
                Choice::Int(range.value_at(position))
            } else {
                slots.choices[slots.start + self.rng.below(index - slots.start)]
            };
            let end = slots.end.min(index + 1 + self.rng.below(longest));
            slots.choices[index..end].fill(choice);
            index = end;
            made += 1;
        }
    }

    /// Each step is `least`, and less than `spread` more.
    fn sorted(&mut self, range: &IntRange, slots: &mut Slots<'_>, (least, spread): (u128, u128)) {
        let count = (slots.end - slots.start) as u128;
        let room = (range.max - range.min).saturating_sub(count * (least + spread));
        let mut position = self.int(range, (slots.choices, slots.start)).min(range.min + room);
        let descending = self.rng.one_in(3);
        let list = &mut slots.choices[slots.start..slots.end];
        // Where no value can leave the range, 64 bits and no check will do, which is faster.
        if let Some(word) = Int64::of(range).filter(|_| room > 0) {
            let (mut value, mut least) = (position as u64, least as u64);
            if descending {
                let most = least + (spread as u64).saturating_sub(1);
                value = value.wrapping_add(most * (count as u64 - 1));
                least = most.wrapping_neg();
            }
            let (spread, mut rng, mut index) = (spread as u64, self.rng.clone(), 0);
            while index < list.len() {
                list[index] = word.choice(value);
                index += 1;
                value = value.wrapping_add(least).wrapping_add(share_of(spread, rng.next()));
            }
            self.rng = rng;
            return;
        }
        for slot in &mut *list {
            *slot = Choice::Int(range.value_at(position));
            let step = least + share_of(spread as u64, self.rng.next()) as u128;
            position = if step <= range.max - position { position + step } else { range.min };
        }
        if descending {
            list.reverse();
        }
    }

    fn cycle(&mut self, range: &IntRange, slots: &mut Slots<'_>) {
        let period = 1 + self.rng.below(5);
        self.one_by_one(range, slots, period);
        repeat_start(&mut slots.choices[slots.start..slots.end], period);
    }

    /// The last character may be cut short, as it is in real buffers.
    fn utf8(&mut self, slots: &mut Slots<'_>) {
        let count = slots.end - slots.start;
        self.characters(&CharSet::ALL, slots.choices, slots.start, (count, count));
        let text: String = (slots.choices[slots.start..slots.end].iter())
            .map(|choice| if let Choice::Char(value) = choice { *value } else { ' ' })
            .collect();
        for (slot, byte) in slots.choices[slots.start..slots.end].iter_mut().zip(text.bytes()) {
            *slot = Choice::Int(Int::new(false, byte.into()));
        }
    }
}

/// Fills `list` with its first `period` elements, over and over.
pub(super) fn repeat_start(list: &mut [Choice], period: usize) {
    let mut done = period;
    while done < list.len() {
        let count = done.min(list.len() - done);
        list.copy_within(..count, done);
        done += count;
    }
}
