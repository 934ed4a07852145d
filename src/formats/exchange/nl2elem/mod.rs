//! NoLimits 2's elements: the control points of a B-spline, and rolls along it, in XML.

mod element;
mod read;
mod write;

pub(super) use self::read::read;
pub(super) use self::write::write;
