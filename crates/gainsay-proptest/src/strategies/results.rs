//! `Result`s, as a choice between two strategies.

use crate::option::Probability;
use crate::strategy::{
    float_to_weight, statics, LazyValueTree, Strategy, TupleUnion, TupleUnionValueTree, WA,
};
use sides::{AsErr, AsOk};
use std::marker::PhantomData;
use std::sync::Arc;

mod sides {
    use crate::strategy::statics::MapFn;
    use crate::strategy::Strategy;
    use std::fmt::Debug;
    use std::marker::PhantomData;

    macro_rules! side {
        ($name:ident, $variant:ident, $result:ty) => {
            /// Wraps a value as one side of a `Result`, whose other side comes from `Other`.
            pub struct $name<Other>(pub(super) PhantomData<fn() -> Other>);

            impl<Other> Clone for $name<Other> {
                fn clone(&self) -> Self {
                    $name(PhantomData)
                }
            }

            impl<V: Debug, Other: Strategy> MapFn<V> for $name<Other> {
                type Output = $result;

                fn apply(&self, value: V) -> $result {
                    $variant(value)
                }
            }
        };
    }

    side!(AsOk, Ok, Result<V, Other::Value>);
    side!(AsErr, Err, Result<Other::Value, V>);
}

type Oks<T, E> = statics::Map<T, AsOk<E>>;
type Errs<T, E> = statics::Map<E, AsErr<T>>;
type Either<A, B> = TupleUnion<(WA<A>, WA<B>)>;
type EitherTree<A, B> = TupleUnionValueTree<(LazyValueTree<A>, Option<LazyValueTree<B>>)>;

/// The strategy that [`maybe_ok`] gives.
pub type MaybeOk<T, E> = Either<Errs<T, E>, Oks<T, E>>;

/// The strategy that [`maybe_err`] gives.
pub type MaybeErr<T, E> = Either<Oks<T, E>, Errs<T, E>>;

/// The tree of a [`MaybeOk`].
pub type MaybeOkValueTree<T, E> = EitherTree<Errs<T, E>, Oks<T, E>>;

/// The tree of a [`MaybeErr`].
pub type MaybeErrValueTree<T, E> = EitherTree<Oks<T, E>, Errs<T, E>>;

/// `Err`, which is the simpler, or `Ok`, at even odds.
pub fn maybe_ok<T: Strategy, E: Strategy>(ok: T, err: E) -> MaybeOk<T, E> {
    maybe_ok_weighted(0.5, ok, err)
}

/// `Ok`, which is the simpler, or `Err`, at even odds.
pub fn maybe_err<T: Strategy, E: Strategy>(ok: T, err: E) -> MaybeErr<T, E> {
    maybe_err_weighted(0.5, ok, err)
}

/// As [`maybe_ok`], with this probability of `Ok`.
pub fn maybe_ok_weighted<T: Strategy, E: Strategy>(
    of_ok: impl Into<Probability>,
    ok: T,
    err: E,
) -> MaybeOk<T, E> {
    let (ok_weight, err_weight) = float_to_weight(of_ok.into().into());
    TupleUnion::new(((err_weight, errs(err)), (ok_weight, oks(ok))))
}

/// As [`maybe_err`], with this probability of `Err`.
pub fn maybe_err_weighted<T: Strategy, E: Strategy>(
    of_err: impl Into<Probability>,
    ok: T,
    err: E,
) -> MaybeErr<T, E> {
    let (err_weight, ok_weight) = float_to_weight(of_err.into().into());
    TupleUnion::new(((ok_weight, oks(ok)), (err_weight, errs(err))))
}

fn oks<T, E>(ok: T) -> Arc<Oks<T, E>> {
    Arc::new(statics::Map::new(ok, AsOk(PhantomData)))
}

fn errs<T, E>(err: E) -> Arc<Errs<T, E>> {
    Arc::new(statics::Map::new(err, AsErr(PhantomData)))
}
