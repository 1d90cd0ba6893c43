//! The tape: it answers a generator's draws, by chance or from a script, and records them.

mod budget;
mod cursor;
mod dictation;
mod draws;
mod echo;
mod families;
mod journal;
mod lists;
mod nodes;
mod pages;
mod retry;
mod spans;
mod steps;
mod streams;

pub use dictation::Dictation;
pub use families::OuterFamily;
pub use journal::Sink;
pub use lists::List;
pub use nodes::Node;
pub use pages::JournalReader;
pub use retry::{Checkpoint, FilterCount};
pub use steps::Level;
pub use streams::Stream;

use crate::domain::Domain;
use crate::fuzz::ByteReader;
use crate::random::{Crowd, Sampler};
use crate::{Choice, Choices, MAX_CHOICES, Script, Site};
pub(crate) use cursor::Cursor;
use spans::Mark;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// The most draws in one sequence of one case, of parts too. It stops a loop that makes no choices.
pub const MAX_DRAWS: usize = 2 * MAX_CHOICES;

/// The most draws inside one another.
pub const MAX_DEPTH: usize = 1_000;

/// The most stack that one outermost draw may use: half of what a test thread has.
pub const MAX_STACK: usize = 1 << 20;

/// The limits are checked once in this many choices, which keeps them off the fresh-draw path.
const CHECK_INTERVAL: usize = 64;

/// A flavour may never give the value that a loop waits for, so it lasts only this many choices.
const FLAVOUR_CHOICES: usize = 4_096;

/// Gives the name of a drawn type. It is called only where spans are recorded.
pub type Label = fn() -> &'static str;

/// Where the values of one case come from.
#[derive(Clone, Debug)]
pub enum Plan {
    /// By chance.
    Fresh {
        /// Decides every value.
        seed: u64,
        /// How many cases came before. Early ones are small.
        age: u32,
        /// Whether to record spans, and to let later spans repeat earlier ones.
        traced: bool,
    },
    /// From a script.
    Replay(Arc<Script>, Gaps),
    /// From a fuzzer's input.
    Bytes(Arc<[u8]>),
}

/// What a draw gets when the script has nothing for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gaps {
    /// The simplest value.
    Simplest,
    /// The simplest value, and a filter gets no second try: each case is one point of the domain.
    Enumerating,
    /// A value by chance.
    Fresh {
        /// As in [`Plan::Fresh`].
        seed: u64,
        /// As in [`Plan::Fresh`].
        age: u32,
    },
}

/// Why the tape ended a case early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The filter here accepted nothing.
    Filtered(Site),
    /// More than [`MAX_CHOICES`] or [`MAX_DRAWS`].
    TooManyChoices,
    /// More than [`MAX_DEPTH`] or [`MAX_STACK`].
    TooDeep,
}

/// The payload that a stopped case unwinds with.
struct Stopped;

#[derive(Debug)]
enum Input {
    Fresh,
    Script(Cursor, Gaps),
    Bytes(ByteReader),
}

/// Answers and records the draws of one case after another.
#[derive(Debug)]
pub struct Tape {
    // A boxed slice and a count, since `Vec::push` is several calls in an unoptimised build.
    choices: Box<[Choice]>,
    len: usize,
    /// The `len` at which the buffer and the limits are next looked at.
    next_check: usize,
    /// The `len` at which the flavour changes. `next_check` is never past it.
    flavour_end: usize,
    /// How many choices are as [`Tape::update_copy`] last saw them.
    copied: usize,
    sampler: Sampler,
    /// Values come by chance and only they are recorded. The fast path of a choice tests just this.
    plain: bool,
    input: Input,
    /// The seed and age that a fresh case began with.
    began: (u64, u32),
    marks: Vec<Mark>,
    domains: Vec<Domain>,
    /// How many draws have left the fast path.
    draws: usize,
    /// Whether all do, since a case has gone past [`MAX_DRAWS`].
    counts_draws: bool,
    /// The positions in `marks` of the spans that are open.
    open: Vec<usize>,
    echo: echo::Echo,
    /// Which choice to make less simple, and by how much, to get past a filter.
    nudge: Option<(usize, u128)>,
    depth: usize,
    /// Draws nested deeper than this leave the fast path: all of them, unless the case is plain and
    /// they are neither timed nor counted.
    fast_depth: usize,
    stack_base: usize,
    crowd: Crowd,
    budget: budget::Budget,
    streams: streams::Streams,
    stop: Option<Stop>,
    filters: Vec<FilterCount>,
    /// The time spent in generators, and when the present outermost draw began.
    clock: Option<(Duration, Instant)>,
    journal: Option<Box<journal::Journal>>,
}

impl Default for Tape {
    fn default() -> Tape {
        Tape {
            choices: Box::new([]),
            len: 0,
            next_check: 0,
            flavour_end: FLAVOUR_CHOICES,
            copied: 0,
            sampler: Sampler::new(),
            plain: true,
            input: Input::Fresh,
            began: (0, 0),
            marks: Vec::new(),
            domains: Vec::new(),
            draws: 0,
            counts_draws: false,
            open: Vec::new(),
            echo: echo::Echo::default(),
            nudge: None,
            depth: 0,
            fast_depth: spans::SHALLOW,
            stack_base: 0,
            crowd: 1,
            budget: budget::Budget::FULL,
            streams: streams::Streams::default(),
            stop: None,
            filters: Vec::new(),
            clock: None,
            journal: None,
        }
    }
}

impl Tape {
    /// Starts a case that records values only.
    #[inline(always)]
    pub fn begin_plain(&mut self, seed: u64, age: u32) {
        if !self.plain || self.streams.in_use {
            self.clear_detail();
        }
        self.len = 0;
        self.copied = 0;
        self.draws = 0;
        self.next_check = if self.choices.len() < CHECK_INTERVAL { 0 } else { CHECK_INTERVAL };
        self.flavour_end = FLAVOUR_CHOICES;
        self.depth = 0;
        self.crowd = 1;
        self.budget = budget::Budget::FULL;
        self.stop = None;
        self.began = (seed, age);
        self.sampler.restart(seed, age);
    }

    /// Starts a case.
    pub fn begin(&mut self, plan: Plan) {
        let (seed, age) = match plan {
            Plan::Fresh { seed, age, .. } | Plan::Replay(_, Gaps::Fresh { seed, age }) => {
                (seed, age)
            }
            _ => (0, 0),
        };
        self.begin_plain(seed, age);
        self.set_plain(matches!(plan, Plan::Fresh { traced: false, .. }));
        self.input = match plan {
            Plan::Fresh { .. } => Input::Fresh,
            Plan::Replay(script, gaps) => Input::Script(Cursor::new(script, Some(0)), gaps),
            Plan::Bytes(bytes) => Input::Bytes(ByteReader::new(bytes)),
        };
    }

    /// Starts the case of [`Plan::Bytes`], but one that cannot be traced, and so runs faster.
    pub fn begin_untraced_bytes(&mut self, bytes: &[u8]) {
        self.begin(Plan::Bytes(bytes.into()));
        if let Input::Bytes(reader) = &mut self.input {
            reader.is_traced = false;
        }
    }

    #[inline(always)]
    fn reads_untraced_bytes(&self) -> bool {
        matches!(self.input, Input::Bytes(ByteReader { is_traced: false, .. }))
    }

    /// What the present case began with.
    pub fn plan(&self) -> Plan {
        match &self.input {
            Input::Fresh => {
                Plan::Fresh { seed: self.began.0, age: self.began.1, traced: !self.plain }
            }
            Input::Script(cursor, gaps) => Plan::Replay(cursor.script.clone(), *gaps),
            Input::Bytes(reader) => Plan::Bytes(reader.bytes.clone()),
        }
    }

    fn set_plain(&mut self, plain: bool) {
        self.plain = plain;
        self.fast_depth = if plain && !self.watches_draws() { spans::SHALLOW } else { 0 };
    }

    #[inline(always)]
    fn watches_draws(&self) -> bool {
        self.counts_draws || matches!(self.clock, Some((_, _)))
    }

    fn clear_detail(&mut self) {
        self.set_plain(true);
        self.input = Input::Fresh;
        self.marks.clear();
        self.domains.clear();
        self.open.clear();
        self.echo.source = None;
        self.nudge = None;
        if self.streams.in_use {
            self.streams = streams::Streams::default();
        }
    }

    /// Ends a case, and says why if the tape stopped it. Its streams answer no more draws.
    #[inline(always)]
    pub fn finish(&mut self) -> Option<Stop> {
        if self.streams.in_use {
            self.collect_streams();
        }
        self.stop
    }

    /// Ends the case now, by unwinding. It stays stopped even if the test catches that.
    pub fn stop(&mut self, reason: Stop) -> ! {
        self.stop.get_or_insert(reason);
        std::panic::resume_unwind(Box::new(Stopped))
    }

    /// How many choices the main sequence has so far.
    #[inline(always)]
    pub fn drawn(&self) -> usize {
        self.len
    }

    /// Whether [`Tape::trace`] knows the spans of this case.
    #[inline(always)]
    pub fn is_traced(&self) -> bool {
        !self.plain
    }

    /// The choices of the finished case.
    pub fn choices(&self) -> Choices {
        let own = |tape: &Tape| tape.choices[..tape.len].to_vec();
        let streams =
            self.streams.finished.iter().map(|stream| (stream.name.clone(), own(&stream.tape)));
        Choices { main: own(self), streams: streams.collect() }
    }

    /// Brings `copy` up to date with the main sequence, at the cost of what has changed since the
    /// last call.
    pub fn update_copy(&mut self, copy: &mut Vec<Choice>) {
        copy.truncate(self.copied);
        copy.extend_from_slice(&self.choices[copy.len()..self.len]);
        self.copied = self.len;
    }

    /// Starts or stops measuring the time in generators.
    /// Returns the time measured since the last call.
    pub fn time_generation(&mut self, on: bool) -> Duration {
        let restarted = on.then(|| (Duration::ZERO, Instant::now()));
        let stopped = std::mem::replace(&mut self.clock, restarted);
        self.set_plain(self.plain);
        stopped.map_or(Duration::ZERO, |clock| clock.0)
    }

    // The slow path is not handed the choice: that would put it on the stack in the fast path too.
    #[inline(always)]
    fn record(&mut self, choice: Choice) {
        let is_check_due = self.len >= self.next_check;
        if is_check_due {
            self.prepare_to_record();
        }
        self.choices[self.len] = choice;
        self.len += 1;
        if is_check_due {
            self.write_journal_if_due();
        }
    }

    #[cold]
    fn prepare_to_record(&mut self) {
        if self.len >= self.flavour_end {
            self.sampler.change_flavour();
            self.flavour_end = self.len + FLAVOUR_CHOICES;
        }
        self.make_room(1);
    }

    /// Checks the limits, and grows the buffer to take `count` more choices.
    #[cold]
    fn make_room(&mut self, count: usize) {
        if count > MAX_CHOICES.saturating_sub(self.len) {
            self.stop(Stop::TooManyChoices);
        }
        self.check_depth();
        let needed = self.len + count + Sampler::TEXT_OVERRUN + CHECK_INTERVAL;
        if needed > self.choices.len() {
            let size = needed.next_power_of_two().min(needed.max(MAX_CHOICES + 2 * CHECK_INTERVAL));
            let mut larger = vec![Choice::Bool(false); size];
            larger[..self.len].copy_from_slice(&self.choices[..self.len]);
            self.choices = larger.into_boxed_slice();
        }
        let due = self.flavour_end.min(self.len + CHECK_INTERVAL);
        self.next_check = if self.journal.is_some() { 0 } else { due };
    }

    /// Notes the domain of the next choice, and records and returns its value unless that is left
    /// to chance. `fallback` stands in for the simplest value.
    fn guided(&mut self, domain: Domain, fallback: Option<Choice>) -> Option<Choice> {
        let gap = || fallback.unwrap_or_else(|| domain.simplest());
        let mut value = match &mut self.input {
            Input::Fresh => self.echoed(&domain),
            Input::Bytes(reader) => Some(reader.read(&domain).unwrap_or_else(gap)),
            Input::Script(cursor, gaps) => match (cursor.next_choice(), gaps) {
                (Some(choice), _) => Some(domain.clamp(choice)),
                (None, Gaps::Fresh { .. }) => None,
                (None, _) => Some(gap()),
            },
        };
        if let (Some((index, steps)), Some(choice)) = (self.nudge, value)
            && index == self.len
        {
            self.nudge = None;
            value = domain.after(choice, steps).or(value);
        }
        if !self.reads_untraced_bytes() {
            let domain = self.number_of(domain);
            self.marks.push(Mark::Choice(domain));
            self.streams.publish(self.len + 1);
        }
        if let Some(choice) = value {
            self.record(choice);
        }
        value
    }
}
