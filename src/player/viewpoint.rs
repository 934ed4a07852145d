//! How the park is seen while building.

use glam::{DVec3, Vec3};

use super::command::ViewCommand;
use super::stage::Stage;
use crate::math::{Pose, Sphere, Subject};
use crate::park::Terrain;

/// In metres.
const DRAWING_RADIUS: f32 = 105.0;

pub trait Viewpoint {
    fn stage(&self) -> Stage;

    /// The part of the park that the player is attending to.
    fn focus(&self) -> Sphere;

    /// Takes in the whole of `bounds`.
    fn frame(&mut self, bounds: Sphere);

    /// Sets the middle of the park out so that one sweep makes a whole coaster.
    fn frame_for_drawing(&mut self) {
        self.frame(Sphere { centre: Vec3::ZERO, radius: DRAWING_RADIUS });
    }

    /// Makes sure that a subject can be seen between the panels, which stand round `front` in the room.
    fn take_in(&mut self, subject: Subject, front: &Pose);

    /// Brings a point near enough to work on.
    fn go_to(&mut self, point: DVec3);

    /// Brings a point near enough to follow a person there.
    fn watch(&mut self, point: DVec3) {
        self.go_to(point);
    }

    /// Keeps a point that moves in view. Says whether that took a jump.
    fn keep_with(&mut self, point: DVec3, _seconds: f64) -> bool {
        /// A share of the radius that is attended to.
        const SLACK: f32 = 0.4;
        let focus = self.focus();
        let is_lost = (point.as_vec3() - focus.centre).with_y(0.0).length() > SLACK * focus.radius;
        if is_lost {
            self.watch(point);
        }
        is_lost
    }

    /// Stands the player in the park. A window has no size to match.
    fn go_to_life_size(&mut self) {}

    /// Keeps the eyes out of the ground.
    fn keep_above(&mut self, ground: &Terrain);

    /// Moves the player through the park.
    fn slide(&mut self, by: DVec3);

    fn nudge(&mut self, command: ViewCommand);
}
