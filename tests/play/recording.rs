//! A private PulseAudio server, and a recording of what is played to its null sink.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

const SAMPLES_PER_SECOND: usize = 48_000;
/// How long the server may take to start.
const PATIENCE: Duration = Duration::from_secs(10);

/// Dropping it ends the server.
pub struct Recording {
    _recorder: Process,
    _server: Process,
    file: PathBuf,
}

impl Recording {
    /// The server's socket is `folder/pulse`.
    pub fn start(folder: &Path) -> Self {
        let socket = folder.join("pulse");
        let server = start_server(&folder.join("home"), &socket);
        let file = folder.join("recording.raw");
        Self { _recorder: start_recorder(&socket, &file), _server: server, file }
    }

    /// The root mean square of the last half second.
    pub fn loudness(&self) -> f32 {
        let count = SAMPLES_PER_SECOND / 2;
        let latest = self.samples().into_iter().rev().take(count);
        let sum_of_squares: f32 = latest.map(|sample| sample * sample).sum();
        (sum_of_squares / count as f32).sqrt()
    }

    pub fn peak(&self) -> f32 {
        self.samples().into_iter().map(f32::abs).fold(0.0, f32::max)
    }

    fn samples(&self) -> Vec<f32> {
        let bytes = fs::read(&self.file).unwrap();
        let (whole_samples, _) = bytes.as_chunks();
        whole_samples.iter().copied().map(f32::from_le_bytes).collect()
    }
}

/// A child process that is killed when this is dropped.
struct Process(Child);

impl Drop for Process {
    fn drop(&mut self) {
        // It may have ended already.
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

fn start_server(home: &Path, socket: &Path) -> Process {
    fs::create_dir(home).unwrap();
    let mut command = Command::new("pulseaudio");
    command
        .args(["-n", "--daemonize=no", "--use-pid-file=no", "--exit-idle-time=-1"])
        .arg("-L")
        .arg(format!("module-null-sink norewinds=1 rate={SAMPLES_PER_SECOND}"))
        .arg("-L")
        .arg(format!("module-native-protocol-unix auth-anonymous=1 socket={}", socket.display()))
        .env("HOME", home)
        .env("XDG_RUNTIME_DIR", home)
        .env("XDG_CONFIG_HOME", home)
        .stderr(Stdio::null());
    let server = Process(command.spawn().expect("PulseAudio is installed"));

    let began = Instant::now();
    while !socket.exists() {
        assert!(began.elapsed() < PATIENCE, "PulseAudio did not start");
        std::thread::sleep(Duration::from_millis(50));
    }
    server
}

fn start_recorder(socket: &Path, file: &Path) -> Process {
    let mut command = Command::new("parec");
    command
        .args(["--device=null.monitor", "--format=float32le", "--channels=1", "--latency-msec=50"])
        .arg(format!("--rate={SAMPLES_PER_SECOND}"))
        .arg(format!("--server=unix:{}", socket.display()))
        .stdout(File::create(file).unwrap());
    Process(command.spawn().expect("parec is installed"))
}
