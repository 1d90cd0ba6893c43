use gainsay::prelude::*;
use std::{env, process, thread};

#[given]
fn waits(_n: u8) {
    while !gate::is_ready() || !gate::is_open() {
        thread::park();
    }
}

#[given]
fn aborts(_n: u8) {
    if !gate::is_safe() {
        process::abort();
    }
}

#[test]
fn has_two() {
    Property::new("first").check(|_| assert!(gate::is_ready() && gate::is_safe()));
    Property::new("second").check(|_| assert!(gate::is_ready()));
}

#[given]
#[example(n = 0)]
fn needs_luck(n: u64) {
    assert!(gate::is_lucky() || n % 11 != 7);
}

#[given]
fn tests_nothing(_n: u8) {
    assert!(env::var_os("BROKEN").is_none(), "it is broken");
}

#[test]
fn is_no_property() {
    assert!(gate::is_unused());
}
