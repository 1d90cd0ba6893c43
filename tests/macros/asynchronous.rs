//! `#[given]` on an `async fn`.

use std::sync::Mutex;
use std::time::Duration;

use gainsay::prelude::*;
use tokio::runtime::{Handle, RuntimeFlavor};
use tokio::sync::oneshot;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep};

async fn sent_by_another_thread(n: u8) -> u8 {
    let (sender, receiver) = oneshot::channel();
    std::thread::spawn(move || sender.send(n));
    receiver.await.unwrap()
}

async fn fails_at_5_and_7(first: u8, case: &mut Case) {
    yield_now().await;
    assume(first > 4);
    yield_now().await;
    let second: u8 = case.draw(0..100);
    note("between two awaits");
    yield_now().await;
    assert!(second < 7, "drew {first} and {second}.");
}

#[given]
#[settings(cases = 20)]
async fn alone_it_waits_to_be_woken(n: u8) -> Result<(), String> {
    assert_eq!(sent_by_another_thread(n).await, n);
    Ok(())
}

#[given]
#[settings(seed = 1)]
#[should_panic(expected = "drew 5 and 7.")]
async fn alone_it_shrinks_across_awaits(first: u8, case: &mut Case) {
    fails_at_5_and_7(first, case).await;
}

#[given]
#[tokio::test]
#[settings(seed = 1)]
#[should_panic(expected = "drew 5 and 7.")]
async fn above_tokio_it_shrinks_across_awaits(first: u8, case: &mut Case) {
    fails_at_5_and_7(first, case).await;
}

#[settings(seed = 1)]
#[tokio::test]
#[given]
#[should_panic(expected = "drew 5 and 7.")]
async fn below_tokio_it_shrinks_across_awaits(first: u8, case: &mut Case) {
    fails_at_5_and_7(first, case).await;
}

#[given(hours = 1..1_000)]
#[example(hours = 5_000)]
#[tokio::test(start_paused = true)]
async fn above_tokio_time_is_paused(hours: u64) {
    let start = Instant::now();
    sleep(Duration::from_secs(hours * 3_600)).await;
    assert_eq!(start.elapsed().as_secs(), hours * 3_600);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 3)]
#[given]
#[settings(cases = 10)]
async fn below_tokio_the_flavor_is_kept(text: &str) -> Result<(), tokio::task::JoinError> {
    assert_eq!(Handle::current().runtime_flavor(), RuntimeFlavor::MultiThread);
    assert_eq!(Handle::current().metrics().num_workers(), 3);
    let copy = text.to_owned();
    assert_eq!(tokio::spawn(async { copy }).await?, text);
    Ok(())
}

#[given]
#[tokio::test]
async fn no_task_outlives_its_case(_n: u64) {
    static EARLIER: Mutex<Option<oneshot::Sender<()>>> = Mutex::new(None);
    let (sender, receiver) = oneshot::channel();
    tokio::spawn(receiver);
    let earlier = EARLIER.lock().unwrap().replace(sender);
    assert!(earlier.is_none_or(|sender| sender.is_closed()));
}

/// More locks than tokio allows a task before it must yield to the runtime.
fn locks_300_times(case: &mut Case) {
    let lock = tokio::sync::Mutex::new(0);
    case.run_tasks(async {
        for _ in 0..300 {
            *lock.lock().await += 1;
        }
    });
    assert_eq!(lock.into_inner(), 300);
}

#[given]
#[tokio::test]
async fn above_tokio_tasks_are_free_of_its_budget(case: &mut Case) {
    locks_300_times(case);
}

#[tokio::test(flavor = "multi_thread", worker_threads = 1)]
#[given]
async fn below_tokio_tasks_are_free_of_its_budget(case: &mut Case) {
    locks_300_times(case);
}
