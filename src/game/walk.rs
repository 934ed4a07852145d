//! The player on foot in the park, as its visitor or following one.

use glam::{Affine3A, DQuat, DVec2, DVec3, Vec3Swizzles};

use super::command::{Command, DriveCommand, RideCommand};
use super::controls::Stride;
use super::document::Document;
use super::view::Stage;
use crate::assets::{Playing, stock};
use crate::attractions::{Visitor, solid_park};
use crate::math::{Colour, Pose, Sphere};
use crate::park::{Craft, Terrain};
use crate::scene::{Instance, Scene};

const EYE_HEIGHT: f64 = 1.65;
const FOLLOWING_DISTANCE: f64 = 5.5;
const LONGEST_JUMP: f64 = 60.0;
/// A station offers its ride from this many metres.
const OFFER_REACH: f64 = 15.0;
/// Metres for one cycle of the walk, and seconds for one of the idle.
const STRIDE_LENGTH: f64 = 2.0;
const IDLE_SECONDS: f64 = 4.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Person {
    First,
    /// From behind on the desktop, and as a miniature on the table in a headset.
    Third,
}

#[derive(Clone, Copy)]
pub enum Offer {
    Coaster(usize),
    Craft(Craft),
}

impl From<Offer> for Command {
    fn from(offer: Offer) -> Self {
        match offer {
            Offer::Coaster(coaster) => RideCommand::BoardOther(coaster).into(),
            Offer::Craft(craft) => DriveCommand::Board(craft).into(),
        }
    }
}

pub struct Walk {
    pub visitor: Visitor,
    pub person: Person,
    /// The view's yaw, and on the desktop its pitch.
    look: DVec2,
    /// In a headset: the head's place in the room when it was last seen, and the floor's height.
    room: Option<(DVec2, f64)>,
    /// The ground that is pointed at, and whether it can be stood on.
    aim: Option<(DVec3, bool)>,
    /// Where a visitor who is being followed was sent.
    goal: Option<DVec2>,
    /// How much of the walk shows, against the idle.
    gait: f64,
}

impl Walk {
    /// Near `wanted` if there is such a wish, and otherwise at the start of the first path or
    /// beside the first station.
    pub fn new(document: &Document, person: Person, wanted: Option<(DVec2, DVec2)>) -> Self {
        let (land, station) = (document.land(), document.coasters()[0].platform().xz());
        let entrance =
            land.paths.first().map(|path| (path.points[0], path.points[1] - path.points[0]));
        let (place, ahead) =
            wanted.or(entrance).unwrap_or((station + DVec2::Y * 22.0, DVec2::NEG_Y));
        let world = solid_park(land, document.members());
        let visitor = Visitor::new(world, land.terrain.clone(), place, (-ahead.x).atan2(-ahead.y));
        Self {
            look: DVec2::new(visitor.yaw, 0.05),
            visitor,
            person,
            room: None,
            aim: None,
            goal: None,
            gait: 0.0,
        }
    }

    /// Takes the head's present place and heading in the room as the visitor's.
    pub fn stand(&mut self, head: &Pose, seated: bool) {
        self.room =
            Some((head.position.xz(), if seated { head.position.y - EYE_HEIGHT } else { 0.0 }));
        self.look = DVec2::new(self.visitor.yaw + head.levelled().heading(), 0.0);
    }

    /// `None` where the visitor is a miniature, and the table's stage holds.
    pub fn stage(&self, terrain: &Terrain) -> Option<Stage> {
        let rotation = DQuat::from_rotation_y(self.look.x) * DQuat::from_rotation_x(self.look.y);
        let stage =
            Stage { origin: self.visitor.feet + DVec3::Y * EYE_HEIGHT, rotation, scale: 1.0 };
        match (self.person, self.room) {
            (Person::First, Some((head, floor))) => {
                Some(stage.pinned(DVec3::new(head.x, floor, head.y), self.visitor.feet))
            }
            (Person::First, None) => Some(stage),
            (Person::Third, Some(_)) => None,
            (Person::Third, None) => {
                let rotation = rotation * DQuat::from_rotation_x(-0.22);
                let behind = stage.origin + rotation * DVec3::Z * FOLLOWING_DISTANCE;
                Some(Stage {
                    origin: behind + DVec3::Y * (0.5 - terrain.headroom(behind)).max(0.0),
                    rotation,
                    ..stage
                })
            }
        }
    }

    /// `stage` is the one that the player sees from. Says whether they jumped.
    pub fn follow(
        &mut self,
        stride: &Stride,
        stage: Stage,
        head: &Pose,
        terrain: &Terrain,
        seconds: f64,
    ) -> bool {
        let ray = stride.ray.map(|ray| (stage.to_park(ray.origin), stage.rotation * ray.direction));
        let reach = LONGEST_JUMP.max(stage.scale * 6.0);
        self.aim = ray
            .and_then(|(origin, direction)| terrain.meet(origin, direction, reach))
            .map(|point| (point, self.visitor.can_stand(point.xz())));
        let chosen = self.aim.filter(|(_, can)| *can && stride.go).map(|(point, _)| point.xz());
        let ahead = stage.pose_in_park(head).levelled().forward.xz();
        let stick = (ahead * stride.stick.y + ahead.perp() * stride.stick.x).clamp_length_max(1.0);
        self.look =
            DVec2::new(self.look.x + stride.look.x, (self.look.y + stride.look.y).clamp(-1.2, 1.2));

        let stepped = self.room.as_mut().map_or(DVec2::ZERO, |(last, _)| {
            head.position.xz() - std::mem::replace(last, head.position.xz())
        });
        if self.person == Person::Third {
            self.send(stick, chosen, seconds);
            return false;
        }
        let in_room = (stage.rotation * DVec3::new(stepped.x, 0.0, stepped.y)).xz();
        self.visitor.shift(stick * Visitor::TOP_SPEED * seconds + in_room, seconds);
        self.visitor.yaw = (-ahead.x).atan2(-ahead.y);
        chosen.is_some_and(|place| self.visitor.jump_to(place))
    }

    fn send(&mut self, stick: DVec2, chosen: Option<DVec2>, seconds: f64) {
        let feet = self.visitor.feet.xz();
        self.goal =
            chosen.or(self.goal).filter(|goal| stick == DVec2::ZERO && goal.distance(feet) > 0.4);
        self.visitor.steer(self.goal.map_or(stick, |goal| (goal - feet) / 1.5), seconds);
        self.gait +=
            ((self.visitor.speed / 1.6).min(1.0) - self.gait) * (1.0 - (-seconds * 10.0).exp());
    }

    /// The ride whose station or home the visitor is at.
    pub fn offer(&self, document: &Document) -> Option<Offer> {
        let is_near = |place: DVec2| place.distance(self.visitor.feet.xz()) < OFFER_REACH;
        let coaster = document.coasters().iter().position(|built| is_near(built.platform().xz()));
        let attraction =
            document.park().attractions.iter().find(|attraction| is_near(attraction.place));
        coaster.map(Offer::Coaster).or(attraction.map(|attraction| Offer::Craft(attraction.craft)))
    }

    pub fn pointed_at(&self) -> Option<DVec3> {
        self.aim.map(|(point, _)| point)
    }

    pub fn focus(&self) -> Sphere {
        Sphere { centre: self.visitor.feet.as_vec3(), radius: 32.0 }
    }

    pub fn add_to(&self, scene: &mut Scene) {
        let visitor = &self.visitor;
        if self.person == Person::Third {
            let transform = Affine3A::from_rotation_translation(
                visitor.rotation().as_quat(),
                visitor.feet.as_vec3(),
            );
            let clips = [
                Playing(0, scene.clock / IDLE_SECONDS),
                Playing(1, visitor.walked / STRIDE_LENGTH),
            ];
            scene.add_animated(
                Instance { size: 4.0, ..Instance::new(&stock::VISITOR, transform, Colour::WHITE) },
                clips,
                self.gait as f32,
            );
        }
        if let Some((point, can)) = self.aim {
            let flat =
                Pose::new(point + DVec3::Y * 0.12, DVec3::Y, DVec3::X).affine().as_affine3a()
                    * Affine3A::from_scale(glam::Vec3::splat(0.5));
            scene.solids.push(Instance {
                casts_shadow: false,
                ..Instance::new(
                    &stock::RING,
                    flat,
                    if can { Colour::PREVIEW } else { Colour::ALERT },
                )
                .glowing()
            });
        }
    }
}
