//! The ways in which a body says that a case is of no interest.

use crate::run::context::{self, Interrupted, Interruption};
use crate::run::usage_error::misuse;
use gainsay_engine::Site;
use std::panic::{Location, resume_unwind};

/// The remedy for a failure that `assume` has caused.
pub(crate) const WITHOUT_UNWINDING: &str =
    "To discard a case without unwinding, call `gainsay::discard()` and return.";

/// Discards the case unless `condition` holds. A discarded case does not count as one of the
/// cases to run.
///
/// It ends the case by unwinding, as a panic does. Where that would do harm, as it does under the
/// guard of a `Mutex`, use [`discard`](crate::discard).
///
/// ```
/// use gainsay::prelude::*;
///
/// Property::new("division undoes multiplication").check(|case| {
///     let (a, b): (i32, i32) = case.draw((-100..100, -100..100));
///     assume(b != 0);
///     assert_eq!(a * b / b, a);
/// });
/// ```
#[track_caller]
#[inline]
pub fn assume(condition: bool) {
    if !condition {
        reject();
    }
}

/// Discards the case, as `assume(false)` does.
///
/// ```
/// use gainsay::prelude::*;
///
/// Property::new("the maximum is a member").check(|case| {
///     let xs = case.draw(vecs(any::<u8>()));
///     let Some(max) = xs.iter().max() else { gainsay::reject() };
///     assert!(xs.contains(max));
/// });
/// ```
#[track_caller]
pub fn reject() -> ! {
    reject_at(Location::caller())
}

/// Discards the case without unwinding. It returns, and so should the body. Whatever the body does
/// after it, the case neither passes nor fails. In a rule of a state machine it acts as [`assume`]
/// does there: only that call is given up.
///
/// Use it where unwinding does harm: under the guard of a `Mutex`, which would be poisoned; after
/// setting the expectations of a static mock, which would stay set; or with `panic = "abort"`.
///
/// ```
/// use gainsay::prelude::*;
/// use std::sync::Mutex;
///
/// static TOTAL: Mutex<u32> = Mutex::new(100);
///
/// Property::new("a share is at most the total").check(|case| {
///     let total = TOTAL.lock().unwrap();
///     let people = case.draw(0..10u32);
///     if people == 0 {
///         return gainsay::discard();
///     }
///     assert!(*total / people <= *total);
/// });
/// ```
#[track_caller]
pub fn discard() {
    discard_at(Location::caller());
}

#[track_caller]
pub(crate) fn discard_at(site: Site) {
    if !context::can_discard() {
        misuse(
            "`assume`, `reject` or `discard` was called where no case is running. Call it in a \
             property, on the property's own thread."
                .into(),
        );
    }
    context::log(|log| _ = log.interruption.get_or_insert(Interruption::Discarded(site)));
}

#[track_caller]
pub(crate) fn reject_at(site: Site) -> ! {
    if cfg!(panic = "abort") {
        misuse(
            "`assume` and `reject` discard a case by unwinding, which `panic = \"abort\"` turns off. \
             Call `gainsay::discard()` and return, or build with `panic = \"unwind\"`."
                .into(),
        );
    }
    discard_at(site);
    context::log(|log| log.unwound_at = Some(site));
    resume_unwind(Box::new(Interrupted))
}

/// Whether the running case has been discarded.
#[inline]
pub(crate) fn is_discarded() -> bool {
    context::has_logged()
        && context::log(|log| matches!(log.interruption, Some(Interruption::Discarded(_))))
}

/// Lets a discarded case go on, and gives the place that had discarded it.
pub(crate) fn withdraw() -> Option<Site> {
    let site = context::log(|log| match log.interruption {
        Some(Interruption::Discarded(site)) => Some(site),
        _ => None,
    })?;
    context::log(|log| log.interruption = None);
    Some(site)
}
