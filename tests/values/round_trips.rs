//! Each built-in generator makes again whatever it has made.

use crate::Order;
use gainsay::prelude::*;
use gainsay::{Index, durations, permutations, subsequences};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::{CString, OsString};
use std::marker::PhantomData;
use std::net::{IpAddr, SocketAddr};
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::{Bound, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::{Duration, SystemTime};
use support::{assert_round_trip, assert_round_trip_by};

#[test]
fn numbers() {
    assert_round_trip(any::<(u8, u16, u32, u64, u128, usize, i8, i16, i32, i64, i128, isize)>());
    assert_round_trip(any::<(f32, f64, bool, NonZero<u8>, NonZero<i64>, Index, Duration)>());
    let pauses = durations(Duration::from_millis(1_500)..Duration::from_millis(3_200));
    assert_round_trip((-5..900, floats(0.0..1.0_f32).with_nan().without_subnormals(), pauses));
}

#[test]
fn text() {
    assert_round_trip(any::<(char, String, Box<str>, Rc<str>, Arc<str>, Cow<str>)>());
    assert_round_trip(('a'..='f', strings().class(r"\p{Greek}").len(2..9)));
    assert_round_trip(any::<(CString, OsString, PathBuf)>());
}

#[test]
fn patterns() {
    for pattern in [
        r"[a-z]+(\.[a-z]+)*@example\.(org|com)",
        r"(a|ab)(c|bcd)(d*)",
        r"(a*)*b?",
        r"(a?){3,5}(\w{2,}|é){0,2}",
        r"(?m)^\d{1,3}$\n\b[a-c ]*x\b",
        r"(?i)(select|insert)+ .*",
        r"((ab){2}|a){2,}|",
    ] {
        assert_round_trip(matching(pattern));
    }
    assert_round_trip(matching_bytes(r"(?-u)\xFF.*(?u)\p{Greek}"));
}

#[test]
fn collections() {
    assert_round_trip(any::<(Vec<u8>, [i8; 3], Box<[u8]>, Rc<[bool]>, Arc<[char]>)>());
    assert_round_trip(any::<(LinkedList<u8>, BinaryHeap<u8>, BTreeSet<i8>, BTreeMap<u8, String>)>());
    assert_round_trip_by(any::<VecDeque<u8>>(), |a, b| a.as_slices() == b.as_slices());
    assert_round_trip_by(any::<(HashSet<String>, HashMap<u8, HashSet<u8>>)>(), PartialEq::eq);
    assert_round_trip_by((hash_sets(0..9).len(2..), hash_maps(0..9, chars())), PartialEq::eq);
    assert_round_trip((btree_sets(0..9).len(3), btree_maps(0..9, 5..7).len(..4)));
    let lists = vecs(0..20).len(1..6);
    assert_round_trip((
        &lists,
        lists.clone().unique().sorted(),
        lists.clone().unique_by(|n| n % 7),
    ));
    let items = ['a', 'b', 'a', 'c'];
    assert_round_trip((
        permutations(items).comparable(),
        subsequences(items).len(1..).comparable(),
    ));
}

#[test]
fn choices_and_combinators() {
    let maybe = |probability| options(0..5).probability(probability);
    assert_round_trip((options(chars()), maybe(0.0), maybe(0.3), maybe(1.0)));
    assert_round_trip(one_of((just(7).comparable(), 0..10, select([5, 50]).comparable())));
    assert_round_trip(weighted([(0, 0..10), (1, 5..20), (3, 100..200)]));
    assert_round_trip((ints(0..99).edge_cases([7]), ints(0..9).edge_cases([7, 70]).comparable()));
    assert_round_trip((
        [0..3, 5..9],
        vec![ints(0..3).boxed(), ints(0..9).filter(|n| n % 2 == 1).boxed()],
    ));
    assert_round_trip(ints(0..99).map(|n| n.to_string()).with_inverse(|text| text.parse().ok()));
    assert_round_trip(
        ints(0..12).filter_map(|n| char::from_digit(n, 10)).with_inverse(|c| c.to_digit(10)),
    );
    assert_round_trip(ints(0..5).flat_map(|n| bytes().len(n)).with_inverse(|xs| Some(xs.len())));
    let wrapped = compose(|source| Some(source.draw(strings())));
    assert_round_trip(
        wrapped.with_inverse(|text, sink| sink.undraw(strings(), text.as_ref().unwrap())),
    );
}

#[derive(Clone, Debug)]
enum Tree {
    Leaf(u8),
    Branch(Vec<Tree>),
}

#[test]
fn trees() {
    let leaves = any::<u8>().map(Tree::Leaf).with_inverse(|tree| match tree {
        Tree::Leaf(number) => Some(*number),
        Tree::Branch(_) => None,
    });
    let trees = recursive(leaves, |inner| {
        let branches = vecs(inner.clone()).map(Tree::Branch).with_inverse(|tree| match tree {
            Tree::Branch(children) => Some(children.clone()),
            Tree::Leaf(_) => None,
        });
        one_of((inner, branches))
    });
    assert_round_trip((trees.clone().max_depth(2), trees));
}

#[test]
fn the_standard_library() {
    assert_round_trip(any::<(
        (),
        Option<u8>,
        Result<u8, char>,
        Bound<u8>,
        Ordering,
        PhantomData<u8>,
    )>());
    assert_round_trip(any::<(
        Box<u8>,
        Rc<u8>,
        Arc<u8>,
        Cell<u8>,
        RefCell<u8>,
        Mutex<u8>,
        RwLock<u8>,
    )>());
    assert_round_trip(any::<(Reverse<u8>, Saturating<u8>, Wrapping<u8>, std::io::Error)>());
    assert_round_trip(any::<(Range<i8>, RangeInclusive<f32>, RangeFrom<u8>, RangeFull)>());
    assert_round_trip(any::<(RangeTo<u8>, RangeToInclusive<u8>, SystemTime, IpAddr, SocketAddr)>());
}

/// It is neither `Clone` nor `PartialEq`, and nor are its parts.
#[derive(Debug, Generate)]
#[generate(filter = |term| !matches!(term, Term::Not(inner) if matches!(**inner, Term::Not(_))))]
enum Term<T> {
    #[generate(weight = 3)]
    Atom(T),
    Not(Box<Term<T>>),
    Lookup {
        #[generate(vecs(any()).len(1..4))]
        table: Vec<Interval>,
        #[generate(skip)]
        offset: usize,
        #[generate(offset..table.len())]
        position: usize,
    },
}

#[derive(Debug, Generate)]
struct Interval(#[generate(0..50)] u8, #[generate(_0..=50)] u8);

#[test]
fn derived_types() {
    assert_round_trip(any::<(Order, Term<bool>)>());
}
