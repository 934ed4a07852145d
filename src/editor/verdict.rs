//! What to say of a ride that has just been closed or made over.

use crate::document::CompiledCoaster;

pub fn verdict(coaster: &CompiledCoaster) -> &'static str {
    let report = &coaster.report;
    if report.completes && report.warnings.is_empty() {
        "It is ready. Take a ride!"
    } else if report.completes {
        "The train gets round, but see the warnings. Make it work mends them."
    } else if coaster.layout().is_closed() {
        "The circuit is closed, but the train does not get round. Make it work adds what it needs."
    } else {
        "It is left open. Draw on from its arrow, or use Auto-complete."
    }
}
