//! Where a child says which case it is about to run, at the cost of one small write.
//!
//! The file holds four words, and then each plan after its length:
//!
//! 1. the case's serial number, which is zero while none runs;
//! 2. how many valid cases the search will have run with it;
//! 3. how many cases came before it;
//! 4. how many plans follow.
//!
//! With several threads there is a plan for each unfinished case, and the words are the oldest's.

use gainsay_engine::tape::Plan;
use gainsay_engine::{Tape, wire};
use std::fs::File;
use std::io::{self, Read, Seek};
use std::time::{Duration, Instant};

const WORD: usize = 8;
const HEAD: usize = 4 * WORD;

/// The child's end.
pub(super) struct CaseAnnouncer {
    file: File,
    bytes: Vec<u8>,
    serial: u64,
    cases: u64,
    earlier: u64,
}

impl CaseAnnouncer {
    pub(super) fn new(file: File) -> CaseAnnouncer {
        CaseAnnouncer { file, bytes: vec![0; HEAD], serial: 0, cases: 0, earlier: 0 }
    }

    /// Announces the case of the search that `tape` has begun.
    #[inline]
    pub(super) fn announce(&mut self, tape: &Tape) -> io::Result<()> {
        self.announce_all([&tape.plan()])?;
        self.count();
        Ok(())
    }

    pub(super) fn announce_all<'a>(
        &mut self,
        plans: impl IntoIterator<Item = &'a Plan>,
    ) -> io::Result<()> {
        let mut count = 0;
        self.bytes.truncate(HEAD);
        for plan in plans {
            self.bytes.extend([0; WORD]);
            let start = self.bytes.len();
            wire::write_plan(plan, &mut self.bytes);
            let length = (self.bytes.len() - start) as u64;
            self.bytes[start - WORD..start].copy_from_slice(&length.to_le_bytes());
            count += 1;
        }
        self.serial += 1;
        let words = [self.serial, self.cases + 1, self.earlier, count].map(u64::to_le_bytes);
        self.bytes[..HEAD].copy_from_slice(words.as_flattened());
        overwrite(&self.file, &self.bytes)
    }

    /// Announces a case whose plan the parent knows.
    pub(super) fn announce_replay(&mut self) -> io::Result<()> {
        self.serial += 1;
        overwrite(&self.file, &self.serial.to_le_bytes())
    }

    /// Counts a case, and takes it for valid.
    pub(super) fn count(&mut self) {
        (self.cases, self.earlier) = (self.cases + 1, self.earlier + 1);
    }

    /// Takes a discarded case off the count of valid ones.
    pub(super) fn uncount(&mut self) {
        self.cases -= 1;
    }

    /// Says that no case is running, which stops the parent's timeout.
    pub(super) fn rest(&self) -> io::Result<()> {
        overwrite(&self.file, &[0; WORD])
    }
}

#[cfg(unix)]
#[inline]
fn overwrite(file: &File, bytes: &[u8]) -> io::Result<()> {
    std::os::unix::fs::FileExt::write_all_at(file, bytes, 0)
}

#[cfg(not(unix))]
fn overwrite(mut file: &File, bytes: &[u8]) -> io::Result<()> {
    file.rewind()?;
    io::Write::write_all(&mut file, bytes)
}

/// What a dead child was running.
pub(super) struct LastCases {
    pub(super) plans: Vec<Plan>,
    /// How many valid cases the first would have made.
    pub(super) cases: u64,
    /// How many cases of any status came before it.
    pub(super) earlier: usize,
}

/// The parent's end.
pub(super) struct CaseWatcher {
    file: File,
    serial: u64,
    /// When `serial` was first seen.
    since: Instant,
    /// The case that ran too long. The child may have gone on to another before it was killed.
    overdue: Option<Vec<u8>>,
}

impl CaseWatcher {
    pub(super) fn new(file: File) -> CaseWatcher {
        CaseWatcher { file, serial: 0, since: Instant::now(), overdue: None }
    }

    /// Call it before the child's serial numbers start again.
    pub(super) fn restart(&mut self) {
        self.serial = 0;
    }

    /// Whether one case has been running for all of `timeout`.
    pub(super) fn is_overdue(&mut self, timeout: Duration) -> io::Result<bool> {
        let serial = word(&self.read(WORD as u64)?, 0).unwrap_or(0);
        if serial != self.serial {
            (self.serial, self.since) = (serial, Instant::now());
        } else if serial != 0 && self.since.elapsed() > timeout {
            let bytes = self.read(u64::MAX)?;
            self.overdue = (word(&bytes, 0) == Some(serial)).then_some(bytes);
        }
        Ok(self.overdue.is_some())
    }

    pub(super) fn last_cases(&mut self) -> io::Result<Option<LastCases>> {
        let bytes = match self.overdue.take() {
            Some(bytes) => bytes,
            None => self.read(u64::MAX)?,
        };
        let mut rest = bytes.get(HEAD..).unwrap_or_default();
        let next = |_| {
            let length = word(rest, 0)? as usize;
            let plan;
            (plan, rest) = rest[WORD..].split_at_checked(length)?;
            wire::read_plan(plan).ok()
        };
        let number = |index| word(&bytes, index).unwrap_or(0);
        let plans: Vec<_> = (0..number(3)).map_while(next).collect();
        let (cases, earlier) = (number(1), number(2) as usize);
        Ok((!plans.is_empty()).then_some(LastCases { plans, cases, earlier }))
    }

    fn read(&mut self, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.rewind()?;
        (&self.file).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }
}

fn word(bytes: &[u8], index: usize) -> Option<u64> {
    bytes.get(index * WORD..)?.first_chunk().copied().map(u64::from_le_bytes)
}
