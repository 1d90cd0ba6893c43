//! Lists whose elements all differ: what sets, maps and unique lists are drawn as.
//!
//! The choices are those of a plain list. A duplicate leaves none: it is drawn again by chance or,
//! in a replay, gives way to the simplest value that is still free. So shrinking an element onto
//! another costs no call of the test, and the list keeps its length.

mod substitutes;

use crate::generators::arguments::lengths::Lengths;
use crate::run::usage_error::UsageError;
use crate::{Generator, Source};
use gainsay_engine::Site;
use gainsay_engine::tape::{Checkpoint, Label, List, Stop};
use substitutes::Substitutes;

/// Draws by chance before the free values are listed. All fail only if few values are free.
const FIRST_TRIES: usize = 8;

/// Listed values to try, beside one for each element so far, for an element that may be left out.
const OPTIONAL_TRIES: usize = 64;

/// The same for an element that the least length demands.
const REQUIRED_TRIES: usize = 1_000;

/// Draws by chance for each element so far, before a length is called impossible. The last of `n`
/// equally likely keys escapes them once in e^32 times.
const LAST_TRIES_PER_ELEMENT: usize = 32;

/// Half of all lists end at a duplicate, after at most this many. If all went on to their planned
/// length, a set of few possible values would mostly hold every one.
const MOST_DUPLICATES: usize = 8;

/// Draws one element, and says whether it is new.
type Attempt<'a> = &'a mut dyn FnMut(&mut Source) -> bool;

/// A list of distinct elements that is being drawn.
pub(super) struct Distinct {
    list: Option<List>,
    least: usize,
    count: usize,
    /// How many more elements may begin as a duplicate before the list ends early.
    duplicates_left: usize,
    /// How often a duplicate is drawn again by chance before the free values are listed.
    first_tries: usize,
    /// For a map, the label of the span around each key and its value.
    entry: Option<Label>,
    substitutes: Substitutes,
    site: Site,
}

impl Distinct {
    pub(super) fn elements<T>(source: &mut Source, lengths: Lengths, site: Site) -> Distinct {
        let tape = &mut source.tape;
        let list = tape.open_list(std::any::type_name::<T>, lengths.min, lengths.max);
        let may_end_early = list.len < lengths.max && tape.random_below(2) == 0;
        Distinct {
            duplicates_left: if may_end_early {
                tape.random_below(MOST_DUPLICATES)
            } else {
                usize::MAX
            },
            list: Some(list),
            least: lengths.min,
            count: 0,
            first_tries: FIRST_TRIES,
            entry: None,
            substitutes: Substitutes::default(),
            site,
        }
    }

    /// The elements are keys, and the caller draws a value after each.
    pub(super) fn entries<K, V>(source: &mut Source, lengths: Lengths, site: Site) -> Distinct {
        let keys = Distinct::elements::<(K, V)>(source, lengths, site);
        Distinct { entry: Some(std::any::type_name::<(K, V)>), ..keys }
    }

    /// The next element. Call it until it gives `None`, which ends the list.
    pub(super) fn next<G: Generator>(
        &mut self,
        source: &mut Source,
        element: &G,
        mut is_new: impl FnMut(&G::Value) -> bool,
    ) -> Option<G::Value> {
        let (site, mut found) = (self.site, None);
        self.advance(source, &mut |source| {
            let value = source.draw_at(element, site);
            if is_new(&value) {
                found = Some(value);
            }
            found.is_some()
        });
        found
    }

    fn advance(&mut self, source: &mut Source, attempt: Attempt<'_>) {
        let Some(list) = self.list.take() else { return };
        if self.entry.is_some() && self.count > 0 {
            source.tape.leave();
        }
        if self.count < list.len {
            let before = source.tape.checkpoint();
            if let Some(label) = self.entry {
                source.tape.enter(label, self.site);
            }
            if self.find_new(source, attempt) {
                (self.count, self.list) = (self.count + 1, Some(list));
                return;
            }
            if self.entry.is_some() {
                source.tape.leave();
            }
            source.tape.forget(&before);
        }
        source.tape.close_list(list, self.count);
    }

    fn find_new(&mut self, source: &mut Source, attempt: Attempt<'_>) -> bool {
        let (start, mut checkpoint) = (source.tape.drawn(), source.tape.checkpoint());
        if attempt(source) {
            return true;
        }
        let by_chance = source.tape.is_random() || source.tape.is_uniform();
        let is_required = self.count < self.least;
        if by_chance && !is_required {
            let Some(left) = self.duplicates_left.checked_sub(1) else { return false };
            self.duplicates_left = left;
        }
        if by_chance && draw_again(source, &mut checkpoint, self.first_tries, attempt) {
            return true;
        }
        let duplicate = source.tape.drawn_since(start);
        source.tape.forget(&checkpoint);
        if !by_chance && substitutes::try_siblings(source, duplicate, attempt) {
            return true;
        }
        let tries = self.count + if is_required { REQUIRED_TRIES } else { OPTIONAL_TRIES };
        let found = self.substitutes.try_next(source, tries, attempt);
        if found || !is_required {
            return found;
        }
        if self.substitutes.is_exhausted() {
            self.refuse(format!("there are only {}", self.count));
        }
        if !by_chance {
            source.tape.stop(Stop::Filtered(self.site));
        }
        // The simplest values may all share a key. Listing them for each duplicate would take
        // quadratic time, so from here on chance gets as many tries first.
        self.first_tries = tries;
        let tries = REQUIRED_TRIES + self.count * LAST_TRIES_PER_ELEMENT;
        if !draw_again(source, &mut checkpoint, tries, attempt) {
            self.refuse(format!("{tries} tries found no more than {}", self.count));
        }
        true
    }

    fn refuse(&self, cause: String) -> ! {
        let what = if self.entry.is_some() { "keys" } else { "elements" };
        let message = format!(
            "`.len` asks for at least {} distinct {what}, but {cause}. Ask for fewer, or draw the \
             {what} from more values.",
            self.least
        );
        UsageError::at(self.site, message).raise()
    }
}

fn draw_again(
    source: &mut Source,
    checkpoint: &mut Checkpoint,
    tries: usize,
    attempt: Attempt<'_>,
) -> bool {
    (0..tries).any(|_| source.tape.retry(checkpoint) && attempt(source))
}
