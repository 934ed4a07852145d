//! What the process is spending: time, memory and allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::allocations;

const KILOBYTES_PER_MEGABYTE: f64 = 1024.0;

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

/// The bytes on the heap. Only tests keep count, since every thread would contend for it.
pub static HEAP_BYTES: AtomicUsize = AtomicUsize::new(0);

fn count_allocation(bytes: usize) {
    allocations::note();
    if cfg!(test) {
        HEAP_BYTES.fetch_add(bytes, Ordering::Relaxed);
    }
}

fn count_deallocation(bytes: usize) {
    if cfg!(test) {
        HEAP_BYTES.fetch_sub(bytes, Ordering::Relaxed);
    }
}

struct CountingAllocator;

// SAFETY: every call goes to the system's allocator as it is, and counting does not allocate.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count_allocation(layout.size());
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count_allocation(layout.size());
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        count_allocation(new_size);
        count_deallocation(layout.size());
        // SAFETY: the caller's promises are the same, and the block is the system's.
        unsafe { System.realloc(block, layout, new_size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count_deallocation(layout.size());
        // SAFETY: the caller's promises are the same, and the block is the system's.
        unsafe { System.dealloc(block, layout) }
    }
}

pub struct Timed<T> {
    /// What this thread spent.
    pub milliseconds: f64,
    pub result: T,
}

pub fn timed<T>(work: impl FnOnce() -> T) -> Timed<T> {
    let before = thread_milliseconds();
    let result = work();
    Timed { milliseconds: thread_milliseconds() - before, result }
}

#[cfg(target_os = "linux")]
fn milliseconds_on(clock: rustix::time::ClockId) -> f64 {
    let time = rustix::time::clock_gettime(clock);
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

#[cfg(target_os = "linux")]
fn thread_milliseconds() -> f64 {
    milliseconds_on(rustix::time::ClockId::ThreadCPUTime)
}

/// The CPU time of all threads.
#[cfg(target_os = "linux")]
pub fn process_milliseconds() -> Option<f64> {
    Some(milliseconds_on(rustix::time::ClockId::ProcessCPUTime))
}

#[cfg(not(target_os = "linux"))]
pub fn process_milliseconds() -> Option<f64> {
    None
}

/// Windows counts a thread's time only in steps of 16 ms, so elsewhere this is the wall clock.
#[cfg(not(target_os = "linux"))]
fn thread_milliseconds() -> f64 {
    use std::sync::LazyLock;
    use std::time::Instant;

    static START: LazyLock<Instant> = LazyLock::new(Instant::now);
    START.elapsed().as_secs_f64() * 1e3
}

/// The most memory that the process has held, where the system says.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let high_water_mark = status.lines().find_map(|line| line.strip_prefix("VmHWM:"))?;
    let kilobytes: f64 = high_water_mark.split_whitespace().next()?.parse().ok()?;
    Some(kilobytes / KILOBYTES_PER_MEGABYTE)
}
