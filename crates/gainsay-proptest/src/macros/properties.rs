//! The macro that writes tests.

/// Writes tests whose arguments are drawn: each is `pattern in strategy`, or `pattern: Type` for the
/// type's default strategy. A body may use `?`, and the `prop_assert` macros.
///
/// ```test_harness
/// # extern crate gainsay_proptest as proptest;
/// use proptest::prelude::*;
///
/// proptest! {
///     // This line is optional.
///     #![proptest_config(ProptestConfig::with_cases(1_000))]
///
///     #[test]
///     fn padding_keeps_the_number(number: u32, width in 0..20usize) {
///         prop_assert_eq!(format!("{number:0width$}").parse::<u32>()?, number);
///     }
/// }
/// ```
///
/// Within a function it takes a closure, and runs it at once. `fork` and `timeout` do not apply there.
///
/// ```
/// # extern crate gainsay_proptest as proptest;
/// use proptest::prelude::*;
///
/// let squares: Vec<u32> = (0..100).map(|n| n * n).collect();
/// proptest!(|(n in 1..100usize)| prop_assert!(squares[n - 1] < squares[n]));
/// proptest!(ProptestConfig::with_cases(10), move |(n: u8)| prop_assert!(squares.len() > n as usize / 3));
/// ```
#[macro_export]
macro_rules! proptest {
    (
        #![proptest_config($config:expr)]
        $($(#[$attribute:meta])* fn $name:ident($($arguments:tt)+) $body:block)*
    ) => {$(
        $(#[$attribute])*
        fn $name() {
            $crate::__function!(
                $name,
                $crate::__private::with_variables(&$config),
                ($($arguments)+),
                $crate::__body!($body)
            )
        }
    )*};
    ($($(#[$attribute:meta])* fn $name:ident($($arguments:tt)+) $body:block)*) => {
        $crate::proptest! {
            #![proptest_config($crate::test_runner::Config::default())]
            $($(#[$attribute])* fn $name($($arguments)+) $body)*
        }
    };
    (|($($arguments:tt)+)| $body:expr) => {
        $crate::__closure!($crate::test_runner::Config::default(), ($($arguments)+), $body,)
    };
    (move |($($arguments:tt)+)| $body:expr) => {
        $crate::__closure!($crate::test_runner::Config::default(), ($($arguments)+), $body, move)
    };
    ($config:expr, |($($arguments:tt)+)| $body:expr) => {
        $crate::__closure!($config, ($($arguments)+), $body,)
    };
    ($config:expr, move |($($arguments:tt)+)| $body:expr) => {
        $crate::__closure!($config, ($($arguments)+), $body, move)
    };
}

/// Runs the test that is the function `$name`. `$result` is its body, as a `TestCaseResult`.
#[doc(hidden)]
#[macro_export]
macro_rules! __function {
    ($name:ident, $config:expr, ($($arguments:tt)*), $result:expr) => {
        $crate::__private::check_function(
            |names| $crate::__private::this_property!(::core::stringify!($name), names),
            $crate::test_runner::Config {
                source_file: ::core::option::Option::Some(::core::file!()),
                test_name: ::core::option::Option::Some(
                    ::core::concat!(::core::module_path!(), "::", ::core::stringify!($name)),
                ),
                ..$config
            },
            |task| {
                $crate::__private::perform(
                    task,
                    &$crate::__arguments!($($arguments)*),
                    |$crate::__patterns!($($arguments)*)| $result,
                );
            },
        )
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __closure {
    ($config:expr, ($($arguments:tt)+), $body:expr, $($capture:tt)?) => {{
        $crate::__private::check_closure(
            $crate::__private::with_variables(&$config).clone_with_source_file(::core::file!()),
            &$crate::__arguments!($($arguments)+),
            $($capture)? |$crate::__patterns!($($arguments)+)| $crate::__body!($body),
        )
    }};
}

/// A body that passes if it comes to its end.
#[doc(hidden)]
#[macro_export]
macro_rules! __body {
    ($body:expr) => {{
        let () = $body;
        ::core::result::Result::Ok(())
    }};
}
