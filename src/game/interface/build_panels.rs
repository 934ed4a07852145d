//! The tools and the palette, and the view's controls.

use super::form::{Button, Form, TILE};
use super::icons::Icon;
use super::{State, Tabs, craft_panels, land_panels, theme};
use crate::game::command::{EditCommand, OfferCommand, ViewCommand};
use crate::game::editor::{LandTool, Offer, Tool};
use crate::game::walk::Person;
use crate::park::Craft;
use crate::park::land::Brush;
use crate::shaping::{Addition, Element, PieceKind, Side};

pub const WIDTH: f32 = 3.0 * TILE.x + 2.0 * theme::GAP;

const TOOLS: [[(Tool, &str, Icon, &str); 3]; 2] = [
    [
        (
            Tool::Shape,
            "Shape",
            Icon::Shape,
            "Select a piece and bend it, or pull new track out of an arrow (1).",
        ),
        (Tool::Joints, "Joints", Icon::Joints, "Move, turn or bank any joint (2)."),
        (
            Tool::Stretch,
            "Stretch",
            Icon::Stretch,
            "Select several pieces to move, smooth, bank, mirror or copy (3).",
        ),
    ],
    [
        (Tool::Draw, "Draw", Icon::Draw, "Draw track freehand from the open end (4)."),
        (Tool::Move, "Move", Icon::Move, "Pull a piece off an end and snap it on elsewhere (5)."),
        (Tool::Erase, "Erase", Icon::Erase, "Take pieces away (6)."),
    ],
];

/// Which half of the palette is showing.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Tab {
    #[default]
    Pieces,
    Elements,
}

pub fn build(form: &mut Form, state: &State) {
    form.width(WIDTH);
    let (land, scenery) =
        (Tool::Land(LandTool::Brush(Brush::Raise)), Tool::Land(LandTool::Arrange));
    let rides = Tool::Course(Craft::Boat);
    let (mode, contents): (Tool, fn(&mut Form, &State)) = match state.editor.tool() {
        Tool::Land(LandTool::Arrange | LandTool::Place(_)) => (scenery, land_panels::scenery),
        Tool::Course(_) | Tool::Site(_) => (rides, craft_panels::attractions),
        Tool::Land(_) => (land, land_panels::land),
        _ => (Tool::Shape, track),
    };
    form.choice(
        WIDTH,
        mode,
        [("Track", Tool::Shape), ("Land", land), ("Scenery", scenery), ("Rides", rides)],
        EditCommand::Tool,
    );
    contents(form, state);
}

fn track(form: &mut Form, state: &State) {
    for row in TOOLS {
        form.buttons(
            WIDTH,
            row.map(|(tool, name, icon, help)| {
                let chosen = state.editor.tool() == tool && state.editor.carried().is_none();
                (Button::tile(name, icon).chosen(chosen).help(help), EditCommand::Tool(tool).into())
            }),
        );
    }

    let tabs = [("Pieces", Tab::Pieces), ("Elements", Tab::Elements)];
    form.choice(WIDTH, state.tabs.palette, tabs, |palette| Tabs { palette, ..state.tabs });
    let open = state.editor.open_end(state.document).is_some();
    match state.tabs.palette {
        Tab::Pieces => pieces(form, state, open),
        Tab::Elements => elements(form, state, open),
    }
    let force = Button::label("By force")
        .help("Ask for a vertical g, a lateral g and a roll, and get the track that gives them.");
    let complete = Button::label("Auto-complete")
        .help("Find a way back to the station, with whatever lifts and brakes it needs (C).");
    let complete = if open { complete.primary() } else { complete };
    form.buttons(
        WIDTH,
        [
            (force.enabled(open), OfferCommand::Force.into()),
            (complete.enabled(open), OfferCommand::Complete.into()),
        ],
    );
}

fn pieces(form: &mut Form, state: &State, open: bool) {
    use PieceKind::*;
    let piece = |kind: PieceKind| {
        let button = Button::tile(kind.name(), Icon::Piece(kind))
            .help("Take this piece, and bring it to an arrow to snap it on.");
        (button.chosen(state.editor.carried() == Some(kind)), EditCommand::Pick(kind).into())
    };
    form.buttons(WIDTH, [TurnLeft, Straight, TurnRight].map(piece));
    form.buttons(WIDTH, [TwistLeft, HillUp, TwistRight].map(piece));
    let paste = Button::tile("Paste", Icon::New)
        .help("Add the stretch that was copied (Ctrl+V).")
        .enabled(open && state.editor.can_paste());
    let join = Button::tile("Join ends", Icon::Circuit)
        .help("Close a gap with the simplest curve between its ends (J).")
        .enabled(open);
    form.buttons(
        WIDTH,
        [
            (paste, OfferCommand::Paste.into()),
            piece(HillDown),
            (join, EditCommand::CloseCircuit.into()),
        ],
    );
}

fn elements(form: &mut Form, state: &State, open: bool) {
    let element = |element: Element| {
        let offered = matches!(state.editor.offer(), Some(Offer::Addition(Addition::Element(e, _))) if *e == element);
        let button = Button::label(element.name())
            .help("Preview this at the open end, sized for the speed that the train has there.");
        (button.chosen(offered).enabled(open), OfferCommand::Element(element).into())
    };
    for pair in Element::ALL.as_chunks::<2>().0 {
        form.buttons(WIDTH, pair.map(element));
    }
}

pub fn sides(form: &mut Form, state: &State, width: f32) {
    form.choice(
        width,
        state.editor.side(),
        [("Left", Side::Left), ("Right", Side::Right)],
        OfferCommand::Side,
    );
}

pub fn view(form: &mut Form, state: &State) {
    let tile =
        |(name, icon, command): (_, _, ViewCommand)| (Button::tile(name, icon), command.into());
    let end = Button::tile("Open end", Icon::Target)
        .help("Go to the open end (E).")
        .enabled(state.editor.open_end(state.document).is_some());
    let (end, whole) = (
        (end, ViewCommand::OpenEnd.into()),
        tile(("Whole park", Icon::Frame, ViewCommand::WholePark)),
    );
    let [left, right] = [
        ("Spin left", Icon::SpinLeft, ViewCommand::Turn(-1.0)),
        ("Spin right", Icon::SpinRight, ViewCommand::Turn(1.0)),
    ]
    .map(tile);
    let walk = (
        Button::tile("Walk", Icon::Person).help("Step down into the park (V)."),
        Person::First.into(),
    );
    form.width(WIDTH);
    let Some(scale) = state.scale else { return form.buttons(WIDTH, [end, whole, walk]) };
    form.heading(&format!("The table, at 1:{scale:.0}"));
    form.buttons(WIDTH, [left, whole, right]);
    let sizes = [
        ("Smaller", Icon::ZoomOut, ViewCommand::Zoom(-1.0)),
        ("Bigger", Icon::ZoomIn, ViewCommand::Zoom(1.0)),
        ("Life size", Icon::Station, ViewCommand::LifeSize),
    ];
    form.buttons(WIDTH, sizes.map(tile));
    form.buttons(
        WIDTH,
        [
            tile(("Lower", Icon::Down, ViewCommand::Raise(-1.0))),
            tile(("Raise", Icon::Up, ViewCommand::Raise(1.0))),
            end,
        ],
    );
    form.buttons(WIDTH, [walk]);
}
