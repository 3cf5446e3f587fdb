//! Reads the snow scene's `dump`, also after a spreadsheet has saved it.

use std::path::Path;

use frazil_formats::colors::{self, COLORS as NAMED};
use frazil_models::color::Rgb;
use frazil_models::snow::picture::{COLORS, Relief, ink};
use frazil_models::snow::{Cell, Domain, Tag};

use super::field::{Field, Ice, Spot};
use crate::Error;
use crate::script::{Line, Script};
use crate::signals::Interruption;
use crate::spreadsheet::{SEPARATORS, has_no_data};

/// Room for the largest grid, full, with a blank line after every cell.
const MAX_LINES: usize = 9_000_000;
/// How much of a bad line an error quotes, in characters.
const QUOTED_LENGTH: usize = 40;
/// Columns of the dumps that list other cells than those of ice.
const OTHER_DUMPS: [&str; 2] = ["s", "attached"];
/// The column that only a dump from `lattice square` has.
const SQUARE_MARK: &str = "neighbours";
const ONLY_HEXAGONS: &str =
    "this flake grew on `lattice square`, and hexagons would distort it; grow it on `lattice hex`";

/// Where the columns stand among a line's fields, and how many fields there are.
#[derive(Clone, Copy)]
struct Header {
    col: usize,
    row: usize,
    height: Option<usize>,
    color: Option<usize>,
    width: usize,
}

/// Which columns are of use. Others may hold anything.
#[derive(Clone, Copy, PartialEq)]
pub enum Wanted {
    Shape,
    Relief,
}

#[derive(Debug)]
pub struct Dump {
    pub ice: Ice,
    /// The colours that the inks stand for.
    pub colors: Vec<Rgb>,
    cells: Vec<(Spot, Tag)>,
    has_heights: bool,
}

impl Dump {
    /// Reads a file, or standard input if `path` is `-`.
    pub fn open(path: &Path, wanted: Wanted) -> Result<Self, Error> {
        let lines = Script::open(path, &Interruption::default())?;
        Self::read(&path.to_string_lossy(), lines, wanted)
    }

    /// The ice with its heights, which its shape suggests if the dump has none. It lies in
    /// `memory`, and its first cell is the spot that is returned with it.
    pub fn relief<'a>(&self, memory: &'a mut Vec<u32>) -> (Relief<'a>, Spot) {
        // An even column, so that the same ones stay lowered.
        let (left, top) = (self.ice.cols.start & !1, self.ice.rows.start);
        let (columns, rows) = ((self.ice.cols.end - left) as usize, self.ice.rows.len());
        *memory = vec![0; Relief::words(columns, rows)];
        let mut relief = Relief::new(memory, columns, rows);
        for &((col, row), tag) in &self.cells {
            relief.set(Cell::new((col - left) as usize, (row - top) as usize), tag);
        }
        if !self.has_heights {
            relief.raise_by_shape(self.ice.cells().count() as u32);
        }
        (relief, (left, top))
    }

    /// The height of each cell of ice.
    pub fn heights(&self) -> Field<Option<u16>> {
        let memory = &mut Vec::new();
        let (relief, (left, top)) = self.relief(memory);
        let cell = |(col, row): Spot| Cell::new((col - left) as usize, (row - top) as usize);
        self.ice.map(|spot| relief.get(cell(spot)).map(Tag::height))
    }

    /// Whatever stands above the header, such as the output of other commands, is passed over.
    fn read(name: &str, lines: Script, wanted: Wanted) -> Result<Self, Error> {
        let (mut header, mut cells, mut colors) = (None, Vec::new(), Vec::new());
        for (number, line) in lines.enumerate() {
            let Line { place, text } = line.map_err(Error::usage)?;
            let refuse = |cause: String| Error::usage(cause).at(&place);
            if number == MAX_LINES {
                return Err(refuse(format!("a dump has at most {MAX_LINES} lines")));
            }
            let fields = fields(&text);
            match header {
                _ if has_no_data(&text) => {}
                None => header = parse_header(&fields, wanted).map_err(refuse)?,
                Some(
                    header @ Header {
                        col, row, width, ..
                    },
                ) if (col.max(row) + 1..=width).contains(&fields.len()) => {
                    cells.push(parse_cell(header, &fields, &mut colors).map_err(refuse)?);
                }
                Some(_) => {
                    let found = text.escape_debug().to_string();
                    return Err(refuse(format!(
                        "expected a cell such as `160,120`, found `{found:.QUOTED_LENGTH$}`"
                    )));
                }
            }
        }
        let ice = Ice::of(cells.iter().map(|&(spot, _)| spot), 0);
        match header {
            None => {
                Err("found no `col,row` header; expected the output of `dump` in the snow scene")
            }
            Some(_) if cells.is_empty() => Err("the dump holds no ice"),
            Some(_) if has_a_square_s_symmetry(&ice) => Err(ONLY_HEXAGONS),
            Some(header) => Ok(Self {
                ice,
                colors,
                cells,
                has_heights: header.height.is_some(),
            }),
        }
        .map_err(|cause| Error::usage(cause).at(name))
    }
}

/// Tells a square lattice's flake when its dump has no mark. On hexagons, every other column sits
/// lower, so nothing that grows there is the same after a quarter turn of rows and columns.
fn has_a_square_s_symmetry(ice: &Ice) -> bool {
    let (left, right, top) = (ice.cols.start, ice.cols.end - 1, ice.rows.start);
    let turned = |(col, row): Spot| (right - (row - top), top + (col - left));
    right - left >= 2 && ice.cells().all(|cell| ice.get(turned(cell)))
}

/// No field of a dump holds a separator, so all the usual ones can be taken at once.
fn fields(line: &str) -> Vec<&str> {
    let mut fields: Vec<_> = line
        .split(SEPARATORS)
        .map(|field| field.trim().trim_matches('"').trim())
        .collect();
    while fields.pop_if(|field| field.is_empty()).is_some() {}
    fields
}

fn parse_header(fields: &[&str], wanted: Wanted) -> Result<Option<Header>, String> {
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
    let [height, color] =
        ["height", "color"].map(|name| find(name).filter(|_| wanted == Wanted::Relief));
    let width = fields.len();
    Ok(Some(Header {
        col,
        row,
        height,
        color,
        width,
    }))
}

/// A colour that is new joins `colors`.
fn parse_cell(
    header: Header,
    fields: &[&str],
    colors: &mut Vec<Rgb>,
) -> Result<(Spot, Tag), String> {
    let field = |index: usize| fields.get(index).copied().unwrap_or_default();
    let col = parse_index("col", field(header.col), Domain::SINGLE.columns as i32)?;
    let row = parse_index("row", field(header.row), Domain::SINGLE.rows as i32)?;
    let height =
        (header.height).map_or(Ok(0), |at| parse_index("height", field(at), 1 << u16::BITS))?;
    let color = (header.color).map_or(Ok(NAMED[0].1), |at| parse_color(field(at)))?;
    let index = colors
        .iter()
        .position(|&known| known == color)
        .unwrap_or_else(|| {
            colors.push(color);
            colors.len() - 1
        });
    if index == COLORS {
        return Err(format!("a flake has at most {COLORS} colors"));
    }
    Ok(((col, row), Tag::new(ink(index, 0), height as u16)))
}

/// Reads a colour as `set color` does.
pub fn parse_color(word: &str) -> Result<Rgb, String> {
    colors::parse(&word.to_lowercase()).ok_or_else(|| {
        let (found, names) = (
            word.escape_debug().to_string(),
            NAMED.map(|(name, _)| name).join(", "),
        );
        format!("a color is {names} or #rrggbb, not `{found:.QUOTED_LENGTH$}`")
    })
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

    fn parse(text: &str) -> Result<Ice, Error> {
        Ok(Dump::read("script", Script::from_text(text), Wanted::Relief)?.ice)
    }

    #[test]
    fn a_dump_reads_alike_however_it_was_saved() {
        for text in [
            "col,row\n1,2\n3,4\n",
            "\u{feff}Col;Row\r\n\r\n1;2\r\n;\r\n3;4",
            "step=800\n\"row\", \"col\",\n\"4\", \"3\",\n2, 1,\n",
            "Col,Row,Height,Color\n1,2,7.0,#7CC8FF\n3,4,9,Gold\n",
            ",col,row,note\n0,1.0,2,tip\n# by hand\n,3,4E+00\n",
        ] {
            assert_eq!(parse(text), Ok(Ice::of([(1, 2), (3, 4)].into_iter(), 0)));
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
            ("col,row\n1,2401\n", "script:2: row must be a whole number"),
            ("col,row,height\n1,2\n", "script:2: height must be"),
            ("col,row,color\n1,2,#12\n", "script:2: a color is"),
            ("col,row\n1,2\ncol,row\n", "script:3: col must be"),
            ("col,row\n1,2\n3\n", "script:3: expected a cell"),
        ] {
            let error = parse(text).unwrap_err().to_string();
            assert!(error.starts_with(message), "{error}");
        }
    }
}
