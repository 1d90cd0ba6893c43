use std::path::{Path, PathBuf};
use std::process::Command;
use tempfile::TempDir;

/// An empty workspace root, removed when it is dropped.
#[derive(Debug)]
pub struct Sandbox(TempDir);

impl Default for Sandbox {
    fn default() -> Sandbox {
        let sandbox = Sandbox(TempDir::new().expect("a temporary folder"));
        sandbox.write("Cargo.lock", "");
        sandbox
    }
}

impl Sandbox {
    /// The folder.
    pub fn root(&self) -> &Path {
        self.0.path()
    }

    /// Where the example database is by default.
    pub fn database(&self) -> PathBuf {
        self.root().join(".gainsay").join("examples.db")
    }

    /// Writes a file in the folder.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        let file = self.root().join(name);
        std::fs::create_dir_all(file.parent().expect("a folder")).expect("the sandbox is writable");
        std::fs::write(file, contents).expect("the sandbox is writable");
    }

    /// The command that runs here the ignored tests of this binary whose names contain `filter`.
    pub fn test(&self, filter: &str) -> Command {
        let mut command = crate::command(std::env::current_exe().expect("a test binary"));
        command.args(["--ignored", filter]);
        command.current_dir(self.root()).env("CARGO_MANIFEST_DIR", self.root());
        command
    }
}
