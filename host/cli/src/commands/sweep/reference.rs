//! Values from elsewhere, to plot beside a sweep's own.

use std::collections::HashMap;

use super::across::{self, Across};
use crate::Error;
use crate::spreadsheet::{SEPARATORS, has_no_data};

const SOURCE: &str = "source";
const NO_SOURCE: &str = "reference";

pub struct Reference {
    pub column: String,
    /// What the legend calls it.
    pub source: String,
    pub x: f64,
    pub y: f64,
}

/// Reads those of `columns` that a CSV file has, also after a spreadsheet has saved it.
pub fn read(text: &str, across: &Across, columns: &[String]) -> Result<Vec<Reference>, Error> {
    // A title may stand above the header, and name the same things.
    let is_header = |line: &str| {
        let names = |name: &String| {
            let mut fields = line
                .split(SEPARATORS)
                .map(|field| field.trim().trim_matches('"'));
            fields.any(|field| field.eq_ignore_ascii_case(name))
        };
        names(&across.name) && columns.iter().any(names)
    };
    let lines = Vec::from_iter(text.lines().filter(|line| !has_no_data(line)));
    let lines = &lines[lines.iter().position(|line| is_header(line)).unwrap_or(0)..];
    let separator = |byte: &u8| SEPARATORS.contains(&char::from(*byte));
    let separator = lines.first().and_then(|line| line.bytes().find(separator));
    let text = lines.join("\n");
    let mut table = csv::ReaderBuilder::new()
        .delimiter(separator.unwrap_or(b','))
        .trim(csv::Trim::All)
        .flexible(true)
        .from_reader(text.as_bytes());
    let header = table.headers().map_err(Error::usage)?.clone();
    let find = |name: &str| header.iter().position(|own| own.eq_ignore_ascii_case(name));
    let missing = |name: &str| Error::usage(format_args!("its header has no column {name}"));
    let axis = find(&across.name).ok_or_else(|| missing(&across.name))?;
    let present = columns.iter().filter_map(|name| Some((name, find(name)?)));
    let present = Vec::from_iter(present);
    if present.is_empty() {
        return Err(missing(&columns.join(" or ")));
    }

    let (mut references, mut spellings) = (Vec::new(), HashMap::new());
    for row in table.records() {
        let row = row.map_err(Error::usage)?;
        if row.iter().skip(header.len()).any(|field| !field.is_empty()) {
            let cause = format_args!("the row `{:.40}` is longer than the header", &row[0]);
            return Err(Error::usage(cause));
        }
        let field = |index: usize| row.get(index).filter(|field| !field.is_empty());
        // Where semicolons part the fields, the decimal mark is often a comma.
        let number = |index: usize| match separator {
            Some(b',') => field(index).map(str::to_owned),
            _ => field(index).map(|field| field.replace(',', ".")),
        };
        let refuse = |name: &str, found: &str| {
            let found = found.escape_debug().to_string();
            Error::usage(format_args!(
                "{name} `{found:.40}` has no place on the plot"
            ))
        };
        // An SVG file cannot hold control characters.
        let source = find(SOURCE)
            .and_then(field)
            .unwrap_or(NO_SOURCE)
            .replace(char::is_control, " ");
        let source = spellings.entry(source.to_lowercase()).or_insert(source);
        for &(column, index) in &present {
            let Some(value) = number(index) else { continue };
            let at = number(axis).unwrap_or_default();
            let parsed = across::number(&value);
            references.push(Reference {
                column: column.clone(),
                source: source.clone(),
                x: across.place(&at).ok_or_else(|| refuse(&across.name, &at))?,
                y: parsed.ok_or_else(|| refuse(column, &value))?,
            });
        }
    }
    match references.is_empty() {
        true => Err(Error::usage("it has no values below its header")),
        false => Ok(references),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn read(text: &str) -> Result<Vec<(String, f64, f64)>, Error> {
        let across = Across::of(&"eta=0,1".parse().unwrap());
        let references = super::read(text, &across, &["d".into(), "e".into()])?;
        Ok(Vec::from_iter(
            references.into_iter().map(|it| (it.source, it.x, it.y)),
        ))
    }

    #[test]
    fn a_spreadsheet_s_file_reads_as_a_plain_one_does() {
        for text in [
            "eta,d,source\n0.5,1.9,\"A, B\"\n2,,C\n",
            "\"# a note\";;\n\nSource; ETA ;D;\nA, B;0,5;1,9;\n;;;\n",
            "d\teta\tsource\n1.9\t.5\tA, B",
            "sep=;\nTable 2, eta\n\neta;d;source\n0.5;1.9;A,\0B",
        ] {
            assert_eq!(read(text).unwrap(), [("A, B".into(), 0.5, 1.9)], "{text}");
        }
    }

    #[test]
    fn a_source_in_another_letter_case_is_the_same_source() {
        let references = read("eta,d,source\n0,2,Hastings\n1,1.7,HASTINGS").unwrap();
        assert!(references.iter().all(|(source, ..)| source == "Hastings"));
    }

    #[test]
    fn what_cannot_be_plotted_is_named() {
        for (text, message) in [
            ("", "no column eta"),
            ("eta,f\n1,2", "no column d or e"),
            ("eta,d\n1,", "no values"),
            ("eta,d\n1,nan", "d `nan`"),
            ("eta,d\nhigh,1", "eta `high`"),
            ("eta,d\n1,1,7", "longer than the header"),
        ] {
            let error = read(text).unwrap_err().to_string();
            assert!(error.contains(message), "{error}");
        }
    }
}
