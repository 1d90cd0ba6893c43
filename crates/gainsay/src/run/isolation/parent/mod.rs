//! The parent's side: an executor whose cases run in a child, which it replaces when it dies.

mod searching;
mod threads;

use super::address::{self, Address};
use super::crash;
use super::message::{Answer, Ended, Order};
use super::process::{Death, Process};
use super::waiting;
use crate::Verbosity;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::report::transcript::Entry;
use crate::report::wording::indented;
use crate::run::conversion::{Convert, Converted};
use crate::run::corpus::{CorpusCounts, CorpusReplay, CorpusReplayed};
use crate::run::crash_recorder::Panics;
use crate::run::executor::{Ending, Executor, Found, KnownCases, Replayed, Request, Searched};
use crate::run::fault::Fault;
use crate::run::usage_error::UsageError;
use gainsay_engine::Site;
use gainsay_engine::search::Status;
use gainsay_engine::tape::JournalReader;
use std::time::Duration;
use std::{env, io};

pub(super) struct InChild {
    test: String,
    address: Address,
    site: Site,
    timeout: Option<Duration>,
    /// Whether to pass on all that the child prints.
    echoes: bool,
    process: Option<Process>,
    /// What the search starts from: its seed and known cases. `None` once it has crashed.
    search: Option<(u64, KnownCases)>,
    /// How many valid cases the search had at its latest failure.
    cases: u64,
    /// Further children, for replays that run together.
    siblings: Vec<InChild>,
}

/// What a child said while it worked on an order.
#[derive(Default)]
struct ChildProgress {
    journal: JournalReader,
    entries: Vec<Entry>,
    panics: Panics,
    output: String,
    /// The cases of a corpus that have begun, up to the first mutant.
    corpus_counts: Vec<CorpusCounts>,
}

/// Why an order has no answer.
enum NoAnswer {
    System(io::Error),
    Misused(UsageError),
}

impl From<io::Error> for NoAnswer {
    fn from(error: io::Error) -> NoAnswer {
        NoAnswer::System(error)
    }
}

impl InChild {
    pub(super) fn new(test: String, address: Address, site: Site, settings: &Settings) -> InChild {
        // Without isolation, a stored case that hangs has nothing else to stop it.
        let backstop = (!settings.isolate).then_some(super::STORED_CRASH_TIMEOUT);
        InChild {
            test,
            address,
            site,
            timeout: settings.timeout.or(backstop),
            echoes: settings.shows(Verbosity::Trace),
            process: None,
            search: None,
            cases: 0,
            siblings: Vec::new(),
        }
    }

    /// Another child for the same check.
    fn sibling(&self) -> InChild {
        let (test, address) = (self.test.clone(), self.address.clone());
        InChild { test, address, process: None, search: None, siblings: Vec::new(), ..*self }
    }

    /// Whether a child comes as far as the property. That child is kept for the first case.
    pub(super) fn can_start(&mut self) -> bool {
        self.process().is_ok()
    }

    /// Leaves the child waiting, in case the test checks the same property again.
    pub(super) fn wait_for_repeat(self) {
        if let Some(process) = self.process {
            waiting::keep(self.address, process);
        }
    }

    fn process(&mut self) -> Result<&mut Process, NoAnswer> {
        let living = self.process.take_if(|process| process.is_alive());
        let process = living.map_or_else(|| self.start(), Ok)?;
        Ok(self.process.insert(process))
    }

    fn start(&self) -> Result<Process, NoAnswer> {
        let first = Order::Begin(self.address.clone(), address::history());
        let mut process = match waiting::take() {
            Some(process) => process.resume(&first, self.timeout)?,
            None => Process::start(&self.test, &first, self.timeout, self.echoes)?,
        };
        if process.receive()?.is_ok() {
            return Ok(process);
        }
        Err(self.misused(format!(
            "isolation ran the test `{}` again in a child process, which ended before it came to \
             this property. Call `check` on the test's own thread, after work that can be done \
             twice, and with the same name in each process, or set GAINSAY_ISOLATE=0. The child printed:\n{}",
            self.test,
            indented(&process.output.next_text())
        )))
    }

    fn misused(&self, message: String) -> NoAnswer {
        NoAnswer::Misused(UsageError::at(self.site, message))
    }

    /// Gives the child's last answer to `order`, or the fault that it died of.
    fn ask(
        &mut self,
        order: &Order,
        progress: &mut ChildProgress,
    ) -> Result<Result<Answer, Fault>, NoAnswer> {
        self.send(order)?;
        self.answer(matches!(order, Order::ReplayCorpus(_)), progress)
    }

    fn send(&mut self, order: &Order) -> Result<(), NoAnswer> {
        Ok(self.process()?.send(order)?)
    }

    /// The second half of [`InChild::ask`]. `has_text` says that the child marks what it prints for
    /// this order, which is then collected too.
    fn answer(
        &mut self,
        has_text: bool,
        progress: &mut ChildProgress,
    ) -> Result<Result<Answer, Fault>, NoAnswer> {
        let process = self.process.as_mut().ok_or_else(out_of_turn)?;
        let last = last_answer(process, progress)?;
        if has_text || last.is_err() {
            progress.output = process.output.next_text();
        }
        match last {
            Ok(Answer::Misused(error)) => Err(NoAnswer::Misused(error)),
            Ok(answer) => Ok(Ok(answer)),
            Err(death) => match progress.output.split_once(super::CUT_OFF) {
                Some((_, cause)) => Err(io::Error::other(cause.trim_start_matches(": ")).into()),
                None => Ok(Err(crash::fault(death, &progress.output, &progress.panics))),
            },
        }
    }

    fn try_replay(&mut self, request: Request) -> Result<(Ending, ChildProgress), NoAnswer> {
        let is_reported = request.reported;
        self.send(&Order::Replay(request))?;
        self.result_of_replay(is_reported)
    }

    fn result_of_replay(&mut self, is_reported: bool) -> Result<(Ending, ChildProgress), NoAnswer> {
        let mut progress = ChildProgress::default();
        let fault = match self.answer(is_reported, &mut progress)? {
            Ok(Answer::Replayed(ended, entries)) => {
                progress.entries = entries;
                match ended {
                    Ended::Passed => return Ok((Ending::Quiet(Status::Valid), progress)),
                    // Only a search needs the true place, and that runs in the child.
                    Ended::Discarded => {
                        return Ok((Ending::Quiet(Status::Assumed(self.site)), progress));
                    }
                    Ended::Failed(fault) => fault.into(),
                }
            }
            Ok(_) => return Err(out_of_turn()),
            Err(fault) => fault,
        };
        let output =
            Some(std::mem::take(&mut progress.output)).filter(|it| is_reported && !it.is_empty());
        Ok((Ending::Failed(Box::new(Fault { output, ..fault })), progress))
    }

    fn try_convert(&mut self, from: Convert) -> Result<Converted, NoAnswer> {
        match self.ask(&Order::Convert(from), &mut ChildProgress::default())? {
            Ok(Answer::Converted(converted)) => Ok(converted),
            Ok(_) => Err(out_of_turn()),
            Err(fault) => {
                Ok(Converted::stopped_by(format!("a generator crashed: {}", fault.message)))
            }
        }
    }

    fn or_usage_error<T>(&mut self, result: Result<T, NoAnswer>) -> Result<T, UsageError> {
        result.map_err(|no_answer| match no_answer {
            NoAnswer::Misused(error) => error,
            NoAnswer::System(error) => {
                self.process = None;
                let folder = env::temp_dir();
                let message = format!(
                    "isolation cannot run a child process: {error}. It needs to start the test's \
                     program, and to write in {}. Mend that, or set GAINSAY_ISOLATE=0.",
                    folder.display()
                );
                UsageError::at(self.site, message)
            }
        })
    }
}

/// Gathers what the child says into `progress`, until its last answer or its death.
fn last_answer(
    process: &mut Process,
    progress: &mut ChildProgress,
) -> io::Result<Result<Answer, Death>> {
    loop {
        match process.receive()? {
            Ok(Answer::Journal(stream, update)) => {
                progress.journal.read(stream, &update).map_err(io::Error::other)?
            }
            Ok(Answer::Erased(stream)) => progress.journal.erase(&stream),
            Ok(Answer::Line(position, entry)) => {
                progress.entries.truncate(position);
                progress.entries.push(entry);
            }
            Ok(Answer::Aborting(panics)) => progress.panics = panics,
            Ok(Answer::CorpusProgress(counts)) => progress.corpus_counts.push(counts),
            last => return Ok(last),
        }
    }
}

fn out_of_turn() -> NoAnswer {
    io::Error::other("it answered out of turn").into()
}

impl Executor for InChild {
    fn replay(&mut self, request: Request) -> Result<Replayed, UsageError> {
        let is_reported = request.reported;
        let result = self.try_replay(request);
        let (ending, ChildProgress { journal, entries, .. }) = self.or_usage_error(result)?;
        let tree = if is_reported { journal.record_tree() } else { Default::default() };
        Ok(Replayed::new(ending, journal.trace(), entries, tree))
    }

    fn replay_together(&mut self, requests: &[Request]) -> Vec<Option<Replayed>> {
        self.replay_in_siblings(requests)
    }

    fn convert(&mut self, from: Convert) -> Result<Converted, UsageError> {
        let result = self.try_convert(from);
        self.or_usage_error(result)
    }

    fn replay_corpus(&mut self, replay: &CorpusReplay) -> Result<CorpusReplayed, UsageError> {
        let result = self.try_replay_corpus(replay);
        self.or_usage_error(result)
    }

    fn begin_search(&mut self, settings: &Settings, known: KnownCases) {
        self.search = Some((settings.seed, known));
    }

    fn search(&mut self) -> Result<Option<Found>, UsageError> {
        let result = self.try_search();
        self.or_usage_error(result)
    }

    fn end_search(&mut self, _: &Identity) -> Result<Searched, UsageError> {
        let result = self.try_end_search();
        self.or_usage_error(result)
    }
}
