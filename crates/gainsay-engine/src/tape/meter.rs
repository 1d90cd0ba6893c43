//! What the health checks want to know of the generators: their filters, machines and time.

use crate::{Site, Stopwatch};
use std::time::Duration;

/// How one filter has fared over a run.
#[derive(Clone, Copy, Debug)]
pub struct FilterCount {
    /// Where the filter is.
    pub site: Site,
    /// How many values it was given.
    pub attempts: u64,
    /// How many of them it rejected.
    pub rejected: u64,
}

/// Whether a state machine that was to take steps has ever taken one.
#[derive(Clone, Copy, Debug)]
pub struct MachineUse {
    /// The name of its type.
    pub name: &'static str,
    /// Whether a rule has been called in any case.
    pub has_stepped: bool,
}

#[derive(Debug, Default)]
pub(super) struct Meter {
    pub(super) filters: Vec<FilterCount>,
    pub(super) machines: Vec<MachineUse>,
    /// The time in the outermost draws that have ended, and that of the present one.
    timing: Option<(Duration, Stopwatch)>,
}

impl Meter {
    pub(super) fn add(&mut self, more: FilterCount) {
        let is_same = |site: Site| std::ptr::eq(site, more.site) || site == more.site;
        match self.filters.iter_mut().find(|count| is_same(count.site)) {
            Some(count) => {
                count.attempts += more.attempts;
                count.rejected += more.rejected;
            }
            None => self.filters.push(more),
        }
    }

    pub(super) fn add_machine(&mut self, more: MachineUse) {
        match self.machines.iter_mut().find(|known| known.name == more.name) {
            Some(known) => known.has_stepped |= more.has_stepped,
            None => self.machines.push(more),
        }
    }

    pub(super) fn is_timing(&self) -> bool {
        self.timing.is_some()
    }

    /// Returns the time measured so far.
    pub(super) fn restart_timing(&mut self, on: bool) -> Duration {
        let restarted = on.then(|| (Duration::ZERO, Stopwatch::start()));
        std::mem::replace(&mut self.timing, restarted).map_or(Duration::ZERO, |(total, _)| total)
    }

    #[inline]
    pub(super) fn begin_outermost_draw(&mut self) {
        if let Some((_, draw)) = &mut self.timing {
            *draw = Stopwatch::start();
        }
    }

    #[inline]
    pub(super) fn end_outermost_draw(&mut self) {
        if let Some((total, draw)) = &mut self.timing {
            *total += draw.elapsed();
        }
    }
}
