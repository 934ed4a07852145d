// Soft discs of mist, flame and foam. They face the head, and not each eye, so that both eyes agree.

const CORNERS = array(
    vec2f(-1.0, -1.0),
    vec2f(1.0, -1.0),
    vec2f(1.0, 1.0),
    vec2f(-1.0, -1.0),
    vec2f(1.0, 1.0),
    vec2f(-1.0, 1.0),
);
const GLOW_BRIGHTNESS = 2.0;
// One that glows adds its light, and hides only this share as much of what is behind it.
const GLOW_OPACITY = 0.8;
const RAGGEDNESS = 0.55;

struct Particle {
    @location(0) centre: vec3f,
    @location(1) radius: f32,
    @location(2) colour: vec4f,
    @location(3) glow: f32,
    @location(4) flatness: f32,
    @location(5) seed: f32,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) on_disc: vec2f,
    @location(1) @interpolate(flat) colour: vec4f,
    @location(2) @interpolate(flat) glow_and_seed: vec2f,
}

@vertex
fn vertex(
    particle: Particle,
    @builtin(vertex_index) index: u32,
    @builtin(view_index) view: u32,
) -> Varyings {
    let to_head = head_position() - particle.centre;
    let facing = normalize(mix(normalize(to_head), vec3f(0.0, 1.0, 0.0), particle.flatness));
    let across = normalize(cross(vec3f(0.01, 1.0, 0.0), facing));
    var corners = CORNERS;
    let corner = corners[index];
    let offset = (across * corner.x + cross(facing, across) * corner.y) * particle.radius;

    let info = light_info(particle.centre.xz);
    let outdoors = frame.sky_light + frame.sun_light * 0.55 + lamp_light(particle.centre, info);
    let taken = mix(outdoors, 2.0 * tunnel_light(info), darkness_at(particle.centre, info));
    let light = mix(taken, vec3f(GLOW_BRIGHTNESS), particle.glow);
    let colour = add_haze(linear_from_srgb(particle.colour.rgb) * light, length(to_head));
    // It thins as the head comes into it, where it would show that it is flat.
    let thickness = smoothstep(0.3, 1.5, length(to_head) / particle.radius);

    var out: Varyings;
    out.clip = frame.views[view].clip_from_world * vec4f(particle.centre + offset, 1.0);
    out.on_disc = corner;
    out.colour = vec4f(tone_map(colour), particle.colour.a * thickness);
    out.glow_and_seed = vec2f(particle.glow, particle.seed);
    return out;
}

@fragment
fn fragment(in: Varyings) -> @location(0) vec4f {
    let wisps = noise(in.on_disc * 2.6 + in.glow_and_seed.y * 7.3);
    let from_middle = length(in.on_disc);
    let ragged = fade_out(0.15, 0.85, from_middle + RAGGEDNESS * wisps);
    let alpha = in.colour.a * ragged * fade_out(0.8, 1.0, from_middle);
    return vec4f(in.colour.rgb * alpha, alpha * mix(1.0, GLOW_OPACITY, in.glow_and_seed.x));
}
