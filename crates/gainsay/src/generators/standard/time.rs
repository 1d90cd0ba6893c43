use crate::generators::inverse::{Inverted, Sink};
use crate::generators::numbers::durations::MOST_NANOSECONDS;
use crate::{Generate, Source};
use std::ops::RangeInclusive;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// 1601, where Windows starts. WebAssembly has no time before the Unix epoch.
const FIRST_SECOND: i64 = if cfg!(target_family = "wasm") { 0 } else { -11_644_473_600 };

/// Up to the end of 9999, where most formats end.
const SECONDS: RangeInclusive<i64> = FIRST_SECOND..=253_402_300_799;

/// A time in the years 1601 (1970 on WebAssembly) to 9999. The Unix epoch is the simplest.
impl Generate for SystemTime {
    #[inline]
    fn generate(source: &mut Source) -> Self {
        let seconds = source.draw(SECONDS);
        let distance = Duration::from_secs(seconds.unsigned_abs());
        let whole = if seconds < 0 { UNIX_EPOCH - distance } else { UNIX_EPOCH + distance };
        whole + Duration::new(0, source.draw(0..=MOST_NANOSECONDS))
    }

    #[inline]
    fn ungenerate(value: &Self, sink: &mut Sink) -> Inverted {
        const SECOND: i128 = 1_000_000_000;
        let nanoseconds = match value.duration_since(UNIX_EPOCH) {
            Ok(after) => after.as_nanos() as i128,
            Err(before) => -(before.duration().as_nanos() as i128),
        };
        sink.undraw_named("seconds", SECONDS, &(nanoseconds.div_euclid(SECOND) as i64))?;
        sink.undraw(0.., &nanoseconds.rem_euclid(SECOND))
    }
}
