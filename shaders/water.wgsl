// The lake, laid over its bed. It is drawn on the ground's own vertices, which give its depth.

const SHALLOW_COLOUR = vec3f(0.07, 0.36, 0.33);
const DEEP_COLOUR = vec3f(0.008, 0.1, 0.2);
const FOAM_COLOUR = vec3f(0.8);
const WOODED_SHORE_COLOUR = vec3f(0.05, 0.12, 0.07);
const BANK_COLOUR = vec3f(0.13, 0.22, 0.05);
// A reflected ray looks for the land at distances that start at these metres, and grow by this factor.
const FIRST_LOOK = 7.0;
const LOOK_GROWTH = 1.55;
const LOOKS = 9;
// About how high trees and buildings stand where their shade is full, and lamps above the water.
const CANOPY_HEIGHT = 17.0;
const LAMP_HEIGHT = 4.5;
const LAMP_GLINT = 2.4;
// Per metre of depth.
const DEEPENING = 0.55;
const FOAM_OPACITY = 0.55;
// It fades in over this depth, so that the shore has no hard edge.
const EDGE_DEPTH = 0.02;

const HEAD_ON_REFLECTANCE = 0.07;
const GRAZING_REFLECTANCE = 0.77;
const ROUGHNESS = 0.14;

const BROAD_RIPPLE_SIZE = 2.2;
const BROAD_RIPPLE_SLOPE = 0.11;
const FINE_RIPPLE_SIZE = 0.45;
const FINE_RIPPLE_SLOPE = 0.12;
// Metres each second, for ripples a metre wide.
const RIPPLE_VELOCITY = vec2f(0.25, 0.15);

struct Vertex {
    @location(0) bed_position: vec3f,
    @location(1) bed_normal: vec3f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) depth: f32,
    @location(2) @interpolate(flat) eye: vec3f,
}

@vertex
fn vertex(in: Vertex, @builtin(view_index) view: u32) -> Varyings {
    var place = in.bed_position.xz;
    if frame.on_table != 0u {
        place = clamp_to_park(place);
    }
    var out: Varyings;
    out.position = vec3f(place.x, WATER_LEVEL + swell_height(place), place.y);
    out.clip = frame.views[view].clip_from_world * vec4f(out.position, 1.0);
    out.depth = out.position.y - in.bed_position.y;
    out.eye = frame.views[view].position;
    return out;
}

@fragment
fn by_day(in: Varyings) -> @location(0) vec4f {
    return shade(in, false);
}

@fragment
fn by_night(in: Varyings) -> @location(0) vec4f {
    return shade(in, true);
}

fn shade(in: Varyings, is_night: bool) -> vec4f {
    let place = in.position.xz;
    let pixel_size = length(fwidth(place)) * 0.4;
    let depth = max(in.depth - surface_info(place).shore_offset, 0.0);
    let broad_ripples = ripples(place, BROAD_RIPPLE_SIZE, pixel_size);
    let fine_ripples = ripples(place, FINE_RIPPLE_SIZE, pixel_size);
    let slope = swell_slope(place)
        + BROAD_RIPPLE_SLOPE * broad_ripples
        + FINE_RIPPLE_SLOPE * fine_ripples;
    let normal = normalize(vec3f(-slope.x, 1.0, -slope.y));
    let eye_distance = distance(in.eye, in.position);
    let toward_eye = (in.eye - in.position) / eye_distance;
    let sunlight = frame.sun_light * sun_visibility(in.position, normal);

    // What comes up from the water itself.
    let foam = FOAM_OPACITY * fade_out(0.02, 0.09, depth + 0.07 * fine_ripples.x);
    let body = mix(SHALLOW_COLOUR, DEEP_COLOUR, 1.0 - exp(-depth * DEEPENING));
    var lamps = vec3f(0.0);
    if is_night {
        lamps = lamp_light(in.position, light_info(place));
    }
    let light = frame.sky_light + sunlight * frame.toward_sun.y + lamps;
    let opacity = max(murkiness(depth, toward_eye), foam);
    let scattered = mix(body, FOAM_COLOUR, foam) * light * opacity;

    // What its surface reflects. Ripples too small to see make it rougher.
    let facing = saturate(dot(normal, toward_eye));
    let reflectance = mix(HEAD_ON_REFLECTANCE, GRAZING_REFLECTANCE, fresnel(facing));
    let reflection = surroundings(in.position, reflect(-toward_eye, normal), is_night);
    let roughness = ROUGHNESS + min(pixel_size * 0.1, 0.12);
    let sparkle = sunlight * sun_specular(normal, toward_eye, roughness) * DIELECTRIC_REFLECTANCE;

    // Haze and tone mapping want a colour that is not premultiplied.
    let alpha = mix(opacity, 1.0, reflectance);
    let colour = (mix(scattered, reflection, reflectance) + sparkle) / alpha;
    let edge = smoothstep(0.0, EDGE_DEPTH, min(depth, in.depth));
    return vec4f(tone_map(add_haze(colour, eye_distance)), 1.0) * alpha * edge;
}

fn wave_angle(wave: Wave, place: vec2f) -> f32 {
    return dot(wave.wave_vector, place) - wave.phase;
}

fn wave_height(wave: Wave, place: vec2f) -> f32 {
    return wave.amplitude * sin(wave_angle(wave, place));
}

fn wave_slope(wave: Wave, place: vec2f) -> vec2f {
    return wave.amplitude * wave.wave_vector * cos(wave_angle(wave, place));
}

// As `water_height` in `src/scene/`, which the boat floats on.
fn swell_height(place: vec2f) -> f32 {
    return wave_height(frame.waves[0], place)
        + wave_height(frame.waves[1], place)
        + wave_height(frame.waves[2], place);
}

// Along X and Z.
fn swell_slope(place: vec2f) -> vec2f {
    return wave_slope(frame.waves[0], place)
        + wave_slope(frame.waves[1], place)
        + wave_slope(frame.waves[2], place);
}

// A slope along X and Z, from two layers of noise that drift apart. Wide ripples run faster.
fn ripples(place: vec2f, size: f32, pixel_size: f32) -> vec2f {
    let drift = frame.clock * RIPPLE_VELOCITY * sqrt(size);
    return vec2f(
        filtered_noise(place + drift, size, pixel_size),
        filtered_noise(NOISE_ROTATION * place - drift, size, pixel_size),
    );
}

// How much of the bed is hidden. A slanting look passes through more water.
fn murkiness(depth: f32, toward_eye: vec3f) -> f32 {
    let extinction = 0.7 + 0.25 / max(toward_eye.y, 0.1);
    return 1.0 - exp(-depth * extinction);
}

// What is seen along a reflected ray: the sky, the banks and their trees, and at night the lamps.
fn surroundings(start: vec3f, reflected: vec3f, is_night: bool) -> vec3f {
    let ray = vec3f(reflected.x, abs(reflected.y) + 0.001, reflected.z);
    let light = frame.sky_light + frame.sun_light * 0.4;
    let sky = add_clouds(clear_sky(ray), ray) * 0.85;
    let skyline = select(0.2, 0.07, DETAILED);
    var seen = mix(WOODED_SHORE_COLOUR * light, sky, smoothstep(-0.06, skyline, ray.y));
    if DETAILED {
        // From the farthest, so that what is nearer covers it.
        var reach = FIRST_LOOK * pow(LOOK_GROWTH, f32(LOOKS));
        for (var look = 0; look < LOOKS; look++) {
            reach /= LOOK_GROWTH;
            let point = start + ray * reach;
            let above_land = point.y - light_info(point.xz).height;
            let canopy = CANOPY_HEIGHT * sqrt(surface_info(point.xz).shade);
            let in_trees = smoothstep(0.0, 2.5, canopy - max(above_land, 1.0));
            seen = mix(seen, WOODED_SHORE_COLOUR * light * 0.7, in_trees);
            seen = mix(seen, BANK_COLOUR * light, smoothstep(0.0, 1.0, -above_land));
        }
    }
    if is_night {
        let lamplight = light_info((start + ray * LAMP_HEIGHT / ray.y).xz).lamplight;
        seen += LAMP_LIGHT * frame.night * LAMP_GLINT * lamplight * lamplight;
    }
    return seen;
}
