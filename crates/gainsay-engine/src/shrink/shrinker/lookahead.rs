//! Foresees the next candidates, so that an oracle with several threads can run them at once.
//!
//! A pass asks for one candidate at a time, and what it asks for next depends on the answer. But most
//! candidates pass. So a second shrinker *speculates*: it runs nothing, and takes each new candidate
//! to pass. To get to where the real one is, it follows the *trail* of what has happened since the
//! present pass began.
//!
//! The real shrinker decides as it would without that, and so ends at the same case. A wrong guess
//! only wastes calls.

use super::{Shrinker, Tried};
use crate::shrink::memory::ScriptHash;
use crate::shrink::schedule::PassSchedule;
use crate::{Choice, Item, Script, Stopwatch, Trace};
use std::sync::Arc;
use std::time::Duration;
use std::{mem, vec};

/// A trail is given up once its steps times the size of the case come to this.
const LONGEST_TRAIL: usize = 1 << 20;

/// Speculation may take this long, and beyond that one part in [`TIME_SHARE`] of the whole shrinking.
/// It takes more only where the test is so fast that threads cannot help it.
const FREE_TIME: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 4;

/// What the real shrinker keeps in order to look ahead.
pub(super) struct Lookahead {
    trail: Option<Trail>,
    /// The candidates that have run ahead since the last improvement.
    foreseen: Vec<ScriptHash>,
    started: Stopwatch,
    spent: Duration,
}

struct Trail {
    schedule: PassSchedule,
    searched: Vec<(&'static str, Choice, bool)>,
    start: Snapshot,
    /// What came of each candidate, and where that left the shrinker.
    steps: Vec<(Tried, Snapshot)>,
}

#[derive(Clone)]
struct Snapshot {
    best: Arc<Trace>,
    improvements: u64,
    calls_in_vain: usize,
}

pub(super) struct Speculation {
    steps: vec::IntoIter<(Tried, Snapshot)>,
    foreseen: Vec<ScriptHash>,
    candidates: Vec<Arc<Script>>,
    wanted: usize,
}

impl Lookahead {
    pub(super) fn new() -> Lookahead {
        let (started, spent) = (Stopwatch::start(), Duration::ZERO);
        Lookahead { trail: None, foreseen: Vec::new(), started, spent }
    }
}

impl Shrinker<'_> {
    fn snapshot(&self) -> Snapshot {
        let Shrinker { improvements, calls_in_vain, .. } = *self;
        Snapshot { best: self.best(), improvements, calls_in_vain }
    }

    /// Call it before each pass.
    pub(in crate::shrink) fn begin_trail(&mut self, schedule: &PassSchedule) {
        let is_wanted = self.speculation.is_none() && self.oracle.width() > 1;
        self.lookahead.trail = is_wanted.then(|| Trail {
            schedule: schedule.clone(),
            searched: self.searched.clone(),
            start: self.snapshot(),
            steps: Vec::new(),
        });
    }

    pub(super) fn extend_trail(&mut self, tried: Tried) {
        let Some(mut trail) = self.lookahead.trail.take() else { return };
        if tried == Tried::Better {
            self.lookahead.foreseen.clear();
        }
        trail.steps.push((tried, self.snapshot()));
        let length = trail.steps.len().saturating_mul(trail.start.best.len());
        self.lookahead.trail = (length < LONGEST_TRAIL).then_some(trail);
    }

    /// Has the oracle run the next candidate, which is new, with those that are likely to follow it.
    pub(super) fn look_ahead(&mut self, next: ScriptHash) {
        let Lookahead { trail: Some(trail), foreseen, started, spent } = &mut self.lookahead else {
            return;
        };
        if foreseen.contains(&next) || *spent > FREE_TIME + started.elapsed() / TIME_SHARE {
            return;
        }
        let (stopwatch, wanted) = (Stopwatch::start(), self.oracle.width());
        let steps = trail.steps.clone().into_iter();
        let speculation =
            Speculation { steps, foreseen: mem::take(foreseen), candidates: Vec::new(), wanted };
        let mut second = Shrinker {
            speculation: Some(speculation),
            improvements: trail.start.improvements,
            searched: trail.searched.clone(),
            ..Shrinker::of(trail.start.best.clone(), mem::take(&mut self.memory), self.oracle)
        };
        trail.schedule.clone().run(&mut second);
        let Shrinker { memory, speculation: Some(speculation), .. } = second else { return };
        (self.memory, *foreseen) = (memory, speculation.foreseen);
        *spent += stopwatch.elapsed();
        self.oracle.run_ahead(speculation.candidates);
    }

    /// What came of a candidate on the trail. `None` past its end, and for the real shrinker.
    pub(super) fn retrace(&mut self) -> Option<Tried> {
        let (tried, snapshot) = self.speculation.as_mut()?.steps.next()?;
        if tried == Tried::Better {
            self.repeated.take();
        }
        Snapshot {
            best: self.best,
            improvements: self.improvements,
            calls_in_vain: self.calls_in_vain,
        } = snapshot;
        Some(tried)
    }

    /// What a speculating shrinker takes a new candidate to do. `None` for the real shrinker.
    pub(super) fn guess(&mut self, script: &Arc<Script>, hash: ScriptHash) -> Option<Tried> {
        let speculation = self.speculation.as_mut()?;
        if !speculation.foreseen.contains(&hash) {
            speculation.foreseen.push(hash);
            speculation.candidates.push(script.clone());
        }
        self.is_stopped = speculation.candidates.len() >= speculation.wanted;
        self.calls_in_vain += 1;
        let choices = script.items.iter().filter(|item| matches!(item, Item::Choice(_)));
        Some(Tried::Passes(choices.count()))
    }
}
