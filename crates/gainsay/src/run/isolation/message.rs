//! What a parent and its child say to each other.

use super::address::{Address, IsolatedChecks};
use super::sendable::sendable;
use crate::report::transcript::{Entry, EntryKind};
use crate::run::conversion::{Convert, Converted};
use crate::run::corpus::{CorpusCounts, CorpusReplay};
use crate::run::crash_recorder::Panics;
use crate::run::executor::{FailedHealthCheck, KnownCases, Request, Searched};
use crate::run::fault::{Fault, FaultKind, Unwinding};
use crate::run::insights::{Best, Class, Counts, Cover, Decision, Insights, Measurements};
use crate::run::insights::{CaseStatus, Detail, Observation};
use crate::run::usage_error::UsageError;
use crate::{HealthCheck, Warning};
use gainsay_engine::Choices;
use gainsay_engine::codec::traits::*;
use gainsay_engine::trace::Place;

pub(super) enum Order {
    /// Always the first. If it comes again, the child goes on to that later check.
    Begin(Address, IsolatedChecks),
    Replay(Request),
    Convert(Convert),
    ReplayCorpus(CorpusReplay),
    /// Begins the search, or goes on with it.
    Search {
        seed: u64,
        known: KnownCases,
    },
    EndSearch,
    End,
}

pub(super) enum Answer {
    /// The child has reached the property.
    Ready,
    /// An update of the journal of the running case: of the main sequence, or of the stream with
    /// this name and opening.
    Journal(Option<(String, usize)>, Vec<u8>),
    /// The stream with this name was taken back.
    Erased(String),
    /// A line of its transcript, and how many come before it.
    Line(usize, Entry),
    /// These panics are about to abort the process.
    Aborting(Panics),
    Replayed(Ended, Vec<Entry>),
    Converted(Converted),
    /// An entry of a corpus is about to run, or the first of its mutants.
    CorpusProgress(CorpusCounts),
    CorpusReplayed(CorpusCounts, Option<(SentFault, Choices)>),
    /// A failure of the search, its choices, and how many valid cases there have been.
    Found(Option<(SentFault, Choices, u64)>),
    Searched(Box<Searched>),
    Misused(UsageError),
}

pub(super) enum Ended {
    Passed,
    Discarded,
    Failed(SentFault),
}

/// A fault without its payload, which cannot leave its process.
pub(super) struct SentFault {
    kind: FaultKind,
    place: Option<Place>,
    message: String,
    backtrace: Option<String>,
    after_unwinding: Option<Unwinding>,
}

impl From<Fault> for SentFault {
    fn from(Fault { kind, place, message, backtrace, after_unwinding, .. }: Fault) -> SentFault {
        SentFault { kind, place, message, backtrace, after_unwinding }
    }
}

impl From<SentFault> for Fault {
    fn from(SentFault { kind, place, message, backtrace, after_unwinding }: SentFault) -> Fault {
        Fault { backtrace, after_unwinding, ..Fault::new(kind, place, message) }
    }
}

sendable!(enum Order {
    Begin { 0: address, 1: history },
    Replay { 0: request },
    Convert { 0: from },
    ReplayCorpus { 0: replay },
    Search { seed: seed, known: known },
    EndSearch {},
    End {},
});
sendable!(enum Answer {
    Ready {},
    Journal { 0: stream, 1: update },
    Erased { 0: stream },
    Line { 0: position, 1: entry },
    Aborting { 0: panics },
    Replayed { 0: ended, 1: entries },
    Converted { 0: converted },
    CorpusProgress { 0: counts },
    CorpusReplayed { 0: counts, 1: failure },
    Found { 0: found },
    Searched { 0: searched },
    Misused { 0: error },
});
sendable!(enum Ended { Passed {}, Discarded {}, Failed { 0: fault } });
sendable!(struct SentFault { kind, place, message, backtrace, after_unwinding });
sendable!(struct Unwinding { place, was_followed_by_pass, has_any_passed_since });
sendable!(
    enum FaultKind {
        Panic {},
        Error {},
        MissedDeadline {},
        InnerRefusal {},
        Exit {},
        Signal {},
        StackOverflow {},
        Timeout {},
    }
);
sendable!(struct Address { property, repeat });
sendable!(struct KnownCases { best, starting_points });
sendable!(struct CorpusReplay { entries, time, seed, mutants, time_for_mutants, prints_cases });
sendable!(struct CorpusCounts { entries, mutants });
sendable!(struct Request { plan, example, reported, carries });
sendable!(enum Convert { Example { 0: number }, File { 0: contents }, Choices { 0: choices } });
sendable!(struct Converted { choices, file, obstacle });
sendable!(struct UsageError { message, place });
sendable!(struct Entry { kind, text, choices_end, unfinished_since });
sendable!(
    enum EntryKind {
        Argument { name: name, literal: literal },
        Draw { line: line },
        NamedDraw { name: name },
        Note {},
    }
);

sendable!(struct Searched { valid, discarded, too_large, exhaustive, pickiest, failed_checks, insights });
sendable!(struct Insights { counts, cover, best, observations });
sendable!(struct Counts {
    repeated, origins, discards, generation, body, sizes, events, measures, overflowed
});
sendable!(struct Measurements { count, least, greatest, mean, sample, not_finite });
sendable!(struct Cover { classes, trials });
sendable!(struct Class { percent, place, cases, hits, decision });
sendable!(
    enum Decision {
        Sufficient {},
        Lacking {},
        Open {},
    }
);
sendable!(struct Best { label, score, choices });
sendable!(struct Observation { status, reason, value, origin, size, features, generation, body });
sendable!(
    enum CaseStatus {
        Passed {},
        Failed {},
        Discarded {},
    }
);
sendable!(enum Detail { Label { 0: label }, Number { 0: number } });

// Not on `Warning` itself, which would put bincode in the public API.
impl Encode for FailedHealthCheck {
    fn encode<E: Encoder>(&self, encoder: &mut E) -> Result<(), Unwritable> {
        let Warning { check, place, text } = &self.0;
        (check.map(HealthCheck::name), place, text).encode(encoder)
    }
}

impl Decode<()> for FailedHealthCheck {
    fn decode<D: Decoder<Context = ()>>(decoder: &mut D) -> Result<Self, Unreadable> {
        let (name, place, text) = <(Option<String>, _, _)>::decode(decoder)?;
        let check =
            HealthCheck::ALL.into_iter().find(|check| Some(check.name()) == name.as_deref());
        Ok(FailedHealthCheck(Warning { check, place, text }))
    }
}
