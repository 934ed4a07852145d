// Flat grass: one rectangle, with detail at every scale that gives a sense of speed.

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) place: vec2f,
    @location(1) @interpolate(flat) eye: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> Ground {
    // The bits spell out the corners of two triangles.
    let corner = vec2f((vec2u(0x32u, 0x2cu) >> vec2u(index)) & vec2u(1u));
    let place = mix(frame.lawn.xy, frame.lawn.zw, corner);
    let clip = frame.views[view].clip_from_world * vec4f(place.x, 0.0, place.y, 1.0);
    return Ground(clip, place, frame.views[view].position.xyz);
}

// Noise with features `size` metres wide, faded out before they are small enough to shimmer.
fn mottle(place: vec2f, size: f32, pixel: f32) -> f32 {
    return noise(place / size) * (1.0 - smoothstep(0.15, 0.6, pixel / size));
}

@fragment
fn fragment(in: Ground) -> @location(0) vec4f {
    let pixel = length(fwidth(in.place));
    let turned = mat2x2f(0.8, 0.6, -0.6, 0.8) * in.place;
    let meadow = mottle(turned, 47.0, pixel) + 0.45 * mottle(in.place, 11.0, pixel);
    let tufts = 0.2 * mottle(turned, 1.3, pixel) + 0.3 * mottle(turned.yx, 0.2, pixel);
    // Mown stripes, ten metres wide, double as a ruler for building.
    let wave = abs(fract(in.place / 20.0 + 0.25) - 0.5) * 20.0 - 5.0;
    let stripes = clamp(wave / (pixel + 0.15), vec2f(-1.0), vec2f(1.0)) * (1.0 - smoothstep(1.5, 6.0, pixel));
    let grass = mix(vec3f(0.11, 0.28, 0.055), vec3f(0.22, 0.37, 0.065), 0.5 + 0.7 * meadow)
        * (1.0 + tufts + 0.04 * stripes.x + 0.02 * stripes.y);

    let position = vec3f(in.place.x, 0.0, in.place.y);
    let up = vec3f(0.0, 1.0, 0.0);
    return shown(hazed(grass * daylight(up, sunlight(position, up)), distance(position, in.eye)));
}
