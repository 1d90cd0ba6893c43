//! Derived types that hold themselves, and very large ones.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet, HashMap, LinkedList, VecDeque};
use std::fmt::Debug;
use std::rc::Rc;
use std::sync::{Arc, Mutex};

use gainsay::prelude::*;
use support::choices;
use support::golden::{simplest, value_of};

use crate::sampling::{minimal, property, values};

#[derive(Debug, PartialEq, Generate)]
enum Expr {
    Add(Box<Expr>, Box<Expr>),
    Call(Vec<Self>),
    Choose(Box<[Expr; 3]>),
    Number(i32),
    Variable(char),
}

impl Expr {
    fn children(&self) -> Vec<&Self> {
        match self {
            Self::Add(left, right) => vec![left, right],
            Self::Call(children) => children.iter().collect(),
            Self::Choose(children) => children.iter().collect(),
            Self::Number(_) | Self::Variable(_) => Vec::new(),
        }
    }

    fn count(&self, is_counted: &dyn Fn(&Self) -> bool) -> usize {
        let below: usize = self.children().iter().map(|child| child.count(is_counted)).sum();
        below + usize::from(is_counted(self))
    }
}

/// Most values are small, and some are not.
#[track_caller]
fn assert_varied_and_bounded(sizes: impl Iterator<Item = usize>) {
    let mut sizes: Vec<usize> = sizes.collect();
    sizes.sort_unstable();
    let (median, largest) = (sizes[sizes.len() / 2], sizes[sizes.len() - 1]);
    assert!(sizes[0] <= 2 && median < 200 && largest >= 20, "{sizes:?}");
}

#[test]
fn trees_are_varied_and_bounded() {
    assert_varied_and_bounded(values::<Expr>(1_000).iter().map(|tree| tree.count(&|_| true)));
}

#[test]
fn every_ending_variant_is_common_among_the_leaves() {
    let trees = values::<Expr>(1_000);
    let count = |is_counted: &dyn Fn(&Expr) -> bool| {
        trees.iter().map(|tree| tree.count(is_counted)).sum::<usize>()
    };
    let numbers = count(&|node| matches!(node, Expr::Number(_)));
    let variables = count(&|node| matches!(node, Expr::Variable(_)));
    assert!(numbers < 2 * variables && variables < 2 * numbers, "{numbers} and {variables}");
}

#[test]
fn a_fault_in_a_deep_subtree_shrinks_to_that_subtree() {
    let has_fault = |tree: &Expr| tree.count(&|node| matches!(node, Expr::Number(1_000..))) > 0;
    assert_eq!(minimal(has_fault), Expr::Number(1_000));
}

#[derive(Debug, PartialEq, Generate)]
enum List<T> {
    Cons(T, Box<List<T>>),
    Nil,
}

#[test]
fn a_recursive_first_variant_shrinks_to_one_that_ends() {
    assert_eq!(minimal(|_: &List<u8>| true), List::Nil);
    assert_eq!(minimal(|list: &List<u8>| *list != List::Nil), List::Cons(0, Box::new(List::Nil)));
}

/// `Statement` can end only by way of `Value`.
#[derive(Debug, PartialEq, Generate)]
enum Statement {
    Both(Box<Statement>, Box<Statement>),
    Print(Boxed<Value>),
}

#[derive(Debug, PartialEq, Generate)]
enum Value {
    Block(Statement, Statement, Statement),
    Flag(Boxed<bool>),
}

/// One instance of this type is part of a cycle, and the other is not.
#[derive(Debug, PartialEq, Generate)]
struct Boxed<T>(Box<T>);

#[test]
fn types_that_refer_to_each_other_end() {
    let flag = || Value::Flag(Boxed(Box::new(false)));
    let print = || Statement::Print(Boxed(Box::new(flag())));
    assert!(
        values::<Statement>(500)
            .iter()
            .any(|statement| format!("{statement:?}").matches("Block").count() > 3)
    );
    assert_eq!(minimal(|_: &Statement| true), print());
    assert_eq!(minimal(|value: &Value| *value != flag()), Value::Flag(Boxed(Box::new(true))));
    assert_eq!(
        minimal(|value| matches!(value, Value::Block(..))),
        Value::Block(print(), print(), print())
    );
}

type Entries = Vec<(bool, Entry)>;

#[derive(Debug, Generate)]
struct Folder {
    entries: Entries,
    archive: Option<Box<Folder>>,
}

#[derive(Debug, Generate)]
struct Entry(Folder, Folder);

impl Folder {
    fn size(&self) -> usize {
        let entries = self.entries.iter().map(|(_, entry)| entry.0.size() + entry.1.size());
        1 + entries.sum::<usize>() + self.archive.as_ref().map_or(0, |archive| archive.size())
    }
}

#[test]
fn structs_end_through_lists_and_options() {
    assert_varied_and_bounded(values::<Folder>(500).iter().map(Folder::size));
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Generate)]
enum Key {
    Set(BTreeSet<Key>, Rc<Key>),
    Map(BTreeMap<Key, Key>, Arc<Key>),
    Queue(VecDeque<Key>, LinkedList<Key>, Box<[Key]>, Box<Key>),
    Atom(u8),
}

#[derive(Debug, Generate)]
struct Shared {
    by_name: HashMap<u8, Shared>,
    next: Option<Rc<RefCell<Shared>>>,
    guarded: Option<Arc<Mutex<Shared>>>,
    all: Arc<[Shared]>,
}

fn sizes<T: Generate + Debug>(word: &str) -> impl Iterator<Item = usize> {
    values::<T>(300).into_iter().map(move |value| format!("{value:?}").matches(word).count())
}

#[test]
fn recursion_through_the_standard_containers_ends() {
    assert_varied_and_bounded(sizes::<Key>("Atom"));
    assert_varied_and_bounded(sizes::<Shared>("Shared"));
    assert_eq!(minimal(|_: &Key| true), Key::Atom(0));
    assert_eq!(minimal(|key: &Key| format!("{key:?}").contains("(7)")), Key::Atom(7));
}

/// Its only end is the second alternative of a type that is not derived.
#[derive(Debug, PartialEq, Generate)]
struct Retried(Result<Box<[Retried; 3]>, u8>);

#[test]
fn recursion_through_a_result_ends() {
    assert!(sizes::<Retried>("Ok").any(|size| size > 3));
    assert_eq!(minimal(|_: &Retried| true), Retried(Err(0)));
}

#[test]
fn gaps_in_a_replay_take_a_variant_that_ends() {
    let flag = || Value::Flag(Boxed(Box::new(false)));
    assert_eq!(simplest(any::<Statement>()), Statement::Print(Boxed(Box::new(flag()))));
    assert_eq!(simplest(any::<List<u8>>()), List::Nil);
    assert_eq!(simplest(any::<Key>()), Key::Atom(0));
    assert_eq!(simplest(any::<Hidden>()), Hidden::End(0, 0, 0));
    assert_eq!(simplest(any::<Retried>()), Retried(Err(0)));
    assert_eq!(simplest(any::<Heavy>()), Heavy::End);
}

#[test]
fn recursion_adds_no_choice() {
    let list = List::Cons(7, Box::new(List::Nil));
    assert_eq!(value_of(any::<List<u8>>(), choices![0, 7, 1]), list);
}

#[derive(Debug, PartialEq, Generate)]
enum Heavy {
    #[generate(weight = 1_000)]
    Fork(Box<Heavy>, Box<Heavy>),
    End,
}

#[test]
fn a_heavy_recursive_variant_ends() {
    assert_varied_and_bounded(sizes::<Heavy>("End"));
}

/// A tree with another kind of tree at its leaves.
#[derive(Debug, Generate)]
enum Program {
    Sequence(Box<Program>, Box<Program>),
    Leaf(List<bool>, Option<u8>),
}

#[test]
fn the_leaves_of_a_tree_are_not_all_simplest() {
    let text: String = values::<Program>(500).iter().map(|tree| format!("{tree:?}")).collect();
    let leaves = text.matches("Leaf").count();
    for part in ["Leaf(Cons", "Leaf(Nil", "Some", "None"] {
        assert!(text.matches(part).count() > leaves / 8, "{part} in {leaves} leaves");
    }
}

/// Says nothing of what it holds.
#[derive(Debug, PartialEq)]
struct Twice<T>(Box<(T, T)>);

impl<T: Generate> Generate for Twice<T> {
    fn generate(source: &mut Source) -> Self {
        Self(source.draw(any()))
    }
}

#[derive(Debug, PartialEq, Generate)]
enum Hidden {
    Wrapped(Twice<Hidden>, Twice<Self>),
    Listed(#[generate(vecs(any()).len(2..5))] Vec<Hidden>),
    End(u8, u8, u8),
}

#[test]
fn recursion_through_hand_written_generators_ends() {
    assert!(values::<Hidden>(300).iter().any(|value| matches!(value, Hidden::Wrapped(..))));
    assert_eq!(minimal(|_: &Hidden| true), Hidden::End(0, 0, 0));
}

#[derive(Generate)]
struct Endless(Box<Endless>);

#[test]
#[should_panic(expected = "Endless` has no finite value")]
fn a_type_with_no_finite_value_is_a_usage_error() {
    property().check(|case| drop(case.source().draw(any::<Endless>())));
}

#[test]
fn a_cycle_that_the_derive_cannot_see_stops_at_the_limit_of_depth() {
    #[derive(Generate)]
    struct Outer(Inner);

    struct Inner;

    impl Generate for Inner {
        fn generate(source: &mut Source) -> Inner {
            Outer::generate(source).0
        }
    }

    let outcome = property().run(|case| _ = case.source().draw(any::<Outer>()));
    assert!(outcome.failures()[0].message().contains("too_large"), "{outcome}");
}

macro_rules! large_types {
    ($($variant:ident)*; $($field:ident)*) => {
        #[derive(Generate)]
        #[expect(clippy::large_enum_variant, reason = "only its size matters")]
        enum Wide { $($variant(Box<Wide>, [u64; 32], String),)* Last(Record) }

        #[derive(Generate)]
        struct Record { $($field: Option<u64>,)* }
    };
}

large_types!(
    V0 V1 V2 V3 V4 V5 V6 V7 V8 V9 V10 V11 V12 V13 V14 V15 V16 V17 V18 V19
    V20 V21 V22 V23 V24 V25 V26 V27 V28 V29 V30 V31 V32 V33 V34 V35 V36 V37 V38 V39
    V40 V41 V42 V43 V44 V45 V46 V47 V48 V49 V50 V51 V52 V53 V54 V55 V56 V57 V58 V59
    V60 V61 V62 V63 V64 V65 V66 V67 V68 V69 V70 V71 V72 V73 V74 V75 V76 V77 V78 V79
    V80 V81 V82 V83 V84 V85 V86 V87 V88 V89 V90 V91 V92 V93 V94 V95 V96 V97 V98;
    f0 f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 f16 f17 f18 f19
    f20 f21 f22 f23 f24 f25 f26 f27 f28 f29 f30 f31 f32 f33 f34 f35 f36 f37 f38 f39
    f40 f41 f42 f43 f44 f45 f46 f47 f48 f49
);

#[test]
fn a_hundred_variants_and_fifty_fields_run_on_a_small_stack() {
    let run = || {
        let variants = values::<Wide>(600)
            .iter()
            .map(std::mem::discriminant)
            .collect::<std::collections::HashSet<_>>();
        assert!(variants.len() > 90, "{}", variants.len());
        assert!(matches!(minimal(|_| true), Wide::Last(Record { f49: None, .. })));
    };
    std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap();
}
