//! Locks, atomics and channels.

use crate::arbitrary::Arbitrary;
use std::sync::atomic::{self, Ordering};
use std::sync::mpsc::{self, Receiver, Sender, SyncSender, TrySendError};
use std::sync::{Barrier, BarrierWaitResult, Condvar, Mutex, Once, RwLock, WaitTimeoutResult};
use std::thread;
use std::time::Duration;

mapped! {
    for[A: Arbitrary] <Mutex<A>> from A: Mutex::new;
    for[A: Arbitrary] <RwLock<A>> from A: RwLock::new;
    for[A: Arbitrary] <mpsc::SendError<A>> from A: mpsc::SendError;
}

extended! {
    for[A: Arbitrary] <TrySendError<A>> with bool: |(value, is_full)| {
        if is_full { TrySendError::Full(value) } else { TrySendError::Disconnected(value) }
    };
}

macro_rules! atomics {
    ($($width:literal: $($atomic:ident $value:ident),*;)*) => {$($(
        #[cfg(target_has_atomic = $width)]
        built!(<atomic::$atomic> from $value: atomic::$atomic::new;);
    )*)*};
}

atomics! {
    "8": AtomicBool bool, AtomicI8 i8, AtomicU8 u8;
    "16": AtomicI16 i16, AtomicU16 u16;
    "32": AtomicI32 i32, AtomicU32 u32;
    "64": AtomicI64 i64, AtomicU64 u64;
    "ptr": AtomicIsize isize, AtomicUsize usize;
}

built! {
    <Barrier> from u16: |count| Barrier::new(count.into());
    <BarrierWaitResult> from bool: barrier_result;
    <WaitTimeoutResult> from bool: wait_result;
    for[A] <(SyncSender<A>, Receiver<A>)> from u16: |bound| mpsc::sync_channel(bound.into());
    for[A: std::fmt::Debug] <(SyncSender<A>, mpsc::IntoIter<A>)> from u16:
        |bound| iterated(mpsc::sync_channel(bound.into()));
    <thread::Builder> from (Option<usize>, Option<String>): |(stack_size, name)| {
        let builder = stack_size.into_iter().fold(thread::Builder::new(), thread::Builder::stack_size);
        name.into_iter().fold(builder, thread::Builder::name)
    };
}

made! {
    <Condvar> by Condvar::new;
    <Once> by Once::new;
    for[A] <(Sender<A>, Receiver<A>)> by mpsc::channel;
    for[A: std::fmt::Debug] <(Sender<A>, mpsc::IntoIter<A>)> by || iterated(mpsc::channel());
}

constant! {
    <mpsc::RecvError> = mpsc::RecvError;
}

variants! {
    <Ordering> Relaxed Acquire Release AcqRel SeqCst;
    <mpsc::RecvTimeoutError> Timeout Disconnected;
    <mpsc::TryRecvError> Empty Disconnected;
}

fn iterated<S, A>((sender, receiver): (S, Receiver<A>)) -> (S, mpsc::IntoIter<A>) {
    (sender, receiver.into_iter())
}

/// Only a second thread can come second.
fn barrier_result(is_leader: bool) -> BarrierWaitResult {
    let barrier = Barrier::new(2);
    thread::scope(|scope| {
        let (other, own) = (scope.spawn(|| barrier.wait()), barrier.wait());
        if own.is_leader() == is_leader {
            own
        } else {
            other.join().expect("waiting does not panic")
        }
    })
}

fn wait_result(has_timed_out: bool) -> WaitTimeoutResult {
    let lock = Mutex::new(());
    let guard = lock.lock().expect("it is new");
    let waited = Condvar::new().wait_timeout_while(guard, Duration::ZERO, |()| has_timed_out);
    let (_guard, result) = waited.expect("nobody else has the lock");
    result
}
