#![allow(dead_code)]

use pbt::{Generate, Generator, any, compose, given, just};
use std::collections::{BTreeMap, HashMap};
use std::fmt::{self, Debug};

fn fail(value: impl Debug) {
    panic!("it is {value:?}");
}

fn only<T>(make: fn() -> T) -> impl Generator<Value = T> {
    compose(move |_| make())
}

// keeps name = "a".to_owned(), pair = (0, vec![false])
#[given(name = just("a".to_owned()), pair = just((0, vec![false])))]
fn plain(name: String, pair: (u8, Vec<bool>)) {
    fail((name, pair));
}

// keeps text = "\"\\\n\u{202e}é\0".to_owned(), quote = '\'', run = "0".repeat(50000)
#[given(text = just("\"\\\n\u{202e}é\0".to_owned()), quote = just('\''), run = just("0".repeat(50_000)))]
fn texts(text: String, quote: char, run: String) {
    fail((text, quote, run.len()));
}

// keeps x = [f64::NAN, f64::from_bits(0xfff8000000000001), f64::NEG_INFINITY, -0.0, 5e-324], y = (f32::INFINITY,)
#[given(x = just([f64::NAN, f64::from_bits(0xfff8000000000001), -1.0 / 0.0, -0.0, 5e-324]), y = just((1.0 / 0.0,)))]
fn floats(x: [f64; 5], y: (f32,)) {
    fail((x.map(f64::to_bits), y));
}

// keeps a = "", b = &[], c = &mut [], d = &"".to_owned(), e = &mut "".to_owned(), f = &(0..0), g = &["".to_owned()]
#[given(g = just(vec![String::new()]))]
fn borrowed(a: &str, b: &[String], c: &mut [u8], d: &String, e: &mut str, f: &std::ops::Range<u8>, g: &[String]) {
    fail((a, b, c, d, e, f, g));
}

// keeps words = vec!["a"], bytes = &[1, 2]
#[given(words = just(vec!["a"]), bytes = just(&[1_u8, 2][..]))]
fn for_ever(words: Vec<&'static str>, bytes: &'static [u8]) {
    fail((words, bytes));
}

// keeps a token
#[given(texts = only(|| &*vec![String::new()].leak()))]
fn leaked(texts: &'static [String]) {
    fail(texts);
}

// keeps (a, _) = (-170141183460469231731687303715884105728, ()), r#type = Some(Err(Box::new(0))), _ = vec![7; 100000]
#[given((a, _) = just((i128::MIN, ())), r#type = just(Some(Err(Box::new(0)))), _ = just(vec![7; 100_000]))]
fn patterns((a, _): (i128, ()), r#type: Option<Result<(), Box<u8>>>, _: Vec<u8>, case: &mut pbt::Case) {
    let _ = case;
    fail((a, r#type));
}

// keeps map = HashMap::from([(1, BTreeMap::from([])), (2, BTreeMap::from([('a', true)]))])
#[given(map = just([(2, [('a', true)].into()), (1, [].into())].into()))]
fn maps(map: HashMap<u8, BTreeMap<char, bool>>) {
    fail(BTreeMap::from_iter(map));
}

mod without_imports {
    use std::collections::*;
    use std::{borrow::Cow, cell::*, cmp, ffi, io, net, num, ops::*, path, rc::Rc, sync::*, time};

    type Hasher = std::hash::BuildHasherDefault<std::hash::DefaultHasher>;
    pub type Collections = (VecDeque<u8>, LinkedList<u8>, BinaryHeap<u8>, BTreeSet<u8>, HashSet<u8, Hasher>);
    pub type Pointers = (Box<str>, Rc<[u8]>, Arc<String>, Cow<'static, str>, Cell<u8>, RefCell<u8>, Mutex<u8>, RwLock<u8>);
    pub type Numbers = (num::NonZero<i8>, num::Wrapping<u8>, num::Saturating<u8>, cmp::Reverse<u8>, cmp::Ordering, pbt::Index);
    pub type Ranges = (Range<i8>, RangeInclusive<char>, RangeFrom<f32>, RangeTo<u8>, RangeToInclusive<u8>, RangeFull, Bound<u8>);
    pub type System = (path::PathBuf, ffi::OsString, ffi::CString, io::Error, net::IpAddr, net::SocketAddrV6, time::Duration, Range<time::SystemTime>);
}

// keeps values
#[given]
fn standard_types(a: without_imports::Pointers, b: without_imports::Numbers, c: without_imports::Ranges, d: without_imports::System) {
    fail((a, b, c, d));
}

// keeps values
#[given(all = just(([1, 2].into(), [3].into(), [1, 5, 2].into(), [4].into(), [6].into_iter().collect())))]
fn standard_collections(all: without_imports::Collections, path: &std::path::Path, text: &std::ffi::CStr, address: &std::net::Ipv4Addr) {
    fail((all, path, text, address));
}

// keeps a token
#[given(ring = only(|| { let mut ring = std::collections::VecDeque::from([1, 2]); ring.pop_front(); ring.push_back(3); ring }))]
fn wrapped_deque(ring: std::collections::VecDeque<u8>) {
    fail(ring.as_slices());
}

// keeps a token
#[given(pair = only(|| { let shared = std::rc::Rc::new(0); (shared.clone(), shared) }))]
fn shared(pair: (std::rc::Rc<u8>, std::rc::Rc<u8>)) {
    fail(std::rc::Rc::ptr_eq(&pair.0, &pair.1));
}

// keeps a token
#[given(numbers = just(Vec::from_iter(0..5_000)))]
fn huge(numbers: Vec<u32>) {
    fail(numbers.len());
}

#[derive(Generate)]
struct Account<T, const N: usize, M = ()> {
    r#type: Kind,
    items: [T; N],
    #[generate(skip)]
    opened: Option<std::time::Instant>,
    marker: std::marker::PhantomData<M>,
}

impl<T, const N: usize, M> Debug for Account<T, N, M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an account of the kind {:?}", self.r#type)
    }
}

#[derive(Clone, Debug, Generate)]
enum Kind {
    Unit,
    Tuple(Id, Unit),
    Nested { inner: Vec<Kind> },
}

#[derive(Clone, Debug, Generate)]
struct Id(u8);

#[derive(Clone, Debug, Generate)]
struct Unit;

const SIZE: usize = 1;

// keeps account = Account { r#type: Kind::Unit, items: [Id(0)], opened: None, marker: std::marker::PhantomData }
#[given]
fn generic_with_its_own_debug(account: Account<Id, SIZE, std::fs::File>) {
    fail(account);
}

fn nested(levels: usize) -> Kind {
    (0..levels).fold(Kind::Tuple(Id(1), Unit), |inner, _| Kind::Nested { inner: vec![inner] })
}

// keeps values
#[given(kind = just(nested(30)))]
fn deep(kind: Kind) {
    fail(kind);
}

// keeps a token
#[given(kind = just(nested(100)))]
fn too_deep(kind: Kind) {
    fail(kind);
}

#[derive(Clone, Copy, Debug, Generate)]
#[repr(C, packed)]
struct Packed(u8, u32);

// keeps a token
#[given]
fn packed(value: Packed) {
    fail(value);
}

#[derive(Debug)]
struct ByHand(u8);

// keeps a token
#[given(value = any::<u8>().map(ByHand))]
fn not_derived(value: ByHand) {
    fail(value);
}

// keeps values = vec![]
#[given(values = only(Vec::new))]
fn none_that_is_not_derived(values: Vec<ByHand>) {
    fail(values);
}

#[derive(Debug, Generate)]
struct Holder<T>(T);

fn of_a_local_type() -> impl Generator<Value = impl Debug> {
    #[derive(Debug, Generate)]
    struct Id(bool);
    any::<Holder<Id>>()
}

// keeps a token
#[given(value = of_a_local_type())]
fn local_type(value: impl Debug) {
    fail(value);
}

mod r#match {
    #[derive(Debug, pbt::Generate)]
    pub struct Visible {
        pub(crate) inner: Inner,
    }

    #[derive(Debug, pbt::Generate)]
    pub(crate) struct Inner(pub(super) u8);

    #[derive(Debug, pbt::Generate)]
    pub struct Private(u8);

    #[derive(Debug, pbt::Generate)]
    pub struct HoldsHidden(pub hidden::Hidden);

    mod hidden {
        #[derive(Debug, pbt::Generate)]
        pub struct Hidden;
    }

    mod tests {
        // keeps private = super::Private(0), hidden = super::HoldsHidden(crate::r#match::hidden::Hidden), id = crate::Id(0)
        #[pbt::given]
        fn in_a_child(private: super::Private, hidden: super::HoldsHidden, id: crate::Id) {
            crate::fail((private, hidden, id));
        }
    }
}

use r#match::Visible as Renamed;

// keeps value = vec![Renamed { inner: crate::r#match::Inner(0) }]
#[given(value = pbt::vecs(any()).len(1))]
fn renamed_import(value: Vec<Renamed>) {
    fail(value);
}

// keeps a token
#[given]
fn private_field(value: r#match::Private) {
    fail(value);
}

// keeps a token
#[given]
fn private_module(value: r#match::HoldsHidden) {
    fail(value);
}

type Tag = shop::Label;

// keeps order = shop::Order { price: ::shop::Cents(0) }, event = shop::Event::Start(0), tag = Tag { 0: 0 }
#[given(event = only(|| shop::Event::Start(0)))]
fn of_the_library(order: shop::Order, event: shop::Event, tag: Tag) {
    fail((order, event, tag));
}

// keeps a token
#[given]
fn field_of_the_library_alone(value: shop::Secret) {
    fail(value);
}

// keeps a token
#[given]
fn non_exhaustive_struct(value: shop::Open) {
    fail(value);
}

// keeps a token
#[given(value = only(shop::stop))]
fn non_exhaustive_variant(value: shop::Event) {
    fail(value);
}

// keeps a token
#[given]
fn module_of_the_library(value: shop::Basket) {
    fail(value);
}
