//! ```
//! gainsay::Property::new("in a doctest").check(desk::is_small);
//! ```

pub fn is_small(case: &mut gainsay::Case) {
    assert!(case.draw(0..1000) < 10 || std::env::var_os("FIXED").is_some());
}
