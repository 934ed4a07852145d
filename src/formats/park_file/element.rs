//! A coaster's elements in a park file. The joints are the track; these say how it was laid.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::checked::{Recorded, within};
use crate::track::{
    Channel, Easing, Element, ElementKind, ForceCurves, ForceKey, LaidElement, Outcome, Parameter,
    Parameters, Side, Track,
};

/// Metres a second.
const MOST_SPEED: f64 = 1000.0;
const MOST_JOINTS: usize = crate::park::limits::MOST_JOINTS;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Element", deny_unknown_fields)]
pub struct ElementRecord {
    kind: String,
    /// The joint that it starts at, counted from 1.
    joint: usize,
    pieces: usize,
    #[serde(default)]
    side: SideRecord,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    set: BTreeMap<String, f64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    keys: Vec<KeyRecord>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    both_ways: bool,
    #[serde(default)]
    speed: f64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    needs: Option<f64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    got: BTreeMap<String, f64>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Side")]
enum SideRecord {
    #[default]
    Left,
    Right,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Key", deny_unknown_fields)]
struct KeyRecord {
    curve: CurveRecord,
    at: f64,
    value: f64,
    #[serde(default)]
    easing: EasingRecord,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Curve")]
enum CurveRecord {
    Vertical,
    Lateral,
    RollRate,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(rename = "Easing")]
enum EasingRecord {
    #[default]
    Smooth,
    Linear,
    In,
    Out,
}

impl Recorded for LaidElement {
    type Record = ElementRecord;

    fn record(&self) -> ElementRecord {
        let Element { kind, side, set, curves, both_ways } = &self.element;
        let keys = Channel::ALL.into_iter().flat_map(|channel| {
            curves.keys(channel).iter().map(move |key| KeyRecord::new(channel, key))
        });
        ElementRecord {
            kind: kind.code().into(),
            joint: self.pieces.start + 1,
            pieces: self.pieces.len(),
            side: if *side == Side::Left { SideRecord::Left } else { SideRecord::Right },
            set: by_code(set),
            keys: keys.collect(),
            both_ways: *both_ways,
            speed: self.outcome.entry_speed.min(MOST_SPEED),
            needs: self.outcome.needs.map(|needs| needs.min(MOST_SPEED)),
            got: by_code(&self.outcome.figures),
        }
    }

    fn check(record: ElementRecord) -> Result<Self, String> {
        let listed = || ElementKind::all().filter(|kind| !kind.keeps_its_shape());
        let kind = listed().find(|kind| kind.code() == record.kind).ok_or_else(|| {
            let codes: Vec<&str> = listed().map(ElementKind::code).collect();
            format!("there is no element {:?}; there is {}", record.kind, codes.join(", "))
        })?;
        let set = parameters(kind, &record.set)?;
        for knob in kind.knobs() {
            if let Some(value) = set[knob.parameter] {
                within(&format!("`{}`", knob.parameter.code()), value, knob.least..=knob.most)?;
            }
        }
        let mut curves = ForceCurves::default();
        for key in &record.keys {
            key.add_to(&mut curves)?;
        }
        let side = match record.side {
            SideRecord::Left => Side::Left,
            SideRecord::Right => Side::Right,
        };
        let start = within("`joint`", record.joint, 1..=MOST_JOINTS)? - 1;
        let outcome = Outcome {
            entry_speed: within("`speed`", record.speed, 0.0..=MOST_SPEED)?,
            needs: record
                .needs
                .map(|needs| within("`needs`", needs, 0.0..=MOST_SPEED))
                .transpose()?,
            figures: parameters(kind, &record.got)?,
        };
        let pieces = start..start + within("`pieces`", record.pieces, 1..=MOST_JOINTS)?;
        let both_ways = record.both_ways && kind == ElementKind::Launch;
        Ok(Self { element: Element { kind, side, set, curves, both_ways }, pieces, outcome })
    }
}

fn by_code(parameters: &Parameters) -> BTreeMap<String, f64> {
    parameters
        .iter()
        .filter_map(|(parameter, &value)| Some((parameter.code().into(), value?)))
        .collect()
}

fn parameters(kind: ElementKind, by_code: &BTreeMap<String, f64>) -> Result<Parameters, String> {
    let mut parameters = Parameters::default();
    for (code, &value) in by_code {
        let parameter = Parameter::all()
            .find(|&parameter| parameter.code() == code && kind.knob(parameter).is_some());
        let parameter =
            parameter.ok_or_else(|| format!("the element {:?} has no {code:?}", kind.code()))?;
        if !value.is_finite() {
            return Err(format!("`{code}` must be a finite number"));
        }
        parameters[parameter] = Some(value);
    }
    Ok(parameters)
}

impl KeyRecord {
    fn new(channel: Channel, key: &ForceKey) -> Self {
        let curve = match channel {
            Channel::Vertical => CurveRecord::Vertical,
            Channel::Lateral => CurveRecord::Lateral,
            Channel::RollRate => CurveRecord::RollRate,
        };
        let easing = match key.easing {
            Easing::Smooth => EasingRecord::Smooth,
            Easing::Linear => EasingRecord::Linear,
            Easing::In => EasingRecord::In,
            Easing::Out => EasingRecord::Out,
        };
        Self { curve, at: key.at, value: key.value, easing }
    }

    fn add_to(&self, curves: &mut ForceCurves) -> Result<(), String> {
        let channel = match self.curve {
            CurveRecord::Vertical => Channel::Vertical,
            CurveRecord::Lateral => Channel::Lateral,
            CurveRecord::RollRate => Channel::RollRate,
        };
        let easing = match self.easing {
            EasingRecord::Smooth => Easing::Smooth,
            EasingRecord::Linear => Easing::Linear,
            EasingRecord::In => Easing::In,
            EasingRecord::Out => Easing::Out,
        };
        let at = within("a key's `at`", self.at, 0.0..=1.0)?;
        let value = within("a key's `value`", self.value, channel.range())?;
        curves.add(channel, ForceKey { at, value, easing });
        Ok(())
    }
}

/// Checks that elements are stretches of a track that do not overlap, and gives them to it.
pub fn track_with(track: Track, elements: Vec<LaidElement>) -> Result<Track, String> {
    let mut free_from = 0;
    let mut has_closing = false;
    for (number, laid) in (1..).zip(&elements) {
        if laid.pieces.start < free_from {
            return Err(format!("element {number} starts before the one above it ends"));
        }
        if !track.is_stretch(&laid.pieces) {
            return Err(format!("element {number} runs over a gap, or past the last joint"));
        }
        if laid.pieces.clone().any(|piece| track.is_station(piece)) {
            return Err(format!("element {number} runs over a station"));
        }
        let is_closing = laid.kind() == ElementKind::ClosingStretch;
        if is_closing && has_closing {
            return Err(format!("element {number} is a second closing stretch"));
        }
        has_closing |= is_closing;
        free_from = laid.pieces.end;
    }
    Ok(track.with_elements(elements))
}
