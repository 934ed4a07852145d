//! Ten thousand random edits, undos and redos.

use glam::{DQuat, DVec3};
use proptest::prelude::*;

use super::*;
use crate::park::{CoasterGeometry, History, Park, Site};
use crate::track::testing::{any_bend, seeded};
use crate::track::{Bend, Edit, Fault, Section, Track};
use crate::train::Report;

/// Which edit, where in the track, and numbers from -1 to 1 and a shape for it to use.
type Step = (u8, usize, [f64; 4], Bend);

fn propose(layout: &Layout, (kind, place, [a, b, c, d], shape): Step) -> Result<Proposal, Refusal> {
    let track = layout.track();
    let pieces: Vec<usize> = layout.pieces().map(|(piece, ..)| piece).collect();
    let piece = pieces[place % pieces.len()];
    let stretch = Some(piece..piece + 1 + place % 4).filter(|pieces| track.is_stretch(pieces));
    let stretch = stretch.unwrap_or(piece..piece + 1);
    let end = track.open_ends().nth(place % 2).ok_or(Refusal::Closed);
    let (pivot, shift) = (track.joints()[piece].pose.position, DVec3::new(a, b.abs(), c));
    let judged = |edit: Result<Edit, Fault>| Ok(Proposal::judge(layout, edit?));
    let whole =
        |track: Result<Track, Fault>| judged(track.map(|track| Edit { track, pieces: 0..0 }));
    let added =
        |addition: Addition| addition.propose(layout, &Report::of(layout), &Default::default());
    match kind {
        0..3 => snap(layout, end?, shape, None),
        3 => pull(layout, end?, track.outward(end?).position + shift * 40.0, &Default::default()),
        4 => close(layout, end?),
        5 | 6 => judged(track.bent(piece, shape)),
        7 | 8 => {
            let turn = DQuat::from_scaled_axis(DVec3::new(b, c, d) * 0.4);
            judged(track.moved(piece..=piece + place % 2, turn, pivot, pivot + shift * 4.0))
        }
        9 => judged(layout.split(piece)),
        10 => judged(track.inserted(piece)),
        11 => judged(track.merged(piece)),
        12 => judged(track.mirrored(&stretch)),
        13 => smoothen(layout, &stretch),
        14 => auto_bank(layout, &Report::of(layout), &stretch),
        15 => whole(track.without(&stretch)),
        16 | 17 => {
            whole(track.with_sections(&stretch, Some([Section::LAUNCH, Section::LIFT][place % 2])))
        }
        18 => added(Addition::Element(
            Element::ALL[place % 10],
            if a < 0.0 { Side::Left } else { Side::Right },
        )),
        19 => added(Addition::Force(ForceRequest {
            vertical: 1.0 + a,
            lateral: b,
            roll: c,
            seconds: 1.5 + d,
        })),
        20 => added(Addition::Copy(layout.pinned_run(&stretch, |_| 1).into())),
        21 if place % 4 == 0 => complete(&CoasterGeometry::of(layout.clone()), &Site::bare(&[])),
        _ => {
            let mut stroke = Stroke::default();
            for step in 0..12 {
                let pose = shape.pose_at(&track.outward(end?), f64::from(step) / 4.0);
                stroke.add(pose.position, d * f64::from(step) / 12.0);
            }
            draw(layout, end?, &stroke).ok_or(Refusal::TooTight)?
        }
    }
}

fn assert_seamless(layout: &Layout) {
    for (piece, _, span) in layout.pieces() {
        let [start, end] =
            [piece, layout.track().after(piece)].map(|i| layout.track().joints()[i].pose);
        for (frame, joint) in [(span.frame(0.0), start), (span.frame(span.length()), end)] {
            assert!(
                frame.pose.affine().abs_diff_eq(joint.affine(), 1e-6),
                "a gap at piece {piece}"
            );
        }
        let middle = span.frame(span.length() / 2.0);
        assert!(
            middle.pose.affine().is_finite() && (middle.curvature * middle.roll_rate).is_finite()
        );
    }
}

#[test]
fn ten_thousand_random_steps_leave_no_gap_and_undo_to_the_very_start() {
    let step = (0..28_u8, 0..1000_usize, [-1.0..1.0, -1.0..1.0, -1.0..1.0, -1.0..1.0], any_bend());
    let made = std::cell::Cell::new(0);
    seeded(200, prop::collection::vec(step, 50), |steps| {
        let mut history = History::new(Park::new(""));
        for step in steps {
            let layout = Layout::standard(history.park().coasters[0].track.clone());
            assert_seamless(&layout);
            match step.0 {
                23..26 => history.undo(),
                26.. => history.redo(),
                kind => {
                    let Ok(Proposal { layout: after, refusal: None, .. }) = propose(&layout, step)
                    else {
                        continue;
                    };
                    // Only deleting and mirroring may open a circuit.
                    assert!(after.is_closed() || !layout.is_closed() || [12, 15].contains(&kind));
                    history.edit(|park| park.coasters[0].track = after.track().clone());
                    made.set(made.get() + 1);
                }
            }
        }
        let figures =
            Report::of(&Layout::standard(history.park().coasters[0].track.clone())).statistics;
        assert!((figures.top_speed + figures.max_vertical_g + figures.nausea).is_finite());
        while history.can_undo() {
            history.undo();
        }
        assert_eq!(*history.park(), Park::new(""));
    });
    assert!(made.get() > 3000, "only {} edits could be made", made.get());
}
