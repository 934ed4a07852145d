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

/// Logs to standard error alone.
pub fn start_on_stderr() {
    install_subscriber(None);
}

/// Logs to standard error and to the file at `path`, which also gets the backtrace of a crash.
pub fn start_with_file(path: &Path) {
    match create_log_file(path) {
        Ok(file) => {
            let file = Arc::new(file);
            install_subscriber(Some(Arc::clone(&file)));
            install_panic_hook(file, path);
        }
        Err(error) => {
            install_subscriber(None);
            tracing::warn!("Playing without a log: cannot write {}: {error}", path.display());
        }
    }
}

/// A game that was started by a double click on Windows has nowhere to print an error.
pub fn show_if_unseen(#[cfg_attr(not(windows), expect(unused_variables))] text: &str) {
    #[cfg(windows)]
    crate::platform::console::show_unseen_error(text);
}

fn install_subscriber(file: Option<Arc<File>>) {
    let asked_level = std::env::var("AIRTIME_LOG").ok().and_then(|level| level.parse().ok());
    let filter = Targets::new().with_target("airtime", asked_level.unwrap_or(Level::INFO));
    let to_stderr =
        layer().with_writer(io::stderr).without_time().with_target(false).with_level(false);
    let to_file = file.map(|file| layer().with_writer(file).with_target(false));
    tracing_subscriber::registry().with(to_stderr).with(to_file).with(filter).init();
}

/// The log of the run before is kept too, so that starting again does not wipe out a crash.
fn create_log_file(path: &Path) -> io::Result<File> {
    fs::create_dir_all(path.parent().unwrap_or(path))?;
    // The first run has no log to keep.
    let _ = fs::rename(path, path.with_extension("previous.log"));
    let mut file = File::create(path)?;
    writeln!(file, "Airtime {} on {}", env!("CARGO_PKG_VERSION"), std::env::consts::OS)?;
    Ok(file)
}

/// What a player needs to know.
pub fn after_a_crash(log: &Path) -> String {
    format!("The log is in {}. The next start brings back unsaved work.", log.display())
}

fn install_panic_hook(file: Arc<File>, path: &Path) {
    let advice = after_a_crash(path);
    std::panic::set_hook(Box::new(move |panic| {
        // Nothing more can be done about a write that fails now.
        let _ = writeln!(&*file, "{panic}\n{}", Backtrace::force_capture());
        let _ = writeln!(io::stderr(), "Airtime has crashed: it {panic}\n{advice}");
    }));
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    const LOG_PATH_VARIABLE: &str = "AIRTIME_CRASH_INTO";

    /// Runs the calling test again in a process that logs to `path` and then crashes, and gives
    /// that process's standard error. In that process, this call is the crash.
    fn crash_logging_to(path: &Path) -> String {
        if let Some(path) = std::env::var_os(LOG_PATH_VARIABLE) {
            start_with_file(path.as_ref());
            tracing::info!("all is well");
            panic!("on purpose");
        }
        let test = std::thread::current();
        let output = Command::new(std::env::current_exe().unwrap())
            .args(["--exact", test.name().unwrap()])
            .env(LOG_PATH_VARIABLE, path)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stderr).into_owned()
    }

    #[test]
    fn a_crash_says_where_the_log_is() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("logs/airtime.log");
        let errors = crash_logging_to(&path);
        assert!(errors.contains(&format!("The log is in {}", path.display())), "{errors}");
    }

    #[test]
    fn the_log_of_a_crash_outlasts_a_restart() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("logs/airtime.log");
        crash_logging_to(&path);
        crash_logging_to(&path);
        let log = fs::read_to_string(path.with_extension("previous.log")).unwrap();
        assert!(log.contains("all is well"), "{log}");
        assert!(log.contains("on purpose"), "{log}");
        assert!(log.contains("log.rs"), "{log}");
    }
}
