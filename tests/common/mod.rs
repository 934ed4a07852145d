//! What the tests of the real binary share.

// Each test target compiles all of this, and uses a part of it.
#![allow(dead_code)]

pub mod desktop;
pub mod picture;
pub mod running;
pub mod sandbox;
pub mod simulation;

use std::process::Command;

use serde_json::Value;

/// The binary under test.
pub const AIRTIME: &str = env!("CARGO_BIN_EXE_airtime");

/// Vulkan's validation layer, with synchronization as older layers and newer ones are asked for it.
pub const VULKAN_VALIDATION: [(&str, &str); 3] = [
    ("VK_INSTANCE_LAYERS", "VK_LAYER_KHRONOS_validation"),
    ("VK_LAYER_ENABLES", "VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT"),
    ("VK_KHRONOS_VALIDATION_VALIDATE_SYNC", "true"),
];

#[track_caller]
pub fn assert_contains(text: &str, part: &str) {
    assert!(text.contains(part), "{part:?} is not in:\n{text}");
}

#[track_caller]
pub fn assert_lacks(text: &str, part: &str) {
    assert!(!text.contains(part), "{part:?} is in:\n{text}");
}

#[track_caller]
pub fn assert_near(what: &str, actual: f64, expected: f64, tolerance: f64) {
    assert!(
        (actual - expected).abs() < tolerance,
        "{what} is {actual}, and should be within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn number(value: &Value) -> f64 {
    value.as_f64().unwrap_or_else(|| panic!("{value} is not a number"))
}

/// Runs a bash script that must succeed, and gives what it printed.
#[track_caller]
pub fn shell(script: &str) -> Vec<u8> {
    let output = Command::new("bash").args(["-o", "pipefail", "-c", script]).output().unwrap();
    assert!(output.status.success(), "{script}\n{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}
