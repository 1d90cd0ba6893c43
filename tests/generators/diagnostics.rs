//! What the compiler says of a generator that cannot be, or whose feature is off.

use support::{Project, Run};

const MANIFEST: &str = "
[package]
name = 'generator_diagnostics'
edition = '2024'

[dependencies]
gainsay = { path = $GAINSAY }
";

#[test]
fn an_error_names_its_cause_and_a_remedy() {
    let project = Project::new("generator_diagnostics", MANIFEST);
    let members = |member: &str, count| vec![member; count].join(", ");
    let source = format!(
        "use gainsay::prelude::*;
        pub fn wrong(source: &mut Source) {{
            source.draw(one_of(({})));
            source.draw(weighted(({})));
            source.draw(({}));
            source.draw(any::<({})>());
            source.draw(any::<std::time::Instant>());
            source.draw([1, 2, 3]);
            source.draw(gainsay::from_serde::<u8>());
        }}",
        members("just(0)", 25),
        members("(1, just(0))", 25),
        members("just(0)", 13),
        members("u8", 13),
    );
    project.write("src/lib.rs", source);
    project
        .cargo("build")
        .run()
        .failed()
        .says("`one_of` takes a tuple of at most 24 generators")
        .says("for more than 24, give an array of boxed generators")
        .says("`weighted` takes a tuple of at most 24")
        .says("a tuple has at most 12 members: nest it")
        .says("a tuple has a default generator only up to 12 members")
        .says("`Instant` has no default generator")
        .says("for another crate's type, give a generator that builds it")
        .says("`[{integer}; 3]` is not a generator")
        .says("a list of values in `select(..)`")
        .says("cannot find function `from_serde`");
}
