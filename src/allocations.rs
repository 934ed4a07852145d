//! Counts each thread's heap allocations, for the benchmark.

use std::cell::Cell;

thread_local! {
    static SO_FAR: Cell<Allocations> = const { Cell::new(Allocations { all: 0, for_panels: 0 }) };
}

#[derive(Clone, Copy)]
pub struct Allocations {
    pub all: u64,
    /// Those of them that laid the panels out.
    pub for_panels: u64,
}

impl Allocations {
    /// This thread's.
    pub fn so_far() -> Self {
        SO_FAR.get()
    }

    pub fn since(self, before: Self) -> Self {
        Self { all: self.all - before.all, for_panels: self.for_panels - before.for_panels }
    }
}

/// For the allocator to call.
pub fn note() {
    let so_far = SO_FAR.get();
    SO_FAR.set(Allocations { all: so_far.all + 1, ..so_far });
}

/// Counts what `work` allocates as the panels'.
pub fn for_panels<T>(work: impl FnOnce() -> T) -> T {
    let before = SO_FAR.get();
    let result = work();
    let now = SO_FAR.get();
    SO_FAR.set(Allocations { for_panels: now.for_panels + now.since(before).all, ..now });
    result
}
