//! Plays the acts again by the wall clock, with nothing waited for, to see what the workers cost
//! and how late they are. Nothing is drawn, since a software driver would take every core.

use std::hint::black_box;
use std::time::{Duration, Instant};

use super::acts::Act;
use super::script::{FRAME_SECONDS, Script};
use crate::app::Game;
use crate::platform::meters::{process_milliseconds, timed};
use crate::track::Track;

#[derive(Default)]
pub struct Paced {
    pub seconds: f64,
    /// The CPU time of every thread but the frame's, where the system says.
    pub worker_ms: Option<f64>,
    /// One for each frame of the drag.
    pub lags: Vec<Lag>,
}

/// From the start of the frame that read the hand, to the end of the one that shows its forces.
pub struct Lag {
    pub frames: usize,
    pub milliseconds: f64,
}

/// Each frame of a drag: when it began, and the track that it made.
#[derive(Default)]
struct Trail(Vec<(Instant, Track)>);

impl Trail {
    fn follow(&mut self, began: Instant, game: &Game) -> Option<Lag> {
        let view = game.view().view;
        view.draft_model(view.coaster().id).filter(|_| game.view().editor.grasp().is_drag())?;
        self.0.push((began, view.shown_layout().track().clone()));
        let analysed = view.shown_coaster().track();
        // Before the first result, the forces are as late as the drag is old.
        let made_in = self.0.iter().rposition(|(_, track)| track == analysed).unwrap_or(0);
        Some(Lag {
            frames: self.0.len() - 1 - made_in,
            milliseconds: self.0[made_in].0.elapsed().as_secs_f64() * 1e3,
        })
    }
}

pub fn play(game: &mut Game, script: &mut Script, all_frames: usize) -> Paced {
    let mut paced = Paced::default();
    for act in Act::ALL {
        let frames = act.frames_of(all_frames);
        if frames == 0 || !script.begin(game, act) {
            continue;
        }
        let before = process_milliseconds();
        let own = timed(|| {
            let lags = play_act(game, script, act, frames);
            game.let_workers_finish();
            lags
        });
        paced.seconds += frames as f64 * FRAME_SECONDS;
        let workers = before
            .zip(process_milliseconds())
            .map(|(before, after)| after - before - own.milliseconds);
        paced.worker_ms = workers.map(|workers| workers + paced.worker_ms.unwrap_or_default());
        if act == Act::Drag {
            paced.lags = own.result;
        }
    }
    paced
}

fn play_act(game: &mut Game, script: &mut Script, act: Act, frames: usize) -> Vec<Lag> {
    let start = Instant::now();
    let mut trail = Trail::default();
    let mut lags = Vec::new();
    for frame in 0..frames {
        let began = Instant::now();
        if let Some(command) = script.cue(game, act, frame, frames) {
            game.command(command);
        }
        game.update(&script.input(FRAME_SECONDS));
        black_box(game.scene());
        lags.extend(trail.follow(began, game));
        let next = start + Duration::from_secs_f64((frame + 1) as f64 * FRAME_SECONDS);
        std::thread::sleep(next.saturating_duration_since(Instant::now()));
    }
    lags
}
