//! One run of a machine: a list of steps, each a rule, its arguments and whatever its body draws.
//!
//! A step whose rule turns out to be disabled leaves no choices behind, so every step of a stored
//! case is one that ran.

use super::ledger::{self, Page};
use super::mix::Mix;
use super::{Blueprint, Rule};
use crate::Case;
use crate::property::signals;
use crate::report::transcript::EntryKind;
use crate::run::context;
use gainsay_engine::tape::{Checkpoint, Level, List};
use std::fmt;
use std::panic::resume_unwind;

/// A run ends early once every rule has been turned down this many times in one state. Once is not
/// enough, since other arguments may pass.
const MOST_ROUNDS: usize = 16;

/// The state of a run, which the code from `#[state_machine]` reads and reports to.
pub struct MachineRun<'a> {
    /// The case that arguments are drawn from.
    pub case: &'a mut Case,
    /// Which arm of `__apply` is to run, if it has such a one.
    pub arm: usize,
    /// The call of the invariant that is being checked, or nothing.
    pub checking: &'static str,
    blueprint: &'static Blueprint,
    mix: Mix,
    /// The list of steps, the level outside it, and the ledger. None during the first check.
    open: Option<(List, Level, Page)>,
    /// The level at which steps open.
    level: Level,
    /// How many more steps are planned.
    left: usize,
    /// How many steps have their choices on the tape.
    steps: usize,
    rounds: usize,
    rule: usize,
    checkpoint: Checkpoint,
    /// How long the transcript was before the present step.
    lines: usize,
    has_called: bool,
    /// The heading of its rules in the statistics, if those are kept.
    heading: Option<String>,
}

impl<'a> MachineRun<'a> {
    pub(super) fn new(case: &'a mut Case, blueprint: &'static Blueprint) -> MachineRun<'a> {
        MachineRun {
            arm: 0,
            checking: "",
            blueprint,
            mix: Mix::default(),
            open: None,
            level: case.source.tape.level(),
            left: 0,
            steps: 0,
            rounds: 0,
            rule: 0,
            checkpoint: case.source.tape.checkpoint(),
            lines: 0,
            has_called: false,
            heading: context::wants_events().then(|| format!("rules of {}", blueprint.name)),
            case,
        }
    }

    pub(super) fn start(&mut self) {
        if let Some(heading) = &self.heading {
            self.blueprint
                .rules
                .iter()
                .for_each(|rule| signals::possible_class(heading, rule.name));
        }
        let tape = &mut self.case.source.tape;
        let (mix, steps) = Mix::draw(tape, self.blueprint);
        let outside = tape.level();
        // The length has no upper bound, so that a case from before `max_steps` was lowered is whole.
        let list = tape.open_list_suggested(self.blueprint.type_name, 0, usize::MAX, steps);
        (self.mix, self.left, self.level) = (mix, list.len, tape.level());
        self.open = Some((list, outside, Page::open()));
    }

    /// Opens a step and picks its rule, unless the run is over.
    pub(super) fn begin_step(&mut self) -> bool {
        let Blueprint { type_name, max_steps, rules, .. } = *self.blueprint;
        let source = &mut self.case.source;
        let tape = &mut source.tape;
        if self.left == 0 || self.steps >= max_steps && !tape.has_recorded_more() {
            return false;
        }
        let suggested = loop {
            match self.mix.suggest(tape) {
                Some(rule) => break rule,
                // A script needs no suggestion, however many of its steps were dropped.
                None if tape.has_recorded_more() => break 0,
                None if self.rounds == MOST_ROUNDS => return false,
                None => {
                    self.rounds += 1;
                    self.mix.open_to_all(rules);
                }
            }
        };
        self.checkpoint = tape.checkpoint();
        tape.open_step(type_name);
        self.rule = tape.pick_suggested(rules.len(), 0, suggested);
        let Rule { arm, weight, .. } = rules[self.rule];
        // Mutation and shrinking know nothing of weights.
        self.arm = if weight == 0 { usize::MAX } else { arm };
        self.steps += 1;
        self.has_called = false;
        if tape.is_traced() {
            ledger::take_miss();
            self.lines = source.transcript.as_ref().map_or(0, |transcript| transcript.len());
        }
        source.mirror();
        true
    }

    /// Takes note that the arguments are drawn, and says whether to call the rule.
    #[inline]
    pub fn call(&mut self) -> bool {
        if self.case.source.tape.is_traced() {
            // The step that made one of its arguments was deleted, so this one goes too.
            if ledger::take_miss() {
                return false;
            }
            self.show_call();
        }
        self.has_called = true;
        true
    }

    /// Closes the step, and says whether its rule was called.
    #[inline]
    pub(super) fn end_step(&mut self, ending: std::thread::Result<()>) -> bool {
        if let Err(payload) = ending {
            self.recover(payload);
        } else if let (Some(heading), true) = (&self.heading, self.has_called) {
            signals::classify(heading, self.blueprint.rules[self.rule].name);
        }
        if self.has_called {
            ledger::end_step(&mut self.case.source.tape);
            self.case.source.tape.close_step();
            self.left -= 1;
            self.rounds = 0;
            self.mix.advance(self.steps, self.blueprint.rules);
        } else {
            self.drop_step();
        }
        self.has_called
    }

    /// A rejection gives up the step alone. Discarding the case would leave only short runs.
    #[cold]
    fn recover(&mut self, payload: Box<dyn std::any::Any + Send>) {
        let tape = &mut self.case.source.tape;
        // In a rule's body, a filter's failed tries could be neither forgotten nor replayed.
        if !(context::withdraw_rejection(&*payload)
            || !self.has_called && tape.resume_after_filter())
        {
            resume_unwind(payload);
        }
        tape.return_to(self.level.in_step());
        if self.has_called {
            context::note("// An assumption failed, and the rest of that call was skipped.");
        }
    }

    fn drop_step(&mut self) {
        let source = &mut self.case.source;
        source.tape.close_step();
        source.tape.forget(&self.checkpoint);
        self.steps -= 1;
        self.left -= source.tape.is_guided() as usize;
        self.mix.turn_down(self.rule);
        if let Some(transcript) = &source.transcript {
            transcript.split_off(self.lines);
        }
    }

    /// Replaces the lines of the arguments with one for the call.
    fn show_call(&self) {
        let Some(transcript) = &self.case.source.transcript else { return };
        let Rule { call, .. } = self.blueprint.rules[self.rule];
        let mut parts = call.iter().copied();
        let mut text = String::from(parts.next().unwrap_or_default());
        for entry in transcript.split_off(self.lines) {
            match entry.kind {
                EntryKind::Argument { .. } => {
                    text.extend([&entry.text, parts.next().unwrap_or_default()]);
                }
                _ => transcript.push(entry),
            }
        }
        self.case.show(EntryKind::Note, text);
    }
}

impl Drop for MachineRun<'_> {
    /// A run that fails at some step is recorded as ending there, whatever length was planned.
    fn drop(&mut self) {
        if !self.checking.is_empty() {
            context::note(self.checking);
        }
        if let Some((list, outside, _page)) = self.open.take() {
            let tape = &mut self.case.source.tape;
            tape.return_to(self.level);
            tape.close_list(list, self.steps);
            tape.return_to(outside);
            signals::measure(format_args!("steps of {}", self.blueprint.name), self.steps);
        }
    }
}

impl fmt::Debug for MachineRun<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MachineRun").finish_non_exhaustive()
    }
}
