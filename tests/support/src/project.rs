use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A crate that depends on this checkout. All projects share the workspace's target folder, so
/// SQLite and most other dependencies are built once.
#[derive(Debug)]
pub struct Project {
    root: PathBuf,
}

/// The folder that the test binary was built in, which Cargo marks with a file.
fn target_folder() -> PathBuf {
    let program = std::env::current_exe().expect("a test binary");
    let is_marked = |folder: &&Path| folder.join(".rustc_info.json").exists();
    program.ancestors().find(is_marked).expect("a target folder").to_owned()
}

impl Project {
    /// A new project in a folder called `folder`, which no other test may use. In `manifest`,
    /// `$GAINSAY` stands for the path of the `gainsay` crate, quotes included.
    pub fn new(folder: &str, manifest: &str) -> Project {
        let project = Project { root: target_folder().join("tmp").join("projects").join(folder) };
        if project.root.exists() {
            fs::remove_dir_all(&project.root).expect("the old project can be removed");
        }
        let gainsay = format!("{:?}", crate::repository().join("crates").join("gainsay"));
        let mut manifest = manifest.replace("$GAINSAY", &gainsay);
        if !manifest.contains("[workspace]") {
            manifest += "\n[workspace]\n";
        }
        // As in the workspace, or nothing could be shared.
        project.write("Cargo.toml", manifest + "\n[profile.dev]\ndebug = false\n");
        project.write(
            "Cargo.lock",
            fs::read(crate::repository().join("Cargo.lock")).expect("a lockfile"),
        );
        project
    }

    /// The folder.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Writes a file of the project.
    pub fn write(&self, name: impl AsRef<Path>, contents: impl AsRef<[u8]>) {
        let file = self.root.join(name);
        fs::create_dir_all(file.parent().expect("a folder")).expect("the project is writable");
        fs::write(file, contents).expect("the project is writable");
    }

    /// An offline Cargo command in the project. `arguments` are split at spaces.
    pub fn cargo(&self, arguments: &str) -> Command {
        let mut command = crate::command(env!("CARGO"));
        command.args(arguments.split(' ')).current_dir(&self.root);
        command.env("CARGO_TARGET_DIR", target_folder());
        command.env("CARGO_NET_OFFLINE", "true").env("CARGO_TERM_COLOR", "never");
        command
    }
}
