use crate::generators::ints;
use crate::generators::inverse::{Inverted, Sink};
use crate::{Generate, Generator, Source};
use std::num::NonZero;

macro_rules! non_zero {
    ($range:expr => $($int:ty)*) => {$(
        impl Generate for NonZero<$int> {
            #[inline]
            fn generate(source: &mut Source) -> Self {
                // A signed range cannot leave out zero, so that choice stands for one too.
                const ONE: NonZero<$int> = NonZero::new(1).unwrap();
                NonZero::new(ints::<$int>($range).generate(source)).unwrap_or(ONE)
            }

            #[inline]
            fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
                <$int>::ungenerate(&value.get(), sink)
            }
        }
    )*};
}

non_zero!(1.. => u8 u16 u32 u64 u128 usize);
non_zero!(.. => i8 i16 i32 i64 i128 isize);
