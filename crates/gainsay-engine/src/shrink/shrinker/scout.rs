//! Foresees the next candidates, so that an oracle with several threads can run them at once.
//!
//! A pass asks for one candidate at a time, and what it asks for next depends on the answer. But most
//! candidates pass. So a *scout* goes ahead: a second shrinker, which runs nothing and takes each new
//! candidate to pass. To get to where the real one is, it follows the *trail* of what has happened
//! since the present pass began.
//!
//! The real shrinker decides as it would without a scout, and so ends at the same case. A wrong guess
//! only wastes calls.

use super::{Shrinker, Tried};
use crate::shrink::memory::Fingerprint;
use crate::shrink::schedule::Schedule;
use crate::{Choice, Item, Script, Stopwatch, Trace};
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;
use std::{mem, vec};

/// A trail is given up once its steps times the size of the case come to this.
const LONGEST_TRAIL: usize = 1 << 20;

/// Scouts may take this long, and beyond that one part in [`TIME_SHARE`] of the whole shrinking.
/// They take more only where the test is so fast that threads cannot help it.
const FREE_TIME: Duration = Duration::from_secs(1);
const TIME_SHARE: u32 = 4;

/// What the real shrinker keeps for its scouts.
pub(super) struct Lookahead {
    trail: Option<Trail>,
    /// The candidates that have run ahead since the last improvement.
    foreseen: HashSet<Fingerprint>,
    started: Stopwatch,
    spent: Duration,
}

struct Trail {
    schedule: Schedule,
    searched: HashSet<(&'static str, Choice, bool)>,
    start: Standing,
    /// What came of each candidate, and where that left the shrinker.
    steps: Vec<(Tried, Standing)>,
}

#[derive(Clone)]
struct Standing {
    best: Arc<Trace>,
    improvements: u64,
    calls_in_vain: usize,
}

pub(super) struct Scout {
    steps: vec::IntoIter<(Tried, Standing)>,
    foreseen: HashSet<Fingerprint>,
    candidates: Vec<Arc<Script>>,
    wanted: usize,
}

impl Lookahead {
    pub(super) fn new() -> Lookahead {
        let (started, spent) = (Stopwatch::start(), Duration::ZERO);
        Lookahead { trail: None, foreseen: HashSet::new(), started, spent }
    }
}

impl Shrinker<'_> {
    fn standing(&self) -> Standing {
        let Shrinker { improvements, calls_in_vain, .. } = *self;
        Standing { best: self.best(), improvements, calls_in_vain }
    }

    /// Call it before each pass.
    pub(in crate::shrink) fn begin_trail(&mut self, schedule: &Schedule) {
        let is_wanted = self.scout.is_none() && self.oracle.width() > 1;
        self.lookahead.trail = is_wanted.then(|| Trail {
            schedule: schedule.clone(),
            searched: self.searched.clone(),
            start: self.standing(),
            steps: Vec::new(),
        });
    }

    pub(super) fn extend_trail(&mut self, tried: Tried) {
        let Some(mut trail) = self.lookahead.trail.take() else { return };
        if tried == Tried::Better {
            self.lookahead.foreseen.clear();
        }
        trail.steps.push((tried, self.standing()));
        let length = trail.steps.len().saturating_mul(trail.start.best.len());
        self.lookahead.trail = (length < LONGEST_TRAIL).then_some(trail);
    }

    /// Has the oracle run the next candidate, which is new, with those that are likely to follow it.
    pub(super) fn look_ahead(&mut self, next: Fingerprint) {
        let Lookahead { trail: Some(trail), foreseen, started, spent } = &mut self.lookahead else {
            return;
        };
        if foreseen.contains(&next) || *spent > FREE_TIME + started.elapsed() / TIME_SHARE {
            return;
        }
        let (stopwatch, wanted) = (Stopwatch::start(), self.oracle.width());
        let steps = trail.steps.clone().into_iter();
        let scout = Scout { steps, foreseen: mem::take(foreseen), candidates: Vec::new(), wanted };
        let mut second = Shrinker {
            scout: Some(scout),
            improvements: trail.start.improvements,
            searched: trail.searched.clone(),
            ..Shrinker::of(trail.start.best.clone(), mem::take(&mut self.memory), self.oracle)
        };
        trail.schedule.clone().run(&mut second);
        let Shrinker { memory, scout: Some(scout), .. } = second else { return };
        (self.memory, *foreseen) = (memory, scout.foreseen);
        *spent += stopwatch.elapsed();
        self.oracle.run_ahead(scout.candidates);
    }

    /// What came of a candidate on the trail. `None` past its end, and for the real shrinker.
    pub(super) fn retrace(&mut self) -> Option<Tried> {
        let (tried, standing) = self.scout.as_mut()?.steps.next()?;
        if tried == Tried::Better {
            self.repeated.take();
        }
        Standing {
            best: self.best,
            improvements: self.improvements,
            calls_in_vain: self.calls_in_vain,
        } = standing;
        Some(tried)
    }

    /// What a scout takes a new candidate to do. `None` for the real shrinker.
    pub(super) fn guess(
        &mut self,
        script: &Arc<Script>,
        fingerprint: Fingerprint,
    ) -> Option<Tried> {
        let scout = self.scout.as_mut()?;
        if scout.foreseen.insert(fingerprint) {
            scout.candidates.push(script.clone());
        }
        self.is_stopped = scout.candidates.len() >= scout.wanted;
        self.calls_in_vain += 1;
        let choices = script.items.iter().filter(|item| matches!(item, Item::Choice(_)));
        Some(Tried::Passes(choices.count()))
    }
}
