//! The virtual board as a program on this machine: its start, its speed and its memory.

use std::hint::black_box;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use frazil::{FIRMWARE, Options, Session};
use frazil_board::{Card, Config, Program};
use frazil_card::{Image, Preloader};
use frazil_testkit::LiveBoard;

use crate::{Report, Target};

const PROGRAM: &str = env!("CARGO_BIN_EXE_frazil");
/// Ten emulated seconds.
const FRAMES: u32 = 600;

/// Every particle drifts from the middle, too slowly to leave the screen in [`FRAMES`].
const FULL_FLIGHT: &str = "pause
    scene launch
    clear
    set count 4096
    set origin-x 320
    set origin-y 240
    set vx 0
    set vy 0
    set spread-x 0
    set spread-y 0
    set random-x 0.5
    set random-y 0.37
    set gravity 0
    launch
    play";

pub fn measure(report: &mut Report) -> Result<()> {
    let what = "From starting frazil to the prompt";
    report.figure(what, seconds_to_prompt()?, "s", Target::AtMost(2.0));
    let what = "From the boot ROM, through the SPL, to the prompt";
    report.figure(what, seconds_to_boot_image()?, "s", Target::AtMost(5.0));

    let mut session = Session::boot(Options::default())?;
    play(report, "Default snow scene", &mut session)?;
    session.run(FULL_FLIGHT)?;
    play(report, "Flight of 4,096 particles", &mut session)?;
    session.run("status\n@expect alive=4096")?;

    let what = "Emulated instructions while snow steps flat out";
    report.figure(
        what,
        mips(&mut session)?,
        "million a wall second",
        Target::None,
    );

    let what = "Peak memory, live, after every scene";
    let peak = peak_megabytes(&scene_names(&mut session)?)?;
    report.figure(what, peak, "MB", Target::AtMost(500.0));
    Ok(())
}

/// With an empty script, the program ends as soon as the prompt is up.
fn seconds_to_prompt() -> Result<f64> {
    let start = Instant::now();
    let status = Command::new(PROGRAM)
        .args(["run", "--headless"])
        .stdin(Stdio::null())
        .status()?;
    ensure!(status.success(), "the board did not boot");
    Ok(start.elapsed().as_secs_f64())
}

fn seconds_to_boot_image() -> Result<f64> {
    let image = Image::bootable(&Preloader::obtain()?, FIRMWARE)?;
    let start = Instant::now();
    Session::boot(Options {
        board: Config {
            card: Some(Card::from_image(image)),
            ..Config::new(Program::Image { symbols: None })
        },
        timeout: None,
    })?;
    Ok(start.elapsed().as_secs_f64())
}

/// The wall time of so many frames, unpaced, with every picture taken as the panel would.
pub fn watch(session: &mut Session, frames: u32) -> Result<Duration> {
    let start = Instant::now();
    for _ in 0..frames {
        session.pass_frames(1)?;
        black_box(session.board().fabric().picture());
    }
    Ok(start.elapsed())
}

fn play(report: &mut Report, what: &str, session: &mut Session) -> Result<()> {
    let rate = f64::from(FRAMES) / watch(session, FRAMES)?.as_secs_f64();
    report.figure(what, rate, "frames a wall second", Target::AtLeast(60.0));
    Ok(())
}

fn mips(session: &mut Session) -> Result<f64> {
    let instructions =
        |session: &mut Session| -> u64 { session.board().stats().instructions.iter().sum() };
    session.run("pause\nscene snow")?;
    let (start, before) = (Instant::now(), instructions(session));
    session.run("step 1000")?;
    let millions = (instructions(session) - before) as f64 / 1e6;
    Ok(millions / start.elapsed().as_secs_f64())
}

pub fn scene_names(session: &mut Session) -> Result<Vec<String>> {
    let list = session.run("scenes")?;
    let names = list.lines().filter_map(|line| line.split_once(':'));
    Ok(names.map(|(name, _)| name.to_owned()).collect())
}

fn peak_megabytes(scenes: &[String]) -> Result<f64> {
    let mut board = LiveBoard::start(PROGRAM, 0, &[])?;
    for scene in scenes {
        board.type_keys(&format!("scene {scene}\rstep 20\rstatus\r"))?;
        board.wait_for(&format!("scene={scene}"))?;
    }
    Ok(board.peak_memory()? as f64 / 1e6)
}
