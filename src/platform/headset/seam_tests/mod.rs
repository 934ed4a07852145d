//! What Monado does not do by itself, through the game's real OpenXR calls.

mod meddler;

use std::process::Command;

use self::meddler::{BGRA, CANT, News, UNEVEN, meddling};
use super::*;
use crate::formats::Library;
use crate::game::benchmark::{Act, Script};

struct Bench {
    headset: Headset,
    session: Session,
    _runtime: Runtime,
    _gpu: Rc<Gpu>,
}

impl Bench {
    fn frames(&mut self, count: usize) -> serde_json::Value {
        for _ in 0..count {
            assert!(self.headset.poll().unwrap());
            self.headset.frame(Some(&mut self.session.game), None).unwrap();
        }
        self.session.game.probe()
    }

    /// Whether a ride that has been started is moving on.
    fn is_running(&mut self) -> bool {
        self.frames(2)["ride"]["distance"] != self.frames(2)["ride"]["distance"]
    }

    fn starts_without_poses(&mut self) {
        meddling().no_poses = true;
        while self.headset.state != xr::SessionState::FOCUSED {
            self.frames(1);
        }
        let state = self.frames(50);
        assert!(meddling().submitted.is_none() && state["pointers"][1].is_null(), "{state}");
        meddling().no_poses = false;
    }

    fn submits_canted_eyes_as_they_were_located(&mut self) {
        self.frames(2);
        let (submitted, format, time) = {
            let seen = meddling();
            assert_eq!(format!("{:?}", seen.submitted), format!("{:?}", seen.located));
            (seen.submitted.unwrap(), seen.swapchain_format, seen.display_time)
        };
        let left =
            self.headset.tracking.eye(&xr::View { pose: submitted[0].0, fov: submitted[0].1 });
        assert!((left.stage_from_eye.z_axis.x - CANT.sin()).abs() < 1e-5);
        assert_eq!(
            (left.tangents[0], left.tangents[3], format),
            (UNEVEN.angle_left.tan(), UNEVEN.angle_down.tan(), BGRA)
        );
        // With no stage, the floor is taken to be a person's height below where the head began.
        let height = self.headset.tracking.head(time).unwrap().unwrap().position.y;
        assert!((1.5..1.7).contains(&height), "{height}");
    }

    fn recentres_at_the_time_that_was_announced(&mut self) {
        let at = xr::Time::from_nanos(meddling().display_time.as_nanos() + 1_000_000_000);
        meddling().news.push(News::Recentring(at));
        self.headset.poll().unwrap();
        let recentred = [-1, 0, 1].map(|nanoseconds| {
            let input =
                self.headset.input(xr::Time::from_nanos(at.as_nanos() + nanoseconds)).unwrap();
            matches!(input.devices, Devices::Headset(HeadsetInput { recentred: true, .. }))
        });
        assert_eq!(recentred, [false, true, false]);
    }

    fn pauses_without_focus_or_poses_and_ends_unwanted_frames_empty(&mut self) {
        let game = &mut self.session.game;
        assert!(Script::new(game).begin(game, Act::Ride));
        let boarded = self.frames(1)["ride"]["distance"].take();
        while self.frames(1)["ride"]["distance"] == boarded {}
        meddling().news.push(News::State(xr::SessionState::VISIBLE));
        assert!(!self.is_running() && meddling().submitted.is_some());
        meddling().news.push(News::State(xr::SessionState::FOCUSED));
        meddling().no_poses = true;
        assert!(!self.is_running() && meddling().submitted.is_none());
        meddling().no_poses = false;
        meddling().no_rendering = true;
        assert!(self.is_running() && meddling().submitted.is_none());
        meddling().no_rendering = false;
        assert!(self.is_running() && meddling().submitted.is_some());
    }

    fn outlasts_a_spell_of_bad_times(&mut self) {
        meddling().bad_times = true;
        assert!(!self.is_running());
        meddling().bad_times = false;
        assert!(self.is_running() && meddling().submitted.is_some());
    }
}

#[test]
fn a_runtime_unlike_monado_is_played_on() {
    // The test starts itself again, under the rig.
    if std::env::var_os("MONADO_PID").is_none() {
        let output = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/xr-rig"))
            .args([
                "run".as_ref(),
                std::env::current_exe().unwrap().as_os_str(),
                "unlike_monado".as_ref(),
            ])
            .env("XR_RIG_SCALE", "10")
            .output()
            .unwrap();
        let [out, errors] =
            [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        return assert!(output.status.success() && out.contains("1 passed"), "{out}\n{errors}");
    }
    let folder = tempfile::tempdir().unwrap();
    let session = Session::new(
        Game::start(Library::open(Some(folder.path().into())).unwrap(), None).unwrap(),
        None,
    );
    let runtime = Runtime::find_headset(Runtime::start(&meddler::entry()).unwrap()).unwrap();
    let gpu = Gpu::open_with(&runtime, None).unwrap();
    let mut bench = Bench {
        headset: Headset::new(&runtime, &gpu, &session).unwrap(),
        session,
        _runtime: runtime,
        _gpu: gpu,
    };
    bench.session.game.skip_introductions();

    bench.starts_without_poses();
    bench.submits_canted_eyes_as_they_were_located();
    bench.recentres_at_the_time_that_was_announced();
    bench.pauses_without_focus_or_poses_and_ends_unwanted_frames_empty();
    bench.outlasts_a_spell_of_bad_times();
    meddling().news.push(News::State(xr::SessionState::LOSS_PENDING));
    assert!(bench.headset.poll().unwrap_err().is::<Lost>());
}
