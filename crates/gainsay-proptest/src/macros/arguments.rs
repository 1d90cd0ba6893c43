//! Reads a list of arguments, each of which is `pattern in strategy` or `pattern: Type`.

/// The `Argument` that draws them all.
#[doc(hidden)]
#[macro_export]
macro_rules! __arguments {
    () => {
        $crate::strategy::Just(())
    };
    ($pattern:pat in $strategy:expr $(, $($rest:tt)*)?) => {
        $crate::__private::Argument::new(
            ::core::stringify!($pattern),
            $strategy,
            $crate::__arguments!($($($rest)*)?),
        )
    };
    (($pattern:pat): $type:ty $(, $($rest:tt)*)?) => {
        $crate::__arguments!($pattern in $crate::arbitrary::any::<$type>() $(, $($rest)*)?)
    };
    ($($word:ident)+: $type:ty $(, $($rest:tt)*)?) => {
        $crate::__arguments!($($word)+ in $crate::arbitrary::any::<$type>() $(, $($rest)*)?)
    };
    ($pattern:tt: $type:ty $(, $($rest:tt)*)?) => {
        $crate::__arguments!($pattern in $crate::arbitrary::any::<$type>() $(, $($rest)*)?)
    };
}

/// The pattern that takes the value of that `Argument` apart.
#[doc(hidden)]
#[macro_export]
macro_rules! __patterns {
    () => {
        ()
    };
    ($pattern:pat in $strategy:expr $(, $($rest:tt)*)?) => {
        ($pattern, $crate::__patterns!($($($rest)*)?))
    };
    (($pattern:pat): $type:ty $(, $($rest:tt)*)?) => {
        ($pattern, $crate::__patterns!($($($rest)*)?))
    };
    ($($word:ident)+: $type:ty $(, $($rest:tt)*)?) => {
        ($($word)+, $crate::__patterns!($($($rest)*)?))
    };
    ($pattern:tt: $type:ty $(, $($rest:tt)*)?) => {
        ($pattern, $crate::__patterns!($($($rest)*)?))
    };
}
