// Darkens the edges of the view, about each eye's own forward direction.

// In halves of the view's height: the clear middle's radius at the weakest, how much of that the
// strongest takes away, and the width of the soft edge.
const OPEN_RADIUS = 1.2;
const CLOSING = 0.85;
const FEATHER = 0.4;
// From this strength on, the edges are quite black.
const OPAQUE_STRENGTH = 0.25;

struct Varyings {
    @builtin(position) clip: vec4f,
    // From straight ahead, in halves of the view's height.
    @location(0) offset: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> Varyings {
    let corner = full_screen_corner(index);
    let top_left = frame.views[view].tangents.xz;
    let bottom_right = frame.views[view].tangents.yw;
    let half_height = (top_left.y - bottom_right.y) / 2.0;
    var out: Varyings;
    out.clip = vec4f(corner, 1.0, 1.0);
    out.offset = mix(top_left, bottom_right, corner * 0.5 + 0.5) / half_height;
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let clear_radius = OPEN_RADIUS - frame.vignette * CLOSING;
    let darkness = smoothstep(clear_radius, clear_radius + FEATHER, length(in.offset));
    let opacity = min(frame.vignette / OPAQUE_STRENGTH, 1.0);
    return vec4f(0.0, 0.0, 0.0, darkness * opacity);
}
