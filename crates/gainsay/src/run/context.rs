//! All that a thread knows of the case that it is running.
//!
//! Functions such as `assume`, `note` and `Pool::add` are given no case, and the panic hook is given
//! none either. They find it here. This is the only thread-local state of a running case, so any
//! thread can run cases by entering a [`Scope`].

use super::crash_recorder::CrashCopy;
use super::signal::Signal;
use super::usage_error::UsageError;
use crate::concurrent::Schedulers;
use crate::report::transcript::Transcript;
use crate::stateful::Ledger;
use gainsay_engine::Site;
use gainsay_engine::trace::Place;
use std::backtrace::Backtrace;
use std::cell::{Cell, RefCell};

pub(crate) struct Context {
    /// It is read for every case, so it stands apart from what has to be borrowed.
    flags: Flags,
    property: RefCell<PropertyState>,
    // A property that runs inside another shares the rest with it.
    pub(crate) crash_copy: RefCell<CrashCopy>,
    pub(crate) ledger: Ledger,
    pub(crate) schedulers: Schedulers,
}

struct Flags {
    is_running: Cell<bool>,
    /// Whether the case may have left anything but its choices: in the log, or in the crash copy.
    has_logged: Cell<bool>,
    wants_events: Cell<bool>,
    /// Whether a generator is drawing from a stream of a case that another thread runs.
    is_guest: Cell<bool>,
}

#[derive(Debug, Default)]
struct PropertyState {
    log: CaseLog,
    transcript: Option<Transcript>,
    wants_backtrace: bool,
}

/// What has happened in the running case, beyond its draws.
#[derive(Debug, Default)]
pub(crate) struct CaseLog {
    /// The first one counts, even if the test catches the unwinding and goes on.
    pub(crate) interruption: Option<Interruption>,
    /// The latest `assume` that unwound. It stays when a state machine goes on after it.
    pub(crate) unwound_at: Option<Site>,
    /// Where the latest panic began.
    pub(crate) panic: Option<Place>,
    pub(crate) backtrace: Option<Backtrace>,
    /// Whether that panic is an inner property's, which failed though none of its cases did.
    pub(crate) is_inner_refusal: bool,
    pub(crate) missed_deadline: bool,
    pub(crate) signals: Vec<Signal>,
}

/// Why a case was ended from within.
#[derive(Debug)]
pub(crate) enum Interruption {
    Discarded(Site),
    Misused(UsageError),
}

/// The payload that an interrupted case unwinds with.
pub(crate) struct Interrupted;

thread_local! {
    static CONTEXT: Context = const {
        Context {
            flags: Flags {
                is_running: Cell::new(false),
                has_logged: Cell::new(false),
                wants_events: Cell::new(false),
                is_guest: Cell::new(false),
            },
            property: RefCell::new(PropertyState::IDLE),
            crash_copy: RefCell::new(CrashCopy::EMPTY),
            ledger: Ledger::new(),
            schedulers: Schedulers::new(),
        }
    };
}

impl PropertyState {
    const IDLE: PropertyState = PropertyState {
        log: CaseLog {
            interruption: None,
            unwound_at: None,
            panic: None,
            backtrace: None,
            is_inner_refusal: false,
            missed_deadline: false,
            signals: Vec::new(),
        },
        transcript: None,
        wants_backtrace: false,
    };
}

#[inline(always)]
pub(crate) fn with<T>(act: impl FnOnce(&Context) -> T) -> T {
    // Unlike `LocalKey::with`, it is inlined.
    let Ok(result) = CONTEXT.try_with(act) else {
        panic!("a case runs on a thread that is ending")
    };
    result
}

/// A flag is also read while the thread ends and its context is gone, by the panic hook for one.
#[inline]
fn is_set(flag: impl FnOnce(&Flags) -> &Cell<bool>) -> bool {
    matches!(CONTEXT.try_with(|context| flag(&context.flags).get()), Ok(true))
}

/// Makes this thread run a property until it is dropped, and then puts back the enclosing one.
pub(crate) struct Scope {
    was_running: bool,
    wanted_events: bool,
    outer: PropertyState,
}

impl Scope {
    pub(crate) fn enter() -> Scope {
        with(|Context { flags, property, .. }| Scope {
            was_running: flags.is_running.replace(true),
            wanted_events: flags.wants_events.take(),
            outer: property.take(),
        })
    }
}

impl Drop for Scope {
    fn drop(&mut self) {
        with(|Context { flags, property, .. }| {
            flags.is_running.set(self.was_running);
            // An inner property has cleared the flag, and may have added to the crash copy.
            flags.has_logged.set(self.was_running);
            flags.wants_events.set(self.wanted_events);
            property.replace(std::mem::take(&mut self.outer))
        });
    }
}

pub(crate) fn is_running() -> bool {
    is_set(|flags| &flags.is_running)
}

/// Whether `assume` has a case to discard: this thread's own, or one that it is a guest of.
pub(crate) fn can_discard() -> bool {
    is_running() || is_set(|flags| &flags.is_guest)
}

/// Says whether this thread is drawing for a case of another thread. Returns what it was.
pub(crate) fn set_guest(is_guest: bool) -> bool {
    with(|context| context.flags.is_guest.replace(is_guest))
}

#[inline]
pub(crate) fn wants_events() -> bool {
    is_set(|flags| &flags.wants_events)
}

pub(crate) fn want_events(wanted: bool) {
    with(|context| context.flags.wants_events.set(wanted));
}

pub(crate) fn transcript() -> Option<Transcript> {
    CONTEXT.try_with(|context| context.property.borrow().transcript.clone()).ok().flatten()
}

/// Returns the transcript that there was.
pub(crate) fn set_transcript(transcript: Option<Transcript>) -> Option<Transcript> {
    with(|context| std::mem::replace(&mut context.property.borrow_mut().transcript, transcript))
}

pub(crate) fn wants_backtrace() -> bool {
    with(|context| context.property.borrow().wants_backtrace)
}

pub(crate) fn want_backtrace(wanted: bool) {
    with(|context| context.property.borrow_mut().wants_backtrace = wanted);
}

pub(crate) fn log<T>(act: impl FnOnce(&mut CaseLog) -> T) -> T {
    with(|context| {
        context.flags.has_logged.set(true);
        act(&mut context.property.borrow_mut().log)
    })
}

#[inline(always)]
pub(crate) fn has_logged() -> bool {
    with(|context| context.flags.has_logged.get())
}

pub(crate) fn take_log() -> CaseLog {
    with(|context| {
        context.flags.has_logged.set(false);
        std::mem::take(&mut context.property.borrow_mut().log)
    })
}
