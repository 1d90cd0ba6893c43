//! Macros that implement `Arbitrary` for one type in each row. A row may begin with `for[..]`, which
//! holds its generic parameters.

/// Any strategy, from a closure that takes the parameters.
macro_rules! arbitrary {
    ($(
        $(for[$($generics:tt)*])? <$type:ty>
        |$parameters:tt: $parameters_type:ty| -> $strategy:ty $body:block
    )*) => {$(
        impl<$($($generics)*)?> $crate::arbitrary::Arbitrary for $type {
            type Parameters = $parameters_type;
            type Strategy = $strategy;

            fn arbitrary_with($parameters: Self::Parameters) -> Self::Strategy $body
        }
    )*};
}

/// A value made from an `Input`, with the parameters of that.
macro_rules! mapped {
    ($($(for[$($generics:tt)*])? <$type:ty> from $input:ty: $convert:expr;)*) => {$(
        arbitrary! {
            for[$($($generics)*)?] <$type>
            |parameters: $crate::arbitrary::ParamsFor<$input>| -> $crate::arbitrary::SMapped<$input, Self> {
                let convert: fn($input) -> Self = $convert;
                $crate::strategy::statics::Map::new($crate::arbitrary::any_with::<$input>(parameters), convert)
            }
        }
    )*};
}

/// A value made from an `Input` by `Into`, with the parameters of that.
macro_rules! converted {
    ($($(for[$($generics:tt)*])? <$type:ty> from $input:ty;)*) => {$(
        arbitrary! {
            for[$($($generics)*)?] <$type>
            |parameters: $crate::arbitrary::ParamsFor<$input>|
                -> $crate::strategy::MapInto<$crate::arbitrary::StrategyFor<$input>, Self> {
                $crate::strategy::Strategy::prop_map_into($crate::arbitrary::any_with::<$input>(parameters))
            }
        }
    )*};
}

/// A value made from an `A` and one thing more, with the parameters of the `A`.
macro_rules! extended {
    ($(for[$($generics:tt)*] <$type:ty> with $extra:ty: $convert:expr;)*) => {$(
        arbitrary! {
            for[$($generics)*] <$type>
            |parameters: A::Parameters| -> $crate::arbitrary::SMapped<(A, $extra), Self> {
                let convert: fn((A, $extra)) -> Self = $convert;
                let parts = (A::arbitrary_with(parameters), <$extra>::arbitrary());
                $crate::strategy::statics::Map::new(parts, convert)
            }
        }
    )*};
}

/// A value made from an `Input`, with no parameters.
macro_rules! built {
    ($($(for[$($generics:tt)*])? <$type:ty> from $input:ty: $convert:expr;)*) => {$(
        arbitrary! {
            for[$($($generics)*)?] <$type>
            |_: ()| -> $crate::arbitrary::SMapped<$input, Self> {
                let convert: fn($input) -> Self = $convert;
                $crate::strategy::statics::Map::new($crate::arbitrary::any::<$input>(), convert)
            }
        }
    )*};
}

/// A type with one value, or one that is as good as any.
macro_rules! constant {
    ($($(for[$($generics:tt)*])? <$type:ty> = $value:expr;)*) => {$(
        arbitrary! {
            for[$($($generics)*)?] <$type>
            |_: ()| -> $crate::strategy::Just<Self> { $crate::strategy::Just($value) }
        }
    )*};
}

/// As `constant`, for a type that is not `Clone`: a function makes the value anew each time.
macro_rules! made {
    ($($(for[$($generics:tt)*])? <$type:ty> by $make:expr;)*) => {$(
        arbitrary! {
            for[$($($generics)*)?] <$type>
            |_: ()| -> $crate::strategy::LazyJustFn<Self> { $crate::strategy::LazyJust::new($make) }
        }
    )*};
}

/// One of the variants that are named.
macro_rules! variants {
    ($(<$type:ty> $($variant:ident)*;)*) => {$(
        arbitrary! {
            <$type> |_: ()| -> $crate::sample::Select<Self> {
                $crate::sample::select(&[$(Self::$variant),*][..])
            }
        }
    )*};
}
