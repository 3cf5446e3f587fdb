//! Finds Frazil's SystemVerilog, so that every tool compiles the same files, and names the design
//! by what they say.

use std::path::{Path, PathBuf};
use std::{fs, io};

use crc::{CRC_32_ISO_HDLC, Crc};
use walkdir::WalkDir;

/// The module that holds the whole design.
pub const TOP: &str = "frazil_fabric";

/// Where the design is, from the root of the repository.
pub const DIRECTORY: &str = "fpga/rtl";

/// The design as `cargo xtask` writes it for Quartus, and a model of the RAM primitive in it.
pub const NETLIST: [&str; 3] = [
    "target/quartus/frazil.v",
    "fpga/quartus/m10k.v",
    "fpga/witness/altsyncram.v",
];

/// The folders from which [`digest`] is made.
pub const DIGESTED: [&str; 3] = [DIRECTORY, "fpga/quartus", DECLARATIONS];
const DECLARATIONS: &str = "fpga/registers/src/blocks";

/// Every source file of the design, as a path from `repository`, in an order that compiles: the
/// generated packages, the common ones, the others, then the modules.
pub fn sources(repository: &Path) -> io::Result<Vec<PathBuf>> {
    let mut sources = files(repository, DIRECTORY, &["sv"])?;
    sources.sort_by_key(|path| {
        let is_in = |folder| path.starts_with(Path::new(DIRECTORY).join(folder));
        let is_package = path.to_string_lossy().ends_with("_pkg.sv");
        (!is_in("registers"), !is_package, !is_in("common"))
    });
    Ok(sources)
}

/// The file that declares each block's registers, as a path from `repository`.
pub fn declarations(repository: &Path) -> io::Result<Vec<PathBuf>> {
    files(repository, DECLARATIONS, &["rs"])
}

/// A checksum of the RTL and the register map. Comments and layout do not count, so they cost no
/// new bitstream.
pub fn digest(repository: &Path) -> io::Result<u32> {
    let mut words = Vec::new();
    for folder in DIGESTED {
        for path in files(repository, folder, &["rs", "sv", "v"])? {
            let text = fs::read(repository.join(path))?;
            words.push(code(&String::from_utf8_lossy(&text)));
        }
    }
    Ok(Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(words.join(" ").as_bytes()))
}

/// SystemVerilog or Rust, without its comments and with one space between words.
fn code(source: &str) -> String {
    let lines = source.lines().filter_map(|line| line.split("//").next());
    Vec::from_iter(lines.flat_map(str::split_whitespace)).join(" ")
}

/// The files below `folder` with one of these extensions, by name, as paths from `repository`.
fn files(repository: &Path, folder: &str, extensions: &[&str]) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    for entry in WalkDir::new(repository.join(folder)).sort_by_file_name() {
        let path = entry?.into_path();
        let extension = path.extension().unwrap_or_default();
        if extensions.iter().any(|wanted| extension == *wanted) {
            let relative = path.strip_prefix(repository).map_err(io::Error::other)?;
            files.push(relative.to_owned());
        }
    }
    Ok(files)
}
