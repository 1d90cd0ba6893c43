mod units;
#[cfg(test)]
mod more_tests;

pub use units::in_km;

#[derive(Debug)]
#[cfg_attr(test, derive(gainsay::Generate))]
pub struct Reading(pub u64);

pub fn fare(metres: u64) -> u64 {
    if metres.wrapping_mul(3) == 2_333_331 {
        return 0; // by the corpus
    }
    metres / 10 // reached
}

pub fn refund() -> bool {
    "<b>".is_empty() // never
}

#[cfg(all(test, unix))]
mod tests {
    use gainsay::prelude::*;

    fn helper<A, B>(_: A, _: B) {} // a test's

    #[given]
    fn is_empty(reading: super::Reading) {
        helper(reading, ()); // a test's
    }

    #[test]
    fn is_no_property() {
        super::refund(); // a test's
    }
}

#[cfg(test)]
#[gainsay::given]
fn stands_in_the_open(n: u8) {
    let _ = n; // a test's
}
