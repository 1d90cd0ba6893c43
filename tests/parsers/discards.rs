//! A fuzz target that tests next to nothing says so.

use gainsay::prelude::*;
use support::{Run, Sandbox};

#[test]
#[ignore = "run by the tests beside it"]
fn subject_picky_target() {
    let least: u8 = std::env::var("LEAST").unwrap().parse().unwrap();
    for input in 0..1_000_u32 {
        gainsay::fuzz(&input.to_le_bytes(), |case| assume(case.draw(any::<u8>()) >= least));
    }
}

#[test]
fn nearly_all_inputs_must_be_discarded_for_a_warning() {
    let run =
        |least| Sandbox::default().test("subject_picky_target").env("LEAST", least).run().passed();
    run("254").says_once("the fuzz target at").says("discarded 128 of 128 inputs").says(file!());
    run("100").never_says("the fuzz target at");
}
