//! Fresh lists of integers. A list may have a pattern that values drawn one by one never form.

use super::int_styles::IntStyle;
use super::lengths::LONG;
use super::rng::{HalfRng, share_of};
use super::{Numbers, PreparedRange, Rng, Sampler};
use crate::buffer::{WordKind, text_of};
use crate::domain::{CharSet, IntRange};
use crate::{Choice, ChoiceBuffer, ablation};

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
    /// The same, in steps of one size that span the range.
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

const HALF_A_WORD: u64 = u32::MAX as u64;

const BYTES: IntRange = IntRange::unsigned(0, 255);

/// A list that is being added to a buffer.
struct NewList<'a> {
    range: &'a PreparedRange,
    buffer: &'a mut ChoiceBuffer,
    start: usize,
    count: usize,
}

impl NewList<'_> {
    fn push(&mut self, position: u128) {
        self.buffer.push(Choice::Int(self.range.range.value_at(position)));
    }

    /// How many elements it still lacks.
    #[inline(always)]
    fn left(&self) -> usize {
        self.start + self.count - self.buffer.len
    }
}

impl Sampler {
    /// Adds `count` integers to `buffer`, which must have room for [`Sampler::TEXT_OVERRUN`] more.
    pub(crate) fn int_list(
        &mut self,
        range: &PreparedRange,
        buffer: &mut ChoiceBuffer,
        count: usize,
    ) {
        let pattern = match self.numbers {
            _ if count < SHORT || !ablation::is_on("patterns in lists of integers") => Mixed,
            Numbers::Spread if range.holds_keys() && range.width > 4 * count as u64 => {
                self.rng.pick(&[Uniform, SortedWidely, SortedWidely])
            }
            _ => self.rng.pick(&PATTERNS),
        };
        let (start, least) = (buffer.len, range.range.min);
        let list = &mut NewList { range, buffer, start, count };
        match pattern {
            Text if range.range == BYTES => self.utf8(list),
            Uniform | Text => self.within(list, &[(least as u64, range.width.saturating_add(1))]),
            Mixed => self.mixed(list),
            LongRuns => self.runs(list, 3 * count),
            ShortRuns => self.runs(list, 8),
            Sorted => {
                let steps = self.rng.pick(&[(1, 0), (1, 0), (2, 0), (0, 3), (1, 10)]);
                self.sorted(list, steps);
            }
            SortedWidely => {
                let widest = range.width / count as u64;
                let step = widest - share_of(widest / 8, self.rng.next());
                self.sorted(list, (step, 0));
            }
            Cycle => {
                let period = count.min(1 + self.rng.below(5));
                self.one_by_one(list, period);
                list.buffer.push_repeats(period, count - period);
            }
        }
        if count >= LONG && ablation::is_on("lookups after a long list") {
            let (start, len) = (start as u32, count as u32);
            self.numbers = Numbers::Lookups { width: range.width, start, len };
        }
    }

    /// Takes each element from one of the `intervals`: a first word, and how many there are.
    fn within<const COUNT: usize>(
        &mut self,
        list: &mut NewList<'_>,
        intervals: &[(u64, u64); COUNT],
    ) {
        let Some(narrow) = &list.range.narrow else {
            return (0..list.count).for_each(|_| list.push(self.uniform(&list.range.range)));
        };
        let mut words = list.buffer.push_words(narrow.kind, list.count);
        if let ([(first, count)], ..=HALF_A_WORD) = (&intervals[..], list.range.width) {
            let mut rng = HalfRng::new(&mut self.rng);
            while let [word, rest @ ..] = words {
                *word = first.wrapping_add(share_of(*count, rng.next()));
                words = rest;
            }
            return;
        }
        let mut rng = Rng(self.rng.next());
        while let [word, rest @ ..] = words {
            let bits = rng.next();
            let (first, count) = intervals[bits as usize & (COUNT - 1)];
            *word = first.wrapping_add(share_of(count, bits));
            words = rest;
        }
    }

    fn one_by_one(&mut self, list: &mut NewList<'_>, count: usize) {
        let end = list.buffer.len + count;
        while list.buffer.len < end {
            match &list.range.narrow {
                Some(narrow) => {
                    let word = self.word((list.range, narrow), list.buffer);
                    list.buffer.push_word(narrow.kind, word);
                }
                None => list.buffer.push(Choice::Int(self.int(list.range, list.buffer))),
            }
        }
    }

    fn mixed(&mut self, list: &mut NewList<'_>) {
        if list.count <= 3 * INTERVALS || list.range.narrow.is_none() {
            return self.one_by_one(list, list.count);
        }
        let (range, mut intervals) = (&list.range.range, [(0, 0); INTERVALS]);
        for (index, interval) in intervals.iter_mut().enumerate() {
            let (first, width) = match self.int_style(list.range, list.start + index) {
                (IntStyle::Uniform, _) => (range.min, u64::MAX),
                (IntStyle::Small, _) => (range.origin(), (1 << self.small_bits()) - 1),
                style => {
                    let position = self.styled_int(style, list.range, list.buffer);
                    (position, self.rng.pick(&[0, 0, 3, u8::MAX as u64]))
                }
            };
            *interval = (first as u64, width.min((range.max - first) as u64).saturating_add(1));
        }
        self.within(list, &intervals);
    }

    fn runs(&mut self, list: &mut NewList<'_>, longest: usize) {
        let mut made = 0;
        while list.left() > 0 {
            // The first few values are enough to choose among.
            if made >= INTERVALS / 2 {
                let earlier = list.start + self.rng.below(list.count - list.left());
                list.buffer.push_copy_of(earlier);
            } else {
                // Padding and saturated values make most of the runs in real data.
                match self.rng.below(4) {
                    0 => list.push(list.range.range.origin()),
                    1 => list.push(list.range.range.max),
                    _ => self.one_by_one(list, 1),
                }
            }
            list.buffer.push_repeats(1, list.left().min(self.rng.below(longest)));
            made += 1;
        }
    }

    /// Each step is `least`, and less than `spread` more.
    fn sorted(&mut self, list: &mut NewList<'_>, (least, spread): (u64, u64)) {
        let (range, count) = (&list.range.range, list.count as u64);
        let room = (range.max - range.min).saturating_sub(count as u128 * (least + spread) as u128);
        let style = self.int_style(list.range, list.start);
        let mut position = self.styled_int(style, list.range, list.buffer).min(range.min + room);
        let is_descending = self.rng.one_in(3);
        let Some(narrow) = list.range.narrow.as_ref().filter(|_| room > 0) else {
            // The steps may lead out of the range, and then start over at its other end.
            for _ in 0..count {
                list.push(if is_descending {
                    range.max - (position - range.min)
                } else {
                    position
                });
                let step = (least + share_of(spread, self.rng.next())) as u128;
                position = if step <= range.max - position { position + step } else { range.min };
            }
            return;
        };
        // A descending list starts high enough for its greatest steps, and adds negative ones.
        let greatest = least + spread.saturating_sub(1);
        let (mut value, step) = if is_descending {
            ((position as u64).wrapping_add(greatest * (count - 1)), greatest.wrapping_neg())
        } else {
            (position as u64, least)
        };
        let (mut words, mut rng) =
            (list.buffer.push_words(narrow.kind, list.count), HalfRng::new(&mut self.rng));
        while let [word, rest @ ..] = words {
            *word = value;
            value = value.wrapping_add(step);
            if spread > 0 {
                value = value.wrapping_add(share_of(spread, rng.next()));
            }
            words = rest;
        }
    }

    /// The last character may be cut short, as it is in real buffers.
    fn utf8(&mut self, list: &mut NewList<'_>) {
        self.characters(&CharSet::ALL, list.buffer, (list.count, list.count));
        let text = text_of(list.buffer.words_since(list.start));
        list.buffer.len = list.start;
        let words = list.buffer.push_words(WordKind::Unsigned, list.count);
        words.iter_mut().zip(text.bytes()).for_each(|(word, byte)| *word = byte.into());
    }
}
