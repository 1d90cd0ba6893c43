//! What the search of a guided hunt tells the world while it runs, and hears from it.
//!
//! Every two seconds it stores what its corpus has gained, takes in what other workers have stored,
//! and logs its progress. Before each case it writes down that case's plan, so that if the process
//! dies, the hunt can run the same case again in isolation.

use crate::property::identity::Identity;
use crate::property::settings::{Role, Settings};
use crate::run::database::{DatabaseView, StoredCorpus};
use crate::run::hunt_log::{self, Progress};
use gainsay_coverage::{HAS_HOOKS, Listener, MappedFile};
use gainsay_engine::search::Search;
use gainsay_engine::{Tape, wire};
use std::time::{Duration, SystemTime};
use std::{env, fs};

const EXCHANGE_INTERVAL: Duration = Duration::from_secs(2);

/// The file to write the running case's plan in, and the file of a plan to run first.
const RUNNING_CASE: &str = "GAINSAY_HUNT_RUNNING_CASE";
const FIRST_CASE: &str = "GAINSAY_HUNT_FIRST_CASE";

#[derive(Debug)]
pub(crate) struct Hunt {
    identity: Identity,
    database: DatabaseView,
    stored: StoredCorpus,
    /// Counted from the start of the search.
    next_exchange: Duration,
    /// How many edges the search had reached when it was last looked at. It is `None` while the search
    /// runs the stored corpus, whose edges are not new.
    edges: Option<usize>,
    last_new_edge: Option<SystemTime>,
    running_case: Option<MappedFile>,
    plan: Vec<u8>,
}

impl Hunt {
    /// `None` unless this is the build of a guided hunt, and the run is one that it gives time to.
    pub(crate) fn of(
        identity: &Identity,
        settings: &Settings,
        database: &DatabaseView,
    ) -> Option<Hunt> {
        let is_hunted = settings.role != Role::Nested && settings.budget.cases.is_none();
        (HAS_HOOKS && is_hunted).then(|| Hunt {
            identity: identity.clone(),
            database: database.clone(),
            stored: StoredCorpus::default(),
            next_exchange: EXCHANGE_INTERVAL,
            edges: None,
            last_new_edge: None,
            running_case: None,
            plan: Vec::new(),
        })
    }

    /// Has `search` go on from the stored corpus. `None` if another thread's search has the hooks.
    pub(super) fn begin(&mut self, search: &mut Search) -> Option<Listener> {
        let listener = Listener::new()?;
        search.hear_coverage(self.database.is_on());
        self.database.read_corpus(&mut self.stored, search);
        self.database.borrow_corpus(&self.identity, &self.stored, search);
        self.running_case = env::var_os(RUNNING_CASE).and_then(|file| MappedFile::open(file).ok());
        if let Some(file) = env::var_os(FIRST_CASE).and_then(|file| fs::read(file).ok())
            && let Some(Ok(plan)) = MappedFile::contents(&file).map(wire::read_plan)
        {
            search.run_first(plan);
        }
        Some(listener)
    }

    /// Call it when `tape` has begun a case.
    #[inline]
    pub(super) fn before_case(&mut self, tape: &Tape) {
        if let Some(file) = &mut self.running_case {
            self.plan.clear();
            wire::write_plan(&tape.plan(), &mut self.plan);
            file.set(&self.plan);
        }
    }

    /// Call it after each case. Returns whether an [exchange](Hunt::exchange) is due.
    #[inline]
    pub(super) fn after_case(&mut self, search: &Search, elapsed: Duration) -> bool {
        if self.edges.is_some_and(|known| known < search.edges()) {
            self.last_new_edge = Some(SystemTime::now());
        }
        if self.edges.is_some() || search.has_calibrated_all() {
            self.edges = Some(search.edges());
        }
        let is_due = elapsed >= self.next_exchange;
        if is_due {
            self.next_exchange = elapsed + EXCHANGE_INTERVAL;
        }
        is_due
    }

    pub(super) fn exchange(&mut self, search: &mut Search) {
        self.save(search);
        self.database.read_corpus(&mut self.stored, search);
    }

    pub(super) fn save(&mut self, search: &Search) {
        // If the process dies now, that is no case's doing.
        self.running_case.iter_mut().for_each(|file| file.set(&[]));
        self.database.write_corpus(&mut self.stored, search);
        let (cases, edges) = (search.tally.valid, search.edges());
        let progress = Progress { cases, edges, last_new_edge: self.last_new_edge };
        hunt_log::progress(&self.identity, progress);
        if self.edges.is_none() {
            hunt_log::behind(&self.identity);
        }
        if let Some(warning) = self.database.warning.take() {
            hunt_log::warning(&self.identity, &warning.text);
        }
    }
}
