//! Why an element does not fit where it now stands.

use std::ops::Range;

use crate::catalog::CoasterType;
use crate::track::{ElementKind, LaidElement, Layout, Parameter};
use crate::train::{Report, Warning, WarningKind};

/// A train that has this share of the speed that an element needs has enough.
const ENOUGH: f64 = 0.98;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Misfit {
    /// To the type of coaster.
    Unsuited,
    TooSlow {
        has: f64,
        needs: f64,
    },
    /// With the value that it has instead.
    OutOfReach(Parameter, f64),
    Warning(WarningKind),
}

/// An element that does not fit.
#[derive(Clone, Debug)]
pub struct MisfitElement {
    pub kind: ElementKind,
    pub pieces: Range<usize>,
    pub why: Misfit,
}

/// In the order of the track. `report` is the test run of `layout`.
pub(super) fn misfits(layout: &Layout, kind: &CoasterType, report: &Report) -> Vec<MisfitElement> {
    let misfit = |laid: &LaidElement| {
        let unsuited = (!kind.suits(laid.kind().code())).then_some(Misfit::Unsuited);
        let why = unsuited.or_else(|| Misfit::of(laid, layout, report))?;
        Some(MisfitElement { kind: laid.kind(), pieces: laid.pieces.clone(), why })
    };
    layout.track().elements().iter().filter_map(misfit).collect()
}

/// Where two tracks meet, it is the later one that does not fit.
fn is_of_its_place(warning: &Warning, report: &Report) -> bool {
    const SAME_CROSSING: f64 = 15.0;
    let is_its_other_half = |other: &Warning| {
        other.kind == WarningKind::HitsTrack
            && other.distance > warning.distance
            && other.position.distance(warning.position) < SAME_CROSSING
    };
    match warning.kind {
        WarningKind::TooManyTrains | WarningKind::ShortStation => false,
        WarningKind::HitsTrack => !report.warnings.iter().any(is_its_other_half),
        _ => true,
    }
}

impl Misfit {
    fn of(laid: &LaidElement, layout: &Layout, report: &Report) -> Option<Self> {
        let first = layout.leg(laid.pieces.start)?;
        let last = layout.leg(laid.pieces.end - 1)?;
        let too_slow =
            laid.outcome.needs.zip(report.passing(first.start)).and_then(|(needs, sample)| {
                (sample.speed < ENOUGH * needs)
                    .then_some(Self::TooSlow { has: sample.speed, needs })
            });
        let out_of_reach = laid.out_of_reach().and_then(|parameter| {
            Some(Self::OutOfReach(parameter, laid.outcome.figures[parameter]?))
        });

        let from = report.run_distance(first.start);
        let on_it = from..from + last.end - first.start;
        let mut warnings =
            report.warnings.iter().filter(|warning| is_of_its_place(warning, report));
        let warning = warnings.find(|warning| on_it.contains(&warning.distance));
        too_slow.or(warning.map(|warning| Self::Warning(warning.kind))).or(out_of_reach)
    }
}
