//! Numbers, tuples, and other types that hold no pointer.

use crate::arbitrary::{any, Arbitrary, StrategyFor};
use crate::array::{uniform, UniformArrayStrategy};
use crate::collection::SizeRange;
use crate::num;
use crate::option::Probability;
use crate::strategies::floats::Classes;
use crate::strategy::{statics, FilterMap, MapInto, Strategy};
use std::marker::PhantomData;
use std::num::{FpCategory, NonZero, ParseFloatError, ParseIntError};
use std::ops::{Range, RangeFull, RangeInclusive};
use std::time::{Duration, Instant, SystemTime};

macro_rules! integers {
    ($($int:ident)*) => {$(
        arbitrary! {
            <$int> |_: ()| -> num::$int::Any { num::$int::ANY }

            <NonZero<$int>> |_: ()| -> FilterMap<num::$int::Any, fn($int) -> Option<Self>> {
                num::$int::ANY.prop_filter_map("it is zero", NonZero::new as _)
            }
        }
    )*};
}

for_each_integer!(integers);

macro_rules! tuple {
    ($($name:ident $index:tt)*) => {
        arbitrary! {
            for[$($name: Arbitrary),*] <($($name,)*)>
            |parameters: ($($name::Parameters,)*)| -> ($($name::Strategy,)*) {
                ($($name::arbitrary_with(parameters.$index),)*)
            }
        }
    };
}

for_each_tuple!(tuple);

const NANOSECONDS: Range<u32> = 0..1_000_000_000;

type Timed<Seconds, T> = statics::Map<(StrategyFor<Seconds>, Range<u32>), fn((Seconds, u32)) -> T>;

arbitrary! {
    <bool> |_: ()| -> crate::bool::Any { crate::bool::ANY }
    <char> |_: ()| -> crate::char::CharStrategy<'static> { crate::char::any() }
    <f32> |_: ()| -> num::f32::Any { Classes::FINITE }
    <f64> |_: ()| -> num::f64::Any { Classes::FINITE }

    for[A: Arbitrary, const N: usize] <[A; N]>
    |parameters: A::Parameters| -> UniformArrayStrategy<A::Strategy, Self> {
        uniform(A::arbitrary_with(parameters))
    }

    <Probability> |_: ()| -> MapInto<RangeInclusive<f64>, Self> { (0.0..=1.0).prop_map_into() }

    <SizeRange> |_: ()| -> MapInto<StrategyFor<RangeInclusive<usize>>, Self> {
        any::<RangeInclusive<usize>>().prop_map_into()
    }

    <Duration> |_: ()| -> Timed<u64, Self> {
        Timed::<u64, _>::new((any::<u64>(), NANOSECONDS), |(seconds, nanos)| Duration::new(seconds, nanos))
    }

    <SystemTime> |_: ()| -> Timed<i32, Self> {
        Timed::<i32, _>::new((any::<i32>(), NANOSECONDS), |(seconds, nanos)| {
            let offset = Duration::new(seconds.unsigned_abs().into(), nanos);
            if seconds < 0 { SystemTime::UNIX_EPOCH - offset } else { SystemTime::UNIX_EPOCH + offset }
        })
    }
}

constant! {
    <()> = ();
    for[T: ?Sized] <PhantomData<T>> = PhantomData;
    <RangeFull> = ..;
    <Instant> = Instant::now();
    <std::fmt::Error> = std::fmt::Error;
    <ParseIntError> = "".parse::<u8>().unwrap_err();
    <ParseFloatError> = "".parse::<f32>().unwrap_err();
    <std::str::ParseBoolError> = "".parse::<bool>().unwrap_err();
}

variants! {
    <std::cmp::Ordering> Equal Less Greater;
    <FpCategory> Zero Normal Subnormal Infinite Nan;
}
