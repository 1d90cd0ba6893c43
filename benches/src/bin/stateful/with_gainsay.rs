use crate::subject::{CASES, Subject, Trial};
use crate::systems::Operation;
use gainsay::{Pool, prelude::*};

struct Machine {
    subject: Subject,
    keys: Pool<u16>,
}

#[state_machine]
impl Machine {
    #[rule]
    fn insert(&mut self, key: u16) {
        self.subject.apply(Operation::Insert(key));
        self.keys.add(key);
    }

    #[rule(key = self.keys.pick())]
    fn remove(&mut self, key: u16) {
        self.subject.apply(Operation::Remove(key));
    }

    #[rule(key = self.keys.pick())]
    fn contains(&mut self, key: u16) {
        self.subject.apply(Operation::Contains(key));
    }

    #[rule]
    fn scan(&mut self, from: u16) {
        self.subject.apply(Operation::Scan(from));
    }
}

pub fn search(trial: &Trial) {
    let property = Property::new("machine").literals(false).seed(trial.seed).cases(CASES.into());
    let outcome = property.no_database().explain(false).run(|case| {
        case.run_machine(Machine { subject: trial.subject(), keys: Pool::new() });
    });
    assert_eq!(outcome.failures().is_empty(), !trial.has_failed(), "{outcome}");
}
