//! Fresh integers: which style each takes.
//!
//! A mispredicted branch costs more than all of the arithmetic here. So the style is the one branch
//! that chance decides, and the variants within a style come from tables.

use super::int_styles::{Extent, IntStyle};
use super::{Focus, Numbers, Sampler, Setting};
use crate::buffer::WordKind;
use crate::domain::IntRange;
use crate::{ChoiceBuffer, Int, ablation};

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

/// A range, with what the sampler needs to know of it worked out.
#[derive(Clone, Copy, Debug)]
pub struct PreparedRange {
    pub(crate) range: IntRange,
    /// How many values follow the least, up to `u64::MAX`.
    pub(super) width: u64,
    pub(crate) narrow: Option<NarrowRange>,
}

/// A range whose values are each one word. Its arithmetic is several times faster.
#[derive(Clone, Copy, Debug)]
pub(crate) struct NarrowRange {
    pub(crate) kind: WordKind,
    least: u64,
    extent: Extent<u64>,
}

impl PreparedRange {
    /// For the range of a whole type, the compiler can do this.
    #[inline]
    pub const fn new(range: &IntRange) -> PreparedRange {
        let IntRange { min, max, zero } = *range;
        // The low half of a position is the value's own word.
        let (least, greatest, width) = (min as u64, max as u64, (max - min) as u64);
        let fits_unsigned = min >= zero && max - zero <= u64::MAX as u128;
        let fits_signed = min < zero && zero - min <= 1 << 63 && max < zero + (1 << 63);
        if !fits_unsigned && !fits_signed {
            let width = if (max - min) >> 64 == 0 { width } else { u64::MAX };
            return PreparedRange { range: *range, width, narrow: None };
        }
        let (kind, below, from_zero) = if fits_unsigned {
            (WordKind::Unsigned, 0, least)
        } else if max < zero {
            (WordKind::Signed, width, greatest.wrapping_neg())
        } else {
            (WordKind::Signed, least.wrapping_neg(), 0)
        };
        let extent = Extent { below, above: width - below, from_zero };
        PreparedRange { range: *range, width, narrow: Some(NarrowRange { kind, least, extent }) }
    }

    /// Bytes and narrower numbers are more often data, or kinds of operation, than keys.
    #[inline(always)]
    pub(super) fn holds_keys(&self) -> bool {
        self.width > u8::MAX as u64
    }
}

impl Sampler {
    /// The style for the choice at `position`, and random bits of which it took the low four. In
    /// half of all cases each width of range has its own mix, so that one field may be extreme or
    /// constant while another is spread evenly.
    #[inline(always)]
    pub(super) fn int_style(&mut self, range: &PreparedRange, position: usize) -> (IntStyle, u64) {
        let bits = self.rng.next();
        let mix = match (&self.numbers, &self.focus) {
            (Numbers::Spread, _) if range.holds_keys() => &SPREAD,
            (Numbers::Lookups { width, .. }, _) if *width == range.width => &LOOKUPS,
            (_, Focus::Extremes(_)) => return (IntStyle::Row, bits),
            (_, Focus::Variety) => return (VARIED[(self.age as usize + position) & 15], bits),
            (_, Focus::None | Focus::Repeats) => {
                let turn =
                    range.width.leading_zeros() * (self.setting(Setting::PerRange) & 1) as u32;
                let swarm = if ablation::is_on("swarm") { self.swarm } else { bits >> 4 };
                &MIXES[(swarm.rotate_left(turn) >> Setting::IntStyles as u32 & 15) as usize]
            }
        };
        (mix[(bits & 15) as usize], bits)
    }

    /// A value of `range`. `earlier` holds the choices of the case so far.
    pub(crate) fn int(&mut self, range: &PreparedRange, earlier: &ChoiceBuffer) -> Int {
        let style = self.int_style(range, earlier.len);
        range.range.value_at(self.styled_int(style, range, earlier))
    }

    /// The same, for a range that is `narrow`.
    #[inline(always)]
    pub(crate) fn word(
        &mut self,
        (range, narrow): (&PreparedRange, &NarrowRange),
        earlier: &ChoiceBuffer,
    ) -> u64 {
        let style = self.int_style(range, earlier.len);
        if style.0.is_dependent() {
            return self.dependent(style, range, earlier) as u64;
        }
        narrow.least.wrapping_add(narrow.extent.offset(style, self))
    }

    /// A position in `range`.
    pub(super) fn styled_int(
        &mut self,
        style: (IntStyle, u64),
        prepared: &PreparedRange,
        earlier: &ChoiceBuffer,
    ) -> u128 {
        let range = &prepared.range;
        if style.0.is_dependent() {
            self.dependent(style, prepared, earlier)
        } else if let Some(narrow) = &prepared.narrow {
            range.min + narrow.extent.offset(style, self) as u128
        } else {
            self.wide_int(style, range)
        }
    }

    #[inline(never)]
    fn wide_int(&mut self, style: (IntStyle, u64), range: &IntRange) -> u128 {
        let (origin, from_zero) = (range.origin(), range.origin().abs_diff(range.zero));
        let extent = Extent { below: origin - range.min, above: range.max - origin, from_zero };
        range.min + extent.offset(style, self)
    }

    /// A position in `range`, with each alike.
    pub(crate) fn uniform(&mut self, range: &IntRange) -> u128 {
        range.min + Extent::<u128>::up_to(range.max - range.min, &mut self.rng)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::scramble;

    #[test]
    fn a_range_is_narrow_if_one_kind_of_word_holds_it_and_either_way_its_values_are_in_it() {
        let (signed, unsigned) = (1 << 63, 1 << 64);
        let bounds = [
            i128::MIN,
            -signed - 1,
            -signed,
            -9,
            -1,
            0,
            1,
            signed - 1,
            signed,
            unsigned - 1,
            unsigned,
        ];
        let pairs = bounds.into_iter().flat_map(|min| bounds.map(|max| (min, max)));
        for (min, max) in pairs.filter(|(min, max)| min <= max) {
            let range = PreparedRange::new(&IntRange::signed(min, max));
            let fits = min >= 0 && max < unsigned || min >= -signed && max < signed;
            assert_eq!(range.narrow.is_some(), fits, "{min}..={max}");
            for age in 0..300 {
                let (mut sampler, earlier) = (Sampler::new(), ChoiceBuffer::default());
                sampler.restart(scramble(age.into()), age, Focus::None);
                let value = sampler.clone().int(&range, &earlier);
                assert!(range.range.contains(value), "{value:?} for {min}..={max}");
                if let Some(narrow) = &range.narrow {
                    assert_eq!(narrow.kind.int(sampler.word((&range, narrow), &earlier)), value);
                }
            }
        }
    }
}
