//! What users have from release 0.1.0 still works. tests/samples/0.1.0 says what each file is.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use flate2::read::GzDecoder;
use frazil::{FIRMWARE, Options, Session};
use frazil_board::{Card, Program};
use frazil_card::{Image, Preloader};
use frazil_toolchain::workspace_root;

use crate::helpers::{Console, paused, paused_with_card};

fn sample(name: &str) -> PathBuf {
    workspace_root().join("tests/samples/0.1.0").join(name)
}

/// Each line that was typed in a transcript, with the lines of its answer.
fn exchanges(name: &str) -> Vec<(String, Vec<String>)> {
    let transcript = fs::read_to_string(sample(name)).unwrap();
    let exchange = |text: &str| {
        let mut lines = text.lines().map(String::from);
        (lines.next().unwrap(), lines.collect())
    };
    let exchanges = Vec::from_iter(transcript.split("frazil> ").skip(1).map(exchange));
    assert!(!exchanges.is_empty());
    exchanges
}

fn card() -> Image {
    let mut bytes = Vec::new();
    let mut file = GzDecoder::new(File::open(sample("card.img.gz")).unwrap());
    file.read_to_end(&mut bytes).unwrap();
    Image::from_bytes(&bytes)
}

fn boot_from(image: Image) -> Session {
    let mut options = Options::default();
    options.board.card = Some(Card::from_image(image));
    options.board.program = Program::Image { symbols: None };
    Session::boot(options).unwrap()
}

#[test]
fn its_card_takes_this_kernel_and_every_file_on_it_opens_whole() {
    let (old, mut image) = (card(), card());
    image
        .install_preloader(&Preloader::obtain().unwrap())
        .unwrap();
    image.install_kernel(FIRMWARE).unwrap();
    for file in old.files().unwrap() {
        assert!(image.read_file(&file.name).unwrap() == old.read_file(&file.name).unwrap());
    }

    let mut session = boot_from(image);
    assert_eq!(
        session.value("status", "scene"),
        "dla",
        "autorun.txt has run"
    );
    for (load, expected) in exchanges("saves.txt") {
        let answer = session.ok(&format!("{load}\nget\nstatus\nhash"));
        // The sensor's samples go by the clock.
        for line in expected.iter().filter(|line| !line.starts_with("samples=")) {
            assert!(
                answer.lines().any(|own| own == line),
                "{load}: no {line} in {answer}"
            );
        }
        session.ok("step");
    }
    session.ok("run drag\nsave my flake\nreboot\nload my flake");
}

#[test]
fn its_card_still_boots_its_own_kernel() {
    let mut session = boot_from(card());
    let (load, expected) = &exchanges("saves.txt")[0];
    let hash = session.ok(&format!("pause\n{load}\nhash"));
    assert_eq!(Some(hash.trim()), expected.last().map(String::as_str));
}

/// The part of an answer's line on which a script may rely.
fn promise<'a>(command: &str, line: &'a str) -> Vec<&'a str> {
    match command {
        // Name, kind, range, default and unit, and then each choice.
        "params" => {
            let mut fields = Vec::from_iter(line.split(',').take(7));
            let choices = fields.pop().unwrap();
            fields.into_iter().chain(choices.split('|')).collect()
        }
        "help dump" => line.split_whitespace().take(2).collect(),
        _ => line.split([' ', ':', '=']).take(1).collect(),
    }
}

#[test]
fn its_commands_parameters_presets_and_tables_are_all_there() {
    /// Its range has grown with the grids.
    const WIDER: &str = "radius,";
    let mut session = paused("snow");
    let mut broken = BTreeSet::new();
    for (command, expected) in exchanges("console.txt") {
        let answer = session.ok(&command);
        for line in expected {
            let old = promise(&command, &line);
            let is_kept = |own| promise(&command, own).starts_with(&old);
            if !answer.lines().any(is_kept) {
                broken.insert(line.clone());
            }
        }
    }
    session.ok("scene snow\nset radius 0\nset radius 400");
    broken.retain(|line| !line.starts_with(WIDER));
    assert_eq!(broken, BTreeSet::new());
}

#[test]
fn its_scripts_run() {
    let folder = xshell::Shell::new().unwrap().create_temp_dir().unwrap();
    let output = |command: &str| format!("{command} {}/", folder.path().display());
    for entry in fs::read_dir(sample("scripts")).unwrap() {
        let entry = entry.unwrap();
        let script = fs::read_to_string(entry.path()).unwrap();
        // The gallery's test runs those that are still examples today.
        let today = fs::read_to_string(workspace_root().join("scripts").join(entry.file_name()));
        if today.is_ok_and(|today| today == script) {
            continue;
        }
        let script = (script.replace("docs/images/", ""))
            .replace("@screenshot ", &output("@screenshot"))
            .replace("@record flight", &(output("@record") + "flight"));
        paused_with_card("snow").ok(&script);
    }
}
