//! Where the values of a case come from: chance, a script, a stored case, or a fuzzer's bytes.

mod cursor;
mod literals;
mod repeat;
mod takes_literals;
mod tree_cursor;

pub(crate) use cursor::Cursor;
pub(super) use cursor::Position;
pub(super) use takes_literals::TakesLiterals;

use super::Label;
use crate::domain::Domain;
use crate::fuzz::ByteReader;
use crate::literals::{CaseLiterals, Forms};
use crate::random::{Focus, Sampler};
use crate::record::{Part, RecordTree};
use crate::trace::SpanKind;
use crate::{Choice, ChoiceBuffer, Item, Script};
use literals::LiteralReader;
use repeat::Repeat;
use std::sync::Arc;
use tree_cursor::TreeCursor;

/// The sampler's swarm may never give the value that a loop waits for, so a swarm lasts only this
/// many choices.
const CHOICES_PER_SWARM: usize = 4_096;

/// How to run one case.
#[derive(Clone, Debug)]
pub enum Plan {
    /// With values by chance.
    Fresh {
        /// Decides every value.
        seed: u64,
        /// How many fresh cases came before. Early ones are small.
        age: u32,
        /// What the search wants of it.
        focus: Focus,
        /// Whether to record spans.
        traced: bool,
    },
    /// With values by chance, and literals of the source where they fit.
    Literals {
        /// As in [`Plan::Fresh`].
        seed: u64,
        /// As in [`Plan::Fresh`].
        age: u32,
        /// The literals.
        literals: CaseLiterals,
    },
    /// With the values of a script.
    Replay(Arc<Script>, Gaps),
    /// With the values of a stored case, found by their names. Gaps get the simplest value.
    Record(Arc<RecordTree>),
    /// With the values that a fuzzer's input stands for.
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

impl Plan {
    /// What its values by chance depend on.
    pub(super) fn chance(&self) -> (u64, u32, Focus) {
        match *self {
            Plan::Fresh { seed, age, focus, .. } => (seed, age, focus),
            Plan::Replay(_, Gaps::Fresh { seed, age }) => (seed, age, Focus::None),
            Plan::Literals { seed, age, .. } => (seed, age, Focus::None),
            Plan::Replay(..) | Plan::Record(_) | Plan::Bytes(_) => (0, 0, Focus::None),
        }
    }
}

/// What is asked for a value before the sampler is.
#[derive(Debug)]
pub(super) enum Reader {
    None,
    Script(Cursor, Gaps),
    Tree(TreeCursor),
    Bytes(ByteReader),
}

/// Makes one choice less simple than the script says, to get past a filter that rejected it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Nudge {
    /// Which choice.
    pub(super) position: usize,
    /// By how many values.
    pub(super) distance: u128,
}

#[derive(Debug)]
pub(super) struct Input {
    pub(super) reader: Reader,
    /// Makes the values that are left to chance.
    pub(super) sampler: Sampler,
    pub(super) nudge: Option<Nudge>,
    /// See [`Tape::carries_values`](super::Tape::carries_values).
    pub(super) carries: bool,
    pub(super) repeat: Repeat,
    /// It is asked for the values that are left to chance, before the sampler is.
    pub(super) literals: LiteralReader,
    /// See [`Tape::make_uniform`](super::Tape::make_uniform).
    pub(super) is_uniform: bool,
    seed: u64,
    pub(super) age: u32,
    focus: Focus,
    /// The position of the choice at which the sampler takes another swarm.
    pub(super) swarm_end: usize,
}

impl Default for Input {
    fn default() -> Input {
        Input {
            reader: Reader::None,
            sampler: Sampler::new(),
            nudge: None,
            carries: false,
            repeat: Repeat::default(),
            literals: LiteralReader::default(),
            is_uniform: false,
            seed: 0,
            age: 0,
            focus: Focus::None,
            swarm_end: CHOICES_PER_SWARM,
        }
    }
}

impl Input {
    #[inline(always)]
    pub(super) fn restart(&mut self, seed: u64, age: u32, focus: Focus) {
        (self.seed, self.age, self.focus, self.swarm_end) = (seed, age, focus, CHOICES_PER_SWARM);
        self.sampler.restart(seed, age, focus);
        self.literals.forms = Forms::NONE;
    }

    pub(super) fn leave_to_chance(&mut self) {
        (self.reader, self.nudge, self.carries) = (Reader::None, None, false);
        self.repeat.restart(false);
    }

    pub(super) fn start_repeating(&mut self) {
        self.repeat.restart(true);
    }

    pub(super) fn follow(&mut self, plan: Plan) {
        self.reader = match plan {
            Plan::Fresh { .. } => Reader::None,
            Plan::Literals { literals, .. } => {
                self.literals.start(literals);
                Reader::None
            }
            Plan::Replay(script, gaps) => Reader::Script(Cursor::new(script, Some(0)), gaps),
            Plan::Record(tree) => Reader::Tree(TreeCursor::new(tree, None)),
            Plan::Bytes(bytes) => Reader::Bytes(ByteReader::new(bytes)),
        };
    }

    /// The plan that is being followed.
    pub(super) fn plan(&self, traced: bool) -> Plan {
        match &self.reader {
            Reader::None => match self.literals.literals() {
                None => Plan::Fresh { seed: self.seed, age: self.age, focus: self.focus, traced },
                Some(literals) => Plan::Literals { seed: self.seed, age: self.age, literals },
            },
            Reader::Script(cursor, gaps) => Plan::Replay(cursor.script.clone(), *gaps),
            Reader::Tree(cursor) => Plan::Record(cursor.tree.clone()),
            Reader::Bytes(reader) => Plan::Bytes(reader.bytes.clone()),
        }
    }

    /// The input of the stream called `name`, which this tape is opening.
    pub(super) fn for_stream(&mut self, name: &str, is_main: bool) -> Input {
        let reader = match &mut self.reader {
            Reader::None => Reader::None,
            Reader::Tree(cursor) => Reader::Tree(TreeCursor::new(cursor.tree.clone(), Some(name))),
            Reader::Bytes(reader) => Reader::Bytes(reader.split_off(is_main)),
            Reader::Script(cursor, gaps) => {
                let index = cursor.script.streams.iter().position(|known| known == name);
                let section = index.map(|index| index + 1);
                Reader::Script(Cursor::new(cursor.script.clone(), section), *gaps)
            }
        };
        let Input { is_uniform, carries, .. } = *self;
        let sampler = self.sampler.for_stream(name);
        let mut input = Input { reader, sampler, is_uniform, carries, ..Input::default() };
        if let Some(literals) = self.literals.literals() {
            input.literals.start(literals);
        }
        input
    }

    #[inline(always)]
    pub(super) fn is_random(&self) -> bool {
        matches!(self.reader, Reader::None) && !self.repeat.is_running() && !self.is_uniform
    }

    /// Whether any span of any case has had an earlier one to repeat.
    pub(super) fn has_found_repeats(&self) -> bool {
        self.repeat.has_found_any
    }

    pub(super) fn learn_of_repeats(&mut self, other: &Input) {
        self.repeat.has_found_any |= other.repeat.has_found_any;
    }

    #[inline]
    pub(super) fn cursor(&mut self) -> Option<&mut Cursor> {
        match &mut self.reader {
            Reader::Script(cursor, _) => Some(cursor),
            Reader::None | Reader::Tree(_) | Reader::Bytes(_) => None,
        }
    }

    /// For a script or a stored case, the next choice as it stands there, or `None` at a gap.
    pub(super) fn scripted_choice(&self) -> Option<Option<Choice>> {
        match &self.reader {
            Reader::Script(cursor, _) => Some(match cursor.peek() {
                Some(Item::Choice(choice)) => Some(choice),
                _ => None,
            }),
            Reader::Tree(cursor) => {
                Some(cursor.peek().and_then(Part::first_leaf).and_then(Part::choice))
            }
            Reader::None | Reader::Bytes(_) => None,
        }
    }

    pub(super) fn gives_only_simplest(&self) -> bool {
        match &self.reader {
            Reader::None | Reader::Script(_, Gaps::Fresh { .. }) => false,
            Reader::Script(cursor, _) => cursor.is_at_gap(),
            Reader::Tree(cursor) => cursor.peek().is_none(),
            Reader::Bytes(reader) => reader.is_exhausted(),
        }
    }

    /// The value of the choice that comes after `earlier`, or `None` if it is left to chance.
    #[inline]
    pub(super) fn next(
        &mut self,
        domain: &Domain,
        fallback: Option<Choice>,
        earlier: &ChoiceBuffer,
    ) -> Option<Choice> {
        let gap = || fallback.unwrap_or_else(|| domain.simplest());
        let choice = match &mut self.reader {
            Reader::None if self.is_uniform => self.sampler.uniform_choice(domain)?,
            Reader::None => self.repeat.next(domain, earlier, &mut self.sampler.rng)?,
            Reader::Tree(cursor) => cursor.next_choice().map_or_else(gap, |it| domain.clamp(it)),
            Reader::Bytes(reader) => reader.read(domain).unwrap_or_else(gap),
            Reader::Script(cursor, gaps) => match (cursor.next_choice(), gaps) {
                (Some(choice), _) => domain.clamp(choice),
                (None, Gaps::Fresh { .. }) => return None,
                (None, _) => gap(),
            },
        };
        match self.nudge {
            Some(Nudge { position, distance }) if position == earlier.len => {
                self.nudge = None;
                Some(domain.after(choice, distance).unwrap_or(choice))
            }
            _ => Some(choice),
        }
    }

    /// Keeps in step with a span that is about to open after `drawn` choices, within `level` others.
    #[inline]
    pub(super) fn open_span(&mut self, span: (SpanKind, Label), drawn: usize, level: usize) {
        match &mut self.reader {
            Reader::Script(cursor, _) => cursor.open(),
            Reader::Tree(cursor) => cursor.open(span.0),
            Reader::None if self.repeat.is_on => {
                self.repeat.open_span(span, (drawn, level), &mut self.sampler.rng);
            }
            Reader::None | Reader::Bytes(_) => {}
        }
    }

    /// Keeps in step with a span that has closed after `drawn` choices, within `level` others.
    #[inline]
    pub(super) fn close_span(&mut self, drawn: usize, level: usize) {
        match &mut self.reader {
            Reader::Script(cursor, _) => cursor.close(),
            Reader::Tree(cursor) => cursor.close(),
            Reader::None if self.repeat.is_on => self.repeat.close_span(drawn, level),
            Reader::None | Reader::Bytes(_) => {}
        }
    }

    /// Makes the values by chance of a second attempt differ from those of a rejected one.
    pub(super) fn vary(&mut self, changes_swarm: bool) {
        self.repeat.give_way();
        self.literals.give_way();
        if changes_swarm {
            self.sampler.change_swarm();
        }
    }

    pub(super) fn change_swarm_if_due(&mut self, drawn: usize) {
        if drawn >= self.swarm_end {
            self.sampler.change_swarm();
            self.swarm_end = drawn + CHOICES_PER_SWARM;
        }
    }
}
