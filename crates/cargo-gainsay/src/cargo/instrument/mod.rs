//! Builds the tests for a guided hunt: in a target folder of their own, with the compiler's coverage
//! hooks in every crate but gainsay's.
//!
//! Cargo cannot give flags to some crates only, so this program names itself the compiler's
//! [`wrapper`]. The hooks are defined by the crate `gainsay-coverage`, which the tests have through
//! their own gainsay. So the project needs no change, and this program may be of another release.

pub mod wrapper;

use std::env;
use std::fmt::Display;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use cargo_config2::Config;

use self::wrapper::Wrapping;
use super::{Build, TestBinary, metadata, test_binaries_of};
use crate::exit::{CliError, Result};

/// Within the workspace's target folder.
const FOLDER: &str = "gainsay-hunt";

/// The variables that are set for Cargo alone. A test gets them as the user had them.
pub(super) const VARIABLES: [&str; 4] = [WRAPPER, wrapper::VARIABLE, BUILD_FOLDER, LIBFUZZER];
const WRAPPER: &str = "RUSTC_WRAPPER";
const BUILD_FOLDER: &str = "CARGO_BUILD_BUILD_DIR";

/// Names the library that libfuzzer-sys links. libFuzzer defines the same hooks as gainsay, so it gets
/// an empty one: a hunt may have to build a fuzz target, but never runs it.
const LIBFUZZER: &str = "CUSTOM_LIBFUZZER_PATH";
const EMPTY_LIBRARY: (&str, &[u8]) = ("libempty.a", b"!<arch>\n");

/// Libraries of functions that do nothing, with their sources. The linker takes one only if a program
/// lacks a function of it. The last two are what a fuzz target would get from libFuzzer.
const IDLE_LIBRARIES: [(&str, &str); 3] = [
    ("libidle_hooks.a", IDLE_HOOKS),
    ("libidle_main.a", "#![no_std] #[unsafe(no_mangle)] extern \"C\" fn main() -> i32 { 0 }"),
    ("libidle_mutate.a", "#![no_std] #[unsafe(no_mangle)] extern \"C\" fn LLVMFuzzerMutate() {}"),
];

/// A program that does not use gainsay, such as a binary that a test starts, must still link with its
/// instrumented crates.
const IDLE_HOOKS: &str = r#"#![no_std]
macro_rules! idle {
    ($($name:literal)*) => {$(const _: () = {
        #[unsafe(export_name = concat!("__sanitizer_cov_trace_", $name))]
        extern "C" fn hook() {}
    };)*};
}
idle!("pc_guard_init" "pc_guard" "switch" "cmp1" "cmp2" "cmp4" "cmp8");
idle!("const_cmp1" "const_cmp2" "const_cmp4" "const_cmp8");
"#;

/// Shows whether the compiler can instrument a program at all.
const TRIAL: &str = "fn main() { assert!(std::env::args().count() < 9); }";

/// Why the tests cannot be instrumented, as the end of a sentence.
pub struct Unavailable(pub String);

impl Unavailable {
    fn because(what: &str, error: impl Display) -> Self {
        Self(format!("{what}: {error}"))
    }
}

/// The tests of a hunt.
pub struct HuntBuild {
    pub binaries: Vec<TestBinary>,
    /// Set if they had to be built as `cargo test` does.
    pub unavailable: Option<Unavailable>,
}

impl Build {
    /// As [`Build::test_binaries`], and instrumented if that can be done.
    pub fn instrumented_test_binaries(&self, packages: &[String]) -> Result<HuntBuild> {
        let folder = metadata()?.target_directory.join(FOLDER).into_std_path_buf();
        let mut cargo = self.test_command(packages);
        let prepared = self.check_library(packages).and_then(|()| instrument(&mut cargo, &folder));
        let unavailable = match prepared.map(|()| test_binaries_of(cargo)) {
            Ok(Ok(binaries)) => return Ok(HuntBuild { binaries, unavailable: None }),
            Ok(Err(CliError::Cargo(_))) if self.builds_plainly(packages) => {
                Unavailable("the tests build only without instrumentation".to_owned())
            }
            Ok(Err(error)) => return Err(error),
            Err(unavailable) => unavailable,
        };
        Ok(HuntBuild { binaries: self.test_binaries(packages)?, unavailable: Some(unavailable) })
    }

    /// It prints nothing, since the errors of a broken project have been shown once already.
    fn builds_plainly(&self, packages: &[String]) -> bool {
        let built = self.test_command(packages).arg("--no-run").output();
        built.is_ok_and(|built| built.status.success())
    }

    /// Whether the tests' gainsay is recent enough to have hooks.
    fn check_library(&self, packages: &[String]) -> std::result::Result<(), Unavailable> {
        let mut tree =
            Build { release: false, cargo_profile: None, ..self.clone() }.command("tree");
        tree.args(["--edges=normal,dev", "--prefix=none"]).args(super::selection(packages));
        // If Cargo fails here it fails in the build too, and says why.
        let Some(tree) = tree.output().ok().filter(|tree| tree.status.success()) else {
            return Ok(());
        };
        let tree = String::from_utf8_lossy(&tree.stdout);
        let has = |package| tree.lines().any(|line| line.split(' ').next() == Some(package));
        if has(wrapper::HOOKS_PACKAGE) {
            return Ok(());
        }
        let why = match has("gainsay") {
            true => "the tests use a gainsay that is too old to be guided. Update it",
            false => "the tests do not use gainsay",
        };
        Err(Unavailable(why.to_owned()))
    }
}

/// Makes `cargo` build in `folder`, through the wrapper.
fn instrument(cargo: &mut Command, folder: &Path) -> std::result::Result<(), Unavailable> {
    let unreadable = |error| Unavailable::because("cannot read Cargo's configuration", error);
    let config = Config::load().map_err(unreadable)?;
    let targets = config.build_target_for_cli(None::<&str>).map_err(unreadable)?;
    let target = match &targets[..] {
        [] => config.host_triple().map_err(unreadable)?.to_owned(),
        [only] => only.clone(),
        _ => return Err(Unavailable("`build.target` names several targets".to_owned())),
    };
    let wrapping = Wrapping {
        idle_libraries: IDLE_LIBRARIES.map(|(name, _)| folder.join(name)).into(),
        users_wrapper: config.build.rustc_wrapper.clone(),
    };
    prepare(folder, &config, &target, &wrapping)?;
    let unusable = |error: &dyn Display| Unavailable::because("cannot wrap the compiler", error);
    cargo.env(WRAPPER, env::current_exe().map_err(|error| unusable(&error))?);
    cargo.env(wrapper::VARIABLE, serde_json::to_string(&wrapping).map_err(|it| unusable(&it))?);
    cargo.env(LIBFUZZER, folder.join(EMPTY_LIBRARY.0));
    // With a target named, Cargo builds apart what runs at compile time, and the wrapper can tell.
    cargo.arg("--target").arg(target).arg("--target-dir").arg(folder).env(BUILD_FOLDER, folder);
    Ok(())
}

/// Builds the idle libraries and the trial, once for each compiler and target.
fn prepare(
    folder: &Path,
    config: &Config,
    target: &str,
    wrapping: &Wrapping,
) -> std::result::Result<(), Unavailable> {
    let unwritable =
        |error| Unavailable::because(&format!("cannot use {}", folder.display()), error);
    fs::create_dir_all(folder).map_err(unwritable)?;
    // Cargo does not know of the wrapper's flags, so it would keep what other flags have built.
    let flags = folder.join("flags");
    if fs::read_to_string(&flags).is_ok_and(|earlier| earlier != wrapper::all_flags()) {
        fs::remove_dir_all(folder).and_then(|()| fs::create_dir(folder)).map_err(unwritable)?;
    }
    let rustc = config.build.rustc.clone().unwrap_or_else(|| PathBuf::from("rustc"));
    let version = Command::new(&rustc).arg("--version").output();
    let version = version.map_err(|error| Unavailable::because("cannot run rustc", error))?.stdout;
    let (tried, compiler) = (folder.join("tried"), [target.as_bytes(), b" ", &version].concat());
    let has_libraries = wrapping.idle_libraries.iter().all(|library| library.exists());
    if fs::read(&tried).is_ok_and(|earlier| earlier == compiler) && has_libraries {
        return Ok(());
    }

    // Another hunt may be at the same work, so files get their names only when they are whole.
    let scratch = tempfile::tempdir_in(folder).map_err(unwritable)?;
    let compile = |source: &str, arguments: &[std::ffi::OsString]| {
        let (input, output) = (scratch.path().join("hooks.rs"), scratch.path().join("output"));
        fs::write(&input, source).map_err(unwritable)?;
        let mut command = Command::new(&rustc);
        command.arg(input).args(["--edition=2024", "--target", target, "-o"]).arg(&output);
        if let Ok(Some(linker)) = config.linker(target) {
            command.arg(format!("-Clinker={}", linker.display()));
        }
        command.args(config.rustflags(target).ok().flatten().unwrap_or_default().flags);
        let ran = command.args(arguments).stdin(Stdio::null()).output().map_err(unwritable)?;
        let said = String::from_utf8_lossy(&ran.stderr);
        let error = said.lines().find(|line| line.contains("error")).or(said.lines().next());
        let what = format!("rustc cannot instrument a program for {target}");
        ran.status.success().then_some(output).ok_or_else(|| {
            Unavailable::because(&what, error.unwrap_or("it failed").trim_start_matches("error: "))
        })
    };
    let library = ["--crate-type=rlib", "--cap-lints=allow", "-Copt-level=1", "-Ccodegen-units=1"];
    for (name, source) in IDLE_LIBRARIES {
        let built = compile(source, &library.map(Into::into))?;
        fs::rename(built, folder.join(name)).map_err(unwritable)?;
    }
    compile(TRIAL, &wrapping.flags_of_code_under_test())?;
    let empty = (folder.join(EMPTY_LIBRARY.0), EMPTY_LIBRARY.1.to_vec());
    for (file, contents) in [empty, (flags, wrapper::all_flags().into_bytes()), (tried, compiler)] {
        let draft = scratch.path().join("draft");
        fs::write(&draft, contents).and_then(|()| fs::rename(draft, file)).map_err(unwritable)?;
    }
    Ok(())
}
