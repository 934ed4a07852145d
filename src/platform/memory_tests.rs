//! What long play leaves on the heap.

use std::collections::BTreeSet;
use std::hint::black_box;
use std::process::Command;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use ash::vk;
use glam::DVec2;

use super::meters::HEAP_BYTES;
use crate::app::Game;
use crate::app::random_player::RandomPlayer;
use crate::catalog::Catalog;
use crate::formats::park_file;
use crate::gpu::{Delivery, Gpu, Image, Renderer};
use crate::park::land::{Brush, Prop};
use crate::park::{History, Park};
use crate::scene::{Eye, Quality};
use crate::storage::SavesFolder;

const FRAME_SECONDS: f64 = 0.1;
const ROUNDS: usize = 6;
const FRAMES_A_ROUND: usize = 3000;
const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;
/// Keys of the probe, each of which must come up.
const ACTIVITIES: [&str; 6] = ["ride", "walk", "drive", "shape", "guests", "cash"];
const FRAMES_A_TOOL: usize = 60;
/// Both frames in flight take a park in, and then each lets go of the buffers that it retired.
const SETTLING_FRAMES: usize = 4;

/// The test starts itself again, so that no other test's memory is counted.
fn run_alone() {
    let mut alone = Command::new(std::env::current_exe().unwrap());
    alone.args(["--exact", std::thread::current().name().unwrap()]);
    let output = alone.env("AIRTIME_SOAK_SEED", "1").output().unwrap();
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(output.status.success(), "{report}");
    assert!(report.contains("1 passed"), "{report}");
}

fn assert_survives_saving(park: &Park) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("park.ron");
    park_file::write(park, &path).unwrap();
    assert!(park_file::read(&path, Catalog::builtin()).unwrap() == *park);
}

#[test]
fn undo_stays_within_128_megabytes_however_long_the_play() {
    if std::env::var_os("AIRTIME_SOAK_SEED").is_none() {
        return run_alone();
    }
    let oak = Catalog::builtin().scenery.stock("oak");
    let mut history = History::new(Park::new("Long"));
    let before = HEAP_BYTES.load(Ordering::Relaxed);
    for step in 0..5000 {
        let place = DVec2::new(f64::from(step % 70), f64::from(step / 70)) * 4.0;
        let change = |park: &mut Park| {
            park.land.scenery.add(Prop::new(oak.clone(), place, 0.0, 1.0));
            park.land.terrain = park.land.terrain.brushed(Brush::Raise, place, 6.0, 0.1, 0.0);
        };
        history.edit(change).unwrap();
    }
    let megabytes = (HEAP_BYTES.load(Ordering::Relaxed) - before) >> 20;
    // The present park's own growth is on the heap too.
    assert!((120..=130).contains(&megabytes), "{megabytes}");
}

#[test]
fn thirty_minutes_of_random_input_give_no_panic_and_no_growth() {
    let Ok(seed) = std::env::var("AIRTIME_SOAK_SEED") else { return run_alone() };
    let folder = tempfile::tempdir().unwrap();
    let mut game =
        Game::start(SavesFolder::open(Some(folder.path().into())).unwrap(), None).unwrap();
    let gpu = Gpu::open(None).unwrap();
    let target = Image::target(&gpu, FORMAT, vk::Extent2D { width: 16, height: 16 }, 1).unwrap();
    let mut renderer = Renderer::new(&gpu, FORMAT, 1, Quality::Low).unwrap();
    let mut draw = |game: &mut Game| {
        renderer.render(game.scene(), &[Eye::flat(1.0)], &target, Delivery::Nowhere).unwrap();
    };

    let mut player = RandomPlayer::new(seed.parse().unwrap());
    let mut seen = BTreeSet::new();
    let mut megabytes = Vec::new();
    let mut gpu_objects = BTreeSet::new();
    for round in 0..ROUNDS {
        if round % 3 == 1 {
            player.open_any_challenge(&mut game);
        }
        for frame in 0..FRAMES_A_ROUND {
            if frame % FRAMES_A_TOOL == 0 && round % 2 == 1 {
                player.take_any_tool(&mut game);
            }
            player.play(&mut game, frame < FRAMES_A_ROUND / 2, FRAME_SECONDS);
            black_box((game.soundscape(), game.scene()));
            if frame % 10 == 0 {
                let probe = game.probe();
                seen.extend(ACTIVITIES.into_iter().filter(|&key| !probe[key].is_null()));
            }
            if frame % 150 == 0 {
                draw(&mut game);
                assert_survives_saving(&game.view().view.park.design);
            }
        }
        // Undo rightly grows, so memory is compared with the same park just opened.
        RandomPlayer::start_again(&mut game);
        for _ in 0..SETTLING_FRAMES {
            draw(&mut game);
        }
        megabytes.push(HEAP_BYTES.load(Ordering::Relaxed) >> 20);
        // Every Vulkan object holds the GPU.
        gpu_objects.insert(Rc::strong_count(&gpu));
    }

    assert_eq!(seen, BTreeSet::from(ACTIVITIES));
    assert_eq!(gpu_objects.len(), 1, "{gpu_objects:?}");
    let (early, late) = megabytes.split_at(ROUNDS / 2);
    // Caches come and go, but a leak raises the least.
    assert!(*late.iter().min().unwrap() <= early.iter().min().unwrap() + 4, "{megabytes:?}");
}
