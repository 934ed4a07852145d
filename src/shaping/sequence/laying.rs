//! Lays the links of a sequence one after another, each for the speed that the last leaves.

use std::ops::Range;

use glam::{DQuat, DVec3};

use super::links::{Link, Sequence};
use super::taken::Taken;
use crate::math::Pose;
use crate::park::{CoasterGeometry, Site};
use crate::shaping::Refusal;
use crate::shaping::complete::close_again;
use crate::shaping::elements::{self, Drawing, Entry, Handover, Setting};
use crate::shaping::force_pen::{ForcePen, Mark};
use crate::track::{Element, ElementKind, Joint, Layout, Parameter, Section, Track, TrackFrame};
use crate::train::{GRAVITY, Losses, Report, speed_after};

/// What is taken for the speed of a train that does not arrive.
const CRAWL: f64 = 2.0;
/// A test run's speed that is within this share of the one that an element was laid for is taken
/// to be the same, so that what comes before a change is laid just as it was.
const SAME_SPEED: f64 = 0.03;
/// Hand-shaped track that starts level and pulls these g starts in a valley.
const VALLEY_G: f64 = 2.0;
/// Elements that lead home are laid as if the ground were these metres below their start.
const HOMEWARD_HEIGHT: f64 = 18.0;
/// The way round to them is guessed to be these metres longer than the gap.
const HOMEWARD_DETOUR: f64 = 120.0;
const FORCE_CORRECTIONS: usize = 2;
/// An element whose height is not set tries these shares of it, if it would meet earlier track.
const DODGES: [f64; 9] = [0.92, 1.07, 0.84, 1.14, 0.76, 1.21, 0.68, 0.58, 0.48];
const MAX_HOMEWARD_PASSES: usize = 12;

impl Sequence {
    /// With the `changed` links laid, and all that depend on them.
    pub fn laid(
        mut self,
        changed: Range<usize>,
        coaster: &CoasterGeometry,
        site: &Site,
    ) -> Result<Layout, Refusal> {
        let land = super::ground::Ground::of(&coaster.layout, &site.land.terrain);
        let ground = |mark: &Mark| land.under(mark.pose.position);
        let setting =
            Setting { profile: coaster.layout.profile(), config: coaster.config, ground: &ground };
        let closing = self.links.iter().position(Link::is_closing);
        for run in self.runs() {
            if !is_upset(&run, &changed, closing) {
                continue;
            }
            let leads_home = run.end == self.links.len() && !self.links[run.end - 1].ends_at_gap;
            let starts_unlaid = self.links[run.start].joints.is_empty();
            if run.start > 0 && (leads_home || starts_unlaid) {
                self.lay_homeward(run, &changed, setting);
            } else {
                self.lay_outward(run.clone(), changed.start.clamp(run.start, run.end - 1), setting);
            }
        }

        let Some(closing) = closing else {
            return Ok(coaster.layout.edited(self.track(self.links.len())?));
        };
        self.links[closing].joints.clear();
        let open = CoasterGeometry::new(
            coaster.layout.edited(self.track(self.links.len())?),
            coaster.config,
        );
        let speed = self.links[closing - 1].exit_speed.unwrap_or(CRAWL);
        close_again(&open, site, speed, self.links[closing].first_piece)
            .map_err(|_| Refusal::CannotClose)
    }

    /// The links between one gap or closing stretch and the next.
    fn runs(&self) -> Vec<Range<usize>> {
        let mut runs = Vec::new();
        let mut start = 0;
        for (index, link) in self.links.iter().enumerate() {
            if link.is_closing() || link.ends_at_gap || index + 1 == self.links.len() {
                runs.push(start..index + usize::from(!link.is_closing()));
                start = index + 1;
            }
        }
        runs.retain(|run| !run.is_empty());
        runs
    }

    /// Starts from the last track before `changed` that keeps its shape, since each element
    /// depends on how the one before it hands over.
    fn lay_outward(&mut self, run: Range<usize>, changed: usize, setting: Setting) {
        let keeps_shape = |&link: &usize| self.links[link].kind().keeps_its_shape();
        let fixed = (run.start..changed.max(run.start + 1)).rfind(keeps_shape);
        let first = fixed.map_or(run.start, |fixed| fixed + 1);
        let Some(link) = self.links[..run.end].get(first) else { return };
        let laid_for = link.outcome.entry_speed;
        let (joint, speed) = match fixed {
            Some(fixed) => {
                (self.links[fixed].exit(), self.links[fixed].exit_speed.unwrap_or(CRAWL))
            }
            None => (link.joints[0], laid_for),
        };
        let speed = if (speed - laid_for).abs() < SAME_SPEED * speed { laid_for } else { speed };
        let mut taken = Taken::default();
        for link in &self.links[..first] {
            taken.add(link);
        }
        self.lay_from(first..run.end, entry_at(&joint.frame(), speed, setting), taken, setting);
    }

    /// Lays a run from a level start, at the height and the speed that make it fit, and carries it
    /// to the track that it leads into.
    fn lay_homeward(&mut self, run: Range<usize>, changed: &Range<usize>, setting: Setting) {
        let must_move =
            |link: &usize| changed.contains(link) || self.links[*link].kind().is_parametric();
        let Some(last) = run.clone().rfind(must_move) else { return };
        let Some(goal) = self.next(last).map(|next| next.joints[0].pose) else { return };
        let run = run.start..last + 1;
        let first = &self.links[run.start];
        let mut start = match first.joints.first() {
            Some(joint) if first.kind().keeps_its_shape() => joint.frame(),
            _ => TrackFrame { pose: goal.levelled(), curvature: DVec3::ZERO, roll_rate: 0.0 },
        };
        let mut least_speed = CRAWL * 3.0;
        for _ in 0..MAX_HOMEWARD_PASSES {
            let height = start.pose.position.y;
            let setting = Setting { ground: &|_| height - HOMEWARD_HEIGHT, ..setting };
            let speed = self.speed_arriving_at(run.start, &goal, height).max(least_speed);
            self.lay_from(run.clone(), entry_at(&start, speed, setting), Taken::default(), setting);
            let too_high = self.links[last].exit().pose.position.y - goal.position.y;
            let is_too_slow =
                self.links[run.clone()].iter().any(|link| link.outcome.needs.is_some());
            if too_high.abs() < 0.5 && !is_too_slow {
                break;
            }
            start.pose.position.y -= too_high;
            least_speed = if is_too_slow { 1.15 * speed } else { least_speed };
        }
        let exit = self.links[last].exit().pose;
        for link in &mut self.links[run] {
            carry_upright(&mut link.joints, &exit, &goal);
        }
    }

    /// A guess at what the train will have left when it has come round to a homeward run.
    fn speed_arriving_at(&self, run_start: usize, goal: &Pose, height: f64) -> f64 {
        let Some(before) = self.links[..run_start].iter().rfind(|link| !link.is_closing()) else {
            return CRAWL;
        };
        let from = before.exit().pose.position;
        let friction = Losses::DEFAULT.friction * (from.distance(goal.position) + HOMEWARD_DETOUR);
        let speed = before.exit_speed.unwrap_or(CRAWL);
        (speed * speed + 2.0 * GRAVITY * (from.y - height - friction)).max(0.0).sqrt()
    }

    fn lay_from(
        &mut self,
        links: Range<usize>,
        mut entry: Entry,
        mut taken: Taken,
        setting: Setting,
    ) {
        for index in links {
            entry = if self.links[index].kind().is_parametric() {
                self.lay_element(index, entry, &taken, setting)
            } else {
                self.links[index].carry_to(&entry, setting)
            };
            self.links[index].exit_speed = Some(entry.mark.speed());
            taken.add(&self.links[index]);
        }
    }

    /// A force section is laid again for the speed that a whole train turns out to have on it, since
    /// it needs that more exactly than the pen knows it.
    fn lay_element(
        &mut self,
        index: usize,
        mut entry: Entry,
        taken: &Taken,
        setting: Setting,
    ) -> Entry {
        let mut drawing = self.draw_element(index, &entry, taken, setting);
        let is_exact = self.links[index].kind() == ElementKind::ForceSection;
        for _ in 0..if is_exact { FORCE_CORRECTIONS } else { 0 } {
            let Some(error) = self.speed_error(index, &drawing, setting) else { break };
            entry.mark = entry.mark.energised(error);
            drawing = self.draw_element(index, &entry, taken, setting);
        }
        Entry {
            mark: drawing.pen.tip(),
            roll_rate: drawing.roll_rate,
            head_start: drawing.head_start,
        }
    }

    fn draw_element(
        &mut self,
        index: usize,
        entry: &Entry,
        taken: &Taken,
        setting: Setting,
    ) -> Drawing {
        let next = self.next(index);
        let handover = next.map_or(Handover::Level, Link::handover);
        let mut drawing =
            draw_clear_of(taken, &self.links[index].element, entry, handover, setting);
        if let Some(next) = next.filter(|next| next.kind().keeps_its_shape()) {
            drawing.pen.set_section(Section::Plain);
            drawing.pen.match_attitude(&next.joints[0].pose);
        }
        let link = &mut self.links[index];
        link.joints = drawing.pen.joints([entry.roll_rate, drawing.roll_rate]);
        link.outcome = drawing.outcome;
        drawing
    }

    /// By how much a test run's speed squared is greater than the pen's in a link that has just been
    /// drawn, on average and most of all where the train is slow.
    fn speed_error(&self, link: usize, drawing: &Drawing, setting: Setting) -> Option<f64> {
        let is_broken = |link: &Link| link.ends_at_gap || link.is_closing();
        if drawing.outcome.needs.is_some() || self.links[..link].iter().any(is_broken) {
            return None;
        }
        let layout = Layout::new(self.track(link + 1).ok()?, setting.profile);
        let report = Report::of_forces(&layout, setting.config);
        let start = layout.extent().end - drawing.pen.tip().along;
        let mut errors = 0.0;
        let mut weights = 0.0;
        for mark in drawing.pen.marks() {
            let squared = mark.sizing_speed().powi(2);
            errors += (report.passing(start + mark.along)?.speed.powi(2) - mark.speed().powi(2))
                / squared.powi(2);
            weights += squared.powi(-2);
        }
        Some(errors / weights)
    }
}

impl Link {
    fn handover(&self) -> Handover {
        let Some(entry) = self.joints.first().filter(|_| self.kind().keeps_its_shape()) else {
            return elements::handover_to(&self.element);
        };
        let TrackFrame { pose, curvature, .. } = entry.frame();
        let curving_g = curvature.y * self.exit_speed.unwrap_or(0.0).powi(2) / GRAVITY;
        let is_a_valley = pose.up.y > 0.9999 && 1.0 + curving_g > VALLEY_G;
        if is_a_valley { Handover::Valley } else { Handover::Level }
    }

    /// Moves hand-shaped track to an entry, through a transition if it starts at another slope or
    /// bank. Gives the entry to what follows it.
    fn carry_to(&mut self, entry: &Entry, setting: Setting) -> Entry {
        let own_start = self.joints[0].pose;
        let mut pen = ForcePen::new(entry.mark);
        pen.match_attitude(&own_start);
        carry_upright(&mut self.joints, &own_start, &pen.tip().pose);
        if pen.marks().len() > 1 {
            let mut transition = pen.joints([entry.roll_rate, 0.0]);
            transition.pop();
            self.joints[0].piece_id = None;
            self.joints.splice(0..0, transition);
        }
        entry_at(&self.exit().frame(), self.coast(entry.mark.speed(), setting), setting)
    }

    /// The speed that a train leaves it with.
    fn coast(&self, entry_speed: f64, setting: Setting) -> f64 {
        let mut joints = self.joints.clone();
        joints[self.joints.len() - 1].piece = None;
        let Ok(track) = Track::new(joints) else { return entry_speed };
        let mut speed = entry_speed;
        for piece in Layout::new(track, setting.profile).pieces() {
            let steps = (2.0 * piece.span.length()).ceil();
            let step = piece.span.length() / steps;
            for index in 0..steps as usize {
                let rise = piece.span.forward((index as f64 + 0.5) * step).y;
                speed = speed_after(piece.section, rise, speed, step);
            }
        }
        speed.max(CRAWL)
    }
}

/// As it would be drawn anyway, unless that meets earlier track and another height would not.
fn draw_clear_of(
    taken: &Taken,
    element: &Element,
    entry: &Entry,
    handover: Handover,
    setting: Setting,
) -> Drawing {
    let drawing = elements::draw(element, entry, handover, setting);
    let rival = element.kind.rival_of(Parameter::Height);
    let is_free = element.asked(Parameter::Height).is_none()
        && rival.is_none_or(|rival| element.set[rival].is_none())
        && !element.kind.is_a_drop();
    let is_clear = |drawing: &Drawing| !taken.meets(drawing.pen.marks(), setting.profile);
    let Some(height) =
        drawing.outcome.figures[Parameter::Height].filter(|_| is_free && !is_clear(&drawing))
    else {
        return drawing;
    };
    let dodge = |share: f64| {
        elements::draw(
            &element.clone().with(Parameter::Height, height * share),
            entry,
            handover,
            setting,
        )
    };
    DODGES
        .into_iter()
        .map(dodge)
        .find(|dodge| dodge.outcome.needs.is_none() && is_clear(dodge))
        .unwrap_or(drawing)
}

/// Whether a change reaches a run. One at the closing stretch reaches the runs on both its sides.
fn is_upset(run: &Range<usize>, changed: &Range<usize>, closing: Option<usize>) -> bool {
    let is_beside = |link: usize| link == run.end || link + 1 == run.start;
    changed.clone().any(|link| run.contains(&link) || (closing == Some(link) && is_beside(link)))
}

fn entry_at(frame: &TrackFrame, speed: f64, setting: Setting) -> Entry {
    Entry {
        mark: Mark::new(frame, speed, setting.config),
        roll_rate: frame.roll_rate,
        head_start: None,
    }
}

/// Moves joints as `from` would be to become `to`, but turns them only about the vertical.
fn carry_upright(joints: &mut [Joint], from: &Pose, to: &Pose) {
    if from.affine().abs_diff_eq(to.affine(), 1e-9) {
        return;
    }
    let rotation = to.rotation() * from.rotation().inverse();
    let yaw = DQuat::from_rotation_y(2.0 * rotation.y.atan2(rotation.w));
    for joint in joints {
        *joint = joint.swung(yaw, from.position, to.position);
    }
}
