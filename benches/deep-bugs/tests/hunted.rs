//! Each bug as a property with its default generator.

use deep_bugs::planted::{broker, optimiser};
use deep_bugs::{meter, real};
use gainsay::prelude::*;

macro_rules! properties {
    ($($name:ident: $input:ty,)*) => {$(
        #[given]
        fn $name(input: $input) {
            meter::execute(|| real::$name::check(input));
        }
    )*};
}

deep_bugs::with_real_bugs!(properties);

#[given]
fn optimiser(expr: optimiser::Expr) {
    meter::execute(|| optimiser::check(expr));
}

#[given]
fn broker(case: &mut Case) {
    meter::execute(|| case.run_machine(broker::Broker::default()));
}
