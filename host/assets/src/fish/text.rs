//! What OBJ and MTL files share: their statements, and the names of other files.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Read;
use std::os::unix::ffi::OsStringExt;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Ten times what a model at the triangle limit takes.
const MAX_MIB: u64 = 64;

/// A byte that is not UTF-8 is kept as the private character this far above it. Names in any
/// encoding then stay distinct, and can name their files again.
const RAW_BYTES: u32 = 0x10_FF00;

/// A line, joined to those that it continues with `\`.
pub struct Statement {
    pub line: usize,
    /// In lower case.
    pub keyword: String,
    pub arguments: Vec<String>,
    /// The words from the first that starts with `#`.
    comment: Vec<String>,
}

impl Statement {
    /// The arguments and the comment. Names hold `#` too: 3ds Max writes `usemtl Material #25`.
    pub fn whole(&self) -> Vec<String> {
        [&self.arguments[..], &self.comment].concat()
    }

    /// What the arguments may be if they hold a name: with less and less of the comment.
    pub fn readings(&self) -> impl Iterator<Item = Vec<String>> {
        const MOST: usize = 4;
        let marks = (0..self.comment.len()).filter(|&end| self.comment[end].starts_with('#'));
        let ends = Vec::from_iter(marks.take(MOST).chain([self.comment.len()]));
        (ends.into_iter().rev()).map(|end| [&self.arguments[..], &self.comment[..end]].concat())
    }
}

/// The file's text, with LF at the end of each line.
pub fn read(path: &Path) -> Result<String> {
    let limit = MAX_MIB << 20;
    let decoder = DecodeReaderBytesBuilder::new()
        .strip_bom(true)
        .build(File::open(path)?);
    let mut bytes = Vec::new();
    let size = decoder.take(limit + 1).read_to_end(&mut bytes)?;
    ensure!(
        size as u64 <= limit,
        "it is over the limit of {MAX_MIB} MiB"
    );
    let mut text = String::with_capacity(size);
    for chunk in bytes.utf8_chunks() {
        let raw = |&byte| char::from_u32(RAW_BYTES + u32::from(byte));
        text.push_str(chunk.valid());
        text.extend(chunk.invalid().iter().filter_map(raw));
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}

/// The bytes that [`read`] made `text` from.
pub fn bytes_of(text: &str) -> Vec<u8> {
    let bytes = |letter: char| match u32::from(letter).checked_sub(RAW_BYTES) {
        Some(byte) => vec![byte as u8],
        None => letter.to_string().into_bytes(),
    };
    text.chars().flat_map(bytes).collect()
}

pub fn statements(text: &str) -> impl Iterator<Item = Statement> {
    let mut lines = (1..).zip(text.lines());
    std::iter::from_fn(move || {
        let (mut words, mut comment) = (Vec::new(), Vec::new());
        let mut start = None;
        for (number, line) in lines.by_ref() {
            let continued = line.trim_end().strip_suffix('\\');
            let mut own = Vec::from_iter(
                continued
                    .unwrap_or(line)
                    .split_whitespace()
                    .map(String::from),
            );
            comment = own.split_off(own.iter().take_while(|word| !word.starts_with('#')).count());
            words.append(&mut own);
            if !words.is_empty() {
                start.get_or_insert(number);
                if continued.is_none() || !comment.is_empty() {
                    break;
                }
            }
        }
        let (keyword, arguments) = words.split_first()?;
        Some(Statement {
            line: start?,
            keyword: keyword.to_lowercase(),
            arguments: arguments.to_vec(),
            comment,
        })
    })
}

/// The file that `beside` calls `name`. The name was good on its author's computer, so it is
/// taken in any letter case, with either slash, and with as few leading folders as it needs.
pub fn find(beside: &Path, name: &str) -> Option<PathBuf> {
    let name = name.trim_matches('"').replace('\\', "/");
    let parts: Vec<_> = name.split('/').filter(|part| !part.is_empty()).collect();
    let folder = Path::new(".").join(beside.parent()?);
    let shortened = (0..parts.len()).filter_map(|first| {
        (parts[first..].iter()).try_fold(folder.clone(), |folder, part| child(&folder, part))
    });
    let mut candidates = std::iter::once(folder.join(os_name(&name))).chain(shortened);
    candidates
        .find(|path| path.is_file())
        .map(|path| path.strip_prefix(".").unwrap_or(&path).to_owned())
}

fn os_name(name: &str) -> OsString {
    OsString::from_vec(bytes_of(name))
}

fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    let name = &os_name(name);
    if folder.join(name).exists() {
        return Some(folder.join(name));
    }
    let entries = fs::read_dir(folder).ok()?.flatten();
    let matches = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(name));
    matches.map(|entry| entry.path()).min()
}
