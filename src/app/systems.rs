//! The parts of the game behind the interface, and the views that they are given of each other.

use std::sync::Arc;

use glam::DVec3;

use crate::document::{CompiledPark, Document};
use crate::editor::{EditView, Editor, Surroundings};
use crate::formats::Colouring;
use crate::input::{Bindings, Input};
use crate::player::{Player, PlayerContext, Rig, Stage};
use crate::present::Fireworks;
use crate::sim::{Attention, Simulation, Tempo, WorldCommand};
use crate::storage::{SettingChange, Storage};
use crate::ui::GameView;

/// The gulls and the wrecks do the same in every game.
const WORLD_SEED: u64 = 1;

/// What the world was last told about its guests, and the show for a star that they have given.
#[derive(Default)]
pub struct Audience {
    pub has_open_gates: bool,
    pub attention: Attention,
    pub fireworks: Option<Fireworks>,
}

pub struct Systems {
    pub storage: Storage,
    pub document: Document,
    pub editor: Editor,
    pub simulation: Simulation,
    pub player: Player,
    pub input: Input,
    pub audience: Audience,
    /// The one that the player has chosen, which holds while they build.
    pub tempo: Tempo,
}

impl Systems {
    pub fn new(storage: Storage, park: Arc<CompiledPark>) -> Self {
        let input = Input::new(Bindings::with_keys(&storage.settings().keys));
        Self {
            storage,
            editor: Editor::new(&park),
            player: Player::new(Rig::desktop(), &park),
            simulation: Simulation::start(Arc::clone(&park), WORLD_SEED),
            document: Document::new(park),
            audience: Audience::default(),
            tempo: Tempo::Normal,
            input,
        }
    }

    /// Starts afresh in the park that has just replaced the document's.
    pub fn enter_park(&mut self) {
        let park = self.document.compiled();
        self.editor = Editor::new(park);
        self.player.enter(park);
        self.audience = Audience::default();
        self.tempo = Tempo::Normal;
        if matches!(self.storage.settings().colouring, Colouring::Delight | Colouring::Discomfort) {
            self.storage.change_setting(SettingChange::Colouring(Colouring::Paint));
        }
        self.simulation.send(WorldCommand::Open(Arc::clone(park)));
    }

    /// Where the player's room is in the park.
    pub fn stage(&self) -> Stage {
        self.player.stage(self.document.compiled().ground())
    }

    fn eye(&self) -> DVec3 {
        self.player.eye(self.document.compiled().ground())
    }

    pub fn edit_view(&self) -> EditView<'_> {
        self.editor.view(
            self.document.compiled(),
            self.storage.settings(),
            self.eye(),
            self.simulation.view(),
        )
    }

    pub fn view(&self) -> GameView<'_> {
        GameView {
            editor: &self.editor,
            view: self.edit_view(),
            history: self.document.history(),
            catalog: self.storage.catalog(),
            player: &self.player,
            input: &self.input,
            tempo: self.tempo,
            has_unsaved: self.storage.has_unsaved(&self.document),
            is_editor_working: self.editor.is_working(&self.document),
            is_storage_busy: self.storage.is_busy(),
            autosave_failure: self.storage.autosave_failure(),
        }
    }

    /// Whether every edit so far has been made and is shown.
    pub fn is_settled(&self) -> bool {
        self.editor.is_settled(&self.document)
    }

    pub fn with_editor<T>(&mut self, work: impl FnOnce(&mut Editor, &mut Surroundings) -> T) -> T {
        let eye = self.eye();
        let mut surroundings = Surroundings {
            document: &mut self.document,
            settings: self.storage.settings(),
            eye,
            world: self.simulation.view(),
        };
        work(&mut self.editor, &mut surroundings)
    }

    pub fn with_player(&mut self, work: impl FnOnce(&mut Player, &mut PlayerContext)) {
        let mut context = PlayerContext {
            park: self.document.compiled(),
            simulation: &mut self.simulation,
            comfort: self.storage.settings().comfort,
        };
        work(&mut self.player, &mut context);
    }
}
