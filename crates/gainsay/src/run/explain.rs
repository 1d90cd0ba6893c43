//! Varies each value of a shrunk failure alone, to say where it stops failing or that it never does.

use super::Run;
use super::executor::{Ending, Executor, Replayed, Request};
use super::fault::FaultKind;
use crate::report::outcome::Provenance;
use crate::report::transcript::{Entry, EntryKind};
use crate::report::wording::counted;
use crate::run::usage_error::UsageError;
use crate::{Phase, Verbosity};
use gainsay_engine::Stopwatch;
use gainsay_engine::search::Status;
use gainsay_engine::tape::{Gaps, Plan};
use gainsay_engine::trace::{Edit, SpanKind};
use gainsay_engine::vecs::ToVec;
use gainsay_engine::{Choice, Int, Trace};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::sync::Arc;
use std::time::Duration;

/// For all values of one failure.
const MOST_CALLS: u32 = 200;

/// The backstop for a slow body.
const MOST_TIME: Duration = Duration::from_secs(2);

/// How many values are drawn by chance in the place of one that may not matter.
const RANDOM_TRIES: u64 = 24;

/// A domain with no more values than this is tried in full.
const SMALL_DOMAIN: u128 = 24;

/// How many values that come from the rest of the case are tried.
const MOST_RELATED: usize = 12;

/// How far a boundary is looked for past values that are discarded.
const NEIGHBOURS: usize = 10;

/// A longer text is not a number, and would bury the comment.
const LONGEST_BOUNDARY: usize = 60;

struct Explaining<'r, 'a> {
    run: &'r mut Run<'a>,
    index: usize,
    trace: Trace,
    entries: Vec<Entry>,
    calls: u32,
    started: Stopwatch,
}

/// What a case with one value changed did.
enum Trial {
    /// It failed as before, with these choices for the value and the same ones for all others.
    Fails(Vec<Choice>),
    Passes(Vec<Entry>),
    /// It was discarded, or failed with other values changed too.
    SaysNothing,
    FailsElsewhere,
}

impl Run<'_> {
    pub(super) fn explain(&mut self, index: usize) -> Result<(), UsageError> {
        let found = &self.counterexamples[index];
        // Each try would wait out the timeout.
        let explains = self.settings.runs(Phase::Explain) && found.fault.kind != FaultKind::Timeout;
        let trace = found.trace.clone().filter(|_| explains);
        let wants_first = self.settings.style.verbosity >= Verbosity::Verbose
            && found.first != found.choices
            && !matches!(found.provenance, Provenance::Example(_));
        if wants_first {
            let request = Request { reported: true, ..Request::of_choices(&found.first) };
            self.counterexamples[index].explanation.unshrunk =
                Some(self.executor.replay(request)?.entries);
        }
        let Some(trace) = trace.filter(|trace| !trace.span(0).choices.is_empty()) else {
            return Ok(());
        };
        let (request, started) = (Request::of_choices(&trace.choices()), Stopwatch::start());
        let replayed = self.executor.replay(Request { reported: true, ..request })?;
        let (entries, printed) = (replayed.entries.clone(), replayed.printed());
        self.counterexamples[index].compare(replayed);
        // New values may crash or hang where the old ones only failed.
        self.save(index, Some(&printed));
        if self.counterexamples[index].flakiness.is_none() {
            Explaining { run: self, index, trace, entries, calls: 1, started }.comment_on_all();
        }
        Ok(())
    }
}

impl Explaining<'_, '_> {
    fn comment_on_all(&mut self) {
        let mut without_boundary = Vec::new();
        // Boundaries first, since each takes few calls.
        for (line, span) in self.values() {
            match self.boundary(line, span) {
                Some(Some(text)) => self.comment(line, format!("passes at {text}")),
                Some(None) => {}
                None => without_boundary.push((line, span)),
            }
        }
        for (line, span) in without_boundary {
            if let Some(count @ 1..) = self.other_failing_values(span) {
                let verb = if count == 1 { "fails" } else { "fail" };
                let others = counted(count as u64, "other value");
                self.comment(line, format!("could be anything: {others} {verb} too"));
            }
        }
    }

    fn comment(&mut self, line: usize, comment: String) {
        let comments = &mut self.run.counterexamples[self.index].explanation.comments;
        comments.push((line, (self.entries[line].text.clone(), comment)));
    }

    /// Each line that shows an outermost draw with choices of its own, and the span of that draw.
    fn values(&self) -> Vec<(usize, usize)> {
        let trace = &self.trace;
        let has_choices = |&span: &usize| {
            trace.span(span).kind == SpanKind::Draw && !trace.span(span).choices.is_empty()
        };
        let mut draws = trace.children(0).filter_to_vec(has_choices).into_iter().peekable();
        let mut values = Vec::new();
        for (line, entry) in self.entries.iter().enumerate() {
            let Some(end) = entry.choices_end else { continue };
            while draws.next_if(|&span| trace.span(span).choices.end < end).is_some() {}
            let span = draws.next_if(|&span| trace.span(span).choices.end == end);
            if entry.kind != EntryKind::Note {
                values.extend(span.map(|span| (line, span)));
            }
        }
        values
    }

    /// `Some` if a neighbour of this number passes, with its text if nothing else had to change.
    fn boundary(&mut self, line: usize, span: usize) -> Option<Option<String>> {
        let position = self.only_choice(span)?;
        let choice = self.trace.choice(position);
        for neighbour in self.trace.domain(position).neighbours(choice, NEIGHBOURS) {
            match self.try_edit(span, self.trace.set(position, neighbour), Gaps::Simplest, true)? {
                Trial::Passes(entries) => return Some(self.only_change(line, &entries)),
                // A failure often begins at a whole number, with many floats between.
                Trial::Fails(_) if matches!(choice, Choice::Float(_)) => {}
                // A filter turned the neighbour down, and took the failing value again.
                Trial::Fails(choices) if choices == [choice] => {}
                Trial::SaysNothing => {}
                Trial::Fails(_) | Trial::FailsElsewhere => break,
            }
        }
        None
    }

    fn only_choice(&self, span: usize) -> Option<usize> {
        let positions = self.trace.span(span).choices;
        (positions.len() == 1).then_some(positions.start)
    }

    /// The other text of value number `line`, if all other values that both cases have agree.
    fn only_change(&self, line: usize, passing: &[Entry]) -> Option<String> {
        fn drawn(entries: &[Entry]) -> Vec<&String> {
            entries.filter_map_to_vec(|entry| entry.choices_end.and(Some(&entry.text)))
        }
        let (old, new, position) =
            (drawn(&self.entries), drawn(passing), drawn(&self.entries[..line]).len());
        let changed = (0..old.len().min(new.len())).filter_to_vec(|&at| old[at] != new[at]);
        let text = *new.get(position)?;
        let is_short = text.len() <= LONGEST_BOUNDARY && !text.contains('\n');
        (changed == [position] && is_short).then(|| text.clone())
    }

    /// How many other values of this draw fail alike, if all that were tried do.
    fn other_failing_values(&mut self, span: usize) -> Option<usize> {
        let trace = &self.trace;
        let cleared = |gaps| (trace.clear(span), gaps);
        let mut tries = vec![cleared(Gaps::Simplest)];
        let mut random_tries = RANDOM_TRIES;
        if let Some(position) = self.only_choice(span) {
            let domain = trace.domain(position);
            let mut values = domain.ends().map_or(Vec::new(), Vec::from);
            if domain.size() <= SMALL_DOMAIN {
                values = (0..domain.size()).filter_map_to_vec(|rank| domain.nth(rank));
                // An alternative or a length brings further choices with it.
                random_tries = if domain.ends().is_some() { 0 } else { random_tries };
            }
            for value in values {
                if value != domain.simplest() && value != trace.choice(position) {
                    tries.push((trace.set(position, value), Gaps::Simplest));
                }
            }
        }
        for edit in self.related_values(span) {
            tries.push((edit, Gaps::Simplest));
        }
        // The same failure gets the same comments, whatever seed found it.
        let seed = |number| BuildHasherDefault::<DefaultHasher>::new().hash_one((span, number));
        for number in 0..random_tries {
            tries.push(cleared(Gaps::Fresh { seed: seed(number), age: u32::MAX }));
        }
        let own = choices_of(trace, span);
        let is_simplest = trace.span(span).choices.all(|position| trace.is_simplest(position));
        let (mut failing, mut silent) = (Vec::new(), 0);
        let tries = tries.split_off(usize::from(is_simplest));
        let count = tries.len();
        for (edit, gaps) in tries {
            match self.try_edit(span, edit, gaps, false)? {
                Trial::Fails(choices) if choices == own || failing.contains(&choices) => {}
                Trial::Fails(choices) => failing.push(choices),
                Trial::SaysNothing => silent += 1,
                Trial::Passes(_) | Trial::FailsElsewhere => return None,
            }
        }
        // A value that is mostly discarded or drags others along is not free to be anything.
        (silent * 2 <= count).then_some(failing.len())
    }

    /// Edits that give this draw the case's other values, or what is next to those. Chance would
    /// never hit them, and they are where a comparison comes out the other way.
    fn related_values(&self, span: usize) -> Vec<Edit> {
        let trace = &self.trace;
        let own = choices_of(trace, span);
        let Some(position) = self.only_choice(span) else {
            let is_other_of_its_type = |&other: &usize| {
                let (this, that) = (trace.span(span), trace.span(other));
                (this.kind, this.label) == (that.kind, that.label)
                    && choices_of(trace, other) != own
            };
            let others = (0..trace.span_count()).filter(is_other_of_its_type).take(MOST_RELATED);
            return others.map_to_vec(|other| trace.copy(other, span));
        };
        let domain = trace.domain(position);
        let mut values = vec![own[0], domain.simplest()];
        let mut add = |value: Choice| {
            let value = domain.clamp(value);
            if values.len() < 2 + MOST_RELATED && !values.contains(&value) {
                values.push(value);
            }
        };
        (0..trace.len()).for_each(|at| add(trace.choice(at)));
        for at in 0..trace.len() {
            let number = trace.choice(at).as_int();
            for near in [Some(number.negated()), number.plus(Int::ONE), number.minus(Int::ONE)] {
                add(Choice::Int(near.unwrap_or(number)));
            }
        }
        values[2..].map_to_vec(|&value| trace.set(position, value))
    }

    /// `None` if the budget is spent.
    fn try_edit(&mut self, span: usize, edit: Edit, gaps: Gaps, reported: bool) -> Option<Trial> {
        if self.calls >= MOST_CALLS || self.started.elapsed() >= MOST_TIME {
            return None;
        }
        self.calls += 1;
        let plan = Plan::Replay(Arc::new(self.trace.script(vec![edit])), gaps);
        // As in shrinking, another value may leave a later range empty.
        let Ok(Replayed { ending, trace, entries, .. }) =
            self.run.executor.replay(Request { reported, ..Request::of_plan(plan) })
        else {
            return Some(Trial::SaysNothing);
        };
        Some(match ending {
            Ending::Quiet(Status::Valid) => Trial::Passes(entries),
            Ending::Quiet(_) => Trial::SaysNothing,
            Ending::Failed(fault)
                if !fault.is_like(&self.run.counterexamples[self.index].fault) =>
            {
                Trial::FailsElsewhere
            }
            Ending::Failed(_) => {
                self.alone_changed(span, &trace).map_or(Trial::SaysNothing, Trial::Fails)
            }
        })
    }

    /// The choices that `other` has in the place of `span`, if it has the same ones elsewhere.
    fn alone_changed(&self, span: usize, other: &Trace) -> Option<Vec<Choice>> {
        let (old, new) = (self.trace.choices(), other.choices());
        let positions = self.trace.span(span).choices;
        let rest = new.main.strip_prefix(&old.main[..positions.start])?;
        let changed = rest.strip_suffix(&old.main[positions.end..])?;
        let position = self.trace.children(0).position(|child| child == span)?;
        let is_that_draw = choices_of(other, other.children(0).nth(position)?) == changed;
        (is_that_draw && old.streams == new.streams).then(|| changed.to_vec())
    }
}

fn choices_of(trace: &Trace, span: usize) -> Vec<Choice> {
    trace.span(span).choices.map_to_vec(|at| trace.choice(at))
}
