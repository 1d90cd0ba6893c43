//! Which files are a package's own source.

use gainsay_engine::vecs::{ToVec, sort_by};
use std::fs::{self, DirEntry};
use std::path::{Path, PathBuf};
use std::time::{SystemTime, UNIX_EPOCH};

/// Where Cargo looks for tests, beside `src`.
const TEST_FOLDERS: [&str; 3] = ["tests", "examples", "benches"];

/// Every process looks at the files, to see that none has changed. So it stops after this many
/// files and folders of any kind, and leaves out a folder that would take it past that.
const MOST_ENTRIES: usize = 1_024;

/// A larger file was most likely written by a program.
const LARGEST_FILE: u64 = 1 << 20;

/// About 100,000 lines.
const MOST_BYTES: u64 = 4 << 20;

#[derive(Debug)]
pub(super) struct SourceFile {
    path: PathBuf,
    size: u64,
    modified: Option<SystemTime>,
    pub(super) is_for_tests: bool,
}

impl SourceFile {
    /// Writes down which file it is, and which version of that.
    pub(super) fn add_to_stamp(&self, stamp: &mut Vec<u8>) {
        let time = self.modified.and_then(|time| time.duration_since(UNIX_EPOCH).ok());
        stamp.extend_from_slice(self.path.as_os_str().as_encoded_bytes());
        stamp.extend_from_slice(&self.size.to_be_bytes());
        stamp.extend_from_slice(&time.unwrap_or_default().as_nanos().to_be_bytes());
    }

    /// As the compiler reads it. It is empty if it cannot be read.
    pub(super) fn text(&self) -> String {
        let text = fs::read_to_string(&self.path).unwrap_or_default();
        if text.as_bytes().contains(&b'\r') { text.replace("\r\n", "\n") } else { text }
    }
}

/// In an order that is the same in every checkout.
pub(super) fn of_package(folder: &Path) -> Vec<SourceFile> {
    let mut walk = Walk { files: Vec::new(), entries_left: MOST_ENTRIES, bytes_left: MOST_BYTES };
    let src = folder.join("src");
    if src.is_dir() {
        walk.visit(&src, false);
        TEST_FOLDERS.iter().for_each(|name| walk.visit(&folder.join(name), true));
    } else {
        // Its manifest names other places.
        walk.visit(folder, false);
    }
    walk.files
}

struct Walk {
    files: Vec<SourceFile>,
    entries_left: usize,
    bytes_left: u64,
}

impl Walk {
    fn visit(&mut self, folder: &Path, is_for_tests: bool) {
        let Ok(entries) = fs::read_dir(folder) else { return };
        let named = |entry: DirEntry| (entry.file_name().into_encoded_bytes(), entry);
        let mut entries =
            entries.take(self.entries_left + 1).filter_map_to_vec(|entry| entry.ok().map(named));
        let Some(left) = self.entries_left.checked_sub(entries.len()) else { return };
        self.entries_left = left;
        sort_by(&mut entries, &|a, b| a.0.cmp(&b.0));
        for (name, entry) in &entries {
            match &name[..] {
                [b'.', ..] => {}
                [.., b'.', b'r', b's'] => self.take(entry.path(), is_for_tests),
                _ if entry.file_type().is_ok_and(|it| it.is_dir()) && is_own(&entry.path()) => {
                    self.visit(&entry.path(), is_for_tests || name == b"tests");
                }
                _ => {}
            }
        }
    }

    fn take(&mut self, path: PathBuf, is_for_tests: bool) {
        if let Ok(file) = fs::metadata(&path)
            && file.is_file()
            && file.len() <= LARGEST_FILE.min(self.bytes_left)
        {
            self.bytes_left -= file.len();
            let (size, modified) = (file.len(), file.modified().ok());
            self.files.push(SourceFile { path, size, modified, is_for_tests });
        }
    }
}

/// Whether a folder is neither another package nor a target folder.
fn is_own(folder: &Path) -> bool {
    !["Cargo.toml", "CACHEDIR.TAG"].iter().any(|mark| folder.join(mark).exists())
}
