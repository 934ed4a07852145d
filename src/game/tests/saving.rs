use std::fs;

use egui::Key;

use super::*;

fn save_as(player: &mut Player, name: &str) -> Value {
    player.select(&["Save as"]);
    player.mouse.keys.push(egui::Event::Text(name.into()));
    player.key(Key::Enter, false)
}

#[test]
fn unfinished_track_is_saved_and_found_again() {
    let mut player = Player::at_a_desk();
    player.build(&["Hill up", "Twist left"]);
    assert_eq!(player.key(Key::S, true)["unsaved"], false);
    let park = player.game.document.park().clone();
    assert_eq!(*player.restarted().game.document.park(), park);
}

#[test]
fn leaving_unsaved_work_asks_first() {
    let mut player = Player::at_a_desk();
    player.build(&["Straight"]);
    assert_eq!(player.select(&["New", "Cancel"])["pieces"], 2);
    assert_eq!(player.select(&["New", "Save"])["pieces"], 1);
    assert_eq!(player.select(&["Load", "My park"])["pieces"], 2);

    player.select(&["Erase", "piece 1", "Quit"]);
    assert!(!player.game.is_over());
    player.select(&["Don't save"]);
    assert!(player.game.is_over());
    assert_eq!(player.restarted().settle()["pieces"], 2);
}

#[test]
fn another_park_is_replaced_only_after_asking() {
    let mut player = Player::at_a_desk();
    save_as(&mut player, "One");
    let path = player.folder.path().join("One.ron");
    let text = fs::read_to_string(&path).unwrap();
    player.select(&["New"]);
    save_as(&mut player, "One");
    assert_eq!(fs::read_to_string(&path).unwrap(), text);
    player.select(&["Replace"]);
    assert_ne!(fs::read_to_string(&path).unwrap(), text);
}

#[test]
fn a_broken_file_gives_its_place_and_the_open_park_stays() {
    let mut player = Player::at_a_desk();
    fs::write(player.folder.path().join("Bad.ron"), "(\n  version: 1,\n  name: 7,").unwrap();
    player.build(&["Straight"]);
    let state = player.select(&["Load", "Bad"]);
    assert!(state["error"].as_str().unwrap().contains("Bad.ron, line 3, column "), "{state}");
    assert_eq!(player.select(&["OK"])["pieces"], 2);
}

#[test]
fn a_save_that_fails_says_so_and_the_work_stays_unsaved() {
    let mut player = Player::at_a_desk();
    save_as(&mut player, "One");
    let path = player.folder.path().join("One.ron");
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    let state = player.select(&["Erase", "piece 5", "Quit", "Save"]);
    assert!(state["error"].as_str().unwrap().contains("cannot write") && state["unsaved"] == true);
    assert!(!player.game.is_over());
}

#[test]
fn a_missing_last_park_or_broken_settings_do_not_stop_the_game_or_get_overwritten() {
    let mut player = Player::at_a_desk();
    save_as(&mut player, "Gone");
    fs::remove_file(player.folder.path().join("Gone.ron")).unwrap();
    let mut player = player.restarted();
    assert!(player.settle()["error"].as_str().unwrap().contains("Gone.ron"));

    let settings = player.folder.path().join("config/settings.ron");
    fs::write(&settings, "(version: 9)").unwrap();
    let mut player = player.restarted();
    assert!(player.settle()["error"].as_str().unwrap().contains("newer Airtime"));
    player.select(&["OK", "Save"]);
    assert_eq!(fs::read_to_string(settings).unwrap(), "(version: 9)");
}

#[test]
fn after_a_crash_the_work_is_offered_back_once_and_the_last_few_autosaves_are_kept() {
    let mut player = Player::at_a_desk();
    player.select(&["New", "Straight"]);
    for _ in 0..7 {
        player.key(Key::Enter, false);
        player.wait(4);
    }
    let crashed = |Player { game, folder, .. }| {
        drop(game);
        Player::new(folder, None)
    };
    let (work, mut player) = (player.track(), crashed(player));
    assert_eq!(fs::read_dir(player.folder.path().join("autosave")).unwrap().count(), 5 + 1);
    assert!(player.select(&["Recover"])["unsaved"] == true && player.track() == work);
    let mut player = crashed(player);
    player.select(&["Not now"]);
    let mut player = crashed(player);
    player.select(&["Load", "My park (unsaved)"]);
    assert!(player.track() == work);
    assert_eq!(player.select(&["Load", "My park (autosave)"])["unsaved"], true);
}

#[test]
fn an_export_says_where_it_is_and_imports_by_dropping_or_from_the_load_panel() {
    let mut player = Player::at_a_desk();
    let length = player.select(&["Export", "Track CSV", "OK"])["length"].as_f64().unwrap();
    let exported = player.folder.path().join("exports/Red Kite.csv");
    player.game.open_dropped(&exported);
    player.settle();
    let state = player.select(&["OK"]);
    assert!(
        state["park"] == "Red Kite"
            && state["completes"] == true
            && (state["length"].as_f64().unwrap() - length).abs() < 0.1
    );
    fs::copy(exported, player.folder.path().join("Copy.csv")).unwrap();
    assert_eq!(player.select(&["Load", "Copy.csv (import)", "OK"])["park"], "Copy");
}

#[test]
fn starting_with_a_track_file_does_not_forget_the_last_park() {
    let mut player = Player::at_a_desk();
    save_as(&mut player, "One");
    player.select(&["Export", "Track CSV", "OK"]);
    let Player { game, folder, .. } = player;
    drop(game);
    let library = crate::formats::Library::open(Some(folder.path().into())).unwrap();
    drop(Game::start(library, Some(&folder.path().join("exports/Red Kite.csv"))).unwrap());
    assert_eq!(Player::new(folder, None).settle()["park"], "One");
}
