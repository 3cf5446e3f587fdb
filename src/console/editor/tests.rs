//! The line editor, fed the bytes that terminals send.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::{Candidates, Editor};
use crate::console::inbox::Received;

fn candidates(earlier: &str) -> Candidates {
    let words: &[_] = match earlier {
        "" => &["scene", "scenes", "set", "status", "step", "clear"],
        "set" => &["alpha", "beta"],
        "clear" => &["all"],
        _ => &[],
    };
    words.iter().copied().collect()
}

/// The lines that come out, with `error: ` before a refusal. `¤` stands for lost bytes.
fn lines(typed: &str) -> Vec<String> {
    let mut editor = Editor::default();
    let parts = typed.split('¤').enumerate();
    parts
        .flat_map(|(index, part)| {
            (index > 0)
                .then_some(Received::Lost)
                .into_iter()
                .chain(part.bytes().map(Received::Byte))
        })
        .filter_map(|received| editor.feed(received, &mut String::new(), candidates))
        .map(|line| line.map_or_else(|error| format!("error: {error}"), |line| line.to_string()))
        .collect()
}

#[test]
fn cr_lf_and_crlf_each_end_one_line() {
    assert_eq!(lines("a\rb\nc\r\nd\r\0e\r"), ["a", "b", "c", "d", "e"]);
}

#[test]
fn blank_lines_comments_and_a_byte_order_mark_are_passed_over() {
    let long_comment = format!("# {}", "β".repeat(300));
    assert_eq!(
        lines(&format!("\u{feff}step\r\n\r\n  \n{long_comment}\nplay\n")),
        ["step", "play"]
    );
}

#[test]
fn both_backspaces_erase_and_stop_at_the_prompt() {
    assert_eq!(lines("\x08\x7fstepxy\x08\x7f\r"), ["step"]);
}

#[test]
fn arrows_home_end_and_delete_edit_within_the_line() {
    assert_eq!(
        lines("sep\x1b[D\x1bODt\x1b[1~x\x1b[D\x1b[3~\x1b[F 2\r"),
        ["step 2"]
    );
}

#[test]
fn stray_escape_sequences_leave_no_trace() {
    let typed = "\x1b[200~st\x1b[15;2~\x1b[?1;2ce\x1bp\x1b[201~\x1b[\r";
    assert_eq!(lines(typed), ["step"]);
}

#[test]
fn function_keys_type_nothing() {
    for key in ["[[A", "[[E", "OP", "O2P", "O1;2P", "[11~", "[23$", "[11^"] {
        assert_eq!(lines(&format!("st\x1b{key}ep\r")), ["step"], "{key}");
    }
}

#[test]
fn the_keypad_types_in_application_mode_too() {
    let keys = "pqrstuvwxynmkjolXM".chars();
    let typed: String = keys.map(|key| format!("\x1bO{key}")).collect();
    assert_eq!(lines(&typed), ["0123456789.-+*/,="]);
}

#[test]
fn a_character_of_several_bytes_is_edited_whole() {
    let (left, right, delete) = ("\x1b[D", "\x1b[C", "\x1b[3~");
    let typed = format!("stepé\x7f\rs❄é{left}{left}{delete}{right}\x08tep{right}\r");
    assert_eq!(lines(&typed), ["step", "step"]);
}

#[test]
fn a_letter_from_a_latin_1_terminal_can_be_erased_and_is_never_dropped() {
    let mut editor = Editor::default();
    let mut feed = |byte| editor.feed(Received::Byte(byte), &mut String::new(), candidates);
    let got = Vec::from_iter(b"a\xe9\x7fb\ra\xe9\r".iter().filter_map(|&byte| feed(byte)));
    assert!(
        matches!(&got[..], [Ok(line), Err(_)] if line == "ab"),
        "{got:?}"
    );
}

#[test]
fn a_line_that_starts_with_a_space_stays_out_of_the_history() {
    assert_eq!(lines("one\r two\r\x1b[A\r"), ["one", "two", "one"]);
}

#[test]
fn up_and_down_walk_through_the_history() {
    let (up, down) = ("\x1b[A", "\x1b[B");
    let typed = format!("one\rtwo\r{up}{up}{up}\r{up}{up}{down}\r{up}{down}new\r");
    assert_eq!(lines(&typed), ["one", "two", "one", "one", "new"]);
}

#[test]
fn tab_completes_what_is_certain() {
    assert_eq!(
        lines("STA\t\rsc\t\rset a\t1\rs\t\r"),
        ["STAtus", "scene", "set alpha 1", "s"]
    );
}

#[test]
fn a_pasted_tab_only_parts_words() {
    assert_eq!(lines("\tscene\tsnow\rclear \t\r"), ["scene snow", "clear"]);
}

#[test]
fn ctrl_c_and_ctrl_u_drop_the_line() {
    assert_eq!(lines("junk\x03more\x15step\r"), ["step"]);
}

#[test]
fn a_damaged_line_is_refused_and_the_next_one_runs() {
    let long = "x".repeat(10_000);
    let got = lines(&format!("step 1¤0\rplay\r¤\n{long}\rsté\rpause\r"));
    let starts = [
        "error: bytes",
        "play",
        "error: bytes",
        "error: the line is too",
        "error: the line holds",
        "pause",
    ];
    assert_eq!(got.len(), starts.len());
    assert!(
        got.iter()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start)),
        "{got:?}"
    );
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_noise_is_forgotten_after_ctrl_c(noise in "[\\x00-\\x1f\\x7f\\[O0-9~ A-Hsetclé]{0,600}") {
        let got = lines(&format!("{noise}\x03status\r"));
        prop_assert_eq!(got.last().map(String::as_str), Some("status"));
    }
}
