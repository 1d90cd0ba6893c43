//! Values that lean no way and owe nothing to earlier ones, for tests that count on plain chance.

use super::Sampler;
use crate::Choice;
use crate::domain::{CharSet, Domain, FloatRange, IntRange};

impl Sampler {
    /// A value of `domain`, or `None` if only the draw itself knows how likely each value is.
    pub(crate) fn uniform_choice(&mut self, domain: &Domain) -> Option<Choice> {
        match domain {
            // It has no stated bound.
            Domain::Length(range) if range.max >= u32::MAX.into() => None,
            Domain::Int(range) | Domain::Length(range) => {
                Some(Choice::Int(range.value_at(self.uniform(range))))
            }
            Domain::Float(range) => Some(Choice::float(range.clamp(self.even_float(range)))),
            Domain::Char(set) => Some(Choice::Char(self.uniform_character(set))),
            // Each swarm leans one way, but no two draws share one.
            Domain::Bool | Domain::Pick(_) => {
                self.change_swarm();
                None
            }
        }
    }

    /// Evenly between the bounds. In a range that reaches the end of its type nearly all values
    /// would then be huge, so there each float is as likely as any other.
    fn even_float(&mut self, range: &FloatRange) -> f64 {
        let greatest = range.greatest_finite();
        let (min, max) = (range.min.max(-greatest), range.max.min(greatest));
        if -greatest < min && max < greatest || min >= max {
            let share = self.unit();
            return min * (1.0 - share) + max * share;
        }
        let position = |bound: f64| {
            let size = bound.abs();
            let bits = if range.single { (size as f32).to_bits().into() } else { size.to_bits() };
            i128::from(bits) * bound.signum() as i128
        };
        let positions = IntRange::signed(position(min), position(max));
        let position = positions.value_at(self.uniform(&positions)).bits() as i128;
        let bits = position.unsigned_abs() as u64;
        let size =
            if range.single { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) };
        size.copysign(position as f64)
    }

    /// Half are from the set's ASCII, which is otherwise one character in thousands.
    fn uniform_character(&mut self, set: &CharSet) -> char {
        let keeps_to_ascii = set.ranges()[0].0.is_ascii() && self.rng.one_in(2);
        let last = if keeps_to_ascii { 0x7f } else { char::MAX as usize };
        let size = |&(low, high): &(char, char)| {
            ((high as usize).min(last) + 1).saturating_sub(low as usize)
        };
        let ranges = set.ranges();
        let count = ranges.iter().map(size).sum();
        loop {
            let (mut index, mut range) = (self.rng.below(count), 0);
            while index >= size(&ranges[range]) {
                index -= size(&ranges[range]);
                range += 1;
            }
            // A range may reach across the surrogates.
            if let Some(character) = char::from_u32(ranges[range].0 as u32 + index as u32) {
                return character;
            }
        }
    }
}
