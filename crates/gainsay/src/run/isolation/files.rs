//! The files through which a parent and its child talk.
//!
//! The standard streams will not do, since the test may print and read. What is written to a file
//! is there to read however the writer dies, and files are the same on every system.

use gainsay_engine::codec;
use gainsay_engine::codec::traits::{Decode, Encode};
use std::ffi::OsString;
use std::fs::{self, File, OpenOptions};
use std::io::{self, Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant, SystemTime};
use std::{env, process, thread};

const ORDERS: &str = "orders";
const ANSWERS: &str = "answers";
const CURRENT_CASE: &str = "case";

/// A file that has been read this far is emptied at the next chance.
const LONGEST_FILE: u64 = 1 << 20;

/// How much is read at a time.
const CHUNK: u64 = 1 << 20;

/// Most answers come sooner than a sleep would end.
const LONGEST_SPIN: Duration = Duration::from_micros(100);

const LONGEST_SLEEP: Duration = Duration::from_millis(5);

/// One step of polling. The longer the wait since `start`, the longer the pause.
pub(super) fn pause(start: Instant) {
    match start.elapsed() {
        waited if waited < LONGEST_SPIN => thread::yield_now(),
        waited => thread::sleep(LONGEST_SLEEP.min(waited / 16)),
    }
}

/// One side's handles.
pub(super) struct Handles {
    pub(super) inbox: Inbox,
    pub(super) outbox: Outbox,
    pub(super) current_case: File,
}

/// The names of the files. The child removes them as soon as it has opened them, so that nothing is
/// left even if both processes are killed.
pub(super) struct FileNames(PathBuf);

impl FileNames {
    pub(super) fn create() -> io::Result<(FileNames, Handles)> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let count = COUNT.fetch_add(1, Ordering::Relaxed);
        let stem = env::temp_dir().join(format!("gainsay-{}-{count}-{now:x}", process::id()));
        let names = FileNames(std::path::absolute(stem)?);
        let mut options = OpenOptions::new();
        #[cfg(unix)]
        std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o600);
        let handles = names.open(options.create_new(true), ANSWERS, ORDERS)?;
        Ok((names, handles))
    }

    pub(super) fn join(stem: &Path) -> io::Result<Handles> {
        FileNames(stem.into()).open(&OpenOptions::new(), ORDERS, ANSWERS)
    }

    pub(super) fn stem(&self) -> OsString {
        self.0.clone().into()
    }

    fn open(&self, options: &OpenOptions, inbox: &str, outbox: &str) -> io::Result<Handles> {
        let both_ways = |name| options.clone().read(true).write(true).open(self.file(name));
        Ok(Handles {
            inbox: Inbox { file: both_ways(inbox)?, unread: Vec::new(), start: 0, position: 0 },
            outbox: Outbox(options.clone().append(true).open(self.file(outbox))?),
            current_case: both_ways(CURRENT_CASE)?,
        })
    }

    fn file(&self, name: &str) -> PathBuf {
        self.0.with_extension(name)
    }
}

impl Drop for FileNames {
    fn drop(&mut self) {
        for name in [ORDERS, ANSWERS, CURRENT_CASE] {
            // The other side has usually removed it.
            let _ = fs::remove_file(self.file(name));
        }
    }
}

/// Appends messages, each after its length.
pub(super) struct Outbox(File);

impl Outbox {
    pub(super) fn send(&mut self, message: &impl Encode) -> io::Result<()> {
        let body = codec::to_bytes(message);
        self.0.write_all(&[&(body.len() as u64).to_le_bytes()[..], &body].concat())
    }
}

/// Reads what an [`Outbox`] appends.
pub(super) struct Inbox {
    file: File,
    unread: Vec<u8>,
    /// Where the next message starts in `unread`.
    start: usize,
    position: u64,
}

impl Inbox {
    /// The next message, if all of it is there.
    pub(super) fn receive<T: Decode<()>>(&mut self) -> io::Result<Option<T>> {
        loop {
            if let Some((length, rest)) = self.unread[self.start..].split_first_chunk()
                && let Some(body) = rest.get(..u64::from_le_bytes(*length) as usize)
            {
                self.start += length.len() + body.len();
                return codec::from_bytes(body).map(Some).map_err(io::Error::other);
            }
            self.unread.drain(..std::mem::take(&mut self.start));
            match (&self.file).take(CHUNK).read_to_end(&mut self.unread)? {
                0 => return Ok(None),
                read => self.position += read as u64,
            }
        }
    }

    /// Call it only while the writer waits for a message itself.
    pub(super) fn empty_if_long(&mut self) -> io::Result<()> {
        if self.position > LONGEST_FILE {
            self.file.set_len(0)?;
            self.file.rewind()?;
            (self.unread, self.start, self.position) = (Vec::new(), 0, 0);
        }
        Ok(())
    }
}
