//! How a fuzzer's bytes become values.

use crate::{laws, seeded};
use gainsay::prelude::*;
use gainsay_engine::fuzz::input_for;
use gainsay_engine::tape::Plan;

fn decoded<G: IntoGenerator>(input: &[u8], generator: G) -> G::Value {
    let (generator, mut value) = (generator.into_generator(), None);
    gainsay::fuzz(input, |case| value = Some(case.source().draw(&generator)));
    value.expect("the input is a valid case")
}

#[test]
fn values_stand_in_the_input_as_they_are() {
    let input = b"\x01\xfe\xff\x78\x56\x34\x12\0\0\xc0\x3f\x02\xc3\xa9z\x03abc";
    let value = decoded(input, any::<(bool, i16, u32, f32, String, Vec<u8>)>());
    assert_eq!(value, (true, -2, 0x1234_5678, 1.5, "éz".into(), b"abc".into()));
}

#[test]
fn a_value_out_of_range_wraps_and_a_missing_one_is_simplest() {
    assert_eq!(decoded(&[15, 21], (10..=20_u8, 10..=20_u8, 10..=20_u8)), (15, 10, 10));
    assert_eq!(decoded(&[], vecs(5..9_u8).len(2..)), [5, 5]);
}

#[test]
fn a_list_is_no_longer_than_the_input() {
    assert_eq!(decoded(&[200, 1, 2], bytes()), [1, 2]);
    assert_eq!(decoded(&[200, 1, 0, 0, 0, 2], vecs(any::<u32>())), [1, 2]);
    assert_eq!(decoded(&[255; 4096], bytes()), [0u8; 0]);
}

#[test]
fn any_bytes_are_a_case() {
    seeded("any bytes").check(|case| {
        let byte = one_of((0..12_u8, any::<u8>()));
        laws::fuzzer_input(&case.draw(vecs(byte).len(0..=400)));
    });
}

#[test]
fn any_case_has_an_input() {
    seeded("any case").cases(200).check(|case| {
        let (seed, age) = case.draw((any::<u64>(), 0..300_u32));
        let trace = laws::run(Plan::Fresh {
            seed,
            age,
            focus: gainsay_engine::tape::Focus::Repeats,
            traced: true,
        });
        assert_eq!(laws::run(Plan::Bytes(input_for(&trace).into())).choices(), trace.choices());
    });
}

#[test]
fn one_changed_byte_changes_one_value() {
    seeded("locality").check(|case| {
        let values = |input: &[u8]| decoded(input, vecs(-70_000..70_000_i32).len(8));
        let mut input = case.draw(bytes().len(24));
        let before = values(&input);
        let position = case.draw(0..24_usize);
        input[position] ^= 1 << case.draw(0..8);
        let changed = values(&input).into_iter().zip(before).map(|(new, old)| new != old);
        assert!(changed.enumerate().all(|(index, is)| is == (index == position / 3)));
    });
}
