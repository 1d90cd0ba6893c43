//! Types that hold one value or two.

use crate::arbitrary::{any_with, Arbitrary, SMapped};
use crate::option::{self, OptionStrategy, Probability};
use crate::result::{maybe_ok_weighted, MaybeOk};
use crate::strategy::statics;
use std::borrow::{Borrow, Cow};
use std::cell::{BorrowError, BorrowMutError, Cell, RefCell, UnsafeCell};
use std::cmp::Reverse;
use std::convert::Infallible;
use std::fmt::Debug;
use std::mem::{discriminant, Discriminant};
use std::num::{Saturating, Wrapping};
use std::ops::{Bound, Range, RangeFrom, RangeInclusive, RangeTo, RangeToInclusive};
use std::panic::AssertUnwindSafe;
use std::rc::Rc;
use std::sync::Arc;

converted! {
    for[A: Arbitrary] <Box<A>> from A;
    for[A: Arbitrary] <Rc<A>> from A;
    for[A: Arbitrary] <Arc<A>> from A;
    for[A: Arbitrary + Copy] <Cell<A>> from A;
    for[A: Arbitrary] <RefCell<A>> from A;
    for[A: Arbitrary] <UnsafeCell<A>> from A;
}

mapped! {
    for[A: Arbitrary] <Reverse<A>> from A: Reverse;
    for[A: Arbitrary] <Wrapping<A>> from A: Wrapping;
    for[A: Arbitrary] <Saturating<A>> from A: Saturating;
    for[A: Arbitrary] <AssertUnwindSafe<A>> from A: AssertUnwindSafe;
    for[A: Arbitrary] <Discriminant<A>> from A: |value| discriminant(&value);
    for[A: Arbitrary] <Result<A, Infallible>> from A: Ok;
    for[A: Arbitrary] <Result<Infallible, A>> from A: Err;
    for[A: Arbitrary + Borrow<B>, B: ToOwned<Owned = A> + Debug + ?Sized] <Cow<'static, B>> from A:
        Cow::Owned;

    for[A: Arbitrary] <RangeFrom<A>> from A: |start| start..;
    for[A: Arbitrary] <RangeTo<A>> from A: |end| ..end;
    for[A: Arbitrary] <RangeToInclusive<A>> from A: |end| ..=end;
    for[A: Arbitrary + PartialOrd] <Range<A>> from (A, A): range;
    for[A: Arbitrary + PartialOrd] <RangeInclusive<A>> from (A, A): inclusive_range;
}

pub(super) fn range<A: PartialOrd>((a, b): (A, A)) -> Range<A> {
    if b < a {
        b..a
    } else {
        a..b
    }
}

pub(super) fn inclusive_range<A: PartialOrd>(ends: (A, A)) -> RangeInclusive<A> {
    let Range { start, end } = range(ends);
    start..=end
}

pub(super) fn bound<A>(end: Option<(A, bool)>) -> Bound<A> {
    match end {
        None => Bound::Unbounded,
        Some((value, false)) => Bound::Included(value),
        Some((value, true)) => Bound::Excluded(value),
    }
}

/// The odds of a `Bound` having a value, which make its three variants about alike.
pub(super) const BOUNDED: f64 = 0.7;

arbitrary! {
    for[A: Arbitrary] <Option<A>>
    |(of_some, inner): (Probability, A::Parameters)| -> OptionStrategy<A::Strategy> {
        option::weighted(of_some, A::arbitrary_with(inner))
    }

    for[A: Arbitrary, B: Arbitrary] <Result<A, B>>
    |(of_ok, ok, err): (Probability, A::Parameters, B::Parameters)|
        -> MaybeOk<A::Strategy, B::Strategy> {
        maybe_ok_weighted(of_ok, A::arbitrary_with(ok), B::arbitrary_with(err))
    }

    for[A: Arbitrary] <Bound<A>> |inner: A::Parameters| -> SMapped<Option<(A, bool)>, Self> {
        statics::Map::new(any_with::<Option<(A, bool)>>((BOUNDED.into(), (inner, ()))), bound)
    }
}

constant! {
    <Option<Infallible>> = None;
}

made! {
    <BorrowError> by || {
        let cell = RefCell::new(());
        let _writing = cell.borrow_mut();
        cell.try_borrow().map(drop).unwrap_err()
    };
    <BorrowMutError> by || {
        let cell = RefCell::new(());
        let _writing = cell.borrow_mut();
        cell.try_borrow_mut().map(drop).unwrap_err()
    };
}
