//! Values that earlier steps made, for later steps to use.

use super::ledger::{self, Stamp};
use crate::property::discard::reject_at;
use crate::{Generator, Source};
use gainsay_engine::{Site, Tape};
use std::fmt::{self, Debug};
use std::panic::Location;

/// Values that a machine's rules have made, such as ids or handles, for later rules to pick from.
///
/// A pick remembers which step made its value. So when shrinking deletes other steps, it still gets
/// the same value, where a position in a `Vec` would slide to another.
///
/// ```
/// use gainsay::{Pool, prelude::*};
///
/// #[derive(Default)]
/// struct Tickets { issued: u32, open: Pool<u32> }
///
/// #[state_machine]
/// impl Tickets {
///     #[rule]
///     fn issue(&mut self) {
///         self.issued += 1;
///         self.open.add(self.issued);
///     }
///
///     #[rule(ticket = self.open.pick())]
///     fn close(&mut self, ticket: u32) {
///         assert!(self.open.remove(&ticket));
///     }
/// }
///
/// Property::new("only open tickets are closed").check(|case| case.run_machine(Tickets::default()));
/// ```
///
/// It is also a plain collection:
///
/// ```
/// let mut ids = gainsay::Pool::new();
/// ids.extend([1, 2, 3]);
/// ids.retain(|&id| id != 2);
/// assert_eq!(ids.len(), 2);
/// assert!(ids.iter().eq(&[1, 3]));
/// ids.clear();
/// assert!(ids.is_empty());
/// ```
#[derive(Clone)]
pub struct Pool<T> {
    /// Oldest first, and so in the order of their names.
    entries: Vec<PooledValue<T>>,
    added: usize,
    /// The stamp of the latest value, and how many values were added before the first to have it.
    batch: (Stamp, usize),
}

#[derive(Clone)]
struct PooledValue<T> {
    stamp: Stamp,
    /// How many values were added before it, in all and by its own step.
    serial: usize,
    in_batch: usize,
    /// Whether its step added no other value, even one that has been removed since.
    is_alone: bool,
    value: T,
}

impl<T> PooledValue<T> {
    #[inline(always)]
    fn maker(&self, start: Stamp) -> usize {
        if self.stamp > start { (self.stamp - start) as usize } else { 0 }
    }

    /// Tells it from the other values of its maker.
    fn place(&self, start: Stamp) -> usize {
        if self.stamp > start { self.in_batch } else { self.serial }
    }
}

impl<T> Pool<T> {
    /// An empty pool.
    pub const fn new() -> Pool<T> {
        Pool { entries: Vec::new(), added: 0, batch: (0, 0) }
    }

    /// Adds a value, even if an equal one is there.
    pub fn add(&mut self, value: T) {
        let stamp = ledger::stamp();
        if stamp > self.batch.0 {
            self.batch = (stamp, self.added);
        }
        let (stamp, in_batch) = (self.batch.0, self.added - self.batch.1);
        if in_batch == 1
            && let Some(first) = self.entries.last_mut().filter(|last| last.stamp == stamp)
        {
            first.is_alone = false;
        }
        let is_alone = in_batch == 0;
        self.entries.push(PooledValue { stamp, serial: self.added, in_batch, is_alone, value });
        self.added += 1;
    }

    /// A generator of clones of the values. The oldest is the simplest.
    ///
    /// While the pool is empty, a rule that draws from it does not run. Outside a rule, a draw from
    /// an empty pool discards the case.
    #[track_caller]
    pub fn pick(&self) -> Pick<'_, T>
    where
        T: Clone,
    {
        Pick { entries: &self.entries, site: Location::caller() }
    }

    /// Removes every value that equals `value`, and says whether there was one.
    pub fn remove(&mut self, value: &T) -> bool
    where
        T: PartialEq,
    {
        let before = self.len();
        self.entries.retain(|entry| entry.value != *value);
        self.len() < before
    }

    /// Removes the values that `keeps` is false of.
    pub fn retain(&mut self, mut keeps: impl FnMut(&T) -> bool) {
        self.entries.retain(|entry| keeps(&entry.value));
    }

    /// Removes all values.
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// The values, oldest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.entries.iter().map(|entry| &entry.value)
    }

    /// How many values it has.
    pub fn len(&self) -> usize {
        self.entries.len()
    }

    /// Whether it has no value.
    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    /// Stands before `NotAPool`'s method of this name.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __is_empty_pool(&self) -> bool {
        self.entries.is_empty()
    }
}

impl<T> Default for Pool<T> {
    fn default() -> Pool<T> {
        Pool::new()
    }
}

impl<T> Extend<T> for Pool<T> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, values: I) {
        values.into_iter().for_each(|value| self.add(value));
    }
}

impl<T> FromIterator<T> for Pool<T> {
    fn from_iter<I: IntoIterator<Item = T>>(values: I) -> Pool<T> {
        let mut pool = Pool::new();
        pool.extend(values);
        pool
    }
}

impl<T: Debug> Debug for Pool<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}

/// The generator that [`Pool::pick`] gives.
///
/// ```
/// # use gainsay::prelude::*;
/// use gainsay::generators::Pick;
///
/// let ids = gainsay::Pool::from_iter([7, 8]);
/// let known: Pick<'_, u32> = ids.pick();
/// assert_eq!(Property::new("pick").find(known, |_| true), Some(7));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Pick<'a, T> {
    entries: &'a [PooledValue<T>],
    site: Site,
}

impl<T> Debug for Pick<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Pick").finish_non_exhaustive()
    }
}

impl<T: Clone> Generator for Pick<'_, T> {
    type Value = T;

    /// One choice for the maker, and another unless that is a step which added one value.
    fn generate(&self, source: &mut Source) -> T {
        let (tape, entries, start) = (&mut source.tape, self.entries, ledger::start());
        let Some(last) = entries.len().checked_sub(1) else { reject_at(self.site) };
        // Bugs gather around what was made last.
        let suggested = if tape.random_below(4) == 0 { last } else { tape.random_below(last + 1) };
        let maker = |entry: &PooledValue<T>| entry.maker(start);
        let found = choose(tape, entries, suggested, maker, ledger::renamed);

        let wanted = maker(&entries[found]);
        if wanted > 0 && entries[found].is_alone {
            return entries[found].value.clone();
        }
        let first = entries.partition_point(|entry| maker(entry) < wanted);
        let batch = &entries[first..entries.partition_point(|entry| maker(entry) <= wanted)];
        let found = choose(tape, batch, found - first, |entry| entry.place(start), Some);
        batch[found].value.clone()
    }
}

/// Records the name of one of `entries`, which are in order of `name`, and returns its position.
#[inline]
fn choose<T>(
    tape: &mut Tape,
    entries: &[PooledValue<T>],
    suggested: usize,
    name: impl Fn(&PooledValue<T>) -> usize,
    renamed: fn(usize) -> Option<usize>,
) -> usize {
    let position = |wanted: usize| {
        let position = entries.partition_point(|entry| name(entry) < wanted);
        (name(entries.get(position)?) == wanted).then_some(position)
    };
    let (range, hoped) =
        ((name(&entries[0]), name(&entries[entries.len() - 1])), name(&entries[suggested]));
    let recorded = tape.step_number(range, hoped, |old| {
        renamed(old).filter(|&new| position(new).is_some()).unwrap_or_else(|| {
            ledger::miss();
            range.0
        })
    });
    if recorded == hoped { suggested } else { position(recorded).unwrap_or(0) }
}
