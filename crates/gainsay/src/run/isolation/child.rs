//! The child's side: it runs the test up to the property, and there does as its parent says.

use super::address::{self, Address, IsolatedChecks};
use super::current_case::CaseAnnouncer;
use super::files::{self, FileNames, Handles, Inbox, Outbox};
use super::message::{Answer, Ended, Order};
use super::output;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::report::transcript::{Entry, Transcript};
use crate::run::corpus::{CorpusCounts, CorpusReplay, CorpusReplayed};
use crate::run::crash_recorder::{AbortRecorder, CrashRecorder};
use crate::run::executor::{Ending, Executor, Found, Request};
use crate::run::this_thread::ThisThread;
use crate::run::usage_error::UsageError;
use gainsay_engine::Tape;
use gainsay_engine::search::Status;
use gainsay_engine::tape::{Journal, Plan, Update};
use std::fs::File;
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::Instant;
use std::{io, panic, process};

/// What this process was started for.
pub(super) struct Assignment {
    /// The name of the test, which libtest gives to its thread.
    pub(super) test: String,
    /// The check to run, and how the ones before it ended.
    check: Mutex<(Address, IsolatedChecks)>,
    inbox: Mutex<Inbox>,
    parent: ToParent,
    current_case: File,
}

/// `None` unless this process is a child. From its first use on, the child ends with its parent.
pub(super) static ASSIGNMENT: LazyLock<Option<Assignment>> = LazyLock::new(|| {
    let (test, stem) = address::arguments_of_this_child()?;
    let Handles { mut inbox, outbox, current_case } = or_exit(FileNames::join(&stem));
    or_exit(output::exit_with_parent());
    let Order::Begin(address, history) = next_order(&mut inbox) else {
        unreachable!("`Begin` is the first order")
    };
    let (check, parent) = (Mutex::new((address, history)), ToParent(Arc::new(Mutex::new(outbox))));
    Some(Assignment { test, check, inbox: Mutex::new(inbox), parent, current_case })
});

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A child that cannot reach its parent has nothing left to do.
fn or_exit<T>(result: io::Result<T>) -> T {
    result.unwrap_or_else(|error| {
        crate::report::console::print_uncaptured(format_args!("{}: {error}", super::CUT_OFF));
        process::exit(1)
    })
}

fn next_order(inbox: &mut Inbox) -> Order {
    let start = Instant::now();
    loop {
        match or_exit(inbox.receive()) {
            Some(order) => return order,
            None => files::pause(start),
        }
    }
}

/// Unwinds the test, so that what it set up is dropped, and ends the process where it is caught.
struct Dismissed;

impl Drop for Dismissed {
    fn drop(&mut self) {
        process::exit(0);
    }
}

/// A handle that any thread of the case may answer through.
#[derive(Clone)]
struct ToParent(Arc<Mutex<Outbox>>);

impl ToParent {
    fn tell(&self, answer: Answer) {
        or_exit(locked(&self.0).send(&answer));
    }
}

impl Assignment {
    pub(super) fn check(&self) -> MutexGuard<'_, (Address, IsolatedChecks)> {
        locked(&self.check)
    }

    /// On its way to the assigned check, the child passes the test's other checks. Those that are
    /// isolated must not run here.
    pub(super) fn skip_if_other_check(&self, address: &Address, settings: &mut Settings) {
        let (assigned, history) = &*self.check();
        if address == assigned {
            return;
        }
        let earlier = history.iter().find(|(known, _)| known == address);
        // It ran in a child of its own, so all that the test saw of it was how it ended.
        if let Some((_, Some(message))) = earlier {
            panic::resume_unwind(Box::new(message.clone()));
        }
        // One that the parent has not come to yet will get its own child, and may crash.
        if earlier.is_some() || settings.isolate {
            settings.run_nothing();
        }
    }

    /// Runs the parent's cases. Returns only if the parent sends it on to a later check.
    pub(super) fn serve(
        &self,
        here: &mut ThisThread<'_>,
        identity: &Identity,
        settings: &Settings,
    ) {
        let (mut inbox, parent) = (locked(&self.inbox), &self.parent);
        self.reset_recorder(here);
        parent.tell(Answer::Ready);
        loop {
            let order = next_order(&mut inbox);
            or_exit(inbox.empty_if_long());
            if let Order::Begin(address, history) = order {
                *self.check() = (address, history);
                return;
            }
            let answer = self.obey(order, here, identity, settings);
            here.caller.crash_recorder.iter_mut().for_each(|recorder| recorder.rest());
            parent.tell(answer.unwrap_or_else(Answer::Misused));
        }
    }

    /// Carries out one order, and returns the last answer to it.
    fn obey(
        &self,
        order: Order,
        here: &mut ThisThread<'_>,
        identity: &Identity,
        settings: &Settings,
    ) -> Result<Answer, UsageError> {
        Ok(match order {
            Order::Replay(request @ Request { reported: false, .. }) => {
                answer_of(here.caller.replay_without_trace(request)?)
            }
            Order::Replay(request) => {
                answer_of(output::set_apart(|| here.caller.replay_without_trace(request))?)
            }
            Order::Convert(from) => Answer::Converted(here.convert(from)?),
            Order::Search { seed, known } => {
                if !here.is_searching() {
                    let mut settings = settings.clone();
                    settings.seed = seed;
                    here.begin_search(&settings, known);
                }
                let found = here.search()?;
                Answer::Found(
                    found.map(|Found { fault, choices, cases }| (fault.into(), choices, cases)),
                )
            }
            Order::EndSearch => Answer::Searched(Box::new(here.end_search(identity)?)),
            Order::ReplayCorpus(replay) => self.replay_corpus(&replay, here)?,
            Order::Begin(..) | Order::End => panic::resume_unwind(Box::new(Dismissed)),
        })
    }

    /// Installs a new recorder, so that cases are counted from zero.
    fn reset_recorder(&self, here: &mut ThisThread<'_>) {
        let current_case = or_exit(self.current_case.try_clone());
        // The old recorder goes first, since it clears the handler of aborts as it is dropped.
        here.caller.crash_recorder = None;
        here.caller.tape().set_journal(None);
        here.caller.crash_recorder =
            Some(Box::new(ParentRecorder::new(self.parent.clone(), current_case)));
    }

    fn replay_corpus(
        &self,
        replay: &CorpusReplay,
        here: &mut ThisThread<'_>,
    ) -> Result<Answer, UsageError> {
        let tell = |counts: CorpusCounts| {
            if counts.mutants <= 1 {
                self.parent.tell(Answer::CorpusProgress(counts));
            }
        };
        let CorpusReplayed { counts, failure } =
            output::pass_on(|| replay.run(&mut here.caller, tell))?;
        self.reset_recorder(here);
        Ok(Answer::CorpusReplayed(counts, failure.map(|(fault, choices)| (fault.into(), choices))))
    }
}

fn answer_of((ending, entries): (Ending, Vec<Entry>)) -> Answer {
    let ended = match ending {
        Ending::Quiet(Status::Valid) => Ended::Passed,
        Ending::Quiet(_) => Ended::Discarded,
        Ending::Failed(fault) => Ended::Failed((*fault).into()),
    };
    Answer::Replayed(ended, entries)
}

/// Lets the parent know of each case before it can crash. For a case of the search that is its
/// plan, which costs one small write. For a replay it is the journal and the transcript.
struct ParentRecorder {
    parent: ToParent,
    announcer: CaseAnnouncer,
    /// Collects the panics that lead to an abort.
    _aborts: AbortRecorder,
    is_replay: bool,
}

impl ParentRecorder {
    fn new(parent: ToParent, current_case: File) -> ParentRecorder {
        let told = parent.clone();
        let aborts =
            AbortRecorder::new(Box::new(move |_, panics| told.tell(Answer::Aborting(panics))));
        ParentRecorder {
            parent,
            announcer: CaseAnnouncer::new(current_case),
            _aborts: aborts,
            is_replay: false,
        }
    }
}

impl CrashRecorder for ParentRecorder {
    fn begin_case(&mut self, tape: &Tape) {
        let announcer = &mut self.announcer;
        or_exit(if self.is_replay {
            announcer.announce_replay()
        } else {
            announcer.announce(tape)
        });
    }

    fn begin_replay(&mut self, tape: &mut Tape, transcript: Option<&Transcript>) {
        self.is_replay = true;
        tape.set_journal(Some(Box::new(SentJournal { parent: self.parent.clone(), stream: None })));
        if let Some(transcript) = transcript {
            let parent = self.parent.clone();
            transcript
                .listen(move |position, entry| parent.tell(Answer::Line(position, entry.clone())));
        }
    }

    fn end_replay(&mut self, tape: &mut Tape) {
        self.is_replay = false;
        self.rest();
        tape.write_journal();
        tape.set_journal(None);
    }

    fn follow_several(&mut self, plans: &mut dyn Iterator<Item = &Plan>) {
        or_exit(self.announcer.announce_all(plans));
    }

    fn count_one_of_several(&mut self) {
        self.announcer.count();
    }

    fn discard(&mut self) {
        if !self.is_replay {
            self.announcer.uncount();
        }
    }

    fn rest(&mut self) {
        or_exit(self.announcer.rest());
    }
}

/// The journal of the main sequence, or of the stream with this name and opening.
struct SentJournal {
    parent: ToParent,
    stream: Option<(String, usize)>,
}

impl Journal for SentJournal {
    fn write(&mut self, update: Update<'_>) {
        self.parent.tell(Answer::Journal(self.stream.clone(), update.encode()));
    }

    fn is_eager(&self) -> bool {
        true
    }

    fn for_stream(&self, name: &str, opened_at: usize) -> Box<dyn Journal> {
        let stream = Some((name.to_owned(), opened_at));
        Box::new(SentJournal { parent: self.parent.clone(), stream })
    }

    fn erase(&mut self) {
        if let Some((name, _)) = self.stream.take() {
            self.parent.tell(Answer::Erased(name));
        }
    }
}
