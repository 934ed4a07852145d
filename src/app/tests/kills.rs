//! A game in a process of its own plays, has its writes fail at random, and is killed.
//!
//! Each of its steps ends by naming the coaster with a rising number, so any copy of the park says
//! how far it had got. Nothing is mocked: writes fail by a limit on the size of the process's
//! files, which cuts them short as a full disk does.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::tester::start_game;
use crate::app::Game;
use crate::catalog::Catalog;
use crate::editor::{CoasterCommand, ToolKind};
use crate::formats::{Checksum, examples, park_file};
use crate::input::Action;
use crate::park::Park;
use crate::shaping::PieceKind;
use crate::storage::{ParkSource, SavesFolder, Shelf, StorageCommand};
use crate::ui::Dialog;

const SEEDS: u64 = 4;
const KILLS_A_SEED: u64 = 8;
const MOST_STEPS: u64 = 12;
const FOLDER_VARIABLE: &str = "AIRTIME_VICTIM_SAVES";
const LIFE_VARIABLE: &str = "AIRTIME_VICTIM_LIFE";

/// What the game last let its player believe was safe.
#[derive(Clone, Debug, Default)]
struct Promise {
    step: u64,
    work: String,
}

fn step_of(park: &Park) -> u64 {
    park.coasters[0].name.parse().unwrap_or(0)
}

/// Stands for all of a park but its name, which a rescue changes.
fn work_in(park: &Park) -> String {
    let joints = park.coasters.iter().flat_map(|coaster| coaster.track.joints());
    let text: String = joints.map(|joint| format!("{:?}{:?}", joint.pose, joint.piece)).collect();
    format!("{:?}", Checksum::of(text.as_bytes()))
}

#[test]
fn after_failed_writes_and_a_kill_all_that_was_not_warned_of_is_offered() {
    if let Some(saves) = std::env::var_os(FOLDER_VARIABLE) {
        play_until_killed(saves.as_ref(), std::env::var(LIFE_VARIABLE).unwrap().parse().unwrap());
    }
    let mut warnings = 0;
    for seed in 0..SEEDS {
        let saves = tempfile::tempdir().unwrap();
        let mut promise = Promise::default();
        for life in seed * KILLS_A_SEED..(seed + 1) * KILLS_A_SEED {
            for line in kill_a_game(saves.path(), life) {
                warnings += usize::from(line == "warned");
                if let ["safe", step, work] = line.split(' ').collect::<Vec<_>>()[..] {
                    promise = Promise { step: step.parse().unwrap(), work: work.into() };
                }
            }
            assert_is_kept(&promise, saves.path(), life);
        }
        assert!(promise.step > 0, "nothing was ever safe with seed {seed}");
    }
    assert!(warnings > 10, "only {warnings} steps met a failure");
}

/// Gives all that it printed.
fn kill_a_game(saves: &Path, life: u64) -> Vec<String> {
    let mut game = Command::new(std::env::current_exe().unwrap())
        .args(["--exact", std::thread::current().name().unwrap(), "--nocapture"])
        .env(FOLDER_VARIABLE, saves)
        .env(LIFE_VARIABLE, life.to_string())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut random = fastrand::Rng::with_seed(life);
    let mut steps_left = random.u64(1..=MOST_STEPS);
    let mut lines = Vec::new();
    for line in BufReader::new(game.stdout.take().unwrap()).lines().map(Result::unwrap) {
        if line == "step" && steps_left > 0 {
            steps_left -= 1;
            if steps_left == 0 {
                std::thread::sleep(Duration::from_micros(random.u64(..30_000)));
                game.kill().unwrap();
            }
        }
        lines.push(line);
    }
    let errors = game.wait_with_output().unwrap().stderr;
    assert_eq!(steps_left, 0, "it ended by itself: {}", String::from_utf8_lossy(&errors));
    lines
}

/// The next start, on a copy of the folder, has the promised work or later work: on offer, or in
/// a park under Load.
fn assert_is_kept(promise: &Promise, saves: &Path, life: u64) {
    let copy = tempfile::tempdir().unwrap();
    assert!(Command::new("cp").arg("-rT").args([saves, copy.path()]).status().unwrap().success());
    let mut parks = Vec::new();
    for source in SavesFolder::open(Some(copy.path().into())).unwrap().list(Shelf::Parks) {
        if let ParkSource::File(path) = source {
            parks.push(park_file::read(&path, Catalog::builtin()).expect("no park is ever torn"));
        }
    }
    let mut game = start_game(copy.path(), None);
    if let Some(Dialog::Recover(_)) = game.ui.dialogs.open() {
        ask(&mut game, Action::Confirm);
        parks.push(game.systems.document.design().clone());
    }
    let holds_it = |park: &Park| {
        step_of(park) > promise.step
            || (step_of(park) == promise.step && work_in(park) == promise.work)
    };
    let steps = Vec::from_iter(parks.iter().map(step_of));
    assert!(
        promise.step == 0 || parks.iter().any(holds_it),
        "{promise:?} is not in {steps:?}, life {life}"
    );
}

fn ask(game: &mut Game, command: impl Into<crate::ui::Command>) {
    game.command(command);
    game.wait_for_workers();
}

fn tell(line: &str) {
    writeln!(std::io::stdout(), "\n{line}").unwrap();
}

fn play_until_killed(saves: &Path, life: u64) -> ! {
    crate::platform::survive_failed_writes();
    let mut random = fastrand::Rng::with_seed(!life);
    let mut game = start_game(saves, None);
    if game.view().view.settings.last_park.is_none() && !game.ui.has_dialog() {
        ask(&mut game, StorageCommand::Load(ParkSource::Example(&examples::MEADOW_RUN)));
    }
    let mut step = life * 1000;
    loop {
        step += 1;
        tell("step");
        if random.u8(..3) == 0 {
            let most_bytes = [None, None, Some(0), Some(random.u64(..20_000))][random.usize(..4)];
            setrlimit(
                Resource::Fsize,
                Rlimit { current: most_bytes, ..getrlimit(Resource::Fsize) },
            )
            .unwrap();
        }
        answer_dialogs(&mut game, &mut random);
        do_something(&mut game, &mut random);
        answer_dialogs(&mut game, &mut random);
        ask(&mut game, CoasterCommand::Rename(step.to_string()));
        if random.u8(..5) == 0 {
            ask(&mut game, Action::Save);
        }
        game.idle(4.0);
        game.wait_for_workers();
        match game.view().autosave_failure {
            Some(_) => tell("warned"),
            None => tell(&format!("safe {step} {}", work_in(game.systems.document.design()))),
        }
    }
}

/// By Enter or Esc, neither of which ever discards work.
fn answer_dialogs(game: &mut Game, random: &mut fastrand::Rng) {
    while game.ui.has_dialog() {
        ask(game, if random.u8(..4) == 0 { Action::Cancel } else { Action::Confirm });
    }
}

fn do_something(game: &mut Game, random: &mut fastrand::Rng) {
    match random.u8(..8) {
        0 => ask(game, Action::NewPark),
        1 => ask(game, Action::SaveAs),
        _ => {
            ask(game, ToolKind::Piece(PieceKind::Straight));
            ask(game, Action::Build);
        }
    }
}
