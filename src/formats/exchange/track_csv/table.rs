//! Finds which column of a table holds what, and reads its rows as points.

use anyhow::{Context, Result, bail, ensure};
use clap::ValueEnum;
use glam::DVec3;

use super::HEADER;
use super::fields::FieldSplitter;
use crate::formats::exchange::LengthUnit;
use crate::shaping::tracing::LinePoint;

/// In the order in which they are tried.
pub const DELIMITERS: [u8; 5] = *b"\t;,| ";
const ROW_NUMBER_NAME: &str = "No.";
const POSITION_NAMES: [&str; 3] = ["PosX", "PosY", "PosZ"];
const PLAIN_NAMES: [&str; 3] = ["x", "y", "z"];
const UP_NAMES: [&str; 3] = ["UpX", "UpY", "UpZ"];
/// How far from 1 the length of an up vector may be.
const UP_LENGTH_TOLERANCE: f64 = 0.05;
const MINUS_SIGN: char = '\u{2212}';
/// A comma, and a no-break space.
const THOUSANDS_SEPARATORS: [char; 2] = [',', '\u{a0}'];

/// How a file's rows are laid out.
#[derive(Clone, Copy)]
pub struct TableShape {
    pub delimiter: u8,
    pub has_header: bool,
    columns: Columns,
    width: usize,
}

impl TableShape {
    /// The table that this line starts, as its header or as its first row.
    pub fn starting_at(line: &str, splitter: &mut FieldSplitter) -> Result<Option<Self>> {
        for delimiter in DELIMITERS {
            let fields = splitter.split(line, delimiter)?;
            let width = fields.len();
            if let Some(columns) = Columns::from_header(&fields) {
                return Ok(Some(Self { delimiter, has_header: true, columns, width }));
            }
            if let Some(columns) = Columns::from_first_row(&fields) {
                return Ok(Some(Self { delimiter, has_header: false, columns, width }));
            }
        }
        Ok(None)
    }

    pub fn has_ups(&self) -> bool {
        self.columns.up.is_some()
    }

    /// Those that its header gives for the positions.
    pub fn units(&self) -> Option<LengthUnit> {
        self.columns.units
    }

    /// Files that have been joined have their header again in the middle.
    pub fn is_repeated_header(&self, line: &str, splitter: &mut FieldSplitter) -> Result<bool> {
        // No number has an X, so this spares nearly every row the search.
        if !line.contains(['x', 'X']) {
            return Ok(false);
        }
        let Some(other) = Self::starting_at(line, splitter)? else { return Ok(false) };
        Ok(other.has_header
            && other.columns.position == self.columns.position
            && other.columns.up == self.columns.up)
    }
}

/// Where in a row the values that are read stand.
#[derive(Clone, Copy)]
struct Columns {
    row_number: Option<usize>,
    position: [usize; 3],
    up: Option<[usize; 3]>,
    units: Option<LengthUnit>,
}

impl Columns {
    fn from_header(header: &[&str]) -> Option<Self> {
        let names: Vec<String> =
            header.iter().map(|field| lower_case_letters(name_and_units(field).0)).collect();
        let find = |wanted: &str| {
            let wanted = lower_case_letters(wanted);
            names.iter().position(|name| *name == wanted)
        };
        let find_vector = |[x, y, z]: [&str; 3]| Some([find(x)?, find(y)?, find(z)?]);
        let position = find_vector(POSITION_NAMES).or_else(|| find_vector(PLAIN_NAMES))?;
        let has_an_up = UP_NAMES.into_iter().any(|name| find(name).is_some());
        let (_, units) = name_and_units(header[position[0]]);
        Some(Self {
            row_number: find(ROW_NUMBER_NAME),
            position,
            units: LengthUnit::from_str(&lower_case_letters(units), true).ok(),
            up: if has_an_up { Some(find_vector(UP_NAMES)?) } else { None },
        })
    }

    /// With no header the columns are NoLimits 2's, with or without the row's number, or x, y and z.
    fn from_first_row(fields: &[&str]) -> Option<Self> {
        if fields.iter().any(|field| parse_number(field).is_none()) {
            return None;
        }
        let unnumbered_header = &HEADER[1..];
        match fields.len() {
            width if width == HEADER.len() => Self::from_header(&HEADER),
            width if width == unnumbered_header.len() => Self::from_header(unnumbered_header),
            width if width == PLAIN_NAMES.len() => Self::from_header(&PLAIN_NAMES),
            _ => None,
        }
    }
}

/// Reads a table's rows in order, and holds each to those before it.
pub struct RowParser {
    shape: TableShape,
    numbers: NumberParser,
    last_row_number: f64,
}

impl RowParser {
    pub fn new(shape: TableShape) -> Self {
        Self { shape, numbers: NumberParser::default(), last_row_number: f64::MIN }
    }

    /// The point in the next row.
    pub fn parse(&mut self, fields: &[&str]) -> Result<LinePoint> {
        self.check_width(fields.len())?;
        let columns = self.shape.columns;
        let names = if columns.up.is_some() { POSITION_NAMES } else { PLAIN_NAMES };
        let position = self.numbers.parse_vector(fields, columns.position, names)?;
        let mut up = DVec3::ZERO;
        if let Some(up_columns) = columns.up {
            up = self.numbers.parse_vector(fields, up_columns, UP_NAMES)?;
            ensure!(
                (up.length() - 1.0).abs() < UP_LENGTH_TOLERANCE,
                "the up vector {up} is not of length 1"
            );
        }
        self.check_order(fields)?;
        Ok(LinePoint::exact(position, up.normalize_or_zero()))
    }

    /// A row may be somewhat short, since the last columns may be ones that are not read.
    fn check_width(&self, width: usize) -> Result<()> {
        let expected = self.shape.width;
        if (expected / 2..=expected).contains(&width) {
            return Ok(());
        }
        let advice = if self.shape.delimiter == b',' && width > expected {
            "; with decimal commas, separate them by semicolons or tabs"
        } else {
            ""
        };
        bail!("there are {width} values where {expected} were expected{advice}")
    }

    fn check_order(&mut self, fields: &[&str]) -> Result<()> {
        let Some(row_number) = self.row_number(fields) else { return Ok(()) };
        ensure!(
            row_number >= self.last_row_number,
            "the rows are out of order; sort them by their {ROW_NUMBER_NAME}"
        );
        self.last_row_number = row_number;
        Ok(())
    }

    fn row_number(&self, fields: &[&str]) -> Option<f64> {
        let field = fields.get(self.shape.columns.row_number?)?;
        parse_number(&field.replace(THOUSANDS_SEPARATORS, ""))
    }
}

/// Reads a file's numbers, and holds them to one decimal mark.
#[derive(Default)]
struct NumberParser {
    /// A point or a comma, once a value has had one.
    decimal_mark: Option<char>,
}

impl NumberParser {
    fn parse_vector(
        &mut self,
        fields: &[&str],
        columns: [usize; 3],
        names: [&str; 3],
    ) -> Result<DVec3> {
        let mut vector = DVec3::ZERO;
        for (axis, name) in names.into_iter().enumerate() {
            let field = fields.get(columns[axis]).copied().unwrap_or_default();
            vector[axis] = parse_number(field)
                .with_context(|| format!("{name} is {field:?}, which is not a finite number"))?;
            self.check_decimal_mark(field)?;
        }
        Ok(vector)
    }

    fn check_decimal_mark(&mut self, field: &str) -> Result<()> {
        let Some(mark) = field.chars().find(|letter| matches!(letter, '.' | ',')) else {
            return Ok(());
        };
        let first_mark = *self.decimal_mark.get_or_insert(mark);
        ensure!(
            mark == first_mark,
            "{field:?} is ambiguous, since the file has both decimal points and decimal commas"
        );
        Ok(())
    }
}

/// The two parts of a heading such as `PosX [m]`, `PosX (ft)` or `x_m`.
fn name_and_units(heading: &str) -> (&str, &str) {
    let is_suffixed = |(_, suffix): &(&str, &str)| LengthUnit::from_str(suffix, true).is_ok();
    let suffixed = heading.rsplit_once(['_', ' ', '/']).filter(is_suffixed);
    heading.split_once(['[', '(']).or(suffixed).unwrap_or((heading, ""))
}

/// So that `Pos X`, `pos_x` and `PosX` are one name.
fn lower_case_letters(name: &str) -> String {
    name.to_lowercase().chars().filter(|letter| letter.is_alphabetic()).collect()
}

/// A finite number, which may have a decimal comma or a typographer's minus sign.
pub fn parse_number(field: &str) -> Option<f64> {
    let number: f64 = match field.parse() {
        Ok(number) => number,
        Err(_) => field.replace(',', ".").replace(MINUS_SIGN, "-").parse().ok()?,
    };
    number.is_finite().then_some(number)
}
