//! Draws of one choice each.
//!
//! Each has the same two halves. First the input is asked for the value, unless the tape knows
//! that it has none. A value that is left to chance is one of the case's literals or comes from the
//! sampler, and is then recorded.

use super::input::{Input, TakesLiterals};
use super::{PreparedRange, Tape};
use crate::buffer::WordKind;
use crate::domain::{CharSet, Domain, FloatRange, IntRange};
use crate::record::STEP_NUMBER;
use crate::{Choice, Int};

impl Tape {
    /// An integer of `range`, as bits to cast to its type.
    #[inline]
    pub fn int(&mut self, range: &IntRange) -> u128 {
        self.prepared_int(&PreparedRange::new(range))
    }

    /// As [`Tape::int`], for a range that is known when compiling: faster, and more code.
    #[inline(always)]
    pub fn int_of_constant(&mut self, range: &PreparedRange) -> u128 {
        if cfg!(debug_assertions) { self.prepared_int(range) } else { self.draw_int(range) }
    }

    pub(super) fn prepared_int(&mut self, range: &PreparedRange) -> u128 {
        self.draw_int(range)
    }

    #[inline(always)]
    fn draw_int(&mut self, range: &PreparedRange) -> u128 {
        if !self.fast.is_by_chance
            && let Some(value) = self.int_from_input(&range.range)
        {
            return value.bits;
        }
        let literal = self.literal(&range.range);
        let Some(narrow) = &range.narrow else {
            let value =
                literal.unwrap_or_else(|| self.input.sampler.int(range, &self.recording.choices));
            self.record(Choice::Int(value));
            return value.bits;
        };
        let word = match literal {
            Some(value) => value.bits as u64,
            None => self.input.sampler.word((range, narrow), &self.recording.choices),
        };
        self.record_word(narrow.kind, word);
        narrow.kind.int(word).bits
    }

    fn int_from_input(&mut self, range: &IntRange) -> Option<Int> {
        Some(self.next_from_input(Domain::Int(*range), None)?.as_int())
    }

    /// One of the case's literals, if it takes one here.
    #[inline(always)]
    fn literal<D: TakesLiterals>(&mut self, domain: &D) -> Option<D::Value> {
        let Input { literals, sampler, .. } = &mut self.input;
        if literals.forms.meets(D::FORMS) { literals.next(domain, &mut sampler.rng) } else { None }
    }

    /// An integer of `range`, with every value alike.
    pub fn uniform_int(&mut self, range: &IntRange) -> u128 {
        let make = |tape: &mut Tape| Choice::Int(range.value_at(tape.input.sampler.uniform(range)));
        self.choose(Domain::Int(*range), make).as_int().bits()
    }

    /// As [`Tape::int`], but a fresh case takes `suggested`, unless that is out of range or the
    /// case is one of extremes.
    pub fn int_suggested(&mut self, range: &IntRange, suggested: Int) -> u128 {
        if !range.contains(suggested) || self.input.sampler.is_in_row() {
            return self.int(range);
        }
        let make = |tape: &mut Tape| Choice::Int(tape.literal(range).unwrap_or(suggested));
        self.choose(Domain::Int(*range), make).as_int().bits()
    }

    /// A float of `range`.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn float(&mut self, range: &FloatRange) -> f64 {
        if !self.fast.is_by_chance
            && let Some(choice) = self.next_from_input(Domain::Float(*range), None)
        {
            return choice.as_float();
        }
        let value = match self.literal(range) {
            Some(value) => value,
            None => self.input.sampler.float(range, &self.recording.choices),
        };
        self.record_word(WordKind::Float, value.to_bits());
        value
    }

    /// A character of `set`.
    #[inline]
    pub fn character(&mut self, set: &CharSet) -> char {
        if !self.fast.is_by_chance
            && let Some(Choice::Char(value)) = self.next_from_input(Domain::Char(set.clone()), None)
        {
            return value;
        }
        let value = match self.literal(set) {
            Some(value) => value,
            None => self.input.sampler.character(set, &self.recording.choices),
        };
        self.record_word(WordKind::Char, value as u64);
        value
    }

    /// `false` or `true`, at even odds.
    #[inline]
    pub fn boolean(&mut self) -> bool {
        if !self.fast.is_by_chance
            && let Some(choice) = self.next_from_input(Domain::Bool, None)
        {
            return choice == Choice::Bool(true);
        }
        let value = !self.goes_simplest_way() && self.input.sampler.boolean();
        self.record_word(WordKind::Bool, value as u64);
        value
    }

    /// `true` with exactly this probability, unless the value being drawn has to stop growing.
    pub fn chance(&mut self, probability: f64) -> bool {
        let make = |tape: &mut Tape| {
            Choice::Bool(!tape.goes_simplest_way() && tape.input.sampler.unit() < probability)
        };
        self.choose(Domain::Bool, make) == Choice::Bool(true)
    }

    /// One of `count` alternatives, which must be at least one. A case may leave some out.
    ///
    /// `fallback` is taken where a script has a gap, and when the value has to stop growing.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pick(&mut self, count: usize, fallback: usize) -> usize {
        if !self.fast.is_by_chance
            && let Some(index) = self.pick_from_input(count, fallback)
        {
            return index;
        }
        let index =
            if self.goes_simplest_way() { fallback } else { self.input.sampler.alternative(count) };
        self.record_pick(index)
    }

    /// As [`Tape::pick`], in proportion to `weights`. A script may pick one of weight zero.
    pub fn pick_weighted(&mut self, weights: &[u32], fallback: usize) -> usize {
        if !self.fast.is_by_chance
            && let Some(index) = self.pick_from_input(weights.len(), fallback)
        {
            return index;
        }
        let index =
            if self.goes_simplest_way() { None } else { self.input.sampler.rng.weighted(weights) };
        self.record_pick(index.unwrap_or(fallback))
    }

    /// Records `index` as one of `count` alternatives, unless a script says otherwise.
    /// For a generator that knows best how likely each one is.
    #[cfg_attr(not(debug_assertions), inline(always))]
    pub fn pick_suggested(&mut self, count: usize, fallback: usize, index: usize) -> usize {
        if !self.fast.is_by_chance
            && let Some(index) = self.pick_from_input(count, fallback)
        {
            return index;
        }
        self.record_pick(index)
    }

    /// Records the number of a step, in `first..=last`: `suggested`, if it is left to chance.
    ///
    /// An edited script numbers its steps as the case that it came from did. So `renumber` is given
    /// the script's number as it stands, even out of range, and returns the one to record in its place.
    #[inline]
    pub fn step_number(
        &mut self,
        (first, last): (usize, usize),
        suggested: usize,
        renumber: impl FnOnce(usize) -> usize,
    ) -> usize {
        if !self.fast.is_by_chance {
            self.name_next(STEP_NUMBER);
            let scripted = self.input.scripted_choice();
            let domain = Domain::Pick(IntRange::unsigned(first as u128, last as u128));
            if let Some(recorded) = self.next_from_input(domain, None) {
                let number = |choice: Choice| choice.as_int().bits() as usize;
                let step = match scripted {
                    Some(Some(choice)) => renumber(number(choice)),
                    // A gap in the script has no old number.
                    Some(None) => number(recorded),
                    None => renumber(number(recorded)),
                };
                if step != number(recorded) {
                    self.recording.amend(self.recording.choices.len - 1, Choice::Int(step.into()));
                    self.recording.write_journal_if_eager();
                }
                return step;
            }
        }
        self.record_pick(suggested)
    }

    /// A number in `0..bound` that is not recorded. It may shape a suggestion, never a value.
    #[inline]
    pub fn random_below(&mut self, bound: usize) -> usize {
        self.input.sampler.rng.below(bound)
    }

    /// One of `count` alternatives as [`Tape::pick`] would take it, not recorded: a suggestion.
    #[inline(always)]
    pub fn random_alternative(&mut self, count: usize) -> usize {
        if count == 1 { 0 } else { self.input.sampler.alternative(count) }
    }

    /// Whether any case with [`Focus::Repeats`](super::Focus::Repeats) has had a part to repeat.
    #[inline(always)]
    pub(crate) fn has_found_repeats(&self) -> bool {
        self.input.has_found_repeats()
    }

    #[inline(always)]
    fn goes_simplest_way(&mut self) -> bool {
        self.limits.budget.ends_choice(&mut self.input.sampler)
    }

    fn pick_from_input(&mut self, count: usize, fallback: usize) -> Option<usize> {
        let domain = Domain::Pick(IntRange::unsigned(0, count as u128 - 1));
        let choice = self.next_from_input(domain, Some(Choice::Int(fallback.into())))?;
        Some(choice.as_int().bits() as usize)
    }

    #[inline(always)]
    fn record_pick(&mut self, index: usize) -> usize {
        self.record_word(WordKind::Unsigned, index as u64);
        index
    }

    /// Both halves, for a kind of choice that is too rare to need a fast path of its own.
    fn choose(&mut self, domain: Domain, by_chance: impl FnOnce(&mut Tape) -> Choice) -> Choice {
        if !self.fast.is_by_chance
            && let Some(choice) = self.next_from_input(domain, None)
        {
            return choice;
        }
        let choice = by_chance(self);
        self.record(choice);
        choice
    }
}
