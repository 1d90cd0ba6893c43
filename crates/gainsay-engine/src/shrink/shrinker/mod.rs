//! Runs candidates for the passes, and keeps the best case.

mod lookahead;

use super::memory::Memory;
use super::{Oracle, Reproduced, Shrunk, fixed, sequence};
use crate::trace::Edit;
use crate::{Choice, Item, Script, Trace};
use lookahead::{Lookahead, Speculation};
use std::cell::OnceCell;
use std::cmp::Ordering;
use std::sync::Arc;

/// New values for some choices, each with its position.
pub(super) type Values = Vec<(usize, Choice)>;

/// What came of a candidate.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tried {
    /// It fails and is simpler, so it has become the best case.
    Better,
    /// It is the best case again: a filter or a set has undone the edit.
    Unchanged,
    /// It fails, but is no simpler.
    Worse,
    /// It passes, and made this many choices.
    Passes(usize),
    /// The test discarded it.
    Discarded,
    /// It was not run: there is no such case, it cannot be simpler, or the pass has to end.
    Skipped,
}

pub(crate) struct Shrinker<'a> {
    oracle: &'a mut dyn Oracle,
    memory: Memory,
    best: Arc<Trace>,
    /// For each choice of the best case, whether it is deep in a row of equal elements.
    repeated: OnceCell<Vec<bool>>,
    improvements: u64,
    /// The dear searches that have been made, so that an improvement elsewhere in the case does not
    /// repeat them: each with the value that it started from, and whether that was in a group.
    pub(super) searched: Vec<(&'static str, Choice, bool)>,
    /// How many calls in a row the running pass may make in vain, by the size of the best case.
    patience: fn(usize) -> usize,
    calls_in_vain: usize,
    is_stopped: bool,
    lookahead: Lookahead,
    /// Only a shrinker that [speculates](lookahead) has one.
    speculation: Option<Speculation>,
}

impl<'a> Shrinker<'a> {
    pub(super) fn new(start: Trace, oracle: &'a mut dyn Oracle) -> Shrinker<'a> {
        let (best, mut memory) = (Arc::new(start), Memory::default());
        memory.add_case(&best, (Tried::Unchanged, 0));
        Shrinker::of(best, memory, oracle)
    }

    fn of(best: Arc<Trace>, memory: Memory, oracle: &'a mut dyn Oracle) -> Shrinker<'a> {
        Shrinker {
            oracle,
            memory,
            best,
            repeated: OnceCell::new(),
            improvements: 0,
            searched: Vec::new(),
            patience: |_| usize::MAX,
            calls_in_vain: 0,
            is_stopped: false,
            lookahead: Lookahead::new(),
            speculation: None,
        }
    }

    pub(super) fn finish(self) -> Shrunk {
        Shrunk { best: Arc::unwrap_or_clone(self.best), finished: !self.is_stopped }
    }

    /// The best case so far. Its positions and edits are stale after the next improvement.
    pub(super) fn best(&self) -> Arc<Trace> {
        self.best.clone()
    }

    pub(super) fn improvements(&self) -> u64 {
        self.improvements
    }

    /// Whether the oracle has ended the shrinking.
    pub(super) fn is_stopped(&self) -> bool {
        self.is_stopped
    }

    pub(super) fn set_patience(&mut self, patience: fn(usize) -> usize) {
        (self.patience, self.calls_in_vain) = (patience, 0);
    }

    /// Whether the running pass has to end. No more of its candidates are run.
    pub(super) fn is_done(&self) -> bool {
        self.is_stopped || self.calls_in_vain >= (self.patience)(self.best.len())
    }

    /// Tries one candidate. Every call of the test comes through here.
    pub(super) fn try_script(&mut self, script: Script) -> Tried {
        if self.is_done() {
            return Tried::Skipped;
        }
        let tried = self.retrace().unwrap_or_else(|| self.recall_or_run(Arc::new(script)));
        self.extend_trail(tried);
        tried
    }

    fn recall_or_run(&mut self, script: Arc<Script>) -> Tried {
        let hash = match self.memory.recall(&script) {
            // It made a case that was the best at the time.
            Ok((Tried::Unchanged, then)) if then < self.improvements => return Tried::Worse,
            Ok((tried, _)) => return tried,
            Err(hash) => hash,
        };
        if let Some(guess) = self.guess(&script, hash) {
            return guess;
        }
        self.look_ahead(hash);
        let Some((reproduced, trace)) = self.oracle.run(script) else {
            self.is_stopped = true;
            return Tried::Skipped;
        };
        let trace = Arc::new(trace);
        let tried = match reproduced {
            Reproduced::No => Tried::Passes(trace.len()),
            Reproduced::Discarded => Tried::Discarded,
            Reproduced::Yes if !fixed::are_kept(&trace, &self.best) => Tried::Discarded,
            Reproduced::Yes => match trace.compare(&self.best) {
                Ordering::Less => Tried::Better,
                Ordering::Equal => Tried::Unchanged,
                Ordering::Greater => Tried::Worse,
            },
        };
        let known = match tried {
            Tried::Better => (Tried::Unchanged, self.improvements + 1),
            _ => (tried, self.improvements),
        };
        self.memory.add_script(hash, known);
        if tried != Tried::Discarded {
            self.memory.add_case(&trace, known);
        }
        self.calls_in_vain += 1;
        if tried == Tried::Better {
            (self.best, self.repeated, self.calls_in_vain) = (trace, OnceCell::new(), 0);
            self.improvements += 1;
            self.oracle.improved(&self.best);
        }
        tried
    }

    /// Tries the best case with `edits` made.
    pub(super) fn try_edits(&mut self, edits: Vec<Edit>) -> Tried {
        if self.is_done() { Tried::Skipped } else { self.try_script(self.best.script(edits)) }
    }

    /// Tries `script`, and gives the case that it makes, if that is small enough to be remembered.
    pub(super) fn try_for_case(&mut self, script: Script) -> Option<Arc<Trace>> {
        self.try_script(script.clone());
        self.memory.case_made_by(&Arc::new(script))
    }

    /// Tries other values for some choices, if the first that changes becomes simpler.
    pub(super) fn try_values(&mut self, values: &[(usize, Choice)]) -> Tried {
        let best = &self.best;
        if self.is_done() || values.iter().any(|&(at, _)| at >= best.len()) {
            return Tried::Skipped;
        }
        // Only the first is sure to keep its domain, since later ones may depend on it.
        let mut first: Option<(usize, Choice)> = None;
        for &(at, value) in values {
            if best.choice(at) != value && first.is_none_or(|first| at < first.0) {
                first = Some((at, value));
            }
        }
        let Some((at, value)) = first else { return Tried::Skipped };
        if !best.domain(at).contains(value) || best.domain(at).rank(value) >= best.rank(at) {
            return Tried::Skipped;
        }
        let mut script = best.script(Vec::new());
        for &(at, value) in values {
            script.items[best.item_of(at)] = Item::Choice(value);
        }
        self.try_script(script)
    }

    pub(super) fn improves_with(&mut self, values: &[(usize, Choice)]) -> bool {
        self.try_values(values) == Tried::Better
    }

    /// Whether the best case is better with `edits` made. `None` is no candidate.
    pub(super) fn improves_by(&mut self, edits: Option<Vec<Edit>>) -> bool {
        edits.is_some_and(|edits| self.try_edits(edits) == Tried::Better)
    }

    /// Tries candidates in order until one is better.
    pub(super) fn improves_by_any(&mut self, candidates: Vec<Vec<Edit>>) -> bool {
        candidates.into_iter().any(|edits| self.improves_by(Some(edits)))
    }

    /// Calls `visit` for each span, and again for the same number whenever it returns `true`.
    pub(super) fn for_each_span(&mut self, visit: &mut dyn FnMut(&mut Self, usize) -> bool) {
        let mut span = 0;
        while span < self.best.span_count() && !self.is_done() {
            if self.is_repeated(self.best.span(span).choices.start) || !visit(self, span) {
                span += 1;
            }
        }
    }

    /// Calls `visit` for each choice that is not at its simplest.
    pub(super) fn for_each_choice(&mut self, visit: &mut dyn FnMut(&mut Self, usize)) {
        let mut at = 0;
        while at < self.best.len() && !self.is_done() {
            if !self.is_repeated(at) && !self.best.is_simplest(at) {
                visit(self, at);
            }
            at += 1;
        }
    }

    /// Calls `visit` for each group of positions that `find` gives. They are found afresh after
    /// each improvement.
    pub(super) fn for_each_group(
        &mut self,
        find: fn(&Trace) -> Vec<Vec<usize>>,
        visit: &mut dyn FnMut(&mut Self, &[usize]),
    ) {
        let (mut groups, mut index) = (find(&self.best), 0);
        while index < groups.len() && !self.is_done() {
            let (before, count) = (self.improvements, groups.len());
            visit(self, &groups[index]);
            if self.improvements > before {
                groups = find(&self.best);
            }
            // If the group is gone, the next one has taken its place.
            index += usize::from(groups.len() >= count);
        }
    }

    /// A move that helps neither end of a long row of equal elements will hardly help its middle,
    /// so the middle is never visited. That keeps the calls for such a row from growing with it.
    fn is_repeated(&self, at: usize) -> bool {
        let repeated = self.repeated.get_or_init(|| sequence::repeated_choices(&self.best));
        repeated.get(at) == Some(&true)
    }
}
