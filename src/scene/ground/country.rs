//! The hills and mountains round the park. All lengths are in metres.

use glam::DVec2;

use crate::math::ease;
use crate::park::Terrain;
use crate::park::land::natural::noise;

/// Past the park's edge, its own relief fades out over this distance.
const RELIEF_FADE: f64 = 130.0;
/// The hills rise to their full height over this distance.
const HILLS_RISE: f64 = 150.0;
/// The mountains begin this far behind the first hills, and rise over the second distance.
const MOUNTAINS_SETBACK: f64 = 450.0;
const MOUNTAINS_RISE: f64 = 1500.0;

const HILLS: Relief = Relief {
    mean_height: 24.0,
    broad: Octave { amplitude: 22.0, wavelength: 210.0, offset: 0.0 },
    fine: Octave { amplitude: 7.0, wavelength: 70.0, offset: 0.0 },
};
const MOUNTAINS: Relief = Relief {
    mean_height: 290.0,
    broad: Octave { amplitude: 300.0, wavelength: 700.0, offset: 5.0 },
    fine: Octave { amplitude: 130.0, wavelength: 230.0, offset: 0.0 },
};

/// The height anywhere. Hills begin `plain_reach` from the centre, so that they bury no track.
pub fn country_height(terrain: &Terrain, plain_reach: f64, place: DVec2) -> f64 {
    let from_centre = place.abs().max_element();
    let past_park = from_centre - Terrain::HALF_SIDE;
    if past_park <= 0.0 {
        return terrain.height(place);
    }
    let past_plain = from_centre - plain_reach;
    let park = terrain.height(place) * (1.0 - ease(past_park / RELIEF_FADE));
    let hills = HILLS.height(place) * ease(past_plain / HILLS_RISE);
    let mountains =
        MOUNTAINS.height(place) * ease((past_plain - MOUNTAINS_SETBACK) / MOUNTAINS_RISE);
    park + hills + mountains
}

struct Relief {
    mean_height: f64,
    broad: Octave,
    fine: Octave,
}

impl Relief {
    fn height(&self, place: DVec2) -> f64 {
        self.mean_height + self.broad.height(place) + self.fine.height(place)
    }
}

struct Octave {
    amplitude: f64,
    wavelength: f64,
    /// In wavelengths. It picks another part of the noise.
    offset: f64,
}

impl Octave {
    fn height(&self, place: DVec2) -> f64 {
        self.amplitude * noise(place / self.wavelength + self.offset)
    }
}
