//! Shares work among the machine's cores.

use std::cell::Cell;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::thread::{self, Scope, ScopedJoinHandle};

/// More threads than this gain little on work that is bound by memory.
pub const FEW: usize = 4;
/// Rules are evaluated recursively, and their limits are set for the stack of a main thread.
pub const STACK: usize = 16 << 20;

static CORES: LazyLock<usize> = LazyLock::new(|| thread::available_parallelism().map_or(1, usize::from));

thread_local! {
    /// Work that is already a share is not shared again.
    static IS_SHARING: Cell<bool> = const { Cell::new(false) };
}

/// Does `here` on this thread, and meanwhile `there` on another if there is a core for it.
pub fn join<A, B: Send>(here: impl FnOnce() -> A, there: impl FnOnce() -> B + Send) -> (A, B) {
    let there = Mutex::new(Some(there));
    let take_up = || {
        let job = there.lock().unwrap_or_else(PoisonError::into_inner).take();
        job.map(|job| job())
    };
    thread::scope(|scope| {
        let other = (*CORES > 1 && !IS_SHARING.get()).then(|| start(scope, take_up)).flatten();
        let (first, second) = (here(), take_up());
        (first, second.or(other.and_then(finish)).expect("one of the two threads takes it up"))
    })
}

/// `work` on each item, in the items' order.
pub fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync) -> Vec<R> {
    share(FEW, items, || (), |(), item| work(item))
}

/// The same on at most `most` threads, each with a state of its own. They take items as they come free, and the caller
/// is one of them.
pub fn share<S, T: Send, R: Send>(
    most: usize,
    items: Vec<T>,
    state: impl Fn() -> S + Sync,
    work: impl Fn(&mut S, T) -> R + Sync,
) -> Vec<R> {
    let threads = if IS_SHARING.get() { 1 } else { CORES.min(most).min(items.len()) };
    let queue = Mutex::new(items.into_iter().enumerate());
    let next = || queue.lock().unwrap_or_else(PoisonError::into_inner).next();
    let drain = || {
        let (mut state, before) = (state(), IS_SHARING.replace(IS_SHARING.get() || threads > 1));
        let done: Vec<_> = std::iter::from_fn(next).map(|(at, item)| (at, work(&mut state, item))).collect();
        IS_SHARING.set(before);
        done
    };
    let mut done = thread::scope(|scope| {
        let others: Vec<_> = (1..threads).filter_map(|_| start(scope, drain)).collect();
        let mut done = drain();
        done.extend(others.into_iter().flat_map(finish));
        done
    });
    done.sort_unstable_by_key(|&(at, _)| at);
    done.into_iter().map(|(_, result)| result).collect()
}

/// A thread that cannot be started leaves its share to the others.
fn start<'a, T: Send + 'a>(
    scope: &'a Scope<'a, '_>,
    work: impl FnOnce() -> T + Send + 'a,
) -> Option<ScopedJoinHandle<'a, T>> {
    thread::Builder::new().stack_size(STACK).spawn_scoped(scope, work).ok()
}

fn finish<T>(thread: ScopedJoinHandle<T>) -> T {
    thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
}
