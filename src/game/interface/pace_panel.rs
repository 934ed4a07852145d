//! The frame-time overlay.

use egui::{Rect, Sense, pos2, vec2};

use super::form::Form;
use super::{State, theme};

const WIDTH: f32 = 240.0;

pub fn pace(form: &mut Form, state: &State) {
    let (pace, last) = (state.pace, state.pace.0.back().copied().unwrap_or_default());
    let [[frame, longest], [cpu, worst_cpu], [gpu, worst_gpu]] = [
        pace.of(|times| times.frame_ms),
        pace.of(|times| times.cpu_ms),
        pace.of(|times| times.gpu_ms),
    ];
    form.width(WIDTH);
    let (rate, scale) = (1000.0 / frame.max(0.1), last.render_scale * 100.0);
    form.text(&format!("{rate:.0} frames a second, at {scale:.0}%"), theme::BODY, theme::TEXT);
    form.heading(&format!(
        "CPU {cpu:.1} ms, at worst {worst_cpu:.1}\nGPU {gpu:.1} ms, at worst {worst_gpu:.1}\n{} draws, {} thousand triangles",
        last.draws,
        last.triangles / 1000
    ));
    let (plot, _) = form.ui.allocate_exact_size(vec2(WIDTH, 28.0), Sense::hover());
    for (index, times) in pace.0.iter().enumerate() {
        let (left, share) =
            (plot.left() + 2.0 * index as f32, times.frame_ms / longest.max(2.0 * frame).max(0.1));
        let bar = Rect::from_min_max(
            pos2(left, plot.bottom() - plot.height() * share as f32),
            pos2(left + 2.0, plot.bottom()),
        );
        form.ui.painter().rect_filled(
            bar,
            0,
            if times.frame_ms > 1.5 * frame { theme::NOTICE } else { theme::CHOSEN },
        );
    }
}
