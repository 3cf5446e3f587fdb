//! `frazil sweep`.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Result;
use frazil_testkit::{Process, eventually};
use tempfile::TempDir;

use crate::{FRAZIL, Outcome, frazil, frazil_in};

const GROW: &str = "pause\nscene snow\nset beta {beta}\nset gamma {gamma}\nstep 12\n";

fn sweep(folder: &Path, script: &str, flags: &str) -> Result<Outcome> {
    fs::write(folder.join("grow.txt"), script)?;
    let arguments = ["sweep", "grow.txt"].into_iter().chain(flags.split(' '));
    Ok(frazil_in(folder, &Vec::from_iter(arguments), ""))
}

fn column(folder: &Path, name: &str) -> Result<Vec<String>> {
    let mut table = csv::Reader::from_path(folder.join("sweep/results.csv"))?;
    let index = table.headers()?.iter().position(|header| header == name);
    let index = index.unwrap_or_else(|| panic!("no column {name}"));
    table.records().map(|row| Ok(row?[index].into())).collect()
}

#[test]
fn each_point_is_what_its_script_gives_alone_and_a_failure_spoils_no_other() -> Result<()> {
    let folder = TempDir::new()?;
    let folder = folder.path();
    let run = sweep(folder, GROW, "--vary beta=0,-x --vary gamma=1,0")?;
    assert_eq!(run.status, 1);
    assert!(
        run.stderr.contains("beta=-x,gamma=1: grow.txt:3: "),
        "{run:?}"
    );
    assert_eq!(column(folder, "beta")?, ["0", "'-x", "0", "'-x"]);
    // With γ = 1 the flake is a hexagon of 1 + 3t(t + 1) cells, and with no water it stays a seed.
    assert_eq!(column(folder, "ice")?, ["469", "", "1", ""]);

    let script = GROW.replace("{beta}", "0").replace("{gamma}", "1") + "hash\n";
    let alone = frazil(&["run", "--headless"], script);
    assert_eq!(column(folder, "hash")?[0], alone.stdout.trim());

    let sheet = image::open(folder.join("sweep/sheet.png"))?;
    assert_eq!((sheet.width() / 320, sheet.height() / 240), (2, 2));
    Ok(())
}

#[test]
fn an_interrupted_sweep_resumes_but_a_changed_one_starts_again() -> Result<()> {
    let folder = TempDir::new()?;
    let folder = folder.path();
    let script = "pause\nscene snow\nstep {steps}\n";
    fs::write(folder.join("grow.txt"), script)?;
    let mut endless = Process::start(
        Command::new(FRAZIL)
            .args("sweep grow.txt --jobs 1 --vary steps=3,1000000".split(' '))
            .current_dir(folder),
    )?;
    let record = folder.join("sweep/points/steps=3.json");
    eventually("the first point", || Ok(record.exists().then_some(())))?;
    let rival = sweep(folder, script, "--vary steps=4")?;
    assert!(
        rival.status == 2 && rival.stderr.contains("another sweep"),
        "{rival:?}"
    );
    endless.interrupt()?;
    endless.wait()?;
    assert_eq!(column(folder, "step")?, ["3"]);

    let written = record.metadata()?.modified()?;
    let resumed = sweep(folder, script, "--vary steps=3,5")?;
    assert!(
        resumed.stderr.contains("1 of 2 points are done"),
        "{resumed:?}"
    );
    assert_eq!(record.metadata()?.modified()?, written);
    assert_eq!(column(folder, "step")?, ["3", "5"]);
    let earlier = folder.join("sweep/earlier");
    assert!(!earlier.exists());
    let files = ["results.csv", "points/steps=3.png"];
    let read = |folder: PathBuf| files.map(|name| fs::read(folder.join(name)).unwrap());
    let replaced = read(folder.join("sweep"));

    sweep(folder, &format!("{script}step\n"), "--vary steps=3")?;
    assert_eq!(column(folder, "step")?, ["4"]);
    assert!(read(earlier.join("1")) == replaced);
    Ok(())
}

#[test]
fn a_point_keeps_its_saves_and_another_build_runs_it_again() -> Result<()> {
    let folder = TempDir::new()?;
    let folder = folder.path();
    sweep(
        folder,
        "pause\nscene fire\nstep {n}\nsave a\n",
        "--vary n=1",
    )?;
    assert!(folder.join("sweep/points/n=1.card/a.sav").is_file());

    let rebuilt = r#"cp "$0" other && echo >> other && ./other sweep grow.txt --vary n=1"#;
    let run = Command::new("sh")
        .args(["-c", rebuilt, FRAZIL])
        .current_dir(folder)
        .output()?;
    let messages = String::from_utf8(run.stderr)?;
    assert!(
        run.status.success() && !messages.contains("resuming"),
        "{messages}"
    );
    assert!(
        folder
            .join("sweep/earlier/1/points/n=1.card/a.sav")
            .is_file()
    );
    Ok(())
}

#[test]
fn a_value_may_be_changed_once_it_has_been_used_or_by_a_preset_that_spares_it() -> Result<()> {
    let folder = TempDir::new()?;
    let script = "pause\nset rng {n}\npreset lace\nset beta 0.{n}\nstep\nset beta 0.9\n";
    let run = sweep(folder.path(), script, "--vary n=2")?;
    assert_eq!(run.status, 0, "{run:?}");
    Ok(())
}

#[test]
fn until_lets_the_scene_play_to_its_end() -> Result<()> {
    let folder = TempDir::new()?;
    let script = "pause\nscene snow\nclear\nplant {x} 120\nset beta 0\nset gamma 1\nplay\n";
    let run = sweep(folder.path(), script, "--vary x=4,10 --until paused=true")?;
    assert_eq!(run.status, 0, "{run:?}");
    assert_eq!(column(folder.path(), "step")?, ["4", "10"]);
    Ok(())
}

#[test]
fn means_and_plots_come_from_the_points_and_leave_with_them() -> Result<()> {
    let folder = TempDir::new()?;
    let folder = folder.path();
    fs::write(
        folder.join("known.csv"),
        "\u{feff}A;Step;Source\r\n15;3,5;<b>&\r\n",
    )?;
    let script = "pause\nscene snow\nstep {a}\nstep {n}\n";
    let grid = "--vary n=1,3 --vary a=10,20 --mean-over N";
    let run = sweep(folder, script, &format!("{grid} --plot size"))?;
    assert!(run.status == 2 && run.stderr.contains(", step"), "{run:?}");
    let means = fs::read_to_string(folder.join("sweep/means.csv"))?;
    let starts = ["a,runs,step,step_se,", "10,2,12,1,", "20,2,22,1,"];
    assert_eq!(means.lines().count(), 3);
    assert!(
        means
            .lines()
            .zip(starts)
            .all(|(line, start)| line.starts_with(start)),
        "{means}"
    );

    let run = sweep(
        folder,
        script,
        &format!("{grid} --plot step --beside known.csv"),
    )?;
    assert!(
        run.status == 0 && run.stderr.contains("4 of 4 points"),
        "{run:?}"
    );
    let svg = fs::read_to_string(folder.join("sweep/plots/step.svg"))?;
    assert!(svg.contains("step against a: mean over n") && svg.contains("&lt;b&gt;&amp;"));

    let run = sweep(
        folder,
        "pause\nscene {s}\n",
        "--vary s=dla --plot particles",
    )?;
    assert_eq!(run.status, 0, "{run:?}");
    for (name, is_there) in [
        ("plots/particles.svg", true),
        ("plots/step.svg", false),
        ("means.csv", false),
        ("earlier/1/plots/step.svg", true),
        ("earlier/1/means.csv", true),
    ] {
        assert_eq!(folder.join("sweep").join(name).exists(), is_there, "{name}");
    }
    Ok(())
}

#[test]
fn a_sweep_that_cannot_work_writes_nothing() -> Result<()> {
    let folder = TempDir::new()?;
    for (script, flags, message) in [
        (GROW, "--vary beta=0.4", "--vary gamma="),
        ("@click {x} 0", "--vary x=1,640", "grow.txt:1: X must be"),
        (
            "set rng {n}\nscene dla\nstep 9",
            "--vary n=1,2",
            "grow.txt:2: `scene dla` undoes {n}",
        ),
        (
            "set beta {b}\npreset lace",
            "--vary b=0.4,0.3",
            "`preset lace` undoes {b}",
        ),
        (
            "set beta {b}\nset beta 0.5",
            "--vary b=0.3",
            "`set beta 0.5` undoes {b}",
        ),
        ("step {n}", "--vary n=1 --until paused", "NAME=VALUE"),
        ("step {n}", "--vary n=1,2 --mean-over m", "--vary m="),
        ("step {n}", "--vary n=1 --mean-over n", "several values"),
        (
            "step {n}",
            "--vary n=1,2 --mean-over n --plot ice",
            "not averaged over",
        ),
        ("step {n}", "--vary n=1 --plot ../ice", "letters, digits"),
        (
            "step {n}",
            "--vary n=1 --plot ice --beside grow.txt",
            "no column n",
        ),
    ] {
        let run = sweep(folder.path(), script, flags)?;
        assert!(run.status != 0 && run.stderr.contains(message), "{run:?}");
        assert!(!folder.path().join("sweep").exists());
    }
    Ok(())
}
