//! Looks at each part of the machine that the game needs.

use std::fmt;

use anyhow::Result;
use openxr as xr;

use super::headset::{XrRuntime, load_openxr};
use super::window;
use crate::gpu::Gpu;

/// A part of the machine that can be missing or broken by itself.
#[derive(Clone, Copy, PartialEq)]
pub enum Subsystem {
    Vulkan,
    OpenXrLoader,
    OpenXrRuntime,
    Headset,
    Display,
    Sound,
    Saves,
}

impl fmt::Display for Subsystem {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::Vulkan => "Vulkan",
            Self::OpenXrLoader => "OpenXR loader",
            Self::OpenXrRuntime => "OpenXR runtime",
            Self::Headset => "Headset",
            Self::Display => "Display",
            Self::Sound => "Sound",
            Self::Saves => "Saves",
        })
    }
}

/// One line of the doctor's report.
pub struct Finding {
    pub subsystem: Subsystem,
    /// What was found, or what is wrong and how to mend it.
    pub outcome: Result<String>,
}

impl Finding {
    pub fn new(subsystem: Subsystem, outcome: Result<String>) -> Self {
        Self { subsystem, outcome }
    }
}

/// A finding for each GPU, or one that says why there are none.
pub fn check_vulkan() -> Vec<Finding> {
    let devices = Gpu::describe_all().unwrap_or_else(|error| vec![Err(error)]);
    devices.into_iter().map(|device| Finding::new(Subsystem::Vulkan, device)).collect()
}

/// Whether a window could be opened.
pub fn check_display() -> Finding {
    let outcome = window::create_event_loop().map(|_| "a window can be opened".into());
    Finding::new(Subsystem::Display, outcome)
}

/// The loader, the runtime and the headset, as far as the first that is missing.
pub fn check_openxr() -> Vec<Finding> {
    let entry = match load_openxr() {
        Ok(entry) => entry,
        Err(error) => return vec![Finding::new(Subsystem::OpenXrLoader, Err(error))],
    };
    let mut findings = vec![Finding::new(Subsystem::OpenXrLoader, Ok("installed".into()))];
    match start_runtime(&entry) {
        Ok((instance, description)) => {
            findings.push(Finding::new(Subsystem::OpenXrRuntime, Ok(description)));
            findings.push(Finding::new(Subsystem::Headset, headset_name(instance)));
        }
        Err(error) => findings.push(Finding::new(Subsystem::OpenXrRuntime, Err(error))),
    }
    findings
}

/// An instance, and the name and version of the runtime that made it.
fn start_runtime(entry: &xr::Entry) -> Result<(xr::Instance, String)> {
    let instance = XrRuntime::create_instance(entry)?;
    let xr::InstanceProperties { runtime_name, runtime_version } = instance.properties()?;
    Ok((instance, format!("{runtime_name}, version {runtime_version}")))
}

fn headset_name(instance: xr::Instance) -> Result<String> {
    let runtime = XrRuntime::find_headset(instance)?;
    Ok(runtime.instance.system_properties(runtime.system)?.system_name)
}
