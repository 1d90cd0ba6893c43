//! Fresh integers.
//!
//! A mispredicted branch costs more than all of the arithmetic here. So the style is the one branch
//! that chance decides, and the variants within a style come from tables.

use super::{Earlier, Focus, Numbers, Sampler, Setting};
use crate::ablation;
use crate::domain::IntRange;

#[derive(Clone, Copy)]
pub(super) enum IntStyle {
    /// Every value alike.
    Uniform,
    /// Near the simplest value, so that values collide.
    Small,
    /// Every bit length alike.
    Scaled,
    /// A bound, zero or one. There are so few that two of them meet in every way.
    Extreme,
    /// Next to a bound, or half way to it.
    Edge,
    /// A power of two or next to one: the limits of narrower types.
    Binary,
    /// Few decimal digits and then zeros, or next to that.
    Decimal,
    /// Few bits set, few clear, or long runs of both: where carries and rounding go wrong.
    Patterned,
    /// An earlier value of the case, or one that follows from it.
    Earlier,
    /// The next extreme of the case's row.
    Row,
    /// A key of a long list before it, or next to one.
    Key,
}

impl IntStyle {
    #[inline(always)]
    fn is_dependent(self) -> bool {
        matches!(self, IntStyle::Earlier | IntStyle::Row | IntStyle::Key)
    }
}

// Short names, so that each mix fits in a row.
use IntStyle::{Binary as B, Decimal as D, Earlier as R, Edge as E, Extreme as X};
use IntStyle::{Key as K, Patterned as P, Scaled as L, Small as S, Uniform as U};

const EVEN: [IntStyle; 16] = [U, U, U, S, S, L, L, X, E, B, B, D, D, P, R, R];
const RELATED: [IntStyle; 16] = [U, U, S, S, L, L, X, B, D, R, R, R, R, R, R, R];

/// The mixes that a case may have.
static MIXES: [[IntStyle; 16]; 16] = [
    EVEN,
    EVEN,
    EVEN,
    RELATED,
    RELATED,
    [S; 16],
    [S; 16],
    [S, S, S, S, S, S, S, S, X, X, X, E, L, U, R, R],
    [U; 16],
    [U, U, U, U, U, U, U, U, U, U, L, L, L, L, R, R],
    [R, R, R, R, R, R, R, R, R, R, R, R, R, R, L, S],
    [X, X, X, X, X, X, X, X, X, X, X, X, X, E, S, U],
    [U, U, U, U, U, U, U, L, S, R, R, R, R, R, R, R],
    [B, B, B, B, B, B, B, B, B, P, P, E, E, E, S, R],
    [P, P, P, P, P, P, P, P, P, P, P, P, P, L, U, R],
    [D, D, D, D, D, D, D, D, D, D, D, S, L, L, U, U],
];

/// The styles of [`Focus::Variety`]. Cases take them in turn, so that a short run gives each its share.
static VARIED: [IntStyle; 16] = [U, L, B, D, P, L, U, B, D, P, L, S, B, D, P, U];

/// The styles of [`Numbers::Spread`] and of [`Numbers::Lookups`].
static SPREAD: [IntStyle; 16] = [U, U, U, U, U, U, U, U, U, U, U, U, U, R, R, R];
static LOOKUPS: [IntStyle; 16] = [K, K, K, K, K, K, K, K, K, K, K, K, K, U, X, S];

/// How many bits a small value may have, by case.
static SMALL_BITS: [u32; 16] = [1, 1, 2, 2, 2, 2, 3, 3, 3, 3, 4, 4, 4, 5, 6, 7];

/// In how many of 16 draws a value is below the simplest one, by case.
static DOWNWARD: [u64; 16] = [8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 4, 4, 0, 0, 0, 16];

/// What is added to a special value. Mostly nothing.
static OFFSETS: [i8; 16] = [0, 0, 0, 0, 0, 0, 0, 0, -1, -1, -1, -1, 1, 1, 1, -2];

/// The greatest power of ten of each bit length, or the one before.
static POWERS_OF_TEN: [u128; 128] = {
    let mut powers = [1; 128];
    let mut bit = 1;
    while bit < 128 {
        powers[bit] = 10u128.pow((u128::MAX >> (127 - bit)).ilog10());
        bit += 1;
    }
    powers
};

/// A range this narrow has no values more special than the others.
pub(super) const NARROW: u128 = 8;

/// A range as its simplest value sees it.
#[derive(Clone, Copy)]
struct Extent<T> {
    /// How many values lie below the simplest one, and how many above.
    below: T,
    above: T,
    /// Round values count from zero, which may be outside the range.
    from_zero: T,
}

impl Extent<u128> {
    #[inline(always)]
    fn of(range: &IntRange) -> Extent<u128> {
        let origin = range.origin();
        let from_zero = origin.abs_diff(range.zero);
        Extent { below: origin - range.min, above: range.max - origin, from_zero }
    }

    #[inline(always)]
    fn is_narrow(&self) -> bool {
        (self.below + self.above).saturating_add(self.from_zero) >> 64 == 0
    }
}

/// Bytes and narrower numbers are more often data, or kinds of operation, than keys.
#[inline(always)]
pub(super) fn holds_keys(range: &IntRange) -> bool {
    range.max - range.min > u8::MAX as u128
}

/// `value` in the width that is being worked in. One piece of code serves both widths, and this lets
/// the compiler drop the upper halves where they cannot matter.
#[inline(always)]
fn cut<const BITS: u32>(value: u128) -> u128 {
    if BITS == 64 { value as u64 as u128 } else { value }
}

impl Sampler {
    /// The style for the choice at `position`, which takes the low four of `bits`. In half of all
    /// cases each width of range has its own mix, so that one field may be extreme or constant while
    /// another is spread evenly.
    #[inline(always)]
    pub(super) fn int_style(&self, range: &IntRange, bits: u64, position: usize) -> IntStyle {
        match self.numbers {
            Numbers::Spread if holds_keys(range) => return SPREAD[(bits & 15) as usize],
            Numbers::Lookups { width, .. } if width == (range.max - range.min) as u64 => {
                return LOOKUPS[(bits & 15) as usize];
            }
            Numbers::Usual | Numbers::Spread | Numbers::Lookups { .. } => {}
        }
        match self.focus {
            Focus::Extremes(_) => return IntStyle::Row,
            Focus::Variety => return VARIED[(self.age as usize + position) & 15],
            Focus::None | Focus::Repeats => {}
        }
        let turn = ((range.max - range.min) as u64).leading_zeros()
            * (self.setting(Setting::PerRange) & 1) as u32;
        let swarm = if ablation::is_on("swarm") { self.swarm } else { bits >> 4 };
        let mix = swarm.rotate_left(turn) >> Setting::IntStyles as u32 & 15;
        MIXES[mix as usize][(bits & 15) as usize]
    }

    /// A position in `range`. `earlier` holds the choices of the case so far.
    #[inline(always)]
    pub(crate) fn int(&mut self, range: &IntRange, earlier: Earlier) -> u128 {
        let bits = self.rng.next();
        self.styled_int(self.int_style(range, bits, earlier.1), range, bits, earlier)
    }

    /// As [`Sampler::int`], but with its own copy of the arithmetic, for the compiler to work out.
    #[inline(always)]
    pub(crate) fn int_of_constant(&mut self, range: &IntRange, earlier: Earlier) -> u128 {
        let bits = self.rng.next();
        let (style, extent) = (self.int_style(range, bits, earlier.1), Extent::of(range));
        if style.is_dependent() || !extent.is_narrow() {
            return self.styled_int(style, range, bits, earlier);
        }
        range.min + self.offset::<64>(style, extent, bits)
    }

    pub(crate) fn uniform(&mut self, range: &IntRange) -> u128 {
        range.min + self.up_to(range.max - range.min)
    }

    #[inline(always)]
    fn up_to(&mut self, most: u128) -> u128 {
        if most >> 64 == 0 {
            let bits = self.rng.next() as u128;
            (bits * most + bits) >> 64
        } else {
            let bits = self.bits::<128>();
            if most == u128::MAX { bits } else { bits % (most + 1) }
        }
    }

    #[inline(always)]
    fn bits<const BITS: u32>(&mut self) -> u128 {
        let low = self.rng.next() as u128;
        if BITS == 64 { low } else { (self.rng.next() as u128) << 64 | low }
    }

    #[inline(always)]
    pub(super) fn small_bits(&self) -> u32 {
        SMALL_BITS[self.setting(Setting::SmallWidth)]
    }

    /// The low four of `bits` chose the style, and the rest are free.
    #[inline(always)]
    pub(super) fn styled_int(
        &mut self,
        style: IntStyle,
        range: &IntRange,
        bits: u64,
        earlier: Earlier,
    ) -> u128 {
        let extent = Extent::of(range);
        if style.is_dependent() {
            self.dependent(style, range, bits, earlier)
        } else if extent.is_narrow() {
            let narrow = Extent {
                below: extent.below as u64,
                above: extent.above as u64,
                from_zero: extent.from_zero as u64,
            };
            range.min + self.narrow_offset(style, narrow, bits) as u128
        } else {
            range.min + self.wide_offset(style, extent, bits)
        }
    }

    fn narrow_offset(
        &mut self,
        style: IntStyle,
        Extent { below, above, from_zero }: Extent<u64>,
        bits: u64,
    ) -> u64 {
        let extent =
            Extent { below: below as u128, above: above as u128, from_zero: from_zero as u128 };
        self.offset::<64>(style, extent, bits) as u64
    }

    fn wide_offset(&mut self, style: IntStyle, extent: Extent<u128>, bits: u64) -> u128 {
        self.offset::<128>(style, extent, bits)
    }

    /// How far above the least value of the range the next one is.
    #[inline(always)]
    fn offset<const BITS: u32>(
        &mut self,
        style: IntStyle,
        extent: Extent<u128>,
        bits: u64,
    ) -> u128 {
        let width = cut::<BITS>(extent.below + extent.above);
        let leans_down = bits >> 4 & 15 < DOWNWARD[self.setting(Setting::Sign)];
        let downward = (extent.above == 0) | (extent.below != 0) & leans_down;
        let reach = if downward { extent.below } else { extent.above };
        let variant = (bits >> 8 & 15) as usize;
        let bit_length = |value: u128| (128 - cut::<BITS>(value).leading_zeros()) as u64;
        // The high half of `share` picks one of the lowest `length` bits.
        let some_bit = |length: u64, share: u64| (((share >> 32) * length) >> 32) as u32 % BITS;
        let with_top_bit = |value: u128, top: u32| {
            let bit = cut::<BITS>(1 << top);
            value & (bit - 1) | bit
        };
        let near = |round: u128| {
            round.wrapping_add(OFFSETS[variant] as u128).wrapping_sub(extent.from_zero)
        };
        let distance = cut::<BITS>(match style {
            IntStyle::Small => (bits >> (64 - self.small_bits())) as u128,
            IntStyle::Uniform | IntStyle::Earlier | IntStyle::Row | IntStyle::Key => {
                return self.up_to(width);
            }
            _ if width < NARROW => return self.up_to(width),
            // Two bits for each variant: 0 twice, 1 three times, and the bound three times.
            IntStyle::Extreme => {
                [0, 1, reach, reach][(0b11_11_10_01_01_01_00_00 >> ((variant & 7) * 2)) & 3]
            }
            // A quarter of the variants are around half way, and the others around the bound.
            IntStyle::Edge => (reach >> (variant >> 2 == 0) as u32)
                .wrapping_add([-1i8, -1, -2, 1][variant & 3] as u128),
            IntStyle::Scaled => {
                with_top_bit(self.bits::<BITS>(), some_bit(bit_length(reach), bits))
            }
            IntStyle::Binary => {
                let top = some_bit(bit_length(reach + extent.from_zero), bits);
                // Half of the time where an integer type ends, with or without its sign.
                let type_end = (8 << (bits >> 14 & 3)) - (bits >> 12 & 1) as u32;
                let fits = (type_end as u64) < bit_length(reach + extent.from_zero);
                near(1 << ((if fits & (bits >> 13 & 1 == 0) { type_end } else { top }) % BITS))
            }
            IntStyle::Decimal => {
                // 1, one digit or up to three.
                let leading =
                    1 + (((bits >> 14 & 0xffff) * [0, 9, 9, 999][(bits >> 12 & 3) as usize]) >> 16);
                let power = cut::<BITS>(
                    POWERS_OF_TEN[some_bit(bit_length(reach + extent.from_zero), bits) as usize],
                );
                let scaled = power.saturating_mul(leading as u128);
                near(if scaled <= reach { scaled } else { power })
            }
            IntStyle::Patterned => {
                // Lean to long values, which have room for a pattern.
                let top = some_bit(bit_length(reach), bits.max(self.rng.next()));
                with_top_bit(self.pattern::<BITS>(variant, top), top)
            }
        });
        if distance > reach {
            return self.up_to(width);
        }
        let flip = -(downward as i128) as u128;
        cut::<BITS>(extent.below.wrapping_add(distance ^ flip).wrapping_sub(flip))
    }

    #[cfg_attr(not(debug_assertions), inline(always))]
    fn pattern<const BITS: u32>(&mut self, variant: usize, top: u32) -> u128 {
        let (any, cuts) = (self.bits::<BITS>(), self.rng.next());
        let sparse = any & self.bits::<BITS>() & self.bits::<BITS>();
        // A mask of the bits below a place that the low 16 of `share` pick under `top`.
        let ones =
            |share: u64| cut::<BITS>(1 << ((((share & 0xffff) as u32 * top) >> 16) % BITS)) - 1;
        let runs = ones(cuts) ^ ones(cuts >> 16) ^ ones(cuts >> 32);
        [sparse, sparse, sparse, !sparse, runs, !runs, runs ^ ones(cuts >> 48), any & !ones(cuts)]
            [variant & 7]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::scramble;

    /// Only an optimised build takes the second path, and a seed gives the same cases in both.
    #[test]
    fn a_constant_range_gives_the_same_values() {
        let ranges = [
            IntRange::unsigned(0, u8::MAX.into()),
            IntRange::unsigned(0, u64::MAX.into()),
            IntRange::signed(i32::MIN.into(), i32::MAX.into()),
            IntRange::signed(i128::MIN, i128::MAX),
        ];
        let earlier: Earlier = (&[crate::Choice::Int(crate::Int::ONE)], 1);
        for age in 0..2_000 {
            let mut sampler = Sampler::new();
            sampler.restart(scramble(age.into()), age, Focus::None);
            let mut twin = sampler.clone();
            for range in &ranges {
                assert_eq!(sampler.int(range, earlier), twin.int_of_constant(range, earlier));
            }
        }
    }
}
