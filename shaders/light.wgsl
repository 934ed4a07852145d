// The light of the sun, the sky and the lamps, and tone mapping. All of it depends on places in the
// world and none on places on the screen, so both eyes agree.

const GROUND_ALBEDO = vec3f(0.26, 0.24, 0.13);
const LAMP_LIGHT = vec3f(1.0, 0.66, 0.33) * 1.9;
// Lamplight fades out between these heights above the ground.
const LAMP_FULL_HEIGHT = 3.5;
const LAMP_DARK_HEIGHT = 11.0;
// What there is between a tunnel's lamps, and how bright they are beside a path's.
const TUNNEL_GLOOM = vec3f(0.022, 0.018, 0.018);
const TUNNEL_LAMP_SHARE = 0.3;
// What a surface that is not metal reflects, seen head on.
const DIELECTRIC_REFLECTANCE = 0.04;
// A brighter highlight would sparkle.
const MAX_SPECULAR = 400.0;

const EXPOSURE = 0.88;
const TONE_KNEE = 0.7;
// How soon what is too bright loses its colour.
const HIGHLIGHT_DESATURATION = 0.1;

// Lambert's cosine law, before shadows.
fn sun_diffuse(normal: vec3f) -> vec3f {
    return frame.sun_light * max(dot(normal, frame.toward_sun), 0.0);
}

// The sun's highlight, by the GGX distribution with Kelemen's visibility, before Fresnel's share.
fn sun_specular(normal: vec3f, toward_eye: vec3f, roughness: f32) -> f32 {
    // It is left unnormalised, as Kelemen's term is one over its squared length.
    let halfway = toward_eye + frame.toward_sun;
    let length_squared = max(dot(halfway, halfway), 0.05);
    let alignment = dot(normal, halfway);
    let cosine_squared = alignment * alignment / length_squared;
    let alpha_squared = roughness * roughness * roughness * roughness;
    let denominator = cosine_squared * (alpha_squared - 1.0) + 1.0;
    let specular = alpha_squared / (denominator * denominator * length_squared);
    return min(specular, MAX_SPECULAR) * max(dot(normal, frame.toward_sun), 0.0);
}

// Schlick's weight: 0 for a surface that faces the eye, and 1 at a grazing angle.
fn fresnel(facing: f32) -> f32 {
    let grazing = 1.0 - facing;
    return grazing * grazing * grazing * grazing * grazing;
}

// Sky light from above, and the warm bounce of the ground from below.
fn ambient_light(normal: vec3f) -> vec3f {
    let bounce = (frame.sky_light + frame.sun_light * frame.toward_sun.y) * GROUND_ALBEDO;
    return mix(bounce, frame.sky_light, normal.y * 0.5 + 0.5);
}

fn lamp_light(position: vec3f, info: LightInfo) -> vec3f {
    let reach = fade_out(LAMP_FULL_HEIGHT, LAMP_DARK_HEIGHT, position.y - info.height);
    return LAMP_LIGHT * frame.night * info.lamplight * reach;
}

// How much of the daylight a tunnel keeps from a point.
fn darkness_at(position: vec3f, info: LightInfo) -> f32 {
    return info.darkness * fade_out(-0.7, -0.2, position.y - info.height);
}

fn tunnel_light(info: LightInfo) -> vec3f {
    return TUNNEL_GLOOM + LAMP_LIGHT * TUNNEL_LAMP_SHARE * info.tunnel_light * info.tunnel_light;
}

// Colours are kept as they are up to a knee, and past it roll off toward white. The frame's fade
// is applied here too.
fn tone_map(light: vec3f) -> vec3f {
    let colour = light * EXPOSURE;
    let peak = max(max(colour.r, colour.g), max(colour.b, 1e-4));
    let excess = max(peak - TONE_KNEE, 0.0);
    let new_peak = min(peak, TONE_KNEE) + excess / (1.0 + excess / (1.0 - TONE_KNEE));
    let saturation = 1.0 / (1.0 + HIGHLIGHT_DESATURATION * (peak - new_peak));
    let toned = mix(vec3f(new_peak), colour * new_peak / peak, saturation);
    return toned * (1.0 - frame.fade);
}
