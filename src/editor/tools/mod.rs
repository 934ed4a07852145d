//! One type for each tool.

mod arrange;
mod carry;
mod clear;
mod coaster;
mod course;
mod draw;
mod elements;
mod erase;
mod gather;
mod guests;
mod hills;
mod joints;
mod move_piece;
mod offer;
mod paint;
mod path;
mod piece;
mod place;
mod pull;
mod rider;
mod row;
mod sculpt;
mod shape;
mod site;
mod stretch;
mod supports;
mod trees;

use super::tool::Tool;
use super::tool_kind::ToolKind;

const NO_OPEN_END: &str = "The circuit is closed. Erase a piece to open it.";

pub fn create(kind: &ToolKind) -> Box<dyn Tool> {
    match kind.clone() {
        ToolKind::Shape => Box::new(shape::ShapeTool::default()),
        ToolKind::Joints => Box::new(joints::JointsTool),
        ToolKind::Stretch => Box::new(stretch::StretchTool::default()),
        ToolKind::Draw => Box::new(draw::DrawTool::default()),
        ToolKind::Move => Box::new(move_piece::MoveTool::default()),
        ToolKind::Erase => Box::new(erase::EraseTool),
        ToolKind::Elements => Box::new(elements::ElementsTool),
        ToolKind::Coaster => Box::new(coaster::CoasterTool),
        ToolKind::NewCoaster => Box::new(coaster::NewCoasterTool::default()),
        ToolKind::Supports => Box::new(supports::SupportsTool),
        ToolKind::Guests => Box::new(guests::GuestsTool),
        ToolKind::Hills => Box::new(hills::HillsTool),
        ToolKind::Rider => Box::new(rider::RiderTool::default()),
        ToolKind::Piece(kind) => Box::new(piece::PieceTool::new(kind)),
        ToolKind::Offer(offer) => Box::new(offer::OfferTool::new(offer)),
        ToolKind::Sculpt(brush) => Box::new(sculpt::SculptTool(brush)),
        ToolKind::Path => Box::new(path::PathTool),
        ToolKind::Trees => Box::new(trees::TreesTool),
        ToolKind::Clear => Box::new(clear::ClearTool),
        ToolKind::Place(kind) => Box::new(place::PlaceTool::One(kind)),
        ToolKind::Stamp => Box::new(place::PlaceTool::Stamp),
        ToolKind::Row(kind) => Box::new(row::RowTool(kind)),
        ToolKind::Gather => Box::new(gather::GatherTool),
        ToolKind::Paint(cover) => Box::new(paint::PaintTool(cover)),
        ToolKind::Arrange => Box::new(arrange::ArrangeTool),
        ToolKind::Course(_) => Box::new(course::CourseTool),
        ToolKind::Site { craft, adds } => Box::new(site::SiteTool { craft, adds }),
    }
}
