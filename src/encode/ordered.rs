//! Maps a stream on several threads, keeping its order and only a few items in memory.

use std::cell::Cell;
use std::sync::{Mutex, mpsc};
use std::thread;

/// Passes each of `items` through one of the `workers`, and the results, in order, to `sink`.
///
/// Each worker pulls the next item itself, so producing an item overlaps with the other workers' work. A
/// worker queues a channel for its result while it holds the iterator's lock, so the queue is in the items'
/// order. Each item holds a *ticket* (a semaphore permit) until the sink has consumed its result, which
/// limits how far the workers run ahead.
///
/// The calling thread runs the sink, and acts as the first worker whenever no result is ready.
pub fn map_in_order<T, U: Send, E>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [impl FnMut(T) -> U + Send],
    mut sink: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    let (take_ticket, tickets) = mpsc::sync_channel(3 * workers.len());
    let (queue, results) = mpsc::channel();
    let items = Mutex::new(items.fuse());
    let work_on_next = |worker: &mut dyn FnMut(T) -> U| {
        let (reply, result) = mpsc::sync_channel(1);
        let mut items = items.lock().ok()?;
        let item = items.next()?;
        queue.send(result).ok()?;
        drop(items);
        reply.send(worker(item)).ok()
    };
    let (own, helpers) = workers.split_first_mut().expect("there is a worker");
    thread::scope(|scope| {
        // The closure owns these, so an early return drops them, which wakes threads that await a ticket.
        let (tickets, results) = (tickets, results);
        for helper in helpers {
            scope.spawn(|| while take_ticket.send(()).is_ok() && work_on_next(helper).is_some() {});
        }
        let all_queued = Cell::new(false);
        let mut work = || {
            let allowed = !all_queued.get() && take_ticket.try_send(()).is_ok();
            if allowed {
                all_queued.set(work_on_next(own).is_none());
            }
            allowed
        };
        loop {
            let next = match results.try_recv() {
                Ok(next) => next,
                Err(_) if all_queued.get() => return Ok(()),
                Err(_) => {
                    // If `work` finds no free ticket, the helpers have just filled the queue, so retry.
                    work();
                    continue;
                }
            };
            let result = loop {
                match next.try_recv() {
                    Err(_) if work() => {}
                    ready => break ready.or_else(|_| next.recv()),
                }
            };
            // A worker that sends no result has panicked, and the scope will propagate the panic.
            let Ok(result) = result else { return Ok(()) };
            sink(result)?;
            _ = tickets.recv();
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_keep_their_order_when_early_items_are_slow() {
        let slow_start = |item: u64| {
            thread::sleep(std::time::Duration::from_millis(5u64.saturating_sub(item)));
            item * 2
        };
        let mut results = Vec::new();
        map_in_order(0..50, &mut [slow_start; 4], |result| {
            results.push(result);
            Ok::<_, ()>(())
        })
        .unwrap();
        assert!(results.into_iter().eq((0..100).step_by(2)));
    }

    /// The helpers can take every ticket just after the sink has found the queue empty.
    #[test]
    fn no_result_is_lost_when_the_helpers_run_ahead() {
        for _ in 0..5 {
            let mut received = 0;
            let count = |()| {
                received += 1;
                Ok::<_, ()>(())
            };
            map_in_order(std::iter::repeat_n((), 20_000), &mut [|()| (); 2], count).unwrap();
            assert_eq!(received, 20_000);
        }
    }

    #[test]
    fn a_failing_sink_stops_an_endless_stream() {
        let outcome = map_in_order(0.., &mut [|item: u64| item; 3], |item| {
            if item < 9 { Ok(()) } else { Err(item) }
        });
        assert_eq!(outcome, Err(9));
    }
}
