//! Which panels can have changed since they were last laid out.

use egui::{Rect, pos2};
use enum_map::EnumMap;

use super::canvas_input::CanvasInput;
use super::panel::Panel;
use super::screen::Screen;
use super::state::UiState;
use super::turns::Turns;
use crate::editor::ToolKind;
use crate::input::Grasp;
use crate::sim::GuestId;

/// How many times a second the inspector and the graph take in a drag.
const DRAG_RATE: f64 = 30.0;
/// egui takes this many passes to settle a new size.
const SETTLING_PASSES: u8 = 2;
/// Panels take turns only in frames shorter than these seconds, or the wait would be seen.
const LONGEST_SHARED_FRAME: f64 = 1.0 / 65.0;

/// A change in any of this makes every panel stale.
#[derive(Default, PartialEq)]
struct Circumstances {
    screen: Option<Screen>,
    is_down: bool,
    grasp: Grasp,
    is_awaiting_worker: bool,
    is_previewing: bool,
}

/// What one panel shows, or stands by, that changes without a press.
#[derive(Default, PartialEq)]
struct Watched {
    /// egui holds on to a pointer for a pass after it has gone.
    is_pointed_at: bool,
    figure: Option<f64>,
    drag_beat: Option<u64>,
    height_below: Option<f32>,
    news: Option<News>,
}

/// It changes whenever the guests' figures can have.
#[derive(PartialEq)]
struct News {
    second: u64,
    cuts: u64,
    selected: Option<GuestId>,
}

impl News {
    fn of(state: &UiState) -> Self {
        let view = state.view();
        Self {
            second: view.world.time as u64,
            cuts: view.world.snapshot.cuts,
            selected: view.selected_guest().map(|guest| guest.id),
        }
    }
}

#[derive(Default)]
pub struct Staleness {
    circumstances: Circumstances,
    watched: EnumMap<Panel, Watched>,
    passes_left: EnumMap<Panel, u8>,
    /// Those that are stale, and are left for a later frame.
    is_waiting: EnumMap<Panel, bool>,
    turns: Turns,
    /// Only to tell when it has been replaced.
    park_address: usize,
    clock: f64,
}

impl Staleness {
    /// Makes every panel stale.
    pub fn refresh(&mut self) {
        self.passes_left = EnumMap::from_fn(|_| SETTLING_PASSES);
    }

    /// Whether a panel is to be laid out in this pass.
    pub fn take_pass(&mut self, panel: Panel) -> bool {
        if self.is_waiting[panel] {
            return false;
        }
        let passes_left = &mut self.passes_left[panel];
        let is_stale = *passes_left > 0;
        *passes_left = passes_left.saturating_sub(1);
        is_stale
    }

    /// Looks for changes. `rects` are where the panels that show were last laid out.
    pub fn follow(
        &mut self,
        clock: f64,
        input: &CanvasInput,
        state: &UiState,
        rects: &EnumMap<Panel, Option<Rect>>,
    ) {
        let grasp = state.game.editor.grasp();
        let now = Circumstances {
            screen: input.screen,
            is_down: input.is_down,
            grasp,
            is_awaiting_worker: state.game.is_editor_working && !grasp.is_drag(),
            is_previewing: state.view().draft_model(state.view().coaster().id).is_some(),
        };
        if now != self.circumstances {
            self.circumstances = now;
            self.refresh();
        }

        let park_address = std::ptr::from_ref(state.view().park).addr();
        if std::mem::replace(&mut self.park_address, park_address) != park_address {
            self.turns.rest();
        }

        // A second pass in one frame is for a new atlas, which no panel can wait for.
        let seconds = clock - std::mem::replace(&mut self.clock, clock);
        let takes_turns = input.screen.is_none() && seconds > 0.0 && seconds < LONGEST_SHARED_FRAME;
        let pointer = input.pointer.map(|point| pos2(point.x, point.y));
        for (panel, rect) in rects {
            let is_pointed_at = rect.zip(pointer).is_some_and(|(rect, point)| rect.contains(point));
            let watched = Watched { is_pointed_at, ..Watched::of(panel, clock, state, rects) };
            // A drag that began on a panel may go on outside it.
            let may_be_dragged =
                input.is_down && !grasp.is_drag() && matches!(panel, Panel::Graph | Panel::Drawing);
            if watched != self.watched[panel]
                || may_be_dragged
                || is_pointed_at
                || rect.is_none()
                || panel.is_live()
            {
                self.watched[panel] = watched;
                self.passes_left[panel] = SETTLING_PASSES;
            }
            let is_urgent = is_pointed_at || may_be_dragged || rect.is_none() || panel.is_live();
            self.is_waiting[panel] = takes_turns && !is_urgent && self.passes_left[panel] > 0;
        }
        if let Some(panel) = self.turns.next(Panel::all().filter(|&panel| self.is_waiting[panel])) {
            self.is_waiting[panel] = false;
        }
    }
}

impl Watched {
    fn of(panel: Panel, clock: f64, state: &UiState, rects: &EnumMap<Panel, Option<Rect>>) -> Self {
        let is_dragging =
            state.game.editor.grasp().is_holding() || state.view().element_work().is_key_held;
        let beat = |phase: f64| is_dragging.then_some((clock * DRAG_RATE + phase) as u64);
        let news = || Self { news: Some(News::of(state)), ..Self::default() };
        match panel {
            Panel::Challenge => news(),
            Panel::Build | Panel::Inspector if *state.view().tool() == ToolKind::Guests => news(),
            Panel::View => Self { figure: Some(state.game.table_scale()), ..Self::default() },
            Panel::Inspector | Panel::Drawing => Self { drag_beat: beat(0.0), ..Self::default() },
            // Half a beat after the inspector, so that no frame lays out both.
            Panel::Graph => Self {
                drag_beat: beat(0.5),
                figure: state.view().distance_of_interest(),
                height_below: rects[Panel::Status].map(|rect| rect.height()),
                ..Self::default()
            },
            _ => Self::default(),
        }
    }
}
