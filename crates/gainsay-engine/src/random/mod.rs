//! How likely each fresh value is. Nothing here is part of the stored format.
//!
//! This is the fresh-draw path, and users run it unoptimised. So it uses plain loops, slices and
//! integer arithmetic, not iterators and closures, and nothing whose result depends on the platform.

mod dependent_ints;
mod extremes;
mod floats;
mod int_lists;
mod int_styles;
mod ints;
mod lengths;
mod picks;
mod rng;
mod text;
pub(crate) mod text_tables;
mod uniform;

pub(crate) use extremes::Extreme;
pub use extremes::Row;
pub use ints::PreparedRange;
pub(crate) use lengths::{LEAST_POWER, has_boundary_length};
pub(crate) use rng::{Rng, scramble};

use crate::ablation;

/// What the search wants of a fresh case, beside what chance gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Focus {
    /// Nothing.
    None,
    /// Its later parts may repeat earlier ones.
    Repeats,
    /// Its numbers are of the styles that seldom give a value twice.
    Variety,
    /// Its numbers are these extremes.
    Extremes(Row),
}

/// Draws the fresh values of one case.
///
/// This is *swarm testing*: each case has its own *swarm*, random bits that set its sizes, its
/// alphabet, its styles of number and which alternatives are on. Cases that lean one way reach what
/// an even mix never does.
#[derive(Clone, Debug)]
pub(crate) struct Sampler {
    pub(crate) rng: Rng,
    swarm: u64,
    /// How many fresh cases came before. Early ones are small.
    age: u32,
    focus: Focus,
    numbers: Numbers,
}

/// What a long list does to the numbers in it and after it. Such a list often becomes a set, a map
/// or a tree.
#[derive(Clone, Copy, Debug)]
enum Numbers {
    /// Nothing.
    Usual,
    /// They are spread over their range, since only distinct keys make a collection large.
    Spread,
    /// Those whose range has this `width` are at or next to the `len` keys from position `start` on.
    Lookups { width: u64, start: u32, len: u32 },
}

/// Where each setting sits in the swarm. Each has four bits.
#[derive(Clone, Copy)]
enum Setting {
    IntStyles = 0,
    SmallWidth = 4,
    Scale = 8,
    Large = 12,
    TextStyles = 16,
    Truth = 20,
    Alternatives = 24,
    FloatStyles = 28,
    TreeShape = 32,
    Sign = 36,
    PerRange = 40,
    Spread = 44,
}

impl Sampler {
    pub(crate) const fn new() -> Sampler {
        Sampler { rng: Rng(0), swarm: 0, age: 0, focus: Focus::None, numbers: Numbers::Usual }
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, seed: u64, age: u32, focus: Focus) {
        (self.rng.0, self.swarm, self.age) = (seed, scramble(!seed), age);
        (self.focus, self.numbers) = (focus, Numbers::Usual);
    }

    pub(crate) fn is_in_row(&self) -> bool {
        matches!(self.focus, Focus::Extremes(_))
    }

    /// Takes another swarm, for when this one keeps making values that are rejected.
    pub(crate) fn change_swarm(&mut self) {
        let seed = self.rng.next();
        self.restart(seed, self.age.saturating_add(9), Focus::None);
    }

    /// The sampler of the stream called `name`.
    pub(crate) fn for_stream(&self, name: &str) -> Sampler {
        let seed = name.bytes().fold(self.swarm, |seed, byte| scramble(seed ^ u64::from(byte)));
        let mut sampler = Sampler::new();
        sampler.restart(seed, self.age, Focus::None);
        sampler
    }

    /// A number in `0..16` that is fixed for the case.
    #[inline(always)]
    fn setting(&self, which: Setting) -> usize {
        if ablation::IS_AVAILABLE && !ablation::is_on("swarm") {
            return scramble(self.rng.0 ^ which as u64) as usize & 15;
        }
        (self.swarm >> which as u32 & 15) as usize
    }
}
