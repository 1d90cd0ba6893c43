//! The engine on programs that no one would write: every kind of draw, nested at random, with a
//! verdict that has no pattern. gainsay itself makes the programs.

use gainsay::prelude::*;
use std::hash::{DefaultHasher, Hash, Hasher};

#[derive(Clone, Debug, Generate)]
enum Program {
    Integer(i128, i128),
    Small(#[generate(0..6)] u8),
    Float(f64, f64),
    Text,
    Flag,
    Bytes,
    List(Box<Program>),
    Counted(Box<Program>),
    UntilFalse(Box<Program>),
    Either(Box<Program>, Box<Program>),
    Both(Box<Program>, Box<Program>),
    Filtered(Box<Program>),
    Tree,
}

fn hash(text: &str) -> u64 {
    let mut hasher = DefaultHasher::new();
    text.hash(&mut hasher);
    hasher.finish()
}

impl Program {
    /// Makes the draws, and checks that each is within its bounds.
    fn run(&self, source: &mut Source) -> String {
        let inner = |program| compose(move |source| Program::run(program, source));
        match self {
            &Program::Integer(a, b) => {
                let range = a.min(b)..=a.max(b);
                let value = source.draw(range.clone());
                assert!(range.contains(&value), "out of range");
                value.to_string()
            }
            &Program::Small(most) => source.draw(0..=most).to_string(),
            Program::Float(a, b) if a.is_nan() || b.is_nan() => {
                source.draw(any::<f32>()).to_string()
            }
            &Program::Float(a, b) => {
                let range = a.min(b)..=a.max(b);
                let value = source.draw(range.clone());
                assert!(range.contains(&value), "out of range");
                format!("{value:?}")
            }
            Program::Text => source.draw(strings().len(..6)),
            Program::Flag => source.draw(any::<bool>()).to_string(),
            Program::Bytes => format!("{:?}", source.draw(bytes().len(..12))),
            Program::List(element) => source.draw(vecs(inner(element)).len(..4)).join(","),
            Program::Counted(turn) => (0..source.draw(0..4)).map(|_| turn.run(source)).collect(),
            Program::UntilFalse(turn) => {
                (0..3).map_while(|_| source.draw(any::<bool>()).then(|| turn.run(source))).collect()
            }
            Program::Either(a, b) => source.draw(one_of([inner(a), inner(b)])),
            Program::Both(a, b) => a.run(source) + &source.draw(inner(b)),
            Program::Filtered(kept) => {
                source.draw(inner(kept).filter(|text| !hash(text).is_multiple_of(3)))
            }
            Program::Tree => {
                let leaves = ints(0..9u8).map(|digit| digit.to_string());
                source.draw(
                    recursive(leaves, |inner| vecs(inner).len(..3).map(|all| format!("{all:?}")))
                        .max_depth(3),
                )
            }
        }
    }
}

#[test]
fn a_failure_of_any_program_shrinks_to_a_failure() {
    const PROGRAMS: u64 = 150;
    let mut shrunk = 0;
    let programs = Property::new("programs").cases(PROGRAMS).seed(1).no_database();
    let outcome = programs.run(|case| {
        let program = case.draw(any::<Program>());
        let (one_in, least_len) = (case.draw(2..12), case.draw(0..20));
        let fails = |text: &str| text.len() >= least_len && hash(text).is_multiple_of(one_in);
        let mut last = String::new();
        let property = Property::new("program").seed(case.draw(any())).cases(60).shrink_calls(400);
        let outcome = property.run(|case| {
            last = program.run(case.source());
            assert!(!fails(&last), "as planned");
        });
        let report = outcome.to_string();
        assert!(!report.contains("a bug in gainsay"), "{report}");
        for failure in outcome.failures().iter().filter(|failure| failure.token().is_some()) {
            assert!(
                failure.message() == "as planned" && !failure.is_flaky() && fails(&last),
                "{report}"
            );
            shrunk += 1;
        }
    });
    assert!(outcome.failures().is_empty(), "{outcome}");
    assert!(shrunk >= PROGRAMS / 3, "only {shrunk} programs failed, so little was tested");
}
