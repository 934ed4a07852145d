use super::*;
use crate::formats::Shelved;
use crate::math::PointIndex;
use crate::park::{CoasterGeometry, Site};
use crate::track::testing::{bend, track_of};
use crate::train::Report;

fn imported(text: &str, format: Format) -> Result<Imported> {
    import_text(text, format, "Test", Options::default(), |_| {})
}

fn layout_of(imported: Imported) -> Layout {
    Layout::standard(imported.park.coasters[0].track.clone())
}

fn winding(format: Format) -> String {
    let track = track_of(&[
        bend(0.0, 0.0, 0.0, 20.0),
        bend(40.0, -10.0, 80.0, 25.0),
        bend(-50.0, 5.0, 80.0, 25.0),
        bend(0.0, 5.0, 80.0, 20.0),
    ]);
    track_text(&Coaster::new("<A & \"B\">\0", track), format, format.usual_line(), 1.0).unwrap()
}

#[test]
fn export_then_import_stays_within_two_centimetres_and_a_degree_and_gets_round() {
    for name in ["Loop Garden", "Meadow Run", "High Ridge"] {
        let coaster = Shelved::example(name).coasters.remove(0);
        let before = coaster.layout();
        for (format, line) in [
            (Format::Csv, Reference::Rails),
            (Format::Element, Reference::Heart),
            (Format::Element, Reference::Rails),
        ] {
            let text = track_text(&coaster, format, line, 0.5).unwrap();
            let after = layout_of(
                import_text(
                    &text,
                    format,
                    name,
                    Options { line: Some(line), closed: None },
                    |_| {},
                )
                .unwrap(),
            );
            let on_line =
                |pose: Pose| pose.position - pose.up * line.below_heartline(Profile::standard());
            let traced: PointIndex<Pose> =
                after.walk(0.01).map(|(.., frame)| (on_line(frame.pose), frame.pose)).collect();
            for (along, _, frame) in before.walk(0.7) {
                let mut near = traced.near(on_line(frame.pose), 0.02);
                assert!(
                    near.any(|pose| pose.roll_to(frame.pose.up).abs() < 1_f64.to_radians()),
                    "{name} as {format:?} on {line:?} at {along}"
                );
            }
            assert!(after.track().piece_count() < before.track().piece_count());
            let report = CoasterGeometry::of(after).report(&Site::bare(&[]));
            assert!(
                report.completes && report.warnings.is_empty(),
                "{name} as {format:?} on {line:?}: {:?}",
                report.warnings
            );
        }
    }
}

#[test]
fn rounding_to_a_millimetre_makes_no_force_spikes() {
    let coaster = Shelved::example("High Ridge").coasters.remove(0);
    let text = track_text(&coaster, Format::Csv, Reference::Rails, 0.1).unwrap();
    let coarse =
        |field: &str| field.parse::<f64>().map_or(field.into(), |value| format!("{value:.3}"));
    let rounded: Vec<String> = text
        .lines()
        .map(|line| line.split('\t').map(coarse).collect::<Vec<_>>().join("\t"))
        .collect();
    let [clean, rough] = [text, rounded.join("\n")]
        .map(|text| Report::of(&layout_of(imported(&text, Format::Csv).unwrap())).statistics);
    assert!(
        (clean.max_vertical_g - rough.max_vertical_g).abs() < 0.3
            && rough.max_lateral_g < clean.max_lateral_g + 0.3,
        "{clean:?} {rough:?}"
    );
}

#[test]
fn a_file_as_people_save_it_gives_the_same_track() {
    let (clean, folder) = (winding(Format::Csv), tempfile::tempdir().unwrap());
    let each_line =
        |change: &dyn Fn(&str) -> String| clean.lines().map(change).collect::<Vec<_>>().join("\n");
    let rows = clean.split_once('\n').unwrap().1;
    let texts = [
        clean.replace('\t', ","),
        clean.replace('\t', ";").replace('.', ","),
        each_line(&|line| {
            format!("\"{}\"", line.replace('"', "").replace('.', ",").replace('\t', "\",\""))
        }),
        format!(
            "\u{feff}My coaster, 2026\r\n\r\n{}\t\t\r\n",
            clean.replace('\n', "\r\n\r\n").replace('"', "").to_uppercase()
        ),
        each_line(&|line| line.rsplit('\t').collect::<Vec<_>>().join("\t")),
        each_line(&|line| format!("{line}\n{line}")),
        rows.lines().map(|line| format!("\"{line}\"\n")).collect(),
    ];
    let utf16 = |order: fn(u16) -> [u8; 2]| {
        format!("\u{feff}{clean}").encode_utf16().flat_map(order).collect()
    };
    let expected = imported(&clean, Format::Csv).unwrap().park;
    for (index, bytes) in texts
        .map(String::into_bytes)
        .into_iter()
        .chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)])
        .enumerate()
    {
        let path = folder.path().join("Test.CSV");
        std::fs::write(&path, bytes).unwrap();
        assert!(
            import(&path, Options::default(), |_| {}).unwrap().park == expected,
            "variant {index}"
        );
    }
}

#[test]
fn what_is_ambiguous_or_broken_is_refused_with_its_line_and_cause() {
    let (csv, xml) = (winding(Format::Csv), winding(Format::Element));
    let row = csv.lines().nth(3).unwrap();
    let with_row = |new: &str| csv.replace(row, new);
    for (text, format, cause) in [
        (csv.replace(['\t', '.'], ","), Format::Csv, "line 2: there are 25 values"),
        (with_row(&row.replace('.', ",")), Format::Csv, "line 4: \"0,000000\" is ambiguous"),
        (with_row(&row.replacen("0.000000", "NaN", 1)), Format::Csv, "line 4: PosX is \"NaN\""),
        (
            with_row(&row.replacen("0.000000", "500.0", 1)),
            Format::Csv,
            "line 4: the point is more than",
        ),
        (with_row(&row.replacen('3', "9", 1)), Format::Csv, "line 5: the rows are out of order"),
        (csv.lines().take(2).collect::<Vec<_>>().join("\n"), Format::Csv, "no length"),
        (csv.replace("UpZ", "Down"), Format::Csv, "line 1: expected a header"),
        (String::new(), Format::Csv, "expected a header"),
        (xml.replacen("<x>0.000000", "<x>inf", 1), Format::Element, "line 5: <x>"),
        ("<a>".repeat(100_000), Format::Element, "nest"),
    ] {
        let error = format!("{:#}", imported(&text, format).err().unwrap());
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn an_element_is_split_at_strict_vertices_and_lifted_out_of_the_ground() {
    let vertex = |x, z, strict| {
        format!(
            "<vertex><x>{x}e+000</x><y>-7</y><z>{z}</z><strict>{strict}</strict><new/></vertex>"
        )
    };
    let text = format!(
        "<root><element>{}{}{}{}</element></root>",
        vertex(0, 0, true),
        vertex(30, 0, true),
        vertex(50, 0, false),
        vertex(50, 20, true)
    );
    let result = imported(&text, Format::Element).unwrap();
    assert!(result.notes[1].contains("Lifted it by 10 m"), "{:?}", result.notes);
    let layout = layout_of(result);
    // A straight, and then half of a quadratic that is 32.46 m long.
    assert!(layout.frame(25.0).pose.position.distance(DVec3::new(25.0, 3.0, 0.0)) < 0.02);
    assert!(layout.frame(30.0 + 16.232).pose.position.distance(DVec3::new(45.0, 3.0, 5.0)) < 0.02);
}

#[test]
fn names_stay_text_and_the_parks_meshes_are_valid() {
    let xml = winding(Format::Element);
    let document = roxmltree::Document::parse(&xml).unwrap();
    assert_eq!(
        document.descendants().find(|node| node.has_tag_name("description")).unwrap().text(),
        Some("<A & \"B\"> ")
    );
    let mut park = Shelved::example("Meadow Run");
    park.coasters[0].name = "\"}] \\".into();
    let file = gltf::Gltf::from_slice(&glb::write(&park).unwrap()).unwrap();
    assert!(
        file.nodes().any(|node| node.name() == Some("\"}] \\"))
            && file.nodes().len() > park.land.props.len()
    );
}

#[test]
fn seeded_mutations_of_each_format_are_refused_or_can_be_ridden() {
    let park = include_str!("../../../tests/parks/version-1.ron").to_owned();
    let mut random = fastrand::Rng::with_seed(7);
    for (text, format) in [
        (winding(Format::Csv), Some(Format::Csv)),
        (winding(Format::Element), Some(Format::Element)),
        (park, None),
    ] {
        let mut accepted = 0;
        for _ in 0..400 {
            let mut text = text.clone();
            for _ in 0..random.usize(1..3) {
                let at = random.usize(..text.len());
                let junk = ["", "9", "-", "0", "99", "e9", "e-30", ",", "\n", "NaN", "\"", "."]
                    [random.usize(..12)];
                text.replace_range(at..(at + random.usize(..3)).min(text.len()), junk);
            }
            let read = format.map_or_else(
                || crate::formats::park_file::parse(&text, ""),
                |format| Ok(imported(&text, format)?.park),
            );
            for report in read.iter().flat_map(|park| park.reports(&park.geometries())) {
                assert!(
                    report.statistics.top_speed.is_finite()
                        && report.statistics.max_vertical_g.is_finite(),
                    "{text}"
                );
            }
            accepted += usize::from(read.is_ok());
        }
        assert!((20..390).contains(&accepted), "{accepted} of {format:?}");
    }
}
