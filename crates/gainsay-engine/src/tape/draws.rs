//! Draws of one choice each.

use super::Tape;
use crate::domain::{CharSet, Domain, FloatRange, IntRange};
use crate::{Choice, Int};

impl Tape {
    /// An integer of `range`, as bits to cast to its type.
    // Inlined where the range is a constant, most of the work on it is done by the compiler.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn int(&mut self, range: &IntRange) -> u128 {
        self.int_of::<false>(range)
    }

    /// As [`Tape::int`], for a range that is known when compiling: faster, and more code.
    #[inline(always)]
    pub fn int_of_constant(&mut self, range: &IntRange) -> u128 {
        if cfg!(debug_assertions) { self.int(range) } else { self.int_of::<true>(range) }
    }

    #[inline(always)]
    fn int_of<const IS_CONSTANT: bool>(&mut self, range: &IntRange) -> u128 {
        if !self.plain
            && let Some(value) = self.guided_int(range)
        {
            return value.bits();
        }
        let position = if IS_CONSTANT {
            self.sampler.int_of_constant(range, (&self.choices, self.len))
        } else {
            self.sampler.int(range, (&self.choices, self.len))
        };
        let value = range.value_at(position);
        self.record(Choice::Int(value));
        value.bits
    }

    fn guided_int(&mut self, range: &IntRange) -> Option<Int> {
        Some(self.guided(Domain::Int(*range), None)?.as_int())
    }

    /// An integer of `range`, with every value alike.
    pub fn uniform_int(&mut self, range: &IntRange) -> u128 {
        let make = |tape: &mut Tape| Choice::Int(range.value_at(tape.sampler.uniform(range)));
        self.draw(Domain::Int(*range), make).as_int().bits()
    }

    /// As [`Tape::int`], but a fresh case takes `suggested` if that is in range.
    pub fn int_suggested(&mut self, range: &IntRange, suggested: Int) -> u128 {
        if !range.contains(suggested) {
            return self.int(range);
        }
        self.draw(Domain::Int(*range), |_| Choice::Int(suggested)).as_int().bits()
    }

    /// A float of `range`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn float(&mut self, range: &FloatRange) -> f64 {
        if !self.plain
            && let Some(choice) = self.guided(Domain::Float(*range), None)
        {
            return choice.as_float();
        }
        let value = self.sampler.float(range, (&self.choices, self.len));
        self.record(Choice::float(value));
        value
    }

    /// A character of `set`.
    #[inline]
    pub fn character(&mut self, set: &CharSet) -> char {
        if !self.plain
            && let Some(Choice::Char(value)) = self.guided(Domain::Char(set.clone()), None)
        {
            return value;
        }
        let value = self.sampler.character(set, (&self.choices, self.len));
        self.record(Choice::Char(value));
        value
    }

    /// `false` or `true`, at even odds.
    #[inline]
    pub fn boolean(&mut self) -> bool {
        if !self.plain
            && let Some(choice) = self.guided(Domain::Bool, None)
        {
            return choice == Choice::Bool(true);
        }
        let value = !self.winds_down() && self.sampler.boolean();
        self.record(Choice::Bool(value));
        value
    }

    /// `true` with exactly this probability, unless the value being drawn has to stop growing.
    pub fn chance(&mut self, probability: f64) -> bool {
        let make =
            |tape: &mut Tape| Choice::Bool(!tape.winds_down() && tape.sampler.unit() < probability);
        self.draw(Domain::Bool, make) == Choice::Bool(true)
    }

    /// One of `count` alternatives, which must be at least one. A case may leave some out.
    ///
    /// `fallback` is taken where a script has a gap, and when the value has to stop growing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pick(&mut self, count: usize, fallback: usize) -> usize {
        if !self.plain
            && let Some(index) = self.guided_pick(count, fallback)
        {
            return index;
        }
        let index = if self.winds_down() { fallback } else { self.sampler.alternative(count) };
        self.record_pick(index)
    }

    /// As [`Tape::pick`], in proportion to `weights`. A script may pick one of weight zero.
    pub fn pick_weighted(&mut self, weights: &[u32], fallback: usize) -> usize {
        if !self.plain
            && let Some(index) = self.guided_pick(weights.len(), fallback)
        {
            return index;
        }
        let index = if self.winds_down() { None } else { self.sampler.weighted(weights) };
        self.record_pick(index.unwrap_or(fallback))
    }

    /// Records `index` as one of `count` alternatives, unless a script says otherwise.
    /// For a generator that knows best how likely each one is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pick_suggested(&mut self, count: usize, fallback: usize, index: usize) -> usize {
        if !self.plain
            && let Some(index) = self.guided_pick(count, fallback)
        {
            return index;
        }
        self.record_pick(index)
    }

    /// A number in `0..bound` that is not recorded. It may shape a suggestion, never a value.
    #[inline]
    pub fn random_below(&mut self, bound: usize) -> usize {
        self.sampler.rng.below(bound)
    }

    /// One of `count` alternatives as [`Tape::pick`] would take it, not recorded: a suggestion.
    #[inline(always)]
    pub fn random_alternative(&mut self, count: usize) -> usize {
        if count == 1 { 0 } else { self.sampler.alternative(count) }
    }

    fn guided_pick(&mut self, count: usize, fallback: usize) -> Option<usize> {
        let domain = Domain::Pick(IntRange::unsigned(0, count as u128 - 1));
        Some(self.guided(domain, Some(Choice::Int(fallback.into())))?.as_int().bits() as usize)
    }

    #[inline(always)]
    fn record_pick(&mut self, index: usize) -> usize {
        self.record(Choice::Int(Int { negative: false, bits: index as u128 }));
        index
    }

    /// A draw that is too rare to need a fast path.
    fn draw(&mut self, domain: Domain, fresh: impl FnOnce(&mut Tape) -> Choice) -> Choice {
        if !self.plain
            && let Some(choice) = self.guided(domain, None)
        {
            return choice;
        }
        let choice = fresh(self);
        self.record(choice);
        choice
    }
}
