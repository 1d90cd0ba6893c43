//! The macros that write strategies.

/// A value from one of several strategies, of which the earlier are simpler. Each may follow a weight
/// and `=>`.
///
/// ```
/// # extern crate gainsay_proptest as proptest;
/// use proptest::prelude::*;
///
/// let ports = prop_oneof![Just(80), 8000..9000u16];
/// let mostly_small = prop_oneof![9 => 0..10u32, 1 => any::<u32>()];
/// ```
#[macro_export]
macro_rules! prop_oneof {
    ($($strategy:expr),+ $(,)?) => {
        $crate::prop_oneof![$(1 => $strategy),+]
    };
    ($weight:expr => $strategy:expr $(,)?) => {
        $strategy
    };
    ($($weight:expr => $strategy:expr),+ $(,)?) => {
        $crate::__union!($([$weight, $strategy])+)
    };
}

/// Up to ten alternatives keep their types, and more are boxed.
#[doc(hidden)]
#[macro_export]
macro_rules! __union {
    (@boxed $([$weight:expr, $strategy:expr])+) => {
        $crate::strategy::Union::new_weighted($crate::std_facade::vec![
            $(($weight, $crate::strategy::Strategy::boxed($strategy))),+
        ])
    };
    ($a:tt $b:tt $c:tt $d:tt $e:tt $f:tt $g:tt $h:tt $i:tt $j:tt $($more:tt)+) => {
        $crate::__union!(@boxed $a $b $c $d $e $f $g $h $i $j $($more)+)
    };
    ($([$weight:expr, $strategy:expr])+) => {
        $crate::strategy::TupleUnion::new(($(($weight, $crate::std_facade::Arc::new($strategy))),+))
    };
}

/// Writes a function that returns a strategy. After the function's own parameters comes a list of
/// drawn arguments, as in [`proptest!`](crate::proptest), from which the body makes the value.
///
/// With two such lists, the strategies of the second may use the values of the first, and the body
/// sees only the second.
///
/// ```
/// # extern crate gainsay_proptest as proptest;
/// use proptest::prelude::*;
///
/// prop_compose! {
///     fn spans(limit: u32)(start in 0..limit)(start in Just(start), end in start..=limit) -> (u32, u32) {
///         (start, end)
///     }
/// }
///
/// proptest!(|((start, end) in spans(100))| prop_assert!(start <= end));
/// ```
///
/// A word such as `unsafe` goes in brackets before `fn`.
#[macro_export]
macro_rules! prop_compose {
    (
        $(#[$attribute:meta])* $visibility:vis $([$($modifier:tt)*])?
        fn $name:ident $parameters:tt ($($arguments:tt)+) -> $value:ty $body:block
    ) => {
        $(#[$attribute])*
        $visibility $($($modifier)*)? fn $name $parameters
            -> impl $crate::strategy::Strategy<Value = $value>
        {
            let arguments = $crate::__arguments!($($arguments)+);
            $crate::strategy::Strategy::prop_map(arguments, move |$crate::__patterns!($($arguments)+)| $body)
        }
    };
    (
        $(#[$attribute:meta])* $visibility:vis $([$($modifier:tt)*])?
        fn $name:ident $parameters:tt ($($first:tt)+) ($($second:tt)+) -> $value:ty $body:block
    ) => {
        $(#[$attribute])*
        $visibility $($($modifier)*)? fn $name $parameters
            -> impl $crate::strategy::Strategy<Value = $value>
        {
            let arguments = $crate::strategy::Strategy::prop_flat_map(
                $crate::__arguments!($($first)+),
                move |$crate::__patterns!($($first)+)| $crate::__arguments!($($second)+),
            );
            $crate::strategy::Strategy::prop_map(arguments, move |$crate::__patterns!($($second)+)| $body)
        }
    };
}
