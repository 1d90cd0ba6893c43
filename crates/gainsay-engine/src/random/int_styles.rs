//! How each style makes an integer.

use super::rng::share_of;
use super::{Rng, Sampler, Setting};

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
    /// Whether it takes its value from the rest of the case.
    #[inline(always)]
    pub(super) fn is_dependent(self) -> bool {
        self as u8 >= IntStyle::Earlier as u8
    }
}

/// A range of no more values than this has none that are more special than the others.
pub(super) const FEW_VALUES: u128 = 8;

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

/// A range as its simplest value sees it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Extent<Word> {
    /// How many values lie below the simplest one, and how many above.
    pub(super) below: Word,
    pub(super) above: Word,
    /// Round values count from zero, which may be outside the range.
    pub(super) from_zero: Word,
}

impl Sampler {
    #[inline(always)]
    pub(super) fn small_bits(&self) -> u32 {
        SMALL_BITS[self.setting(Setting::SmallWidth)]
    }
}

impl Extent<u64> {
    #[inline(always)]
    fn any_bits(rng: &mut Rng) -> u64 {
        rng.next()
    }

    #[inline(always)]
    pub(super) fn up_to(most: u64, rng: &mut Rng) -> u64 {
        if most == u64::MAX { rng.next() } else { share_of(most + 1, rng.next()) }
    }
}

impl Extent<u128> {
    fn any_bits(rng: &mut Rng) -> u128 {
        rng.next() as u128 | (rng.next() as u128) << 64
    }

    pub(super) fn up_to(most: u128, rng: &mut Rng) -> u128 {
        match most {
            u128::MAX => Self::any_bits(rng),
            _ if most >> 64 == 0 => Extent::<u64>::up_to(most as u64, rng).into(),
            _ => Self::any_bits(rng) % (most + 1),
        }
    }
}

/// One of the lowest `length` bits, which the high half of `share` picks.
#[inline(always)]
fn some_bit(length: u32, share: u64) -> u32 {
    (((share >> 32) * length as u64) >> 32) as u32
}

/// The same code for both widths. A generic function would make a call of every operator, in an
/// unoptimised build.
macro_rules! styles_for {
    ($Word:ty) => {
        impl Extent<$Word> {
            /// How far above the least value of the range the next one is. The low four of the
            /// random `bits` chose the `style`, and the rest are free.
            #[cfg_attr(not(debug_assertions), inline(always))]
            pub(super) fn offset(
                &self,
                (style, bits): (IntStyle, u64),
                sampler: &mut Sampler,
            ) -> $Word {
                let width = self.below + self.above;
                let downward = self.below != 0
                    && (self.above == 0)
                        | (bits >> 4 & 15 < DOWNWARD[sampler.setting(Setting::Sign)]);
                let reach = if downward { self.below } else { self.above };
                let variant = (bits >> 8 & 15) as usize;
                let rng = &mut sampler.rng;
                let distance = match style {
                    IntStyle::Small => (bits >> (64 - sampler.small_bits())) as $Word,
                    IntStyle::Uniform | IntStyle::Earlier | IntStyle::Row | IntStyle::Key => {
                        return Self::up_to(width, rng);
                    }
                    _ if width < FEW_VALUES as $Word => return Self::up_to(width, rng),
                    IntStyle::Extreme => [0, 0, 1, 1, 1, reach, reach, reach][variant & 7],
                    // A quarter of the variants are around half way, and the others around the bound.
                    IntStyle::Edge => (reach >> (variant >> 2 == 0) as u32)
                        .wrapping_add([-1i8, -1, -2, 1][variant & 3] as $Word),
                    IntStyle::Scaled => {
                        let top = some_bit(Self::bit_length(reach), bits);
                        Self::with_top_bit(Self::any_bits(rng), top)
                    }
                    IntStyle::Binary => self.near(self.power_of_two(reach, bits), variant),
                    IntStyle::Decimal => self.near(self.round_decimal(reach, bits), variant),
                    IntStyle::Patterned => {
                        // Lean to long values, which have room for a pattern.
                        let top = some_bit(Self::bit_length(reach), bits.max(rng.next()));
                        Self::with_top_bit(Self::pattern(variant, top, rng), top)
                    }
                };
                if distance > reach {
                    return Self::up_to(width, &mut sampler.rng);
                }
                // Not a branch, which a processor could not predict.
                [self.below.wrapping_add(distance), self.below.wrapping_sub(distance)]
                    [downward as usize]
            }

            #[inline(always)]
            fn bit_length(value: $Word) -> u32 {
                <$Word>::BITS - value.leading_zeros()
            }

            #[inline(always)]
            fn with_top_bit(value: $Word, top: u32) -> $Word {
                value & ((1 << top) - 1) | 1 << top
            }

            /// The distance to a `round` value, or to a neighbour of that.
            #[inline(always)]
            fn near(&self, round: $Word, variant: usize) -> $Word {
                round.wrapping_add(OFFSETS[variant] as $Word).wrapping_sub(self.from_zero)
            }

            /// Half of the time it is where an integer type ends, with or without its sign.
            #[inline]
            fn power_of_two(&self, reach: $Word, bits: u64) -> $Word {
                let length = Self::bit_length(reach + self.from_zero);
                let type_end = (8 << (bits >> 14 & 3)) - (bits >> 12 & 1) as u32;
                let takes_type_end = (type_end < length) & (bits >> 13 & 1 == 0);
                1 << if takes_type_end { type_end } else { some_bit(length, bits) }
            }

            /// A power of ten times 1, one digit or up to three.
            #[inline]
            fn round_decimal(&self, reach: $Word, bits: u64) -> $Word {
                let length = Self::bit_length(reach + self.from_zero);
                let power = POWERS_OF_TEN[some_bit(length, bits) as usize] as $Word;
                let most = [0, 9, 9, 999][(bits >> 12 & 3) as usize];
                let leading = 1 + (((bits >> 14 & 0xffff) * most) >> 16);
                let (scaled, overflows) = power.overflowing_mul(leading as $Word);
                if overflows | (scaled > reach) { power } else { scaled }
            }

            #[inline]
            fn pattern(variant: usize, top: u32, rng: &mut Rng) -> $Word {
                let (any, cuts) = (Self::any_bits(rng), rng.next());
                let sparse = any & Self::any_bits(rng) & Self::any_bits(rng);
                // A mask of the bits below a place that the low 16 of `share` pick under `top`.
                let ones = |share: u64| (1 << (((share & 0xffff) as u32 * top) >> 16)) - 1;
                let low_bits: $Word = ones(cuts);
                let runs = low_bits ^ ones(cuts >> 16) ^ ones(cuts >> 32);
                let (more_runs, high_bits) = (runs ^ ones(cuts >> 48), any & !low_bits);
                [sparse, sparse, sparse, !sparse, runs, !runs, more_runs, high_bits][variant & 7]
            }
        }
    };
}

styles_for!(u64);
styles_for!(u128);
