//! The random numbers that a user's own strategy asks for.

use crate::drawing::choices::uniform_bits;
use crate::test_runner::RngAlgorithm;
use chacha20::ChaCha20Rng;
use rand::{Rng, SeedableRng, TryRng};
use rand_xorshift::XorShiftRng;
use std::collections::VecDeque;
use std::convert::Infallible;

/// Code that rejects an output and asks again would never get past the zeros that shrinking gives.
/// So after this many calls in a row that chose only zeros, such calls give noise.
const MOST_ZERO_CALLS: u64 = 256;

/// A random number generator for the `rand` crate.
///
/// In a test, each output of [`TestRunner::rng`](crate::test_runner::TestRunner::rng) is a choice of
/// the case, and shrinks toward zero. A clone of that generator has a drawn seed.
#[derive(Debug)]
pub struct TestRng(Origin);

#[derive(Clone, Debug)]
enum Origin {
    Drawn { zero_calls: u64 },
    XorShift(XorShiftRng),
    ChaCha(ChaCha),
    PassThrough(VecDeque<u8>),
    Recorder(ChaCha, Vec<u8>),
}

#[derive(Debug)]
struct ChaCha(Box<ChaCha20Rng>);

impl Clone for ChaCha {
    fn clone(&self) -> ChaCha {
        ChaCha(Box::new(ChaCha20Rng::deserialize_state(&self.0.serialize_state())))
    }
}

impl Clone for TestRng {
    fn clone(&self) -> TestRng {
        // A clone may outlive its case, or go to another thread.
        if self.is_drawn() {
            return TestRng::seeded(uniform_bits(u64::MAX));
        }
        TestRng(self.0.clone())
    }
}

impl TestRng {
    /// # Panics
    ///
    /// If `seed` is not as long as `algorithm` needs.
    #[track_caller]
    pub fn from_seed(algorithm: RngAlgorithm, seed: &[u8]) -> TestRng {
        #[track_caller]
        fn started<R: SeedableRng<Seed = [u8; N]>, const N: usize>(seed: &[u8]) -> R {
            match seed.try_into() {
                Ok(seed) => R::from_seed(seed),
                Err(_) => panic!("This algorithm needs a seed of {N} bytes, not {}.", seed.len()),
            }
        }
        TestRng(match algorithm {
            RngAlgorithm::XorShift => Origin::XorShift(started(seed)),
            RngAlgorithm::PassThrough => Origin::PassThrough(seed.to_vec().into()),
            RngAlgorithm::Recorder => Origin::Recorder(ChaCha(Box::new(started(seed))), Vec::new()),
            _ => Origin::ChaCha(ChaCha(Box::new(started(seed)))),
        })
    }

    /// One with the same seed each time.
    pub fn deterministic_rng(algorithm: RngAlgorithm) -> TestRng {
        TestRng::of_algorithm(algorithm, 0)
    }

    /// The bytes that it has given, which give the same again as the seed of a `PassThrough`.
    ///
    /// # Panics
    ///
    /// Unless it is a `Recorder`.
    pub fn bytes_used(&self) -> Vec<u8> {
        match &self.0 {
            Origin::Recorder(_, bytes) => bytes.clone(),
            _ => panic!("Only `RngAlgorithm::Recorder` keeps its bytes. Make the RNG with that."),
        }
    }

    pub(crate) fn drawn() -> TestRng {
        TestRng(Origin::Drawn { zero_calls: 0 })
    }

    pub(crate) fn is_drawn(&self) -> bool {
        matches!(self.0, Origin::Drawn { .. })
    }

    /// Stored examples hold such seeds, so what it gives for one must never change.
    pub(crate) fn seeded(seed: u64) -> TestRng {
        TestRng(Origin::XorShift(XorShiftRng::seed_from_u64(seed)))
    }

    pub(crate) fn of_algorithm(algorithm: RngAlgorithm, seed: u64) -> TestRng {
        let mut bytes = [0; 32];
        TestRng::seeded(seed).fill_bytes(&mut bytes);
        TestRng::from_seed(
            algorithm,
            &bytes[..if algorithm == RngAlgorithm::XorShift { 16 } else { 32 }],
        )
    }

    /// An unsigned number of `width` bytes.
    fn word(&mut self, width: usize) -> u64 {
        let greatest = u64::MAX >> (64 - 8 * width);
        let mut bytes = [0; 8];
        match &mut self.0 {
            Origin::Drawn { zero_calls } => {
                let bits = uniform_bits(greatest);
                return noise(zero_calls, bits == 0)
                    .map_or(bits, |mut it| it.next_u64() & greatest);
            }
            _ => self.fill_bytes(&mut bytes[..width]),
        }
        u64::from_le_bytes(bytes)
    }
}

/// Counts a call of a drawn generator, and gives what is to stand in for its zeros, if anything is.
fn noise(zero_calls: &mut u64, is_zero: bool) -> Option<TestRng> {
    *zero_calls = if is_zero { *zero_calls + 1 } else { 0 };
    (*zero_calls > MOST_ZERO_CALLS).then(|| TestRng::seeded(*zero_calls))
}

impl TryRng for TestRng {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        Ok(self.word(4) as u32)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        Ok(self.word(8))
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        match &mut self.0 {
            Origin::Drawn { zero_calls } => {
                bytes.fill_with(|| uniform_bits(u8::MAX.into()) as u8);
                if let Some(mut noise) = noise(zero_calls, bytes.iter().all(|&byte| byte == 0)) {
                    noise.fill_bytes(bytes);
                }
            }
            Origin::XorShift(rng) => rng.fill_bytes(bytes),
            Origin::ChaCha(rng) => rng.0.fill_bytes(bytes),
            Origin::PassThrough(rest) => bytes.fill_with(|| rest.pop_front().unwrap_or(0)),
            Origin::Recorder(rng, record) => {
                rng.0.fill_bytes(bytes);
                record.extend_from_slice(bytes);
            }
        }
        Ok(())
    }
}
