//! The rules for a line, whether it is typed at the prompt or read from a script.

/// How a document in Rich Text Format begins. TextEdit and WordPad save one by default.
pub const RICH_TEXT_START: &str = r"{\rtf";
/// What to say of a script that begins so.
pub const RICH_TEXT_ADVICE: &str = "this is rich text (RTF); save it as plain text";
/// The note with which the firmware tells that its first prompt may be long in coming, or never come.
pub const AUTORUN_WAITS: &str = "autorun.txt is letting time pass; the prompt comes when it ends";
/// The most that `repeat TIMES` takes.
pub const MAX_REPEATS: u32 = 1_000_000_000;

/// The ASCII character that a word processor, a web page or a PDF had replaced with `letter`.
pub fn plain(letter: char) -> char {
    const BYTE_ORDER_MARK: char = '\u{feff}';
    const ZERO_WIDTH_SPACE: char = '\u{200b}';
    const DOS_END_OF_FILE: char = '\x1a';
    match letter {
        BYTE_ORDER_MARK | ZERO_WIDTH_SPACE | DOS_END_OF_FILE => ' ',
        '\u{2010}'..='\u{2013}' | '\u{2212}' => '-',
        '\u{2018}' | '\u{2019}' => '\'',
        '\u{201c}'..='\u{201e}' => '"',
        _ if letter.is_whitespace() => ' ',
        _ => letter,
    }
}

/// Splits a line of [`plain`] characters into its command, trimmed, and its comment.
///
/// A comment starts at a `#` that begins the line, or that stands as a word outside quotes. So
/// `#80c0ff` is a colour, and `flake #2` a name.
pub fn split_comment(line: &str) -> (&str, Option<&str>) {
    let line = line.trim_ascii();
    let mut is_quoted = false;
    let mut start = 0;
    for word in line.split(' ') {
        let is_mark = word.starts_with('#') && (start == 0 || word.bytes().all(|b| b == b'#'));
        if is_mark && !is_quoted {
            return (line[..start].trim_ascii(), Some(&line[start..]));
        }
        let mut is_escaped = false;
        for byte in word.bytes() {
            is_quoted ^= byte == b'"' && !is_escaped;
            is_escaped = byte == b'\\' && !is_escaped;
        }
        start += word.len() + 1;
    }
    (line, None)
}

/// What to add to the refusal of `word` as a number. It may be empty.
pub fn number_advice(word: &str) -> &'static str {
    if word.contains(',') {
        "; write numbers with a decimal point and no comma"
    } else {
        ""
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comment_starts_at_a_lone_mark_outside_quotes() {
        for (line, command) in [
            ("#all of it", ""),
            ("save one # first try", "save one"),
            ("  set beta 0.65  ## damp # air", "set beta 0.65"),
            ("step #", "step"),
            ("set color #80c0ff # sky", "set color #80c0ff"),
            ("save flake #2", "save flake #2"),
            ("save c# major", "save c# major"),
            (r#"load "one # two" # "x"#, r#"load "one # two""#),
            (r#"@type "\" # \\" # x"#, r#"@type "\" # \\""#),
        ] {
            assert_eq!(split_comment(line).0, command);
        }
    }
}
