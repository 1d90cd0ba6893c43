//! Gathers the literals of the package's own source, for the search to try.
//!
//! Tests run unoptimised, where reading a large package takes tens of milliseconds. So one process
//! does that after each edit, and leaves the list in the target folder for the others.

mod files;
mod lex;
mod rank;

use crate::property::identity::{program, workspace};
use crate::property::platform::HAS_FILES;
use files::SourceFile;
use gainsay_engine::literals::{Literals, Rank};
use gainsay_engine::vecs::ToVec;
use std::collections::HashMap;
use std::fs;
use std::hash::{DefaultHasher, Hasher};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// Of more than this, those of the best ranks are kept.
const MOST_LITERALS: usize = 4_096;

/// They are read once for the process. There are none if the source is not there.
pub(super) fn of_this_package() -> &'static Literals {
    static LITERALS: LazyLock<Literals> = LazyLock::new(|| {
        let folder = workspace::package_folder().filter(|_| HAS_FILES);
        Literals::new(folder.map(cached_list).unwrap_or_default())
    });
    &LITERALS
}

fn cached_list(folder: &Path) -> Vec<u8> {
    let files = files::of_package(folder);
    let Some(cache) = cache_of(folder).filter(|_| !files.is_empty()) else { return list(&files) };
    let stamp = stamp_of(&files);
    if let Some(list) = fs::read(&cache).unwrap_or_default().strip_prefix(&stamp[..]) {
        return list.to_vec();
    }
    let (list, draft) = (list(&files), cache.with_extension(std::process::id().to_string()));
    // Other processes see all of it or none. Without it they are only slower.
    if fs::write(&draft, [&stamp, &list[..]].concat()).and(fs::rename(&draft, cache)).is_err() {
        let _ = fs::remove_file(draft);
    }
    list
}

/// Changes with every edit. It is compared whole, since a hash is slow without optimisation.
fn stamp_of(files: &[SourceFile]) -> Vec<u8> {
    let mut stamp = format!("{} {}\n", env!("CARGO_PKG_VERSION"), files.len()).into_bytes();
    files.iter().for_each(|file| file.add_to_stamp(&mut stamp));
    stamp
}

/// Only a test that Cargo has built is sure to be in a folder that is meant for such files.
fn cache_of(package: &Path) -> Option<PathBuf> {
    program::crate_and_hash()?;
    let mut hasher = DefaultHasher::new();
    hasher.write(package.as_os_str().as_encoded_bytes());
    Some(program::path().with_file_name(format!("gainsay-literals-{:016x}", hasher.finish())))
}

/// Each literal stands where it first has its best rank.
fn list(files: &[SourceFile]) -> Vec<u8> {
    let mut found: Vec<Option<(Rank, Vec<u8>)>> = Vec::new();
    let mut positions = HashMap::new();
    for file in files {
        let source = file.text();
        for (rank, value) in rank::ranked(&source, file.is_for_tests) {
            let literal = value.literal();
            let Some(key) = literal.encode(Rank::Sought) else { continue };
            let position = positions.entry(key).or_insert(found.len());
            if let Some(known) = found.get_mut(*position) {
                if known.take_if(|known| rank < known.0).is_none() {
                    continue;
                }
                *position = found.len();
            }
            found.push(literal.encode(rank).map(|bytes| (rank, bytes)));
        }
    }
    let (found, mut left) = (found.filter_map_to_vec(|it| it), MOST_LITERALS);
    let mut room = Rank::ALL.map_to_vec(|rank| {
        let count = found.iter().filter(|it| it.0 == rank).count().min(left);
        left -= count;
        count
    });
    let mut list = Vec::new();
    for (rank, bytes) in &found {
        if room[*rank as usize] > 0 {
            room[*rank as usize] -= 1;
            list.extend_from_slice(bytes);
        }
    }
    list
}
