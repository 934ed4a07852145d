// Darkens the edges of the view, about each eye's own forward direction.

struct Veil {
    @builtin(position) clip: vec4f,
    // From straight ahead, in halves of the view's height.
    @location(0) offset: vec2f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> Veil {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 2.0;
    let edges = frame.views[view].tangents;
    return Veil(vec4f(corner * 2.0 - 1.0, 0.0, 1.0), mix(edges.xz, edges.yw, corner) * 2.0 / (edges.z - edges.w));
}

@fragment
fn fragment(in: Veil) -> @location(0) vec4f {
    let clear = 1.2 - frame.vignette * 0.85;
    return vec4f(0.0, 0.0, 0.0, smoothstep(clear, clear + 0.4, length(in.offset)) * min(frame.vignette * 4.0, 1.0));
}
