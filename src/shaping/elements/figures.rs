//! Measures what an element has come to.

use std::f64::consts::TAU;

use super::brief::Brief;
use crate::math::wrap;
use crate::shaping::force_pen::Mark;
use crate::track::{ElementKind, Parameter, Parameters};

/// Of all the marks of an element, before any banking into the next.
pub fn figures(marks: &[Mark], brief: &Brief) -> Parameters {
    let mut figures = Parameters::default();
    for knob in brief.element.kind.knobs() {
        let figure = measure(knob.parameter, marks, brief);
        figures[knob.parameter] = Some((figure * 100.0).round() / 100.0 + 0.0);
    }
    figures
}

fn measure(parameter: Parameter, marks: &[Mark], brief: &Brief) -> f64 {
    let kind = brief.element.kind;
    let asked = brief.asked(parameter);
    let entry = brief.entry;
    let exit = marks[marks.len() - 1];
    let middle = marks[marks.len() / 2];
    let is_steady = matches!(kind, ElementKind::BankedTurn | ElementKind::Helix);
    let most = |value: &dyn Fn(&Mark) -> f64| marks.iter().map(value).fold(f64::MIN, f64::max);
    // These are measured at the bottom of the last valley, which a sloping exit is not at.
    let leaves_sloping = brief.asked(Parameter::ExitSlope).is_some_and(|slope| slope != 0.0);
    let level_or = |measured: f64| asked.filter(|_| leaves_sloping).unwrap_or(measured);
    match parameter {
        Parameter::Height if kind.is_a_drop() => level_or(entry.height() - exit.height()),
        Parameter::Height => most(&Mark::height) - entry.height(),
        Parameter::Rise => level_or(exit.height() - entry.height()),
        Parameter::Steepness if matches!(kind, ElementKind::Lift | ElementKind::CurvedLift) => {
            most(&|mark| mark.pose.slope()).to_degrees()
        }
        Parameter::Steepness if kind == ElementKind::VerticalDrop => {
            most(&|mark| -mark.pitch()).to_degrees()
        }
        Parameter::Steepness => most(&|mark| -mark.pose.slope()).to_degrees(),
        Parameter::Turn if kind == ElementKind::SBend => asked.unwrap_or_default(),
        Parameter::Turn => {
            let turned = exit.pose.heading() - entry.pose.heading() + brief.head_start;
            let miss = wrap(turned - brief.turn()) * brief.side();
            (brief.turn().abs() + miss).min(4.0 * TAU).to_degrees()
        }
        Parameter::ExitSlope => exit.pose.slope().to_degrees(),
        Parameter::Force if kind == ElementKind::AirtimeHill => -most(&|mark| -mark.force().y),
        Parameter::Force if is_steady => asked.unwrap_or(middle.force().y),
        Parameter::Radius if is_steady => {
            asked.unwrap_or(middle.curvature.length().max(1e-3).recip())
        }
        Parameter::Force => asked.unwrap_or(most(&|mark| mark.force().y)),
        Parameter::Radius => {
            asked.unwrap_or(most(&|mark| mark.curvature.with_y(0.0).length()).max(1e-3).recip())
        }
        Parameter::Length => asked.unwrap_or(exit.along),
        Parameter::Duration => asked
            .unwrap_or(most(&|mark| if mark.pose.bank().abs() > 1e-3 { mark.time } else { 0.0 })),
        Parameter::Speed if kind == ElementKind::Launch => {
            exit.speed().min(asked.unwrap_or_default())
        }
        Parameter::Bank | Parameter::Speed | Parameter::Acceleration => asked.unwrap_or_default(),
    }
}
