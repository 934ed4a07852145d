//! Does the game's reading and writing on a thread of its own, in order, so that no frame waits
//! for the disk.

use std::sync::Arc;

use anyhow::Result;

use super::disk::{Disk, Loaded, SaveOutcome, guarded};
use super::messages::StorageEvent;
use crate::worker::{Job, Wait, Worker};

pub enum IoReply {
    Loaded(Loaded),
    Save(SaveOutcome),
    /// It changes nothing about the open park.
    Event(StorageEvent),
    Done,
}

pub struct IoWorker {
    pub disk: Arc<Disk>,
    pub worker: Worker,
    reply: Job<Result<IoReply>>,
}

impl IoWorker {
    pub fn start(disk: Disk) -> Self {
        Self { disk: Arc::new(disk), worker: Worker::spawn("files"), reply: Job::default() }
    }

    /// Whether a reply is due. No other request may be sent until it has been collected.
    pub fn is_busy(&self) -> bool {
        self.reply.is_pending()
    }

    pub fn send(&mut self, request: impl FnOnce(&Disk) -> Result<IoReply> + Send + 'static) {
        let disk = Arc::clone(&self.disk);
        self.reply = self.worker.start(move || guarded(|| request(&disk)));
    }

    pub fn collect(&mut self, wait: Wait) -> Option<Result<IoReply>> {
        self.reply.collect(wait)
    }
}

impl Drop for IoWorker {
    fn drop(&mut self) {
        self.worker.drain();
    }
}
