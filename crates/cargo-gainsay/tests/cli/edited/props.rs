//! The tests of a project that is edited. While the file `wide` exists, each fails from some number
//! on. After that it fails on that one number, which no search would find, until `fixed` exists.

#![allow(dead_code)]

use gainsay::prelude::*;
use std::path::Path;

fn is_bad(number: u64, digits: u32) -> bool {
    let needle = 7_u64.pow(digits);
    if Path::new("wide").exists() { number >= needle } else { number == needle && !Path::new("fixed").exists() }
}

#[derive(Debug, Generate)]
enum Payment {
    Cash,
    Card { number: u64 },
}

#[derive(Debug, Generate)]
struct Order {
    is_gift: bool,
    payment: Payment,
}

#[given]
fn pays(order: Order) {
    assert!(!matches!(order.payment, Payment::Card { number } if order.is_gift && is_bad(number, 10)));
}

#[given]
fn splits(cents: u64, people: u8) {
    assert!(people == 0 || !is_bad(cents, 11));
}

#[given]
fn adds(cents: u64, people: u8) {
    assert!(cents.saturating_add(people.into()) >= cents);
}

#[derive(Default)]
struct Till {
    is_open: bool,
}

#[state_machine]
impl Till {
    #[rule]
    fn open(&mut self) {
        self.is_open = true;
    }

    #[rule]
    fn ring(&mut self, amount: u64) {
        assert!(!(self.is_open && is_bad(amount, 12)));
    }
}

#[given]
fn rings(case: &mut Case) {
    case.run_machine(&mut Till::default());
}

#[given]
fn fetches(case: &mut Case) {
    let rates = case.answers("rate", any::<u64>());
    assert!(!is_bad(rates.next(), 13));
    case.draw(any::<bool>());
}

#[given]
#[settings(isolate = true, explain = false)]
fn survives(size: u64) {
    if is_bad(size, 14) {
        std::process::abort();
    }
}

#[test]
fn built() {
    Property::new("by hand").check(|case| assert!(!is_bad(case.draw(any::<u64>()), 15)));
}
