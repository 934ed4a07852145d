//! A private PulseAudio server, and a recording of what is played to its null sink.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Duration;

const RATE: usize = 48_000;

pub struct Recording {
    processes: [Child; 2],
    file: PathBuf,
}

impl Recording {
    /// The server's socket is `folder/pulse`.
    pub fn start(folder: &Path) -> Self {
        std::fs::create_dir(folder.join("home")).unwrap();
        let (socket, file) = (folder.join("pulse"), folder.join("recording.raw"));
        let server = Command::new("pulseaudio")
            .args([
                "-n",
                "--daemonize=no",
                "--use-pid-file=no",
                "--exit-idle-time=-1",
                "-L",
                "module-null-sink norewinds=1 rate=48000",
                "-L",
            ])
            .arg(format!(
                "module-native-protocol-unix auth-anonymous=1 socket={}",
                socket.display()
            ))
            .envs(
                ["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"]
                    .map(|name| (name, folder.join("home"))),
            )
            .stderr(Stdio::null())
            .spawn()
            .expect("PulseAudio is installed");
        let listening = (0..200).any(|_| {
            std::thread::sleep(Duration::from_millis(50));
            socket.exists()
        });
        let recorder = Command::new("parec")
            .args([
                "--device=null.monitor",
                "--format=float32le",
                "--channels=1",
                "--rate=48000",
                "--latency-msec=50",
            ])
            .arg(format!("--server=unix:{}", socket.display()))
            .stdout(File::create(&file).unwrap())
            .spawn()
            .expect("parec is installed");
        let recording = Self { processes: [recorder, server], file };
        assert!(listening, "PulseAudio did not start");
        recording
    }

    fn samples(&self) -> Vec<f32> {
        std::fs::read(&self.file)
            .unwrap()
            .as_chunks()
            .0
            .iter()
            .copied()
            .map(f32::from_le_bytes)
            .collect()
    }

    /// The root mean square of the last half second.
    pub fn loudness(&self) -> f32 {
        let squares: f32 =
            self.samples().iter().rev().take(RATE / 2).map(|sample| sample * sample).sum();
        (squares / (RATE / 2) as f32).sqrt()
    }

    pub fn peak(&self) -> f32 {
        self.samples().into_iter().map(f32::abs).fold(0.0, f32::max)
    }
}

impl Drop for Recording {
    fn drop(&mut self) {
        for process in &mut self.processes {
            let _ = process.kill().and_then(|()| process.wait());
        }
    }
}
