use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::SeqCst;

use super::*;

fn pipeline(threads: usize) -> Pipeline {
    Pipeline::new(&Runtime::with_threads(threads)).unwrap()
}

fn up_to(count: usize) -> impl FnMut() -> Result<Option<usize>> + Send {
    let mut items = 0..count;
    move || Ok(items.next())
}

fn wait_until(condition: impl Fn() -> bool) {
    while !condition() {
        std::thread::sleep(Duration::from_millis(1));
    }
}

#[test]
fn results_keep_their_order_at_any_thread_count() {
    for threads in [1, 2, 7] {
        let mut seen = Vec::new();
        let work =
            |item: usize| (0..item % 50 * 100).fold(item, |item, _| std::hint::black_box(item));
        pipeline(threads)
            .map(up_to(5000), work, |item| {
                seen.push(item);
                Ok(())
            })
            .unwrap();
        assert!(seen.into_iter().eq(0..5000));
    }
}

#[test]
fn workers_run_a_full_window_ahead_of_a_slow_item_and_no_further() {
    let (pipeline, started) = (pipeline(3), AtomicUsize::new(0));
    let work = |item: usize| {
        started.fetch_add(1, SeqCst);
        if item == 0 {
            wait_until(|| started.load(SeqCst) >= pipeline.window());
            std::thread::sleep(Duration::from_millis(20));
            assert_eq!(started.load(SeqCst), pipeline.window());
        }
    };
    pipeline.map(up_to(1000), work, Ok).unwrap();
    assert_eq!(started.into_inner(), 1000);
}

#[test]
fn a_worker_with_nothing_to_take_helps_inside_a_slow_item() {
    // After a slow part, each of two more waits for the other to start, so this ends only if two
    // workers share the item.
    for items in [1, 1000] {
        let running = AtomicUsize::new(0);
        let part = |(): &mut (), index| {
            running.fetch_add(1, SeqCst);
            wait_until(|| index == 0 || running.load(SeqCst) == 3);
            true
        };
        let work = |item| share_out((0..3).filter(|_| item == 0), || (), part);
        pipeline(2).map(up_to(items), work, Ok).unwrap();
        assert_eq!(running.into_inner(), 3);
    }
}

#[test]
fn a_failing_sink_stops_an_endless_source() {
    let result = pipeline(2).map(|| Ok(Some(())), |()| (), |()| Err(Error::request("full")));
    assert_eq!(result.unwrap_err().to_string(), "full");
}

#[test]
fn a_cancel_still_delivers_what_was_taken() {
    let (pipeline, mut taken, mut delivered) = (pipeline(3), 0, 0);
    let source = || {
        taken += 1;
        if taken == 500 {
            pipeline.cancel.cancel();
        }
        Ok(Some(()))
    };
    pipeline
        .map(
            source,
            |()| (),
            |()| {
                delivered += 1;
                Ok(())
            },
        )
        .unwrap();
    assert_eq!(delivered, taken);
}

#[test]
#[should_panic(expected = "a worker's fault")]
fn a_panic_reaches_the_caller_instead_of_hanging_the_others() {
    drop(pipeline(2).map(up_to(usize::MAX), |item| assert!(item != 3, "a worker's fault"), Ok));
}

#[test]
fn no_work_starts_while_a_thread_could_still_begin_inside_a_stolen_part() {
    let (pipeline, steps) = (pipeline(2), std::sync::Arc::new(AtomicUsize::new(0)));
    let busy = steps.clone();
    pipeline.pool.spawn(move || {
        busy.store(1, SeqCst);
        std::thread::sleep(Duration::from_millis(100));
        busy.store(2, SeqCst);
    });
    wait_until(|| steps.load(SeqCst) > 0);
    pipeline.map(up_to(10), |_| assert_eq!(steps.load(SeqCst), 2), Ok).unwrap();
}
