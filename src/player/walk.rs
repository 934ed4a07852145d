//! The player on foot in the park, as its walker or following it.

use glam::{DQuat, DVec2, DVec3, Vec3Swizzles, dvec3};

use super::command::{Destination, Person};
use super::stage::Stage;
use super::teleport::TeleportArc;
use crate::document::CompiledPark;
use crate::input::Actions;
use crate::math::{Pose, yaw_of};
use crate::park::Terrain;
use crate::sim::{Simulation, WalkInput, WalkerState, WorldCommand, WorldView};

const EYE_HEIGHT: f64 = 1.65;
/// The camera that follows is this many metres behind, looks down by this many radians more, and
/// keeps this far above the ground.
const FOLLOWING_DISTANCE: f64 = 5.5;
const FOLLOWING_PITCH: f64 = -0.22;
const FOLLOWING_HEADROOM: f64 = 0.5;
/// Radians: where the view starts, how far up or down it goes, and one step of the stick.
const FIRST_PITCH: f64 = 0.05;
const STEEPEST_PITCH: f64 = 1.2;
const TURN_STEP: f64 = std::f64::consts::FRAC_PI_4;
/// The ground can be pointed at from this far: in metres of park, or of room if that is farther.
const LONGEST_TELEPORT: f64 = 60.0;
const POINTER_REACH: f64 = 6.0;
/// A station or a craft's home offers its ride from this many metres.
const BOARDING_REACH: f64 = 15.0;

/// In a park with no path, a walk starts this far from the first station, facing it.
const BEFORE_STATION: DVec2 = DVec2::new(0.0, 22.0);

/// Where a player in a headset stands in their room.
#[derive(Clone, Copy)]
struct Footing {
    /// X and Z of their head, when it was last seen.
    head: DVec2,
    floor: f64,
}

/// As it was when the world was last followed.
pub struct Walk {
    pub person: Person,
    pub walker: WalkerState,
    /// Of its feet, at the display's time.
    pub pose: Pose,
    /// The ground that is pointed at.
    pub aim: Option<DVec3>,
    /// The way there, for a player in a headset who would teleport.
    pub arc: Option<TeleportArc>,
    /// The ride whose station or home it is at.
    pub nearby_ride: Option<Destination>,
    pub(super) input: WalkInput,
    /// The view's, in radians to the left and up. A headset has no pitch but its own.
    yaw: f64,
    pitch: f64,
    footing: Option<Footing>,
}

impl Walk {
    /// Sets a walker down at the start of the first path, or else before the first station.
    pub fn from_entrance(park: &CompiledPark) -> WorldCommand {
        let (near, ahead) = match park.land().paths.first() {
            Some(path) => (path.points[0], path.points[1] - path.points[0]),
            None => (park.coasters[0].platform().xz() + BEFORE_STATION, -BEFORE_STATION),
        };
        WorldCommand::StartWalking { near, yaw: yaw_of(ahead) }
    }

    /// `None` if the world has no walker.
    pub fn new(world: WorldView) -> Option<Self> {
        let walker = world.snapshot.walker?;
        Some(Self {
            person: Person::First,
            walker,
            pose: walker.pose(world.blend, DVec2::ZERO),
            aim: None,
            arc: None,
            nearby_ride: None,
            input: WalkInput::default(),
            yaw: walker.yaw,
            pitch: FIRST_PITCH,
            footing: None,
        })
    }

    /// Takes the head's present place and heading in the room as the walker's.
    pub(super) fn stand(&mut self, head: &Pose, is_seated: bool) {
        let floor = if is_seated { head.position.y - EYE_HEIGHT } else { 0.0 };
        self.footing = Some(Footing { head: head.position.xz(), floor });
        self.yaw = self.walker.yaw + head.levelled().heading();
        self.pitch = 0.0;
    }

    /// `None` where the walker is a miniature, and the table's stage holds.
    pub fn stage(&self, ground: &Terrain) -> Option<Stage> {
        let feet = self.pose.position;
        let rotation = DQuat::from_rotation_y(self.yaw) * DQuat::from_rotation_x(self.pitch);
        let at_eyes = Stage { origin: feet + DVec3::Y * EYE_HEIGHT, rotation, scale: 1.0 };
        match (self.person, self.footing) {
            (Person::First, None) => Some(at_eyes),
            (Person::First, Some(Footing { head, floor })) => {
                Some(at_eyes.pinned(dvec3(head.x, floor, head.y), feet))
            }
            (Person::Third, None) => {
                let rotation = rotation * DQuat::from_rotation_x(FOLLOWING_PITCH);
                let behind = at_eyes.origin + rotation * DVec3::Z * FOLLOWING_DISTANCE;
                let origin = ground.lifted(behind, FOLLOWING_HEADROOM);
                Some(Stage { origin, rotation, scale: 1.0 })
            }
            (Person::Third, Some(_)) => None,
        }
    }

    /// `stage` is the one that the player sees from, and `head` is on it.
    pub(super) fn steer(
        &mut self,
        actions: &Actions,
        stage: Stage,
        head: &Pose,
        simulation: &mut Simulation,
        ground: &Terrain,
    ) {
        let reach = LONGEST_TELEPORT.max(stage.scale * POINTER_REACH);
        let ray = actions.aim.map(|ray| stage.ray_in_park(ray));
        let throws = self.person == Person::First && self.footing.is_some();
        self.arc = ray.filter(|_| throws).map(|ray| TeleportArc::thrown(ray, ground));
        self.aim = match self.arc {
            Some(arc) => arc.landing,
            None => ray.and_then(|ray| ground.raycast(ray.origin, ray.direction, reach)),
        };
        if let Some(point) = self.aim.filter(|_| actions.go_there) {
            simulation.send(match self.person {
                Person::First => WorldCommand::Teleport(point.xz()),
                Person::Third => WorldCommand::WalkTo(point.xz()),
            });
        }
        if actions.flapping {
            simulation.send(WorldCommand::Shoo);
        }

        let ahead = stage.pose_in_park(head).levelled().forward.xz();
        let stick = ahead * actions.movement.y + ahead.perp() * actions.movement.x;
        self.input.stick = stick.clamp_length_max(1.0);
        self.input.facing = (self.person == Person::First).then(|| yaw_of(ahead));
        self.input.aim = self.aim.map(Vec3Swizzles::xz);
        self.follow_head(head, stage);

        self.yaw += actions.look.x - actions.turn * TURN_STEP;
        self.pitch = (self.pitch + actions.look.y).clamp(-STEEPEST_PITCH, STEEPEST_PITCH);
    }

    /// Why the player cannot go where they are pointing, if they cannot.
    pub(super) fn obstacle(&self) -> Option<&'static str> {
        match self.aim {
            None => Some("That is too far. Point at the ground."),
            Some(_) if !self.walker.can_reach_aim => Some("There is no room to stand there."),
            Some(_) => None,
        }
    }

    /// A step in the room is a step in the park.
    fn follow_head(&mut self, head: &Pose, stage: Stage) {
        let Some(footing) = &mut self.footing else { return };
        let step = head.position.xz() - footing.head;
        footing.head = head.position.xz();
        if self.person == Person::First {
            self.input.room_travel += (stage.rotation * dvec3(step.x, 0.0, step.y)).xz();
        }
    }

    /// Says whether the walker has teleported.
    pub(super) fn follow(&mut self, world: WorldView, park: &CompiledPark) -> bool {
        let Some(walker) = world.snapshot.walker else { return false };
        let has_teleported = walker.teleports != self.walker.teleports;
        self.walker = walker;
        self.pose = walker.pose(world.blend, self.input.room_travel);
        self.nearby_ride = ride_near(self.pose.position.xz(), park);
        has_teleported
    }
}

fn ride_near(place: DVec2, park: &CompiledPark) -> Option<Destination> {
    let is_near = |other: DVec2| other.distance(place) < BOARDING_REACH;
    if let Some(coaster) = park.coasters.iter().find(|coaster| is_near(coaster.platform().xz())) {
        return Some(Destination::Train { coaster: coaster.id, at: None });
    }
    let attraction = park.design.attractions.iter().find(|attraction| is_near(attraction.place))?;
    Some(Destination::Craft(attraction.id))
}
