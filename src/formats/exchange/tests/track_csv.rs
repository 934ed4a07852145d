//! CSV files as people and spreadsheets save them, whole and broken.

use super::{imported, winding_track};
use crate::formats::exchange::{ImportOptions, TrackFormat, import};

fn clean_csv() -> String {
    winding_track(TrackFormat::Csv)
}

fn with_each_line(change: impl Fn(&str) -> String) -> String {
    let lines: Vec<String> = clean_csv().lines().map(change).collect();
    lines.join("\n")
}

/// The fourth line is the third row.
fn with_fourth_line(change: impl Fn(&str) -> String) -> String {
    let csv = clean_csv();
    let line = csv.lines().nth(3).unwrap();
    csv.replace(line, &change(line))
}

/// Each field in quotes and with a decimal comma, with `separator` between them.
fn quoted_with_decimal_commas(separator: &str) -> String {
    with_each_line(|line| {
        let bare = line.replace('"', "").replace('.', ",");
        let fields: Vec<String> = bare.split('\t').map(|field| format!("\"{field}\"")).collect();
        fields.join(separator)
    })
}

#[track_caller]
fn assert_gives_the_clean_track(contents: impl AsRef<[u8]>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("Test.CSV");
    std::fs::write(&path, contents).unwrap();
    let park = import(&path, ImportOptions::default(), |_| {}).unwrap().park;
    let clean_park = imported(&clean_csv(), TrackFormat::Csv).unwrap().park;
    assert!(park == clean_park, "the track is not the same");
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    super::assert_refused(text, TrackFormat::Csv, cause);
}

#[test]
fn an_export_has_tabs_a_quoted_header_and_six_decimals() {
    let csv = clean_csv();
    let lines: Vec<&str> = csv.lines().collect();
    assert!(lines[0].starts_with("\"No.\"\t\"PosX\"\t"), "{}", lines[0]);
    assert!(lines[1].starts_with("1\t0.000000\t"), "{}", lines[1]);
}

#[test]
fn commas_bars_or_runs_of_spaces_may_separate_the_fields() {
    for separator in [",", "|", "   "] {
        assert_gives_the_clean_track(clean_csv().replace('\t', separator));
    }
}

#[test]
fn decimal_commas_are_read_between_semicolons() {
    assert_gives_the_clean_track(clean_csv().replace('\t', ";").replace('.', ","));
}

#[test]
fn decimal_commas_are_read_in_quotes_between_commas() {
    assert_gives_the_clean_track(quoted_with_decimal_commas(","));
}

#[test]
fn padding_may_come_before_a_quoted_field() {
    for separator in [", ", ",   "] {
        assert_gives_the_clean_track(quoted_with_decimal_commas(separator));
    }
}

#[test]
fn a_title_blank_lines_and_a_header_in_capitals_change_nothing() {
    let table = clean_csv().replace('\n', "\r\n\r\n").replace('"', "").to_uppercase();
    assert_gives_the_clean_track(format!("\u{feff}My coaster, 2026\r\n\r\n{table}\t\t\r\n"));
}

#[test]
fn a_comment_with_an_open_quote_hides_no_rows() {
    assert_gives_the_clean_track(with_fourth_line(|line| format!("#\t\"the drop\n{line}")));
}

#[test]
fn columns_may_be_in_any_order() {
    let reversed = |line: &str| line.rsplit('\t').collect::<Vec<_>>().join("\t");
    assert_gives_the_clean_track(with_each_line(reversed));
}

#[test]
fn repeated_headers_and_points_are_passed_over() {
    assert_gives_the_clean_track(with_each_line(|line| format!("{line}\n{line}")));
}

#[test]
fn whole_lines_may_be_quoted_with_no_header() {
    let rows: String = clean_csv().lines().skip(1).map(|line| format!("\"{line}\"\n")).collect();
    assert_gives_the_clean_track(rows);
}

#[test]
fn utf16_is_read_in_either_byte_order() {
    let text = format!("\u{feff}{}", clean_csv());
    for byte_order in [u16::to_le_bytes, u16::to_be_bytes] {
        let bytes: Vec<u8> = text.encode_utf16().flat_map(byte_order).collect();
        assert_gives_the_clean_track(bytes);
    }
}

#[test]
fn bare_decimal_commas_between_commas_are_refused() {
    assert_refused(&clean_csv().replace(['\t', '.'], ","), "line 2: there are 25 values");
}

#[test]
fn both_decimal_points_and_decimal_commas_are_refused() {
    let csv = with_fourth_line(|line| line.replace('.', ","));
    assert_refused(&csv, "line 4: \"0,000000\" is ambiguous");
}

#[test]
fn a_value_that_is_not_finite_is_refused() {
    let csv = with_fourth_line(|line| line.replacen("0.000000", "NaN", 1));
    assert_refused(&csv, "line 4: PosX is \"NaN\"");
}

#[test]
fn a_quote_in_place_of_a_digit_is_refused() {
    let csv = with_fourth_line(|line| line.replacen("0.000000", "0.00000\"", 1));
    assert_refused(&csv, "line 4: PosX is");
}

#[test]
fn a_jump_is_refused() {
    let csv = with_fourth_line(|line| line.replacen("0.000000", "500.0", 1));
    assert_refused(&csv, "line 4: the point is more than");
}

#[test]
fn rows_out_of_order_are_refused() {
    let csv = with_fourth_line(|line| line.replacen('3', "9", 1));
    assert_refused(&csv, "line 5: the rows are out of order");
}

#[test]
fn a_single_point_is_refused() {
    let header_and_one_row = clean_csv().lines().take(2).collect::<Vec<_>>().join("\n");
    assert_refused(&header_and_one_row, "no length");
}

#[test]
fn a_header_that_lacks_a_column_is_refused() {
    assert_refused(&clean_csv().replace("UpZ", "Down"), "line 1: expected a header");
}

#[test]
fn an_empty_file_is_refused() {
    assert_refused("", "expected a header");
}
