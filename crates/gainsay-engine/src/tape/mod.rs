//! The tape answers the draws of a generator, and records them. It has three parts:
//!
//! - the `input` says where values come from: chance, a script, a record or a fuzzer's bytes;
//! - the `recording` keeps the choices and, if the case is traced, their spans and domains;
//! - the `limits` say how far a value may still grow, and stop a case that goes too far.
//!
//! The other files here are what generators call, and each call uses the three parts together:
//! `values` for single choices, `lists`, `spans`, `names`, `checkpoint` to take choices back, and
//! `streams` for choices beside the main sequence. `handover` moves a case to another thread.

mod checkpoint;
mod handover;
mod input;
mod limits;
mod lists;
mod meter;
mod names;
mod recording;
mod spans;
mod streams;
mod values;

pub use crate::random::{Focus, PreparedRange};
pub use checkpoint::{Checkpoint, SavedInput};
pub(crate) use input::Cursor;
pub use input::{Gaps, Plan};
pub use limits::{MAX_DEPTH, MAX_DRAWS, Stop, stack};
pub use lists::List;
pub use meter::{FilterCount, MachineUse};
pub use recording::{Journal, JournalReader, Update};
pub use spans::Node;
pub use streams::Stream;

use crate::buffer::WordKind;
use crate::domain::Domain;
use crate::literals::CaseLiterals;
use crate::random::Sampler;
use crate::trace::TraceBuilder;
use crate::vecs::ToVec;
use crate::{Choice, ChoiceBuffer, Choices, MAX_CHOICES, Trace};
use input::Input;
use limits::Limits;
use meter::Meter;
use recording::Recording;
use std::time::Duration;
use streams::Streams;

/// The limits are checked once in this many choices, which keeps them off the fast path.
const CHECK_INTERVAL: usize = 64;

/// Gives the name of a drawn type. It is called only where spans are recorded.
pub type Label = fn() -> &'static str;

/// Answers and records the draws of one case after another.
#[derive(Debug)]
pub struct Tape {
    input: Input,
    recording: Recording,
    limits: Limits,
    streams: Streams,
    meter: Meter,
    fast: FastPath,
}

/// What follows from the state of the parts, kept ready so that a draw has only one thing to test.
#[derive(Debug)]
struct FastPath {
    /// Whether the next choice is left to chance, and only its value is recorded.
    is_by_chance: bool,
    /// Whether anything wants to know where spans open and close.
    follows_spans: bool,
    /// A draw that is nested deeper than this leaves the fast path.
    depth: usize,
    /// A choice at this position or later leaves it, to check the limits and the buffer.
    next_check: usize,
}

impl Default for Tape {
    fn default() -> Tape {
        Tape {
            input: Input::default(),
            recording: Recording::default(),
            limits: Limits::default(),
            streams: Streams::default(),
            meter: Meter::default(),
            fast: FastPath {
                is_by_chance: true,
                follows_spans: false,
                depth: limits::SHALLOW,
                next_check: 0,
            },
        }
    }
}

impl Tape {
    /// Starts a case that is not traced. The arguments are those of [`Plan::Fresh`].
    #[inline(always)]
    pub fn begin_fresh(&mut self, seed: u64, age: u32, focus: Focus) {
        if !self.fast.is_by_chance || self.fast.follows_spans || self.streams.is_in_use {
            self.make_plain();
        }
        self.input.restart(seed, age, focus);
        self.recording.restart();
        self.limits.restart();
        self.fast.next_check =
            if self.recording.choices.capacity() < CHECK_INTERVAL { 0 } else { CHECK_INTERVAL };
        if let Focus::Repeats = focus {
            self.input.start_repeating();
            self.update_fast_path();
        }
    }

    /// Makes the case that has just begun a traced one.
    pub(crate) fn start_tracing(&mut self) {
        self.recording.is_traced = true;
        self.update_fast_path();
    }

    /// Gives `literals` to the fresh case that has just begun.
    #[inline]
    pub(crate) fn offer_literals(&mut self, literals: CaseLiterals) {
        self.input.literals.start(literals);
    }

    fn make_plain(&mut self) {
        self.input.leave_to_chance();
        self.recording.forget_structure(0);
        if self.streams.is_in_use {
            self.streams = Streams::default();
        }
        self.update_fast_path();
    }

    /// Starts a case.
    pub fn begin(&mut self, plan: Plan) {
        let (seed, age, focus) = plan.chance();
        self.begin_fresh(seed, age, focus);
        self.recording.is_traced = !matches!(plan, Plan::Fresh { traced: false, .. });
        self.recording.keeps_names = matches!(plan, Plan::Record(_));
        self.input.follow(plan);
        self.update_fast_path();
    }

    /// Starts the case of [`Plan::Bytes`] without tracing it, which is faster.
    pub fn begin_untraced_bytes(&mut self, bytes: &[u8]) {
        self.begin(Plan::Bytes(bytes.into()));
        self.recording.is_traced = false;
        self.update_fast_path();
    }

    fn update_fast_path(&mut self) {
        let follows_spans = self.recording.is_traced || self.input.repeat.is_on;
        let checks_draws = self.meter.is_timing() || self.limits.checks_every_draw;
        self.fast.is_by_chance = !self.recording.is_traced && self.input.is_random();
        self.fast.follows_spans = follows_spans;
        self.fast.depth =
            if checks_draws || self.recording.is_traced { 0 } else { limits::SHALLOW };
    }

    /// Whether the case was not stopped, and has nothing left to [finish](Tape::finish).
    #[inline(always)]
    pub fn has_ended_simply(&self) -> bool {
        !self.streams.is_in_use && !matches!(self.limits.stop, Some(_reason))
    }

    /// Ends a case, and says why if it was stopped. Its streams answer no more draws.
    pub fn finish(&mut self) -> Option<Stop> {
        if self.streams.is_in_use {
            self.finish_streams();
        }
        self.limits.stop
    }

    /// Ends the case now, by unwinding. It stays stopped even if the test catches that.
    pub fn stop(&mut self, reason: Stop) -> ! {
        self.limits.stop(reason)
    }

    /// Has [`Tape::finish`] say that the case was stopped, and lets it go on until then.
    pub fn stop_at_finish(&mut self, reason: Stop) {
        self.limits.stop.get_or_insert(reason);
    }

    /// Whether the next value is left to chance, and so is open to a generator's suggestion.
    #[inline(always)]
    pub fn is_random(&self) -> bool {
        self.fast.is_by_chance || self.input.is_random()
    }

    /// Whether the next draw is a gap that gets the simplest value, however often it is made.
    pub fn gives_only_simplest(&self) -> bool {
        self.input.gives_only_simplest()
    }

    /// From now on, values by chance are uniform and independent, and a search has only fresh cases.
    pub fn make_uniform(&mut self) {
        self.input.is_uniform = true;
        self.update_fast_path();
    }

    /// Whether the next value is left to chance, and is to be [uniform](Tape::make_uniform).
    pub fn is_uniform(&self) -> bool {
        self.input.is_uniform && matches!(self.input.reader, input::Reader::None)
    }

    /// Whether a search on this tape has only fresh cases.
    pub fn takes_only_fresh_cases(&self) -> bool {
        self.input.is_uniform
    }

    /// Makes the next values by chance lean another way, since the last ones were rejected.
    pub fn vary(&mut self) {
        self.input.vary(true);
    }

    /// Whether spans and domains are recorded, which [`Tape::trace`] needs.
    #[inline(always)]
    pub fn is_traced(&self) -> bool {
        self.recording.is_traced
    }

    /// Whether the case is all by chance, and nothing follows its spans. Most cases of a search are.
    #[inline(always)]
    pub fn is_plain(&self) -> bool {
        self.fast.is_by_chance && !self.fast.follows_spans
    }

    /// What the present case began with.
    pub fn plan(&self) -> Plan {
        self.input.plan(self.recording.is_traced)
    }

    /// How many fresh cases came before this one, if it has values by chance.
    pub fn age(&self) -> u32 {
        self.input.age
    }

    /// How many choices the main sequence has so far.
    #[inline(always)]
    pub fn drawn(&self) -> usize {
        self.recording.choices.len
    }

    /// The choices of the main sequence so far.
    pub fn recorded(&self) -> &ChoiceBuffer {
        &self.recording.choices
    }

    /// The choices of the main sequence from position `start` on.
    pub fn drawn_since(&self, start: usize) -> Vec<Choice> {
        self.recording.choices.since(start)
    }

    /// The choices of the finished case.
    pub fn choices(&self) -> Choices {
        let streams = self.streams.finished.iter();
        Choices {
            main: self.drawn_since(0),
            streams: streams.map_to_vec(|it| (it.name.clone(), it.tape.drawn_since(0))),
        }
    }

    /// The choices of the finished case with their domains and spans. It must have been traced.
    pub fn trace(&self) -> Trace {
        let mut builder = TraceBuilder::default();
        self.recording.describe(&mut builder);
        for stream in &self.streams.finished {
            builder.start_stream(stream.name.clone(), stream.opened_at);
            stream.tape.recording.describe(&mut builder);
        }
        builder.finish()
    }

    /// The domain of each choice of an enumerated case.
    pub(crate) fn domains(&self) -> impl Iterator<Item = &Domain> {
        self.recording.domains_since(0)
    }

    /// Tells `journal` of all that is recorded from now on, in place of any earlier journal.
    pub fn set_journal(&mut self, journal: Option<Box<dyn Journal>>) {
        self.recording.set_journal(journal);
        self.fast.next_check = 0;
    }

    /// Tells the journal what is new. That happens by itself after each outermost draw, so call it
    /// only between a choice that is made outside any draw and test code, which might crash.
    #[inline(always)]
    pub fn write_journal(&mut self) {
        self.recording.write_journal();
    }

    /// Starts or stops measuring the time in generators.
    /// Returns the time measured since the last call.
    pub fn time_generation(&mut self, on: bool) -> Duration {
        let measured = self.meter.restart_timing(on);
        self.update_fast_path();
        measured
    }

    /// How each filter has fared in the cases so far.
    pub fn filter_counts(&self) -> &[FilterCount] {
        &self.meter.filters
    }

    /// Takes note of a machine's run that was to have steps, for the health checks.
    pub fn count_machine(&mut self, run: MachineUse) {
        self.meter.add_machine(run);
    }

    /// How each machine has fared in the cases so far.
    pub fn machines(&self) -> &[MachineUse] {
        &self.meter.machines
    }

    /// Asks the input for the next choice, and records the answer.
    /// `None` leaves the value to chance, and the caller must then [record](Tape::record) it.
    /// `fallback` stands in for the simplest value, where a script has a gap.
    fn next_from_input(&mut self, domain: Domain, fallback: Option<Choice>) -> Option<Choice> {
        let choice = self.input.next(&domain, fallback, &self.recording.choices);
        if self.recording.is_traced {
            self.recording.mark_choice(domain);
            self.streams.publish(self.recording.choices.len + 1);
        }
        if let Some(choice) = choice {
            self.record(choice);
        }
        choice
    }

    #[inline]
    fn record(&mut self, choice: Choice) {
        self.check_if_due();
        self.recording.choices.push(choice);
        self.recording.write_journal_if_eager();
    }

    /// As [`Tape::record`], for a choice that is known to be one word.
    #[inline(always)]
    fn record_word(&mut self, kind: WordKind, word: u64) {
        if self.recording.choices.len < self.fast.next_check {
            self.recording.choices.push_word(kind, word);
        } else {
            self.record_word_with_care(kind, word);
        }
    }

    #[cold]
    fn record_word_with_care(&mut self, kind: WordKind, word: u64) {
        self.check_if_due();
        self.recording.choices.push_word(kind, word);
        self.recording.write_journal_if_eager();
    }

    #[inline(always)]
    fn check_if_due(&mut self) {
        if self.recording.choices.len >= self.fast.next_check {
            self.check();
        }
    }

    /// Checks the limits, and makes room for the choices until the next check.
    #[cold]
    fn check(&mut self) {
        let len = self.recording.choices.len;
        self.input.change_swarm_if_due(len);
        self.make_room(1);
        self.limits.check_depth();
        self.fast.next_check = if self.recording.has_eager_journal() {
            0
        } else {
            self.input.swarm_end.min(len + CHECK_INTERVAL)
        };
    }

    /// Grows the buffer to take `count` more choices, if the case may have so many.
    #[inline]
    fn make_room(&mut self, count: usize) {
        if count > MAX_CHOICES.saturating_sub(self.recording.choices.len) {
            self.stop(Stop::TooManyChoices);
        }
        self.recording.choices.reserve(count + Sampler::TEXT_OVERRUN + CHECK_INTERVAL);
    }
}
