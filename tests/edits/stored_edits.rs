//! A stored failure of a `#[given]` function, through an edit of its arguments. Both versions have
//! one name in the database, and run in child processes.

use gainsay::prelude::*;
use support::{Printed, Run, Sandbox};

/// Makes `#[given]` store the functions of a module under one name.
macro_rules! version {
    ($module:ident { $($items:tt)* }) => {
        #[allow(dead_code)]
        mod $module {
            use gainsay::prelude::*;

            trait OneName {
                fn __with_module_settings(self) -> Property;
            }

            impl OneName for Property {
                fn __with_module_settings(self) -> Property {
                    Property::new("orders").explain(false)
                }
            }

            $($items)*
        }
    };
}

/// The bug is there unless `FIXED` is set, and ends the process if `CRASHES` is.
fn check(is_wrong: bool) {
    let is_set = |name| std::env::var_os(name).is_some();
    if is_wrong && !is_set("FIXED") {
        assert!(is_set("CRASHES"));
        std::process::abort();
    }
}

#[derive(Debug, Generate)]
struct Line {
    #[generate(0..10)]
    count: u8,
}

version!(first {
    #[given(id = 0..100)]
    #[ignore = "run by the tests beside it"]
    fn subject(id: u8, lines: Vec<super::Line>) {
        super::check(id >= 70 && lines.iter().any(|line| line.count >= 3));
    }
});

version!(grown {
    #[derive(Debug, Generate)]
    struct Item {
        is_gift: bool,
        count: u32,
    }

    #[given(id = 0..100_000)]
    #[ignore = "run by the tests beside it"]
    fn subject(_note: &str, lines: Vec<Item>, id: u32) {
        super::check(id == 70 && lines.iter().any(|line| line.count == 3));
    }
});

version!(renamed {
    #[given(number = 0..100)]
    #[ignore = "run by the tests beside it"]
    fn subject(lines: Vec<super::Line>, number: u8) {
        super::check(number == 70 && lines.iter().any(|line| line.count == 3));
    }
});

const DOUBT: &str = "is not known to be fixed";

fn through_edits(variables: &[&str]) {
    let sandbox = Sandbox::default();
    let run = |version: &str, more: &[&str]| -> Printed {
        let mut test = sandbox.test(&format!("stored_edits::{version}::subject"));
        test.envs(variables.iter().chain(more).map(|name| (name, "1"))).run()
    };
    run("first", &[]).failed().says("id = 70\n");
    run("renamed", &["FIXED"]).passed().says(DOUBT).says("`number` has taken its value");
    run("grown", &["FIXED"]).passed().never_says(DOUBT);
    let regressed = run("grown", &[]).failed().says("replayed from").never_says("have changed");
    regressed.says("id = 70\n").says("lines = [Item { is_gift: false, count: 3 }]");
}

#[test]
fn arguments_are_added_moved_widened_and_renamed() {
    through_edits(&[]);
}

#[test]
fn the_same_holds_for_a_crash_under_isolation() {
    through_edits(&["GAINSAY_ISOLATE", "CRASHES"]);
}
