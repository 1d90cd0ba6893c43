//! How long a test has been hunted and with what gain, which decides whose turn is next and how long.
//!
//! Each test is due a part of the hunt's time, by its *weight*. That is 1 for a test that has just
//! reached new code, and falls with the share of its time that has gone by since.

use std::time::Duration;

/// The weight of a test that has never reached new code.
const LEAST_WEIGHT: f64 = 1.0 / 16.0;

/// A turn starts by running the whole corpus, so turns should be few. But weights change only between
/// them. So where tests vie for cores, a turn is up to this many times as long as all before it.
const GROWTH: u32 = 3;

/// The bounds of the longest turn, which is a quarter of the time so far, for a slow body's sake.
const LONGEST_TURN: [Duration; 2] = [Duration::from_secs(30), Duration::from_secs(300)];

#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// The time of its turns, with all of those that are running.
    given: Duration,
    /// The time of those that have ended, and how much of that has gone by since its last new edge.
    spent: Duration,
    fruitless: Duration,
}

impl Pace {
    pub fn begin_turn(&mut self, planned: Duration) {
        self.given += planned;
    }

    /// `since_new_edge` is how long ago the turn last reached an edge that no other had.
    pub fn end_turn(
        &mut self,
        planned: Duration,
        took: Duration,
        since_new_edge: Option<Duration>,
    ) {
        self.given = self.given.saturating_sub(planned) + took;
        self.spent += took;
        self.fruitless = since_new_edge.map_or(self.fruitless + took, |since| since.min(took));
    }

    /// The test for which this is least goes next.
    pub fn lead(&self) -> f64 {
        self.given.as_secs_f64() / self.weight()
    }

    /// How long its next turn should be. `all` have it among them, and have this much time on `cores`
    /// cores still to be given out.
    pub fn next_turn(&self, all: &[Pace], free: Duration, cores: usize) -> Duration {
        let whole = all.iter().map(|it| it.given.as_secs_f64()).sum::<f64>() + free.as_secs_f64();
        let part = whole * self.weight() / all.iter().map(Pace::weight).sum::<f64>();
        let due = (part - self.given.as_secs_f64()).max(0.0);
        let mut longest = (self.spent / 4).clamp(LONGEST_TURN[0], LONGEST_TURN[1]);
        if all.len() > cores {
            longest = longest.min(self.spent * GROWTH);
        }
        // A short rest would take a turn of its own.
        let takes_the_rest = due < 1.25 * longest.as_secs_f64();
        if takes_the_rest { Duration::from_secs_f64(due) } else { longest }
    }

    fn weight(&self) -> f64 {
        LEAST_WEIGHT.powf(self.fruitless.as_secs_f64() / self.spent.as_secs_f64().max(1e-9))
    }
}
