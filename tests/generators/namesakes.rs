//! A user's own names keep their meaning beside the prelude and the public traits.

use gainsay::generators::{Float, Integer};
#[expect(unused_imports, reason = "what it brings into scope must change nothing")]
use gainsay::prelude::*;
use std::rc::Rc;

/// Methods that extension traits often have, on types that are not generators.
trait Extension: Sized {
    fn boxed(self) -> &'static str {
        "boxed"
    }

    fn sample(&self) -> &'static str {
        "sample"
    }

    fn edge_cases(self) -> &'static str {
        "edge cases"
    }
}

impl Extension for std::ops::Range<u8> {}
impl Extension for (u8, u8) {}
impl Extension for Rc<str> {}
impl<T> Extension for Vec<T> {}
impl<T> Extension for [T; 2] {}

#[test]
fn what_is_not_a_generator_keeps_its_methods() {
    let evens = (0..5).map(|n| 2 * n).filter(|&n| n > 0).flat_map(|n| [n, n]);
    assert_eq!(evens.filter_map(|n| (n < 5).then_some(n + 1)).collect::<Vec<u8>>(), [3, 3, 5, 5]);
    let iterator: Box<dyn Iterator<Item = u8>> = Box::new(0..3);
    assert_eq!(iterator.map(u32::from).sum::<u32>(), 3);
    assert_eq!((0..3u8).boxed(), "boxed");
    assert_eq!((1u8, 2u8).sample(), "sample");
    assert_eq!(vec![0..3, 3..6].boxed(), "boxed");
    assert_eq!([0..3, 3..6].sample(), "sample");
    assert_eq!(Rc::<str>::from("").edge_cases(), "edge cases");
}

/// Names that the sealed traits use inside.
trait Numeric: Sized {
    fn from_bits(_: u8) -> &'static str {
        "from bits"
    }

    fn successor(self) -> &'static str {
        "successor"
    }

    fn widen(self) -> &'static str {
        "widen"
    }
}

impl<T> Numeric for T {}

#[test]
fn a_sealed_trait_brings_no_method_with_it() {
    fn of_integer<T: Integer + Numeric>(n: T) -> [&'static str; 2] {
        [T::from_bits(0), n.successor()]
    }
    fn of_float<T: Float + Numeric>(x: T) -> &'static str {
        x.widen()
    }
    assert_eq!(of_integer(1u8), ["from bits", "successor"]);
    assert_eq!(of_float(1f32), "widen");
}

mod under_test {
    pub fn permutations(count: u32) -> u32 {
        (1..=count).product()
    }

    pub fn event() -> &'static str {
        "event"
    }

    pub struct Outcome(pub u32);
}

#[test]
fn names_outside_the_prelude_do_not_clash_with_a_glob() {
    use gainsay::prelude::*;
    use under_test::*;

    let count = Property::new("factorials").seed(1).find(0..5, |&n| permutations(n) > 2);
    assert_eq!((Outcome(count.unwrap()).0, event()), (3, "event"));
}
