//! A schedule as choices: which task or thread takes each step.
//!
//! Where more than one can run, they are put in a ring by number and one choice picks among them,
//! counting from the one that ran last. So the simplest schedule never switches until it has to.
//! This, with [`LONGEST_TURN`] and [`DRAWN_STEPS`], is part of the stored format.

mod turns;

pub(crate) use turns::Worker;

use crate::{Source, note};
use gainsay_engine::tape::Stream;
use gainsay_engine::{Site, Tape};
use turns::Turns;

/// A run that takes more steps is reported as a livelock.
const MOST_STEPS: usize = 100_000;

/// Later steps take the simplest choice unrecorded, which keeps a livelock small enough to shrink.
const DRAWN_STEPS: usize = 10_000;

/// After this many steps in a row the simplest choice is to switch, so that a loop that waits for
/// another task ends.
const LONGEST_TURN: usize = 100;

/// A case switches at one step in this many. Some races need switches close together, and others
/// need one task to get far ahead.
const SWITCH_ODDS: [usize; 8] = [2, 2, 3, 4, 8, 16, 64, 256];

/// The task or thread that ran last, as it stands now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pause {
    /// It goes on if it can, unless it is preempted here.
    Preemptible(Option<Site>),
    /// It asks that another run.
    #[cfg_attr(not(feature = "shuttle_0_9"), allow(dead_code, reason = "only threads ask"))]
    GivingWay,
    /// It has failed, so the step is no part of the case.
    #[cfg_attr(not(feature = "shuttle_0_9"), allow(dead_code, reason = "tasks unwind in one step"))]
    Failing,
}

/// Decides the steps of one run, and adds them to the report when it is dropped.
#[derive(Debug)]
pub(crate) struct Schedule {
    stream: Stream,
    site: Site,
    switch_odds: usize,
    last: usize,
    /// How many steps in a row `last` has taken.
    turn_length: usize,
    steps: usize,
    /// Kept only in a replay that is reported.
    turns: Option<Turns>,
}

/// Draws from a stream of the running case.
pub(crate) fn with_tape<T>(stream: &Stream, draw: impl FnOnce(&mut Tape) -> T) -> T {
    draw(stream.lock().as_mut().expect("a run borrows its case, which so cannot have ended"))
}

impl Schedule {
    /// `noun` is what the report calls those that take steps. Number 0 is called `main`.
    pub(crate) fn new(source: &mut Source, noun: &'static str, site: Site) -> Schedule {
        let stream = source.tape.stream("schedule");
        let switch_odds = with_tape(&stream, |tape| {
            tape.untie();
            SWITCH_ODDS[tape.random_below(SWITCH_ODDS.len())]
        });
        let turns = source.transcript.is_some().then(|| Turns::new(noun));
        Schedule { stream, site, switch_odds, last: 0, turn_length: 0, steps: 0, turns }
    }

    /// Who takes the next step. `runnable` is in ascending order and not empty. Those in `dozing`
    /// may wake for no reason, but never in the simplest schedule.
    pub(crate) fn next(&mut self, runnable: &[usize], dozing: &[usize], pause: Pause) -> usize {
        let gives_way = pause == Pause::GivingWay || self.turn_length >= LONGEST_TURN;
        let first = runnable.partition_point(|&id| id < self.last + usize::from(gives_way));
        let could_go_on = runnable.get(first) == Some(&self.last);
        let count = runnable.len() + dozing.len();
        let is_drawn = count > 1 && pause != Pause::Failing && self.steps < DRAWN_STEPS;
        let index = if is_drawn { self.draw(count, could_go_on) } else { 0 };
        let next = match index.checked_sub(runnable.len()) {
            Some(index) => dozing[index],
            None => runnable[(first + index) % runnable.len()],
        };
        if let (Some(turns), false) = (&mut self.turns, pause == Pause::Failing) {
            if let (true, Pause::Preemptible(site)) = (could_go_on && next != self.last, pause) {
                turns.preempt(site);
            }
            turns.step(next);
        }
        self.turn_length = if next == self.last { self.turn_length + 1 } else { 1 };
        self.last = next;
        self.steps += 1;
        next
    }

    fn draw(&self, count: usize, could_go_on: bool) -> usize {
        with_tape(&self.stream, |tape| {
            let suggested = match could_go_on {
                true if tape.random_below(self.switch_odds) > 0 => 0,
                true => 1 + tape.random_below(count - 1),
                false => tape.random_below(count),
            };
            tape.enter(std::any::type_name::<Schedule>, self.site);
            let index = tape.pick_suggested(count, 0, suggested);
            tape.leave();
            index
        })
    }

    /// The message of a livelock, once the run has had all its steps.
    pub(crate) fn livelock(&self) -> Option<String> {
        (self.steps >= MOST_STEPS).then(|| {
            format!(
                "livelock: still running after {MOST_STEPS} steps. If that much work is meant, \
                 draw less of it."
            )
        })
    }
}

impl Drop for Schedule {
    fn drop(&mut self) {
        self.turns.iter().for_each(note);
    }
}
