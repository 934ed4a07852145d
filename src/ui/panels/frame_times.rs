//! The frame-time overlay.

use egui::{Rect, pos2};

use crate::ui::form::Form;
use crate::ui::frame_stats::FrameStats;
use crate::ui::theme;

/// In points.
const WIDTH: f32 = 240.0;
const PLOT_HEIGHT: f32 = 28.0;
const BAR_WIDTH: f32 = 2.0;
/// A frame of more than this many times the mean is marked.
const HITCH: f64 = 1.5;
const SHORTEST_FRAME_MS: f64 = 0.1;

pub fn frame_times(form: &mut Form, stats: &FrameStats) {
    let last = stats.frames.back().copied().unwrap_or_default();
    let frame = stats.spread(|times| times.frame_ms);
    let cpu = stats.spread(|times| times.cpu_ms);
    let gpu = stats.spread(|times| times.gpu_ms);
    let rate = 1000.0 / frame.mean.max(SHORTEST_FRAME_MS);
    let percent = last.render_scale * 100.0;
    form.set_width(WIDTH);
    form.text(&format!("{rate:.0} frames a second, at {percent:.0}%"), theme::BODY, theme::TEXT);
    let lines = [
        format!("CPU {:.1} ms, at worst {:.1}", cpu.mean, cpu.worst),
        format!("GPU {:.1} ms, at worst {:.1}", gpu.mean, gpu.worst),
        format!("{} draws, {} thousand triangles", last.draws, last.triangles / 1000),
    ];
    form.note(&lines.join("\n"));

    let plot = form.space(WIDTH, PLOT_HEIGHT);
    let tallest = frame.worst.max(2.0 * frame.mean).max(SHORTEST_FRAME_MS);
    for (index, times) in stats.frames.iter().enumerate() {
        let left = plot.left() + BAR_WIDTH * index as f32;
        let top = plot.bottom() - PLOT_HEIGHT * (times.frame_ms / tallest) as f32;
        let bar = Rect::from_min_max(pos2(left, top), pos2(left + BAR_WIDTH, plot.bottom()));
        let is_hitch = times.frame_ms > HITCH * frame.mean;
        form.ui.painter().rect_filled(bar, 0, if is_hitch { theme::NOTICE } else { theme::CHOSEN });
    }
}
