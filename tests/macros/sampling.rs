//! Seeded ways to look at what a type's default generator makes.

use gainsay::prelude::*;

pub fn property() -> Property {
    Property::new("sampling").seed(1).no_database().explain(false)
}

/// The values of one run of `cases` cases.
pub fn values<T: Generate>(cases: u64) -> Vec<T> {
    let mut values = Vec::new();
    let outcome = property().cases(cases).run(|case| values.push(case.source().draw(any::<T>())));
    assert!(outcome.failures().is_empty(), "{outcome}");
    values
}

/// The simplest value for which `is_wanted` holds.
pub fn minimal<T: Generate>(is_wanted: impl Fn(&T) -> bool) -> T {
    let mut last = None;
    let outcome = property().cases(5_000).run(|case| {
        let value = last.insert(case.source().draw(any::<T>()));
        assert!(!is_wanted(value), "found");
    });
    assert!(matches!(outcome.failures(), [only] if only.message() == "found"), "{outcome}");
    last.unwrap()
}
