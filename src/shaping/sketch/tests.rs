use std::f64::consts::TAU;

use glam::{DVec3, Vec3Swizzles, dvec3};

use super::strokes::{Figure, hand_drawn};
use super::*;
use crate::math::PointIndex;
use crate::park::{CoasterGeometry, Land, Terrain};
use crate::shaping::{SoftGrab, auto_bank, repair};
use crate::track::testing::{
    assert_near, bend, example_coaster, hand_shaped_examples, track_of, with_sections,
};
use crate::train::{GRAVITY, Report, WarningKind};

fn sketcher_among<'a>(others: &[&'a CoasterGeometry], land: &Land) -> Sketcher<'a> {
    let profile = Profile::standard();
    Sketcher {
        grounds: Grounds::new(others.to_vec(), land, profile),
        profile,
        config: TrainConfig::default(),
    }
}

fn sketcher() -> Sketcher<'static> {
    sketcher_among(&[], &Land::default())
}

fn circuit(points: &[DVec3]) -> Faired {
    sketcher().circuit(&Stroke::through(points.iter().copied())).unwrap()
}

fn curve(point: impl Fn(f64) -> DVec3) -> Vec<DVec3> {
    (0..=400).map(|step| point(f64::from(step) / 400.0)).collect()
}

/// 200 by 120 m, with two hills of `height`.
fn oval(height: f64) -> Vec<DVec3> {
    curve(|share| {
        let (sine, cosine) = (TAU * share).sin_cos();
        dvec3(100.0 * sine, 4.0 + height * sine * sine, 60.0 * cosine)
    })
}

fn geometry(ride: &Faired) -> CoasterGeometry {
    CoasterGeometry::of(ride.proposal.layout.clone())
}

fn highest(layout: &Layout) -> DVec3 {
    layout
        .walk(1.0)
        .map(|step| step.frame.pose.position)
        .max_by(|a, b| a.y.total_cmp(&b.y))
        .unwrap()
}

#[track_caller]
fn assert_is_sound(ride: &Faired) {
    assert_eq!(ride.proposal.refusal, None);
    assert!(ride.report.completes);
    assert!(ride.report.warnings.is_empty(), "{:?}", ride.report.warnings);
}

/// The root mean square of the metres from each of a stroke's points to a ride's heartline.
fn rms_miss(stroke: &[DVec3], ride: &Faired) -> f64 {
    let walk = ride.proposal.layout.walk(0.5).map(|step| step.frame.pose.position);
    let track: PointIndex<DVec3> = walk.map(|position| (position, position)).collect();
    let squared_miss = |point: &DVec3| {
        let misses =
            |reach| track.near(*point, reach).map(|on_track| on_track.distance_squared(*point));
        misses(8.0).reduce(f64::min).or_else(|| misses(500.0).reduce(f64::min)).unwrap()
    };
    (stroke.iter().map(squared_miss).sum::<f64>() / stroke.len() as f64).sqrt()
}

/// Each way in which a ride falls short of what is promised for a stroke.
fn shortcomings(stroke: &[DVec3], ride: &Faired) -> Vec<String> {
    let Faired { proposal, report, .. } = ride;
    let heights = || stroke.iter().map(|point| point.y);
    let height = heights().fold(f64::MIN, f64::max) - heights().fold(f64::MAX, f64::min);
    let speed_share = report.statistics.top_speed / (2.0 * GRAVITY * height).sqrt();
    let driven_share = Thrill::of(&proposal.layout, report).driven_share;
    let lateral = report.statistics.max_lateral_g;
    let miss = rms_miss(stroke, ride);
    let checks = [
        (proposal.refusal.is_none(), format!("refused: {:?}", proposal.refusal)),
        (proposal.layout.is_closed() && report.completes, "does not get round".into()),
        (
            report.warnings.is_empty(),
            format!("warnings: {:?}", Vec::from_iter(report.warnings.iter().map(|each| each.kind))),
        ),
        (lateral < 1.2, format!("{lateral:.2} g sideways")),
        (miss < 4.0, format!("{miss:.1} m from the stroke")),
        (speed_share >= 0.7, format!("{speed_share:.2} of free fall")),
        (driven_share < 0.35, format!("{driven_share:.2} driven")),
    ];
    checks.into_iter().filter(|(is_met, _)| !is_met).map(|(_, complaint)| complaint).collect()
}

/// `AIRTIME_STROKES` sets how many are tried.
#[test]
fn nineteen_in_twenty_strokes_give_a_thrill_with_no_fault_that_keeps_their_shape() {
    let count = std::env::var("AIRTIME_STROKES").map_or(60, |count| count.parse().unwrap());
    let mut failures = Vec::new();
    for seed in 0..count {
        let stroke = hand_drawn(Figure::of_seed(seed), seed);
        let shortcomings = shortcomings(&stroke, &circuit(&stroke));
        if !shortcomings.is_empty() {
            failures.push((seed, shortcomings));
        }
    }
    println!("{} of {count} fall short: {failures:?}", failures.len());
    assert!(20 * failures.len() as u64 <= count, "{failures:?}");
}

#[test]
fn a_drawn_loop_stays_a_loop() {
    for seed in 0..12 {
        assert_eq!(
            circuit(&hand_drawn(Figure::Loop, seed)).report.statistics.inversions,
            1,
            "{seed}"
        );
    }
}

#[test]
fn hills_turn_nobody_over() {
    for seed in 0..12 {
        assert_eq!(
            circuit(&hand_drawn(Figure::Circuit, seed)).report.statistics.inversions,
            0,
            "{seed}"
        );
    }
}

fn inversions_with_twist(twist: impl Fn(f64) -> f64) -> u32 {
    let mut stroke = Stroke::default();
    for (step, point) in oval(20.0).into_iter().enumerate() {
        stroke.add(point, twist(step as f64 / 400.0));
    }
    let ride = sketcher().circuit(&stroke).unwrap();
    assert_is_sound(&ride);
    ride.report.statistics.inversions
}

#[test]
fn a_flick_of_the_wrist_and_back_is_one_roll() {
    assert_eq!(inversions_with_twist(|share| 2.3 * (-((share - 0.5) / 0.03).powi(2)).exp()), 1);
}

#[test]
fn a_wrist_that_turns_slowly_with_the_arm_makes_no_roll() {
    assert_eq!(inversions_with_twist(|share| 2.3 * share), 0);
}

#[test]
fn any_scribble_gives_a_circuit_that_the_train_gets_round() {
    for seed in 0..24 {
        let mut random = fastrand::Rng::with_seed(seed);
        let size = 20.0 + 200.0 * random.f64();
        let corner = |_| dvec3(random.f64() * size, random.f64() * 30.0 - 5.0, random.f64() * size);
        let corners: Vec<DVec3> = (0..2 + seed % 5).map(corner).collect();
        let sides =
            corners.array_windows().flat_map(|[from, to]| curve(|share| from.lerp(*to, share)));
        let ride = circuit(&sides.collect::<Vec<_>>());
        assert_eq!(ride.proposal.refusal, None, "{seed}");
        assert!(ride.report.completes, "{seed}");
    }
}

#[test]
fn a_line_drawn_there_and_back_is_opened_out() {
    assert_is_sound(&circuit(&curve(|share| dvec3(120.0 * (TAU * share / 2.0).sin(), 8.0, 0.0))));
}

#[test]
fn a_gentle_stroke_is_not_moved_enough_to_show() {
    assert!(circuit(&oval(8.0)).departures.is_empty());
}

#[test]
fn a_corner_that_has_to_be_cut_is_shown() {
    let square = [
        dvec3(0.0, 4.0, 0.0),
        dvec3(90.0, 30.0, 0.0),
        dvec3(90.0, 4.0, 90.0),
        dvec3(0.0, 4.0, 90.0),
        dvec3(0.0, 4.0, 0.0),
    ];
    let ride = circuit(&square);
    let is_at_a_corner = |point: DVec3| square.iter().any(|corner| corner.distance(point) < 10.0);
    assert!(ride.departures.iter().any(|departure| is_at_a_corner(departure.asked)));
}

#[test]
fn a_stroke_through_a_hill_goes_over_it() {
    let terrain = Terrain::from_fn(|place| {
        12.0 * (-(place.distance(glam::dvec2(100.0, 0.0)) / 30.0).powi(2)).exp()
    });
    let land = Land { terrain, ..Land::default() };
    assert_is_sound(&sketcher_among(&[], &land).circuit(&Stroke::through(oval(0.0))).unwrap());
}

#[test]
fn a_stroke_through_another_coaster_keeps_clear_of_it() {
    let first = geometry(&circuit(&oval(20.0)));
    let across = oval(20.0).into_iter().map(|point| dvec3(point.z, point.y, point.x));
    assert_is_sound(
        &sketcher_among(&[&first], &Land::default()).circuit(&Stroke::through(across)).unwrap(),
    );
}

#[test]
fn an_open_stroke_may_stay_open_and_the_train_reaches_its_end() {
    let half = &oval(20.0)[..200];
    let ride = sketcher().open(&Stroke::through(half.iter().copied())).unwrap();
    let layout = &ride.proposal.layout;
    assert!(ride.report.passing(layout.extent().end).is_some());
    assert_near(layout.frame(layout.extent().end).pose.position, half[199], 5.0);
}

#[test]
fn a_level_oval_from_arrow_to_arrow_stays_an_oval_whichever_way_it_is_drawn() {
    for radius in [16.0, 50.0] {
        let station = sketcher().station(Pose::new(dvec3(-7.0, 3.5, 0.0), DVec3::X, DVec3::Y));
        let ring = curve(|share| {
            dvec3(1.6 * radius * (TAU * share).sin(), 3.5, radius * (1.0 - (TAU * share).cos()))
        });
        let points: Vec<DVec3> =
            ring.into_iter().filter(|point| point.x.abs() > 7.0 || point.z > radius).collect();
        for end in station.track().open_ends() {
            let stroke = Stroke::through(points.iter().copied());
            let ride = sketcher()
                .across_gap(&station, end, &if end.backward { stroke.reversed() } else { stroke })
                .unwrap();
            assert_is_sound(&ride);
            assert!(rms_miss(&points, &ride) < 1.5, "{radius}");
        }
    }
}

#[test]
fn a_stroke_that_runs_on_past_the_far_arrow_gets_no_extra_ring() {
    let station = sketcher().station(Pose::new(dvec3(-7.0, 3.5, 0.0), DVec3::X, DVec3::Y));
    let points = curve(|share| {
        dvec3(
            75.0 * (TAU * (share + 0.03)).sin(),
            3.5,
            22.0 - 42.0 * (1.0 - (TAU * (share + 0.03)).cos()),
        )
    });
    let stroke = Stroke::through(points);
    let end = station.track().open_ends().next().unwrap();
    let ride = sketcher().across_gap(&station, end, &stroke).unwrap();
    assert_is_sound(&ride);
    assert!(ride.proposal.layout.length() < 1.1 * stroke.length());
}

#[test]
fn a_hill_that_is_pulled_far_up_turns_nobody_over_and_crushes_nobody() {
    let before =
        sketcher().circuit(&with_hills(&Stroke::through(oval(0.0)), &Terrain::default())).unwrap();
    let layout = &before.proposal.layout;
    for tenth in 3..9 {
        let point = layout.frame(layout.length() * f64::from(tenth) / 10.0).pose.position;
        let after = SoftGrab { point, reach: 50.0 }
            .moved(&geometry(&before), &before.report, DVec3::Y * 22.0, &sketcher().grounds)
            .unwrap();
        assert_eq!(after.report.statistics.inversions, 0, "{tenth}");
        assert!(
            after.report.statistics.max_vertical_g < 4.8,
            "{tenth}: {:?}",
            after.report.statistics
        );
    }
}

#[test]
fn a_plan_gets_a_lift_and_airtime_and_keeps_its_outline() {
    let plan = oval(0.0);
    let ride = sketcher()
        .circuit(&with_hills(&Stroke::through(plan.iter().copied()), &Terrain::default()))
        .unwrap();
    assert_is_sound(&ride);
    assert!(
        ride.proposal
            .layout
            .pieces()
            .iter()
            .any(|piece| matches!(piece.section, Section::Lift { .. }))
    );
    assert!(ride.report.statistics.airtime > 1.0);
    for step in ride.proposal.layout.walk(5.0) {
        assert!(plan.iter().any(|point| point.xz().distance(step.frame.pose.position.xz()) < 3.0));
    }
}

/// The pieces of `before` that `after` has too, with their ids and their very curves.
fn kept_share(before: &Layout, after: &Layout) -> f64 {
    let is_kept = |piece: &&crate::track::Piece| {
        let index =
            before.track().piece_id(piece.index).and_then(|id| after.track().piece_index(id));
        index
            .and_then(|index| after.span(index))
            .is_some_and(|span| (span.length() - piece.span.length()).abs() < 1e-9)
    };
    before.pieces().iter().filter(is_kept).map(|piece| piece.span.length()).sum::<f64>()
        / before.length()
}

#[test]
fn drawing_over_a_part_replaces_that_part_alone() {
    let before = example_coaster("Meadow Run").layout();
    let from = before.frame(0.55 * before.length()).pose.position;
    let to = before.frame(0.7 * before.length()).pose.position;
    let arch = curve(|share| from.lerp(to, share) + DVec3::Y * 36.0 * share * (1.0 - share));
    let ride = sketcher().over(&before, &Stroke::through(arch.iter().copied())).unwrap();
    assert_is_sound(&ride);
    assert!(rms_miss(&arch, &ride) < 4.0);
    assert!(kept_share(&before, &ride.proposal.layout) > 0.6);
}

#[test]
fn drawing_past_the_station_does_not_replace_the_rest_of_the_ride() {
    let before = example_coaster("Meadow Run").layout();
    let past_it = curve(|share| before.frame(80.0 * share - 30.0).pose.position);
    assert_eq!(
        sketcher().over(&before, &Stroke::through(past_it)).err(),
        Some(Refusal::OverStation)
    );
}

#[test]
fn a_hill_that_is_pulled_up_gets_the_drive_to_climb_it() {
    let before = circuit(&oval(15.0));
    let top = highest(&before.proposal.layout);
    let grab = SoftGrab { point: top, reach: 60.0 };
    let after = grab
        .moved(&geometry(&before), &before.report, DVec3::Y * 15.0, &sketcher().grounds)
        .unwrap();
    assert_is_sound(&after);
    assert_near(highest(&after.proposal.layout).y, top.y + 15.0, 1.5);
}

#[test]
fn track_beyond_a_gap_cannot_be_pushed() {
    let whole = circuit(&oval(15.0)).proposal.layout;
    let middle = whole.pieces().len() / 3;
    let broken =
        CoasterGeometry::of(whole.edited(whole.track().without(&(middle..middle + 1)).unwrap()));
    let grab = SoftGrab { point: whole.frame(0.7 * whole.length()).pose.position, reach: 50.0 };
    let pushed = grab.moved(&broken, &Report::of(&broken.layout), DVec3::Y, &sketcher().grounds);
    assert_eq!(pushed.err(), Some(Refusal::BeyondGap));
}

#[test]
fn a_shuttle_that_is_pushed_keeps_its_launch() {
    let straight = bend(0.0, 0.0, 0.0, 40.0);
    let track = track_of(&[straight, straight, straight, bend(0.0, 50.0, 0.0, 40.0), straight]);
    let layout =
        Layout::standard(with_sections(track, &[(0, Section::STATION), (1, Section::LAUNCH)]));
    let config = TrainConfig { shuttle: true, ..TrainConfig::default() };
    let grab = SoftGrab { point: layout.frame(90.0).pose.position, reach: 50.0 };
    let report = Report::new(&layout, config);
    let pushed = grab
        .moved(&CoasterGeometry::new(layout, config), &report, DVec3::Y, &sketcher().grounds)
        .unwrap();
    assert_near(pushed.report.statistics.top_speed, report.statistics.top_speed, 1.0);
}

#[test]
fn a_push_anywhere_leaves_a_sound_ride() {
    let before = circuit(&oval(15.0));
    for tenth in 1..10 {
        let layout = &before.proposal.layout;
        let grab = SoftGrab {
            point: layout.frame(layout.length() * f64::from(tenth) / 10.0).pose.position,
            reach: 50.0,
        };
        for shift in [dvec3(0.0, 12.0, 0.0), dvec3(10.0, -20.0, 10.0)] {
            assert_is_sound(
                &grab
                    .moved(&geometry(&before), &before.report, shift, &sketcher().grounds)
                    .unwrap(),
            );
        }
    }
}

fn repaired(layout: Layout) -> Faired {
    let coaster = CoasterGeometry::of(layout);
    let grounds = sketcher().grounds;
    let report = coaster.report(&grounds.site());
    assert!(!report.warnings.is_empty());
    repair(&coaster, &report, &grounds, None).unwrap()
}

fn with_every_section(layout: &Layout, change: impl Fn(Section) -> Section) -> Layout {
    let mut joints = layout.track().joints().to_vec();
    for joint in &mut joints {
        joint.piece = joint.piece.map(&change);
    }
    Layout::standard(Track::new(joints).unwrap())
}

#[test]
fn making_it_work_gives_drives_back_and_moves_no_track() {
    let sound = circuit(&oval(20.0)).proposal.layout;
    let ride = repaired(with_every_section(&sound, |section| {
        if section.is_station() { section } else { Section::Plain }
    }));
    assert_is_sound(&ride);
    assert_near(ride.proposal.layout.length(), sound.length(), 0.05);
}

#[test]
fn making_it_work_tames_a_launch_that_is_far_too_fast() {
    let sound = example_coaster("Meadow Run").layout();
    let launched = |section| {
        if matches!(section, Section::Lift { .. }) { Section::launch(21.0) } else { section }
    };
    assert_is_sound(&repaired(with_every_section(&sound, launched)));
}

#[test]
fn making_it_work_banks_a_flat_turn_on_unfinished_track() {
    let straight = bend(0.0, 0.0, 0.0, 40.0);
    let track = track_of(&[straight, straight, straight, bend(80.0, 0.0, 0.0, 22.0), straight]);
    let layout = Layout::standard(with_sections(
        track,
        &[(0, Section::STATION), (1, Section::launch(22.0))],
    ));
    assert!(
        Report::of(&layout)
            .warnings
            .iter()
            .any(|warning| warning.kind == WarningKind::LateralForce)
    );
    assert!(repaired(layout).report.warnings.is_empty());
}

#[test]
fn making_it_work_gives_a_circuit_a_station() {
    let sound = circuit(&oval(20.0)).proposal.layout;
    assert_is_sound(&repaired(with_every_section(&sound, |section| {
        if section.is_station() { Section::Plain } else { section }
    })));
}

#[test]
fn auto_bank_keeps_each_inversion_of_the_hand_shaped_examples_and_adds_none() {
    for coaster in hand_shaped_examples() {
        let layout = coaster.layout();
        let before = Report::new(&layout, coaster.train_config());
        let banked = auto_bank(&layout, &before, &(0..layout.pieces().len())).unwrap().layout;
        let after = Report::new(&banked, coaster.train_config());
        assert_eq!(after.statistics.inversions, before.statistics.inversions, "{}", coaster.name);
        assert!(
            after.statistics.min_vertical_g > before.statistics.min_vertical_g - 0.3,
            "{}",
            coaster.name
        );
        assert!(after.warnings.is_empty(), "{}: {:?}", coaster.name, after.warnings);
    }
}
