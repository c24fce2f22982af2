//! Maps a stream on several threads, keeping its order and only a few items in memory.

use std::sync::{Mutex, mpsc};
use std::thread;

/// Passes each of `items` through one of the `workers`, and the results, in order, to `sink`.
///
/// A worker takes the next item itself, so making items overlaps with the others' work. As it does,
/// it queues the channel on which the result will come. That queue is the order, and its bound holds
/// the workers back when the sink is slow. The sink runs on the calling thread.
pub fn map_in_order<T, U: Send, E>(
    items: impl Iterator<Item = T> + Send,
    workers: &mut [impl FnMut(T) -> U + Send],
    mut sink: impl FnMut(U) -> Result<(), E>,
) -> Result<(), E> {
    if let [worker] = workers {
        return items.map(worker).try_for_each(sink);
    }
    let items = Mutex::new(items.fuse());
    let (queue, results) = mpsc::sync_channel(2 * workers.len());
    thread::scope(|scope| {
        for worker in workers {
            let (items, queue) = (&items, queue.clone());
            let take = move || {
                let mut items = items.lock().ok()?;
                let (item, (reply, result)) = (items.next()?, mpsc::sync_channel(1));
                queue.send(result).ok()?;
                Some((item, reply))
            };
            scope.spawn(move || {
                std::iter::from_fn(take).try_for_each(|(item, reply)| reply.send(worker(item)).ok())
            });
        }
        drop(queue);
        results.into_iter().map_while(|result| result.recv().ok()).try_for_each(&mut sink)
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

    #[test]
    fn a_failing_sink_stops_an_endless_stream() {
        let outcome = map_in_order(0.., &mut [|item: u64| item; 3], |item| {
            if item < 9 { Ok(()) } else { Err(item) }
        });
        assert_eq!(outcome, Err(9));
    }
}
