// Grass, sand, rock and paving, with detail at every scale that gives a sense of speed.

// How deep the sides of the model on the table go. As in `landscape.rs`.
const MODEL_DEPTH = 13.0;

const LUSH_GRASS = vec3f(0.075, 0.215, 0.035);
const DRY_GRASS = vec3f(0.215, 0.335, 0.055);
const SAND = vec3f(0.6, 0.5, 0.3);
const ROCK = vec3f(0.33, 0.285, 0.22);
const SETT = vec3f(0.5, 0.385, 0.27);
const KERB = vec3f(0.56, 0.53, 0.46);
const EARTH = vec3f(0.17, 0.11, 0.065);

// The widths of the features of each layer of noise.
const MEADOW_SIZE = 53.0;
const CLEARING_SIZE = 17.0;
const PATCH_SIZE = 3.1;
const TUFT_SIZE = 0.42;
const GRIT_SIZE = 0.06;
// Plain shading has tufts where pixels are smaller than this, and patches elsewhere.
const LARGEST_TUFT_PIXEL = 0.25;

// Sand gives way to grass between these heights.
const BEACH_TOP = -0.47;
const GRASS_BOTTOM = -0.41;
// Grass gives way to rock between these slopes, each one less the normal's Y.
const STEEPEST_GRASS = 0.17;
const GENTLEST_ROCK = 0.19;
const LEDGES_PER_METRE = 0.22;
const SETTS_PER_METRE = vec2f(1.4, 2.0);
const KERB_WIDTH = 0.26;

// How much of the sky's light, and of the sun's, the shade under trees takes away.
const SKY_SHADING = 0.5;
const SUN_SHADING = 0.2;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The broadest noise, which changes too slowly to need working out for each pixel.
    @location(2) meadow: f32,
    // Above zero on the sides of the model.
    @location(3) side: f32,
    @location(4) @interpolate(flat) eye: vec3f,
}

// The layers of noise at one place, each about zero.
struct Mottling {
    meadow: f32,
    patches: f32,
    tufts: f32,
    // The finer layers together, as a change in brightness.
    grain: f32,
}

@vertex
fn vertex(in: Vertex, @builtin(view_index) view: u32) -> Varyings {
    let place = in.position.xz;
    // On a table, the country beyond the park is folded down, as the model's sides.
    let in_park = clamp_to_park(place);
    let is_folded = frame.on_table != 0u && any(in_park != place);
    var out: Varyings;
    out.position = select(in.position, vec3f(in_park.x, -MODEL_DEPTH, in_park.y), is_folded);
    out.clip = frame.views[view].clip_from_world * vec4f(out.position, 1.0);
    out.normal = in.normal;
    out.meadow = noise(NOISE_ROTATION * place / MEADOW_SIZE) + 0.5 * noise(place / CLEARING_SIZE);
    out.side = f32(is_folded);
    out.eye = frame.views[view].position;
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let place = in.position.xz;
    let normal = normalize(in.normal);
    let pixel_size = pixel_size_on_ground(place);
    let info = ground_info(in.position);
    let mottling = mottling_at(place, in.meadow, pixel_size);

    let soil = soil_colour(in.position.y, mottling);
    let rock = rock_colour(in.position.y, mottling);
    let wild = mix(soil, rock, rockiness(normal, mottling));
    let path = paving_colour(place, info.depth_in_path, pixel_size) * (1.0 + 0.2 * mottling.grain);
    let path_blur = min(pixel_size, 1.0) + 0.01;
    let surface = mix(wild, path, smoothstep(-path_blur, path_blur, info.depth_in_path));
    let albedo = select(surface, EARTH, in.side > 1e-4);

    let sky = ambient_light(normal) * (1.0 - SKY_SHADING * info.shade);
    let sun = sun_diffuse(normal) * sun_visibility(in.position, normal);
    let light = sky + sun * (1.0 - SUN_SHADING * info.shade) + lamp_light(in.position, info);
    return vec4f(tone_map(add_haze(albedo * light, distance(in.position, in.eye))), 1.0);
}

// Between a pixel's two sides, which keeps some detail on ground that is seen at a slant.
fn pixel_size_on_ground(place: vec2f) -> f32 {
    let across = length(dpdx(place));
    let down = length(dpdy(place));
    return mix(min(across, down), max(across, down), 0.45);
}

fn mottling_at(place: vec2f, meadow: f32, pixel_size: f32) -> Mottling {
    var mottling: Mottling;
    mottling.meadow = meadow;
    var grit = 0.0;
    if DETAILED {
        mottling.patches = filtered_noise(NOISE_ROTATION * place, PATCH_SIZE, pixel_size);
        mottling.tufts = filtered_noise(place, TUFT_SIZE, pixel_size);
        grit = filtered_noise(NOISE_ROTATION * place.yx, GRIT_SIZE, pixel_size);
    } else {
        // One noise serves, which is fine near the eye and broad farther off.
        let is_near = pixel_size < LARGEST_TUFT_PIXEL;
        let size = select(PATCH_SIZE, TUFT_SIZE, is_near);
        let only_noise = filtered_noise(NOISE_ROTATION * place, size, pixel_size);
        mottling.patches = only_noise * smoothstep(LARGEST_TUFT_PIXEL, 0.4, pixel_size);
        mottling.tufts = only_noise * f32(is_near);
    }
    mottling.grain = 0.22 * mottling.patches + 0.26 * mottling.tufts + 0.4 * grit;
    return mottling;
}

// Grass, or by the water sand, which is smoother and is darker where the waves reach.
fn soil_colour(height: f32, mottling: Mottling) -> vec3f {
    let grass = mix(LUSH_GRASS, DRY_GRASS, 0.5 + 0.65 * mottling.meadow);
    let wetness = fade_out(WATER_LEVEL + 0.05, WATER_LEVEL + 0.22, height);
    let sand = SAND * (1.0 - 0.3 * wetness);
    let ragged_height = height + 0.12 * mottling.patches + 0.1 * mottling.tufts;
    let sandiness = fade_out(BEACH_TOP, GRASS_BOTTOM, ragged_height);
    let grain = mottling.grain * (1.0 - 0.7 * sandiness);
    return mix(grass, sand, sandiness) * (1.0 + grain);
}

fn rockiness(normal: vec3f, mottling: Mottling) -> f32 {
    let raggedness = 0.07 * mottling.patches + 0.03 * mottling.tufts + 0.05 * mottling.meadow;
    return smoothstep(STEEPEST_GRASS, GENTLEST_ROCK, 1.0 - normal.y + raggedness);
}

// Rock is broken into ledges, each lighter at its top.
fn rock_colour(height: f32, mottling: Mottling) -> vec3f {
    var brightness = 1.0 + mottling.grain + 0.3 * mottling.patches;
    if DETAILED {
        let ledges = height * LEDGES_PER_METRE + mottling.meadow * 1.5 + mottling.patches * 0.3;
        let blur = fwidth(ledges) * 1.5;
        let up_ledge = fract(ledges);
        let sawtooth = up_ledge * fade_out(1.0 - blur - 0.04, 1.0, up_ledge);
        let contrast = 0.55 * fade_out(0.2, 0.6, blur);
        brightness += (sawtooth - 0.5) * contrast;
    }
    return ROCK * brightness;
}

// Setts in staggered rows, with a kerb.
fn paving_colour(place: vec2f, depth_in_path: f32, pixel_size: f32) -> vec3f {
    var grid = place * SETTS_PER_METRE;
    grid.x += floor(grid.y) * 0.5;
    let from_joints = 0.5 - abs(fract(grid) - 0.5);
    // A sett is longer along X, so this makes the joints equally wide.
    let from_joint = min(from_joints.x * 1.4, from_joints.y);
    var variation = -0.22 * fade_out(0.0, 0.04 + pixel_size * 2.0, from_joint);
    if DETAILED {
        variation += 0.2 * noise(floor(grid));
    }
    let setts = SETT * (1.0 + variation * fade_out(0.04, 0.25, pixel_size));
    let blur = pixel_size + 0.01;
    return mix(KERB, setts, smoothstep(KERB_WIDTH - blur, KERB_WIDTH + blur, depth_in_path));
}
