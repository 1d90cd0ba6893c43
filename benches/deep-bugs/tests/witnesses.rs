//! Each real bug is there. Its witness is a file and no literal, so that no search can read it.

use std::{fs, panic};

trait FromBytes<'a> {
    fn of(bytes: &'a [u8]) -> Self;
}

impl<'a> FromBytes<'a> for &'a [u8] {
    fn of(bytes: &'a [u8]) -> Self {
        bytes
    }
}

impl<'a> FromBytes<'a> for &'a str {
    fn of(bytes: &'a [u8]) -> Self {
        str::from_utf8(bytes).expect("the witness is text")
    }
}

macro_rules! witnesses {
    ($($name:ident: $input:ty,)*) => {$(
        #[test]
        fn $name() {
            let witness = fs::read(concat!("witnesses/", stringify!($name))).unwrap();
            let input = <$input>::of(&witness);
            assert!(panic::catch_unwind(|| deep_bugs::real::$name::check(input)).is_err());
        }
    )*};
}

deep_bugs::with_real_bugs!(witnesses);
