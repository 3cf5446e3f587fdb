//! `frazil image`, and `frazil run --image`.

use std::fs;
use std::path::Path;
use std::process::Command;

use tempfile::TempDir;

use crate::{FRAZIL, Outcome, frazil_in};

fn image(folder: &Path, arguments: &[&str]) -> Outcome {
    frazil_in(folder, &[&["image"], arguments].concat(), "")
}

fn contents(folder: &Path, name: &str) -> frazil_card::Image {
    frazil_card::Image::open(&folder.join(name)).unwrap()
}

#[test]
fn a_new_image_is_reproducible_and_loud_about_having_no_bitstream() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    for name in ["a.img", "b.img"] {
        let made = image(folder, &[name]);
        assert!(made.stderr.contains("NO BITSTREAM"), "{made:?}");
    }
    assert!(contents(folder, "a.img") == contents(folder, "b.img"));
    assert!(!contents(folder, "a.img").has_file("frazil.rbf").unwrap());
}

#[test]
fn the_archives_program_makes_the_same_card_with_no_compiler_and_no_cache() {
    // A link has to be on the program's file system.
    let folder = TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
    let folder = folder.path();
    let program = folder.join("frazil");
    fs::hard_link(FRAZIL, &program).unwrap();
    frazil_card::Preloader::ship(&program).unwrap();
    let made = Command::new(program)
        .args(["image", "shipped.img"])
        .current_dir(folder)
        .envs([("PATH", folder), ("XDG_CACHE_HOME", &folder.join("cache"))])
        .output()
        .unwrap();
    assert!(made.status.success(), "{made:?}");
    assert!(!folder.join("cache").exists());
    assert_eq!(image(folder, &["built.img"]).status, 0);
    assert!(contents(folder, "shipped.img") == contents(folder, "built.img"));
}

#[test]
fn files_go_to_the_board_and_back_and_survive_an_update() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    fs::write(
        folder.join("My Script.txt"),
        "scene launch\nstep\nsave kept",
    )
    .unwrap();
    fs::write(
        folder.join("design.rbf"),
        frazil_card::bitstream::Header::OURS.stand_in(),
    )
    .unwrap();
    assert_eq!(image(folder, &["--add", "My Script.txt"]).status, 0);

    let boot = ["run", "--headless", "--image", "frazil.img", "-"];
    let saved = frazil_in(folder, &boot, "run my script\nhash");
    assert_eq!(saved.status, 0, "{saved:?}");
    let updated = image(
        folder,
        &["--rbf", "design.rbf", "--remove", "my script.txt"],
    );
    assert_eq!(updated.stderr, "Wrote frazil.img.\n");
    assert_eq!(
        frazil_in(folder, &boot, "pause\nload kept\nhash").stdout,
        saved.stdout
    );

    let listed = image(folder, &["--extract", "kept.sav", "--list"]).stdout;
    assert!(
        listed.contains("  1750001  frazil.rbf\n") && !listed.contains("Script"),
        "{listed}"
    );
    assert!(
        fs::read(folder.join("kept.sav"))
            .unwrap()
            .starts_with(b"FRAZIL")
    );
}

#[test]
fn a_refusal_changes_no_file() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    fs::write(folder.join("notes.txt"), "on the card").unwrap();
    fs::write(folder.join("empty.rbf"), "").unwrap();
    fs::write(folder.join("hello.rbf"), "hello").unwrap();
    image(folder, &["--add", "notes.txt"]);
    fs::write(folder.join("notes.txt"), "edited since").unwrap();
    let before = contents(folder, "frazil.img");

    for (arguments, cause) in [
        (&["--extract", "notes.txt"][..], "exists already"),
        (&["--extract", "absent.txt"], "no file absent.txt"),
        (&["--add", "notes.txt", "--rbf", "empty.rbf"], "is empty"),
        (&["--rbf", "hello.rbf"], "no Cyclone V bitstream"),
        (&["--add", "notes.txt", "--add", "./notes.txt"], "both"),
        (&["notes.txt"], "not a card image"),
    ] {
        let refused = image(folder, arguments);
        assert!(
            refused.status == 2 && refused.stderr.contains(cause),
            "{refused:?}"
        );
    }
    assert!(contents(folder, "frazil.img") == before);
    assert_eq!(fs::read(folder.join("notes.txt")).unwrap(), b"edited since");
}

#[test]
fn an_image_in_use_or_of_another_system_is_left_alone() {
    let folder = TempDir::new().unwrap();
    let folder = folder.path();
    image(folder, &[]);
    let board = frazil_board::Card::open(&folder.join("frazil.img")).unwrap();
    let refused = image(folder, &["--remove", frazil_card::EXAMPLES[0].0]);
    assert!(refused.stderr.contains("board is using it"), "{refused:?}");
    drop(board);

    let mut linux = frazil_card::Image::formatted();
    let header = linux.boot_partition().unwrap().start + 0x40;
    linux.write_at(header, b"AS01").unwrap();
    linux.save(&folder.join("linux.img")).unwrap();
    let refused = image(folder, &["linux.img"]);
    assert!(refused.stderr.contains("another system"), "{refused:?}");
    assert!(contents(folder, "linux.img") == linux);
}
