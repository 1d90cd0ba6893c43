//! `toml` 0.4.1: a float too large for `f64` is printed as text that does not parse.

pub fn check(input: &str) {
    if let Ok(value) = input.parse::<toml::Value>() {
        let _ = toml::to_string(&value).map(|text| text.parse::<toml::Value>().unwrap());
    }
}
