//! The palette at the other hand: tools and pieces as small models, taken by touch or by ray.

use glam::{DAffine3, DVec3};

use super::command::{Command, UiCommand};
use super::game_view::GameView;
use super::panel::Panel;
use super::room::{PanelHit, Room};
use crate::editor::{EditCommand, ToolKind};
use crate::input::{Action, Hands, LEFT, RIGHT};
use crate::math::Pose;
use crate::present::Miniature;
use crate::shaping::PieceKind;

pub const COLUMNS: usize = 5;
/// Its middle is these metres above the hand that carries it, and these toward the other hand.
const ABOVE_HAND: f64 = 0.1;
const INWARD: f64 = 0.03;
/// It stays within these metres of the head, and so in front of every panel.
const FARTHEST: f64 = 0.46;
/// A bare hand shows it once the palm faces up by the first of these, until it does by less than
/// the second.
const PALM_UP: f64 = 0.5;
const PALM_DOWN: f64 = 0.1;
/// A fingertip presses once it comes within the first of these metres of the palette from outside,
/// until it has gone beyond the second.
const TOUCH_BEGINS: f64 = 0.022;
const TOUCH_ENDS: f64 = 0.035;
/// A model's unit, and how far its middle is above its button's and out from it, all in points.
const MODEL_RADIUS: f64 = 17.0;
const MODEL_OFFSET: DVec3 = DVec3::new(0.0, 9.0, 14.0);

pub struct PaletteItem {
    pub name: &'static str,
    pub model: Miniature,
    pub command: Command,
}

const fn tool(name: &'static str, model: Miniature, tool: ToolKind) -> PaletteItem {
    PaletteItem { name, model, command: Command::Edit(EditCommand::Tool(tool)) }
}

const fn piece(kind: PieceKind) -> PaletteItem {
    tool(kind.name(), Miniature::Piece(kind), ToolKind::Piece(kind))
}

const fn action(name: &'static str, model: Miniature, action: Action) -> PaletteItem {
    PaletteItem { name, model, command: Command::Action(action) }
}

const PANELS: PaletteItem = PaletteItem {
    name: "Panels",
    model: Miniature::Panels,
    command: Command::Ui(UiCommand::TogglePanels),
};

/// The panels have all that the palette has, and it would hide them. So it folds while they are open.
pub fn items(is_folded: bool) -> &'static [PaletteItem] {
    if is_folded { &[PANELS] } else { ITEMS }
}

/// In rows, from the top.
const ITEMS: &[PaletteItem] = &[
    tool("Draw", Miniature::Pencil, ToolKind::Draw),
    tool("Hills", Miniature::Hill, ToolKind::Hills),
    tool("Shape", Miniature::Bones, ToolKind::Shape),
    tool("Erase", Miniature::Eraser, ToolKind::Erase),
    action("Save", Miniature::Tray, Action::Save),
    piece(PieceKind::TurnLeft),
    piece(PieceKind::Straight),
    piece(PieceKind::TurnRight),
    piece(PieceKind::HillUp),
    piece(PieceKind::HillDown),
    PANELS,
    action("Undo", Miniature::UndoArrow, Action::Undo),
    action("Mend", Miniature::Spanner, Action::MakeItWork),
    tool("Rider", Miniature::Rider, ToolKind::Rider),
    action("Ride", Miniature::Car, Action::Ride),
];

#[derive(Default)]
pub struct Palette {
    /// The hand that carries it, while it is showing.
    pub side: Option<usize>,
    /// Where the other hand's fingertip is, if it is just over it.
    pub under_fingertip: Option<PanelHit>,
    pub is_touched: bool,
}

impl Palette {
    pub fn follow(&mut self, hands: &Hands, head: &Pose, game: &GameView, room: &mut Room) {
        let side = if game.view.settings.comfort.left_handed { RIGHT } else { LEFT };
        let Some(controller) = hands.hands[side].controller else {
            self.side = None;
            return;
        };
        let least_upward = if self.side.is_some() { PALM_DOWN } else { PALM_UP };
        let is_offered = controller.skeleton.is_none_or(|hand| -hand.palm.up.y > least_upward);
        let is_busy =
            controller.select || controller.grab == Some(true) || game.editor.grasp().is_drag();
        self.side = (is_offered && !is_busy && game.is_building()).then_some(side);

        let inward = head.levelled().right() * if side == LEFT { INWARD } else { -INWARD };
        let from_head = controller.aim.position + DVec3::Y * ABOVE_HAND + inward - head.position;
        room.float(Panel::Palette, head.position + from_head.clamp_length_max(FARTHEST), head);
    }

    pub fn feel(&mut self, under_fingertip: Option<PanelHit>) {
        let before = self.under_fingertip.map(|hit| hit.distance);
        self.under_fingertip = under_fingertip;
        let height = under_fingertip.map(|hit| hit.distance);
        self.is_touched = match height {
            Some(height) if self.is_touched => height < TOUCH_ENDS,
            Some(height) => {
                height < TOUCH_BEGINS && before.is_some_and(|before| before >= TOUCH_BEGINS)
            }
            None => false,
        };
    }
}

/// From a model's own space to the canvas, whose Y runs down, for the button with this middle.
pub fn canvas_from_model(middle: egui::Pos2) -> DAffine3 {
    let flip = DVec3::new(1.0, -1.0, 1.0);
    let centre = DVec3::new(middle.x.into(), middle.y.into(), 0.0) + MODEL_OFFSET * flip;
    DAffine3::from_translation(centre) * DAffine3::from_scale(flip * MODEL_RADIUS)
}
