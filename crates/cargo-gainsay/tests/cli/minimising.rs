//! `cargo gainsay minimise`.

use std::fs;

use crate::shop::Shop;

const PROPS: &str = r#"
use gainsay::prelude::*;

#[given(text = strings().ascii())]
fn parses(text: &str) {
    assert!(!text.contains("]]"));
}

#[given]
fn decodes(data: &[u8]) {
    if data.contains(&0xfe) {
        std::process::abort();
    }
}

#[given]
fn adds(_a: u8, _b: u8) {}
"#;

#[test]
fn a_failing_file_is_shrunk_written_and_stored() {
    let shop = Shop::new("minimised-shop");
    shop.0.write("tests/props.rs", PROPS);
    let read = |name: &str| fs::read(shop.0.root().join(name)).unwrap();
    shop.0.write("bad.json", "{\"rows\": [[1, 2]]}\r\n");
    let minimised = shop.cargo("gainsay minimise parses bad.json").exits(0);
    minimised.says("text = \"]]\"").says("Wrote 2 bytes to bad.min.json, down from 20.");
    assert_eq!((read("bad.min.json"), read("bad.json").len()), (b"]]".to_vec(), 20));
    shop.cargo("gainsay list").says("1 failing");

    shop.0.write("crash", b"\x00\x01\xfe\xff");
    shop.cargo("gainsay minimise decodes crash --output small").exits(0);
    assert_eq!(read("small"), [0xfe]);

    shop.0.write("good.json", "\u{feff}{}");
    shop.cargo("gainsay minimise decodes good.json").exits(2).says("does not fail on");
    shop.cargo("gainsay minimise parses good.json").exits(2).says("`text[0..3]`");
    shop.cargo("gainsay minimise adds good.json").exits(2).says("one argument");
    shop.cargo("gainsay minimise nothing good.json").exits(2).says("no test is named");
    shop.cargo("gainsay minimise parses missing").exits(3).says("cannot read missing");
    assert!(!shop.0.root().join("good.min.json").exists());
}
