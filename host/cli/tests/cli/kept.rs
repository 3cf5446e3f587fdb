//! Whatever answered `ok` outlasts the run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result};
use frazil_testkit::{LiveBoard, Process};
use tempfile::TempDir;

use crate::{FRAZIL, Outcome, frazil_in};

const ANNOUNCEMENT: &str = "Files written to the card are kept in ";

fn names_in(folder: &Path) -> Result<Vec<String>> {
    let name = |entry: std::io::Result<fs::DirEntry>| Ok(entry?.file_name().display().to_string());
    let mut names = fs::read_dir(folder)?
        .map(name)
        .collect::<Result<Vec<_>>>()?;
    names.sort();
    Ok(names)
}

fn named_folder(run: &Outcome) -> Result<PathBuf> {
    let mut lines = run.stderr.lines();
    let folder = lines.find_map(|line| line.strip_prefix(ANNOUNCEMENT));
    Ok(folder.with_context(|| format!("{run:?}"))?.into())
}

#[test]
fn each_headless_run_starts_fresh_and_keeps_its_own_files() -> Result<()> {
    let home = TempDir::new()?;
    let run = |script: &str| frazil_in(home.path(), &["run", "--headless"], script);
    let reader = run("pause\nls\n");
    assert_eq!(names_in(home.path())?, [""; 0]);

    let first = run("pause\nscene snow\nstep 3\nsave a\nsave b\nrm b.sav\nhash\n");
    let second = run("pause\nls\nscene fire\nsave a\nnonsense\n");
    assert_eq!((&second.stdout, second.status), (&reader.stdout, 1));
    let [first_folder, second_folder] = [named_folder(&first)?, named_folder(&second)?];
    assert_ne!(first_folder, second_folder);
    assert_eq!(names_in(&first_folder)?, ["a.sav"]);

    let mut card = frazil_card::Image::formatted();
    card.add_file("a.sav", &fs::read(first_folder.join("a.sav"))?)?;
    let mut options = frazil::Options::default();
    options.board.card = Some(frazil_board::Card::from_image(card));
    let hash = frazil::Session::boot(options)?.run("pause\nload a\nhash")?;
    assert_eq!(hash, first.stdout);
    Ok(())
}

#[test]
fn without_a_data_folder_the_files_go_to_the_current_one() -> Result<()> {
    let home = TempDir::new()?;
    fs::write(home.path().join("frazil"), "in the way")?;
    let run = frazil_in(home.path(), &["run", "--raw"], "scene fire\rsave a\r");
    assert_eq!(names_in(&named_folder(&run)?)?, ["a.sav"]);
    Ok(())
}

#[test]
fn a_second_board_s_save_outlasts_even_a_kill() -> Result<()> {
    let first = LiveBoard::start(FRAZIL, 0, &[])?;
    let data_folder = format!("XDG_DATA_HOME={}", first.home().display());
    let mut second = Process::start(Command::new("env").args([
        &data_folder,
        FRAZIL,
        "run",
        "--no-browser",
        "--port",
        "0",
    ]))?;
    let folder = second.announced(ANNOUNCEMENT)?;
    second.wait_for("frazil> ")?;
    second.type_keys("scene fire\rsave a\r")?;
    second.wait_for("save a\r\nok\r\n")?;
    drop(second);
    assert_eq!(names_in(folder.as_ref())?, ["a.sav"]);
    Ok(())
}

/// Plays `script` with `--save-script` on the same file, leaves when `cue` shows, and returns what
/// the file then holds and whether the session was kept elsewhere.
fn play_and_save_over(script: &str, cue: &str) -> Result<(String, bool)> {
    let folder = TempDir::new()?;
    let path = folder.path().join("s.txt");
    fs::write(&path, script)?;
    let arguments = "run --no-browser --port 0 s.txt --save-script ./s.txt".split(' ');
    let mut board = Process::start(Command::new(FRAZIL).args(arguments).current_dir(&folder))?;
    board.wait_for(cue)?;
    // A bad line has ended it already.
    board.type_keys("\x1d").ok();
    board.wait()?;
    let spare = board.announced("The session is kept in ").ok();
    let is_kept =
        spare.is_some_and(|path| fs::read_to_string(path).is_ok_and(|text| text.contains("pause")));
    Ok((fs::read_to_string(path)?, is_kept))
}

#[test]
fn a_session_replaces_its_own_script_only_if_it_holds_all_of_it() -> Result<()> {
    for (script, cue) in [
        ("pause\nget alpha\n@frames 100000\nstep\n", "alpha=1"),
        ("pause\nnonsense\nstep\n", "error: "),
        ("# Mine.\npause\n@leds\n", "leds="),
    ] {
        assert_eq!(play_and_save_over(script, cue)?, (script.into(), true));
    }
    let (session, is_elsewhere) = play_and_save_over("pause\n@leds\n", "leds=")?;
    assert!(!is_elsewhere && session.contains("pause\n@leds\n") && session.contains("@expect"));
    Ok(())
}

#[test]
fn a_session_that_cannot_be_saved_is_refused_at_once_or_kept_elsewhere() -> Result<()> {
    let folder = TempDir::new()?;
    for name in [".", "new/", "no/s.txt"] {
        let arguments = [
            "run",
            "--port",
            "0",
            "--timeout",
            "1",
            "--save-script",
            name,
        ];
        let run = frazil_in(folder.path(), &arguments, "");
        assert_eq!((run.status, &*run.stdout), (2, ""), "{run:?}");
    }

    let path = folder.path().join("s.txt");
    let mut board = LiveBoard::start(FRAZIL, 0, &["--save-script", path.to_str().unwrap()])?;
    folder.close()?;
    assert_eq!(board.quit()?.code(), Some(1));
    assert!(Path::new(&board.announced("The session is kept in ")?).is_file());
    Ok(())
}
