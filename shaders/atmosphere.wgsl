// The sky's colour, its clouds and the haze, for the sky itself and for what reflects it.

// How fast the glow round the sun falls away, and how much of the sun's light it has.
const SUN_GLOW_FALLOFF = 7.0;
const SUN_GLOW_SHARE = 0.13;
// How fast the horizon's colour gives way to the zenith's: away from the sun, and toward it.
const HORIZON_FALLOFF = 4.5;
const SUNWARD_HORIZON_FALLOFF = 2.5;

// The clouds lie on a dome, which this keeps from flattening to nothing at the horizon.
const CLOUD_DOME_CURVE = 0.16;
const CLOUD_FREQUENCY = 1.9;
// Cells of noise each second.
const CLOUD_DRIFT = 0.004;
const CLOUD_OPACITY = 0.94;

// Below this optical depth the haze thins, so that nearby things stay crisp.
const HAZE_ONSET = 0.2;

fn clear_sky(ray: vec3f) -> vec3f {
    let glow = exp((dot(ray, frame.toward_sun) - 1.0) * SUN_GLOW_FALLOFF);
    let falloff = mix(HORIZON_FALLOFF, SUNWARD_HORIZON_FALLOFF, glow);
    let nearness_to_horizon = exp(-max(ray.y, 0.0) * falloff);
    let gradient = mix(frame.zenith_colour, frame.horizon_colour, nearness_to_horizon);
    return gradient + frame.sun_light * glow * SUN_GLOW_SHARE;
}

// Fractal noise, of which the clouds are the highest parts.
fn cloud_density(ray: vec3f) -> f32 {
    let on_dome = ray.xz / (max(ray.y, 0.0) + CLOUD_DOME_CURVE);
    let place = on_dome * CLOUD_FREQUENCY + frame.clock * CLOUD_DRIFT;
    let turned = NOISE_ROTATION * place;
    var density = noise(turned) + 0.5 * noise(place * 2.3);
    if DETAILED {
        density += 0.24 * noise(turned * 5.7) + 0.11 * noise(place * 13.0);
    }
    return density;
}

fn add_clouds(sky: vec3f, ray: vec3f) -> vec3f {
    let density = cloud_density(ray);
    let above_horizon = smoothstep(0.02, 0.2, ray.y);
    let cover = smoothstep(0.17, 0.33, density) * above_horizon;
    let ambient = mix(frame.horizon_colour, frame.sky_light, 0.35) * 0.85;
    let underside = ambient + frame.sun_light * 0.13;
    // The sun shines through their thin edges.
    let lining = frame.sun_light * 0.3 * fade_out(0.2, 0.62, density);
    return mix(sky, underside + lining, cover * CLOUD_OPACITY);
}

fn add_haze(colour: vec3f, eye_distance: f32) -> vec3f {
    return mix(haze_colour(), colour, transmittance(eye_distance));
}

fn haze_colour() -> vec3f {
    return mix(frame.horizon_colour, frame.zenith_colour, 0.22) * 0.92;
}

// The share of a colour that comes through the haze.
fn transmittance(eye_distance: f32) -> f32 {
    let depth = eye_distance * frame.haze_density;
    return exp(-depth * depth / (depth + HAZE_ONSET));
}
