//! Spreads work over the cores.

use std::sync::atomic::{AtomicUsize, Ordering};

/// The results, in the order of the items. After an error, no more items are begun.
pub fn map<Item: Sync, Done: Send, Error: Send>(
    items: &[Item],
    jobs: usize,
    work: impl Fn(&Item) -> Result<Done, Error> + Sync,
) -> Result<Vec<Done>, Error> {
    let next = AtomicUsize::new(0);
    let worker = || {
        let taken =
            std::iter::repeat_with(|| next.fetch_add(1, Ordering::Relaxed)).take_while(|&index| index < items.len());
        let stop = |_: &Error| next.store(items.len(), Ordering::Relaxed);
        taken.map(|index| (index, work(&items[index]).inspect_err(stop))).collect::<Vec<_>>()
    };
    let mut done: Vec<_> = std::thread::scope(|scope| {
        let workers: Vec<_> = (0..jobs.clamp(1, items.len().max(1))).map(|_| scope.spawn(worker)).collect();
        workers
            .into_iter()
            .flat_map(|worker| worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)))
            .collect()
    });
    done.sort_by_key(|&(index, _)| index);
    done.into_iter().map(|(_, result)| result).collect()
}

/// One job for each core.
pub fn cores() -> usize {
    std::thread::available_parallelism().map_or(1, std::num::NonZeroUsize::get)
}
