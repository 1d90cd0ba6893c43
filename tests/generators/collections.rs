//! Lists, sets, maps, and parts of a given list.

use crate::probes::{always, minimal, minimal_within, property, refused, values};
use gainsay::prelude::*;
use gainsay::{Index, permutations, subsequences};
use std::cell::Cell;
use std::collections::{BTreeMap, BTreeSet, HashSet, VecDeque};
use support::golden::simplest;
use support::{Run, Sandbox};

fn distinct<T: Ord>(items: impl IntoIterator<Item = T>) -> usize {
    items.into_iter().collect::<BTreeSet<_>>().len()
}

#[test]
fn a_failure_at_length_100_is_found_by_default_and_shrunk() {
    for seed in 0..3 {
        let found = property(seed).find(vecs(any::<i32>()).len(0..=10_000), |xs| xs.len() >= 100);
        assert_eq!(found, Some(vec![0; 100]));
    }
}

#[test]
fn every_form_of_length_is_kept() {
    always(vecs(0..9).len(3), |xs| xs.len() == 3);
    always(bytes().len(2..), |xs| xs.len() >= 2);
    always(vecs(0..9).len(..3), |xs| xs.len() < 3);
    always(btree_sets(0..9).len(2..=4), |set| (2..=4).contains(&set.len()));
    always(btree_sets(strings()).len(3), |set| set.len() == 3);
    always(btree_maps(0..5, bytes()).len(4..), |map| map.len() >= 4);
}

#[test]
fn a_length_that_cannot_be_is_refused() {
    refused("`.len(3..3)` allows no length", || bytes().len(3..3));
    refused("past the limit", || strings().len(usize::MAX));
    refused("at least 3 items, but `subsequences` has only 2", || subsequences([1, 2]).len(3));
}

#[test]
fn too_large_a_set_is_refused_quickly() {
    let draws = Cell::new(0);
    let counted = ints(0..3).map(|n| (n, draws.set(draws.get() + 1)).0);
    refused("at least 5 distinct elements, but there are only 3", || hash_sets(&counted).len(5..));
    assert!(draws.get() < 20, "{draws:?}");
    refused("distinct keys, but there are only 2", || btree_maps(any::<bool>(), chars()).len(3));
    refused("there are only 6", || vecs((0..2, 0..3)).unique().len(7));
    refused("there are only 1", || btree_sets(just(0)).len(2));
    refused("there are only 3", || btree_sets(matching("[ab]?")).len(4));
    refused("there are only 5", || btree_sets(ints(0..10).filter(|n| n % 2 == 0)).len(6));
    refused("tries found no more than 3", || vecs(any::<u64>()).unique_by(|n| n % 3).len(4));
}

#[test]
fn a_set_may_need_every_value() {
    assert_eq!(values(btree_sets(0..300).len(300), 10).len(), 10);
    always(btree_sets((0..3, 0..3)).len(9), |set| set.len() == 9);
    always(btree_sets(ints(0..10).filter(|n| n % 2 == 0)).len(5), |set| set.len() == 5);
    let users = vecs((0..20, any::<u64>(), strings())).unique_by(|user| user.0).len(20);
    assert!(values(users, 30).iter().all(|users| distinct(users.iter().map(|user| user.0)) == 20));
}

#[test]
fn a_set_of_few_values_discards_no_case() {
    let outcome = property(0).run(|case| {
        case.draw(any::<HashSet<bool>>());
        case.draw(btree_sets(ints(0..10).filter(|n| n % 2 == 0)));
    });
    assert_eq!(outcome.statistics().discarded_cases(), 0, "{outcome}");
    assert!(values(btree_sets(0..60).len(..=60), 500).iter().any(|set| set.len() == 60));
    assert_eq!(distinct(values(btree_sets(0..3).len(..=3), 256)), 8);
}

#[test]
fn a_set_of_few_values_has_every_size_and_is_seldom_full() {
    let sizes: Vec<_> = values(btree_sets(0..20), 1_000).iter().map(BTreeSet::len).collect();
    assert_eq!(distinct(&sizes), 21);
    assert!(sizes.iter().filter(|&&size| size == 20).count() < 300);
}

#[test]
fn sets_shrink_to_their_simplest_members() {
    assert_eq!(simplest(btree_sets(any::<u32>()).len(200)), (0..200).collect());
    assert_eq!(minimal(any::<BTreeSet<i64>>(), |set| set.len() >= 5), (-2..=2).collect());
    assert_eq!(minimal(any::<HashSet<u32>>(), |set| set.len() >= 40), (0..40).collect());
    let words = minimal(btree_sets(strings()), |set| set.len() >= 4);
    assert_eq!(Vec::from_iter(words), ["", "a", "b", "c"]);
    let large = minimal(btree_sets(0..10_000), |set| set.range(100..).count() >= 2);
    assert_eq!(large, [100, 101].into());
}

#[test]
fn maps_shrink_keys_and_values() {
    let map = minimal(any::<BTreeMap<u16, u16>>(), |map| map.values().any(|&value| value > 9));
    assert_eq!(map, [(0, 10)].into());
    let map = minimal(hash_maps(chars(), bytes()), |map| map.len() >= 3);
    assert_eq!(map, [('a', vec![]), ('b', vec![]), ('c', vec![])].into());
}

#[test]
fn a_duplicate_leaves_no_choice_to_replay() {
    for seed in 0..20 {
        let outcome = property(seed).phases([gainsay::Phase::Search]).run(|case| {
            let (set, after) = case.draw((btree_maps(0..6, 0..99).len(4..), 0..1000));
            assert!(after < 500, "{set:?} {after}");
        });
        let failure = &outcome.failures()[0];
        assert!(failure.token().is_some() && !failure.is_flaky(), "{outcome}");
    }
}

#[test]
fn unique_and_sorted_lists_stay_so() {
    let is_unique = |xs: &Vec<u8>| distinct(xs) == xs.len();
    assert_eq!(minimal_within(bytes().unique(), is_unique, |xs| !xs.is_sorted()), [1, 0]);
    always(vecs(0..50).unique_by(|n| n % 10), |xs| distinct(xs.iter().map(|n| n % 10)) == xs.len());
    let sorted = minimal_within(bytes().sorted(), |xs| xs.is_sorted(), |xs| distinct(xs) > 2);
    assert_eq!(sorted, [0, 1, 2]);
    always(vecs(0..9).len(2..).unique().sorted(), |xs| {
        xs.len() > 1 && xs.is_sorted_by(|a, b| a < b)
    });
    always(vecs(0.0..1.0).sorted_by(f64::total_cmp).len(3), |xs| xs.len() == 3 && xs.is_sorted());
}

#[test]
fn permutations_reach_every_order_and_shrink_toward_the_given_one() {
    let orders = values(permutations(0..4), 256);
    assert_eq!((orders.len(), distinct(orders)), (24, 24));
    let is_permutation = |xs: &Vec<u8>| xs.len() == 8 && distinct(xs) == 8;
    let order = minimal_within(permutations(0..8), is_permutation, |xs| xs[0] > 4);
    assert_eq!(order, [5, 0, 1, 2, 3, 4, 6, 7]);
    assert_eq!(values(permutations(0..0), 10), [[0; 0]]);
}

#[test]
fn subsequences_keep_their_order() {
    assert_eq!(distinct(values(subsequences(0..4), 1_000)), 16);
    let in_order = |xs: &Vec<u8>| xs.len() >= 2 && xs.is_sorted_by(|a, b| a > b);
    let countdown = subsequences((0..30).rev()).len(2..);
    assert_eq!(minimal_within(countdown, in_order, |xs| xs.contains(&7)), [29, 7]);
    assert_eq!(values(subsequences(0..0), 10), [[0; 0]]);
}

#[test]
fn an_index_fits_any_length() {
    let positions = values(any::<Index>(), 500).into_iter().map(|index| index.below(8));
    assert_eq!(BTreeSet::from_iter(positions), (0..8).collect());
    assert_eq!(minimal(any::<Index>(), |index| index.below(10) == 3), Index(3));
    assert_eq!(minimal(any::<Index>(), |index| *index.of(&[0, 0, 0, 0, 1]) == 1), Index(-1));
    assert_eq!(Index(i32::MIN).below(usize::MAX), usize::MAX - (1 << 31));
    refused("on an empty collection", || any::<Index>().map(|index| index.below(0)));
}

#[test]
fn deques_wrap_around() {
    let wrapped = minimal(any::<VecDeque<u8>>(), |deque| !deque.as_slices().1.is_empty());
    assert_eq!(wrapped.as_slices(), (&[0][..], &[0][..]));
}

#[given(set = hash_sets(any()).len(12))]
#[ignore = "run by the test beside it"]
fn subject_hash_set(set: HashSet<u8>) {
    assert!(!set.contains(&0));
}

#[test]
fn a_stored_hash_set_is_the_same_value_in_any_order() {
    let sandbox = Sandbox::default();
    sandbox.test("subject_hash_set").run().failed();
    let replayed = sandbox.test("subject_hash_set").run().failed();
    replayed.says("replayed from").never_says("generators have changed");
}
