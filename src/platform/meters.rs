//! What the process is spending: time, memory and allocations.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering};

use crate::allocations;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

/// The bytes on the heap. Only tests keep count, since every thread would contend for it.
pub static HELD: AtomicUsize = AtomicUsize::new(0);

fn hold(more: usize, less: usize) {
    if cfg!(test) {
        HELD.fetch_add(more.wrapping_sub(less), Ordering::Relaxed);
    }
}

struct Counting;

// SAFETY: every call goes to the system's allocator as it is, and counting does not allocate.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        allocations::note();
        hold(layout.size(), 0);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        allocations::note();
        hold(layout.size(), 0);
        // SAFETY: the caller's promises are the same.
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        allocations::note();
        hold(size, layout.size());
        // SAFETY: the caller's promises are the same, and the block is the system's.
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        hold(0, layout.size());
        // SAFETY: the caller's promises are the same, and the block is the system's.
        unsafe { System.dealloc(block, layout) }
    }
}

/// Does some work, and gives the milliseconds that this thread spent on it.
pub fn timed<T>(work: impl FnOnce() -> T) -> (f64, T) {
    let (before, result) = (thread_milliseconds(), work());
    (thread_milliseconds() - before, result)
}

#[cfg(target_os = "linux")]
fn thread_milliseconds() -> f64 {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

/// Windows counts a thread's time only in steps of 16 ms, so elsewhere this is the wall clock.
#[cfg(not(target_os = "linux"))]
fn thread_milliseconds() -> f64 {
    static START: std::sync::LazyLock<std::time::Instant> =
        std::sync::LazyLock::new(std::time::Instant::now);
    START.elapsed().as_secs_f64() * 1e3
}

/// The most memory that the process has held, where the system says.
pub fn peak_megabytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kilobytes = status.split_once("VmHWM:")?.1.split_whitespace().next()?;
    Some(kilobytes.parse::<f64>().ok()? / 1024.0)
}
