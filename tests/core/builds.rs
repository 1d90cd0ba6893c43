//! Builds that differ from an ordinary test's: no unwinding, or locals that are not on the stack.

use support::{Project, Run};

const PROGRAM: &str = r#"
use gainsay::prelude::*;

#[derive(Debug, Generate)]
struct Frame { channel: u8, parts: Vec<Option<(u16, String)>> }

fn main() {
    let (how, mut tested) = (std::env::args().nth(1).unwrap(), 0);
    if how == "odd" {
        let odd = any::<u32>().filter(|n| n % 2 == 1);
        return Property::new("odd").check(|case| assert_eq!(case.draw(&odd) % 2, 1));
    }
    for input in 0..500_u64 {
        gainsay::fuzz(&(input * 0x0003_0205_0107_0301).to_le_bytes(), |case| {
            let is_even = case.draw(any::<Frame>()).channel % 2 == 0;
            match how.as_str() {
                "assume" => assume(is_even),
                "filter" => _ = case.draw(any::<u8>().filter(|_| false)),
                "discard" if !is_even => return gainsay::discard(),
                _ => {}
            }
            tested += 1;
        });
    }
    println!("tested {tested} inputs");
}
"#;

/// A project with a profile called `name`, which has a folder of its own in the target folder.
fn project(name: &str, profile: &str) -> Project {
    let manifest = format!(
        "[package]\nname = \"{name}\"\nedition = \"2024\"\n\n\
         [dependencies]\ngainsay = {{ path = $GAINSAY, default-features = false }}\n\n\
         [profile.{name}]\ninherits = \"dev\"\n{profile}"
    );
    let project = Project::new(name, &manifest);
    project.write("src/main.rs", PROGRAM);
    project
}

#[test]
fn without_unwinding_a_discard_works_and_assume_says_why_it_cannot() {
    let project = project("aborting", "panic = \"abort\"");
    let run = |how| project.cargo(&format!("run --profile aborting -- {how}")).run();
    assert!(run("discard").says("tested 250 inputs").status.success());
    assert!(run("odd").status.success());
    run("assume").failed().says("`panic = \"abort\"` turns off").says("gainsay::discard()");
    run("filter").failed().says("accepted no value").says("gainsay::discard()");
}

#[test]
#[cfg(all(target_os = "linux", target_arch = "x86_64", target_env = "gnu"))]
fn every_input_is_tested_under_address_sanitizer() {
    let mut run = project("sanitized", "")
        .cargo("run --profile sanitized --target x86_64-unknown-linux-gnu -- all");
    // The flag is unstable, and the stable compiler has its runtime all the same.
    run.env("RUSTC_BOOTSTRAP", "1").env("RUSTFLAGS", "-Zsanitizer=address");
    let printed = run.env("ASAN_OPTIONS", "detect_stack_use_after_return=1:detect_leaks=0").run();
    assert!(printed.says("tested 500 inputs").status.success());
}
