//! Fades out and in again round a jump from one place to another, which would jar if seen.

use super::command::Destination;

const FADE_SECONDS: f64 = 0.22;

#[derive(Default)]
pub struct Fade {
    /// From 0, clear, to 1, dark.
    progress: f64,
    /// Where the player is going once it is dark.
    leaving_for: Option<Destination>,
    /// Where they have set out for. It stays dark until the world is ready for them there.
    arriving_at: Option<Destination>,
}

impl Fade {
    pub fn start(&mut self, destination: Destination) {
        if self.arriving_at != Some(destination) {
            self.leaving_for = Some(destination);
        }
    }

    /// For a small jump that has been made already: goes dark at once, and fades in.
    pub fn blink(&mut self) {
        self.progress = 1.0;
    }

    /// Gives the destination to set out for, in the frame in which it has become dark.
    pub fn advance(&mut self, seconds: f64) -> Option<Destination> {
        let is_darkening = self.leaving_for.is_some() || self.arriving_at.is_some();
        let change = if is_darkening { seconds } else { -seconds } / FADE_SECONDS;
        self.progress = (self.progress + change).clamp(0.0, 1.0);
        if self.progress < 1.0 || self.arriving_at.is_some() {
            return None;
        }
        self.arriving_at = self.leaving_for.take();
        self.arriving_at
    }

    /// Gives the destination that was set out for, and begins to fade in.
    pub fn arrive(&mut self) -> Option<Destination> {
        self.arriving_at.take()
    }

    pub fn is_active(&self) -> bool {
        self.progress > 0.0 || self.leaving_for.is_some()
    }

    /// How much of the light is gone; light seems to fall evenly when its square root does.
    pub fn darkness(&self) -> f32 {
        1.0 - (1.0 - self.progress as f32).powi(2)
    }
}
