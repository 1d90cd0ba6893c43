//! Macros that end a case by returning a `TestCaseError`.

/// As `assert!`, but it returns the failure and does not panic. It works in any function that returns
/// a `Result` with a `TestCaseError`.
#[macro_export]
macro_rules! prop_assert {
    ($condition:expr $(,)?) => {
        $crate::prop_assert!($condition, "assertion failed: {}", ::core::stringify!($condition))
    };
    ($condition:expr, $($message:tt)*) => {
        if !$condition {
            return ::core::result::Result::Err($crate::__private::failure(
                $crate::__private::format!($($message)*),
                (::core::file!(), ::core::line!()),
            ));
        }
    };
}

/// As `assert_eq!`, in the way of [`prop_assert!`]. It takes both sides by value.
#[macro_export]
macro_rules! prop_assert_eq {
    ($left:expr, $right:expr $(, $($message:tt)*)?) => {
        $crate::__compare!($left, ==, $right, " " $($($message)*)?)
    };
}

/// As `assert_ne!`, in the way of [`prop_assert!`]. It takes both sides by value.
#[macro_export]
macro_rules! prop_assert_ne {
    ($left:expr, $right:expr $(, $($message:tt)*)?) => {
        $crate::__compare!($left, !=, $right, "" $($($message)*)?)
    };
}

/// A test may expect the words of proptest's message, so they are kept to the last `$space`.
#[doc(hidden)]
#[macro_export]
macro_rules! __compare {
    (@ $left:expr, $operator:tt, $right:expr, $first:literal, $second:literal, $more:expr) => {{
        let left = $left;
        let right = $right;
        $crate::prop_assert!(
            left $operator right,
            "assertion failed: `(left {} right)`{}\n  left: `{:?}`,{}\n right: `{:?}`{}",
            ::core::stringify!($operator), $first, left, $second, right, $more
        );
    }};
    ($left:expr, $operator:tt, $right:expr, $space:literal) => {
        $crate::__compare!(@ $left, $operator, $right, $space, "", "")
    };
    ($left:expr, $operator:tt, $right:expr, $space:literal $($message:tt)+) => {
        $crate::__compare!(
            @ $left, $operator, $right, $space, $space,
            ::core::format_args!(": {}", $crate::__private::format!($($message)+))
        )
    };
}

/// Discards the case unless the condition holds. A message may follow, as in `format!`.
#[macro_export]
macro_rules! prop_assume {
    ($condition:expr $(,)?) => {
        $crate::prop_assume!($condition, "{}", ::core::stringify!($condition))
    };
    ($condition:expr, $($message:tt)+) => {
        if !$condition {
            return ::core::result::Result::Err($crate::__private::rejection(
                $crate::__private::format!($($message)+),
            ));
        }
    };
}
