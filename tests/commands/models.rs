//! `import` of a model, and `render` from a place.

use crate::common::picture::Pixel;
use crate::common::sandbox::FAILURE;
use crate::{EXAMPLE, sandbox};

const MODEL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/boat.glb");

fn is_grass(Pixel { red, green, blue }: Pixel) -> bool {
    green > red && green > blue + 30
}

#[test]
fn a_model_is_placed_where_it_was_asked_for() {
    let sandbox = sandbox();
    sandbox.output(&["import", MODEL, "--into", EXAMPLE, "--at", "-60,30", "-o", "with.ron"]);
    let from_above = ["--size", "64x64", "--from", "-60,7,30", "--toward", "-60,0,30"];
    let without = sandbox.render(EXAMPLE, &from_above).share(is_grass);
    let with = sandbox.render("with.ron", &from_above).share(is_grass);
    assert!(without > 0.95 && with < 0.9, "{without} and {with}");
    assert_eq!(sandbox.check("with.ron")["coasters"][0]["name"], "Red Kite");
}

#[test]
fn a_model_that_is_placed_twice_is_stored_once() {
    let sandbox = sandbox();
    sandbox.output(&["import", MODEL, "--into", EXAMPLE, "--at", "-60,30", "-o", "one.ron"]);
    sandbox.output(&["import", MODEL, "--into", "one.ron", "--at", "-70,30", "-o", "two.ron"]);
    let growth = sandbox.read("two.ron").len() - sandbox.read("one.ron").len();
    assert!((20..100).contains(&growth), "{growth}");
}

#[test]
fn a_place_outside_the_park_is_refused() {
    let outcome = sandbox().run(&["import", MODEL, "--at", "400,0", "-o", "out.ron"]);
    outcome.assert_refused(FAILURE, "--at must be within 320 m");
}
