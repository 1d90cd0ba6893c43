//! `json` 0.11.4: a number with the least exponent overflows when it is printed.

pub fn check(input: &str) {
    if let Ok(value) = json::parse(input) {
        let _ = value.dump();
    }
}
