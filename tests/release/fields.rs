//! Every field that the release printed is still there, with its type. More may be added.

use serde_json::Value;

use crate::{EVERYTHING, printed, printed_json, saves_folder};

#[derive(Debug, PartialEq)]
enum JsonType {
    Null,
    Boolean,
    Integer,
    Float,
    String,
    List,
    Object,
}

impl JsonType {
    fn of(value: &Value) -> Self {
        match value {
            Value::Null => Self::Null,
            Value::Bool(_) => Self::Boolean,
            Value::Number(number) if number.is_f64() => Self::Float,
            Value::Number(_) => Self::Integer,
            Value::String(_) => Self::String,
            Value::Array(_) => Self::List,
            Value::Object(_) => Self::Object,
        }
    }
}

/// Each value within `recorded` has one of the same type at the same place in `value`.
fn assert_has_the_fields_of(recorded: &Value, value: Option<&Value>, place: &str) {
    assert_eq!(value.map(JsonType::of), Some(JsonType::of(recorded)), "at {place}");
    let value = value.unwrap();
    match recorded {
        Value::Object(fields) => {
            for (name, field) in fields {
                assert_has_the_fields_of(field, value.get(name), &format!("{place}.{name}"));
            }
        }
        Value::Array(items) => {
            for (index, item) in items.iter().enumerate() {
                assert_has_the_fields_of(item, value.get(index), &format!("{place}[{index}]"));
            }
        }
        _ => {}
    }
}

/// The park has a warning, and attractions with a best time and without.
#[test]
fn check_prints_the_fields_that_it_did() {
    let report = saves_folder().check(EVERYTHING);
    assert_has_the_fields_of(&printed_json("check/Everything.json"), Some(&report), "the report");
}

#[test]
fn the_benchmark_prints_the_fields_that_it_did() {
    let command = ["benchmark", EVERYTHING, "--size", "32x32", "--frames", "8", "--json"];
    let figures = saves_folder().json(&command);
    assert_has_the_fields_of(&printed_json("benchmark.json"), Some(&figures), "the figures");
}

/// The tests of the rides read each of these columns as a number.
#[test]
fn simulate_starts_each_row_with_the_columns_that_it_did() {
    let columns = |csv: &str| -> Vec<String> {
        csv.lines().next().unwrap().split(',').map(str::to_owned).collect()
    };
    let recorded = columns(&printed("simulate/ring.csv"));
    let now = columns(&saves_folder().output(&["simulate", EVERYTHING]));
    assert_eq!(now[..recorded.len()], recorded);
}
