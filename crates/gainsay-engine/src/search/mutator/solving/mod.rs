//! Puts the value that a comparison looked for into the choices that held the one that it found.
//!
//! Nothing says which choices those are, so they are looked for in each form that the found value
//! may have had. Those of texts and slices are here, and the other files have those of integers.

mod integers;
mod lengths;
mod packed;

use super::mismatch::Mismatch;
use super::units::{UnitList, Units, choice_for, units_of_bytes, units_of_text};
use super::{Parent, lists};
use crate::random::Rng;
use crate::trace::Edit;
use gainsay_coverage::HAS_HOOKS;

/// A value that stands in more places than this is replaced in some of them.
const MOST_PLACES: usize = 4;

/// Solves one of the comparisons that the parent missed, most often one of the first.
pub(super) fn solve_any(parent: &mut Parent<'_>) -> Option<Vec<Edit>> {
    // Only a hunt knows any, and other builds need not compile the rest.
    if !HAS_HOOKS {
        return None;
    }
    let (comparisons, rng) = (parent.comparisons, &mut *parent.rng);
    let operands = &comparisons[lists::some_count(comparisons.len(), rng)? - 1];
    let number = rng.below(Mismatch::all_of(operands).count());
    let mismatch = Mismatch::all_of(operands).nth(number)?;
    let mut solutions = mismatch.solutions(&Units::of(parent.trace), rng);
    (!solutions.is_empty()).then(|| solutions.swap_remove(rng.below(solutions.len())))
}

impl Mismatch<'_> {
    /// The edits that may each solve it, the likeliest first.
    pub(in crate::search) fn solutions(&self, units: &Units<'_>, rng: &mut Rng) -> Vec<Vec<Edit>> {
        let mut solving = Solving { units, rng, solutions: Vec::new() };
        match *self {
            Mismatch::Slice { found, wanted } => solving.slice(found, wanted),
            Mismatch::Integer { width, found, wanted, source } => {
                solving.integer(width, found, wanted, source);
            }
        }
        solving.solutions
    }
}

/// The solutions of one mismatch, as they are gathered.
struct Solving<'a, 'b> {
    units: &'a Units<'a>,
    rng: &'b mut Rng,
    solutions: Vec<Vec<Edit>>,
}

impl Solving<'_, '_> {
    /// At most [`MOST_PLACES`] of them. They begin with the last, since an entry of the corpus is as
    /// short as it can be and so ends with what turned it away. Then comes the first, where a loop stops.
    fn some_of(&mut self, mut places: Vec<usize>) -> Vec<usize> {
        if !places.is_empty() {
            places.rotate_right(1);
        }
        for at in 2..places.len().min(MOST_PLACES) {
            let other = at + self.rng.below(places.len() - at);
            places.swap(at, other);
        }
        places.truncate(MOST_PLACES);
        places
    }

    /// Returns whether the case has `found`.
    fn substitute(&mut self, found: &[u64], wanted: &[u64]) -> bool {
        let places = self.some_of(self.units.find(found));
        let replace = |&at: &usize| self.units.replace(at..at + found.len(), wanted);
        self.solutions.extend(places.iter().filter_map(replace));
        !places.is_empty()
    }

    /// As bytes, or as the text that they spell.
    fn substitute_bytes(&mut self, found: &[u8], wanted: &[u8]) -> bool {
        let is_ascii = found.is_ascii() && wanted.is_ascii();
        let is_text = !is_ascii
            && str::from_utf8(wanted).is_ok()
            && self.substitute(&units_of_text(found), &units_of_text(wanted));
        self.substitute(&units_of_bytes(found), &units_of_bytes(wanted)) || is_text
    }

    fn slice(&mut self, found: &[u8], wanted: &[u8]) {
        if self.substitute_bytes(found, wanted) && !self.solutions.is_empty() {
            return self.add_at_an_end(found, wanted);
        }
        for width in [2, 4, 8].into_iter().filter(|&width| found.len().is_multiple_of(width)) {
            let byte_after = |word: u64, byte: &u8| word << 8 | u64::from(*byte);
            let little = |word: &[u8]| word.iter().rev().fold(0, byte_after);
            let big = |word: &[u8]| word.iter().fold(0, byte_after);
            for order in [&little as &dyn Fn(&[u8]) -> u64, &big] {
                let words = |bytes: &[u8]| bytes.chunks(width).map(order).collect::<Vec<_>>();
                self.substitute(&words(found), &words(wanted));
            }
        }
        self.substitute_start(&units_of_text(found), &units_of_text(wanted));
    }

    /// What stands at the start or the end of a list may be there for another check, so this keeps it.
    fn add_at_an_end(&mut self, found: &[u8], wanted: &[u8]) {
        for units_of in [units_of_text, units_of_bytes] {
            let found = units_of(found);
            for at in self.some_of(self.units.find(&found)) {
                let Some(list) = UnitList::around(self.units.trace, at) else { continue };
                for end in [at, at + found.len()] {
                    if end == list.at.start || end == list.at.end {
                        self.solutions.extend(list.replace(end..end, &units_of(wanted)));
                    }
                }
            }
        }
    }

    /// A text may be put together from several draws and fixed parts, as a pattern's is. So this mends
    /// the first draw in which it differs.
    fn substitute_start(&mut self, found: &[u64], wanted: &[u64]) {
        let common = found.iter().zip(wanted).take_while(|(found, wanted)| found == wanted).count();
        // If a fixed part follows what they have in common, the draw before it is too short.
        let is_drawn = found.get(common).is_some_and(|&next| !self.units.find(&[next]).is_empty());
        let start = if is_drawn { common } else { 0 };
        let (found, wanted) = (&found[start..], &wanted[start..]);
        let starts = (1..=found.len()).map(|len| (len, self.units.find(&found[..len])));
        let longest = starts.take_while(|(_, places)| !places.is_empty()).last();
        let (len, places) = longest.unwrap_or_default();
        for at in self.some_of(places) {
            let domain = self.units.trace.domain(at);
            let fitting = wanted.iter().take_while(|&&unit| choice_for(domain, unit).is_some());
            self.solutions.extend(self.units.replace(at..at + len, &wanted[..fitting.count()]));
        }
    }
}
