//! Lists: one choice for the length, then the elements.

use super::spans::Mark;
use super::{Gaps, Input, Label, Stop, Tape};
use crate::domain::{CharSet, Domain, IntRange};
use crate::random::{Crowd, Sampler};
use crate::trace::SpanKind;
use crate::{Choice, Item, MAX_CHOICES};

/// What each element may spend on flags and alternatives before it has to stop growing.
const FUEL_PER_ELEMENT: usize = 16;

/// The longest list that an edited script may ask for without giving any element.
pub(super) const LONGEST_UNSCRIPTED: usize = 256;

/// A list that is being drawn.
#[derive(Debug)]
#[must_use = "pass it to `Tape::close_list`"]
pub struct List {
    /// How many elements to draw, each in a span of its own.
    pub len: usize,
    length_at: usize,
    outer_crowd: Crowd,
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
    pub fn random_length(&mut self, min: usize, max: usize) -> usize {
        self.sampler.length(min, max, self.crowd, self.len)
    }

    fn open_list_of(
        &mut self,
        label: Label,
        min: usize,
        max: usize,
        suggested: Option<usize>,
    ) -> List {
        let length_at = self.len;
        let guided = if self.plain { None } else { self.guided_length(label, min, max) };
        let len = match guided {
            Some(len) => len,
            None => {
                let len = match suggested {
                    Some(len) => len,
                    None if self.is_starved() => min,
                    None => self.sampler.length(min, max, self.crowd, self.len),
                };
                self.record(Choice::Int(len.into()));
                self.sampler.list_began(len);
                len
            }
        };
        if len > MAX_CHOICES {
            self.stop(Stop::TooManyChoices);
        }
        let list = List { len, length_at, outer_crowd: self.crowd };
        if len > 1 && self.crowd < u16::MAX as usize {
            self.crowd *= if len < u8::MAX as usize { len } else { u8::MAX as usize };
        }
        if self.budget.fuel > 0 && self.crowd < u16::MAX as usize {
            self.budget.fuel += len * FUEL_PER_ELEMENT;
        }
        list
    }

    fn guided_length(&mut self, label: Label, min: usize, max: usize) -> Option<usize> {
        self.open_span(SpanKind::List, label, None);
        let scripted = match &self.input {
            Input::Script(cursor, _) => cursor.peek(),
            _ => None,
        };
        // The same domain for every pointer width.
        let range = IntRange::unsigned(min as u128, max.min(u32::MAX as usize).max(min) as u128);
        let len = self.guided(Domain::Length(range), None)?.as_int().bits();
        // An edit that changes an alternative leaves its numbers to be read by another. One that
        // lands on a length has few elements behind it, and could ask for millions.
        if len > min.max(LONGEST_UNSCRIPTED) as u128
            && let Input::Script(cursor, _) = &self.input
            && let Some(backed) = cursor.most_elements().map(|most| most.max(min))
            && len > backed as u128
        {
            self.amend_last(Choice::Int(backed.into()));
            return Some(backed);
        }
        if let (Input::Script(cursor, _), Some(Item::Choice(wanted))) = (&mut self.input, scripted)
        {
            cursor.shorten_list(wanted.as_int().bits().saturating_sub(len));
        }
        Some(len as usize)
    }

    /// Ends a list that has `len` elements after all, which may be fewer than were planned.
    #[inline]
    pub fn close_list(&mut self, list: List, len: usize) {
        self.choices[list.length_at] = Choice::Int(len.into());
        if list.length_at < self.copied {
            self.copied = list.length_at;
        }
        self.sampler.list_ended(list.length_at + 1, len);
        if let Some(_journal) = &self.journal {
            self.journal_list(list.length_at, len != list.len);
        }
        self.crowd = list.outer_crowd;
        if !self.plain {
            self.close_span();
        }
    }

    fn mark_run(&mut self, domain: Domain, label: Label, count: usize) {
        let domain = self.number_of(domain);
        self.marks.push(Mark::Run(domain, label, count));
    }

    /// Whether the case comes from a fuzzer's input.
    #[inline(always)]
    pub fn reads_bytes(&self) -> bool {
        matches!(self.input, Input::Bytes(_))
    }

    /// Whether there is more of a fuzzer's input. If not, a list may end early: every further
    /// element would be the simplest, and would only slow the fuzzer down.
    pub fn has_bytes_left(&self) -> bool {
        matches!(&self.input, Input::Bytes(reader) if !reader.is_exhausted())
    }

    /// Whether elements can be made in one go, since nothing guides them.
    #[inline(always)]
    fn is_unguided(&self) -> bool {
        self.plain || matches!((&self.input, &self.echo.source), (Input::Fresh, None))
    }

    /// Draws `count` elements that are each an integer of `range`.
    /// Returns a buffer, and where they start in it.
    pub fn int_run(&mut self, label: Label, range: &IntRange, count: usize) -> (&[Choice], usize) {
        let start = self.len;
        if self.is_unguided() {
            if start + count >= self.next_check {
                self.make_room(count);
            }
            self.sampler.int_run(range, &mut self.choices, start, start + count);
            self.len += count;
            if !self.plain {
                self.mark_run(Domain::Int(*range), label, count);
            }
        } else if !self.copy_fuzzers_bytes(label, range, count) {
            let fits = |choice| range.admits(choice);
            self.guided_run(&Domain::Int(*range), label, count, fits, |tape| _ = tape.int(range));
        }
        (&self.choices, start)
    }

    /// Draws `count` elements of one choice each. Those that a script has as they should be are copied
    /// in one go, and the others are left to `draw`.
    #[inline(never)]
    fn guided_run(
        &mut self,
        domain: &Domain,
        label: Label,
        count: usize,
        fits: impl Fn(Choice) -> bool,
        draw: impl Fn(&mut Tape),
    ) {
        // Enumerating, nudging, a journal and streams each look at every single choice.
        let may_copy = matches!(self.input, Input::Script(_, Gaps::Simplest | Gaps::Fresh { .. }))
            && self.nudge.is_none()
            && self.journal.is_none()
            && !self.streams.has_anchors();
        let end = self.len + count;
        if may_copy && end >= self.next_check {
            self.make_room(count);
        }
        while self.len < end {
            if may_copy
                && let Input::Script(cursor, _) = &mut self.input
                && let copied @ 1.. =
                    cursor.next_lone_choices(&mut self.choices[self.len..end], &fits)
            {
                self.len += copied;
                self.mark_run(domain.clone(), label, copied);
            } else {
                self.open_span(SpanKind::Draw, label, None);
                draw(self);
                self.close_span();
            }
        }
    }

    /// Takes a run of bytes from a fuzzer's input in one go, if that is what it is.
    fn copy_fuzzers_bytes(&mut self, label: Label, range: &IntRange, count: usize) -> bool {
        if !matches!((&self.input, self.nudge), (Input::Bytes(_), None)) {
            return false;
        }
        self.make_room(count);
        let Input::Bytes(reader) = &mut self.input else { return false };
        let Some(bytes) = reader.plain_bytes(range, count) else { return false };
        for (choice, &byte) in self.choices[self.len..].iter_mut().zip(bytes) {
            *choice = Choice::Int(usize::from(byte).into());
        }
        self.len += count;
        self.mark_run(Domain::Int(*range), label, count);
        self.streams.publish(self.len);
        true
    }

    /// Draws a list of `min..=max` characters of `set`.
    pub fn text(&mut self, set: &CharSet, min: usize, max: usize) -> String {
        let label: Label = std::any::type_name::<char>;
        let list = self.open_list(label, min, max);
        let (start, mut count) = (self.len, list.len);
        if self.is_unguided() {
            if start + count + Sampler::TEXT_OVERRUN >= self.next_check {
                self.make_room(count);
            }
            count = self.sampler.text(set, &mut self.choices, start, (count, max));
            self.len += count;
            if !self.plain {
                self.mark_run(Domain::Char(set.clone()), label, count);
            }
        } else {
            let fits = |choice| set.admits(choice);
            let draw = |tape: &mut Tape| _ = tape.character(set);
            self.guided_run(&Domain::Char(set.clone()), label, count, fits, draw);
        }
        self.close_list(list, count);
        // Room for any short text, and for a long one of mostly ASCII.
        let mut text = String::with_capacity(count + (3 * count).min(128));
        for choice in &self.choices[start..self.len] {
            if let Choice::Char(value) = choice {
                text.push(*value);
            }
        }
        text
    }
}
