//! Taking the player from one place, and one mode, to another.

use glam::Vec3Swizzles;

use super::command::{CameraMode, Destination, Person, Seat};
use super::drive::Drive;
use super::mode::Mode;
use super::ride::Ride;
use super::walk::Walk;
use super::{Player, PlayerContext};
use crate::document::CompiledPark;
use crate::math::yaw_of;
use crate::park::CoasterId;
use crate::sim::WorldCommand;

/// A player whose attention is on less than this radius, in metres, steps down there.
const CLOSE_LOOK: f32 = 80.0;

/// They stand these metres short of it. The nearest free place to the thing itself may be past it.
const STANDING_BACK: f64 = 14.0;

impl Player {
    pub(super) fn advance_fade(&mut self, seconds: f64, context: &mut PlayerContext) {
        if let Some(destination) = self.fade.advance(seconds) {
            self.set_out(destination, context);
        }
        if context.simulation.has_shown_cuts()
            && let Some(destination) = self.fade.arrive()
        {
            self.arrive(destination, context);
            self.feedback.has_arrived = true;
        }
    }

    /// Has the world make ready whatever the player is going to.
    fn set_out(&self, destination: Destination, context: &mut PlayerContext) {
        let command = match destination {
            Destination::Train { coaster, at } => WorldCommand::Board { coaster, at },
            Destination::Craft(attraction) => WorldCommand::ResetCraft(attraction),
            Destination::Walk(_) if self.mode.is_building() => self.start_of_walk(context.park),
            Destination::Ground(near) => {
                let head = self.stage(context.park.ground()).pose_in_park(&self.rig.body());
                WorldCommand::StartWalking { near, yaw: yaw_of(head.forward.xz()) }
            }
            _ => return,
        };
        context.simulation.send(command);
    }

    /// Where the player was looking closely, or else at the entrance.
    fn start_of_walk(&self, park: &CompiledPark) -> WorldCommand {
        let focus = self.rig.viewpoint().focus();
        if focus.radius >= CLOSE_LOOK {
            return Walk::from_entrance(park);
        }
        let head = self.stage(park.ground()).pose_in_park(&self.rig.head());
        let subject = focus.centre.xz().as_dvec2();
        let toward = (subject - head.position.xz()).normalize_or(head.levelled().forward.xz());
        WorldCommand::StartWalking { near: subject - toward * STANDING_BACK, yaw: yaw_of(toward) }
    }

    fn arrive(&mut self, destination: Destination, context: &mut PlayerContext) {
        if destination == Destination::Recentre {
            self.rig.square_up();
        }
        match (destination, &self.mode) {
            (Destination::Train { coaster, .. }, Mode::Ride(ride)) => {
                self.take_seat(coaster, ride.seat, ride.camera, context);
                self.face_forward();
            }
            (Destination::Train { coaster, .. }, _) => {
                self.take_seat(coaster, Seat::default(), CameraMode::Seat, context);
                self.face_forward();
            }
            (Destination::Seat(seat), Mode::Ride(ride)) => {
                self.take_seat(ride.coaster.id, seat, ride.camera, context)
            }
            (Destination::Craft(attraction), mode) => {
                let camera =
                    if let Mode::Drive(drive) = mode { drive.camera } else { CameraMode::Seat };
                if let Some(drive) = Drive::new(attraction, camera, context.simulation.view()) {
                    self.board(Mode::Drive(drive));
                    self.face_forward();
                }
            }
            (Destination::Walk(person), Mode::Build | Mode::Walk(_)) => {
                self.step_down(person, context)
            }
            (Destination::Ground(_), Mode::Build) => self.step_down(Person::First, context),
            (Destination::Seat(_) | Destination::Walk(_) | Destination::Ground(_), _) => {}
            (Destination::DrawingBoard, _) => self.rig.viewpoint_mut().frame_for_drawing(),
            (Destination::Back, _) => self.go_back(context),
            (Destination::Recentre, Mode::Walk(walk)) => self.step_down(walk.person, context),
            (Destination::Recentre, Mode::Ride(_) | Mode::Drive(_)) => self.face_forward(),
            (Destination::Recentre | Destination::WholePark, _) => {
                self.rig.viewpoint_mut().frame(context.park.track_bounds());
            }
            (Destination::Point(point), _) => self.rig.viewpoint_mut().go_to(point),
            (Destination::LifeSize, _) => self.rig.viewpoint_mut().go_to_life_size(),
        }
    }

    fn take_seat(
        &mut self,
        coaster: CoasterId,
        seat: Seat,
        camera: CameraMode,
        context: &PlayerContext,
    ) {
        let world = context.simulation.view();
        let horizon = context.comfort.horizon;
        if let Some(ride) = Ride::new(coaster, seat, camera, world, horizon, context.park.ground())
        {
            self.board(Mode::Ride(ride));
        }
    }

    fn board(&mut self, mode: Mode) {
        if let Mode::Walk(walk) = std::mem::replace(&mut self.mode, mode) {
            self.interrupted_walk = Some(walk);
        }
    }

    fn face_forward(&mut self) {
        self.rig.face_forward();
        self.feedback.has_boarded = true;
    }

    fn step_down(&mut self, person: Person, context: &PlayerContext) {
        let walk = match std::mem::take(&mut self.mode) {
            Mode::Walk(walk) => Some(walk),
            _ => Walk::new(context.simulation.view()),
        };
        let Some(mut walk) = walk else { return };
        walk.person = person;
        self.face_forward();
        if self.rig.is_headset() {
            walk.stand(&self.rig.head(), context.comfort.seated);
            if person == Person::Third {
                self.rig.viewpoint_mut().watch(walk.pose.position);
            }
        }
        self.mode = Mode::Walk(walk);
    }

    fn go_back(&mut self, context: &mut PlayerContext) {
        let before = self.interrupted_walk.take().map_or(Mode::Build, Mode::Walk);
        match std::mem::replace(&mut self.mode, before) {
            Mode::Ride(ride) => {
                context.simulation.send(WorldCommand::Alight(ride.coaster.id));
                if ride.has_left_track {
                    self.feedback.notice = Some("The train flew off the end of the track.");
                }
            }
            Mode::Walk(_) => context.simulation.send(WorldCommand::StopWalking),
            Mode::Build | Mode::Drive(_) => {}
        }
    }
}
