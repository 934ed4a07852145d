//! What Monado does not do by itself, through the game's real OpenXR calls.
//!
//! Starting Monado is slow, so one test plays every scenario in turn, in one session.

mod fault_injector;
mod front_end;

use std::path::Path;
use std::process::Command;
use std::rc::Rc;
use std::sync::{Mutex, PoisonError};

use openxr as xr;
use serde_json::Value;

use self::fault_injector::{ASYMMETRIC_FOV, BGRA_SRGB, CANT_RADIANS, InjectedEvent, injector};
use super::XrRuntime;
use super::session::XrSession;
use crate::app::Game;
use crate::gpu::Gpu;
use crate::input::{Devices, HeadsetInput};
use crate::platform::benchmark::{Act, Script};
use crate::platform::runner::{GameRunner, HeadsetLost};
use crate::storage::SavesFolder;

const NANOSECONDS_PER_SECOND: i64 = 1_000_000_000;

#[test]
fn a_runtime_unlike_monado_is_played_on() {
    if is_under_the_rig() {
        return play_every_scenario();
    }
    let printed = run_again_under_the_rig(&[]);
    assert!(printed.contains("1 passed"), "{printed}");
}

fn is_under_the_rig() -> bool {
    std::env::var_os("MONADO_PID").is_some()
}

/// Runs the calling test, which must end with success, and gives all that it printed.
fn run_again_under_the_rig(environment: &[(&str, &Path)]) -> String {
    // Software rendering takes every core, and these tests have timeouts to tell from slowness.
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/xr-rig"))
        .arg("run")
        .arg(std::env::current_exe().unwrap())
        .args(["--nocapture", "--exact", std::thread::current().name().unwrap()])
        .env("XR_RIG_SCALE", "10")
        .envs(environment.iter().copied())
        .output()
        .unwrap();
    let printed = String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into_owned();
    assert!(output.status.success(), "{printed}");
    printed
}

fn play_every_scenario() {
    let saves = tempfile::tempdir().unwrap();
    let game = &mut HookedGame::start(saves.path());

    the_game_starts_without_poses(game);
    the_only_srgb_format_is_chosen();
    views_are_submitted_as_they_were_located(game);
    canted_eyes_reach_the_renderer(game);
    with_no_stage_the_floor_is_a_persons_height_below_the_head(game);
    a_recentring_takes_effect_at_the_time_that_was_announced(game);

    game.start_a_ride();
    without_focus_the_ride_pauses_and_is_still_drawn(game);
    without_poses_the_ride_pauses_and_frames_are_empty(game);
    unwanted_frames_are_empty_and_the_ride_goes_on(game);
    the_ride_outlasts_a_spell_of_refused_times(game);
    times_that_are_refused_for_seconds_lose_the_headset(game);
    a_pending_loss_loses_the_headset(game);
}

fn times_that_are_refused_for_seconds_lose_the_headset(game: &mut HookedGame) {
    injector().refuses_times = true;
    let mut frames =
        std::iter::repeat_with(|| game.session.frame(Some(&mut game.runner.game), None));
    assert!(frames.find_map(Result::err).unwrap().is::<HeadsetLost>());
    injector().refuses_times = false;
}

fn the_game_starts_without_poses(game: &mut HookedGame) {
    injector().invalidates_poses = true;
    while !game.session.is_focused() {
        game.play(1);
    }
    let probe = game.play(50);
    assert!(!last_frame_had_a_layer());
    assert!(probe["pointers"][1].is_null(), "{probe}");
    injector().invalidates_poses = false;
}

fn the_only_srgb_format_is_chosen() {
    assert_eq!(injector().swapchain_format, BGRA_SRGB);
}

fn views_are_submitted_as_they_were_located(game: &mut HookedGame) {
    game.play(2);
    let seen = injector();
    assert_eq!(seen.submitted_views.unwrap(), seen.located_views.unwrap());
}

fn canted_eyes_reach_the_renderer(game: &HookedGame) {
    let [left, _] = injector().submitted_views.unwrap();
    let eye = game.session.tracking().eye(&xr::View { pose: left.pose, fov: left.fov });

    assert!((eye.stage_from_eye.z_axis.x - CANT_RADIANS.sin()).abs() < 1e-5);
    assert_eq!(eye.fov.left, ASYMMETRIC_FOV.angle_left.tan());
    assert_eq!(eye.fov.bottom, ASYMMETRIC_FOV.angle_down.tan());
}

fn with_no_stage_the_floor_is_a_persons_height_below_the_head(game: &HookedGame) {
    let time = injector().display_time();
    let head = game.session.tracking().locate_head(time).unwrap().unwrap();
    assert!((1.5..1.7).contains(&head.position.y), "{}", head.position);
}

fn a_recentring_takes_effect_at_the_time_that_was_announced(game: &mut HookedGame) {
    let announced = injector().display_time().as_nanos() + NANOSECONDS_PER_SECOND;
    injector().events.push(InjectedEvent::Recentring(xr::Time::from_nanos(announced)));
    game.session.poll_events().unwrap();
    assert!(!game.is_recentred_at(announced - 1));
    assert!(game.is_recentred_at(announced));
    assert!(!game.is_recentred_at(announced + 1));
}

fn without_focus_the_ride_pauses_and_is_still_drawn(game: &mut HookedGame) {
    injector().events.push(InjectedEvent::StateChange(xr::SessionState::VISIBLE));
    assert!(!game.ride_is_moving());
    assert!(last_frame_had_a_layer());
    injector().events.push(InjectedEvent::StateChange(xr::SessionState::FOCUSED));
}

fn without_poses_the_ride_pauses_and_frames_are_empty(game: &mut HookedGame) {
    injector().invalidates_poses = true;
    assert!(!game.ride_is_moving());
    assert!(!last_frame_had_a_layer());
    injector().invalidates_poses = false;
}

fn unwanted_frames_are_empty_and_the_ride_goes_on(game: &mut HookedGame) {
    injector().forbids_rendering = true;
    assert!(game.ride_is_moving());
    assert!(!last_frame_had_a_layer());
    injector().forbids_rendering = false;
    assert!(game.ride_is_moving());
    assert!(last_frame_had_a_layer());
}

fn the_ride_outlasts_a_spell_of_refused_times(game: &mut HookedGame) {
    injector().refuses_times = true;
    assert!(!game.ride_is_moving());
    injector().refuses_times = false;
    assert!(game.ride_is_moving());
    assert!(last_frame_had_a_layer());
}

fn a_pending_loss_loses_the_headset(game: &mut HookedGame) {
    injector().events.push(InjectedEvent::StateChange(xr::SessionState::LOSS_PENDING));
    assert!(game.session.poll_events().unwrap_err().is::<HeadsetLost>());
}

fn connect_through_the_injector() -> anyhow::Result<XrRuntime> {
    XrRuntime::find_headset(XrRuntime::create_instance(&fault_injector::hooked_entry())?)
}

fn last_frame_had_a_layer() -> bool {
    injector().submitted_views.is_some()
}

/// The game in a session on the fault injector. Its fields drop in this order, OpenXR's objects
/// before Vulkan's.
struct HookedGame {
    session: XrSession,
    runner: GameRunner,
    _runtime: XrRuntime,
    _gpu: Rc<Gpu>,
}

impl HookedGame {
    fn start(saves: &Path) -> Self {
        let saves_folder = SavesFolder::open(Some(saves.into())).unwrap();
        let mut runner = GameRunner::new(Game::start(saves_folder, None).unwrap(), None);
        runner.game.skip_introductions();
        let runtime = connect_through_the_injector().unwrap();
        let gpu = Gpu::open_with(&runtime, None).unwrap();
        let session = XrSession::new(&runtime, &gpu, &runner).unwrap();
        Self { session, runner, _runtime: runtime, _gpu: gpu }
    }

    /// Plays some frames, and gives the game's probe after them.
    fn play(&mut self, frames: usize) -> Value {
        for _ in 0..frames {
            self.session.poll_events().unwrap();
            assert!(!self.session.is_exiting());
            self.session.frame(Some(&mut self.runner.game), None).unwrap();
        }
        self.runner.game.probe()
    }

    fn ride_distance_after(&mut self, frames: usize) -> Value {
        self.play(frames)["ride"]["distance"].take()
    }

    /// Boards a train, and waits until it leaves.
    fn start_a_ride(&mut self) {
        let game = &mut self.runner.game;
        assert!(Script::new(game).begin(game, Act::Ride));
        let boarded_at = self.ride_distance_after(1);
        while self.ride_distance_after(1) == boarded_at {}
    }

    fn ride_is_moving(&mut self) -> bool {
        let before = self.ride_distance_after(2);
        let after = self.ride_distance_after(2);
        before != after
    }

    fn is_recentred_at(&mut self, nanoseconds: i64) -> bool {
        let input = self.session.read_input(xr::Time::from_nanos(nanoseconds)).unwrap();
        matches!(input.devices, Devices::Headset(HeadsetInput { recentred: true, .. }))
    }
}
