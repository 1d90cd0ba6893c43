//! Measures time where the platform has a clock.

use std::time::{Duration, Instant};

/// The time since it was started. Where there is no clock, no time ever passes.
#[derive(Clone, Copy, Debug)]
pub struct Stopwatch(Option<Instant>);

impl Stopwatch {
    /// `Instant::now` panics on WebAssembly without an operating system.
    pub const HAS_CLOCK: bool = !cfg!(all(target_family = "wasm", target_os = "unknown"));

    /// A stopwatch that runs from now.
    pub fn start() -> Stopwatch {
        Stopwatch(Stopwatch::HAS_CLOCK.then(Instant::now))
    }

    /// The time since the start.
    pub fn elapsed(&self) -> Duration {
        self.0.map_or(Duration::ZERO, |start| start.elapsed())
    }
}
