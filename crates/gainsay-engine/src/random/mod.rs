//! How likely each value is. Nothing here is part of the stored format.
//!
//! This is the fresh-draw path, and users run it unoptimised. So it uses plain loops, slices and
//! integer arithmetic, not iterators and closures, and nothing whose result depends on the platform.

mod floats;
mod ints;
mod kinship;
mod lengths;
mod picks;
mod runs;
mod text;
pub(crate) mod text_tables;

pub(crate) use lengths::Crowd;

use kinship::Kinship;

/// A buffer and how many choices of the case it holds. Slicing is slow without optimisation.
pub(crate) type Earlier<'a> = (&'a [crate::Choice], usize);

/// A small, fast stream of random numbers, seeded afresh for each case.
#[derive(Clone, Debug)]
pub(crate) struct Rng(pub(crate) u64);

impl Rng {
    /// A Weyl sequence, folded through one wide multiplication.
    #[inline(always)]
    pub(crate) fn next(&mut self) -> u64 {
        self.0 = (self.0 as u128 + 0x9e37_79b9_7f4a_7c15) as u64;
        scramble(self.0)
    }

    /// A number in `0..bound`.
    #[inline(always)]
    pub(crate) fn below(&mut self, bound: usize) -> usize {
        ((self.next() as u128 * bound as u128) >> 64) as usize
    }

    #[inline(always)]
    pub(crate) fn one_in(&mut self, times: usize) -> bool {
        self.below(times) == 0
    }

    /// One of `items`, which must not be empty.
    #[inline(always)]
    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }
}

#[inline(always)]
pub(crate) fn scramble(value: u64) -> u64 {
    let product = (value as u128).wrapping_mul((value ^ 0xd1b5_4a32_d192_ed03) as u128);
    (product >> 64) as u64 ^ product as u64
}

/// Draws the fresh values of one case.
///
/// Each case has a *flavour*: random bits that set its sizes, its alphabet, its kinds of number and
/// which alternatives are on. Cases that lean one way reach what an even mix never does.
#[derive(Clone, Debug)]
pub(crate) struct Sampler {
    pub(crate) rng: Rng,
    flavour: u64,
    /// How many cases came before. Early ones are small.
    age: u32,
    numbers: Numbers,
    kinship: Kinship,
}

/// How a case comes by its numbers.
#[derive(Clone, Copy, Debug)]
enum Numbers {
    Flavoured,
    /// They are the extremes whose turn it is.
    Paired,
    /// From the styles that seldom repeat themselves.
    Varied,
}

/// The bit of a seed that says that the case will probably be one number. Small and extreme values
/// are there to meet other values, and alone they only repeat earlier cases.
pub(crate) const LONE: u64 = 1;

/// One case in this many is never taken to be lone. It keeps its flavour, for the values next to the
/// extremes.
pub(crate) const LONE_PERIOD: u32 = 4;

/// How many extreme values a range of numbers has. It is a prime.
const EXTREMES: u32 = 5;

/// One early case in this many is made of extremes.
const PAIRING_PERIOD: u32 = 9;

/// Where each trait sits in the flavour. Each has four bits.
#[derive(Clone, Copy)]
enum Trait {
    IntStyles = 0,
    SmallWidth = 4,
    Scale = 8,
    Large = 12,
    TextStyles = 16,
    Truth = 20,
    Swarm = 24,
    FloatStyles = 28,
    TreeShape = 32,
    Sign = 36,
    PerRange = 40,
    Distance = 44,
}

impl Sampler {
    pub(crate) const fn new() -> Sampler {
        Sampler {
            rng: Rng(0),
            flavour: 0,
            age: 0,
            numbers: Numbers::Flavoured,
            kinship: Kinship::NONE,
        }
    }

    #[inline(always)]
    pub(crate) fn restart(&mut self, seed: u64, age: u32) {
        self.rng.0 = seed;
        self.flavour = scramble(!seed);
        self.age = age;
        // The first turns give a lone number each of its extremes, which is enough of them.
        self.numbers = if seed & LONE != 0 && age > PAIRING_PERIOD * EXTREMES {
            Numbers::Varied
        } else if age < PAIRING_PERIOD * EXTREMES * EXTREMES
            && age % PAIRING_PERIOD == PAIRING_PERIOD - 1
        {
            Numbers::Paired
        } else {
            Numbers::Flavoured
        };
        self.kinship = Kinship::NONE;
    }

    /// Takes another flavour, for when this one keeps making values that are rejected.
    pub(crate) fn change_flavour(&mut self) {
        self.flavour = self.rng.next();
        self.numbers = Numbers::Flavoured;
        self.age = self.age.saturating_add(9);
    }

    /// A sampler of the same flavour for the stream called `name`.
    pub(crate) fn for_stream(&self, name: &str) -> Sampler {
        let seed = name.bytes().fold(self.flavour, |seed, byte| scramble(seed ^ u64::from(byte)));
        Sampler {
            rng: Rng(seed),
            flavour: scramble(!seed),
            age: self.age,
            numbers: Numbers::Flavoured,
            kinship: Kinship::NONE,
        }
    }

    /// Which extreme the choice at `position` takes. The cases form an orthogonal array: over 25 of
    /// them, any two nearby choices meet in every pair of extremes, as `i32::MIN / -1` needs.
    fn paired_extreme(&self, position: usize) -> usize {
        let (turn, count) = ((self.age / PAIRING_PERIOD) as usize, EXTREMES as usize);
        (turn + turn / count * position) % count
    }

    /// A number in `0..16` that is fixed for the case.
    #[inline(always)]
    fn setting(&self, which: Trait) -> usize {
        (self.flavour >> which as u32 & 15) as usize
    }
}
