// The interface's triangles, on the screen or on a panel in the room.

// As `CanvasDraw` in `src/scene/`.
struct CanvasDraw {
    // From points to the stage, or straight to the screen's clip space.
    transform: mat4x4f,
    // Left, top, right and bottom, in points.
    clip_rectangle: vec4f,
    on_screen: u32,
}

var<immediate> draw: CanvasDraw;

@group(0) @binding(5) var glyph_atlas: texture_2d<f32>;

struct Vertex {
    @location(0) point: vec2f,
    @location(1) uv: vec2f,
    // Premultiplied sRGB.
    @location(2) colour: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) point: vec2f,
    @location(1) uv: vec2f,
    // Premultiplied and linear.
    @location(2) colour: vec4f,
}

@vertex
fn vertex(in: Vertex, @builtin(view_index) view: u32) -> Varyings {
    var out: Varyings;
    out.clip = draw.transform * vec4f(in.point, 0.0, 1.0);
    if draw.on_screen == 0u {
        out.clip = frame.views[view].clip_from_stage * out.clip;
    }
    out.point = in.point;
    out.uv = in.uv;
    let alpha = in.colour.a;
    let unmultiplied = in.colour.rgb / max(alpha, 1e-3);
    out.colour = vec4f(linear_from_srgb(unmultiplied) * alpha, alpha);
    return out;
}

@fragment
fn on_screen(in: Varyings) -> @location(0) vec4f {
    return clipped(in, glyph_coverage(in.uv));
}

// A panel's texels are not the screen's pixels, so take four more samples on a rotated grid, or
// the text sparkles.
@fragment
fn in_room(in: Varyings) -> @location(0) vec4f {
    let pixel_across = dpdx(in.uv);
    let pixel_down = dpdy(in.uv);
    let first = (pixel_across * 3.0 + pixel_down) / 8.0;
    let second = (pixel_down * 3.0 - pixel_across) / 8.0;
    var coverage = glyph_coverage(in.uv);
    coverage += glyph_coverage(in.uv + first) + glyph_coverage(in.uv - first);
    coverage += glyph_coverage(in.uv + second) + glyph_coverage(in.uv - second);
    return clipped(in, coverage / 5.0);
}

fn clipped(in: Varyings, coverage: f32) -> vec4f {
    let rectangle = draw.clip_rectangle;
    let is_inside = all(in.point >= rectangle.xy) && all(in.point <= rectangle.zw);
    return in.colour * coverage * f32(is_inside);
}

fn glyph_coverage(uv: vec2f) -> f32 {
    return textureSampleLevel(glyph_atlas, clamping_sampler, uv, 0.0).r;
}
