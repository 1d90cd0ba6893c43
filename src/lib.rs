//! Runs the Rust examples of the README and the manual as doctests.

/// Makes a module for each page, so that a failing example is named by its page.
#[cfg(doctest)]
macro_rules! pages {
    ($($name:ident: $file:literal,)*) => {$(
        #[doc = include_str!(concat!("../", $file))]
        mod $name {}
    )*};
}

#[cfg(doctest)]
pages! {
    readme: "README.md",
    tutorial: "docs/tutorial.md",
    coming_from: "docs/coming-from.md",
    proptest: "docs/proptest.md",
    installing: "docs/installing.md",
    discarding: "docs/discarding.md",
    isolation: "docs/isolation.md",
    threads: "docs/threads.md",
    limits: "docs/limits.md",
    generators: "docs/generators.md",
    values: "docs/values.md",
    choosing_properties: "docs/choosing-properties.md",
    corpus: "docs/corpus.md",
    ci: "docs/ci.md",
    command_line: "docs/command-line.md",
    reports: "docs/reports.md",
    settings: "docs/settings.md",
    statistics: "docs/statistics.md",
    storage: "docs/storage.md",
    edits: "docs/edits.md",
    engine: "docs/engine.md",
    attributes: "docs/attributes.md",
    asynchronous: "docs/async.md",
    state_machines: "docs/state-machines.md",
    test_doubles: "docs/test-doubles.md",
    derive: "docs/derive.md",
    schedules: "docs/schedules.md",
    linearizability: "docs/linearizability.md",
    hunting: "docs/hunting.md",
    fuzzing: "docs/fuzzing.md",
    mutants: "docs/mutants.md",
    coverage: "docs/coverage.md",
    given_macro: "crates/gainsay-macros/src/docs/given.md",
    generate_macro: "crates/gainsay-macros/src/docs/generate.md",
    state_machine_macro: "crates/gainsay-macros/src/docs/state_machine.md",
}
