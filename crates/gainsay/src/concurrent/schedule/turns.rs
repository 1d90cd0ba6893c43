//! The line of the report that shows a schedule.

use gainsay_engine::Site;
use gainsay_engine::vecs::ToVec;
use std::fmt::{self, Display, Formatter};

/// Of a longer schedule, this many turns at each end are shown.
const SHOWN_AT_EACH_END: usize = 10;

/// The name of a task or a thread.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Worker {
    pub(crate) noun: &'static str,
    pub(crate) number: usize,
}

impl Display for Worker {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.number {
            0 => f.write_str("main"),
            number => write!(f, "{} {number}", self.noun),
        }
    }
}

/// The steps that one worker takes in a row.
#[derive(Debug)]
struct Turn {
    worker: Worker,
    steps: usize,
    is_preempted: bool,
    /// Where it was preempted, if that is known.
    site: Option<Site>,
}

impl Display for Turn {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.worker)?;
        match (self.is_preempted, self.site) {
            (false, _) => Ok(()),
            (true, Some(site)) => write!(f, " (preempted at {}:{})", site.file(), site.line()),
            (true, None) => write!(f, " (preempted after step {})", self.steps),
        }
    }
}

#[derive(Debug)]
pub(super) struct Turns {
    noun: &'static str,
    turns: Vec<Turn>,
}

impl Turns {
    pub(super) fn new(noun: &'static str) -> Turns {
        Turns { noun, turns: Vec::new() }
    }

    pub(super) fn step(&mut self, number: usize) {
        match self.turns.last_mut() {
            Some(turn) if turn.worker.number == number => turn.steps += 1,
            _ => {
                let worker = Worker { noun: self.noun, number };
                self.turns.push(Turn { worker, steps: 1, is_preempted: false, site: None });
            }
        }
    }

    pub(super) fn preempt(&mut self, site: Option<Site>) {
        if let Some(turn) = self.turns.last_mut() {
            (turn.is_preempted, turn.site) = (true, site);
        }
    }
}

impl Display for Turns {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let mut turns = self.turns.iter().map_to_vec(Turn::to_string);
        let hidden = SHOWN_AT_EACH_END..turns.len().saturating_sub(SHOWN_AT_EACH_END);
        if hidden.len() > 1 {
            let gap = format!("({} more turns)", hidden.len());
            turns = [&turns[..hidden.start], &[gap], &turns[hidden.end..]].concat();
        }
        write!(f, "schedule = {}", turns.join(", "))
    }
}
