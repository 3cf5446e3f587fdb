//! The sweep's CSV files.

use super::grid::Point;
use super::store;
use super::trial::Outcome;
use crate::Error;

/// Each cell, with the name of its column.
pub type Row = Vec<(String, String)>;

/// A row a point, with its values and then its readings.
pub fn to_csv(results: &[(&Point, &Outcome)]) -> Result<Vec<u8>, Error> {
    let rows: Vec<_> = results
        .iter()
        .map(|(point, outcome)| cells(point, outcome))
        .collect();
    write(&rows, &["picture", "error"])
}

/// The columns come as they first appear, but for the `last` ones.
pub fn write(rows: &[Row], last: &[&str]) -> Result<Vec<u8>, Error> {
    let mut columns: Vec<&str> = Vec::new();
    for (name, _) in rows.iter().flatten() {
        if !columns.contains(&name.as_str()) && !last.contains(&name.as_str()) {
            columns.push(name);
        }
    }
    columns.extend(last);

    let mut writer = csv::Writer::from_writer(Vec::new());
    let header = columns.iter().map(|name| as_text(name));
    writer.write_record(header).map_err(Error::line)?;
    for row in rows {
        let fields = columns.iter().map(|column| {
            let cell = row.iter().find(|(name, _)| name == column);
            as_text(cell.map_or("", |(_, value)| value))
        });
        writer.write_record(fields).map_err(Error::line)?;
    }
    writer.into_inner().map_err(Error::line)
}

fn cells(point: &Point, outcome: &Outcome) -> Row {
    let mut cells = point.0.clone();
    match outcome {
        Ok(readings) => {
            cells.extend_from_slice(readings);
            cells.push(("picture".into(), store::relative_path(point, "png")));
        }
        Err(error) => cells.push(("error".into(), error.to_string())),
    }
    cells
}

/// An apostrophe keeps a spreadsheet from running a field as a formula.
fn as_text(field: &str) -> String {
    let is_number = field.parse().is_ok_and(f64::is_finite);
    let looks_like_formula = field.starts_with(['=', '+', '-', '@']) && !is_number;
    format!("{}{field}", if looks_like_formula { "'" } else { "" })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rows_share_their_columns_and_text_stays_text() {
        let point = |value: &str| Point(vec![("g".into(), value.into())]);
        let failed = Err(Error::line("=no, \"never\""));
        let passed = Ok(vec![("ice".into(), "7".into())]);
        let csv = to_csv(&[(&point("-inf"), &failed), (&point("-1"), &passed)]).unwrap();
        assert_eq!(
            String::from_utf8(csv).unwrap(),
            "g,ice,picture,error\n'-inf,,,\"'=no, \"\"never\"\"\"\n-1,7,points/g=-1.png,\n"
        );
    }
}
