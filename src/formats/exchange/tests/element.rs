//! `.nl2elem` files.

use glam::DVec3;

use super::{assert_refused, imported, layout_of, winding_track};
use crate::formats::exchange::{Imported, TrackFormat};

/// A straight of 30 m and then a quadratic bend of 32.46 m, all 7 m underground.
fn buried_straight_and_bend() -> Imported {
    let vertex = |x: i32, z: i32, strict: bool| {
        let position = format!("<x>{x}e+000</x><y>-7</y><z>{z}</z>");
        format!("<vertex>{position}<strict>{strict}</strict><new/></vertex>")
    };
    let vertices =
        [vertex(0, 0, true), vertex(30, 0, true), vertex(50, 0, false), vertex(50, 20, true)];
    let xml = format!("<root><element>{}</element></root>", vertices.concat());
    imported(&xml, TrackFormat::Element).unwrap()
}

#[test]
fn an_element_is_split_at_strict_vertices() {
    let layout = layout_of(&buried_straight_and_bend());
    let on_the_straight = layout.frame(25.0).pose.position;
    let middle_of_the_bend = layout.frame(30.0 + 16.232).pose.position;
    assert!(on_the_straight.distance(DVec3::new(25.0, 3.0, 0.0)) < 0.02);
    assert!(middle_of_the_bend.distance(DVec3::new(45.0, 3.0, 5.0)) < 0.02);
}

#[test]
fn the_notes_say_how_far_buried_track_was_lifted() {
    let notes = buried_straight_and_bend().notes;
    assert!(notes[1].contains("Lifted it by 10 m"), "{notes:?}");
}

#[test]
fn a_coordinate_that_is_not_finite_is_refused_with_its_line() {
    let xml = winding_track(TrackFormat::Element).replacen("<x>0.000000", "<x>inf", 1);
    assert_refused(&xml, TrackFormat::Element, "line 5: <x>");
}

#[test]
fn tags_that_nest_very_deep_are_refused() {
    assert_refused(&"<a>".repeat(100_000), TrackFormat::Element, "nest");
}

#[test]
fn a_name_with_markup_in_it_stays_text() {
    let xml = winding_track(TrackFormat::Element);
    let document = roxmltree::Document::parse(&xml).unwrap();
    let description = document.descendants().find(|node| node.has_tag_name("description"));
    assert_eq!(description.unwrap().text(), Some("<A & \"B\"> "));
}
