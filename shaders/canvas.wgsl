// The interface's triangles, on the screen or on a panel in the room.

@group(0) @binding(5) var atlas: texture_2d<f32>;

struct Draw {
    transform: mat4x4f,
    // Left, top, right and bottom, in points.
    clip: vec4f,
    on_screen: u32,
}

var<immediate> draw: Draw;

struct Ink {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) uv: vec2f,
    @location(2) colour: vec4f,
}

@vertex
fn vertex(
    @location(0) point: vec2f,
    @location(1) uv: vec2f,
    @location(2) colour: vec4f,
    @builtin(view_index) view: u32,
) -> Ink {
    let placed = draw.transform * vec4f(point, 0.0, 1.0);
    let clip = select(frame.views[view].clip_from_stage * placed, placed, draw.on_screen != 0u);
    return Ink(clip, point, uv, vec4f(linear_from_srgb(colour.rgb / max(colour.a, 1e-3)) * colour.a, colour.a));
}

fn coverage(uv: vec2f) -> f32 {
    return textureSampleLevel(atlas, smooth_sampler, uv, 0.0).r;
}

@fragment
fn fragment(in: Ink) -> @location(0) vec4f {
    let across = dpdx(in.uv) * 0.125;
    let down = dpdy(in.uv) * 0.125;
    var covered = coverage(in.uv);
    if DETAILED && draw.on_screen == 0u {
        // A panel's texels are not the screen's pixels, so take several, or the text sparkles.
        let first = across * 3.0 + down;
        let second = down * 3.0 - across;
        covered = (covered + coverage(in.uv + first) + coverage(in.uv - first)
            + coverage(in.uv + second) + coverage(in.uv - second)) * 0.2;
    }
    let inside = all(in.point >= draw.clip.xy) && all(in.point <= draw.clip.zw);
    return in.colour * covered * f32(inside);
}
