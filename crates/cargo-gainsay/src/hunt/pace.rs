//! How long a test has been hunted and with what gain, which decides whose turn is next.

use std::time::Duration;

/// A test that has never reached new code gets this many times less than one that has just done so.
const MOST_ADVANTAGE: f64 = 16.0;

/// A turn starts by running the whole corpus, which a slow body takes long over. So turns may grow
/// within these bounds, to a quarter of the time so far.
const LONGEST_TURN: [Duration; 2] = [Duration::from_secs(30), Duration::from_secs(300)];

#[derive(Clone, Copy, Default)]
pub struct Pace {
    /// The time of its turns, with those that are running.
    given: Duration,
    /// The time of those that have ended, and how much of that has gone by since its last new edge.
    spent: Duration,
    fruitless: Duration,
}

impl Pace {
    pub fn longest_turn(&self) -> Duration {
        (self.spent / 4).clamp(LONGEST_TURN[0], LONGEST_TURN[1])
    }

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

    /// The test for which this is least goes next. Tests that are alike get equal time, and none starves.
    pub fn debt(&self) -> f64 {
        let fruitless_share = self.fruitless.as_secs_f64() / self.spent.as_secs_f64().max(1e-9);
        self.given.as_secs_f64() * MOST_ADVANTAGE.powf(fruitless_share)
    }
}
