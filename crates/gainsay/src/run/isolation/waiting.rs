//! The child that has passed a test's latest check, and waits in case the next is of the same property.
//!
//! Checks with one name and one line may come in another order in each process. With a child for
//! each, some might run twice and others never. One child that goes through them all runs each once.

use super::address::Address;
use super::process::Process;
use std::cell::RefCell;

// The child is dismissed as it is dropped, at the latest with the test's thread.
thread_local!(static WAITING: RefCell<Option<(Address, Process)>> = const { RefCell::new(None) });

pub(super) fn keep(address: Address, child: Process) {
    WAITING.set(Some((address, child)));
}

/// Call it before each check: a child may hold something that another property's cases need.
pub(super) fn dismiss_unless_repeated_by(next: &Address) {
    WAITING.with_borrow_mut(|waiting| waiting.take_if(|(last, _)| last.property != next.property));
}

pub(super) fn take() -> Option<Process> {
    let (_, mut child) = WAITING.take()?;
    child.is_alive().then_some(child)
}
