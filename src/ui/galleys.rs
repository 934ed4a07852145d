//! Text that has been shaped, kept for when its panel is next laid out. egui keeps only what the
//! last pass used, and shaping it all again would be most of a panel's time.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use egui::text::LayoutJob;
use egui::{Align2, Color32, Context, FontId, Galley, Id, Painter, Pos2, Rect};

/// A galley is dropped once twice as many others have been used since it last was.
const GENERATION: usize = 512;

/// Both are by the hash of the job.
#[derive(Clone, Default)]
struct Galleys {
    recent: HashMap<u64, Arc<Galley>>,
    older: HashMap<u64, Arc<Galley>>,
    hasher: RandomState,
}

impl Galleys {
    fn of<R>(context: &Context, use_them: impl FnOnce(&mut Self) -> R) -> R {
        context.data_mut(|data| use_them(data.get_temp_mut_or_default(Id::NULL)))
    }

    fn take(&mut self, key: u64) -> Option<Arc<Galley>> {
        self.recent.remove(&key).or_else(|| self.older.remove(&key))
    }

    fn keep(&mut self, key: u64, galley: Arc<Galley>) {
        if self.recent.len() >= GENERATION {
            self.older = std::mem::take(&mut self.recent);
        }
        self.recent.insert(key, galley);
    }
}

/// For when the font atlas has been replaced, which they all point into.
pub fn forget_galleys(context: &Context) {
    Galleys::of(context, |galleys| *galleys = Galleys::default());
}

pub trait WriteText {
    /// As [`Painter::layout_job`].
    fn galley_for(&self, job: LayoutJob) -> Arc<Galley>;

    /// As [`Painter::text`].
    fn write(
        &self,
        at: Pos2,
        align: Align2,
        text: impl ToString,
        font: FontId,
        colour: Color32,
    ) -> Rect;
}

impl WriteText for Painter {
    fn galley_for(&self, job: LayoutJob) -> Arc<Galley> {
        let scale = self.pixels_per_point().to_bits();
        let key = Galleys::of(self.ctx(), |galleys| galleys.hasher.hash_one((&job, scale)));
        let kept = Galleys::of(self.ctx(), |galleys| galleys.take(key));
        let galley = kept.unwrap_or_else(|| self.layout_job(job));
        Galleys::of(self.ctx(), |galleys| galleys.keep(key, Arc::clone(&galley)));
        galley
    }

    fn write(
        &self,
        at: Pos2,
        align: Align2,
        text: impl ToString,
        font: FontId,
        colour: Color32,
    ) -> Rect {
        let job = LayoutJob::simple(text.to_string(), font, Color32::PLACEHOLDER, f32::INFINITY);
        let galley = self.galley_for(job);
        let rect = align.anchor_size(at, galley.size());
        self.galley(rect.min, galley, colour);
        rect
    }
}
