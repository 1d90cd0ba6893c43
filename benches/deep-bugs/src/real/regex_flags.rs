//! `regex-syntax` 0.5.0: a repetition of flags has nothing to repeat.

pub fn check(input: &str) {
    let _ = regex_syntax::Parser::new().parse(input);
}
