//! A message broker. It loses a message that was published in a transaction to a system topic, if the
//! connection drops before the commit and the session is then resumed.

#[derive(Debug)]
#[cfg_attr(feature = "arbitrary", derive(arbitrary::Arbitrary))]
pub enum Call {
    Connect { protocol: String, version: u16 },
    Resume { session: u32 },
    Disconnect,
    Begin,
    Publish { topic: String, payload: u32 },
    Commit,
    Abort,
    Ping,
}

/// The broker, and a count of what it should have delivered.
#[derive(Debug, Default)]
pub struct Broker {
    session: Option<u32>,
    is_connected: bool,
    transaction: Option<Vec<(String, u32)>>,
    delivered: usize,
    promised: usize,
    pending: usize,
}

/// What a fuzz target does with a list of calls.
pub fn check(calls: Vec<Call>) {
    let mut broker = Broker::default();
    for call in calls {
        broker.call(call);
        broker.has_lost_nothing();
    }
}

impl Broker {
    fn call(&mut self, call: Call) {
        match (call, self.is_connected) {
            (Call::Connect { protocol, version }, false)
                if protocol == "MQBUS" && version == 311 =>
            {
                let session = self.session.map_or(0x51f0_2c47, |last| last.rotate_left(7) ^ 0x3d);
                (self.session, self.is_connected) = (Some(session), true);
                (self.transaction, self.pending) = (None, 0);
            }
            (Call::Resume { session }, false) if self.session == Some(session) => {
                self.is_connected = true;
                if let Some(messages) = &mut self.transaction {
                    // The bug: these are taken for the broker's own, which it would send again.
                    messages.retain(|(topic, _)| !topic.starts_with("$SYS/"));
                }
            }
            (Call::Disconnect, true) => self.is_connected = false,
            (Call::Begin, true) if self.transaction.is_none() => {
                self.transaction = Some(Vec::new())
            }
            (Call::Publish { topic, payload }, true) => match &mut self.transaction {
                Some(messages) => {
                    messages.push((topic, payload));
                    self.pending += 1;
                }
                None => (self.delivered, self.promised) = (self.delivered + 1, self.promised + 1),
            },
            (Call::Commit, true) => {
                self.delivered += self.transaction.take().map_or(0, |messages| messages.len());
                self.promised += std::mem::take(&mut self.pending);
            }
            (Call::Abort, true) => (self.transaction, self.pending) = (None, 0),
            _ => {}
        }
    }

    fn has_lost_nothing(&self) {
        assert_eq!(self.delivered, self.promised);
    }
}

#[cfg(feature = "gainsay")]
#[gainsay::state_machine]
impl Broker {
    #[rule]
    fn connect(&mut self, protocol: String, version: u16) {
        self.call(Call::Connect { protocol, version });
    }

    #[rule]
    fn resume(&mut self, session: u32) {
        self.call(Call::Resume { session });
    }

    #[rule]
    fn disconnect(&mut self) {
        self.call(Call::Disconnect);
    }

    #[rule]
    fn begin(&mut self) {
        self.call(Call::Begin);
    }

    #[rule]
    fn publish(&mut self, topic: String, payload: u32) {
        self.call(Call::Publish { topic, payload });
    }

    #[rule]
    fn commit(&mut self) {
        self.call(Call::Commit);
    }

    #[rule]
    fn abort(&mut self) {
        self.call(Call::Abort);
    }

    #[rule]
    fn ping(&mut self) {
        self.call(Call::Ping);
    }

    #[invariant]
    fn nothing_is_lost(&self) {
        self.has_lost_nothing();
    }
}
