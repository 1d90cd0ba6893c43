//! ```
//! gainsay::Property::new("in an old doctest").check(|case| assert!(case.draw(0..1000) < 10));
//! ```
