//! Runs several cases of one property at once.
//!
//! The property's own thread still picks every case and takes every result, in an order that no
//! timing changes. In between, a case is a [job](job) in the queue of the [pool](pool). *Workers*
//! take jobs from there, and so does the property's own thread whenever it would have to wait. So a
//! run is the same however many workers it gets.
//!
//! | Module | Job |
//! |---|---|
//! | [`window`] | the cases that are out, and the order in which they come back |
//! | [`pool`], [`job`] | the queue and its workers, and one case on its way through them |
//! | [`cores`] | what `auto` comes to, and when a worker gives way to other tests |
//! | [`interference`] | finds out whether a failure needs other cases beside it |

pub(crate) mod cores;
mod interference;
mod job;
mod pool;
mod window;

pub(crate) use job::{Observed, WhatToObserve};
pub(crate) use pool::WorkerPool;
pub(crate) use window::{FinishedCase, Window};

use super::Body;
use crate::Warning;
use crate::property::identity::Identity;
use crate::property::settings::{Layer, Settings, Threads};
use gainsay_engine::tape::stack;
use pool::Worker;
use std::thread;

/// A main thread may have a stack without a limit.
const LARGEST_STACK: usize = 1 << 30;

/// Makes a property's body on the calling thread, and lends it once. A body need not be `Send`.
pub type BodyMaker<'a> = &'a (dyn Fn(&mut dyn FnMut(Body<'_>)) + Sync);

/// Starts a thread for a worker.
pub(crate) type SpawnWorker<'a> = &'a dyn Fn(Worker);

/// Calls `run`, and waits for the workers that it spawns.
pub(crate) fn with_workers<T>(
    make_body: BodyMaker<'_>,
    mut run: impl FnMut(SpawnWorker<'_>) -> T,
) -> T {
    let mut result = None;
    in_scope(make_body, &mut |spawn_worker| result = Some(run(spawn_worker)));
    result.expect("a scope calls its function")
}

/// It is not generic, since each kind of thread is much code to compile.
fn in_scope(make_body: BodyMaker<'_>, run: &mut dyn FnMut(SpawnWorker<'_>)) {
    thread::scope(|scope| {
        run(&|worker: Worker| {
            // If the system has no thread to give, the others take its jobs.
            let _ = like_this_thread()
                .spawn_scoped(scope, move || make_body(&mut |body| worker.work(body)));
        });
    });
}

/// A case should not be able to tell which thread has it. libtest's capture of output is passed on
/// by itself.
fn like_this_thread() -> thread::Builder {
    let mut builder = thread::Builder::new();
    if let Some(name) = thread::current().name() {
        builder = builder.name(name.to_owned());
    }
    match stack::size() {
        Some(size) => builder.stack_size(size.min(LARGEST_STACK)),
        None => builder,
    }
}

/// For a body that cannot be shared. Only the property's own `threads` is worth a warning, since a
/// profile and a variable speak to all properties.
pub(super) fn keep_to_one(
    settings: &mut Settings,
    layer: &Layer,
    identity: &Identity,
) -> Option<Warning> {
    (settings.threads, settings.shares_cores) = (1, false);
    layer.threads.filter(|&threads| threads != Threads::ONE)?;
    let text = format!(
        "`{}` ran on one thread, since `check`, `run` and `find` take a closure that cannot be \
         shared.\n  at {}\n  Call `check_shared` or `run_shared`, or leave out `threads`.",
        identity.title(),
        identity.site
    );
    Some(Warning::at(identity.site, text))
}
