//! A suite whose strategies are its own, some by way of the usual derives.

use proptest::prelude::*;

#[derive(Debug, proptest_derive::Arbitrary)]
enum Order {
    Cancel,
    #[proptest(weight = 3)]
    Buy {
        #[proptest(regex = "[A-Z]{3}")]
        code: String,
        #[proptest(strategy = "1..10u8", filter = "|count| *count != 5")]
        count: u8,
    },
}

#[derive(Debug, test_strategy::Arbitrary)]
struct Span {
    #[strategy(0..100u32)]
    start: u32,
    #[strategy(#start..=100)]
    end: u32,
}

#[test_strategy::proptest(cases = 50)]
fn holds(span: Span, #[any(prop::collection::size_range(1..4).lift())] orders: Vec<Order>) {
    prop_assert!(span.start <= span.end && orders.len() < 4);
    for order in orders {
        if let Order::Buy { code, count } = order {
            prop_assert!(code.len() == 3 && count != 5);
        }
    }
}

proptest! {
    #[test]
    #[ignore = "it fails"]
    fn breaks(price in 0..=1000) {
        prop_assert!(price < 500);
    }
}
