//! Large values: they take work in step with their size, or are refused at once.

use crate::probes::{property, refused, usage_error, values};
use gainsay::prelude::*;
use gainsay::{permutations, subsequences};
use gainsay_engine::Choice;
use std::cell::Cell;
use std::hash::{Hash, Hasher};
use std::rc::Rc;
use std::sync::{Arc, Mutex};
use support::golden::value_of;

/// A number that counts how often it is compared or hashed.
struct Counted<'a>(usize, &'a Cell<usize>);

impl PartialEq for Counted<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.1.update(|count| count + 1);
        self.0 == other.0
    }
}

impl Eq for Counted<'_> {}

impl Hash for Counted<'_> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.1.update(|count| count + 1);
        self.0.hash(hasher);
    }
}

/// Runs `cases` cases, and gives `work` for each element of each.
fn work_per_element(lists: impl Generator, len: usize, cases: usize, work: &Cell<usize>) -> usize {
    let outcome = property(0).cases(cases as u64).run(|case| _ = case.source().draw(&lists));
    assert_eq!(outcome.statistics().valid_cases(), cases as u64, "{outcome}");
    work.take() / (len * cases)
}

#[test]
fn a_unique_list_is_not_searched_for_each_duplicate() {
    let (len, work) = (3_000, Cell::new(0));
    for values in [len, 2 * len] {
        let numbers = ints(0..values).map(|n| Counted(n, &work));
        let each = work_per_element(vecs(numbers).unique().len(len), len, 4, &work);
        assert!(each < 50, "{each} hashes and comparisons for each element");
    }
}

#[test]
fn a_key_that_ignores_simple_values_takes_few_draws() {
    let (len, work) = (2_000, Cell::new(0));
    let high_bits = |n: &u64| {
        work.update(|count| count + 1);
        n >> 52
    };
    let each = work_per_element(vecs(any()).unique_by(high_bits).len(len), len, 8, &work);
    assert!(each < 50, "{each} draws for each element");
}

#[test]
fn a_permutation_takes_each_item_by_its_position_among_those_left() {
    property(0).cases(100).check(|case| {
        let len = case.draw(0..=70usize);
        let mut left = Vec::from_iter(0..len);
        let (mut ranks, mut expected) = (Vec::new(), Vec::new());
        while left.len() > 1 {
            let rank = case.draw(0..left.len());
            ranks.push(Choice::Int(rank.into()));
            expected.push(left.remove(rank));
        }
        assert_eq!(value_of(permutations(0..len), ranks), [expected, left].concat());
    });
}

#[test]
fn more_items_than_fit_are_refused_before_one_is_made() {
    let made = Cell::new(0);
    let items = |count: u64| (0..count).inspect(|_| made.update(|made| made + 1));
    refused("limit of 4194304 choices in a case. Give it fewer", || permutations(items(5_000_000)));
    refused("`select` has more than 16777216 items", || select(items(u64::MAX)));
    refused("`subsequences` has more than 16777216", || subsequences(items(20_000_000)));
    refused("`edge_cases` has more than 16777216", || just(0).edge_cases(items(20_000_000)));
    assert_eq!(made.get(), 0);
    refused("more than 4194305 items", || permutations(std::iter::from_fn(|| Some(()))));
}

#[test]
fn a_length_past_the_limit_is_refused() {
    refused("past the limit", || bytes().len(5_000_000..));
    refused("past the limit", || btree_maps(any::<u64>(), 0..9).len(5_000_000));
    refused("past the limit", || subsequences(0..9).len(5_000_000));
    refused("past the limit", || matching("[a-z]{5000000}"));
    refused("would never be tested", || matching("^(b{5000000}|a)$"));
    refused("would never be tested", || matching("(([a-z]{3000}){3000})?"));
    assert!(usage_error(any::<Box<[u8; 5_000_000]>>).contains("Draw a shorter `Vec`"));
}

#[test]
fn a_pattern_whose_long_matches_do_not_fit_is_no_failure() {
    let lines = matching("^([a-z]{1000000}){0,9}x$");
    let outcome = property(0).cases(1).run(|case| _ = case.source().draw(&lines));
    assert!(outcome.failures().is_empty(), "{outcome}");
}

const LARGE: usize = 262_144;

#[derive(Generate)]
struct Page<Data> {
    _number: u8,
    data: Data,
}

/// Asserts that three values of `T` are made, and that the contents of one of them vary.
#[track_caller]
fn is_generated<T: Generate>(varies: impl Fn(&T) -> bool) {
    let mut varied = false;
    let outcome = property(0).cases(3).run(|case| varied |= varies(&case.source().draw(any())));
    assert!(varied && outcome.statistics().valid_cases() == 3, "{outcome}");
}

fn varies<T: PartialEq>(elements: &[T]) -> bool {
    elements.iter().any(|element| *element != elements[0])
}

#[given]
#[settings(cases = 3, seed = 0, allow(large_simplest_case, too_slow))]
fn a_boxed_array_is_an_argument(block: Box<[u8; LARGE]>) {
    assert_eq!(block.len(), LARGE);
}

#[test]
fn an_array_behind_a_pointer_may_be_larger_than_the_stack() {
    is_generated::<Box<[u128; 140_000]>>(|array| varies(&**array));
    is_generated::<Rc<[u128; 140_000]>>(|array| varies(&**array));
    is_generated::<Arc<[u128; 140_000]>>(|array| varies(&**array));
    is_generated::<Box<[[u128; 200]; 700]>>(|rows| varies(rows.as_flattened()));
    is_generated::<Box<[[u128; 32_768]; 5]>>(|rows| varies(rows.as_flattened()));
    is_generated::<Page<Box<[u128; 140_000]>>>(|page| varies(&*page.data));
}

#[test]
fn a_large_array_may_pass_through_the_stack() {
    #[derive(Generate)]
    struct Block {
        _number: u8,
        data: [u128; LARGE / 16],
    }
    is_generated::<Box<Block>>(|block| varies(&block.data));
    is_generated::<Arc<Mutex<[u128; LARGE / 16]>>>(|array| varies(&*array.lock().unwrap()));
}

#[test]
fn what_cannot_be_built_on_the_heap_is_refused_before_the_stack_overflows() {
    let advice = "give the large array in it a `Box` of its own";
    assert!(usage_error(any::<Box<Page<[u8; 3_000_000]>>>).contains(advice));
    assert!(usage_error(any::<Rc<[[u128; 140_000]; 2]>>).contains(advice));
}

#[test]
fn a_large_array_has_one_choice_for_each_element() {
    let expected = Vec::from_iter((0..10_000).map(|n| (n % 251) as u8));
    let choices = || expected.iter().map(|&n| Choice::Int(usize::from(n).into())).collect();
    assert_eq!(value_of(any::<[u8; 10_000]>(), choices())[..], expected);
    assert_eq!(value_of(any::<Arc<[u8; 10_000]>>(), choices())[..], expected);
    assert_eq!(value_of(any::<Box<[[u8; 5_000]; 2]>>(), choices()).as_flattened(), expected);
}

#[test]
fn the_last_flags_of_a_long_array_are_as_free_as_the_first() {
    fn is_even<G: IntoGenerator<Value: AsRef<[bool]>>>(arrays: G) -> bool {
        let lasts = values(arrays, 200).into_iter().map(|flags| flags.as_ref()[999]);
        (50..150).contains(&lasts.filter(|&flag| flag).count())
    }
    assert!(is_even(any::<[bool; 1_000]>()));
    assert!(is_even([any::<bool>(); 1_000]));
    assert!(is_even(vec![any::<bool>(); 1_000]));
    assert!(is_even(any::<Box<[bool; 5_000]>>().map(|flags| flags[4_000..].to_vec())));
}
