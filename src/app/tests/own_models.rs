//! The player's own models, from a file to the palette, the park and its saves.

use std::fs;
use std::path::{Path, PathBuf};

use super::tester::{Tester, assert_says, both};
use crate::assets::testing::TestModel;
use crate::math::Colour;

fn write_statue(folder: &Path) -> PathBuf {
    let path = folder.join("Statue.glb");
    fs::write(&path, TestModel::square("face").with_texture(&[Colour::WHITE], 1).to_glb()).unwrap();
    path
}

/// It has been dropped on a new park, and placed twice. Its file is gone.
fn with_two_statues() -> Tester {
    let mut tester = Tester::at_a_desk();
    tester.select(&["New"]);
    let elsewhere = tempfile::tempdir().unwrap();
    tester.game.open_dropped(&write_statue(elsewhere.path()));
    tester.settle();
    tester.select(&["park centre"]);
    tester.aim(0, tester.place("park centre").lerp(tester.place("start"), 0.5));
    tester.press();
    tester.release();
    assert_eq!(tester.statues(), 2);
    tester
}

impl Tester {
    fn statues(&self) -> usize {
        self.park().land.scenery.iter().filter(|prop| prop.kind.name == "Statue").count()
    }

    fn has_the_statues_mesh(&self) -> bool {
        let park = self.game.view().view.park;
        park.assets.find(&park.land().models[0].kind.model).is_some()
    }

    fn saved_file(&mut self) -> PathBuf {
        self.select(&["Save"]);
        self.folder.path().join("My park.ron")
    }
}

#[test]
fn one_in_the_saves_folder_is_chosen_under_load_and_placed() {
    for mut tester in both() {
        write_statue(tester.folder.path());
        tester.select(&["New", "Load", "Statue.glb (model)", "park centre"]);
        assert_eq!(tester.statues(), 1);
        assert!(tester.has_the_statues_mesh());
    }
}

#[test]
fn it_is_in_the_parks_file_once_however_often_it_is_placed() {
    let mut tester = with_two_statues();
    let text = fs::read_to_string(tester.saved_file()).unwrap();
    assert_eq!(text.matches(&*tester.park().land.models[0].data).count(), 1);
    let tester = tester.restarted();
    assert_eq!(tester.statues(), 2);
    assert!(tester.has_the_statues_mesh());
}

#[test]
fn autosaves_share_one_copy_of_it_which_comes_back_after_a_crash() {
    let mut tester = with_two_statues();
    for _ in 0..3 {
        tester.select(&["Turn more"]);
        tester.wait(70);
    }
    let data = tester.park().land.models[0].data.clone();
    let list = |folder: PathBuf| fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    let files = Vec::from_iter(
        list(tester.folder.path().join("autosave")).filter(|path| path.is_dir()).flat_map(list),
    );
    let has_it = |file: &&PathBuf| fs::read_to_string(file).unwrap().contains(&*data);
    assert!(files.len() > 3);
    assert_eq!(files.iter().filter(has_it).count(), 1);

    let mut tester = tester.after_a_crash();
    tester.select(&["Recover"]);
    assert_eq!(tester.park().land.models[0].data, data);
}

#[test]
fn a_damaged_one_is_a_placeholder_and_a_message_and_the_rest_opens() {
    let mut tester = with_two_statues();
    let path = tester.saved_file();
    let data = tester.park().land.models[0].data.clone();
    let text = fs::read_to_string(&path).unwrap();
    fs::write(
        tester.folder.path().join("Damaged.ron"),
        text.replace(&*data, &data.replacen('A', "!", 1)),
    )
    .unwrap();

    let mut tester = tester.restarted_with("Damaged.ron");
    assert_says(&tester.settle()["dialog"], "A model is damaged");
    assert_eq!(tester.statues(), 2);
    assert!(!tester.has_the_statues_mesh());

    tester.key(crate::input::Key::Escape);
    tester.game.open_dropped(&write_statue(tester.folder.path()));
    tester.settle();
    assert!(tester.has_the_statues_mesh(), "the same file mends it");
}

#[test]
fn a_model_that_is_dropped_during_a_ride_waits_for_its_end() {
    let mut tester = Tester::at_a_desk();
    tester.select(&["Ride"]);
    tester.game.open_dropped(&write_statue(tester.folder.path()));
    assert_says(&tester.settle()["notice"], "when you go back to building");
    tester.key(crate::input::Key::Escape);
    tester.settle();
    assert_eq!(tester.park().land.models.len(), 1);
}
