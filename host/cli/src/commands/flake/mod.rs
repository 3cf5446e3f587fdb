//! `frazil svg`, `png` and `stl`: a snowflake's `dump` as outlines, a picture or a solid.

mod drawing;
mod dump;
mod field;
mod lattice;
mod piece;
pub mod png;
pub mod stl;
pub mod svg;
mod thicken;

use std::path::Path;

use crate::{Error, files};

/// Other programs go by a file's extension, so it must not promise another format.
fn check_name(output: &Path, dump: &Path, extension: &str) -> Result<(), Error> {
    let cause = match output.extension() {
        _ if files::would_replace(output, dump) => {
            "this would replace the dump; give --output another name".to_owned()
        }
        Some(other) if !other.eq_ignore_ascii_case(extension) && !files::is_stream(output) => {
            let format = extension.to_uppercase();
            format!("the file is {format} and no other format; end its name in .{extension}")
        }
        _ => return Ok(()),
    };
    Err(Error::usage(cause).at(output.display()))
}
