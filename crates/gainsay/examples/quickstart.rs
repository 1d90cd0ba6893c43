//! Finds a bug, prints its minimal case and stores it. Run it again, and that case is replayed first.

use gainsay::prelude::*;

/// The bug: nothing keeps `percent` at or below 100.
fn apply_discount(price: i32, percent: i32) -> f64 {
    f64::from(price) - f64::from(price) * f64::from(percent) / 100.0
}

fn main() {
    let outcome = Property::new("a discount is never negative").run(|case| {
        let price = case.draw(0..=1000);
        let percent = case.draw(0..=200);
        let total = apply_discount(price, percent);
        assert!(total >= 0.0, "{percent}% off {price} is {total:.2}");
    });
    println!("{outcome}");
}
