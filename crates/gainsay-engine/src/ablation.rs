//! Lets a benchmark switch off one shrink pass or search rule, to measure what it is worth.
//!
//! Without the `ablation` feature, which only the benchmarks turn on, `is_on` is a constant.

use std::cell::RefCell;

/// Whether this build can switch anything off.
pub const IS_AVAILABLE: bool = cfg!(feature = "ablation");

enum Experiment {
    None,
    /// Everything is on, and the names that are asked about are collected.
    Listing(Vec<&'static str>),
    Without(&'static str),
}

thread_local!(static EXPERIMENT: RefCell<Experiment> = const { RefCell::new(Experiment::None) });

/// Whether the pass or rule called `name` applies.
#[inline(always)]
pub(crate) fn is_on(name: &'static str) -> bool {
    !IS_AVAILABLE || is_on_in_experiment(name)
}

fn is_on_in_experiment(name: &'static str) -> bool {
    EXPERIMENT.with_borrow_mut(|experiment| match experiment {
        Experiment::Without(off) => *off != name,
        Experiment::Listing(names) if !names.contains(&name) => {
            names.push(name);
            true
        }
        Experiment::Listing(_) | Experiment::None => true,
    })
}

/// The passes and rules that `work` comes to, in the order in which it first does.
pub fn names_met_in(work: impl FnOnce()) -> Vec<&'static str> {
    EXPERIMENT.set(Experiment::Listing(Vec::new()));
    work();
    match EXPERIMENT.replace(Experiment::None) {
        Experiment::Listing(names) => names,
        _ => Vec::new(),
    }
}

/// Does `work` on this thread with the pass or rule called `name` switched off.
pub fn without<T>(name: &'static str, work: impl FnOnce() -> T) -> T {
    EXPERIMENT.set(Experiment::Without(name));
    let result = work();
    EXPERIMENT.set(Experiment::None);
    result
}
