//! The panels, the dialogs and the tutorial. They read the game through a [`GameView`], and change
//! it only by giving [`Command`]s.

mod answers;
mod button;
mod canvas_input;
mod command;
mod dialog;
mod dialog_stack;
mod form;
mod frame_stats;
mod galleys;
mod game_view;
mod handling;
mod hint;
mod icons;
mod line_picture;
mod notices;
mod paint;
mod palette;
mod panel;
mod panels;
mod pointers;
mod polyline;
mod radial;
mod room;
mod screen;
mod sheets;
mod shortcuts;
mod staleness;
mod state;
mod tabs;
mod text_field;
mod theme;
mod thumbnails;
mod toolbar;
mod turns;
mod tutorial;

use std::sync::Arc;

use glam::DVec3;

use self::canvas_input::CanvasInput;
pub use self::command::{Command, UiCommand};
pub use self::dialog::Dialog;
use self::dialog::{Entry, EntryPurpose};
use self::dialog_stack::DialogStack;
use self::form::Help;
use self::frame_stats::FrameStats;
pub use self::frame_stats::FrameTimes;
pub use self::game_view::GameView;
use self::handling::Handling;
use self::hint::ToolTip;
pub use self::hint::hand_labels;
use self::notices::Notice;
use self::panel::Panel;
use self::sheets::Sheets;
use self::state::UiState;
use self::tabs::{DrawingView, SceneryShelf, Tabs};
use self::tutorial::{Tutorial, TutorialStep};
use crate::editor::ToolKind;
use crate::input::{Action, Grasp, Hands};
use crate::math::Pose;
use crate::present::{Demonstration, Miniature, PlacedMiniature};
use crate::scene::Canvas;
use crate::sim::Digest;
use crate::storage::{SettingChange, StorageCommand};

/// The mouse rests on a button for this long before its tool tip shows.
const TOOL_TIP_SECONDS: f64 = 0.35;

#[derive(Default)]
pub struct Ui {
    sheets: Sheets,
    canvas_input: CanvasInput,
    handling: Handling,
    pub dialogs: DialogStack,
    tabs: Tabs,
    search: String,
    digest: Option<Arc<Digest>>,
    /// Whether a player in a headset has asked for the building panels.
    has_opened_panels: bool,
    notice: Option<Notice>,
    /// The button that the mouse is resting on, and for how long it has been.
    resting_on: Option<(Help, f64)>,
    pub frame_stats: FrameStats,
    pub tutorial: Tutorial,
}

impl Ui {
    pub fn new() -> Self {
        line_picture::prepare_elements();
        Self::default()
    }

    /// `None` for an action that means nothing just now.
    pub fn command_for(&self, action: Action, game: &GameView) -> Option<Command> {
        shortcuts::command_for(action, game, self.dialogs.open())
    }

    /// Whether a figure is being typed on its own panel.
    pub fn is_typing_in_place(&self) -> bool {
        let is_a_number = matches!(
            self.dialogs.open(),
            Some(Dialog::Entry(Entry { purpose: EntryPurpose::Number(_), .. }))
        );
        is_a_number && self.canvas_input.screen.is_some()
    }

    pub fn has_dialog(&self) -> bool {
        self.dialogs.open().is_some()
    }

    /// The text of the tool tip that shows.
    pub fn tool_tip(&self, game: &GameView) -> Option<ToolTip> {
        let (help, seconds) = self.resting_on.as_ref()?;
        ToolTip::of(help, game).filter(|_| *seconds >= TOOL_TIP_SECONDS)
    }

    /// The ends of the drawing board's tape.
    #[cfg(test)]
    pub fn tape(&self) -> Option<[glam::DVec2; 2]> {
        self.tabs.drawing?.tape
    }

    /// The share of the window that the panels cover.
    #[cfg(test)]
    pub fn share_of_window(&self) -> f32 {
        let covered: f32 = self.sheets.rects().values().flatten().map(egui::Rect::area).sum();
        self.canvas_input.screen.map_or(0.0, |screen| covered / screen.size.element_product())
    }

    pub fn hint(&self, game: &GameView) -> String {
        hint::hint(game, self.sheets.help())
    }

    /// Whether the building panels show. In a headset they also stand aside for a drag.
    pub fn shows_panels(&self, game: &GameView) -> bool {
        let is_wanted = self.has_opened_panels && game.editor.grasp() != Grasp::Dragging;
        game.is_building() && (is_wanted || !game.is_headset())
    }

    /// The way that a headset's building panels face, while they are open.
    pub fn front_of_panels(&self) -> Option<Pose> {
        self.handling.room.front.filter(|_| self.has_opened_panels)
    }

    /// The models that stand on the palette, while it shows.
    pub fn miniatures(&self) -> impl Iterator<Item = PlacedMiniature> {
        let room_from_canvas = self.handling.room.stage_from_canvas(Panel::Palette);
        palette::items(self.has_opened_panels)
            .iter()
            .zip(self.sheets.middles(Panel::Palette))
            .filter_map(move |(item, middle)| {
                let room_from_model = room_from_canvas? * palette::canvas_from_model(middle);
                Some(PlacedMiniature { model: item.model, room_from_model })
            })
    }

    /// Where in the room one of them stands.
    pub fn palette_model(&self, model: Miniature) -> Option<DVec3> {
        let placed = self.miniatures().find(|placed| placed.model == model)?;
        Some(placed.room_from_model.translation)
    }

    /// What the tutorial's ghost hand is showing.
    pub fn demonstration(&self, game: &GameView) -> Option<Demonstration> {
        let ride_button = self.palette_model(Miniature::Car);
        self.tutorial.demonstration(game, ride_button).filter(|_| !self.has_dialog())
    }

    /// The corners of each panel that shows in a headset.
    #[cfg(test)]
    pub fn outlines(&self) -> impl Iterator<Item = [DVec3; 4]> {
        self.handling.room.outlines()
    }

    /// Has every panel laid out again, for when anything may have changed.
    pub fn refresh(&mut self) {
        self.sheets.refresh();
    }

    /// The distance on the route that is pointed at on the graph.
    pub fn graph_pointer(&self) -> Option<f64> {
        self.sheets.graph_pointer()
    }

    /// How far each hand's pointer goes before it meets a panel.
    pub fn panel_reaches(&self, hands: &Hands) -> [Option<f64>; 2] {
        self.handling.reaches(hands)
    }

    /// Each button's name and middle: a pixel on the desktop, and a point of the room in a headset.
    pub fn button_places(&self) -> impl Iterator<Item = (&str, DVec3)> {
        self.sheets.buttons().filter_map(|button| {
            let point = DVec3::new(button.middle.x.into(), button.middle.y.into(), 0.0);
            let place = match self.canvas_input.screen {
                Some(screen) => point * f64::from(screen.pixels_a_point),
                None => self.handling.room.stage_from_canvas(button.panel)?.transform_point3(point),
            };
            Some((button.name.as_str(), place))
        })
    }

    /// Paints the panels on `canvas`, and gives what their buttons were asked for.
    pub fn run(&mut self, seconds: f64, game: &GameView, canvas: &mut Canvas) -> Vec<Command> {
        self.notice.take_if(|notice| {
            notice.seconds_left -= seconds;
            notice.seconds_left <= 0.0
        });
        let rests = self.canvas_input.screen.is_some() && !self.sheets.is_where_it_pressed();
        self.resting_on = match (self.sheets.help().filter(|_| rests), self.resting_on.take()) {
            (Some(help), Some((last, rested))) if *help == last => Some((last, rested + seconds)),
            (help, _) => help.map(|help| (help.clone(), 0.0)),
        };
        if self.sheets.help().is_none_or(|help| help.text != panels::THOUGHT_HELP) {
            self.digest = game.view.world.crowd().map(|crowd| Arc::clone(&crowd.digest));
        }
        let radial = self.handling.radial.as_ref();
        let state = UiState {
            game: *game,
            dialog: self.dialogs.open(),
            highlight: self.dialogs.highlight(),
            tabs: self.tabs,
            search: &self.search,
            digest: self.digest.as_deref(),
            hint: self.hint(game),
            notice: self.notice.as_ref().map(|notice| notice.text.as_str()),
            offers_undo: self.notice.as_ref().is_some_and(|notice| notice.offers_undo),
            tool_tip: self.tool_tip(game),
            input: self.canvas_input,
            labels: if radial.is_some() { [None, None] } else { hand_labels(game) },
            radial,
            frame_stats: &self.frame_stats,
            tutorial: self.tutorial.step(),
            shows_panels: self.shows_panels(game),
            shows_palette: self.handling.palette.side.is_some(),
        };
        let commands = self.sheets.lay_out(seconds, &self.canvas_input, &state, canvas);
        self.handling.room.rects = self.sheets.rects();
        match self.canvas_input.screen {
            Some(screen) => self.sheets.draw_on_screen(screen, canvas),
            None => self.sheets.draw_in_room(
                &self.handling.room,
                game.player.rig.head().position,
                canvas,
            ),
        }
        commands
    }

    /// Gives what the rest of the game must do for it.
    pub fn apply(&mut self, command: UiCommand, game: &GameView) -> Vec<Command> {
        match command {
            UiCommand::Dialog(command) => {
                let answer = self.dialogs.apply(command);
                return Vec::from_iter(answer.and_then(|answer| self.act_on(answer, game)));
            }
            UiCommand::NameKey(press) => return Vec::from_iter(self.name_key(press, game)),
            UiCommand::Tabs(tabs) | UiCommand::Adjust(tabs) => self.tabs = tabs,
            UiCommand::ToggleDrawing(projection) => {
                let is_showing =
                    self.tabs.drawing.is_some_and(|view| view.projection == projection);
                self.tabs.drawing = (!is_showing).then(|| DrawingView::new(projection));
            }
            UiCommand::ShowScenery(shelf) => self.show_scenery(shelf),
            UiCommand::StartTutorial => {
                self.tabs = Tabs::default();
                self.has_opened_panels = false;
                self.tutorial.go_to(TutorialStep::Starting, game);
                return vec![SettingChange::Tutored.into(), StorageCommand::New.into()];
            }
            UiCommand::EndTutorial => {
                self.tutorial.end();
                if game.is_headset() {
                    self.notify(
                        "Look at your other hand. Panels, on its palette, has all the rest.",
                    );
                }
                return vec![SettingChange::Tutored.into()];
            }
            UiCommand::ArrangePanels => {
                self.handling.room.arrange(&game.player.rig.head(), Panel::all())
            }
            UiCommand::TakeElements => {
                return vec![ToolKind::Elements.into(), UiCommand::BringPanels.into()];
            }
            UiCommand::BringPanels => {
                self.has_opened_panels = true;
                return vec![UiCommand::ArrangePanels.into()];
            }
            // The player is looking at the palette, and not ahead.
            UiCommand::TogglePanels => {
                self.has_opened_panels = !self.has_opened_panels;
                self.handling.room.arrange(&game.player.rig.body(), Panel::all());
            }
        }
        Vec::new()
    }

    fn show_scenery(&mut self, scenery: SceneryShelf) {
        self.tabs = Tabs { scenery, scenery_page: 0, ..self.tabs };
        self.search.clear();
    }

    /// The player has taken a seat, or stepped down into the park, with their head at `head`.
    pub fn follow_boarding(&mut self, head: &Pose) {
        self.notice = None;
        self.tabs.shows_tuning = false;
        self.handling
            .room
            .arrange(head, [Panel::Ride, Panel::FrameTimes, Panel::Alert, Panel::Tutorial]);
    }
}
