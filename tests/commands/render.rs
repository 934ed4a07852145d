//! `airtime render`.

use std::sync::LazyLock;

use crate::common::picture::{Picture, Pixel};
use crate::common::sandbox::FAILURE;
use crate::{EXAMPLE, SHOWCASE, sandbox};

/// For each eye.
const WIDTH: usize = 240;
const HEIGHT: usize = 160;
const CRAFT_VIEWS: [&str; 3] = ["boat", "tank", "seagull"];

// Drawing is slow, so a picture that several tests look at is drawn once.
static OVERVIEW: LazyLock<Picture> = LazyLock::new(|| render(&[]));
static RIDE: LazyLock<Picture> = LazyLock::new(|| render(&["--view", "ride", "--time", "8"]));
static RIDE_IN_STEREO: LazyLock<Picture> =
    LazyLock::new(|| render(&["--view", "ride", "--time", "8", "--stereo"]));
static WALK_AT_SUNSET: LazyLock<Picture> = LazyLock::new(|| walk_at("19"));

fn render(options: &[&str]) -> Picture {
    sandbox().render(EXAMPLE, &[&["--size", &format!("{WIDTH}x{HEIGHT}")], options].concat())
}

fn walk_at(hour: &str) -> Picture {
    render(&["--view", "walk", "--hour", hour])
}

fn left_eye() -> Picture {
    RIDE_IN_STEREO.crop(0..WIDTH, 0..HEIGHT)
}

fn right_eye() -> Picture {
    RIDE_IN_STEREO.crop(WIDTH..2 * WIDTH, 0..HEIGHT)
}

fn is_grass(Pixel { red, green, blue }: Pixel) -> bool {
    green > red && green > blue + 30
}

fn is_track(Pixel { red, green, blue }: Pixel) -> bool {
    red > green + 40 && red > blue + 40
}

fn is_sky(Pixel { red, green, blue }: Pixel) -> bool {
    blue > green && green > red && red > 90
}

fn is_train(Pixel { red, green, blue }: Pixel) -> bool {
    red > 190 && green < 110 && blue < 110
}

fn mean_red(picture: &Picture) -> f64 {
    picture.mean(|pixel| pixel.red)
}

fn red_over_blue(picture: &Picture) -> f64 {
    mean_red(picture) / picture.mean(|pixel| pixel.blue)
}

fn mean_column_of_the_train(picture: &Picture) -> f64 {
    let train = picture.pixels.iter().enumerate().filter(|(_, pixel)| is_train(**pixel));
    let sum_of_columns: usize = train.map(|(index, _)| index % picture.width).sum();
    sum_of_columns as f64 / picture.count(is_train) as f64
}

fn channels_along_the_top(picture: &Picture) -> impl Iterator<Item = i32> {
    picture.pixels[..picture.width].iter().flat_map(|pixel| [pixel.red, pixel.green, pixel.blue])
}

#[test]
fn a_picture_has_the_size_that_was_asked_for() {
    assert_eq!(OVERVIEW.width, WIDTH);
    assert_eq!(OVERVIEW.height, HEIGHT);
}

#[test]
fn the_overview_is_mostly_grass() {
    assert!(OVERVIEW.share(is_grass) > 0.5);
}

#[test]
fn the_overview_shows_the_track() {
    assert!(OVERVIEW.count(is_track) > 50);
}

#[test]
fn the_ride_has_sky_above_it() {
    let sky_above = RIDE.crop(0..WIDTH, 0..HEIGHT / 2).share(is_sky);
    let sky_below = RIDE.crop(0..WIDTH, HEIGHT / 2..HEIGHT).share(is_sky);
    assert!(sky_above > 0.4);
    assert!(sky_above > sky_below);
}

#[test]
fn the_ride_moves_on_with_time() {
    assert!(*RIDE != render(&["--view", "ride", "--time", "9"]));
}

#[test]
fn the_night_is_darker_than_the_sunset() {
    assert!(mean_red(&walk_at("23")) < 0.6 * mean_red(&WALK_AT_SUNSET));
}

#[test]
fn the_sunset_is_redder_than_the_day() {
    assert!(red_over_blue(&WALK_AT_SUNSET) > 1.2 * red_over_blue(&walk_at("12")));
}

#[test]
fn each_craft_of_the_showcase_has_a_view() {
    for craft in CRAFT_VIEWS {
        let picture = sandbox().render(SHOWCASE, &["--size", "64x48", "--view", craft]);
        assert_eq!(picture.width, 64);
    }
}

#[test]
fn the_view_from_a_craft_that_the_park_lacks_is_refused() {
    for craft in CRAFT_VIEWS {
        let outcome = sandbox().run(&["render", EXAMPLE, "-o", "out.png", "--view", craft]);
        outcome.assert_refused(FAILURE, &format!("has no {craft}"));
    }
}

#[test]
fn stereo_puts_two_eyes_side_by_side() {
    assert_eq!(RIDE_IN_STEREO.width, 2 * WIDTH);
    assert_eq!(RIDE_IN_STEREO.height, HEIGHT);
}

#[test]
fn the_left_eye_sees_the_train_farther_to_the_right() {
    assert!(mean_column_of_the_train(&left_eye()) > mean_column_of_the_train(&right_eye()) + 2.0);
}

#[test]
fn both_eyes_see_the_same_sky() {
    let left = left_eye();
    let right = right_eye();
    assert!(left.pixels[0].blue > 150, "the top of the picture is not sky");
    let pairs = channels_along_the_top(&left).zip(channels_along_the_top(&right));
    let alike = pairs.filter(|(left, right)| left.abs_diff(*right) < 8).count();
    assert!(alike > 600, "{alike} of the {} values along the top agree", 3 * WIDTH);
}
