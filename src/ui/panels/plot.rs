//! A rectangle with two axes, which the graph and the drawing board are drawn on.

use std::ops::RangeInclusive;

use egui::{Align2, Color32, Painter, Pos2, Rect, Shape, pos2, remap};
use glam::DVec2;

use crate::ui::galleys::WriteText;
use crate::ui::polyline::paint_polyline;
use crate::ui::theme;

pub const GRID: Color32 = Color32::from_rgb(0x26, 0x33, 0x4b);

pub struct Plot {
    pub rect: Rect,
    /// The values at its left and right, and at its bottom and top.
    pub across: RangeInclusive<f64>,
    pub up: RangeInclusive<f64>,
}

impl Plot {
    pub fn x(&self, value: f64) -> f32 {
        remap(value, self.across.clone(), self.rect.left().into()..=self.rect.right().into()) as f32
    }

    pub fn y(&self, value: f64) -> f32 {
        remap(value, self.up.clone(), self.rect.bottom().into()..=self.rect.top().into()) as f32
    }

    pub fn point(&self, values: DVec2) -> Pos2 {
        pos2(self.x(values.x), self.y(values.y))
    }

    pub fn values_at(&self, point: Pos2) -> DVec2 {
        let rect = self.rect;
        DVec2::new(
            remap(point.x.into(), rect.left().into()..=rect.right().into(), self.across.clone()),
            remap(point.y.into(), rect.bottom().into()..=rect.top().into(), self.up.clone()),
        )
    }

    /// Grid lines about `spacing` points apart, with their labels below the plot. `factor` is how
    /// many of the unit make one of the plot's values.
    pub fn rule_across(&self, painter: &Painter, spacing: f32, factor: f64, unit: &str) {
        for (value, label) in ticks(&self.across, self.rect.width() / spacing, factor, unit) {
            painter.vline(self.x(value), self.rect.y_range(), (1.0, GRID));
            let at = pos2(
                self.x(value).min(self.rect.right() - 18.0).max(self.rect.left() + 12.0),
                self.rect.bottom(),
            );
            painter.write(at, Align2::CENTER_TOP, label, theme::SMALL, theme::QUIET);
        }
    }

    /// The same, with their labels on its left.
    pub fn rule_up(&self, painter: &Painter, spacing: f32, factor: f64, unit: &str) {
        for (value, label) in ticks(&self.up, self.rect.height() / spacing, factor, unit) {
            painter.hline(self.rect.x_range(), self.y(value), (1.0, GRID));
            painter.write(
                pos2(self.rect.left() - 4.0, self.y(value)),
                Align2::RIGHT_CENTER,
                label,
                theme::SMALL,
                theme::QUIET,
            );
        }
    }

    pub fn dashed(&self, painter: &Painter, value: f64, colour: Color32) {
        let ends = [self.rect.left(), self.rect.right()].map(|x| pos2(x, self.y(value)));
        painter.extend(Shape::dashed_line(&ends, (1.0, colour.gamma_multiply(0.55)), 4.0, 8.0));
    }

    /// A line through values, without the points that are too near each other to show.
    pub fn curve(
        &self,
        painter: &Painter,
        values: impl Iterator<Item = DVec2>,
        width: f32,
        colour: Color32,
    ) {
        let mut points: Vec<Pos2> = values.map(|values| self.point(values)).collect();
        points.dedup_by(|a, b| a.distance(*b) < 1.0);
        paint_polyline(painter, &points, (width, colour));
    }
}

/// At most about `count` round values within a range, each with its label.
fn ticks(range: &RangeInclusive<f64>, count: f32, factor: f64, unit: &str) -> Vec<(f64, String)> {
    let least_step = (range.end() - range.start()) * factor / f64::from(count);
    let decade = 10_f64.powf(least_step.log10().floor());
    let step =
        [1.0, 2.0, 5.0].into_iter().map(|digit| digit * decade).find(|&step| step >= least_step);
    let step = step.unwrap_or(10.0 * decade);
    let numbers = (range.start() * factor / step).ceil() as i64
        ..=(range.end() * factor / step).floor() as i64;
    let tick = |number: i64| {
        let shown = (number as f64 * step * 100.0).round() / 100.0;
        (shown / factor, format!("{shown}{unit}"))
    };
    numbers.take(2 * count as usize + 2).map(tick).collect()
}
