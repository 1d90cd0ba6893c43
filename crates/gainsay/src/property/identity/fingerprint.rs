//! How Cargo built the running program.
//!
//! Cargo tells a test neither its target nor its features, but it writes both into a fingerprint
//! file near the program. Their place is no promise of Cargo's, and an archive of tests has none,
//! so every use of this has another way to go on.

use super::program;
use super::target::{Kind, Target};
use gainsay_engine::vecs::ToVec;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// How a fingerprint's name starts, for each kind of target that was built as a test.
const FINGERPRINT_NAMES: [(&str, Kind); 5] = [
    ("test-lib-", Kind::Lib),
    ("test-bin-", Kind::Bin),
    ("test-example-", Kind::Example),
    ("test-integration-test-", Kind::Test),
    ("test-bench-", Kind::Bench),
];

#[derive(Debug)]
pub(super) struct Fingerprint {
    pub(super) package: String,
    pub(super) target: Target,
    pub(super) features: Vec<String>,
    /// The triple, if it was built with `--target`.
    pub(super) platform: Option<String>,
    /// Such as `target/debug`.
    pub(super) profile_folder: PathBuf,
}

/// Cargo's record of this program, if it is a test and the record is there.
pub(super) fn of_this_program() -> Option<&'static Fingerprint> {
    static OWN: LazyLock<Option<Fingerprint>> = LazyLock::new(|| {
        let (_, hash) = program::crate_and_hash()?;
        let folder = program::path().parent()?;
        in_own_folder(folder, hash).or_else(|| in_shared_folder(folder, hash))
    });
    OWN.as_ref()
}

/// The program is in `PROFILE/build/PACKAGE/HASH/out`, beside `fingerprint`.
fn in_own_folder(folder: &Path, hash: &str) -> Option<Fingerprint> {
    let unit = folder.parent().filter(|unit| unit.ends_with(hash))?;
    read(&unit.join("fingerprint"), name_of(unit.parent()?)?, unit.ancestors().nth(3)?)
}

/// The program is in `PROFILE/deps` or `PROFILE/examples`, beside `.fingerprint/PACKAGE-HASH`.
fn in_shared_folder(folder: &Path, hash: &str) -> Option<Fingerprint> {
    let profile_folder = folder.parent()?;
    files_in(&profile_folder.join(".fingerprint")).iter().find_map(|unit| {
        read(unit, name_of(unit)?.strip_suffix(hash)?.strip_suffix('-')?, profile_folder)
    })
}

fn read(fingerprints: &Path, package: &str, profile_folder: &Path) -> Option<Fingerprint> {
    let (file, target) = files_in(fingerprints).iter().find_map(|file| {
        let name = name_of(file)?.strip_suffix(".json")?;
        let target = FINGERPRINT_NAMES.iter().find_map(|&(start, kind)| {
            Some(Target { kind, name: name.strip_prefix(start)?.to_owned() })
        })?;
        Some((file.clone(), target))
    })?;
    let json = fs::read_to_string(file).ok()?;
    // As in `"features":"[\"default\", \"std\"]"`. No feature's name has a quotation mark.
    let (list, _) = json.split_once(r#""features":"["#)?.1.split_once(']')?;
    let has_platform = json.contains(r#""compile_kind":"#) && !json.contains(r#""compile_kind":0"#);
    let platform = profile_folder.parent().and_then(name_of).filter(|_| has_platform);
    Some(Fingerprint {
        package: package.to_owned(),
        target,
        features: list.split(r#"\""#).skip(1).step_by(2).map_to_vec(str::to_owned),
        platform: platform.map(str::to_owned),
        profile_folder: profile_folder.to_owned(),
    })
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let Ok(entries) = fs::read_dir(folder) else { return Vec::new() };
    entries.filter_map_to_vec(|entry| Some(entry.ok()?.path()))
}

pub(super) fn name_of(path: &Path) -> Option<&str> {
    path.file_name()?.to_str()
}
