//! The bug that `BUG` names when this is compiled. The others are left out, so that libFuzzer has no
//! more counters to scan than in a target of its own.

#![no_main]

use deep_bugs::planted::{broker, optimiser};
use deep_bugs::{meter, real};
use libfuzzer_sys::arbitrary::{Arbitrary, Unstructured};

const fn is_chosen(name: &str) -> bool {
    matches!(option_env!("BUG"), Some(bug) if bug.eq_ignore_ascii_case(name))
}

/// As `fuzz_target!` does for an argument with a type.
fn run<'a, T: Arbitrary<'a>>(data: &'a [u8], check: impl FnOnce(T)) {
    meter::execute(|| T::arbitrary_take_rest(Unstructured::new(data)).map_or((), check));
}

macro_rules! run_chosen {
    ($($name:ident: $input:ty,)*) => {
        fn run_real_bug(data: &[u8]) {$(
            if const { is_chosen(stringify!($name)) } {
                run::<$input>(data, real::$name::check);
            }
        )*}
    };
}

deep_bugs::with_real_bugs!(run_chosen);

libfuzzer_sys::fuzz_target!(
    init: {
        let abort = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            meter::report_failure();
            abort(panic);
        }));
    },
    |data: &[u8]| {
        if const { is_chosen("optimiser") } {
            run(data, optimiser::check);
        } else if const { is_chosen("broker") } {
            run(data, broker::check);
        } else {
            run_real_bug(data);
        }
    }
);
