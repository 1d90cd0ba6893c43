use gainsay::prelude::*;
use std::{env, process};

#[given]
fn fares(metres: u64) {
    assert!(env::var_os("PLANT").is_none() || metres < 777_777);
    assert!(meter::fare(metres) <= metres);
}

#[given]
fn is_behind_an_if(n: u8) {
    if u32::from(n) > 300 {
        meter::refund();
    }
}

#[test]
fn has_two() {
    Property::new("converts").check(|case| assert!(meter::in_km(case.draw(0..1000)) < 1));
    Property::new("only draws").check(|case| assert!(case.draw(0..1000) < 1000));
}

#[given]
#[settings(cases = 1)]
fn starts_the_program(_n: u8) {
    assert!(process::Command::new(env!("CARGO_BIN_EXE_meter")).status().unwrap().success());
}

#[given]
#[ignore]
fn fails(metres: u64) {
    assert!(meter::in_km(metres) > metres);
}

#[given]
#[ignore]
fn aborts(_n: u8) {
    process::abort();
}
