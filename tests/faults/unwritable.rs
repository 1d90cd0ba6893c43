//! A database that can be read, and not written.

use crate::{failing, format_1, integrity, stored, warned_once};
use std::fs::{self, Permissions};
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;
use support::{Printed, Run, Sandbox};

const NOBODY: u32 = 65534;

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// `program` with `arguments`, and then those that run the subjects of `filter` in `sandbox`.
fn subjects(filter: &str, sandbox: &Sandbox, program: &Path, arguments: &[&str]) -> Command {
    let mut command = support::command(program);
    command.args(arguments).args(["--ignored", filter]);
    command.current_dir(sandbox.root()).env("CARGO_MANIFEST_DIR", sandbox.root());
    command
}

/// Runs subjects with `folder` read-only, as a user whom permissions bind.
fn with_read_only(filter: &str, sandbox: &Sandbox, folder: &Path) -> Printed {
    let mut command = sandbox.test(filter);
    if fs::metadata(sandbox.root()).unwrap().uid() == 0 {
        // Another user may not reach the binary where it is. A copy by this process would leave it
        // open for writing in whatever another test forks meanwhile.
        let program = sandbox.root().join("suite");
        Command::new("cp").arg(command.get_program()).arg(&program).run().passed();
        set_mode(sandbox.root(), 0o755);
        command = subjects(filter, sandbox, &program, &[]);
        command.uid(NOBODY).gid(NOBODY);
    }
    set_mode(folder, 0o555);
    let run = command.run();
    set_mode(folder, 0o755);
    run
}

#[test]
fn a_read_only_checkout_is_one_warning() {
    let sandbox = Sandbox::default();
    warned_once(with_read_only("suite::", &sandbox, sandbox.root()), "is read-only")
        .never_says("Saved in");
}

#[test]
fn a_read_only_database_is_still_replayed() {
    // A file that may be written is no use if its journal cannot be created.
    for file_mode in [0o444, 0o666] {
        let sandbox = Sandbox::default();
        sandbox.test("suite::first").run().failed();
        set_mode(&sandbox.database(), file_mode);
        let run = with_read_only("suite::", &sandbox, &sandbox.root().join(".gainsay"));
        warned_once(run, "is read-only").says_once("replayed from");
        assert_eq!(stored(&sandbox.database()).len(), 1);
    }
}

#[test]
fn a_read_only_database_of_format_1_is_still_replayed() {
    let sandbox = format_1::restored();
    set_mode(&sandbox.database(), 0o444);
    let run = with_read_only("format_1::subjects::", &sandbox, &sandbox.root().join(".gainsay"));
    assert_eq!(run.text.matches("replayed from").count(), 3, "{}", run.text);
    run.says("0 passed; 3 failed").says_once("gainsay: warning:").says("is read-only");
    assert!(fs::read(sandbox.database()).unwrap() == format_1::DATABASE);
}

/// Runs the suite as `"$@"` in a shell script, after `suite::first` has been stored.
fn cannot_grow(launcher: &[&str], script: &str, cause: &str) {
    let sandbox = Sandbox::default();
    sandbox.test("suite::first").run().failed();
    let program = std::env::current_exe().unwrap();
    let arguments = [&launcher[1..], &["-c", script, "sh", program.to_str().unwrap()]].concat();
    let run = subjects("suite::", &sandbox, Path::new(launcher[0]), &arguments).run();
    warned_once(run, cause).says_once("replayed from").says_once("Saved in");
    assert_eq!(integrity(&sandbox.database()), "ok");
    let kept: Vec<_> = stored(&sandbox.database()).into_values().collect();
    assert_eq!(kept, [[failing("x = 1000")]]);
}

#[test]
fn a_write_that_fails_halfway_loses_nothing() {
    cannot_grow(&["sh"], r#"trap '' XFSZ; ulimit -f 9; exec "$@""#, "free space");
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_loses_nothing() {
    // The small disk is mounted where only the suite sees it. Root may do so without a user namespace.
    let probe = Sandbox::default();
    let mount = "mount -t tmpfs -o size=128k small .gainsay";
    let can_mount = |launcher: &&[&str]| {
        let mut command = Command::new(launcher[0]);
        command.args(&launcher[1..]).args(["-c", &format!("mkdir -p .gainsay && {mount}")]);
        command.current_dir(probe.root()).output().is_ok_and(|output| output.status.success())
    };
    let launchers: [&[&str]; 2] =
        [&["unshare", "--mount", "sh"], &["unshare", "--user", "--map-root-user", "--mount", "sh"]];
    let launcher = launchers.into_iter().find(can_mount).expect(
        "a small disk cannot be mounted here. Run as root or allow user namespaces, or leave this \
         test out with `--skip a_full_disk`",
    );
    let script = format!(
        r#"cp -r .gainsay before && {mount} && cp -r before/. .gainsay
        cat /dev/zero > .gainsay/filler 2> /dev/null
        "$@"; status=$?
        cp -r .gainsay after && umount .gainsay && cp -r after/. .gainsay && exit $status"#
    );
    cannot_grow(launcher, &script, "the disk is full");
}
