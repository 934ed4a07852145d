// Grass, sand, rock and paving, with detail at every scale that gives a sense of speed.

// As in `landscape.rs` and `ground_map.rs`.
const MODEL_DEPTH = 13.0;
const PATH_RANGE = 2.0;

struct Ground {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The broad patches of the meadow, which change too slowly to need working out for each pixel.
    @location(2) meadow: f32,
    // Above zero on the sides of the model.
    @location(3) side: f32,
    @location(4) @interpolate(flat) eye: vec3f,
}

@vertex
fn vertex(@location(0) point: vec3f, @location(1) normal: vec3f, @builtin(view_index) view: u32) -> Ground {
    let inside = clamp(point.xz, vec2f(-HALF_SIDE), vec2f(HALF_SIDE));
    let folded = frame.on_table > 0.5 && any(inside != point.xz);
    let position = select(point, vec3f(inside.x, -MODEL_DEPTH, inside.y), folded);
    let meadow = noise(TURNED * point.xz / 53.0) + 0.5 * noise(point.xz / 17.0);
    let clip = frame.views[view].clip_from_world * vec4f(position, 1.0);
    return Ground(clip, position, normal, meadow, f32(folded), frame.views[view].position.xyz);
}

// Square setts in staggered rows, with a kerb. `inside` is in metres from the path's edge.
fn paving(place: vec2f, inside: f32, pixel: f32) -> vec3f {
    let row = floor(place.y * 2.0);
    let grid = vec2f(place.x * 1.4 + row * 0.5, place.y * 2.0);
    let sharp = 1.0 - smoothstep(0.04, 0.25, pixel);
    let from_joint = 0.5 - abs(fract(grid) - 0.5);
    let joint = 1.0 - smoothstep(0.0, 0.04 + pixel * 2.0, min(from_joint.x * 1.4, from_joint.y));
    let setts = vec3f(0.5, 0.385, 0.27) * (1.0 + (select(0.0, 0.2 * noise(floor(grid)), DETAILED) - 0.22 * joint) * sharp);
    return mix(vec3f(0.56, 0.53, 0.46), setts, smoothstep(0.25 - pixel, 0.27 + pixel, inside));
}

@fragment
fn fragment(in: Ground) -> @location(0) vec4f {
    let place = in.position.xz;
    // Between a pixel's two sides, which keeps some detail on ground that is seen at a slant.
    let sides = vec2f(length(dpdx(place)), length(dpdy(place)));
    let pixel = mix(min(sides.x, sides.y), max(sides.x, sides.y), 0.45);
    let map = mapped(in.position);
    let normal = normalize(in.normal);
    // Plain shading has one noise, which is fine near the eye and broad farther off.
    let is_near = pixel < 0.25;
    let plain = mottle(TURNED * place, select(3.1, 0.42, is_near), pixel) * select(smoothstep(0.25, 0.4, pixel), 1.0, is_near);
    let patches = select(plain * f32(!is_near), mottle(TURNED * place, 3.1, pixel), DETAILED);
    let tufts = select(plain * f32(is_near), mottle(place, 0.42, pixel), DETAILED);
    let grain = 0.22 * patches + 0.26 * tufts + select(0.0, 0.4 * mottle(TURNED * place.yx, 0.06, pixel), DETAILED);

    let grass = mix(vec3f(0.075, 0.215, 0.035), vec3f(0.215, 0.335, 0.055), 0.5 + 0.65 * in.meadow);
    let sandy = 1.0 - smoothstep(-0.47, -0.41, in.position.y + 0.12 * patches + 0.1 * tufts);
    let wet = 1.0 - smoothstep(WATER_LEVEL + 0.05, WATER_LEVEL + 0.22, in.position.y);
    let rocky = smoothstep(0.17, 0.19, 1.0 - normal.y + 0.07 * patches + 0.03 * tufts + 0.05 * in.meadow);
    // Rock is broken into ledges, each lighter at its top.
    let bed = in.position.y * 0.22 + in.meadow * 1.5 + patches * 0.3;
    let blur = fwidth(bed) * 1.5;
    let ledge = fract(bed) * (1.0 - smoothstep(1.0 - blur - 0.04, 1.0, fract(bed)));
    let strata = select(0.0, (ledge - 0.5) * 0.55 * (1.0 - smoothstep(0.2, 0.6, blur)), DETAILED) + 0.3 * patches;
    let soil = mix(grass, vec3f(0.6, 0.5, 0.3) * (1.0 - 0.3 * wet), sandy) * (1.0 + grain * (1.0 - 0.7 * sandy));
    let wild = mix(soil, vec3f(0.33, 0.285, 0.22) * (1.0 + grain + strata), rocky);

    let inside = (map.r * 2.0 - 1.0) * PATH_RANGE;
    let edge = min(pixel, 1.0) + 0.01;
    let paved = mix(wild, paving(place, inside, pixel) * (1.0 + 0.2 * grain), smoothstep(-edge, edge, inside));
    let colour = select(paved, vec3f(0.17, 0.11, 0.065), in.side > 1e-4);

    let sun = frame.direct * max(dot(normal, frame.sun), 0.0) * sunlight(in.position, normal);
    let light = ambient(normal) * (1.0 - 0.5 * map.a) + sun * (1.0 - 0.2 * map.a) + lamplight(in.position, map);
    return shown(hazed(colour * light, distance(in.position, in.eye)));
}
