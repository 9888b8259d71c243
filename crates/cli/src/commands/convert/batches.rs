//! Converts a list of any length in order and in flat memory, on several cores once that pays.

use std::cell::RefCell;
use std::num::NonZero;
use std::sync::Once;
use std::{env, thread};

use anyhow::Result;
use bibreformat::Scratch;
use rayon::prelude::*;

use super::row::{Item, Row};
use super::target::Converter;

/// A batch ends at either limit.
const BATCH_BYTES: usize = 1 << 20;
const BATCH_ROWS: usize = 2048;

/// Each further thread must first fill its own caches, which a shorter list would not repay.
const ROWS_ON_ONE_THREAD: usize = 10_000;

/// Each thread's caches take about 7 MB, and a stream should stay under 100 MB.
const MOST_THREADS: usize = 8;

thread_local! {
    /// It outlives the batches, since it keeps what earlier references worked out.
    static SCRATCH: RefCell<Scratch> = RefCell::default();
}

type Read = Result<Item, bibreformat_io::Error>;

/// The next batch of at most `rows` items. It is empty at the end of the list.
pub fn take(items: &mut impl Iterator<Item = Read>, rows: usize) -> Result<Vec<Item>> {
    let (mut batch, mut bytes) = (Vec::new(), 0);
    while batch.len() < rows && bytes < BATCH_BYTES {
        let Some(item) = items.next().transpose()? else { break };
        bytes += item.entry.text.len();
        batch.push(item);
    }
    Ok(batch)
}

/// Hands `write` the `first` rows, and then those of all other `items`.
pub fn stream(
    first: Vec<Row>,
    mut items: impl Iterator<Item = Read> + Send,
    converter: &mut Converter,
    mut write: impl FnMut(Vec<Row>) -> Result<()> + Send,
) -> Result<()> {
    let (mut done, mut converted) = (first.len(), first);
    let mut batch = take(&mut items, BATCH_ROWS)?;
    while !batch.is_empty() {
        let on_all_cores = pays_to_share(done);
        done += batch.len();
        let exchange = || write(converted).and_then(|()| take(&mut items, BATCH_ROWS));
        let convert = || converter.convert(batch, on_all_cores);
        let (next, rows) =
            if on_all_cores { rayon::join(exchange, convert) } else { in_turn(exchange, convert) };
        (batch, converted) = (next?, rows?);
    }
    write(converted)
}

fn in_turn<A, B>(first: impl FnOnce() -> A, second: impl FnOnce() -> B) -> (A, B) {
    (first(), second())
}

/// Whether a list of at least so many `rows` should use all cores. If so, their threads now run.
pub fn pays_to_share(rows: usize) -> bool {
    static START: Once = Once::new();
    let pays = rows >= ROWS_ON_ONE_THREAD;
    if pays {
        // This thread joins the pool, so that its warm scratch stays in use.
        START.call_once(|| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads());
            drop(pool.use_current_thread().build_global());
        });
    }
    pays
}

/// As many as the user asks of rayon, or else one for each core, up to the cap.
fn threads() -> usize {
    let asked = env::var("RAYON_NUM_THREADS").ok().and_then(|it| it.parse().ok());
    let cores = || thread::available_parallelism().map_or(1, NonZero::get);
    asked.map_or_else(|| cores().min(MOST_THREADS), NonZero::get)
}

/// Applies `work` to all `items`, and keeps their order.
pub fn map<T: Send, U: Send>(
    items: Vec<T>,
    on_all_cores: bool,
    work: impl Fn(&mut Scratch, T) -> Result<U> + Sync,
) -> Result<Vec<U>> {
    let work = |item| SCRATCH.with_borrow_mut(|scratch| work(scratch, item));
    if on_all_cores {
        items.into_par_iter().with_max_len(64).map(work).collect::<Vec<_>>().into_iter().collect()
    } else {
        items.into_iter().map(work).collect()
    }
}
