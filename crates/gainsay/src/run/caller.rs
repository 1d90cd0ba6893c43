//! Runs one case, and says how it ended.

use super::context::{self, CaseLog, Interruption};
use super::conversion::{Conversion, Convert, Converted};
use super::crash_recorder::{self, CrashRecorder};
use super::executor::{Body, Ending, Replayed, Request};
use super::fault::{Fault, FaultKind, Payload, Unwinding, mentions_poison};
use super::panics;
use super::signal::Signal;
use super::threads::WorkerPool;
use super::usage_error::UsageError;
use crate::Case;
use crate::report::transcript::{Entry, Transcript};
use gainsay_engine::record::RecordTree;
use gainsay_engine::search::Status;
use gainsay_engine::tape::Stop;
use gainsay_engine::{Choices, Site, Tape};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Calls a property's body.
pub(crate) struct Caller<'a> {
    case: Case,
    body: Body<'a>,
    /// Where the property is, which is where its `Err`s are located.
    site: Site,
    /// What the latest notable case said of itself, until it is taken.
    pub(crate) signals: Vec<Signal>,
    /// How many cases of the search drew until a limit stopped them.
    pub(crate) overruns: u64,
    /// Only a test has one.
    pub(crate) crash_recorder: Option<Box<dyn CrashRecorder>>,
    /// Only the property's own thread has one, and only if there are others.
    pub(crate) workers: Option<&'a WorkerPool<'a>>,
    passes: u64,
    /// The latest discard that unwound before any failure, and the `passes` at that time.
    unwinding: Option<(Site, u64)>,
    /// The `passes` at the first failure.
    first_failure: Option<u64>,
}

/// How a case ended, as the thread that ran it saw that.
pub(crate) struct Unjudged {
    result: Result<Result<(), String>, Payload>,
    stop: Option<Stop>,
    log: CaseLog,
}

impl Unjudged {
    /// Whether it passed or was discarded.
    pub(crate) fn is_quiet(&self) -> bool {
        match self.log.interruption {
            Some(Interruption::Misused(_)) => false,
            Some(Interruption::Discarded(_)) => true,
            None => self.stop.is_some() || matches!(self.result, Ok(Ok(()))),
        }
    }

    pub(crate) fn has_met_poison(&self) -> bool {
        match &self.result {
            Ok(result) => result.as_ref().is_err_and(|message| mentions_poison(message)),
            Err(payload) => mentions_poison(&panics::message_of(&**payload)),
        }
    }
}

impl<'a> Caller<'a> {
    pub(crate) fn new(body: Body<'a>, site: Site) -> Caller<'a> {
        Caller {
            case: Case::new(),
            body,
            site,
            signals: Vec::new(),
            overruns: 0,
            crash_recorder: None,
            workers: None,
            passes: 0,
            unwinding: None,
            first_failure: None,
        }
    }

    #[inline(always)]
    pub(crate) fn tape(&mut self) -> &mut Tape {
        &mut self.case.source.tape
    }

    /// Runs the case that the tape has begun.
    #[inline]
    pub(crate) fn call(&mut self) -> Result<Ending, UsageError> {
        self.call_for_notable_ending().map_or(Ok(Ending::Quiet(Status::Valid)), |ending| *ending)
    }

    /// As [`Caller::call`], but gives `None` for a case that passed and said nothing.
    #[inline(always)]
    pub(crate) fn call_for_notable_ending(&mut self) -> Option<Box<Result<Ending, UsageError>>> {
        if let Some(recorder) = &mut self.crash_recorder {
            recorder.begin_case(&self.case.source.tape);
        }
        let result = catch_unwind(AssertUnwindSafe(|| (self.body)(&mut self.case)));
        if let Ok(Ok(())) = result
            && self.case.source.tape.has_ended_simply()
            && !context::has_logged()
        {
            // It holds nothing, and without optimisation a drop takes three calls to see that.
            std::mem::forget(result);
            self.passes += 1;
            return None;
        }
        let stop = self.tape().finish();
        Some(Box::new(self.classify(result, stop)))
    }

    /// As [`Caller::call`], for a case that runs beside others. A verdict takes the cases before it
    /// into account, so the property's own caller [judges](Caller::judge) them all, in order.
    pub(crate) fn call_unjudged(&mut self) -> Unjudged {
        let result = catch_unwind(AssertUnwindSafe(|| (self.body)(&mut self.case)));
        self.clear_crash_copy();
        Unjudged { result, stop: self.tape().finish(), log: context::take_log() }
    }

    pub(crate) fn judge(&mut self, case: Unjudged) -> Result<Ending, UsageError> {
        self.crash_recorder.iter_mut().for_each(|recorder| recorder.count_one_of_several());
        context::log(|log| *log = case.log);
        self.classify(case.result, case.stop)
    }

    /// An inner property has no recorder, and leaves the copy of the outer case alone.
    fn clear_crash_copy(&self) {
        if self.crash_recorder.is_some() {
            crash_recorder::clear_copy();
        }
    }

    /// A usage error outranks a discard, and a discard outranks whatever the body did after it.
    #[cold]
    fn classify(
        &mut self,
        result: Result<Result<(), String>, Payload>,
        stop: Option<Stop>,
    ) -> Result<Ending, UsageError> {
        self.clear_crash_copy();
        let mut log = context::take_log();
        self.signals = std::mem::take(&mut log.signals);
        let filter = match stop {
            Some(Stop::Filtered(site) | Stop::Assumed(site)) => Some(site),
            _ => None,
        };
        if let (Some(site), None) = (log.unwound_at.or(filter), self.first_failure) {
            self.unwinding = Some((site, self.passes));
        }
        let status = match (log.interruption.take(), stop, result) {
            (Some(Interruption::Misused(error)), ..) => return Err(error),
            (Some(Interruption::Discarded(site)), ..) | (None, Some(Stop::Assumed(site)), _) => {
                Status::Assumed(site)
            }
            (None, Some(Stop::Filtered(site)), _) => Status::Filtered(site),
            (None, Some(stop @ (Stop::TooManyChoices | Stop::TooDeep)), _) => {
                self.overruns += u64::from(stop == Stop::TooManyChoices);
                Status::TooLarge
            }
            (None, None, Ok(Ok(()))) => Status::Valid,
            (None, None, Ok(Err(message))) => {
                let kind =
                    if log.missed_deadline { FaultKind::MissedDeadline } else { FaultKind::Error };
                return Ok(self.failed(Fault::new(kind, Some(self.site.into()), message)));
            }
            (None, None, Err(payload)) => {
                let fault = self.fault_of_panic(payload, log);
                return Ok(self.failed(fault));
            }
        };
        if status == Status::Valid {
            self.passes += 1;
        } else if let Some(recorder) = &mut self.crash_recorder {
            recorder.discard();
        }
        Ok(Ending::Quiet(status))
    }

    fn fault_of_panic(&mut self, payload: Payload, log: CaseLog) -> Fault {
        // Finding the names of a backtrace's frames is slow.
        self.crash_recorder.iter_mut().for_each(|recorder| recorder.rest());
        let backtrace = log.backtrace.as_ref().and_then(panics::frames_of_the_test);
        let message = panics::message_of(&*payload);
        let kind = if log.is_inner_refusal { FaultKind::InnerRefusal } else { FaultKind::Panic };
        Fault { payload, backtrace, ..Fault::new(kind, log.panic, message) }
    }

    fn failed(&mut self, fault: Fault) -> Ending {
        let first_failure = *self.first_failure.get_or_insert(self.passes);
        let after_unwinding = self.unwinding.map(|(site, passes)| Unwinding {
            place: site.into(),
            was_followed_by_pass: first_failure > passes,
            has_any_passed_since: self.passes > passes,
        });
        Ending::Failed(Box::new(Fault { after_unwinding, ..fault }))
    }

    pub(super) fn set_transcript(&mut self, transcript: Option<Transcript>) {
        context::want_backtrace(transcript.is_some() && self.crash_recorder.is_some());
        context::set_transcript(transcript.clone());
        self.case.source.transcript = transcript;
    }

    pub(crate) fn replay(&mut self, request: Request) -> Result<Replayed, UsageError> {
        let is_reported = request.reported;
        let (ending, entries) = self.replay_without_trace(request)?;
        let tree = if is_reported { self.tape().record_tree() } else { RecordTree::default() };
        Ok(Replayed::new(ending, self.tape().trace(), entries, tree))
    }

    pub(crate) fn convert(&mut self, from: Convert) -> Result<Converted, UsageError> {
        let simplest = Request::of_choices(&Choices::default());
        let request = match &from {
            Convert::Example(number) => Request { example: Some(*number), ..simplest },
            Convert::File(_) => simplest,
            Convert::Choices(choices) => Request::of_choices(choices),
        };
        self.case.source.conversion = Some(Box::new(Conversion { from, to: Converted::default() }));
        // It is no case, so it must not count as one that has passed or failed.
        let history = (self.passes, self.unwinding, self.first_failure);
        let ending = self.replay_without_trace(request);
        (self.passes, self.unwinding, self.first_failure) = history;
        let converted = self.case.source.conversion.take().map(|it| it.to).unwrap_or_default();
        match ending {
            _ if converted.obstacle.is_some() => Ok(converted),
            Ok((Ending::Failed(fault), _)) if fault.kind == FaultKind::Panic => {
                Ok(Converted::stopped_by(format!("a generator panicked: {}", fault.message)))
            }
            other => other.map(|_| converted),
        }
    }

    /// For a child process, whose parent makes the trace from the journal.
    pub(crate) fn replay_without_trace(
        &mut self,
        request: Request,
    ) -> Result<(Ending, Vec<Entry>), UsageError> {
        let transcript = request.reported.then(Transcript::default);
        self.set_transcript(transcript.clone());
        self.case.example = request.example;
        self.clear_crash_copy();
        self.tape().begin(request.plan);
        if request.reported {
            self.tape().keep_names();
        }
        if request.carries {
            self.tape().carry_values();
        }
        if let Some(recorder) = &mut self.crash_recorder {
            recorder.begin_replay(&mut self.case.source.tape, transcript.as_ref());
        }
        let ending = self.call();
        if let Some(recorder) = &mut self.crash_recorder {
            recorder.end_replay(&mut self.case.source.tape);
        }
        self.case.example = None;
        self.set_transcript(None);
        Ok((ending?, transcript.map(|transcript| transcript.take()).unwrap_or_default()))
    }
}
