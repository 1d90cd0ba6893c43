//! How each generator turns choices into a value. Stored failures and tokens depend on every line
//! here: a change to one is a change of format.

use gainsay::prelude::*;
use gainsay::{Function, Index, durations, permutations, subsequences};
use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::cmp::{Ordering, Reverse};
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::{CString, OsString};
use std::io::{self, ErrorKind};
use std::marker::PhantomData;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr};
use std::num::{NonZero, Saturating, Wrapping};
use std::ops::{Bound, Range, RangeFrom, RangeFull, RangeInclusive, RangeTo, RangeToInclusive};
use std::path::PathBuf;
use std::rc::Rc;
use std::sync::{Arc, Mutex, RwLock};
use std::time::{Duration, SystemTime, UNIX_EPOCH};
use support::choices;
use support::golden::{observe, simplest, value_of};

/// Each row is a generator, the `Debug` text of its simplest value, and some choices with theirs.
macro_rules! pin {
    ($($generator:expr, $simplest:literal, [$($choice:expr),*] => $value:literal;)*) => {$(
        let row = stringify!($generator);
        assert_eq!(format!("{:?}", simplest($generator)), $simplest, "the simplest of {row}");
        assert_eq!(format!("{:?}", value_of($generator, choices![$($choice),*])), $value, "{row}");
    )*};
}

#[test]
fn scalars() {
    pin! {
        any::<bool>(), "false", [true] => "true";
        any::<()>(), "()", [] => "()";
        any::<u8>(), "0", [200] => "200";
        any::<i64>(), "0", [-7] => "-7";
        any::<usize>(), "0", [7] => "7";
        any::<u128>(), "0", [u128::MAX] => "340282366920938463463374607431768211455";
        any::<i128>(), "0", [i128::MIN] => "-170141183460469231731687303715884105728";
        ints(100..=200), "100", [150] => "150";
        ints(-9..-3), "-4", [-9] => "-9";
        5..=5, "5", [5] => "5";
        any::<f64>(), "0.0", [f64::NAN] => "NaN";
        any::<f32>(), "0.0", [-0.0] => "-0.0";
        floats(0.1..=0.9), "0.5", [0.3] => "0.3";
        floats(2.5f32..).with_nan().without_infinities().without_subnormals(), "3.0", [4.5] => "4.5";
        any::<char>(), "'a'", ['é'] => "'é'";
        '0'..='9', "'0'", ['7'] => "'7'";
        any::<NonZero<u8>>(), "1", [9] => "9";
        any::<NonZero<i32>>(), "1", [-9] => "-9";
        any::<NonZero<i32>>(), "1", [0] => "1";
        any::<Index>(), "Index(0)", [-2] => "Index(-2)";
    }
}

#[test]
fn text() {
    pin! {
        strings(), r#""""#, [2, 'h', 'i'] => r#""hi""#;
        any::<String>(), r#""""#, [1, 'x'] => r#""x""#;
        strings().alphabet("01").len(2), r#""00""#, [2, '1', '0'] => r#""10""#;
        chars().class(r"\p{Lu}").except('A'), "'B'", ['Ω'] => "'Ω'";
        bytes(), "[]", [2, 0, 255] => "[0, 255]";
        matching("id-[0-9]"), r#""id-0""#, ['7'] => r#""id-7""#;
        matching("[a-z]+"), r#""a""#, [2, 'h', 'i'] => r#""hi""#;
        matching("x?(ab){2,}"), r#""abab""#, [1, 3] => r#""xababab""#;
        matching("GET|POST|(/[a-z])"), r#""GET""#, [2, 'q'] => r#""/q""#;
        matching(r"^(yes|no)*\b"), r#""yes""#, [2, 1, 0] => r#""noyes""#;
        matching_bytes(r"é(?-u:[\x80-\xFF])"), "[195, 169, 128]", ['\u{fe}'] => "[195, 169, 254]";
        any::<CString>(), r#""""#, [2, 104, 105] => r#""hi""#;
        any::<OsString>(), r#""""#, [1, 'x', false] => r#""x""#;
        any::<PathBuf>(), r#""""#, [2, '/', 'x', false] => r#""/x""#;
    }
    #[cfg(unix)]
    {
        pin! { any::<OsString>(), r#""""#, [2, 'é', 'x', true, 1] => r#""é\xFFx""#; }
    }
}

#[test]
fn combinators() {
    let trees = recursive(ints(0..9).map(|n| n.to_string()), |inner| {
        tuples((inner.clone(), inner)).map(|(left, right)| format!("({left} {right})"))
    });
    pin! {
        just(3), "3", [] => "3";
        select(['x', 'y', 'z']), "'x'", [2] => "'z'";
        one_of((0..10, 50..60)), "0", [1, 55] => "55";
        one_of(vec![0..10, 50..60]), "0", [1, 55] => "55";
        weighted(((0, 0..10), (1, 20..30), (9, 50..60))), "20", [2, 55] => "55";
        weighted(((0, 0..10), (1, 20..30), (0, 50..60))), "20", [2, 25] => "25";
        options(1..9), "None", [true, 4] => "Some(4)";
        options(1..9).probability(0.9), "None", [true, 4] => "Some(4)";
        options(1..9).probability(1.0), "Some(1)", [4] => "Some(4)";
        any::<Option<u8>>(), "None", [true, 4] => "Some(4)";
        any::<Result<u8, char>>(), "Ok(0)", [1, 'e'] => "Err('e')";
        (1..9, any::<bool>()), "(1, false)", [4, true] => "(4, true)";
        any::<(u8, char)>(), "(0, 'a')", [4, 'x'] => "(4, 'x')";
        ints(1..9).map(|n| -n), "-1", [4] => "-4";
        ints(0..9).filter(|n| n % 2 == 1), "1", [5] => "5";
        ints(0..20).filter_map(|n| char::from_digit(n, 10)), "'0'", [5] => "'5'";
        ints(1..9).flat_map(|n| n..20), "1", [4, 12] => "12";
        ints(1..9).boxed(), "1", [4] => "4";
        ints(1..9).edge_cases([70, 80]), "1", [0, 4] => "4";
        ints(1..9).edge_cases([70, 80]), "1", [2, 4] => "80";
        compose(|source| source.draw(1..9) + source.draw(10..20)), "11", [4, 12] => "16";
        &trees, r#""0""#, [1, 0, 7, 1, 0, 8, 0, 2] => r#""(7 (8 2))""#;
    }
}

#[test]
fn collections() {
    pin! {
        vecs(1..9), "[]", [2, 5, 3] => "[5, 3]";
        vecs(1..9).len(2), "[1, 1]", [2, 5, 3] => "[5, 3]";
        vecs(1..9).unique().len(2..), "[1, 2]", [2, 5, 3] => "[5, 3]";
        vecs(1..9).unique_by(|n| n / 4).len(2), "[1, 4]", [2, 5, 3] => "[5, 3]";
        vecs(1..9).sorted(), "[]", [2, 5, 3] => "[3, 5]";
        any::<Vec<bool>>(), "[]", [1, true] => "[true]";
        any::<[u8; 2]>(), "[0, 0]", [5, 3] => "[5, 3]";
        btree_sets(1..9), "{}", [2, 5, 3] => "{3, 5}";
        any::<BTreeSet<u8>>(), "{}", [2, 5, 3] => "{3, 5}";
        hash_sets(1..9), "{}", [1, 5] => "{5}";
        any::<HashSet<u8>>(), "{}", [1, 5] => "{5}";
        btree_maps(1..9, chars()), "{}", [2, 5, 'x', 3, 'y'] => "{3: 'y', 5: 'x'}";
        any::<BTreeMap<u8, char>>(), "{}", [1, 5, 'x'] => "{5: 'x'}";
        hash_maps(1..9, chars()), "{}", [1, 5, 'x'] => "{5: 'x'}";
        any::<HashMap<u8, char>>(), "{}", [1, 5, 'x'] => "{5: 'x'}";
        any::<VecDeque<u8>>(), "[]", [3, 7, 8, 9, 2] => "[7, 8, 9]";
        any::<BinaryHeap<u8>>(), "[]", [2, 3, 5] => "[5, 3]";
        any::<LinkedList<u8>>(), "[]", [2, 3, 5] => "[3, 5]";
        permutations(1..=4), "[1, 2, 3, 4]", [2, 0, 1] => "[3, 1, 4, 2]";
        subsequences(['w', 'x', 'y', 'z']), "[]", [2, 3, 1] => "['x', 'z']";
    }
    let deque = value_of(any::<VecDeque<u8>>(), choices![3, 7, 8, 9, 2]);
    assert_eq!(deque.as_slices(), (&[7, 8][..], &[9][..]));
}

#[test]
fn wrappers() {
    pin! {
        any::<(Box<u8>, Rc<u8>, Arc<u8>)>(), "(0, 0, 0)", [1, 2, 3] => "(1, 2, 3)";
        any::<(Box<[u8]>, Rc<[u8]>, Arc<[u8]>)>(), "([], [], [])", [1, 7, 0, 1, 9] => "([7], [], [9])";
        any::<(Box<str>, Rc<str>, Arc<str>)>(), r#"("", "", "")"#, [1, 'x', 0, 1, 'y'] => r#"("x", "", "y")"#;
        any::<(Cow<str>, Cow<[u8]>)>(), r#"("", [])"#, [1, 'x', 1, 7] => r#"("x", [7])"#;
        any::<Reverse<Wrapping<Saturating<u8>>>>().map(|n| n.0.0.0), "0", [7] => "7";
        any::<RefCell<Cell<u8>>>().map(|n| n.into_inner().get()), "0", [7] => "7";
        any::<Mutex<u8>>().map(|n| n.into_inner().unwrap()), "0", [7] => "7";
        any::<RwLock<u8>>().map(|n| n.into_inner().unwrap()), "0", [7] => "7";
        any::<PhantomData<str>>(), "PhantomData<str>", [] => "PhantomData<str>";
    }
}

#[test]
fn other_standard_types() {
    let since_epoch = |time: SystemTime| time.duration_since(UNIX_EPOCH).map_err(|e| e.duration());
    pin! {
        any::<Range<u8>>(), "0..0", [9, 2] => "2..9";
        any::<RangeInclusive<u8>>(), "0..=0", [2, 9] => "2..=9";
        any::<(RangeFrom<u8>, RangeFull)>(), "(0.., ..)", [2] => "(2.., ..)";
        any::<(RangeTo<u8>, RangeToInclusive<u8>)>(), "(..0, ..=0)", [2, 9] => "(..2, ..=9)";
        any::<[Bound<u8>; 2]>(), "[Unbounded, Unbounded]", [1, 5, 2, 6] => "[Included(5), Excluded(6)]";
        any::<[Ordering; 2]>(), "[Equal, Equal]", [1, 2] => "[Greater, Less]";
        any::<io::Error>(), "Kind(Other)", [1] => "Kind(NotFound)";
        any::<Duration>(), "0ns", [2, 500_000_000] => "2.5s";
        durations(Duration::from_millis(1_500)..), "1.5s", [2, 0] => "2s";
        any::<SystemTime>().map(since_epoch), "Ok(0ns)", [-2, 500_000_000] => "Err(1.5s)";
        any::<Ipv4Addr>(), "0.0.0.0", [192, 0, 2, 1] => "192.0.2.1";
        any::<Ipv6Addr>(), "::", [0x2001, 0xdb8, 0, 0, 0, 0, 0, 1] => "2001:db8::1";
        any::<IpAddr>(), "0.0.0.0", [1, 0, 0, 0, 0, 0, 0, 0, 1] => "::1";
        any::<SocketAddr>(), "0.0.0.0:0", [0, 192, 0, 2, 1, 80] => "192.0.2.1:80";
        any::<SocketAddr>(), "0.0.0.0:0", [1, 0, 0, 0, 0, 0, 0, 0, 1, 80, true, 3] => "[::1%3]:80";
    }
    let kinds: Vec<_> = (0..20).map(|n| value_of(any::<ErrorKind>(), choices![n])).collect();
    assert_eq!(
        format!("{kinds:?}"),
        "[Other, NotFound, PermissionDenied, AlreadyExists, Interrupted, WouldBlock, TimedOut, \
         UnexpectedEof, WriteZero, InvalidInput, InvalidData, BrokenPipe, ConnectionRefused, \
         ConnectionReset, ConnectionAborted, NotConnected, AddrInUse, StorageFull, OutOfMemory, \
         Unsupported]"
    );
}

#[test]
fn functions() {
    let streams = [("function", choices![7, 8]), ("function#2", choices![9])];
    let results = observe(any::<[Function<char, u8>; 2]>(), vec![], &streams, |[f, g]| {
        [g.call('x'), f.call('y'), f.call('y'), f.call('x')]
    });
    assert_eq!(results, [9, 7, 7, 8]);
}
