//! Properties for wasm32-unknown-unknown, which wasm.js calls.

use gainsay::prelude::*;
use std::collections::HashMap;
use std::path::PathBuf;
use std::time::SystemTime;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn print(text: *const u8, len: usize);
}

/// Hands the message of each panic to JavaScript, as a test runner for this target does.
#[unsafe(no_mangle)]
pub extern "C" fn print_panics() {
    std::panic::set_hook(Box::new(|panic| {
        let text = panic.to_string();
        // SAFETY: the text lives until the call returns.
        unsafe { print(text.as_ptr(), text.len()) }
    }));
}

#[unsafe(no_mangle)]
pub extern "C" fn holds() {
    let mut calls = 0;
    Property::new("holds").check(|case| {
        case.draw(any::<(Vec<f64>, HashMap<String, u8>, PathBuf, SystemTime)>());
        calls += 1;
    });
    assert_eq!(calls, 256);
}

#[unsafe(no_mangle)]
pub extern "C" fn asks_for_more() {
    let mut calls = 0;
    Property::new("more").time("1h").timeout("1s").statistics(true).observe(true).check(|case| {
        gainsay::target("size", case.draw(any::<u64>()));
        calls += 1;
    });
    assert_eq!(calls, 256);
}

#[unsafe(no_mangle)]
pub extern "C" fn panics() {
    Property::new("panics").check(|case| {
        let price = case.draw(0..=1000);
        assert!(price < 500, "{price} is too much");
    });
}

#[unsafe(no_mangle)]
pub extern "C" fn returns_an_error() {
    Property::new("errs").try_check(|case| if case.draw(0..=1000) < 500 { Ok(()) } else { Err(()) });
}

#[unsafe(no_mangle)]
pub extern "C" fn has_a_deadline() {
    Property::new("deadline").deadline("1s").check(|_| {});
}
