//! The aggregation scene: the crowd on the ARM, and the single-walker model on the host.

use anyhow::{Context, Result, anyhow, ensure};
use bytemuck::zeroed_box;
use frazil::{Options, Session};
use frazil_models::dla::dimension::Gyration;
use frazil_models::dla::{Cluster, Lean, Pixel, Single, Sticking};
use rustix::time::{ClockId, clock_gettime};

use crate::baselines;
use crate::{Report, Target};

const PER_WALKER: &str = "instructions/walker/step";

pub fn measure_crowd(report: &mut Report) -> Result<()> {
    let session = &mut Session::boot(Options::default())?;

    session.run("pause\nscene dla\nset walkers 100000")?;
    let (young, _) = play(session, 100)?;
    let what = "100,000 walkers, each step drawn, steps 1 to 100";
    report.figure(what, young.instructions, PER_WALKER, Target::AtMost(32.0));
    let what = "The busier core's share";
    report.figure(what, young.busier_share, "%", Target::AtMost(60.0));

    session.run("scene dla\nset walkers 100000")?;
    let singly = cost(session, |session| {
        Ok(session.run(&"step\n".repeat(100)).map(drop)?)
    })?;
    let what = "The same, with a `step` command for each";
    report.figure(what, singly.instructions, PER_WALKER, Target::AtMost(40.0));

    session.run("scene dla\nset walkers 200000\nset tilt on\nset sample-rate 1000")?;
    let (dense, frames) = play(session, 300)?;
    let drawn = 100.0 * dense.steps / frames;
    let what = "200,000 walkers: video frames with a new step";
    report.figure(what, drawn, "%", Target::AtLeast(100.0));
    session.run("clear\nseed 320 240\nstep")?;
    let micros = value(session, "time", "compute_us")? + value(session, "time", "draw_us")?;
    let what = "Their step and its picture";
    report.figure(what, micros / 1e3, "emulated ms", Target::AtMost(16.6));
    Ok(())
}

struct Cost {
    /// Both cores', for each free walker and step, with drawing, the HUD, the console and the sensor.
    instructions: f64,
    busier_share: f64,
    steps: f64,
}

fn cost(session: &mut Session, run: impl FnOnce(&mut Session) -> Result<()>) -> Result<Cost> {
    let mut free = value(session, "status", "free")?;
    let first_step = value(session, "status", "step")?;
    let before = session.board().stats().instructions;
    run(session)?;
    let after = session.board().stats().instructions;
    let steps = value(session, "status", "step")? - first_step;
    free = free.midpoint(value(session, "status", "free")?);

    let [first, second] = [0, 1].map(|core| (after[core] - before[core]) as f64);
    Ok(Cost {
        instructions: (first + second) / (steps * free),
        busier_share: 100.0 * first.max(second) / (first + second),
        steps,
    })
}

/// Returns the frames for which it played too, which are a few more than were asked for.
fn play(session: &mut Session, frames: u32) -> Result<(Cost, f64)> {
    let mut played = 0;
    let cost = cost(session, |session| {
        session.run("play")?;
        let first_frame = session.frames();
        session.run(&format!("@frames {frames}\npause"))?;
        played = session.frames() - first_frame;
        Ok(())
    })?;
    Ok((cost, played as f64))
}

fn value(session: &mut Session, command: &str, name: &str) -> Result<f64> {
    let reply = session.run(command)?;
    let mut pairs = reply.lines().filter_map(|line| line.split_once('='));
    let (_, value) = pairs
        .find(|&(key, _)| key == name)
        .with_context(|| format!("no {name}"))?;
    Ok(value.parse()?)
}

pub fn measure_single(report: &mut Report) -> Result<()> {
    let [small, radius] = means(10, |stream| grow(100_000, stream))?;
    let [large, _] = means(3, |stream| grow(1_000_000, stream))?;
    let [tree, its_radius] = means(10, |seed| Ok(baselines::tree::grow(100_000, seed.into())))?;
    ensure!(
        (its_radius / radius - 1.0).abs() < 0.03,
        "the baseline's radius of gyration is {its_radius}, and ours {radius}"
    );
    let what = "Single on the host, 100,000 particles";
    report.figure(what, small, "CPU s", Target::None);
    report.figure("The same with a quadtree", tree, "CPU s", Target::None);
    report.figure(
        "That against ours",
        tree / small,
        "times",
        Target::AtLeast(10.0),
    );
    report.figure("A million particles", large, "CPU s", Target::AtMost(3.5));
    let what = "A million against 100,000";
    report.figure(what, large / small, "times", Target::AtMost(16.0));
    // The model allocates nothing.
    let (what, size) = ("Memory for a million", size_of::<Single>() as f64 / 1e6);
    report.figure(what, size, "MB", Target::AtMost(64.0));
    Ok(())
}

/// Grows a cluster of model `single` in fresh memory, and returns its radius of gyration.
fn grow(particles: usize, stream: u32) -> Result<f64> {
    let mut single = zeroed_box::<Single>();
    single.clear(stream);
    let planted = single.plant(Pixel::CENTRE.into());
    let grown = planted.and_then(|()| {
        (0..particles).try_for_each(|_| single.step(Lean::LEVEL, Sticking::CERTAIN))
    });
    grown.map_err(|halt| anyhow!("cluster {stream} stopped growing: {halt:?}"))?;
    let places = (0..single.size()).map(|index| single.particle(index).at);
    Ok(Gyration::from_iter(places).radius())
}

/// The mean time and the mean radius of so many clusters.
fn means(clusters: u32, grow: impl Fn(u32) -> Result<f64>) -> Result<[f64; 2]> {
    let start = cpu_seconds();
    let radii = (1..=clusters).map(grow).sum::<Result<f64>>()?;
    Ok([cpu_seconds() - start, radii].map(|sum| sum / f64::from(clusters)))
}

fn cpu_seconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}
