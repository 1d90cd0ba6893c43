//! `#[settings]` on a module.

use std::cell::Cell;

use gainsay::prelude::*;

thread_local!(static CALLS: Cell<u32> = const { Cell::new(0) });

macro_rules! counter {
    ($(#[$attribute:meta])* $name:ident) => {
        #[gainsay::given]
        $(#[$attribute])*
        #[ignore = "run by the tests beside it"]
        pub fn $name(_n: u64) {
            crate::module_settings::CALLS.with(|calls| calls.update(|count| count + 1));
        }
    };
}

fn calls_of(property: fn()) -> u32 {
    property();
    CALLS.take()
}

#[settings(cases = FEW)]
#[settings(no_database)]
mod outer {
    const FEW: u64 = 7;

    counter!(plain);
    counter!(
        #[gainsay::settings(cases = 3)]
        with_its_own
    );

    pub mod inheriting {
        counter!(plain);
    }

    #[cfg_attr(test, gainsay::settings(cases = 5))]
    pub mod overriding {
        #[allow(unused_imports)]
        use super::*;

        counter!(plain);

        pub mod deepest {
            counter!(plain);
        }
    }
}

mod beside {
    #[allow(unused_imports)]
    use super::outer::*;

    counter!(
        #[gainsay::settings(no_database)]
        outside
    );
}

#[test]
fn they_reach_every_property_in_the_module() {
    assert_eq!([outer::plain, outer::inheriting::plain].map(calls_of), [7, 7]);
}

#[test]
fn the_nearest_setting_wins() {
    let properties =
        [outer::with_its_own, outer::overriding::plain, outer::overriding::deepest::plain];
    assert_eq!(properties.map(calls_of), [3, 5, 5]);
}

#[test]
fn they_do_not_leave_the_module() {
    assert!(calls_of(beside::outside) > 7);
}
