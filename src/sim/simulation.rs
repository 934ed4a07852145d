//! Runs the world on a thread of its own, a little ahead of the display.
//!
//! Each frame asks for the steps that the next frame will need, and shows the snapshot of the
//! step that holds its own time. So a seat moves evenly though no frame waits. If the thread is
//! late, the last snapshot is carried on.

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

use super::snapshot::{Snapshot, WorldView};
use super::world::{PlayerInput, World, WorldCommand};
use crate::document::CompiledPark;
use crate::worker::Wait;

/// The world runs ahead by this many frames, within limits in seconds. A driver's input is that
/// much older when it shows.
const LEAD_FRAMES: f64 = 1.5;
const SHORTEST_LEAD: f64 = 0.02;
const LONGEST_LEAD: f64 = 0.05;
/// Room for more snapshots than are ever in flight, so that a frame allocates nothing.
const SNAPSHOTS: usize = 64;

/// How fast the world's clock runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tempo {
    Paused,
    #[default]
    Normal,
    Fast,
}

impl Tempo {
    fn factor(self) -> f64 {
        match self {
            Self::Paused => 0.0,
            Self::Normal => 1.0,
            Self::Fast => 4.0,
        }
    }
}

/// What the frame thread asks for. A newer request replaces one that has not been taken.
#[derive(Clone, Copy)]
struct Request {
    input: PlayerInput,
    /// No frame will show a step that ends before this time.
    shown_from: f64,
    until: f64,
}

/// All that the two threads share. Neither holds its lock while it works.
#[derive(Default)]
struct Mailbox {
    commands: Vec<WorldCommand>,
    request: Option<Request>,
    is_working: bool,
    snapshots: Vec<Snapshot>,
    /// Those that have been shown, for the world to free. A crowd takes a while.
    spent: Vec<Snapshot>,
    panic: Option<Box<dyn std::any::Any + Send>>,
    is_closed: bool,
}

#[derive(Default)]
struct Shared {
    mailbox: Mutex<Mailbox>,
    changed: Condvar,
}

impl Shared {
    fn lock(&self) -> MutexGuard<'_, Mailbox> {
        self.mailbox.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wait_while(&self, condition: impl FnMut(&mut Mailbox) -> bool) -> MutexGuard<'_, Mailbox> {
        self.changed.wait_while(self.lock(), condition).unwrap_or_else(PoisonError::into_inner)
    }
}

pub struct Simulation {
    pub tempo: Tempo,
    shared: Arc<Shared>,
    /// The world's time that is on display.
    time: f64,
    lead: f64,
    /// Sent with the next request.
    commands: Vec<WorldCommand>,
    cuts_ordered: u64,
    shown: Snapshot,
    upcoming: VecDeque<Snapshot>,
    spent: Vec<Snapshot>,
}

impl Simulation {
    /// The world is built on its own thread too. Until it is there, nothing moves in the park.
    pub fn start(park: Arc<CompiledPark>, seed: u64) -> Self {
        let shared = Arc::new(Shared::default());
        shared.lock().spent.reserve(SNAPSHOTS);
        let theirs = Arc::clone(&shared);
        let work = move || {
            if let Err(panic) =
                catch_unwind(AssertUnwindSafe(|| serve(World::new(park, seed), &theirs)))
            {
                theirs.lock().panic = Some(panic);
                theirs.changed.notify_all();
            }
        };
        thread::Builder::new().name("world".into()).spawn(work).expect("a thread can be started");
        Self {
            tempo: Tempo::Normal,
            shared,
            time: 0.0,
            lead: SHORTEST_LEAD,
            commands: Vec::new(),
            cuts_ordered: 0,
            shown: Snapshot::default(),
            upcoming: VecDeque::with_capacity(SNAPSHOTS),
            spent: Vec::with_capacity(SNAPSHOTS),
        }
    }

    pub fn view(&self) -> WorldView<'_> {
        self.shown.at(self.time)
    }

    /// It takes effect before the next step that is not yet under way.
    pub fn send(&mut self, command: WorldCommand) {
        self.cuts_ordered += u64::from(command.is_cut());
        self.commands.push(command);
    }

    /// Whether the result of every cut is on display.
    pub fn has_shown_cuts(&self) -> bool {
        self.shown.cuts == self.cuts_ordered
    }

    /// Moves the display's time on, at the start of a frame.
    pub fn advance(&mut self, seconds: f64) {
        self.time += seconds * self.tempo.factor();
        self.lead =
            (seconds * LEAD_FRAMES).clamp(SHORTEST_LEAD, LONGEST_LEAD) * self.tempo.factor();
    }

    /// Sets the world to work for the next frame, at the end of this one.
    pub fn request(&mut self, input: PlayerInput) {
        if self.tempo == Tempo::Paused && !self.commands.is_empty() {
            self.send(WorldCommand::Refresh);
        }
        let mut mailbox = self.shared.lock();
        mailbox.commands.append(&mut self.commands);
        mailbox.spent.append(&mut self.spent);
        mailbox.request =
            Some(Request { input, shown_from: self.time, until: self.time + self.lead });
        drop(mailbox);
        self.shared.changed.notify_all();
    }

    /// Until the world has done all that it was asked.
    pub fn wait(&self) {
        drop(self.shared.wait_while(|mailbox| {
            let is_busy = mailbox.request.is_some() || mailbox.is_working;
            is_busy && mailbox.panic.is_none() && !mailbox.is_closed
        }));
    }

    /// Takes the steps that are finished. A panic in the world goes on from here.
    pub fn collect(&mut self, wait: Wait) {
        if wait == Wait::Yes {
            self.wait();
        }
        let mut mailbox = self.shared.lock();
        if let Some(panic) = mailbox.panic.take() {
            mailbox.is_closed = true;
            drop(mailbox);
            resume_unwind(panic);
        }
        self.upcoming.extend(mailbox.snapshots.drain(..));
        drop(mailbox);

        let latest_cuts = self.upcoming.back().map_or(self.shown.cuts, |latest| latest.cuts);
        while self.shown.cuts < latest_cuts
            && let Some(next) = self.upcoming.pop_front()
        {
            self.time = self.time.max(next.time);
            self.spent.push(std::mem::replace(&mut self.shown, next));
        }
        while self.shown.time <= self.time
            && let Some(next) = self.upcoming.pop_front()
        {
            self.spent.push(std::mem::replace(&mut self.shown, next));
        }
    }
}

impl Drop for Simulation {
    fn drop(&mut self) {
        self.shared.lock().is_closed = true;
        self.shared.changed.notify_all();
    }
}

/// The world's thread.
fn serve(mut world: World, shared: &Shared) {
    let mut commands = Vec::new();
    let mut snapshots = Vec::with_capacity(SNAPSHOTS);
    let mut spent = Vec::new();
    loop {
        let mut mailbox =
            shared.wait_while(|mailbox| mailbox.request.is_none() && !mailbox.is_closed);
        let Some(request) = mailbox.request.take() else { return };
        mailbox.is_working = true;
        commands.append(&mut mailbox.commands);
        // The newest may still be in the frame's scene, and so wait for the next request.
        let spent_before = spent.len();
        spent.append(&mut mailbox.spent);
        drop(mailbox);
        spent.drain(..spent_before);

        let has_cut = commands.iter().any(WorldCommand::is_cut);
        for command in commands.drain(..) {
            world.apply(command);
        }
        if has_cut {
            snapshots.push(world.snapshot());
        }
        while world.time() < request.until {
            world.step(&request.input);
            if world.time() >= request.shown_from {
                snapshots.push(world.snapshot());
            }
        }

        let mut mailbox = shared.lock();
        mailbox.snapshots.append(&mut snapshots);
        mailbox.is_working = false;
        drop(mailbox);
        shared.changed.notify_all();
    }
}
