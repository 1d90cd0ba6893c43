//! The panic hook: silent on a thread that runs a property, and as it was on any other.

use super::{context, crash_recorder};
use gainsay_engine::trace::Place;
use gainsay_engine::vecs::ToVec;
use std::any::Any;
use std::backtrace::{Backtrace, BacktraceStatus};
use std::fmt::Display;
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;

/// Installs the hook, once for the process.
pub(crate) fn install_hook() {
    static INSTALLED: Once = Once::new();
    // A thread that is unwinding may not set a hook.
    if std::thread::panicking() {
        return;
    }
    INSTALLED.call_once(put_hook_in_front);
}

/// Chains the hook to the present one, which may be another library's that was installed after it.
pub(crate) fn put_hook_in_front() {
    let previous = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        if !context::is_running() {
            previous(info);
        } else if will_abort(info) {
            record(info);
            crash_recorder::handle_abort();
            previous(info);
        } else {
            record(info);
        }
    }));
}

/// `PanicHookInfo::can_unwind` is not stable, but its `Debug` text has the answer.
fn will_abort(info: &PanicHookInfo<'_>) -> bool {
    cfg!(panic = "abort") || format!("{info:?}").contains("can_unwind: false")
}

fn record(info: &PanicHookInfo<'_>) {
    let place = info.location().map(|location| Place {
        file: location.file().to_owned().into(),
        line: location.line(),
        column: location.column(),
    });
    crash_recorder::add_panic(place.as_ref(), || message_of(info.payload()));
    let backtrace = context::wants_backtrace().then(Backtrace::capture);
    context::log(|log| {
        (log.panic, log.backtrace, log.is_inner_refusal) = (place, backtrace, false)
    });
}

pub(crate) fn message_of(payload: &(dyn Any + Send)) -> String {
    let text = payload.downcast_ref::<&str>().copied();
    let text = text.or_else(|| payload.downcast_ref::<String>().map(String::as_str));
    text.unwrap_or("a panic whose payload is not text").to_owned()
}

/// The text of a user's value. Only some cases are formatted, so a panic in `Debug` or `Display`
/// must not change how the case ends.
pub(crate) fn text_of(value: &dyn Display) -> String {
    let log = context::is_running().then(context::take_log);
    let text = panic::catch_unwind(AssertUnwindSafe(|| value.to_string()));
    if let Some(log) = log {
        context::log(|later| *later = log);
    }
    text.unwrap_or_else(|payload| format!("<formatting panicked: {}>", message_of(&*payload)))
}

/// The frames between the panic and the runner, if `RUST_BACKTRACE` asked for any.
pub(crate) fn frames_of_the_test(backtrace: &Backtrace) -> Option<String> {
    let text = (backtrace.status() == BacktraceStatus::Captured).then(|| backtrace.to_string())?;
    let lines = text.lines().collect_vec();
    let start = lines.iter().position(|line| line.contains("core::panicking::")).unwrap_or(0);
    Some(lines[start..].split(|line| line.contains("gainsay::run::")).next()?.join("\n"))
}
