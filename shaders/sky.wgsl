// The sky, with the sun or the moon, stars and clouds, all at infinity so that both eyes agree.

// Angles from the sun's middle are measured as one less their cosine.
const DISC_INNER_EDGE = 2.5e-4;
const DISC_OUTER_EDGE = 3.5e-4;
const DISC_BRIGHTNESS = 9.0;
const HALO_FALLOFF = 300.0;
const HALO_BRIGHTNESS = 0.3;

// Cells of the stars' grid from the zenith to the horizon. Stars are measured in these cells.
const STAR_CELLS = 70.0;
const STAR_SCATTER = 0.6;
const STAR_RADIUS = 0.025;
const STAR_RADIUS_PER_PIXEL_ANGLE = 28.0;
const STAR_BRIGHTNESS = 0.035;

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) ray: vec3f,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(view_index) view: u32) -> Varyings {
    let corner = full_screen_corner(index);
    var out: Varyings;
    out.clip = vec4f(corner, 0.0, 1.0);
    out.ray = (frame.views[view].ray_from_clip * vec4f(corner, 1.0, 0.0)).xyz;
    return out;
}

@fragment
fn by_day(in: Varyings) -> @location(0) vec4f {
    return shade(normalize(in.ray), 0.0);
}

@fragment
fn by_night(in: Varyings) -> @location(0) vec4f {
    let ray = normalize(in.ray);
    let darkness = fade_out(0.02, 0.12, frame.zenith_colour.b);
    return shade(ray, stars(ray, length(fwidth(ray))) * darkness);
}

fn shade(ray: vec3f, starlight: f32) -> vec4f {
    let sky = clear_sky(ray) + sun_disc(ray) + starlight;
    return vec4f(tone_map(add_clouds(sky, ray)), 1.0);
}

fn sun_disc(ray: vec3f) -> vec3f {
    let from_sun = 1.0 - dot(ray, frame.toward_sun);
    let halo = HALO_BRIGHTNESS * exp(-from_sun * HALO_FALLOFF);
    let disc = DISC_BRIGHTNESS * fade_out(DISC_INNER_EDGE, DISC_OUTER_EDGE, from_sun);
    return frame.sun_light * (halo + disc);
}

// At most one in each cell of a grid, never thinner than a pixel, so that none flickers.
fn stars(ray: vec3f, pixel_angle: f32) -> f32 {
    // A stereographic projection, which keeps stars round.
    let place = ray.xz / (1.0 + abs(ray.y)) * STAR_CELLS;
    let cell = floor(place);
    let chance = noise(cell);
    // The low digits of one random number serve as another.
    let jitter = vec2f(noise(cell + 311.0), chance * 20.0 - round(chance * 20.0));
    let from_star = place - cell - 0.5 - STAR_SCATTER * jitter;

    let radius = max(pixel_angle * STAR_RADIUS_PER_PIXEL_ANGLE, STAR_RADIUS);
    let spot = exp(-dot(from_star, from_star) / (radius * radius)) / radius;
    let magnitude = smoothstep(0.3, 0.55, chance);
    let above_horizon = smoothstep(0.05, 0.3, ray.y);
    return STAR_BRIGHTNESS * magnitude * above_horizon * spot;
}
