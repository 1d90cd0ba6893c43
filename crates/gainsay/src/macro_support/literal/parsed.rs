//! Types that are read from text. The expression then needs no path, which matters for another
//! crate's type: the test may know that crate by another name, or not at all.

use super::{Literal, LiteralWriter, Written};
use std::fmt::{Debug, Display};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6};
use std::str::FromStr;

/// Takes the first of the value's texts that gives it back. Equal values may differ in what `Debug`
/// shows, as `1.0` and `1.00` do, and the reverse.
fn write_parsed<T>(value: &T, out: &mut LiteralWriter<'_>) -> Written
where
    T: Debug + Display + FromStr<Err: Debug> + PartialEq,
{
    let shown = format!("{value:?}");
    let is_same = |other: T| other == *value && format!("{other:?}") == shown;
    let texts = [value.to_string(), shown.clone()];
    let text = texts.iter().find(|text| text.parse().is_ok_and(is_same))?;
    out.text(format_args!("{text:?}.parse().unwrap()"))
}

macro_rules! parsed {
    ($($parsed:ty),*) => {$(
        impl Literal for $parsed {
            // Inline, so that only a test with such an argument pays to compile it.
            #[inline]
            fn write(&self, out: &mut LiteralWriter<'_>) -> Written {
                write_parsed(self, out)
            }
        }
    )*};
}

parsed!(IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, SocketAddrV4, SocketAddrV6);
#[cfg(feature = "chrono_0_4")]
parsed!(chrono::NaiveDate, chrono::NaiveTime, chrono::NaiveDateTime, chrono::DateTime<chrono::Utc>);
#[cfg(feature = "jiff")]
parsed!(jiff::civil::Date, jiff::civil::Time, jiff::civil::DateTime, jiff::Timestamp);
#[cfg(feature = "rust_decimal")]
parsed!(rust_decimal::Decimal);
#[cfg(feature = "serde_json")]
parsed!(serde_json::Value);
#[cfg(feature = "uuid")]
parsed!(uuid::Uuid);
