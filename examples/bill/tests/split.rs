//! Both properties pass, and both reach every line. `cargo gainsay mutants` tells them apart.

use bill::split;
use gainsay::prelude::*;

/// Weak: any amounts at all would do.
#[given(cents = 0..=1_000_000, people = 1..=20)]
fn everyone_has_a_share(cents: u64, people: u64) {
    assert_eq!(split(cents, people).len() as u64, people);
}

/// Strong: it says all that "evenly" means.
#[given(cents = 0..=1_000_000, people = 1..=20)]
fn the_split_is_fair(cents: u64, people: u64) {
    let shares = split(cents, people);
    assert_eq!(shares.len() as u64, people);
    assert_eq!(shares.iter().sum::<u64>(), cents);
    assert!(shares.iter().max().unwrap() - shares.iter().min().unwrap() <= 1);
}
