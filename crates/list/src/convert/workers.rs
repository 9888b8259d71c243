//! Works through references in order, on several cores once that pays.

use std::sync::{Mutex, OnceLock, PoisonError};

use bibreformat_learn::Scratch;
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Each further thread must first fill its own caches, which a shorter list would not repay.
const ROWS_ON_ONE_THREAD: usize = 10_000;

/// How many references a thread takes at a time.
pub(super) const SHARE: usize = 64;

/// The threads of one conversion, with their working memory.
pub(super) struct Workers {
    threads: usize,
    pool: OnceLock<Option<ThreadPool>>,
    /// They outlive the batches, since they keep what earlier references worked out.
    idle: Mutex<Vec<Scratch>>,
}

impl Workers {
    pub fn new(threads: usize) -> Self {
        Self { threads, pool: OnceLock::new(), idle: Mutex::default() }
    }

    /// Says that the list has at least so many `rows`. If that pays, the threads start.
    pub fn expect(&self, rows: usize) {
        if rows >= ROWS_ON_ONE_THREAD && self.threads > 1 {
            // Where no thread can be started, the caller's own does the work.
            self.pool
                .get_or_init(|| ThreadPoolBuilder::new().num_threads(self.threads).build().ok());
        }
    }

    /// How many rows to take at once: enough to share, or on one thread so few that they stay in the cache.
    pub fn batch_rows(&self) -> usize {
        if self.pool().is_some() { 32 * SHARE } else { SHARE }
    }

    fn pool(&self) -> Option<&ThreadPool> {
        self.pool.get()?.as_ref()
    }

    /// Runs both, side by side if the threads have started.
    pub fn join<A: Send, B: Send>(
        &self,
        first: impl FnOnce() -> A + Send,
        second: impl FnOnce() -> B + Send,
    ) -> (A, B) {
        match self.pool() {
            Some(pool) => pool.join(first, second),
            None => (first(), second()),
        }
    }

    /// Applies `work` to all `items`, and keeps their order. Of several errors it returns the first.
    pub fn map<T: Send, U: Send, E: Send>(
        &self,
        items: Vec<T>,
        work: impl Fn(&mut Scratch, T) -> Result<U, E> + Sync,
    ) -> Result<Vec<U>, E> {
        let share = |items: Vec<T>| {
            let idle = || self.idle.lock().unwrap_or_else(PoisonError::into_inner);
            let mut scratch = idle().pop().unwrap_or_default();
            let mut done = Vec::with_capacity(items.len());
            let result = items
                .into_iter()
                .try_for_each(|item| work(&mut scratch, item).map(|it| done.push(it)));
            idle().push(scratch);
            result.map(|()| done)
        };
        let Some(pool) = self.pool() else { return share(items) };
        let mut done = Vec::with_capacity(items.len());
        let shares: Vec<_> = pool
            .install(|| items.into_par_iter().chunks(SHARE).with_max_len(1).map(share).collect());
        shares
            .into_iter()
            .try_for_each(|share| share.map(|share| done.extend(share)))
            .map(|()| done)
    }
}
