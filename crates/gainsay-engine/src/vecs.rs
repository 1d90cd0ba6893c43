//! Ways to make, sort and search a `Vec` that are quick to compile.
//!
//! Users compile gainsay without optimisation. There each `.map(..).collect()` becomes some fifteen
//! functions, each sort thirty and each kind of map over fifty. One of these becomes two or three.

use std::cmp::Ordering;

/// What an iterator's adapter and `collect` do together.
pub trait ToVec: IntoIterator + Sized {
    /// The items as they are.
    fn collect_vec(self) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            list.push(item);
        }
        list
    }

    /// What `convert` makes of each item.
    fn map_to_vec<T>(self, mut convert: impl FnMut(Self::Item) -> T) -> Vec<T> {
        let items = self.into_iter();
        let mut list = Vec::with_capacity(items.size_hint().0);
        for item in items {
            list.push(convert(item));
        }
        list
    }

    /// The same, or `None` as soon as it makes nothing of one.
    fn try_map_to_vec<T>(self, mut convert: impl FnMut(Self::Item) -> Option<T>) -> Option<Vec<T>> {
        let mut list = Vec::new();
        for item in self {
            list.push(convert(item)?);
        }
        Some(list)
    }

    /// The items that `keep` accepts.
    fn filter_to_vec(self, mut keep: impl FnMut(&Self::Item) -> bool) -> Vec<Self::Item> {
        let mut list = Vec::new();
        for item in self {
            if keep(&item) {
                list.push(item);
            }
        }
        list
    }

    /// What `convert` makes of the items that it makes something of.
    fn filter_map_to_vec<T>(self, mut convert: impl FnMut(Self::Item) -> Option<T>) -> Vec<T> {
        let mut list = Vec::new();
        for item in self {
            if let Some(converted) = convert(item) {
                list.push(converted);
            }
        }
        list
    }
}

impl<Items: IntoIterator> ToVec for Items {}

/// A stable sort of numbers that stand for something else, such as positions.
pub fn sorted(mut numbers: Vec<usize>, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    numbers.sort_by(|&a, &b| order(a, b));
    numbers
}

/// A stable sort.
pub fn sort_by<T>(list: &mut [T], order: &dyn Fn(&T, &T) -> Ordering) {
    let mut sources = sorted((0..list.len()).collect(), &|a, b| order(&list[a], &list[b]));
    // Each item belongs in the place of the one before it in its cycle.
    for start in 0..list.len() {
        let mut place = start;
        loop {
            let source = std::mem::replace(&mut sources[place], place);
            if source == start {
                break;
            }
            list.swap(place, source);
            place = source;
        }
    }
}

/// The value for `key` in a `table` that is sorted by key. If there is none, `make` gives it.
pub fn entry<K: Ord, V>(table: &mut Vec<(K, V)>, key: K, make: impl FnOnce() -> V) -> &mut V {
    let position = position_in(table, &key).unwrap_or_else(|position| {
        table.insert(position, (key, make()));
        position
    });
    &mut table[position].1
}

/// Where `key` is in such a table, or else where it belongs.
pub fn position_in<K: Ord, V>(table: &[(K, V)], key: &K) -> Result<usize, usize> {
    table.binary_search_by(|known| known.0.cmp(key))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::random::Rng;

    #[test]
    fn a_sort_gives_what_the_standard_one_does() {
        let mut rng = Rng(0);
        for len in 0..200 {
            let mut list = (0..len).map_to_vec(|position| (rng.below(20), position));
            let mut expected = list.clone();
            expected.sort_by_key(|item| item.0);
            sort_by(&mut list, &|a, b| a.0.cmp(&b.0));
            assert_eq!(list, expected);
        }
    }
}
