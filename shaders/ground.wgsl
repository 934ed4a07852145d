// Grass, sand, rock, dirt, snow and paving, with detail at every scale that gives a sense of speed.

const LUSH_GRASS = vec3f(0.065, 0.195, 0.032);
const DRY_GRASS = vec3f(0.225, 0.335, 0.055);
const CLOVER = vec3f(0.045, 0.16, 0.045);
const FOREST = vec3f(0.025, 0.085, 0.035);
const SAND = vec3f(0.6, 0.5, 0.3);
const ROCK = vec3f(0.3, 0.265, 0.22);
const WARM_ROCK = vec3f(0.42, 0.3, 0.2);
const SANDSTONE_TINT = vec3f(1.3, 0.86, 0.6);
const DIRT = vec3f(0.34, 0.19, 0.095);
const SNOW = vec3f(0.8, 0.83, 0.88);
const KERB = vec3f(0.56, 0.53, 0.46);
const EARTH = vec3f(0.17, 0.11, 0.065);

// The widths of the features of each layer of noise.
const FOREST_SIZE = 170.0;
const CROWN_SIZE = 13.0;
const MEADOW_SIZE = 53.0;
const CLEARING_SIZE = 17.0;
const PATCH_SIZE = 3.1;
// The turf's texture is laid at these sizes, and the rock's at those.
const FINE_TURF = 0.8;
const BROAD_TURF = 7.0;
const FINE_ROCK = 0.9;
const BROAD_ROCK = 5.0;
// Sand gives way to grass between these heights.
const BEACH_TOP = -0.47;
const GRASS_BOTTOM = -0.41;
// Grass gives way to rock between these slopes, each one less the normal's Y.
const STEEPEST_GRASS = 0.17;
const GENTLEST_ROCK = 0.19;
const CLIFF_BLUR = 0.05;
// Beds of rock, which are warm and grey in turn, are about this thick.
const STRATUM = 2.6;
// Mountains are bare from about the first height, and white from the second.
const TREE_LINE = 230.0;
const SNOW_LINE = 370.0;
const KERB_WIDTH = 0.26;
// About how wide a pixel is on far ground.
const FAR_PIXEL_SIZE = 0.5;
// Farther from the park the cells are so long that noise at their corners would show as streaks.
const COUNTRY_NOISE_REACH = 500.0;
// How much of the sky's light, and of the sun's, the shade under trees takes away.
const SKY_SHADING = 0.5;
const SUN_SHADING = 0.2;

var<immediate> shadow_draw: ShadowDraw;

struct Vertex {
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // How much there is of rock, sand, dirt and snow.
    @location(2) cover: vec4f,
}

struct Varyings {
    @builtin(position) clip: vec4f,
    @location(0) position: vec3f,
    @location(1) normal: vec3f,
    // The broadest noise, which changes too slowly to need working out for each pixel; and above zero
    // on the sides of the model.
    @location(2) meadow_and_side: vec2f,
    @location(3) cover: vec4f,
    @location(4) @interpolate(flat) eye: vec3f,
}

// For the low preset's far ground, which is lit at its vertices. A software driver pays for each
// location, so scalars share them.
struct FarVaryings {
    @builtin(position) clip: vec4f,
    @location(0) position_and_meadow: vec4f,
    @location(1) daylight_and_normal_y: vec4f,
    @location(2) transmittance_and_side: vec2f,
    @location(3) cover: vec4f,
}

// Likewise for far ground outside the park, which has no paths and is coloured at its vertices too.
struct CountryVaryings {
    @builtin(position) clip: vec4f,
    @location(0) colour: vec3f,
}

// One point of the ground, and the layers of noise there, each about zero.
struct Spot {
    position: vec3f,
    normal: vec3f,
    pixel_size: f32,
    meadow: f32,
    patches: f32,
    // The turf's, as a change in brightness. Plain shading has none.
    grain: f32,
}

@vertex
fn vertex(in: Vertex, @builtin(view_index) view: u32) -> Varyings {
    return place_vertex(in, view);
}

@vertex
fn far_vertex(in: Vertex, @builtin(view_index) view: u32) -> FarVaryings {
    let placed = place_vertex(in, view);
    let eye_distance = distance(placed.position, placed.eye);

    var out: FarVaryings;
    out.clip = placed.clip;
    out.position_and_meadow = vec4f(placed.position, placed.meadow_and_side.x);
    out.daylight_and_normal_y = vec4f(daylight(in.normal), in.normal.y);
    out.transmittance_and_side = vec2f(transmittance(eye_distance), placed.meadow_and_side.y);
    out.cover = in.cover;
    return out;
}

@vertex
fn country_vertex(in: Vertex, @builtin(view_index) view: u32) -> CountryVaryings {
    let placed = place_vertex(in, view);
    let past_park = distance(in.position.xz, clamp_to_park(in.position.xz));
    let meadow = placed.meadow_and_side.x * fade_out(0.0, COUNTRY_NOISE_REACH, past_park);
    let spot = far_spot(placed.position, in.normal, meadow);
    let albedo = wild_colour(spot, in.cover, placed.position.y);
    let seen = add_haze(albedo * daylight(in.normal), distance(placed.position, placed.eye));
    return CountryVaryings(placed.clip, tone_map(seen));
}

fn place_vertex(in: Vertex, view: u32) -> Varyings {
    let place = in.position.xz;
    // On a table, the country beyond the park is folded down, as the model's sides.
    let in_park = clamp_to_park(place);
    let is_folded = frame.on_table != 0u && any(in_park != place);
    let meadow = noise(NOISE_ROTATION * place / MEADOW_SIZE) + 0.5 * noise(place / CLEARING_SIZE);

    var out: Varyings;
    out.position = select(in.position, vec3f(in_park.x, -MODEL_DEPTH, in_park.y), is_folded);
    out.clip = frame.views[view].clip_from_world * vec4f(out.position, 1.0);
    out.normal = in.normal;
    out.meadow_and_side = vec2f(meadow, f32(is_folded));
    out.cover = in.cover;
    out.eye = frame.views[view].position;
    return out;
}

@vertex
fn ground_shadow(in: Vertex) -> @builtin(position) vec4f {
    return frame.shadow_from_world[shadow_draw.cascade] * vec4f(in.position, 1.0);
}

@fragment
fn by_day(in: Varyings, @builtin(front_facing) is_top: bool) -> @location(0) vec4f {
    return shade_near(in, is_top, vec3f(0.0));
}

@fragment
fn by_night(in: Varyings, @builtin(front_facing) is_top: bool) -> @location(0) vec4f {
    return shade_near(in, is_top, lamp_light(in.position, light_info(in.position.xz)));
}

@fragment
fn far_by_day(in: FarVaryings) -> @location(0) vec4f {
    return shade_far(in, vec3f(0.0));
}

@fragment
fn far_by_night(in: FarVaryings) -> @location(0) vec4f {
    let position = in.position_and_meadow.xyz;
    let info = decode_light(nearest_in_map(light_map, position.xz));
    return shade_far(in, lamp_light(position, info));
}

@fragment
fn country(in: CountryVaryings) -> @location(0) vec4f {
    return vec4f(in.colour, 1.0);
}

fn shade_near(in: Varyings, is_top: bool, lamps: vec3f) -> vec4f {
    let place = in.position.xz;
    let spot = spot_at(in.position, normalize(in.normal), in.meadow_and_side.x);
    let info = surface_info(place);
    let paving = paving_at(place);

    let wild = wild_colour(spot, in.cover, in.position.y + info.shore_offset);
    let path = paving_colour(spot, paving, info.depth_in_path);
    var surface = mix(wild, path, share_of_path(info, spot.pixel_size));
    if !DETAILED {
        let share = fade_out(0.6 * FAR_GROUND, FAR_GROUND, distance(in.position, in.eye));
        surface *= mix(1.0, plain_pattern(spot, in.cover, paving, info.depth_in_path), share);
    }
    let albedo = select(surface, EARTH, is_side(in.meadow_and_side.y));

    let sky = ambient_light(spot.normal) * (1.0 - SKY_SHADING * info.shade);
    let sun = sun_diffuse(spot.normal) * sun_visibility(in.position, spot.normal);
    let light = sky + sun * (1.0 - SUN_SHADING * info.shade) + lamps;
    if info.depth_in_hole > 0.0 {
        discard;
    }
    // A chink beside a portal shows the inside of the hill, and not the sky beyond it.
    let seen = select(EARTH * sky * 0.3, add_haze(albedo * light, distance(in.position, in.eye)), is_top);
    return vec4f(tone_map(seen), 1.0);
}

// With no texture, shadow or hole, and with its maps unfiltered.
fn shade_far(in: FarVaryings, lamps: vec3f) -> vec4f {
    let position = in.position_and_meadow.xyz;
    // Only its slope is used.
    let normal = vec3f(0.0, in.daylight_and_normal_y.w, 0.0);
    let spot = far_spot(position, normal, in.position_and_meadow.w);
    let info = decode_surface(nearest_in_map(surface_map, position.xz));
    let wild = wild_colour(spot, in.cover, position.y);
    let surface = mix(wild, paving_at(position.xz).colour, share_of_path(info, FAR_PIXEL_SIZE));
    let albedo = select(surface, EARTH, is_side(in.transmittance_and_side.y));
    let light = in.daylight_and_normal_y.rgb * (1.0 - SKY_SHADING * info.shade) + lamps;
    return vec4f(tone_map(mix(haze_colour(), albedo * light, in.transmittance_and_side.x)), 1.0);
}

// With only the broadest noise.
fn far_spot(position: vec3f, normal: vec3f, meadow: f32) -> Spot {
    return Spot(position, normal, FAR_PIXEL_SIZE, meadow, 0.0, 0.0);
}

// Where there is no shadow.
fn daylight(normal: vec3f) -> vec3f {
    return ambient_light(normal) + sun_diffuse(normal);
}

fn is_side(side: f32) -> bool {
    return side > 1e-4;
}

fn share_of_path(info: SurfaceInfo, pixel_size: f32) -> f32 {
    let blur = min(pixel_size, 1.0) + 0.01;
    return smoothstep(-blur, blur, info.depth_in_path);
}

fn spot_at(position: vec3f, normal: vec3f, meadow: f32) -> Spot {
    let place = position.xz;
    // Between a pixel's two sides, which keeps some detail on ground that is seen at a slant.
    let across = length(dpdx(position));
    let down = length(dpdy(position));
    let pixel_size = mix(min(across, down), max(across, down), 0.3);

    let turned = NOISE_ROTATION * place;
    let patches = filtered_noise(turned, PATCH_SIZE, pixel_size);
    var turf = 1.0;
    if DETAILED {
        turf = pattern(TURF, place, FINE_TURF, pixel_size) * pattern(TURF, turned, BROAD_TURF, pixel_size);
    }
    return Spot(position, normal, pixel_size, meadow, patches, turf - 1.0);
}

// A software driver pays for every texture that a shader names, so one look must serve all ground.
fn plain_pattern(spot: Spot, painted: vec4f, paving: Paving, depth_in_path: f32) -> f32 {
    let is_near = spot.pixel_size < 0.05 + 0.04 * spot.patches;
    var layer = TURF;
    var place = NOISE_ROTATION * spot.position.xz;
    var size = select(BROAD_TURF, FINE_TURF, is_near);
    var contrast = 1.15 - 0.8 * saturate(painted.y + painted.z + painted.w);
    if depth_in_path > KERB_WIDTH {
        layer = paving.layer;
        place = spot.position.xz;
        size = 1.0;
        contrast = 1.0;
    } else if 1.0 - spot.normal.y > GENTLEST_ROCK {
        let faces_x = abs(spot.normal.x) > abs(spot.normal.z);
        layer = ROCK_FACE;
        place = select(spot.position.xy, spot.position.zy, faces_x) * vec2f(1.0, -1.0);
        size = BROAD_ROCK;
        contrast = 1.4;
    }
    return 1.0 + contrast * (pattern(layer, place, size, spot.pixel_size) - 1.0);
}

// `shore_height` is the height that the beach goes by.
fn wild_colour(spot: Spot, painted: vec4f, shore_height: f32) -> vec3f {
    let height = spot.position.y;
    let raggedness = 0.45 * spot.patches + 0.35 * spot.grain;
    let cover = sharpened(painted, raggedness, 0.04 + min(spot.pixel_size * 0.25, 0.4));

    let beach = fade_out(BEACH_TOP, GRASS_BOTTOM, shore_height + 0.25 * raggedness);
    let wetness = fade_out(WATER_LEVEL + 0.05, WATER_LEVEL + 0.22, shore_height);
    let sand = SAND * (1.0 - 0.3 * wetness) * (1.0 + 0.3 * spot.grain);
    let dirt = DIRT * (1.0 + 0.6 * spot.grain + 0.35 * spot.patches + 0.3 * spot.meadow);
    // A cliff in sand or dirt is sandstone.
    let rock = rock_colour(spot) * mix(vec3f(1.0), SANDSTONE_TINT, painted.y + painted.z);
    let snow = SNOW * (1.0 + 0.12 * spot.grain);
    let unpainted = mix(grass_colour(spot), sand, beach) * (1.0 - dot(cover, vec4f(1.0)));
    let colour = unpainted + rock * cover.x + sand * cover.y + dirt * cover.z + snow * cover.w;

    let mountain = smoothstep(TREE_LINE, TREE_LINE + 40.0, height + 150.0 * spot.meadow);
    let steepness = 1.0 - spot.normal.y + 0.12 * raggedness + 0.05 * spot.meadow;
    // Plain shading has no texture far off, where a sharp edge would show the triangles.
    let blur = select(CLIFF_BLUR * min(spot.pixel_size / FAR_PIXEL_SIZE, 1.0), 0.0, DETAILED);
    let cliff = smoothstep(STEEPEST_GRASS - blur, GENTLEST_ROCK + 2.0 * blur, steepness);
    let peak = smoothstep(SNOW_LINE, SNOW_LINE + 12.0, height + 130.0 * spot.meadow);
    return mix(mix(colour, rock, max(cliff, mountain)), snow, peak);
}

// Gives blurred paints a ragged edge with the grass and with each other, and no grass between them.
fn sharpened(painted: vec4f, raggedness: f32, blur: f32) -> vec4f {
    let total = dot(painted, vec4f(1.0));
    let at_edge = 4.0 * total * (1.0 - total);
    let over_grass = smoothstep(0.5 - blur, 0.5 + blur, total + at_edge * raggedness);
    let favoured = painted * (1.0 + raggedness * vec4f(0.6, -1.5, 1.5, -0.6));
    let squared = favoured * favoured;
    let weights = squared * squared;
    return over_grass * weights / max(dot(weights, vec4f(1.0)), 1e-6);
}

// With patches of clover, and in the country with forests.
fn grass_colour(spot: Spot) -> vec3f {
    let place = spot.position.xz;
    var grass = mix(LUSH_GRASS, DRY_GRASS, 0.5 + 0.65 * spot.meadow + 0.2 * spot.patches);
    let clover = spot.patches + 0.8 * spot.grain - 0.5 * spot.meadow;
    grass = mix(grass, CLOVER, 0.4 * smoothstep(0.28, 0.34, clover));
    let past_park = distance(place, clamp_to_park(place));
    if past_park > 0.0 {
        var crowns = 0.0;
        var woods = 0.0;
        if DETAILED {
            crowns = filtered_noise(NOISE_ROTATION * place, CROWN_SIZE, spot.pixel_size * 0.5);
            woods = noise(place / FOREST_SIZE) + 0.4 * spot.meadow + 0.6 * crowns;
        }
        let density = smoothstep(-0.2, 0.2, woods) * smoothstep(60.0, 400.0, past_park);
        grass = mix(grass, FOREST * (1.2 + crowns), 0.85 * density);
    }
    return grass * (1.0 + 1.15 * spot.grain);
}

// The texture is laid from two sides and from above, so that no cliff stretches it.
fn rock_pattern(spot: Spot, size: f32) -> f32 {
    let squared = spot.normal * spot.normal * vec3f(2.0, 1.0, 2.0);
    let shares = squared * squared / dot(squared, squared);
    let point = spot.position * vec3f(1.0, -1.0, 1.0);
    let sides = vec3f(
        pattern(ROCK_FACE, point.zy, size, spot.pixel_size),
        pattern(ROCK_FACE, point.xz, size, spot.pixel_size),
        pattern(ROCK_FACE, point.xy, size, spot.pixel_size),
    );
    return dot(sides, shares);
}

fn rock_colour(spot: Spot) -> vec3f {
    // Level rock is worn smooth and grey, and shows no beds.
    let exposure = smoothstep(0.0, STEEPEST_GRASS, 1.0 - spot.normal.y);
    var warmth = 0.5;
    var brightness = mix(0.75 + 0.3 * spot.meadow, 1.0, exposure);
    if DETAILED {
        let bed = spot.position.y / STRATUM + 2.5 * spot.meadow + 0.25 * spot.patches;
        warmth += 1.1 * noise(vec2f(bed, 0.0)) * fade_out(0.5, 3.0, spot.pixel_size);
        brightness *= pow(rock_pattern(spot, BROAD_ROCK), mix(0.5, 1.4, exposure));
        brightness *= rock_pattern(spot, FINE_ROCK);
    }
    return mix(ROCK, WARM_ROCK, warmth * exposure) * brightness;
}

struct Paving {
    colour: vec3f,
    layer: i32,
}

// In the order of `Paving` in `path.rs`.
fn paving_at(place: vec2f) -> Paving {
    switch u32(round(nearest_in_map(paving_map, place).r * 255.0)) {
        case 1u: { return Paving(vec3f(0.42, 0.18, 0.11), BRICKS); }
        case 2u: { return Paving(vec3f(0.4, 0.41, 0.42), MASONRY); }
        case 3u: { return Paving(vec3f(0.48, 0.37, 0.2), GRAVEL); }
        case 4u: { return Paving(vec3f(0.33, 0.2, 0.1), PLANKS); }
        case 5u: { return Paving(vec3f(0.17, 0.27, 0.42), BRICKS); }
        default: { return Paving(vec3f(0.46, 0.37, 0.27), SETTS); }
    }
}

// With its kerb.
fn paving_colour(spot: Spot, paving: Paving, depth_in_path: f32) -> vec3f {
    var paved = paving.colour * (1.0 + 0.12 * spot.patches);
    if DETAILED {
        paved *= pattern(paving.layer, spot.position.xz, 1.0, spot.pixel_size);
    }

    let blur = spot.pixel_size + 0.01;
    // The gutter is in the kerb's shade.
    let gutter = 0.3 * fade_out(KERB_WIDTH, KERB_WIDTH + 0.12 + blur, depth_in_path);
    let past_kerb = smoothstep(KERB_WIDTH - blur, KERB_WIDTH + blur, depth_in_path);
    return mix(KERB * (1.0 + 0.3 * spot.grain), paved * (1.0 - gutter), past_kerb);
}
