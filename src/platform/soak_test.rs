//! Half an hour of random play, watched for leaks.

use std::collections::BTreeSet;
use std::process::Command;
use std::rc::Rc;
use std::sync::atomic::Ordering;

use ash::vk;

use super::meters::HELD;
use crate::formats::Library;
use crate::game::Game;
use crate::game::monkey::Monkey;
use crate::gpu::{Delivery, Gpu, Image, Renderer};
use crate::scene::{Eye, Quality};

const FRAME_SECONDS: f64 = 0.1;
const ROUNDS: usize = 6;
const FRAMES_A_ROUND: usize = 3000;
const FORMAT: vk::Format = vk::Format::R8G8B8A8_SRGB;

#[test]
fn thirty_minutes_of_random_input_give_no_panic_and_no_growth() {
    // The test starts itself again, so that no other test's memory is counted.
    let Ok(seed) = std::env::var("AIRTIME_SOAK_SEED") else {
        let alone = Command::new(std::env::current_exe().unwrap())
            .arg("thirty_minutes")
            .env("AIRTIME_SOAK_SEED", "1")
            .output()
            .unwrap();
        let out = String::from_utf8_lossy(&alone.stdout);
        return assert!(alone.status.success() && out.contains("1 passed"), "{out}");
    };
    let (folder, gpu) = (tempfile::tempdir().unwrap(), Gpu::open(None).unwrap());
    let mut game = Game::start(Library::open(Some(folder.path().into())).unwrap(), None).unwrap();
    let target = Image::target(&gpu, FORMAT, vk::Extent2D { width: 16, height: 16 }, 1).unwrap();
    let mut renderer = Renderer::new(&gpu, FORMAT, 1, Quality::Low).unwrap();
    let mut draw = |game: &mut Game| {
        renderer.render(game.scene(), &[Eye::flat(1.0)], &target, Delivery::Nowhere).unwrap()
    };
    let (mut monkey, mut modes, mut held) =
        (Monkey::new(seed.parse().unwrap()), BTreeSet::new(), Vec::new());
    for _ in 0..ROUNDS {
        for frame in 0..FRAMES_A_ROUND {
            monkey.play(&mut game, frame < FRAMES_A_ROUND / 2, FRAME_SECONDS);
            std::hint::black_box((game.soundscape(), game.scene()));
            if frame % 10 == 0 {
                let state = game.probe();
                modes.extend(
                    ["ride", "walk", "outing", "shape"]
                        .into_iter()
                        .filter(|&mode| !state[mode].is_null()),
                );
            }
            if frame % 150 == 0 {
                draw(&mut game);
            }
        }
        // Undo rightly keeps every step, so memory is compared with the same park just opened.
        Monkey::start_again(&mut game);
        let _ = [(); 2].map(|()| draw(&mut game));
        // Every Vulkan object holds the GPU.
        held.push((HELD.load(Ordering::Relaxed) >> 20, Rc::strong_count(&gpu)));
    }
    println!("megabytes and GPU objects: {held:?}");
    assert_eq!(modes.len(), 4, "{modes:?}");
    assert!(held.iter().all(|(_, objects)| *objects == held[0].1));
    let most =
        |rounds: &[(usize, usize)]| rounds.iter().map(|(megabytes, _)| *megabytes).max().unwrap();
    assert!(most(&held[ROUNDS / 2..]) <= most(&held[..ROUNDS / 2]) + 4);
}
