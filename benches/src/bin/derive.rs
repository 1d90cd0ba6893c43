//! Instructions for each value of a derived generator and of the same one written by hand, as
//! valgrind's callgrind counts them. Run it in both profiles.

use gainsay::prelude::*;
use gainsay_benches::table::{self, row};
use std::hint::black_box;
use std::process::Command;

const CASES: u64 = 300;

/// Values in each case, so that they outweigh the cost of a case.
const VALUES: usize = 20;

/// Defines the same types twice.
macro_rules! types {
    ($(#[$derive:meta])?; $($quantity:meta)?) => {
        $(#[$derive])?
        pub struct Id(pub u64);

        $(#[$derive])?
        pub struct Order {
            $(#[$quantity])?
            pub quantity: u32,
            pub id: Id,
            pub is_gift: bool,
            pub discount: Option<u8>,
        }

        $(#[$derive])?
        pub enum Operation { Put(u8, i64), Get(u8), Clear }

        $(#[$derive])?
        pub struct Pair<T>(pub T, pub T);

        $(#[$derive])?
        pub enum Tree { Leaf(u8), Fork(Box<Tree>, Box<Tree>) }

        impl Tree {
            pub fn nodes(&self) -> usize {
                match self {
                    Tree::Leaf(_) => 1,
                    Tree::Fork(left, right) => 1 + left.nodes() + right.nodes(),
                }
            }
        }
    };
}

mod derived {
    types!(#[derive(gainsay::Generate)]; generate(1..=99));
}

#[expect(dead_code, reason = "the values are only made")]
mod by_hand {
    use gainsay::prelude::*;

    types!(;);

    impl Generate for Id {
        fn generate(source: &mut Source) -> Self {
            Id(source.draw(any()))
        }
    }

    impl Generate for Order {
        fn generate(source: &mut Source) -> Self {
            Order {
                quantity: source.draw(1..=99),
                id: source.draw(any()),
                is_gift: source.draw(any()),
                discount: source.draw(any()),
            }
        }
    }

    impl Generate for Operation {
        fn generate(source: &mut Source) -> Self {
            match source.draw(0..3) {
                0 => Operation::Put(source.draw(any()), source.draw(any())),
                1 => Operation::Get(source.draw(any())),
                _ => Operation::Clear,
            }
        }
    }

    impl<T: Generate> Generate for Pair<T> {
        fn generate(source: &mut Source) -> Self {
            Pair(source.draw(any()), source.draw(any()))
        }
    }

    pub fn trees() -> impl Generator<Value = Tree> {
        recursive(any().map(Tree::Leaf), |inner| {
            let child = inner.map(Box::new);
            tuples((child.clone(), child)).map(|(left, right)| Tree::Fork(left, right))
        })
    }
}

/// Runs a property, and gives how many values or nodes it made.
type Job = fn() -> usize;

const JOBS: [(&str, [Job; 2]); 6] = [
    ("newtype", [of::<derived::Id>, of::<by_hand::Id>]),
    ("struct", [of::<derived::Order>, of::<by_hand::Order>]),
    ("enum", [of::<derived::Operation>, of::<by_hand::Operation>]),
    ("generic struct", [of::<derived::Pair<u32>>, of::<by_hand::Pair<u32>>]),
    ("the same, as a second instance", [second_instance, of::<by_hand::Pair<u32>>]),
    (
        "tree, for each node",
        [|| run(any(), derived::Tree::nodes), || run(by_hand::trees(), by_hand::Tree::nodes)],
    ),
];

fn of<T: Generate>() -> usize {
    run(any::<T>(), |_| 1)
}

/// All instances of a generic type share one list of plans.
fn second_instance() -> usize {
    _ = Property::new("first")
        .no_database()
        .literals(false)
        .cases(1)
        .seed(0)
        .find(any::<derived::Pair<bool>>(), |_| false);
    of::<derived::Pair<u32>>()
}

fn run<G: Generator>(generator: G, size: fn(&G::Value) -> usize) -> usize {
    let mut made = 0;
    let outcome =
        Property::new("derive").literals(false).cases(CASES).seed(0).no_database().run(|case| {
            for _ in 0..VALUES {
                made += size(&black_box(case.source().draw(&generator)));
            }
        });
    assert!(outcome.failures().is_empty(), "{outcome}");
    made
}

fn main() {
    if let Some(job) = std::env::args().nth(1) {
        let job: usize = job.parse().expect("it takes no arguments");
        return println!("{}", JOBS[job / 2].1[job % 2]());
    }
    let rows = JOBS.iter().enumerate().map(|(index, (name, _))| {
        let (derived, by_hand) = (instructions(2 * index), instructions(2 * index + 1));
        let ratio = derived / by_hand;
        row(name, [format!("{derived:.0}"), format!("{by_hand:.0}"), format!("{ratio:.2}")])
    });
    let profile = if cfg!(debug_assertions) { "dev" } else { "release" };
    let caption = format!("Instructions for each value, {profile} profile.");
    table::print(&caption, &["Type", "Derived", "By hand", "Ratio"], rows.collect());
}

/// Runs one job in a child process under callgrind.
fn instructions(job: usize) -> f64 {
    let output = Command::new("valgrind")
        .args(["--tool=callgrind", "--callgrind-out-file=/dev/null"])
        .arg(std::env::current_exe().expect("this program's path"))
        .arg(job.to_string())
        .output()
        .expect("valgrind is installed");
    let number = |text: &str| text.trim().parse::<f64>().expect("a count");
    let log = String::from_utf8_lossy(&output.stderr);
    let total = log.lines().find_map(|line| line.split_once("Collected :")).expect("a total").1;
    number(total) / number(&String::from_utf8_lossy(&output.stdout))
}
