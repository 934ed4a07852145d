//! Counts each thread's heap allocations, so that the benchmark can show that a ride makes none.

use std::cell::Cell;

thread_local! {
    static COUNT: Cell<u64> = const { Cell::new(0) };
}

/// For the allocator to call.
pub fn note() {
    COUNT.set(COUNT.get() + 1);
}

/// This thread's, so far.
pub fn count() -> u64 {
    COUNT.get()
}

/// Runs egui or rapier, whose allocations are not ours to remove.
pub fn uncounted<T>(work: impl FnOnce() -> T) -> T {
    let (before, result) = (count(), work());
    COUNT.set(before);
    result
}
