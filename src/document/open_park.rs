//! The open park: its history, and the worker that compiles each new state of it.

use std::sync::Arc;

use super::compiled_park::CompiledPark;
use crate::park::{EditRefusal, History, Park};
use crate::worker::{Job, Wait, Worker};

/// An edit changes the design at once, and what is shown when the worker has caught up.
pub struct Document {
    history: History,
    compiled: Arc<CompiledPark>,
    compiling: Job<Arc<CompiledPark>>,
    worker: Worker,
}

impl Document {
    pub fn new(compiled: Arc<CompiledPark>) -> Self {
        Self {
            history: History::new(compiled.design.clone()),
            compiled,
            compiling: Job::default(),
            worker: Worker::spawn("compiler"),
        }
    }

    /// The newest design, which is what must be saved.
    pub fn design(&self) -> &Park {
        self.history.park()
    }

    /// The newest state that has been worked out, which is what is shown and pointed at.
    pub fn compiled(&self) -> &Arc<CompiledPark> {
        &self.compiled
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    /// The thread that compiles, for previews to share.
    pub fn worker(&self) -> &Worker {
        &self.worker
    }

    /// Makes one undoable step, unless `change` changes nothing or is refused.
    pub fn edit(&mut self, change: impl FnOnce(&mut Park)) -> Result<(), EditRefusal> {
        self.change_history(|history| history.edit(change))
    }

    /// For undoing, redoing and renaming.
    pub fn change_history<T>(&mut self, change: impl FnOnce(&mut History) -> T) -> T {
        let outcome = change(&mut self.history);
        if !self.is_compiling() {
            self.compile();
        }
        outcome
    }

    /// Whether what is shown is behind the design.
    pub fn is_compiling(&self) -> bool {
        self.compiling.is_pending()
    }

    /// Takes what the worker has finished, and says whether there was any.
    pub fn collect(&mut self, wait: Wait) -> bool {
        let Some(compiled) = self.compiling.collect(wait) else { return false };
        let old = std::mem::replace(&mut self.compiled, compiled);
        self.worker.start(move || drop(old));
        self.compile();
        true
    }

    fn compile(&mut self) {
        if self.compiled.design.is_built_like(self.design()) {
            return;
        }
        let old = Arc::clone(&self.compiled);
        let design = self.design().clone();
        self.compiling = self.worker.start(move || Arc::new(old.edited(design)));
    }
}
