// What the headset's lenses or the window's panels hide. It is drawn first, black and nearest of
// all, so that nothing is shaded there.

const NEAREST_DEPTH = 1.0;

// X and Y are on the plane one metre before an eye, and Z is the number of that eye. With a
// negative Z they are in clip space already.
@vertex
fn vertex(
    @location(0) corner: vec3f,
    @builtin(view_index) view: u32,
) -> @builtin(position) vec4f {
    if corner.z < 0.0 {
        return vec4f(corner.xy, NEAREST_DEPTH, 1.0);
    }
    if corner.z != f32(view) {
        // The other eye's triangles shrink to a point.
        return vec4f(0.0, 0.0, NEAREST_DEPTH, 1.0);
    }
    let top_left = frame.views[view].tangents.xz;
    let bottom_right = frame.views[view].tangents.yw;
    let uv = (corner.xy - top_left) / (bottom_right - top_left);
    return vec4f(uv * 2.0 - 1.0, NEAREST_DEPTH, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}
