//! Bare literals take their type from where the value goes.

use crate::probes::property;
use gainsay::prelude::*;
use std::collections::{BTreeMap, HashSet};

#[test]
fn a_draw_takes_the_type_of_its_variable() {
    property(0).cases(20).check(|case| {
        let n: u8 = case.draw(0..10);
        let x: f32 = case.draw(0.0..=1.0);
        let (a, b): (i64, usize) = case.draw((-5..5, 1..=3));
        let list: Vec<Option<u16>> = case.draw(vecs(options(1..9)).len(1..).unique().sorted());
        let set: HashSet<i8> = case.draw(hash_sets(-3..3).len(2));
        let map: BTreeMap<u64, f32> = case.draw(btree_maps(0..9, 0.0..1.0).len(1));
        let either: u128 = case.draw(one_of((just(1), 5..9, select([2, 3]))));
        let mostly: isize = case.draw(weighted(((3, 0..2), (1, just(4)))));
        let edge: u16 = case.draw(ints(0..9).edge_cases([9]));
        let finite: f32 = case.draw(floats(0.0..).without_infinities());
        let [low, high]: [u8; 2] = case.draw([0..5, 5..9]);
        let bytes: Vec<u8> = case.draw(vec![0..5; 3]);
        assert!(low < high && bytes.len() == 3);
        let defaulted: Vec<bool> = case.draw(vecs(any()).len(1));
        assert!(n < 10 && x <= 1.0 && a < 5 && b > 0 && either < 9 && mostly < 5 && edge < 10);
        assert!(list.is_sorted() && set.len() + map.len() + defaulted.len() == 4);
        assert!(finite.is_finite());
    });
}

#[given(ids = hash_sets(1..100), order = gainsay::permutations(0..3), at = 0..order.len())]
#[settings(seed = 0, cases = 20)]
fn an_argument_gives_its_type_to_its_generator(ids: HashSet<u16>, order: Vec<u8>, at: usize) {
    assert!(!ids.contains(&0) && order[at] < 3);
}

#[derive(Debug, Generate)]
struct Server {
    #[generate(vecs(any()).len(2))]
    flags: Vec<bool>,
    #[generate(matching("[1-9]").map(|digit| digit.parse().unwrap()))]
    port: u16,
}

#[given(_id = any(), tag = vecs(any()).len(3), n = matching("[0-9]{3}").filter_map(|n| n.parse().ok()))]
#[settings(seed = 0, cases = 20)]
fn a_declared_type_reaches_a_generic_generator(_id: u8, tag: &[u8], n: u16, server: Server) {
    assert!(tag.len() == 3 && n < 1_000);
    assert!(server.flags.len() == 2 && (1..=9).contains(&server.port));
}

#[test]
fn ranges_stay_iterators_and_generators_are_objects() {
    assert_eq!((0..4).map(|n| n * 2).filter(|&n| n > 2).collect::<Vec<_>>(), [4, 6]);
    let boxed: Box<dyn Generator<Value = String>> = Box::new(matching("x"));
    assert_eq!(boxed.sample(1), ["x"]);
}
