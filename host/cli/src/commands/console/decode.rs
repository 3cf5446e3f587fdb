//! Gives meaning to what the firmware can only print as numbers: log frames and addresses.
//!
//! The numbers of one build mean something else in any other, so each such line ends with its
//! build's number, and only those of the ELF file's own build are decoded.

use data_encoding::HEXLOWER;
use defmt_decoder::{Locations, Table};
use frazil_run::places::{Places, address_in, short};
use object::Object;

use crate::Error;

/// What starts each line of the `log` command's reply.
pub const LOG_PREFIX: &str = "defmt ";
/// What comes before a build's number, which is the start of the linker's build ID.
const BUILD_PREFIX: &str = " (build ";
const BUILD_BYTES: usize = 4;

/// The log strings and the debugging information of one ELF file.
pub struct Decoder<'elf> {
    log: Option<(Table, Locations)>,
    places: Places<'elf>,
    build: Option<String>,
    /// Whether the line before was another build's too, and so has been explained.
    follows_stranger: bool,
}

impl<'elf> Decoder<'elf> {
    /// Reads the ELF file of the program that the board should be running.
    pub fn new(elf: &'elf [u8]) -> Result<Self, Error> {
        let places = Places::of(elf)?;
        let log = Table::parse(elf).map_err(Error::usage)?.map(|table| {
            // A stripped file still has the strings.
            let locations = table.get_locations(elf).unwrap_or_default();
            (table, locations)
        });
        let file = object::File::parse(elf).map_err(Error::usage)?;
        let id = file.build_id().map_err(Error::usage)?;
        Ok(Self {
            log,
            places,
            build: id.and_then(|id| Some(HEXLOWER.encode(id.get(..BUILD_BYTES)?))),
            follows_stranger: false,
        })
    }

    fn is_ours(&self, line: &str) -> bool {
        let ending = line.trim_end().rsplit_once(BUILD_PREFIX);
        ending.and_then(|(_, number)| number.strip_suffix(')')) == self.build.as_deref()
    }

    /// The text of a `defmt HEX` line, or `None` for any other line and for another build's.
    pub fn log_entry(&self, line: &str) -> Option<String> {
        let (table, locations) = self.log.as_ref().filter(|_| self.is_ours(line))?;
        let digits = line.strip_prefix(LOG_PREFIX)?.split_whitespace().next()?;
        let mut stream = table.new_stream_decoder();
        stream.received(&HEXLOWER.decode(digits.as_bytes()).ok()?);
        let frame = stream.decode().ok()?;
        let entry = frame.display(false);
        Some(match locations.get(&frame.index()) {
            Some(place) => format!("{entry} ({}:{})", short(&place.file), place.line),
            None => entry.to_string(),
        })
    }

    /// What to show below `line`: the source of its address, or why it is not decoded.
    pub fn remarks(&mut self, line: &str) -> Vec<String> {
        let has_numbers = line.starts_with(LOG_PREFIX) || address_in(line).is_some();
        let is_stranger = has_numbers && !self.is_ours(line);
        match (
            is_stranger,
            std::mem::replace(&mut self.follows_stranger, is_stranger),
        ) {
            (false, _) => self.places.in_line(line),
            (true, false) => vec![
                "  not decoded: this is from another build; name that one's ELF file with --elf"
                    .into(),
            ],
            (true, true) => Vec::new(),
        }
    }

    /// The text with log entries decoded, and source lines after each address.
    pub fn annotate(&mut self, text: &str) -> String {
        let mut annotated = String::new();
        for line in text.lines() {
            let entry = self.log_entry(line).unwrap_or_else(|| line.to_owned());
            let lines = [entry].into_iter().chain(self.remarks(line));
            annotated.extend(lines.map(|line| line + "\n"));
        }
        annotated
    }
}
