//! Lists: one choice for the length, then the elements.

use super::input::{Input, Reader};
use super::{Gaps, Label, PreparedRange, Stop, Tape};
use crate::buffer::{WordKind, text_of};
use crate::domain::{CharSet, Domain, IntRange};
use crate::trace::SpanKind;
use crate::{Choice, ChoiceBuffer, Item, MAX_CHOICES};

/// The longest list that an edited script may ask for without giving any element.
pub(super) const LONGEST_UNSCRIPTED: usize = 256;

/// A list that is being drawn.
#[derive(Debug)]
#[must_use = "pass it to `Tape::close_list`"]
pub struct List {
    /// How many elements to draw, each in a span of its own.
    pub len: usize,
    /// The position of the choice that holds its length.
    start: usize,
    outer_repetitions: u32,
}

impl Tape {
    /// Starts a list of `min..=max` elements of the type that `label` names.
    #[inline]
    pub fn open_list(&mut self, label: Label, min: usize, max: usize) -> List {
        self.open_list_of(label, min, max, None)
    }

    /// As [`Tape::open_list`], but a fresh case has `suggested` elements, which must be in range.
    pub fn open_list_suggested(
        &mut self,
        label: Label,
        min: usize,
        max: usize,
        suggested: usize,
    ) -> List {
        self.open_list_of(label, min, max, Some(suggested))
    }

    /// A length as [`Tape::open_list`] would draw it, not recorded: a start for a suggestion.
    #[inline(always)]
    pub fn random_length(&mut self, min: usize, max: usize) -> usize {
        let repetitions = self.limits.budget.repetitions as usize;
        self.input.sampler.length(min, max, repetitions, self.recording.choices.len)
    }

    fn open_list_of(
        &mut self,
        label: Label,
        min: usize,
        max: usize,
        suggested: Option<usize>,
    ) -> List {
        let start = self.recording.choices.len;
        self.open_span(SpanKind::List, label, None);
        let given = if self.fast.is_by_chance { None } else { self.length_from_input(min, max) };
        let len = match given {
            Some(len) => len,
            None => {
                let len = match (self.spell(label, min, max), suggested) {
                    (Some(len), _) | (None, Some(len)) => len,
                    (None, None) if self.limits.budget.ends_lists() => min,
                    (None, None) => self.random_length(min, max),
                };
                self.record_word(WordKind::Unsigned, len as u64);
                self.input.sampler.list_began(len);
                len
            }
        };
        if len > MAX_CHOICES {
            self.stop(Stop::TooManyChoices);
        }
        let list = List { len, start, outer_repetitions: self.limits.budget.repetitions };
        self.limits.budget.enter_list(len);
        list
    }

    /// The length of a list, if the case's literals give its elements.
    #[inline(always)]
    fn spell(&mut self, label: Label, min: usize, max: usize) -> Option<usize> {
        let Input { literals, sampler, .. } = &mut self.input;
        if literals.is_on() { literals.spell(label, (min, max), &mut sampler.rng) } else { None }
    }

    fn length_from_input(&mut self, min: usize, max: usize) -> Option<usize> {
        // The same domain for every pointer width.
        let range = IntRange::unsigned(min as u128, max.min(u32::MAX as usize).max(min) as u128);
        let len = self.next_from_input(Domain::Length(range), None)?.as_int().bits() as usize;
        let Some(cursor) = self.input.cursor() else { return Some(len) };
        // An edit that changes an alternative leaves its numbers to be read by another. One that
        // lands on a length has few elements behind it, and could ask for millions.
        if len > min.max(LONGEST_UNSCRIPTED)
            && let Some(backed) = cursor.most_elements().map(|most| most.max(min))
            && len > backed
        {
            self.recording.amend(self.recording.choices.len - 1, Choice::Int(backed.into()));
            self.recording.write_journal_if_eager();
            return Some(backed);
        }
        Some(len)
    }

    /// Ends a list that has `len` elements after all, which may be fewer than were planned.
    #[inline]
    pub fn close_list(&mut self, list: List, len: usize) {
        if len != list.len {
            self.recording.amend(list.start, Choice::Int(len.into()));
        }
        if self.recording.has_eager_journal() {
            self.recording.write_journal_after_list(list.start);
        }
        self.limits.budget.repetitions = list.outer_repetitions;
        self.close_span();
    }

    /// Prepares for an array of `len` elements of the type that `label` names.
    #[inline]
    pub fn expect_elements(&mut self, label: Label, len: usize) {
        self.limits.budget.add_fuel_for(len);
        self.spell(label, len, len);
    }

    /// For a case that comes from a fuzzer's input, whether there is more of that. If not, a list
    /// may end early: every further element would be the simplest, and only slow the fuzzer down.
    #[inline(always)]
    pub fn has_bytes_left(&self) -> Option<bool> {
        match &self.input.reader {
            Reader::Bytes(reader) => Some(!reader.is_exhausted()),
            Reader::None | Reader::Script(..) | Reader::Tree(_) => None,
        }
    }

    /// Whether this is the exact replay of a case that has more to it in the present span.
    pub fn has_recorded_more(&self) -> bool {
        match &self.input.reader {
            Reader::Script(cursor, Gaps::Simplest) => {
                matches!(cursor.peek(), Some(Item::Open | Item::Choice(_)))
            }
            Reader::Tree(cursor) => cursor.peek().is_some(),
            _ => false,
        }
    }

    /// Draws `count` elements that are each an integer of `range`.
    /// Returns the choices of the case, and where those start.
    pub fn int_elements(
        &mut self,
        label: Label,
        prepared: &PreparedRange,
        count: usize,
    ) -> (&ChoiceBuffer, usize) {
        let (start, range) = (self.recording.choices.len, &prepared.range);
        if self.is_random() {
            self.make_room(count);
            let Input { sampler, literals, .. } = &mut self.input;
            sampler.int_list(prepared, &mut self.recording.choices, count);
            if literals.is_on() {
                literals.put_into(&mut self.recording.choices, start, range, &mut sampler.rng);
            }
            if self.recording.is_traced {
                self.recording.mark_elements(Domain::Int(*range), label, count);
            }
        } else if !self.copy_fuzzers_bytes(label, range, count) {
            let (domain, fits) = (Domain::Int(*range), |choice| range.admits(choice));
            let draw = |tape: &mut Tape| _ = tape.prepared_int(prepared);
            self.elements_from_input(&domain, label, count, fits, draw);
        }
        (&self.recording.choices, start)
    }

    /// Draws a list of `min..=max` characters of `set`.
    pub fn text(&mut self, set: &CharSet, min: usize, max: usize) -> String {
        let label: Label = std::any::type_name::<char>;
        let list = self.open_list(label, min, max);
        let (start, mut count) = (self.recording.choices.len, list.len);
        if self.is_random() {
            self.make_room(count);
            let (Input { sampler, literals, .. }, choices) =
                (&mut self.input, &mut self.recording.choices);
            if literals.is_spelling() {
                sampler.text(set, choices, (count, count));
                literals.spell_into(choices, start, |it| set.admits(it));
            } else {
                sampler.text(set, choices, (count, max));
                count = choices.len - start;
            }
            if self.recording.is_traced {
                self.recording.mark_elements(Domain::Char(set.clone()), label, count);
            }
        } else {
            let (domain, fits) = (Domain::Char(set.clone()), |choice| set.admits(choice));
            self.elements_from_input(&domain, label, count, fits, |tape| _ = tape.character(set));
        }
        self.close_list(list, count);
        text_of(self.recording.choices.words_since(start))
    }

    /// Draws `count` elements of one choice each. Those that a script has as they should be are
    /// copied in one go, and the others are left to `draw`.
    #[inline(never)]
    fn elements_from_input(
        &mut self,
        domain: &Domain,
        label: Label,
        count: usize,
        fits: impl Fn(Choice) -> bool,
        draw: impl Fn(&mut Tape),
    ) {
        // Enumerating, nudging and streams each look at every single choice.
        let may_copy =
            matches!(self.input.reader, Reader::Script(_, Gaps::Simplest | Gaps::Fresh { .. }))
                && self.input.nudge.is_none()
                && !self.streams.has_anchors();
        let end = self.recording.choices.len + count;
        if may_copy {
            self.make_room(count);
        }
        while self.recording.choices.len < end {
            let recording = &mut self.recording;
            if may_copy
                && let Some(cursor) = self.input.cursor()
                && let copied @ 1.. = cursor.copy_lone_choices(&mut recording.choices, end, &fits)
            {
                recording.mark_elements(domain.clone(), label, copied);
            } else {
                self.open_span(SpanKind::Draw, label, None);
                draw(self);
                self.close_span();
            }
        }
    }

    /// Takes a list of bytes from a fuzzer's input in one go, if that is what is being drawn.
    fn copy_fuzzers_bytes(&mut self, label: Label, range: &IntRange, count: usize) -> bool {
        if !matches!((&self.input.reader, self.input.nudge), (Reader::Bytes(_), None)) {
            return false;
        }
        self.make_room(count);
        let Reader::Bytes(reader) = &mut self.input.reader else { return false };
        let Some(bytes) = reader.plain_bytes(range, count) else { return false };
        for &byte in bytes {
            self.recording.choices.push_word(WordKind::Unsigned, byte.into());
        }
        if self.recording.is_traced {
            self.recording.mark_elements(Domain::Int(*range), label, count);
            self.streams.publish(self.recording.choices.len);
        }
        true
    }
}
