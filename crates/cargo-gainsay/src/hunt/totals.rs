//! A hunt's counts, in all and for each property.

use std::collections::{BTreeMap, HashSet};
use std::time::{Duration, SystemTime};

use gainsay_store::{Key, Property};

use crate::hunt_log::{Logged, SearchProgress};

#[derive(Clone, Default)]
pub struct Totals {
    /// For each property, the cases of all its turns and the most edges of any.
    pub properties: BTreeMap<Key, (Property, SearchProgress)>,
    pub failed: usize,
    /// The properties that began in some turn and did not pass in it.
    pub unpassed: HashSet<Key>,
    /// Those of them that the turn failed for. The others were only stopped.
    pub failing: HashSet<Key>,
    pub not_reached: usize,
    pub elapsed: Duration,
}

impl Totals {
    /// Counts a turn. Returns when it last reached an edge that no turn had, if it did.
    pub fn add(&mut self, log: &Logged) -> Option<SystemTime> {
        self.unpassed.extend(log.unpassed());
        for property in &log.begun {
            let unseen = || (property.clone(), SearchProgress::default());
            self.properties.entry(property.key).or_insert_with(unseen);
        }
        let mut last_new_edge = None;
        for (key, (_, total)) in &mut self.properties {
            let Some(turn) = log.progress_of(key) else { continue };
            total.cases += turn.cases;
            // Each turn finds anew what was unfit to store, and that is no news.
            if turn.edges > total.edges {
                total.edges = turn.edges;
                total.last_new_edge = total.last_new_edge.max(turn.last_new_edge);
                last_new_edge = last_new_edge.max(turn.last_new_edge);
            }
        }
        last_new_edge
    }

    pub fn progress(&self) -> impl Iterator<Item = &SearchProgress> {
        self.properties.values().map(|(_, progress)| progress)
    }

    pub fn cases(&self) -> u64 {
        self.progress().map(|it| it.cases).sum()
    }
}
