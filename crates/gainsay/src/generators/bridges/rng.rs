use crate::run::usage_error::misuse;
use crate::{Generate, Source};
use gainsay_engine::Tape;
use gainsay_engine::domain::IntRange;
use gainsay_engine::tape::Stream;
use std::fmt;
use std::panic::Location;

/// Code that rejects an output and asks again would never get past the zeros that shrinking gives.
/// So after this many calls in a row that chose only zeros, such calls give noise: one bit of
/// it at first, and one more each time, so that the first accepted output is still simple.
const MOST_ZERO_CALLS: u64 = 1_000;

/// A random number generator for the `rand` crate whose outputs are choices of the case, so that
/// randomised code is replayed and shrunk. Outputs are uniform, and the simplest are zeros.
///
/// It is `Send` and `'static`, works until its case ends, and does not disturb other draws. It is
/// not fit for cryptography. Get one as an argument of `#[given]`, or from `any::<DrawnRng>()`.
///
/// Needs the feature `rand_0_8`, `rand_0_9` or `rand_0_10`.
///
/// ```
/// # use gainsay::prelude::*;
/// # #[cfg(feature = "rand_0_10")] {
/// use gainsay::DrawnRng;
/// use rand::seq::SliceRandom;
///
/// Property::new("shuffling keeps the sum").check(|case| {
///     let mut cards = [1, 2, 3, 4];
///     cards.shuffle(&mut case.draw(any::<DrawnRng>()));
///     assert_eq!(cards.iter().sum::<u8>(), 10);
/// });
/// # }
/// ```
pub struct DrawnRng {
    stream: Stream,
    zero_calls: u64,
}

impl Generate for DrawnRng {
    fn generate(source: &mut Source) -> DrawnRng {
        DrawnRng { stream: source.tape.stream("rng"), zero_calls: 0 }
    }
}

impl fmt::Debug for DrawnRng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DrawnRng").finish_non_exhaustive()
    }
}

impl DrawnRng {
    /// One call, in a span of its own. `draw` tells whether it chose only zeros; if noise is to
    /// stand in for them, the result is that noise.
    fn call(&mut self, draw: impl FnOnce(&mut Tape) -> bool) -> Option<u64> {
        let mut guard = self.stream.lock();
        let Some(tape) = guard.as_mut() else {
            misuse("a `DrawnRng` was used after its case had ended. Draw one in each case.".into())
        };
        tape.enter(std::any::type_name::<DrawnRng>, Location::caller());
        self.zero_calls = if draw(tape) { self.zero_calls + 1 } else { 0 };
        tape.leave();
        (self.zero_calls > MOST_ZERO_CALLS).then(|| {
            let bits = (self.zero_calls - MOST_ZERO_CALLS).min(64);
            scrambled(self.zero_calls) >> (64 - bits)
        })
    }

    fn word(&mut self, greatest: u64) -> u64 {
        let mut word = 0;
        let noise = self.call(|tape| {
            word = tape.uniform_int(&IntRange::unsigned(0, greatest.into())) as u64;
            word == 0
        });
        noise.unwrap_or(word) & greatest
    }

    fn fill(&mut self, bytes: &mut [u8]) {
        let noise = self.call(|tape| {
            bytes.fill_with(|| tape.uniform_int(&IntRange::unsigned(0, u8::MAX.into())) as u8);
            bytes.iter().all(|&byte| byte == 0)
        });
        if let Some(mut state) = noise {
            bytes.fill_with(|| {
                state = scrambled(state);
                state as u8
            });
        }
    }
}

/// SplitMix64. It is part of how choices become outputs, so it must never change.
fn scrambled(seed: u64) -> u64 {
    let bits = seed.wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ bits >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ bits >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ bits >> 31
}

#[cfg(any(feature = "rand_0_8", feature = "rand_0_9"))]
macro_rules! infallible_methods {
    () => {
        fn next_u32(&mut self) -> u32 {
            self.word(u32::MAX.into()) as u32
        }

        fn next_u64(&mut self) -> u64 {
            self.word(u64::MAX)
        }

        fn fill_bytes(&mut self, bytes: &mut [u8]) {
            self.fill(bytes);
        }
    };
}

#[cfg(feature = "rand_0_8")]
impl rand_core_0_6::RngCore for DrawnRng {
    infallible_methods!();

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), rand_core_0_6::Error> {
        self.fill(bytes);
        Ok(())
    }
}

#[cfg(feature = "rand_0_9")]
impl rand_core_0_9::RngCore for DrawnRng {
    infallible_methods!();
}

#[cfg(feature = "rand_0_10")]
impl rand::TryRng for DrawnRng {
    type Error = std::convert::Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Self::Error> {
        Ok(self.word(u32::MAX.into()) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Self::Error> {
        Ok(self.word(u64::MAX))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Self::Error> {
        self.fill(bytes);
        Ok(())
    }
}
