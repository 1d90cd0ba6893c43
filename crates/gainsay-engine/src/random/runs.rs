//! Fresh lists of integers. A list may have a pattern that values drawn one by one never form.

use super::ints::Style;
use super::{Sampler, Trait};
use crate::domain::{CharSet, IntRange};
use crate::{Choice, Int};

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
    Cycle,
    /// UTF-8, where the values are bytes.
    Text,
}

use Pattern::{Cycle, LongRuns, Mixed, ShortRuns, Sorted, Text, Uniform};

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
struct Word {
    /// The bit that makes a value negative, if one does.
    sign: u64,
}

impl Word {
    fn of(range: &IntRange) -> Option<Word> {
        let (word, sign) = if range.min < range.zero { (I64, 1 << 63) } else { (U64, 0) };
        (word.contains(range.lowest()) && word.contains(range.highest())).then_some(Word { sign })
    }

    #[inline(always)]
    fn choice(self, value: u64) -> Choice {
        let high = (value & self.sign) as i64 >> 63;
        Choice::Int(Int { bits: (high as u128) << 64 | value as u128, negative: high != 0 })
    }
}

/// Where a list goes: a buffer, and the list's part of it.
struct Run<'a> {
    choices: &'a mut [Choice],
    start: usize,
    end: usize,
}

impl Run<'_> {
    #[inline(always)]
    fn set(&mut self, index: usize, range: &IntRange, position: u128) {
        self.choices[index] = Choice::Int(range.value_at(position));
    }
}

impl Sampler {
    /// Fills `choices[start..end]`. There must be room for [`Sampler::TEXT_OVERRUN`] more.
    pub(crate) fn int_run(
        &mut self,
        range: &IntRange,
        choices: &mut [Choice],
        start: usize,
        end: usize,
    ) {
        let pattern = match end - start {
            ..SHORT => Mixed,
            // Only distinct values make a large set or map.
            super::kinship::LONG.. if self.rng.one_in(4) => Uniform,
            _ => self.rng.pick(&PATTERNS),
        };
        let run = &mut Run { choices, start, end };
        match pattern {
            Text if *range == BYTES => self.utf8(run),
            Uniform | Text => self.within([(range.min, range.max - range.min)], range, run),
            Mixed => self.mixed(range, run),
            LongRuns => self.runs(range, run, 3 * (end - start)),
            ShortRuns => self.runs(range, run, 8),
            Sorted => self.sorted(range, run),
            Cycle => self.cycle(range, run),
        }
        self.overlay_earlier_list(run.choices, start..end, |choice| range.admits(choice));
    }

    /// Each interval is a position, and how many follow it.
    fn within<const COUNT: usize>(
        &mut self,
        intervals: [(u128, u128); COUNT],
        range: &IntRange,
        run: &mut Run<'_>,
    ) {
        let Some(word) = Word::of(range) else {
            return (run.start..run.end)
                .for_each(|index| run.set(index, range, self.uniform(range)));
        };
        // The low half of a position is the value's own bits.
        let intervals =
            intervals.map(|(first, width)| (first as u64, (width as u64).saturating_add(1)));
        let mut rng = self.rng.clone();
        for slot in &mut run.choices[run.start..run.end] {
            let bits = rng.next();
            let (first, count) = intervals[bits as usize % COUNT];
            *slot = word.choice(first.wrapping_add(((bits as u128 * count as u128) >> 64) as u64));
        }
        self.rng = rng;
    }

    fn one_by_one(&mut self, range: &IntRange, run: &mut Run<'_>, count: usize) {
        let mut index = run.start;
        while index < run.end && index < run.start + count {
            let position = self.int(range, (run.choices, index));
            run.set(index, range, position);
            index += 1;
        }
    }

    fn mixed(&mut self, range: &IntRange, run: &mut Run<'_>) {
        if run.end - run.start <= 3 * INTERVALS || range.max - range.min > u64::MAX.into() {
            return self.one_by_one(range, run, run.end - run.start);
        }
        let mut intervals = [(range.min, range.max - range.min); INTERVALS];
        for (index, interval) in intervals.iter_mut().enumerate() {
            let bits = self.rng.next();
            let (first, width) = match self.int_style(range, bits, run.start + index) {
                Style::Uniform => continue,
                Style::Small => (range.origin(), (1 << self.small_bits()) - 1),
                style => {
                    let position = self.styled_int(style, range, bits, (run.choices, run.start));
                    (position, [0, 0, 3, u8::MAX as u128][self.rng.below(4)])
                }
            };
            *interval = (first, width.min(range.max - first));
        }
        self.within(intervals, range, run);
    }

    fn runs(&mut self, range: &IntRange, run: &mut Run<'_>, longest: usize) {
        let (mut index, mut made) = (run.start, 0);
        while index < run.end {
            // The first few values are enough to choose among.
            let choice = if made < INTERVALS / 2 {
                Choice::Int(range.value_at(self.int(range, (run.choices, index))))
            } else {
                run.choices[run.start + self.rng.below(index - run.start)]
            };
            let end = run.end.min(index + 1 + self.rng.below(longest));
            run.choices[index..end].fill(choice);
            index = end;
            made += 1;
        }
    }

    fn sorted(&mut self, range: &IntRange, run: &mut Run<'_>) {
        let count = (run.end - run.start) as u128;
        let widest = ((range.max - range.min) / count).min(u64::MAX.into());
        let (least, spread) =
            self.rng.pick(&[(1, 0), (1, 0), (2, 0), (0, 3), (1, 10), (1, widest)]);
        let room = (range.max - range.min).saturating_sub(count * (least + spread));
        let mut position = self.int(range, (run.choices, run.start)).min(range.min + room);
        let descending = self.rng.one_in(3);
        let (list, mut rng) = (&mut run.choices[run.start..run.end], self.rng.clone());
        let mut step =
            || least as u64 + ((rng.next() as u128 * spread as u64 as u128) >> 64) as u64;
        // Where no value can leave the range, 64 bits and no check will do, which is faster.
        if let Some(word) = Word::of(range).filter(|_| room > 0) {
            let mut value = position as u64;
            for slot in &mut *list {
                *slot = word.choice(value);
                value = value.wrapping_add(step());
            }
        } else {
            for slot in &mut *list {
                *slot = Choice::Int(range.value_at(position));
                let step = step() as u128;
                position = if step <= range.max - position { position + step } else { range.min };
            }
        }
        if descending {
            list.reverse();
        }
        self.rng = rng;
    }

    fn cycle(&mut self, range: &IntRange, run: &mut Run<'_>) {
        let period = 2 + self.setting(Trait::Distance) / 4;
        self.one_by_one(range, run, period);
        let mut index = run.start + period;
        while index < run.end {
            let count = (index - run.start).min(run.end - index);
            run.choices.copy_within(run.start..run.start + count, index);
            index += count;
        }
    }

    /// The last character may be cut short, as it is in real buffers.
    fn utf8(&mut self, run: &mut Run<'_>) {
        let count = run.end - run.start;
        self.characters(&CharSet::ALL, run.choices, run.start, (count, count));
        let text: String = (run.choices[run.start..run.end].iter())
            .map(|choice| if let Choice::Char(value) = choice { *value } else { ' ' })
            .collect();
        for (slot, byte) in run.choices[run.start..run.end].iter_mut().zip(text.bytes()) {
            *slot = Choice::Int(Int::new(false, byte.into()));
        }
    }
}
