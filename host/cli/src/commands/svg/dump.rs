//! Reads the snow scene's `dump`, also after a spreadsheet has saved it.

use std::collections::BTreeSet;

use super::lattice::{COLUMNS, Cells, ROWS, centre};
use crate::Error;
use crate::script::{Line, Script};

/// Room for a full grid with a blank line after every cell.
const MAX_LINES: usize = 200_000;
/// How much of a bad line an error quotes, in characters.
const QUOTED_LENGTH: usize = 40;
/// Columns of the dumps that list other cells than those of ice.
const OTHER_DUMPS: [&str; 2] = ["s", "attached"];
/// The column that only a dump from `lattice square` has.
const SQUARE_MARK: &str = "neighbours";
const ONLY_HEXAGONS: &str =
    "this flake grew on `lattice square`, and hexagons would distort it; grow it on `lattice hex`";

/// Where `col` and `row` stand among a line's fields, and how many fields there are.
#[derive(Clone, Copy)]
struct Header {
    col: usize,
    row: usize,
    width: usize,
}

/// Whatever stands above the header, such as the output of other commands, is passed over.
pub fn read(name: &str, lines: Script) -> Result<Cells, Error> {
    let mut header = None;
    let mut cells = BTreeSet::new();
    for (number, line) in lines.enumerate() {
        let Line { place, text } = line.map_err(Error::usage)?;
        let refuse = |cause: String| Error::usage(cause).at(&place);
        if number == MAX_LINES {
            return Err(refuse(format!("a dump has at most {MAX_LINES} lines")));
        }
        let fields = fields(&text);
        match header {
            _ if fields.is_empty() || is_comment(fields[0]) => {}
            None => header = parse_header(&fields).map_err(refuse)?,
            Some(Header { col, row, width })
                if (col.max(row) + 1..=width).contains(&fields.len()) =>
            {
                let col = parse_index("col", fields[col], COLUMNS).map_err(refuse)?;
                let row = parse_index("row", fields[row], ROWS).map_err(refuse)?;
                cells.insert((col, row));
            }
            Some(_) => {
                let found = text.escape_debug().to_string();
                return Err(refuse(format!(
                    "expected a cell such as `160,120`, found `{found:.QUOTED_LENGTH$}`"
                )));
            }
        }
    }
    match header {
        None => Err("found no `col,row` header; expected the output of `dump` in the snow scene"),
        Some(_) if cells.is_empty() => Err("the dump holds no ice"),
        Some(_) if has_a_square_s_symmetry(&cells) => Err(ONLY_HEXAGONS),
        Some(_) => Ok(cells.iter().map(|&(col, row)| centre(col, row)).collect()),
    }
    .map_err(|cause| Error::usage(cause).at(name))
}

/// Tells a square lattice's flake when its dump has no mark. On hexagons, every other column sits
/// lower, so nothing that grows there is the same after a quarter turn of rows and columns.
fn has_a_square_s_symmetry(cells: &BTreeSet<(i32, i32)>) -> bool {
    let (Some(&(left, _)), Some(&(right, _))) = (cells.first(), cells.last()) else {
        return false;
    };
    let top = cells.iter().map(|&(_, row)| row).min().unwrap_or_default();
    let turned = |&(col, row): &(i32, i32)| (right - (row - top), top + (col - left));
    right - left >= 2 && cells.iter().all(|cell| cells.contains(&turned(cell)))
}

/// No field of a dump holds a separator, so all the usual ones can be taken at once.
fn fields(line: &str) -> Vec<&str> {
    let mut fields: Vec<_> = line
        .split([',', ';', '\t'])
        .map(|field| field.trim().trim_matches('"').trim())
        .collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

/// The space tells a comment from a spreadsheet's `#VALUE!`, which stands for a lost cell.
fn is_comment(field: &str) -> bool {
    field.split(' ').next() == Some("#")
}

fn parse_header(fields: &[&str]) -> Result<Option<Header>, String> {
    let find = |name| fields.iter().position(|f| f.eq_ignore_ascii_case(name));
    let (Some(col), Some(row)) = (find("col"), find("row")) else {
        return Ok(None);
    };
    if OTHER_DUMPS.into_iter().find_map(find).is_some() {
        return Err("this dump lists cells that are not ice; expected that of `dump ice`".into());
    }
    if find(SQUARE_MARK).is_some() {
        return Err(ONLY_HEXAGONS.into());
    }
    let width = fields.len();
    Ok(Some(Header { col, row, width }))
}

fn parse_index(name: &str, field: &str, count: i32) -> Result<i32, String> {
    let number = field.parse::<f64>().ok();
    number
        .filter(|number| number.fract() == 0.0)
        .map(|number| number as i32)
        .filter(|index| (0..count).contains(index))
        .ok_or_else(|| {
            let (found, last) = (field.escape_debug().to_string(), count - 1);
            format!("{name} must be a whole number from 0 to {last}, not `{found:.QUOTED_LENGTH$}`")
        })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<Cells, Error> {
        read("script", Script::from_text(text))
    }

    #[test]
    fn a_dump_reads_alike_however_it_was_saved() {
        for text in [
            "col,row\n1,2\n3,4\n",
            "\u{feff}Col;Row\r\n\r\n1;2\r\n;\r\n3;4",
            "step=800\n\"row\", \"col\",\n\"4\", \"3\",\n2, 1,\n",
            ",col,row,note\n0,1.0,2,tip\n# by hand\n,3,4E+00\n",
        ] {
            assert_eq!(parse(text), Ok([centre(1, 2), centre(3, 4)].into()));
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_line() {
        for (text, message) in [
            ("x,y,shade\n1,2,3\n", "script: found no `col,row` header"),
            ("col,row\n", "script: the dump holds no ice"),
            ("col,row,s\n1,2,0.4\n", "script:1: this dump lists"),
            (
                "col,row,neighbours\n1,2,8\n",
                "script:1: this flake grew on",
            ),
            (
                "col,row\n5,1\n4,2\n5,2\n6,2\n5,3\n",
                "script: this flake grew on",
            ),
            ("col,row\n#VALUE!,2\n", "script:2: col must be"),
            ("col,row\n1.5,2\n", "script:2: col must be"),
            ("col;row\n1,0;2,0\n", "script:2: expected a cell"),
            ("col,row\n1,240\n", "script:2: row must be a whole number"),
            ("col,row\n1,2\ncol,row\n", "script:3: col must be"),
            ("col,row\n1,2\n3\n", "script:3: expected a cell"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
