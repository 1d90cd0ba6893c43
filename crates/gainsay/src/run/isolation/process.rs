//! One child process, as its parent sees it.

use super::address::child_command;
use super::current_case::CaseWatcher;
use super::files::{self, FileNames, Inbox, Outbox};
use super::message::{Answer, Order};
use super::output::Output;
use crate::run::hunt_log;
use crate::run::threads::cores;
use std::process::{Child, ExitStatus, Stdio};
use std::time::{Duration, Instant};
use std::{env, io};

/// How long a child may take over the test's destructors, once it has been told to end.
const LONGEST_SHUTDOWN: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug)]
pub(super) enum Death {
    Ended(ExitStatus),
    TimedOut(Duration),
}

pub(super) struct Process {
    child: Child,
    inbox: Inbox,
    outbox: Outbox,
    pub(super) watcher: CaseWatcher,
    pub(super) output: Output,
    timeout: Option<Duration>,
    death: Option<Death>,
    _names: FileNames,
}

impl Process {
    pub(super) fn start(
        test: &str,
        first: &Order,
        timeout: Option<Duration>,
        echoes: bool,
    ) -> io::Result<Process> {
        let (names, mut handles) = FileNames::create()?;
        handles.outbox.send(first)?;
        let (reader, writer) = io::pipe()?;
        let output = Output::new(reader, echoes)?;
        let mut command = child_command(test, names.stem())?;
        command.stdin(Stdio::null()).stdout(writer.try_clone()?).stderr(writer);
        command.envs(env::var_os(hunt_log::VARIABLE).map(|log| (hunt_log::VARIABLE_OF_CHILD, log)));
        command.env(cores::SHARE_OF_CHILD, cores::of_a_child().to_string());
        let child = command.env_remove(hunt_log::VARIABLE).spawn()?;
        let (inbox, outbox, watcher) =
            (handles.inbox, handles.outbox, CaseWatcher::new(handles.current_case));
        Ok(Process { child, inbox, outbox, watcher, output, timeout, death: None, _names: names })
    }

    /// Tells a waiting child to go on to a later check.
    pub(super) fn resume(
        mut self,
        first: &Order,
        timeout: Option<Duration>,
    ) -> io::Result<Process> {
        self.timeout = timeout;
        self.watcher.restart();
        self.send(first)?;
        Ok(self)
    }

    pub(super) fn is_alive(&mut self) -> bool {
        self.death.is_none() && matches!(self.child.try_wait(), Ok(None))
    }

    pub(super) fn send(&mut self, order: &Order) -> io::Result<()> {
        self.inbox.empty_if_long()?;
        self.outbox.send(order)
    }

    /// Waits for the next answer. Those that the child gave before it died come before its death.
    pub(super) fn receive(&mut self) -> io::Result<Result<Answer, Death>> {
        let start = Instant::now();
        loop {
            if let (None, Some(timeout)) = (self.death, self.timeout)
                && self.watcher.is_overdue(timeout)?
            {
                self.child.kill()?;
                self.child.wait()?;
                self.death = Some(Death::TimedOut(timeout));
            }
            if let Some(answer) = self.inbox.receive()? {
                return Ok(Ok(answer));
            }
            if let Some(death) = self.death {
                return Ok(Err(death));
            }
            match self.child.try_wait()? {
                Some(status) => self.death = Some(Death::Ended(status)),
                None => files::pause(start),
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let start = Instant::now();
        if self.is_alive() && self.send(&Order::End).is_ok() {
            while self.is_alive() && start.elapsed() < LONGEST_SHUTDOWN {
                files::pause(start);
            }
        }
        // Neither can fail but for a child that is gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
