//! The source that this thread's strategies draw from.

use gainsay::__proptest::{new_source, tape};
use gainsay::Source;
use gainsay_engine::Tape;
use std::cell::RefCell;
use std::mem::swap;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Borrower {
    Nobody,
    Strategies,
    /// The body of a test, in which a new runner draws its seed.
    Test,
}

thread_local! {
    static LENT: RefCell<(Source, Borrower)> = RefCell::new((new_source(), Borrower::Nobody));
}

/// Swaps a source with the thread's, and swaps them back when it is dropped. So loans nest, and end
/// on unwinding too.
struct Exchange<'a>(&'a mut Source, Borrower);

impl Exchange<'_> {
    fn new(source: &mut Source, borrower: Borrower) -> Exchange<'_> {
        let mut exchange = Exchange(source, borrower);
        exchange.swap();
        exchange
    }

    fn swap(&mut self) {
        LENT.with_borrow_mut(|(source, borrower)| {
            swap(source, self.0);
            swap(borrower, &mut self.1);
        });
    }
}

impl Drop for Exchange<'_> {
    fn drop(&mut self) {
        self.swap();
    }
}

/// Has the strategies in `draw` use `source`.
pub(crate) fn lend<T>(source: &mut Source, draw: impl FnOnce() -> T) -> T {
    let _exchange = Exchange::new(source, Borrower::Strategies);
    draw()
}

pub(crate) fn lend_to_test<T>(source: &mut Source, test: impl FnOnce() -> T) -> T {
    let _exchange = Exchange::new(source, Borrower::Test);
    test()
}

/// Gives the lent source to a generator that may hold strategies, and so may lend it again.
pub(crate) fn take_back<T>(draw: impl FnOnce(&mut Source) -> T) -> T {
    let mut source = new_source();
    let exchange = Exchange::new(&mut source, Borrower::Nobody);
    draw(exchange.0)
}

pub(crate) fn is_lent() -> bool {
    LENT.with_borrow(|(_, borrower)| *borrower != Borrower::Nobody)
}

pub(super) fn is_drawing() -> bool {
    LENT.with_borrow(|(_, borrower)| *borrower == Borrower::Strategies)
}

/// `draw` must not call a strategy.
#[inline(always)]
pub(crate) fn with_source<T>(draw: impl FnOnce(&mut Source) -> T) -> T {
    LENT.with(|lent| {
        let (source, borrower) = &mut *lent.borrow_mut();
        assert!(
            !matches!(borrower, Borrower::Nobody),
            "a test's `TestRunner` was used on another thread. Give that thread a clone of it."
        );
        draw(source)
    })
}

#[inline(always)]
pub(crate) fn with_tape<T>(draw: impl FnOnce(&mut Tape) -> T) -> T {
    with_source(|source| draw(tape(source)))
}
