//! `pulldown-cmark` 0.8.0: a tag that is left open in a block quote is scanned past the end.

pub fn check(input: &str) {
    cmark_tables::Parser::new_ext(input, cmark_tables::Options::all()).for_each(drop);
}
