//! One job's part of a hunt that several machines share.

use std::fmt::{self, Display, Formatter};
use std::str::FromStr;

/// Part `number`, from 1, of `count`.
#[derive(Clone, Copy)]
pub struct Partition {
    number: usize,
    count: usize,
}

impl Partition {
    /// The tests are dealt out in the order of their names, which is the same on every machine.
    pub fn of<T>(self, mut tests: Vec<T>, name: impl FnMut(&T) -> String) -> Vec<T> {
        tests.sort_by_cached_key(name);
        tests.into_iter().skip(self.number - 1).step_by(self.count).collect()
    }
}

impl FromStr for Partition {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let number = |part: &str| part.trim().parse().ok();
        let parts = text.split_once('/').and_then(|(own, all)| number(own).zip(number(all)));
        match parts {
            Some((number, count)) if (1..=count).contains(&number) => Ok(Self { number, count }),
            Some(_) => Err("the jobs are numbered from 1 to their count, as in 1/8 to 8/8"),
            None => Err("give this job's number and the count of jobs, such as 2/8"),
        }
    }
}

impl Display for Partition {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}", self.number, self.count)
    }
}
