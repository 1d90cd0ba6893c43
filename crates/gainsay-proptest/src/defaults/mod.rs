//! The default strategy of each type.

use crate::strategy::{statics, Map, Strategy};
use std::fmt::Debug;

#[macro_use]
mod tables;

mod containers;
mod io;
mod iterators;
pub(crate) mod lifting;
mod plain;
mod system;
pub(crate) mod text;
mod threads;
mod wrappers;

/// A type that has a default strategy, which [`any`] gives.
pub trait Arbitrary: Sized + Debug {
    /// What [`any_with`] takes for it.
    type Parameters: Default;
    /// The strategy.
    type Strategy: Strategy<Value = Self>;

    /// The strategy with these parameters.
    fn arbitrary_with(parameters: Self::Parameters) -> Self::Strategy;

    /// The strategy with the default parameters.
    fn arbitrary() -> Self::Strategy {
        Self::arbitrary_with(Default::default())
    }
}

/// The default strategy of `A`.
pub type StrategyFor<A> = <A as Arbitrary>::Strategy;

/// The parameters of the default strategy of `A`.
pub type ParamsFor<A> = <A as Arbitrary>::Parameters;

/// The default strategy of `I`, after a `prop_map` to `O`.
pub type Mapped<I, O> = Map<StrategyFor<I>, fn(I) -> O>;

/// As [`Mapped`], with a [`statics::Map`].
pub type SMapped<I, O> = statics::Map<StrategyFor<I>, fn(I) -> O>;

/// The default strategy of `A`.
pub fn any<A: Arbitrary>() -> StrategyFor<A> {
    A::arbitrary()
}

/// The default strategy of `A`, with these parameters.
pub fn any_with<A: Arbitrary>(parameters: ParamsFor<A>) -> StrategyFor<A> {
    A::arbitrary_with(parameters)
}

/// As [`any`], for where the compiler is to work out the type from the strategy's.
pub fn arbitrary<A, S>() -> S
where
    A: Arbitrary<Strategy = S>,
    S: Strategy<Value = A>,
{
    A::arbitrary()
}

/// As [`any_with`], for where the compiler is to work out the type from the strategy's.
pub fn arbitrary_with<A, S, P>(parameters: P) -> S
where
    A: Arbitrary<Strategy = S, Parameters = P>,
    S: Strategy<Value = A>,
    P: Default,
{
    A::arbitrary_with(parameters)
}
