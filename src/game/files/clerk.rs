//! Does the game's reading and writing on a thread of its own, in order, so that no frame waits
//! for the disk.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use anyhow::{Context, Result};

use super::dialog::{Departure, Dialog, Purpose};
use super::shelf::{Entry, PARKS_A_PAGE};
use crate::formats::exchange::{self, Format, Imported};
use crate::formats::{Library, Settings, Shelved, park_file};
use crate::park::Park;

pub enum Errand {
    New,
    /// With where to tell the percentage that is done.
    Load(Shelved, Arc<AtomicU8>),
    List {
        page: usize,
    },
    SuggestName(String),
    /// With what to do once it is saved.
    Save(Box<Park>, Place, Option<Departure>),
    Export(Box<Park>, Format, usize),
    /// The rest have no answer. This one is dropped when its turn comes.
    Token(Sender<()>),
    /// With `None`, nothing is at risk any more.
    Autosave(Option<Box<Park>>),
    /// Makes a park of work that was not recovered, since newer autosaves will push it out.
    SetAside(Box<Park>),
    StoreSettings(Settings),
}

impl Errand {
    /// Saves unsaved work as a park of its own.
    pub fn rescuing(park: &Park) -> Self {
        let name = park.name.split(" (unsaved)").next().unwrap_or_default();
        Self::Save(
            Box::new(Park { name: format!("{name} (unsaved)"), ..park.clone() }),
            Place::Unused,
            None,
        )
    }
}

/// Where a park is to be saved.
pub enum Place {
    File(PathBuf),
    /// Under its name, numbered if that is taken.
    Unused,
    /// Under its name, after asking if that is taken by a file other than this one.
    Named(Option<PathBuf>),
    Replacing,
}

pub enum Answer {
    Read(Departure),
    Show(Dialog),
    Saved(Box<Park>, PathBuf, Option<Departure>),
}

pub struct Clerk {
    errands: Sender<Errand>,
    answers: Receiver<Result<Answer>>,
    /// Whether an answer is due.
    busy: bool,
}

impl Clerk {
    pub fn start(library: Library) -> Self {
        let ((errands, inbox), (outbox, answers)) = (channel(), channel());
        std::thread::spawn(move || {
            let answers = inbox.iter().filter_map(|errand| run(errand, &library).transpose());
            answers.for_each(|answer| drop(outbox.send(answer)));
        });
        Self { errands, answers, busy: false }
    }

    pub fn is_busy(&self) -> bool {
        self.busy
    }

    /// No errand with an answer may be sent while another's is due.
    pub fn send(&mut self, errand: Errand) {
        self.busy |= !matches!(
            errand,
            Errand::Token(_) | Errand::Autosave(_) | Errand::SetAside(_) | Errand::StoreSettings(_)
        );
        // If the thread has gone, `answer` says so.
        let _ = self.errands.send(errand);
    }

    /// The answer that is due, if it has come or `wait` is set.
    pub fn answer(&mut self, wait: bool) -> Option<Result<Answer>> {
        let received = match self.busy {
            false => return None,
            true if wait => self.answers.recv().map_err(TryRecvError::from),
            true => self.answers.try_recv(),
        };
        let answer = match received {
            Err(TryRecvError::Empty) => return None,
            received => received
                .context("files can no longer be read or written; quit to save your work")
                .flatten(),
        };
        self.busy = false;
        Some(answer)
    }

    /// Waits for all that has been sent so far.
    pub fn catch_up(&mut self) {
        let (token, turn) = channel();
        self.send(Errand::Token(token));
        let _ = turn.recv();
    }
}

impl Drop for Clerk {
    fn drop(&mut self) {
        self.catch_up();
    }
}

/// Does an errand on this thread.
pub fn run(errand: Errand, library: &Library) -> Result<Option<Answer>> {
    let open = |park, path, notes| Answer::Read(Departure::Open(Box::new(park), path, notes));
    let noted = |done: Result<()>| done.map_err(|error| tracing::warn!("{error:#}")).ok().and(None);
    Ok(Some(match errand {
        Errand::New => open(Park::new(&library.unused_name("My park")), None, Vec::new()),
        Errand::Load(shelved @ Shelved::Autosave(..), _) => {
            Answer::Read(Departure::Resume(Box::new(shelved.read()?)))
        }
        Errand::Load(shelved, percent) => {
            let progress = |share: f64| percent.store((share * 100.0) as u8, Ordering::Relaxed);
            let Imported { park, notes } = shelved.read_with_notes(progress)?;
            open(park, shelved.path(), notes)
        }
        Errand::List { page } => {
            let parks = library.list();
            let pages = parks.len().div_ceil(PARKS_A_PAGE);
            let shown = parks.into_iter().skip(page * PARKS_A_PAGE).take(PARKS_A_PAGE);
            Answer::Show(Dialog::Load { entries: shown.map(Entry::of).collect(), page, pages })
        }
        Errand::SuggestName(name) => {
            Answer::Show(Dialog::asking(Purpose::ParkName, library.unused_name(&name)))
        }
        Errand::Save(park, place, then) => save(park, place, then, library)?,
        Errand::Export(park, format, coaster) => {
            let name =
                if format == Format::Glb { &park.name } else { &park.coasters[coaster].name };
            let path = library.export_path(name, format)?;
            exchange::export(&park, coaster, &path, None, exchange::USUAL_SPACING)?;
            Answer::Show(Dialog::Report("Exported", format!("It is in {}", path.display())))
        }
        Errand::Token(token) => {
            drop(token);
            return Ok(None);
        }
        Errand::Autosave(Some(park)) => return Ok(noted(library.autosaves().keep(&park))),
        Errand::Autosave(None) => {
            library.autosaves().all_is_safe();
            return Ok(None);
        }
        Errand::SetAside(park) => {
            let kept = run(Errand::rescuing(&park), library);
            return Ok(noted(kept.map(|_| library.autosaves().all_is_safe())));
        }
        Errand::StoreSettings(settings) => {
            return Ok(noted(settings.write(&library.settings_path())));
        }
    }))
}

fn save(
    mut park: Box<Park>,
    place: Place,
    then: Option<Departure>,
    library: &Library,
) -> Result<Answer> {
    if matches!(place, Place::Unused) {
        park.name = library.unused_name(&park.name);
    }
    let named = library.path_for(&park.name);
    let path = match place {
        Place::File(path) => path,
        Place::Named(own) if named.exists() && own.as_ref() != Some(&named) => {
            return Ok(Answer::Show(Dialog::Replace { name: park.name }));
        }
        _ => named,
    };
    park_file::write(&park, &path)?;
    tracing::info!("saved {}", path.display());
    Ok(Answer::Saved(park, path, then))
}
