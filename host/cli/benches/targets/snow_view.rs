//! Snow on the large grids, and how often its picture is drawn.

use std::time::Duration;

use anyhow::{Context, Result};
use frazil::{Options, Session};

use crate::snow::many_seeds;
use crate::{Report, Target};

const PICTURES: &str = "pictures/emulated s";
const FRAMES: u32 = 100;

pub fn measure(report: &mut Report) -> Result<()> {
    let session = &mut Session::boot(Options::default())?;

    let mut slowest = f64::INFINITY;
    let crowd = format!("preset ribs\n{}", many_seeds());
    for setup in [
        "",
        "preset lace",
        "preset fern\nset speed 10",
        "set view vapour",
        &crowd,
    ] {
        session.run(&format!(
            "pause\nreset\n{setup}\nset stop off\nplay\n@frames 3"
        ))?;
        slowest = slowest.min(pictures_in_play(session)?);
    }
    let what = "Play on the small grid, slowest of five scenes";
    report.figure(what, slowest, PICTURES, Target::AtLeast(59.5));

    let mut slowest = f64::INFINITY;
    for setup in [
        "preset lace\nstep 200",
        "set grid large\npreset lace\nstep 700",
    ] {
        session.run(&format!("pause\nreset\n{setup}"))?;
        slowest = slowest.min(pictures_on_the_move(session)?);
    }

    session.run("reset\nset grid single\npreset fern")?;
    let mut spent = Duration::ZERO;
    while radius(session)? < 400 {
        spent += time(session, "step 100")?;
    }
    let what = "Preset fern on grid single, to a radius of 400";
    report.figure(
        what,
        spent.as_secs_f64(),
        "emulated s",
        Target::AtMost(10.0),
    );

    slowest = slowest.min(pictures_on_the_move(session)?);
    let what = "Zooming and panning, slowest picture on any grid";
    report.figure(what, slowest, PICTURES, Target::AtLeast(20.0));
    Ok(())
}

fn time(session: &mut Session, lines: &str) -> Result<Duration> {
    let start = session.board().now();
    session.run(lines)?;
    Ok(session.board().now() - start)
}

fn radius(session: &mut Session) -> Result<u32> {
    let status = session.run("status")?;
    let line = status.lines().find_map(|line| line.strip_prefix("radius="));
    Ok(line.context("no radius")?.parse()?)
}

/// The count of steps on the screen changes with every picture.
fn pictures_in_play(session: &mut Session) -> Result<f64> {
    let (start, mut shown, mut pictures) = (session.board().now(), Vec::new(), 0);
    for _ in 0..FRAMES {
        session.pass_frames(1)?;
        let picture = session.board().fabric().picture().into_rgb();
        pictures += u32::from(picture != shown);
        shown = picture;
    }
    Ok(f64::from(pictures) / (session.board().now() - start).as_secs_f64())
}

/// `step` draws what has changed before it, so each time also holds a step and two commands.
fn pictures_on_the_move(session: &mut Session) -> Result<f64> {
    let mut slowest = Duration::ZERO;
    for view in ["light", "vapour"] {
        session.run(&format!("set view {view}\nzoom fit\nstep\n@frames 4"))?;
        for line in ["zoom 1.3", "pan 7 3"].repeat(8) {
            slowest = slowest.max(time(session, &format!("{line}\nstep"))?);
        }
    }
    Ok(slowest.as_secs_f64().recip())
}
