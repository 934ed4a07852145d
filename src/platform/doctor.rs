//! Looks at each part of the machine that the game needs.

use anyhow::{Result, anyhow};

use super::headset::{Runtime, loader};
use super::window;
use crate::gpu::Gpu;

/// A part, and what was found of it, or what is wrong and how to mend it.
pub type Finding = (&'static str, Result<String>);

pub fn vulkan() -> Vec<Finding> {
    let devices = Gpu::describe_all().unwrap_or_else(|error| vec![Err(error)]);
    devices.into_iter().map(|device| ("Vulkan", device)).collect()
}

pub fn display() -> Finding {
    ("Display", window::connect().map(|_| "a window can be opened".into()))
}

/// As far as the first part that is missing.
pub fn openxr() -> Vec<Finding> {
    let mut found = Vec::new();
    let mut look = || {
        let entry = loader().map_err(|error| ("OpenXR loader", error))?;
        found.push(("OpenXR loader", Ok("installed".into())));
        let runtime = |error| ("OpenXR runtime", error);
        let instance = Runtime::start(&entry).map_err(runtime)?;
        let about = instance.properties().map_err(|error| runtime(anyhow!(error)))?;
        found.push((
            "OpenXR runtime",
            Ok(format!("{}, version {}", about.runtime_name, about.runtime_version)),
        ));
        let Runtime { instance, system } =
            Runtime::find_headset(instance).map_err(|error| ("Headset", error))?;
        found.push((
            "Headset",
            instance.system_properties(system).map(|about| about.system_name).map_err(Into::into),
        ));
        Ok(())
    };
    let missing = look().err().map(|(part, error)| (part, Err(error)));
    found.into_iter().chain(missing).collect()
}
