//! Which random numbers a runner has, as its settings name them.

use std::fmt::{self, Display};
use std::str::FromStr;

/// The seed of a runner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RngSeed {
    /// A new one for each run.
    Random,
    /// This one, so that each run has the same cases.
    Fixed(u64),
}

impl Display for RngSeed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            RngSeed::Random => f.write_str("random"),
            RngSeed::Fixed(seed) => seed.fmt(f),
        }
    }
}

impl FromStr for RngSeed {
    type Err = ();

    fn from_str(text: &str) -> Result<RngSeed, ()> {
        text.parse().map(RngSeed::Fixed).map_err(drop)
    }
}

/// The algorithm of a [`TestRng`](crate::test_runner::TestRng). Strategies take only a seed from it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(clippy::manual_non_exhaustive, reason = "proptest's has the hidden variant")]
pub enum RngAlgorithm {
    /// XorShift, with a seed of 16 bytes.
    XorShift,
    /// ChaCha20, with a seed of 32 bytes.
    #[default]
    ChaCha,
    /// The bytes of the seed as they are, and then zeros.
    PassThrough,
    /// As `ChaCha`, and it keeps the bytes that it has given.
    Recorder,
    #[doc(hidden)]
    _NonExhaustive,
}

const NAMES: [(RngAlgorithm, &str); 4] = [
    (RngAlgorithm::XorShift, "xs"),
    (RngAlgorithm::ChaCha, "cc"),
    (RngAlgorithm::PassThrough, "pt"),
    (RngAlgorithm::Recorder, "rc"),
];

impl Display for RngAlgorithm {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(NAMES.iter().find(|(known, _)| known == self).map_or("", |(_, name)| name))
    }
}

impl FromStr for RngAlgorithm {
    type Err = ();

    fn from_str(text: &str) -> Result<RngAlgorithm, ()> {
        NAMES.iter().find(|(_, name)| *name == text).map(|(algorithm, _)| *algorithm).ok_or(())
    }
}
