//! Where the player is, and what they are doing there. The game moves the stage, never the head.

mod body;
mod command;
mod drive;
mod fade;
mod horizon;
mod mode;
mod orbit;
mod ride;
mod rig;
mod stage;
mod tabletop;
mod teleport;
mod travel;
mod viewpoint;
mod walk;

use glam::DVec3;

pub use self::command::{CameraMode, Destination, Person, PlayerCommand, Seat, ViewCommand};
pub use self::drive::Drive;
use self::fade::Fade;
pub use self::mode::Mode;
pub use self::ride::Ride;
pub use self::rig::Rig;
pub use self::stage::Stage;
pub use self::walk::Walk;
use crate::document::CompiledPark;
use crate::formats::{Comfort, Horizon};
use crate::input::{Actions, Activity};
use crate::math::{Pose, Sphere, Subject};
use crate::park::{AttractionId, Terrain};
use crate::sim::{PlayerInput, Simulation, WorldCommand};

/// What the player needs from the rest of the game.
pub struct PlayerContext<'a> {
    pub park: &'a CompiledPark,
    pub simulation: &'a mut Simulation,
    pub comfort: Comfort,
}

/// What the rest of the game should know.
#[derive(Default)]
pub struct PlayerFeedback {
    /// They have been taken somewhere.
    pub has_arrived: bool,
    /// They have taken a seat, or stepped down, facing a new way.
    pub has_boarded: bool,
    pub lap: Option<DrivenLap>,
    pub notice: Option<&'static str>,
}

pub struct DrivenLap {
    pub attraction: AttractionId,
    pub seconds: f64,
}

pub struct Player {
    mode: Mode,
    /// The walk that a ride was boarded from, which goes on after it.
    interrupted_walk: Option<Walk>,
    pub rig: Rig,
    fade: Fade,
    is_following: bool,
    feedback: PlayerFeedback,
}

impl Player {
    /// Building, with the whole park in view.
    pub fn new(mut rig: Rig, park: &CompiledPark) -> Self {
        rig.viewpoint_mut().frame(park.track_bounds());
        Self::in_mode(rig, Mode::Build)
    }

    pub fn in_mode(rig: Rig, mode: Mode) -> Self {
        Self {
            mode,
            interrupted_walk: None,
            rig,
            fade: Fade::default(),
            is_following: false,
            feedback: PlayerFeedback::default(),
        }
    }

    pub fn mode(&self) -> &Mode {
        &self.mode
    }

    pub fn take_feedback(&mut self) -> PlayerFeedback {
        std::mem::take(&mut self.feedback)
    }

    /// Where the player's room is in the park.
    pub fn stage(&self, ground: &Terrain) -> Stage {
        self.own_stage(ground).unwrap_or_else(|| self.rig.viewpoint().stage())
    }

    /// `None` while they look on from the table, or from the orbiting camera.
    fn own_stage(&self, ground: &Terrain) -> Option<Stage> {
        match &self.mode {
            Mode::Build => None,
            Mode::Walk(walk) => walk.stage(ground),
            Mode::Ride(ride) => Some(self.rig.stage_aboard(&ride.view, ride.camera)),
            Mode::Drive(drive) => Some(self.rig.stage_aboard(&drive.view, drive.camera)),
        }
    }

    /// The player's eyes, in the park.
    pub fn eye(&self, ground: &Terrain) -> DVec3 {
        self.stage(ground).to_park(self.rig.head().position)
    }

    /// Whether the park is a model on a table before them.
    pub fn is_at_table(&self, ground: &Terrain) -> bool {
        self.own_stage(ground).is_none() && self.rig.shows_model()
    }

    /// The part of the park that they are attending to.
    pub fn focus(&self, ground: &Terrain) -> Sphere {
        let own = self.mode.focus().filter(|_| self.own_stage(ground).is_some());
        own.unwrap_or_else(|| self.rig.viewpoint().focus())
    }

    /// How much of the light is gone, from 0 to 1.
    pub fn darkness(&self) -> f32 {
        self.fade.darkness()
    }

    pub fn is_fading(&self) -> bool {
        self.fade.is_active()
    }

    pub fn activity(&self) -> Activity {
        self.mode.activity()
    }

    /// What they ask of the world.
    pub fn input(&self) -> PlayerInput {
        self.mode.input()
    }

    /// Takes in one frame's actions, and moves on with any journey.
    pub fn update(&mut self, actions: &Actions, seconds: f64, context: &mut PlayerContext) {
        let ground = context.park.ground();
        self.rig.follow_head(actions, context.comfort, seconds);
        let stage = self.stage(ground);
        match &mut self.mode {
            Mode::Build => self.rig.move_view(actions, context.park),
            Mode::Walk(walk) => {
                self.rig.grip_table(actions);
                walk.steer(actions, stage, &self.rig.head(), context.simulation, ground);
                if actions.go_there && actions.aim.is_some() {
                    self.feedback.notice = walk.obstacle();
                }
            }
            Mode::Ride(ride) => {
                self.rig.look_around(actions);
                let locks = context.comfort.locks_spin() && ride.coaster.config().seating.spins();
                if locks != ride.train.is_spin_locked {
                    context.simulation.send(WorldCommand::LockSpin(ride.coaster.id, locks));
                }
            }
            Mode::Drive(drive) => {
                self.rig.look_around(actions);
                drive.steer(actions, stage, &self.rig.seat_in_room());
            }
        }
        if actions.turn_is_snap && actions.turn != 0.0 {
            self.fade.blink();
        }
        self.rig.viewpoint_mut().keep_above(ground);
        self.advance_fade(seconds, context);
    }

    /// Keeps up with whatever carries the player, after `seconds` of the world's time.
    pub fn follow_world(&mut self, seconds: f64, context: &PlayerContext) {
        let world = context.simulation.view();
        let horizon = context.comfort.horizon;
        let is_still_there = match &mut self.mode {
            Mode::Build => true,
            Mode::Walk(walk) => {
                let has_teleported = walk.follow(world, context.park);
                if has_teleported {
                    self.fade.blink();
                }
                true
            }
            Mode::Ride(ride) => {
                let is_there = ride.follow(world, seconds, horizon, context.park.ground());
                if ride.horizons.has_cut
                    && horizon == Horizon::NoRoll
                    && ride.camera == CameraMode::Seat
                {
                    self.fade.blink();
                }
                is_there
            }
            Mode::Drive(drive) => {
                let is_there = drive.follow(world, seconds, horizon, context.park.ground());
                if let Some(seconds) = drive.take_lap() {
                    self.feedback.lap =
                        Some(DrivenLap { attraction: drive.attraction.id, seconds });
                }
                is_there
            }
        };
        if !is_still_there {
            self.fade.start(Destination::Back);
        }
    }

    pub fn apply(&mut self, command: PlayerCommand, simulation: &mut Simulation) {
        match (command, &mut self.mode) {
            (PlayerCommand::Travel(destination), _) => self.fade.start(destination),
            (PlayerCommand::View(command), _) => {
                self.rig.viewpoint_mut().nudge(command);
                if self.rig.is_headset() {
                    self.fade.blink();
                }
            }
            (PlayerCommand::Shoo, _) => simulation.send(WorldCommand::Shoo),
            (PlayerCommand::Go, Mode::Ride(ride)) => {
                simulation.send(WorldCommand::Dispatch(ride.coaster.id))
            }
            (
                PlayerCommand::Camera(new),
                Mode::Ride(Ride { camera, .. }) | Mode::Drive(Drive { camera, .. }),
            ) => {
                *camera = new;
                self.fade.blink();
            }
            (PlayerCommand::Go, Mode::Drive(drive)) => drive.is_waiting = false,
            (PlayerCommand::Tour(is_touring), Mode::Drive(drive)) => {
                drive.is_touring = is_touring;
                drive.is_waiting = false;
            }
            (PlayerCommand::Go | PlayerCommand::Camera(_) | PlayerCommand::Tour(_), _) => {}
        }
    }

    /// Brings a subject into view, between panels that stand round `front`.
    pub fn take_in(&mut self, subject: Subject, front: &Pose) {
        let before = self.rig.viewpoint().stage().origin;
        self.rig.viewpoint_mut().take_in(subject, front);
        if self.rig.is_headset() && self.rig.viewpoint().stage().origin != before {
            self.fade.blink();
        }
    }

    /// Keeps the view with a guest, for as long as one is given. A table does not slide, but jumps.
    pub fn follow_guest(&mut self, guest: Option<DVec3>, seconds: f64) {
        let guest = guest.filter(|_| self.mode.is_building());
        let was_following = std::mem::replace(&mut self.is_following, guest.is_some());
        let Some(point) = guest else { return };
        let viewpoint = self.rig.viewpoint_mut();
        if !was_following {
            viewpoint.watch(point);
        }
        if viewpoint.keep_with(point, seconds) || !was_following {
            self.fade.blink();
        }
    }

    /// Hides the jump that a change of comfort makes.
    pub fn change_comfort(&mut self, old: Comfort, new: Comfort) {
        if old.seated != new.seated || old.left_handed != new.left_handed {
            self.fade.start(Destination::Recentre);
        } else if old.horizon != new.horizon && self.mode.is_aboard() {
            self.fade.blink();
        }
    }

    /// For when the player changes between the window and a headset. A ride goes on; a walk ends.
    pub fn change_rig(&mut self, rig: Rig, context: &mut PlayerContext) {
        self.rig = rig;
        self.rig.viewpoint_mut().frame(context.park.track_bounds());
        self.interrupted_walk = None;
        if let Mode::Walk(_) = self.mode {
            self.mode = Mode::Build;
        }
        context.simulation.send(WorldCommand::StopWalking);
    }

    /// Starts afresh in a park that has just been opened.
    pub fn enter(&mut self, park: &CompiledPark) {
        self.mode = Mode::Build;
        self.interrupted_walk = None;
        self.fade = Fade::default();
        self.fade.blink();
        self.rig.viewpoint_mut().frame(park.track_bounds());
    }
}
