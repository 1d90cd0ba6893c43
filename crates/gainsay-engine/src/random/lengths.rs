//! Fresh lengths of lists, and sizes of trees: mostly short, with a heavy tail.

use super::{Focus, Numbers, Sampler, Setting};
use crate::ablation;

/// The mean length of an outermost list, by case.
static SCALES: [usize; 16] = [1, 1, 1, 2, 2, 3, 3, 4, 4, 5, 6, 8, 8, 10, 12, 16];

/// A case holds about this many times its scale in elements, however deeply its lists nest.
const NESTED_SHARE: usize = 6;

/// No case is large before this many have run, so that a bug that small cases show is found small.
const WARM_UP: u32 = 24;

/// A case with this many choices gets no further large list.
const FULL: usize = 2_000;

/// A maximum above this means "no limit" and not "try this".
const HIGHEST_DECLARED: usize = 1 << 20;

/// One case in this many has a list whose length is at a boundary.
const BOUNDARY_PERIOD: u32 = 6;

/// Buffers, nodes, counters and length fields end at or near a power of two.
pub(crate) const LEAST_POWER: usize = 16;
const OFFSETS: [isize; 5] = [0, 1, -1, -2, 2];

/// A list this long may hold more than one node, page or block of whatever it is put in.
pub(super) const LONG: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Size {
    Small,
    /// Long enough to split a tree's nodes, grow a table or leave a small-size fast path.
    Medium,
    Boundary,
}

/// Whether the case of this `age` has a list whose length is at a boundary.
#[inline(always)]
pub(crate) fn has_boundary_length(age: u32) -> bool {
    age >= WARM_UP && age.is_multiple_of(BOUNDARY_PERIOD)
}

impl Sampler {
    #[inline(always)]
    fn scale(&self) -> usize {
        let (scale, grown) = (SCALES[self.setting(Setting::Scale)], 1 + self.age as usize / 4);
        if scale < grown { scale } else { grown }
    }

    #[inline(always)]
    fn size(&self) -> Size {
        // Repeating its parts makes a large case slow.
        let medium_share = if matches!(self.focus, Focus::Repeats) { 4 } else { 6 };
        match self.age {
            ..WARM_UP => Size::Small,
            age if has_boundary_length(age) && ablation::is_on("lengths near powers of two") => {
                Size::Boundary
            }
            _ if self.setting(Setting::Large) < medium_share
                && ablation::is_on("medium lengths") =>
            {
                Size::Medium
            }
            _ => Size::Small,
        }
    }

    /// Takes note of a fresh list. In most cases, the numbers of a long one are spread out.
    #[inline(always)]
    pub(crate) fn list_began(&mut self, len: usize) {
        if len >= LONG
            && self.setting(Setting::Spread) < 12
            && ablation::is_on("distinct keys in long lists")
        {
            self.numbers = Numbers::Spread;
        }
    }

    /// A length in `min..=max`, for a list that comes `repetitions` times in a case that has `drawn`
    /// choices so far.
    pub(crate) fn length(
        &mut self,
        min: usize,
        max: usize,
        repetitions: usize,
        drawn: usize,
    ) -> usize {
        let room = max - min;
        if room == 0 {
            return min;
        }
        // Not every list of a large case is large: some have a short outer list and a long inner one.
        let is_large = drawn < FULL && self.rng.below(8 * repetitions) < 7;
        let declared = max <= HIGHEST_DECLARED;
        let length = match self.size() {
            Size::Boundary if is_large => match self.boundary() {
                length if (min..=max).contains(&length) && !(declared && self.rng.one_in(2)) => {
                    length
                }
                _ if declared => self.up_to_declared(min, max),
                length => min.saturating_add(length),
            },
            Size::Medium if is_large => match self.medium() {
                extra if extra <= room => min + extra,
                _ => min + self.rng.below(room + 1),
            },
            _ if declared
                && drawn < FULL
                && self.age >= WARM_UP
                && self.rng.one_in(32 * repetitions) =>
            {
                self.up_to_declared(min, max)
            }
            _ => {
                let scale = self.scale();
                let mean = scale.min(1 + scale * NESTED_SHARE / repetitions);
                let most = if drawn > FULL && repetitions > 1 { 1 } else { 2 * mean };
                min + self.rng.below(most.min(room) + 1)
            }
        };
        length.clamp(min, max)
    }

    fn up_to_declared(&mut self, min: usize, max: usize) -> usize {
        match self.rng.below(8) {
            0..=3 => max,
            4 | 5 => max - 1,
            _ => min + self.rng.below(max - min + 1),
        }
    }

    fn medium(&mut self) -> usize {
        let (least, spread) = self.rng.pick(&[(16, 48), (64, 64), (64, 64), (64, 192)]);
        least + self.rng.below(spread)
    }

    /// A run takes the boundaries in turn, since chance would miss most: the seven powers up to 1,024
    /// with their neighbours, then more of the five cheap ones. A long run goes on by chance.
    fn boundary(&mut self) -> usize {
        let (round, lap) = match ((self.age - WARM_UP) / BOUNDARY_PERIOD) as usize {
            turn @ ..21 => (LEAST_POWER << (turn % 7), turn / 7),
            turn @ ..41 => (LEAST_POWER << (turn % 5), 3 + (turn - 21) / 5),
            _ => {
                let round = match self.rng.below(128) {
                    0 => self.rng.pick(&[2_048, 4_096]),
                    1..=8 => 256 + self.rng.below(1_024),
                    9..=20 => self.rng.pick(&[100, 100, 1_000]),
                    _ => LEAST_POWER << self.rng.below(7),
                };
                (round, self.rng.below(OFFSETS.len()))
            }
        };
        round.wrapping_add_signed(OFFSETS[lap % OFFSETS.len()])
    }

    /// How many nodes of a tree may have children.
    pub(crate) fn tree_size(&mut self, repetitions: usize) -> usize {
        let most = match self.size() {
            Size::Small => 2 * self.scale(),
            Size::Medium => 24,
            Size::Boundary => 100,
        };
        self.rng.below(2 + most / repetitions)
    }

    /// The part of its parent's `remaining` nodes that a child takes.
    #[inline]
    pub(crate) fn child_share(&mut self, remaining: usize) -> usize {
        // A child cannot know whether siblings follow, so it leans to taking more than half.
        if remaining == 0 {
            return 0;
        }
        match self.setting(Setting::TreeShape) {
            0 | 1 => remaining,
            2 | 3 => remaining * self.rng.below(2),
            _ => self.rng.below(remaining + remaining / 2 + 2).min(remaining),
        }
    }
}
