// What the headset's lenses or the window's panels hide, drawn black and nearest of all, so that nothing is shaded there.

// X and Y are on the plane one metre before an eye, and Z is the number of that eye. With a
// negative Z they are in clip space already.
@vertex
fn vertex(@location(0) corner: vec3f, @builtin(view_index) view: u32) -> @builtin(position) vec4f {
    let edges = frame.views[view].tangents;
    let place = (corner.xy - edges.xz) / (edges.yw - edges.xz) * 2.0 - 1.0;
    return vec4f(select(place * f32(corner.z == f32(view)), corner.xy, corner.z < 0.0), 1.0, 1.0);
}

@fragment
fn fragment() -> @location(0) vec4f {
    return vec4f(0.0, 0.0, 0.0, 1.0);
}
