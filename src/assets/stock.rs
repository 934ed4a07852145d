//! The embedded meshes that the code itself draws, and no catalog record names.

use std::sync::LazyLock;

use super::{Assets, Mesh};

/// Every set of [`Assets`] starts from the embedded one, so these are valid in all of them.
macro_rules! stock_meshes {
    ($($constant:ident = $name:literal;)*) => {$(
        pub static $constant: LazyLock<Mesh> =
            LazyLock::new(|| Assets::builtin().named($name).clone());
    )*};
}

/// They share the visitor's skeleton.
pub static GUESTS: LazyLock<[Mesh; 7]> = LazyLock::new(|| {
    std::array::from_fn(|number| Assets::builtin().named(&format!("guest_{number}")).clone())
});

stock_meshes! {
    RIBBON = "ribbon";
    LIFT = "lift";
    LAUNCH = "launch";
    BRAKE = "brake";
    BLOCK = "block";
    TYRES = "tyres";
    BRAKE_FINS = "brake_fins";
    AIR_GATE = "air_gate";
    BOOTH = "booth";
    TILE = "tile";
    BOGIE = "bogie";
    BOGIE_WHEELS = "bogie_wheels";
    WHEEL = "wheel";
    BEAM = "beam";
    COLUMN = "column";
    FOOTER = "footer";
    SLAB = "slab";
    DISC = "disc";
    VISITOR = "visitor";
    GUEST_AFAR = "guest_afar";

    BUOY = "buoy";

    ROAD_WHEEL = "road_wheel";
    BELT = "belt";
    LEVER = "lever";
    RAMP = "ramp";
    LOG = "log";
    CRATE = "crate";

    SADDLE = "saddle";

    BONE = "bone";
    ARROW = "arrow";
    RING = "ring";
    BALL = "ball";
    HELM = "helm";
    NEEDLE = "needle";
    GRASS = "grass";
    WILD_FLOWERS = "wild_flowers";
    TUNNEL_FLOOR = "tunnel_floor";
    PATH_DECK = "path_deck";
    PATH_STEP = "path_step";
    PATH_RAILING = "path_railing";
}
