// The sky, with the sun or the moon, stars and clouds, all at infinity so that both eyes agree.

struct Sky {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> Sky {
    let corner = vec2f(vec2u(index & 1u, index >> 1u)) * 4.0 - 1.0;
    return Sky(vec4f(corner, 0.0, 1.0), (frame.views[view].ray_from_clip * vec4f(corner, 1.0, 0.0)).xyz);
}

// At most one in each cell of a grid, never thinner than a pixel, so that none flickers.
fn stars(ray: vec3f, pixel: f32) -> f32 {
    let place = ray.xz / (1.0 + abs(ray.y)) * 70.0;
    let cell = floor(place);
    let chance = noise(cell);
    let offset = place - cell - 0.5 - 0.6 * vec2f(noise(cell + 311.0), chance * 20.0 - round(chance * 20.0));
    let size = max(pixel * 28.0, 0.025);
    return smoothstep(0.3, 0.55, chance) * smoothstep(0.05, 0.3, ray.y) * exp(-dot(offset, offset) / (size * size)) * 0.035 / size;
}

@fragment
fn fragment(in: Sky) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let pixel = length(fwidth(ray));
    let from_sun = 1.0 - dot(ray, frame.sun);
    let disc = frame.direct * (0.3 * exp(-from_sun * 300.0) + 9.0 * (1.0 - smoothstep(2.5e-4, 3.5e-4, from_sun)));
    let dark = 1.0 - smoothstep(0.02, 0.12, frame.zenith.b);
    return shown(clouded(clear_sky(ray) + disc + stars(ray, pixel) * dark, ray));
}
