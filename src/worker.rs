//! Threads that take work off the frame thread.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::thread;

/// Whether to wait for work that is not finished. A frame never does; a test, or the way out, does.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Wait {
    No,
    Yes,
}

/// A thread that does what it is given, in order. It ends once it is dropped and idle.
pub struct Worker {
    tasks: Sender<Box<dyn FnOnce() + Send>>,
}

impl Worker {
    pub fn spawn(name: &str) -> Self {
        let (tasks, inbox) = channel::<Box<dyn FnOnce() + Send>>();
        let work = move || inbox.into_iter().for_each(|task| task());
        thread::Builder::new().name(name.into()).spawn(work).expect("a thread can be started");
        Self { tasks }
    }

    /// Queues some work. It is done even if its job is dropped.
    pub fn start<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> Job<T> {
        let (outbox, result) = channel();
        let task = move || {
            // Nobody listens to a job that has been dropped.
            let _ = outbox.send(catch_unwind(AssertUnwindSafe(work)));
        };
        self.tasks.send(Box::new(task)).expect("a worker outlives every panic");
        Job { result: Some(result) }
    }

    /// Waits for all that has been queued so far.
    pub fn drain(&self) {
        self.start(|| ()).collect(Wait::Yes);
    }
}

/// The result of some work, to come. By default there is none to come.
pub struct Job<T> {
    result: Option<Receiver<thread::Result<T>>>,
}

impl<T> Default for Job<T> {
    fn default() -> Self {
        Self { result: None }
    }
}

impl<T> Job<T> {
    /// Whether there is a result still to collect.
    pub fn is_pending(&self) -> bool {
        self.result.is_some()
    }

    /// The result, once. A panic in the work goes on from here, where unsaved work can be kept.
    pub fn collect(&mut self, wait: Wait) -> Option<T> {
        let result = self.result.as_ref()?;
        let outcome = match wait {
            Wait::No => result.try_recv().ok()?,
            Wait::Yes => result.recv().ok()?,
        };
        self.result = None;
        Some(outcome.unwrap_or_else(|panic| resume_unwind(panic)))
    }
}

#[cfg(test)]
impl Worker {
    /// Keeps the worker from starting anything more, until what this gives is dropped.
    pub fn hold_up(&self) -> Sender<()> {
        let (gate, opened) = channel();
        self.start(move || opened.recv());
        gate
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_result_is_collected_once_and_not_before_it_is_ready() {
        let worker = Worker::spawn("test");
        let gate = worker.hold_up();
        let mut job = worker.start(|| 7);
        assert_eq!(job.collect(Wait::No), None);
        drop(gate);
        assert_eq!(job.collect(Wait::Yes), Some(7));
        assert_eq!(job.collect(Wait::Yes), None);
    }

    #[test]
    fn a_panic_reaches_whoever_collects_and_the_worker_carries_on() {
        let worker = Worker::spawn("test");
        let mut broken: Job<()> = worker.start(|| panic!("on purpose"));
        assert!(catch_unwind(AssertUnwindSafe(|| broken.collect(Wait::Yes))).is_err());
        assert_eq!(worker.start(|| 7).collect(Wait::Yes), Some(7));
    }
}
