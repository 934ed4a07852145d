//! The game's own messages, but not its libraries': on standard error, and in play in a file too.

use std::backtrace::Backtrace;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::sync::Arc;

use tracing::Level;
use tracing_subscriber::filter::Targets;
use tracing_subscriber::fmt::layer;
use tracing_subscriber::prelude::*;

pub fn start(path: Option<&Path>) {
    let file = path.map(open).transpose();
    let level = std::env::var("AIRTIME_LOG").ok().and_then(|level| level.parse().ok());
    let ours = Targets::new().with_target("airtime", level.unwrap_or(Level::INFO));
    let plain = layer().with_writer(io::stderr).without_time().with_target(false).with_level(false);
    let kept = file
        .as_ref()
        .ok()
        .cloned()
        .flatten()
        .map(|file| layer().with_writer(file).with_target(false));
    tracing_subscriber::registry().with(plain).with(kept).with(ours).init();
    match (file, path) {
        (Ok(Some(file)), Some(path)) => report_crashes(file, path),
        (Err(error), Some(path)) => {
            tracing::warn!("Playing without a log: cannot write {}: {error}", path.display())
        }
        _ => {}
    }
}

/// The log of the run before is kept too, so that starting again does not wipe out a crash.
fn open(path: &Path) -> io::Result<Arc<File>> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    let _ = fs::rename(path, path.with_extension("previous.log"));
    let mut file = File::create(path)?;
    let (version, system) = (env!("CARGO_PKG_VERSION"), std::env::consts::OS);
    writeln!(file, "Airtime {version} on {system}")?;
    Ok(Arc::new(file))
}

fn report_crashes(file: Arc<File>, path: &Path) {
    let place = path.display().to_string();
    std::panic::set_hook(Box::new(move |panic| {
        // Nothing more can be done about a write that fails now.
        let _ = writeln!(&*file, "{panic}\n{}", Backtrace::force_capture());
        let _ = writeln!(
            io::stderr(),
            "Airtime has crashed: it {panic}\nThe log is in {place}. The next start brings back unsaved work."
        );
    }));
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_says_where_the_log_is_and_the_log_outlasts_a_restart() {
        // The test starts itself again, as the process that crashes.
        if let Some(path) = std::env::var_os("AIRTIME_CRASH_INTO") {
            start(Some(path.as_ref()));
            tracing::info!("all is well");
            panic!("on purpose");
        }
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("logs/airtime.log");
        for _ in 0..2 {
            let mut crasher = std::process::Command::new(std::env::current_exe().unwrap());
            let output = crasher
                .arg("a_crash_says_where")
                .env("AIRTIME_CRASH_INTO", &path)
                .output()
                .unwrap();
            assert!(
                String::from_utf8_lossy(&output.stderr)
                    .contains(&format!("The log is in {}", path.display()))
            );
        }
        let log = fs::read_to_string(path.with_extension("previous.log")).unwrap();
        assert!(
            log.contains("all is well") && log.contains("on purpose") && log.contains("log.rs")
        );
    }
}
