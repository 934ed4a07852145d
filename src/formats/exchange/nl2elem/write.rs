//! Writes an element's XML.

use glam::DVec3;

use crate::formats::exchange::b_spline;
use crate::math::Pose;

const MIN_SPANS: usize = 2;

/// `pose_at` gives the line at each share of its `length`, and vertices are about `spacing` apart.
pub fn write(name: &str, length: f64, spacing: f64, pose_at: impl Fn(f64) -> Pose) -> String {
    let spans = ((length / spacing).ceil() as usize).max(MIN_SPANS);
    let control_points = b_spline::fit(spans, |share| pose_at(share).position);

    let mut xml = String::new();
    xml += "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
    xml += "<root>\n";
    xml += "  <element>\n";
    xml += &format!("    <description>{}</description>\n", escaped(name));
    for (index, &position) in control_points.iter().enumerate() {
        let is_end = index == 0 || index + 1 == control_points.len();
        let position = vector_tags("", position);
        let strict = if is_end { "<strict>true</strict>" } else { "" };
        xml += &format!("    <vertex>{position}{strict}</vertex>\n");
    }
    for index in 0..=spans {
        let share = index as f64 / spans as f64;
        let pose = pose_at(share);
        let up = vector_tags("u", pose.up);
        let right = vector_tags("r", pose.right());
        xml += &format!("    <roll>{up}{right}<coord>{share:.9}</coord></roll>\n");
    }
    xml += "  </element>\n";
    xml += "</root>\n";
    xml
}

/// A tag for each axis, such as `<ux>` for the prefix `u`.
fn vector_tags(prefix: &str, vector: DVec3) -> String {
    let tag = |axis: char, value: f64| format!("<{prefix}{axis}>{value:.6}</{prefix}{axis}>");
    [tag('x', vector.x), tag('y', vector.y), tag('z', vector.z)].concat()
}

/// Characters that XML cannot hold at all become spaces.
fn escaped(text: &str) -> String {
    let is_forbidden =
        |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;").replace(is_forbidden, " ")
}
