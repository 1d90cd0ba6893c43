use desk::is_small;
use gainsay::prelude::*;
use std::path::PathBuf;
use std::{env, fs, thread, time};

fn on_big_stack(check: fn()) {
    thread::Builder::new().name("big-stack".into()).spawn(check).unwrap().join().unwrap();
}

#[test]
fn threaded() {
    on_big_stack(|| Property::new("on a named thread").check(is_small));
}

#[test]
fn built() {
    Property::new("with the builder").check(is_small);
}

#[given]
fn r#macro(case: &mut Case) {
    is_small(case);
}

#[given]
#[cfg(feature = "extra")]
fn gated(case: &mut Case) {
    is_small(case);
}

#[test]
#[cfg(not(feature = "plain"))]
fn bare() {
    Property::new("with no default").check(is_small);
}

/// It passes only with all that `cargo test` gives it.
#[given]
#[ignore]
fn surroundings(_flag: bool) {
    assert_eq!(env::var("CARGO_BIN_EXE_desk").unwrap(), env!("CARGO_BIN_EXE_desk"));
    assert_eq!(env::current_dir().unwrap(), PathBuf::from(env!("CARGO_MANIFEST_DIR")));
    for name in ["FROM_BUILD_SCRIPT", "FROM_CONFIG", "FROM_RUNNER"] {
        assert_eq!(env::var(name).as_deref(), Ok("yes"), "{name}");
    }
    assert!(env::vars().all(|(_, value)| !value.contains("record-launch")));
    assert!(!env::var("PATH").unwrap().contains("a folder with blanks"));
}

/// It holds a hunt up until the file `go` exists.
#[given]
#[ignore]
fn waiting(case: &mut Case) {
    let scratch = PathBuf::from(env::var_os("SCRATCH").unwrap());
    fs::write(scratch.join("waiting"), "").unwrap();
    while !scratch.join("go").exists() && scratch.exists() {
        thread::sleep(time::Duration::from_millis(10));
    }
    is_small(case);
}
