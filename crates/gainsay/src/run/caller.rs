//! Runs one case, and says how it ended.

use super::executor::{Body, Ending, Fault, Payload, Replayed, Request};
use crate::Case;
use crate::report::transcript::Transcript;
use crate::run::context::{self, Interruption, UsageError};
use crate::run::signal::Signal;
use crate::run::{last_words, panics};
use gainsay_engine::search::Status;
use gainsay_engine::tape::Stop;
use gainsay_engine::{Site, Tape, Trace};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// Follows the cases of a child process for its parent.
pub(crate) trait Witness {
    fn begin_replay(&mut self, tape: &mut Tape, transcript: Option<&Transcript>);
    fn end_replay(&mut self, tape: &mut Tape);
    fn begin_case(&mut self, tape: &Tape);
    /// The case was not valid.
    fn discard(&mut self);
    /// What follows is no part of a case, however long it takes.
    fn rest(&mut self);
}

/// Calls a property's body.
pub(crate) struct Caller<'a> {
    case: Case,
    body: Body<'a>,
    /// Where the property is, which is where its `Err`s are located.
    site: Site,
    /// What the latest case that had any said of itself, until it is taken.
    pub(crate) signals: Option<Vec<Signal>>,
    /// How many cases of the search drew until a limit stopped them.
    pub(crate) overruns: u64,
    pub(crate) witness: Option<Box<dyn Witness>>,
}

impl<'a> Caller<'a> {
    /// A test also gets backtraces, and last words before an abort.
    pub(crate) fn new(body: Body<'a>, site: Site, is_test: bool) -> Caller<'a> {
        let mut case = Case::new();
        case.source.mirrored = is_test;
        Caller { case, body, site, signals: None, overruns: 0, witness: None }
    }

    #[inline(always)]
    pub(crate) fn tape(&mut self) -> &mut Tape {
        &mut self.case.source.tape
    }

    /// Runs the case that the tape has begun.
    #[inline(always)]
    pub(crate) fn call(&mut self) -> Result<Ending, UsageError> {
        self.call_for_news().map_or(Ok(Ending::Quiet(Status::Valid)), |ending| *ending)
    }

    /// As [`Caller::call`], but gives `None` for a case that passed and said nothing.
    #[inline(always)]
    pub(crate) fn call_for_news(&mut self) -> Option<Box<Result<Ending, UsageError>>> {
        if self.case.source.mirrored {
            last_words::begin_case();
            if let Some(witness) = &mut self.witness {
                witness.begin_case(&self.case.source.tape);
            }
        }
        let result = catch_unwind(AssertUnwindSafe(|| (self.body)(&mut self.case)));
        match (result, self.case.source.tape.finish()) {
            (Ok(Ok(())), None) if !context::is_marked() => None,
            (result, stop) => Some(Box::new(self.classify(result, stop))),
        }
    }

    #[cold]
    fn classify(
        &mut self,
        result: Result<Result<(), String>, Payload>,
        stop: Option<Stop>,
    ) -> Result<Ending, UsageError> {
        let marks = context::take_marks();
        self.signals = Some(marks.signals).filter(|signals| !signals.is_empty());
        let status = match (marks.interruption, stop, result) {
            (Some(Interruption::Misused(error)), ..) => return Err(error),
            (Some(Interruption::Rejected(site)), ..) => Status::Assumed(site),
            (None, Some(Stop::Filtered(site)), _) => Status::Filtered(site),
            (None, Some(stop @ (Stop::TooManyChoices | Stop::TooDeep)), _) => {
                self.overruns += u64::from(stop == Stop::TooManyChoices);
                Status::TooLarge
            }
            (None, None, Ok(Ok(()))) => Status::Valid,
            (None, None, Ok(Err(message))) => {
                return Ok(Ending::Failed(Box::new(Fault::new(Some(self.site.into()), message))));
            }
            (None, None, Err(payload)) => {
                // Finding the names of a backtrace's frames is slow.
                self.witness.iter_mut().for_each(|witness| witness.rest());
                let message = panics::message_of(&*payload);
                let backtrace = marks.backtrace.as_ref().and_then(panics::frames_of_the_test);
                return Ok(Ending::Failed(Box::new(Fault {
                    payload,
                    backtrace,
                    ..Fault::new(marks.panic, message)
                })));
            }
        };
        if let Some(witness) = self.witness.as_mut().filter(|_| status != Status::Valid) {
            witness.discard();
        }
        Ok(Ending::Quiet(status))
    }

    pub(super) fn set_transcript(&mut self, transcript: Option<Transcript>) {
        let wants_backtrace = transcript.is_some() && self.case.source.mirrored;
        context::with(|context| {
            (context.transcript, context.wants_backtrace) = (transcript.clone(), wants_backtrace)
        });
        self.case.source.transcript = transcript;
    }

    pub(crate) fn replay(&mut self, request: Request) -> Result<Replayed, UsageError> {
        let transcript = request.reported.then(Transcript::default);
        self.set_transcript(transcript.clone());
        self.case.example = request.example;
        self.tape().begin(request.plan);
        if let Some(witness) = &mut self.witness {
            witness.begin_replay(&mut self.case.source.tape, transcript.as_ref());
        }
        let ending = self.call();
        let trace = match &mut self.witness {
            // The parent makes the trace, from the journal.
            Some(witness) => {
                witness.end_replay(&mut self.case.source.tape);
                Trace::default()
            }
            None => self.tape().trace(),
        };
        self.case.example = None;
        self.set_transcript(None);
        let entries = transcript.map(|transcript| transcript.take()).unwrap_or_default();
        Ok(Replayed { ending: ending?, trace, entries })
    }
}
