//! Many processes on one file, and processes that are killed.

use crate::{failing, integrity, stored};
use gainsay::prelude::*;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufRead, BufReader, Read};
use std::process::{self, Child, Stdio};
use std::time::Duration;
use std::{fs, thread};
use support::Sandbox;

const PROCESSES: usize = 32;
const PROPERTIES_EACH: u32 = 3;
const KILLS: usize = 200;

/// Starts a subject, and waits until it has printed `ready`.
pub fn start(sandbox: &Sandbox, subject: &str) -> Child {
    let mut command = sandbox.test(subject);
    command.arg("--nocapture").stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut greeting = [0; 6];
    child.stderr.as_mut().unwrap().read_exact(&mut greeting).unwrap();
    assert_eq!(&greeting, b"ready\n");
    child
}

#[test]
#[ignore = "a subject"]
fn one_of_a_crowd() {
    eprintln!("ready");
    io::stdin().read_to_end(&mut Vec::new()).unwrap();
    let own = (0..PROPERTIES_EACH).map(|number| format!("{}-{number}", process::id()));
    for key in own.chain(["shared".to_owned()]) {
        let outcome = Property::new("small").key(key).run(|case| {
            assert!(case.draw(0..=1_000_000) < 1_000);
        });
        eprintln!("{outcome}");
    }
}

/// Lets a crowd loose at once, checks that all it found is stored, and gives what it printed.
fn crowd(sandbox: &Sandbox) -> String {
    let mut children: Vec<_> = (0..PROCESSES).map(|_| start(sandbox, "one_of_a_crowd")).collect();
    children.iter_mut().for_each(|child| drop(child.stdin.take()));
    let outputs = children.into_iter().map(|child| child.wait_with_output().unwrap());
    let printed: String = outputs.map(|output| String::from_utf8(output.stderr).unwrap()).collect();

    let own = PROCESSES * PROPERTIES_EACH as usize;
    assert_eq!(printed.matches("Saved in").count(), own + PROCESSES, "{printed}");
    let stored = stored(&sandbox.database());
    assert_eq!(stored.len(), own + 1);
    for (path, examples) in stored {
        assert!(
            examples.iter().any(|(_, value)| value.ends_with("= 1000")),
            "{path}: {examples:?}"
        );
    }
    assert_eq!(integrity(&sandbox.database()), "ok");
    printed
}

#[test]
fn processes_that_create_the_database_at_once_lose_nothing() {
    let printed = crowd(&Sandbox::default());
    assert!(!printed.contains("warning"), "{printed}");
}

#[test]
fn processes_that_meet_a_damaged_file_at_once_move_it_once() {
    let sandbox = Sandbox::default();
    fs::create_dir(sandbox.root().join(".gainsay")).unwrap();
    sandbox.write(".gainsay/examples.db", "not a database at all");
    let printed = crowd(&sandbox);
    assert_eq!(printed.matches("warning").count(), 1, "{printed}");
    let aside = sandbox.root().join(".gainsay/examples.db.damaged");
    assert_eq!(fs::read_to_string(aside).unwrap(), "not a database at all");
}

/// Prints `shrinking PATH` once a failure should have been saved, and `saved PATH VALUE` once it
/// has been reported so. Every third is slow enough to be saved again as it shrinks.
#[test]
#[ignore = "a subject"]
fn fails_without_end() {
    eprintln!("ready");
    let name = RandomState::new().hash_one(process::id());
    for number in 0..1_000_u64 {
        let key = format!("{name}-{number}");
        let (mut has_failed, mut has_told) = (false, false);
        let outcome = Property::new("light").key(&key).explain(false).run(|case| {
            if has_failed && !std::mem::replace(&mut has_told, true) {
                tell(format!("shrinking light[{key}]"));
            }
            if has_failed && name.wrapping_add(number).is_multiple_of(3) {
                thread::sleep(Duration::from_millis(3));
            }
            let weights = case.draw(vecs(0..=1_000_u32));
            let is_light = weights.iter().sum::<u32>() < 1_500;
            has_failed |= !is_light;
            assert!(is_light);
        });
        assert!(outcome.warnings().is_empty(), "{outcome}");
        if outcome.to_string().contains("Saved in") {
            let line = &outcome.failures()[0].values()[0];
            tell(format!("saved light[{key}] {}", line.split_once(" = ").unwrap().1));
        }
    }
}

/// In one write, so that a kill cannot leave half a line.
fn tell(line: String) {
    io::Write::write_all(&mut io::stderr(), (line + "\n").as_bytes()).unwrap();
}

/// Starts and kills writers of one database, two at a time. Gives how many journals they left,
/// and how many failures they had reported.
fn kill_writers(kills: usize) -> (usize, usize) {
    let (sandbox, mut told, mut journals) = (Sandbox::default(), Vec::new(), 0);
    let journal = sandbox.root().join(".gainsay/examples.db-journal");
    for round in 0..kills / 2 {
        for mut child in [(); 2].map(|()| start(&sandbox, "fails_without_end")) {
            let mut lines =
                BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
            // Some run until they have reported a failure, however slow the machine is.
            if round % 8 == 0 {
                told.extend(lines.by_ref().take(2));
            }
            thread::sleep(Duration::from_micros(RandomState::new().hash_one(()) % 100_000));
            child.kill().unwrap();
            child.wait().unwrap();
            told.extend(lines);
        }
        // A copy is checked, as a CI cache would take it, so the next writers meet any journal.
        let cache = Sandbox::default();
        let copy = cache.root().join("examples.db");
        if fs::copy(sandbox.database(), &copy).is_ok() {
            journals += usize::from(fs::copy(&journal, copy.with_extension("db-journal")).is_ok());
            assert_eq!(integrity(&copy), "ok");
        }
    }

    let stored = stored(&sandbox.database());
    for line in &told {
        match line.splitn(3, ' ').collect::<Vec<_>>()[..] {
            ["shrinking", path] => assert!(stored.contains_key(path), "{line}"),
            ["saved", path, value] => {
                assert_eq!(stored[path], [failing(&format!("draw 1 = {value}"))]);
            }
            _ => panic!("{}", told.join("\n")),
        }
    }
    (journals, told.iter().filter(|line| line.starts_with("saved")).count())
}

#[test]
fn kills_at_random_moments_lose_nothing_that_was_saved() {
    const LANES: usize = 4;
    let lanes = [(); LANES].map(|()| thread::spawn(|| kill_writers(KILLS / LANES)));
    let (journals, saved): (Vec<_>, Vec<_>) =
        lanes.map(|lane| lane.join().unwrap()).into_iter().unzip();
    let (journals, saved) = (journals.iter().sum::<usize>(), saved.iter().sum::<usize>());
    println!("{journals} rounds left a journal; {saved} failures had been reported");
    assert!(journals > 0 && saved > 0, "the kills missed the writing");
}

#[given(xs = vecs(0..=1_000_000).len(1..))]
#[ignore = "a subject"]
fn stalls_while_shrinking(xs: Vec<u32>) {
    use std::sync::atomic::{AtomicBool, Ordering};
    static HAS_FAILED: AtomicBool = AtomicBool::new(false);
    if xs[0] >= 1_000 {
        HAS_FAILED.store(true, Ordering::Relaxed);
        panic!("too large");
    } else if HAS_FAILED.load(Ordering::Relaxed) {
        eprintln!("ready");
        io::stdin().read_to_end(&mut Vec::new()).unwrap();
    }
}

#[test]
fn a_run_that_was_killed_while_shrinking_is_taken_up_by_the_next() {
    let sandbox = Sandbox::default();
    let mut child = start(&sandbox, "stalls_while_shrinking");
    child.kill().unwrap();
    child.wait().unwrap();
    let next = support::Run::run(&mut sandbox.test("stalls_while_shrinking"));
    next.failed().says("replayed from").says("xs = [1000]");
    let stored: Vec<_> = stored(&sandbox.database()).into_values().collect();
    assert_eq!(stored, [[failing("xs = [1000]")]]);
}
