//! `airtime benchmark`. Its counts are asserted, and never its times.

use crate::sandbox;

fn assert_counts_are_within_budget(scale: &str, most_triangles: u64) {
    let plan = ["benchmark", "--json", "--quality", "high", "--size", "64x64", "--frames", "24"];
    let figures = sandbox().json(&[&plan[..], &["--scale", scale]].concat());
    for (count, budget) in [
        ("frames", 24..=24),
        ("draws_max", 10..=100),
        ("triangles_max", 300_000..=most_triangles),
        ("allocations_per_frame", 0..=0),
        ("edit_upload_bytes_max", 1..=600_000),
    ] {
        assert!(budget.contains(&figures[count].as_u64().unwrap()), "{count} in {figures:#}");
    }
    for (act, allocations) in figures["allocations_max_by_act"].as_object().unwrap() {
        assert!(allocations.is_number(), "{act} was not played");
    }
    assert!(figures["guests"].as_u64().unwrap() > 900 * scale.parse::<u64>().unwrap());
    for time in ["gpu_ms_p50", "edit_ms_p99", "all_threads_ms_per_s", "forces_late_ms_max"] {
        assert!(figures[time].is_f64(), "{time} is not measured in {figures:#}");
    }
}

#[test]
fn the_showcase_keeps_within_its_draws_triangles_and_allocations() {
    assert_counts_are_within_budget("1", 1_500_000);
}

#[test]
fn ten_times_the_showcase_keeps_within_its_draws_triangles_and_allocations() {
    assert_counts_are_within_budget("10", 2_500_000);
}
