//! The child's stdout and stderr: one pipe, which is also how the child knows that its parent lives.

use std::io::{self, BufRead, BufReader, PipeReader, Read, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;
use std::{process, thread};

/// Marks that the child prints for the parent alone. Each ends a line, which the test may have begun.
const HEARTBEAT: &[u8] = b"\0gainsay heartbeat\n";
const BEGIN: &[u8] = b"\0gainsay begin\n";
const PASS_ON: &[u8] = b"\0gainsay pass on\n";
const END: &[u8] = b"\0gainsay end\n";

/// How much of the end of the output is kept.
const TAIL_BYTES: usize = 4 << 10;

/// A longer line is read in parts.
const LONGEST_LINE: u64 = 1 << 20;

const HEARTBEAT_INTERVAL: Duration = Duration::from_millis(100);

/// The end of the pipe never comes while a process that the test started holds it open.
const LONGEST_WAIT: Duration = Duration::from_millis(500);

/// Ends this process once nobody reads the pipe, whatever the test is doing then.
pub(super) fn exit_with_parent() -> io::Result<()> {
    let beat = || {
        while io::stderr().write_all(HEARTBEAT).is_ok() {
            thread::sleep(HEARTBEAT_INTERVAL);
        }
        process::exit(1)
    };
    spawn("gainsay heartbeat", Box::new(beat))
}

fn spawn(name: &str, work: Box<dyn FnOnce() + Send>) -> io::Result<()> {
    thread::Builder::new().name(name.into()).spawn(work).map(drop)
}

/// Makes what `act` prints the next text of the parent's [`Output`].
pub(super) fn set_apart<T>(act: impl FnOnce() -> T) -> T {
    marked(BEGIN, act)
}

/// As [`set_apart`], and the parent prints it too, as if its own test had.
pub(super) fn pass_on<T>(act: impl FnOnce() -> T) -> T {
    marked(PASS_ON, act)
}

fn marked<T>(first: &[u8], act: impl FnOnce() -> T) -> T {
    let mark = |mark| {
        // If the parent is gone, the heartbeat ends the process.
        let _ = io::stdout().flush().and_then(|()| io::stderr().write_all(mark));
    };
    mark(first);
    let value = act();
    mark(END);
    value
}

/// The parent's end of the pipe. A thread reads it all the time, so that the child never blocks.
pub(super) struct Output(Receiver<String>);

impl Output {
    pub(super) fn new(pipe: PipeReader, echoes: bool) -> io::Result<Output> {
        let (sender, receiver) = mpsc::channel();
        spawn("gainsay output", Box::new(move || read_texts(pipe, echoes, &sender)))?;
        Ok(Output(receiver))
    }

    /// The end of what was set apart, or of what a child printed before it died.
    pub(super) fn next_text(&self) -> String {
        self.0.recv_timeout(LONGEST_WAIT).unwrap_or_default()
    }
}

fn read_texts(pipe: PipeReader, echoes: bool, texts: &Sender<String>) {
    let (mut pipe, mut tail, mut line) = (BufReader::new(pipe), Vec::new(), Vec::new());
    let mut passes_on = false;
    let give_tail = |tail: &mut Vec<u8>| {
        let end = &tail[tail.len().saturating_sub(TAIL_BYTES)..];
        // The parent may have lost interest.
        let _ = texts.send(String::from_utf8_lossy(end).trim().to_owned());
        tail.clear();
    };
    while (&mut pipe).take(LONGEST_LINE).read_until(b'\n', &mut line).is_ok_and(|read| read > 0) {
        let mark = [HEARTBEAT, BEGIN, PASS_ON, END].into_iter().find(|mark| line.ends_with(mark));
        line.truncate(line.len() - mark.map_or(0, <[u8]>::len));
        if echoes {
            // A closed stderr is no failure.
            let _ = io::stderr().write_all(&line);
        } else if passes_on {
            // libtest captures this for the test that started the thread.
            print!("{}", String::from_utf8_lossy(&line));
        }
        passes_on = mark == Some(PASS_ON) || passes_on && mark != Some(END);
        tail.extend_from_slice(&line);
        if tail.len() > 2 * TAIL_BYTES {
            tail = tail.split_off(tail.len() - TAIL_BYTES);
        }
        match mark {
            Some(BEGIN | PASS_ON) => tail.clear(),
            Some(END) => give_tail(&mut tail),
            _ => {}
        }
        line.clear();
    }
    give_tail(&mut tail);
}
