//! One run of a machine: a list of steps, each a rule, its arguments and whatever its body draws.
//!
//! A step whose rule turns out to be disabled leaves no choices behind, so every step of a stored
//! case is one that ran.

use super::ledger::{self, LedgerScope};
use super::mix::Mix;
use super::{Blueprint, Rule};
use crate::Case;
use crate::property::discard;
use crate::property::signals::{self, note};
use crate::report::transcript::EntryKind;
use crate::run::context::{self, Interrupted};
use gainsay_engine::tape::{Checkpoint, List, MachineUse};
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
    /// The list of steps, the checkpoint outside it, and the ledger. None during the first check.
    open: Option<(List, Checkpoint, LedgerScope)>,
    /// The checkpoint at which steps open.
    in_list: Checkpoint,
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
    /// Whether any call has run to its end, with no assumption giving it up.
    has_finished_call: bool,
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
            in_list: case.source.tape.checkpoint(),
            left: 0,
            steps: 0,
            rounds: 0,
            rule: 0,
            checkpoint: case.source.tape.checkpoint(),
            lines: 0,
            has_called: false,
            has_finished_call: false,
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
        let outside = tape.checkpoint();
        // The length has no upper bound, so that a case from before `max_steps` was lowered is whole.
        let list = tape.open_list_suggested(self.blueprint.type_name, 0, usize::MAX, steps);
        (self.mix, self.left, self.in_list) = (mix, list.len, tape.checkpoint());
        self.open = Some((list, outside, LedgerScope::open()));
    }

    /// Opens a step and picks its rule, unless the run is over.
    pub(super) fn begin_step(&mut self) -> bool {
        let Blueprint { type_name, max_steps, rules, .. } = *self.blueprint;
        let source = &mut self.case.source;
        let tape = &mut source.tape;
        if self.left == 0 || self.steps >= max_steps && !tape.has_recorded_more() {
            return false;
        }
        // What discarded the whole case must not be taken for a step's own assumption.
        if discard::is_discarded() {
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
        let mut is_gone = false;
        if tape.keeps_names() {
            let names: Vec<&str> = rules.iter().map(|rule| rule.name).collect();
            (self.rule, is_gone) = tape.pick_by_name(&names, 0);
        } else {
            self.rule = tape.pick_suggested(rules.len(), 0, suggested);
        }
        // Mutation and shrinking know nothing of weights.
        self.arm = if is_gone || rules[self.rule].weight == 0 { usize::MAX } else { self.rule };
        self.steps += 1;
        self.has_called = false;
        if !tape.is_plain() {
            ledger::take_miss();
        }
        if let Some(transcript) = &source.transcript {
            self.lines = transcript.len();
        }
        source.tape.write_journal();
        true
    }

    /// Takes note that the arguments are drawn, and says whether to call the rule.
    #[inline]
    pub fn call(&mut self) -> bool {
        // The step that made one of its arguments was deleted, so this one goes too.
        if !self.case.source.tape.is_plain() && ledger::take_miss() || discard::is_discarded() {
            return false;
        }
        if let Some(_transcript) = &self.case.source.transcript {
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
        } else if discard::is_discarded() {
            discard::withdraw();
            self.note_skipped_call();
        } else if self.has_called {
            self.has_finished_call = true;
            if let Some(heading) = &self.heading {
                signals::classify(heading, self.blueprint.rules[self.rule].name);
            }
        }
        if self.has_called {
            ledger::end_step(&mut self.case.source.tape);
            self.case.source.tape.close_step();
            self.left -= 1;
            self.rounds = 0;
            self.mix.advance((self.rule, self.steps), self.blueprint.rules);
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
        let was_assumption = payload.is::<Interrupted>() && discard::withdraw().is_some();
        if !was_assumption && (self.has_called || !tape.resume_after_filter(&self.checkpoint)) {
            resume_unwind(payload);
        }
        tape.return_to(&self.checkpoint.in_step());
        self.note_skipped_call();
    }

    fn note_skipped_call(&self) {
        if self.has_called {
            note("// An assumption failed, and the rest of that call was skipped.");
        }
    }

    fn drop_step(&mut self) {
        let source = &mut self.case.source;
        source.tape.close_step();
        source.tape.forget(&self.checkpoint);
        self.steps -= 1;
        self.left -= !source.tape.is_random() as usize;
        self.mix.turn_down(self.rule, self.blueprint.rules);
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
        self.case.show(EntryKind::Note, &text);
    }
}

impl Drop for MachineRun<'_> {
    /// A run that fails at some step is recorded as ending there, whatever length was planned.
    fn drop(&mut self) {
        if !self.checking.is_empty() {
            note(self.checking);
        }
        if let Some((list, outside, _ledger_scope)) = self.open.take() {
            let tape = &mut self.case.source.tape;
            tape.return_to(&self.in_list);
            tape.close_list(list, self.steps);
            tape.return_to(&outside);
            if self.left + self.steps > 0 {
                let name = self.blueprint.name;
                tape.count_machine(MachineUse { name, has_stepped: self.has_finished_call });
            }
            signals::measure(format_args!("steps of {}", self.blueprint.name), self.steps);
        }
    }
}

impl fmt::Debug for MachineRun<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("MachineRun").finish_non_exhaustive()
    }
}
