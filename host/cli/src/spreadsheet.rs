//! What a spreadsheet may have done to a CSV file that we read.

/// What may part its fields.
pub const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Whether a line holds only empty fields, or a comment. The space after `#` tells that from
/// `#VALUE!`, which stands for a lost cell.
pub fn has_no_data(line: &str) -> bool {
    let is_padding =
        |letter: char| letter.is_whitespace() || letter == '"' || SEPARATORS.contains(&letter);
    matches!(
        line.split(is_padding).find(|word| !word.is_empty()),
        None | Some("#")
    )
}
