//! A hunt's counts, and their progress bar, which is drawn only on a terminal.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use gainsay_store::Key;
use indicatif::{ProgressBar, ProgressStyle};

use crate::exit::Result;
use crate::hunt_log::{Logged, SearchProgress};
use crate::output;
use crate::text::count;

#[derive(Default)]
pub struct Totals {
    pub properties: usize,
    pub cases: u64,
    pub failed: usize,
    /// The properties that began in some turn and did not pass in it.
    pub unpassed: HashSet<Key>,
    pub not_reached: usize,
    pub elapsed: Duration,
    /// For each property that was guided, the cases of all its turns and the most edges of any.
    pub guided: HashMap<Key, SearchProgress>,
    /// Those that have been shown.
    pub warnings: HashSet<String>,
}

impl Totals {
    /// Counts a turn that has ended.
    pub fn add(&mut self, log: &Logged) {
        self.cases += log.cases;
        self.unpassed.extend(log.unpassed());
        for (key, turn) in &log.progress {
            let total = self.guided.entry(*key).or_default();
            total.cases += turn.cases;
            total.edges = total.edges.max(turn.edges);
            total.last_new_edge = total.last_new_edge.max(turn.last_new_edge);
        }
    }
}

pub struct Progress(ProgressBar);

fn milliseconds(duration: Duration) -> u64 {
    duration.as_millis().try_into().unwrap_or(u64::MAX)
}

impl Progress {
    pub fn new(time: Duration) -> Self {
        let style =
            ProgressStyle::with_template("     Hunting [{bar:28}] {elapsed_precise} {wide_msg}")
                .expect("the template is well formed")
                .progress_chars("=> ");
        Self(ProgressBar::new(milliseconds(time)).with_style(style))
    }

    pub fn show(&self, totals: &Totals) {
        let properties = count(totals.properties, "property");
        self.0
            .set_message(format!("{properties}, {} cases, {} failed", totals.cases, totals.failed));
        self.0.set_position(milliseconds(totals.elapsed));
    }

    /// Prints above the bar.
    pub fn print(&self, text: &str) -> Result<()> {
        self.0.suspend(|| output::print(text))
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.0.finish_and_clear();
    }
}
