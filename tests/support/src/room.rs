//! Shows how many cases run at once.

use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::thread::sleep;
use std::time::Duration;

/// Counts the cases that are in it at once.
#[derive(Debug, Default)]
pub struct Room {
    inside: AtomicUsize,
    most: AtomicUsize,
}

impl Room {
    /// An empty room, for a static.
    pub const fn new() -> Room {
        Room { inside: AtomicUsize::new(0), most: AtomicUsize::new(0) }
    }

    /// Stays a moment, and for longer until the room has once held `hoped_for`. Returns whether it
    /// had company at the end.
    pub fn visit(&self, hoped_for: usize) -> bool {
        self.stay(hoped_for, 1)
    }

    /// As `visit`, for a number that is sure to come, however busy the machine is.
    pub fn wait_for(&self, expected: usize) {
        self.stay(expected, 20);
    }

    fn stay(&self, hoped_for: usize, most_naps: usize) -> bool {
        self.most.fetch_max(self.inside.fetch_add(1, SeqCst) + 1, SeqCst);
        sleep(Duration::from_micros(200));
        for _ in (0..most_naps).take_while(|_| self.most() < hoped_for) {
            sleep(Duration::from_millis(10));
        }
        self.inside.fetch_sub(1, SeqCst) > 1
    }

    /// The most cases that it has held.
    pub fn most(&self) -> usize {
        self.most.load(SeqCst)
    }
}
