//! The child's side: it runs the test up to the property, and there does as its parent says.

use super::address::Address;
use super::beacon::Beacon;
use super::files::{self, Ends, Inbox, Names, Outbox};
use super::message::{Answer, Ended, History, Order};
use super::output;
use crate::property::identity::Identity;
use crate::property::settings::Settings;
use crate::report::transcript::Transcript;
use crate::run::caller::Witness;
use crate::run::context::UsageError;
use crate::run::executor::{Ending, Executor, Found, Replayed, Request};
use crate::run::last_words::Standby;
use crate::run::this_thread::ThisThread;
use gainsay_engine::Tape;
use gainsay_engine::search::Status;
use gainsay_engine::wire::Bytes;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::time::Instant;
use std::{io, panic, process};

/// What this process was started for.
pub(super) struct Duty {
    pub(super) address: Address,
    pub(super) history: History,
    ends: Mutex<Option<Ends>>,
}

/// `None` unless this process is a child. From its first use on, the child ends with its parent.
pub(super) static DUTY: LazyLock<Option<Duty>> = LazyLock::new(|| {
    let (address, stem) = Address::of_this_child()?;
    let mut ends = or_exit(Names::join(&stem));
    or_exit(output::exit_with_parent());
    let Order::Begin(history) = next_order(&mut ends.inbox) else { unreachable!("it comes first") };
    Some(Duty { address, history, ends: Mutex::new(Some(ends)) })
});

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
struct Parent(Arc<Mutex<Outbox>>);

impl Parent {
    fn tell(&self, answer: Answer) {
        or_exit(self.0.lock().unwrap_or_else(PoisonError::into_inner).send(&answer));
    }
}

impl Duty {
    /// Runs the parent's cases until it has no more.
    pub(super) fn serve(
        &self,
        mut here: ThisThread<'_>,
        identity: &Identity,
        settings: &Settings,
    ) -> ! {
        let ends = self.ends.lock().unwrap_or_else(PoisonError::into_inner).take();
        let Ends { mut inbox, outbox, beacon } = ends.expect("one check has this address");
        let parent = Parent(Arc::new(Mutex::new(outbox)));
        let hearer = parent.clone();
        let _standby =
            Standby::new(Box::new(move |_, panics| hearer.tell(Answer::LastWords(panics))));
        let beacon = Beacon::new(beacon);
        here.caller.witness =
            Some(Box::new(Reporter { parent: parent.clone(), beacon, is_replay: false }));
        parent.tell(Answer::Ready);
        loop {
            let order = next_order(&mut inbox);
            or_exit(inbox.tidy());
            let answer = obey(order, &mut here, identity, settings);
            here.caller.witness.iter_mut().for_each(|witness| witness.rest());
            parent.tell(answer.unwrap_or_else(Answer::Misused));
        }
    }
}

fn obey(
    order: Order,
    here: &mut ThisThread<'_>,
    identity: &Identity,
    settings: &Settings,
) -> Result<Answer, UsageError> {
    Ok(match order {
        Order::Replay(request @ Request { reported: false, .. }) => {
            answer_of(here.replay(request)?)
        }
        Order::Replay(request) => answer_of(output::set_apart(|| here.replay(request))?),
        Order::Search { seed, best_cases } => {
            if !here.is_searching() {
                let mut settings = settings.clone();
                settings.seed = seed;
                here.begin_search(&settings, best_cases);
            }
            let found = here.search()?;
            Answer::Found(
                found.map(|Found { fault, choices, cases }| (fault.into(), choices, cases)),
            )
        }
        Order::EndSearch => Answer::Searched(Box::new(here.end_search(identity)?)),
        Order::Begin(_) | Order::End => panic::resume_unwind(Box::new(Dismissed)),
    })
}

fn answer_of(replayed: Replayed) -> Answer {
    let ended = match replayed.ending {
        Ending::Quiet(Status::Valid) => Ended::Passed,
        Ending::Quiet(_) => Ended::Discarded,
        Ending::Failed(fault) => Ended::Failed((*fault).into()),
    };
    Answer::Replayed(ended, replayed.entries)
}

/// Lets the parent know of each case before it can crash.
struct Reporter {
    parent: Parent,
    beacon: Beacon,
    is_replay: bool,
}

impl Witness for Reporter {
    fn begin_replay(&mut self, tape: &mut Tape, transcript: Option<&Transcript>) {
        self.is_replay = true;
        let parent = self.parent.clone();
        tape.begin_journal(Arc::new(move |page| parent.tell(Answer::Page(Bytes(page.to_vec())))));
        if let Some(transcript) = transcript {
            let parent = self.parent.clone();
            transcript
                .listen(move |position, entry| parent.tell(Answer::Line(position, entry.clone())));
        }
    }

    fn end_replay(&mut self, tape: &mut Tape) {
        self.is_replay = false;
        self.rest();
        tape.end_journal();
    }

    fn begin_case(&mut self, tape: &Tape) {
        let beacon = &mut self.beacon;
        or_exit(if self.is_replay { beacon.announce_replay() } else { beacon.announce(tape) });
    }

    fn discard(&mut self) {
        if !self.is_replay {
            self.beacon.uncount();
        }
    }

    fn rest(&mut self) {
        or_exit(self.beacon.rest());
    }
}
