//! The panel as a person meets it: in Chromium, on the same machine as the board.

use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use frazil_testkit::{Browser, LiveBoard};

use crate::{Report, Target};

const SECONDS: u64 = 5;
const CLICKS: u32 = 9;

/// Calls `window.drawn`, if there is one, after each picture that the page draws.
const WATCH_DRAWING: &str = "{
    const context = document.querySelector('#screen').getContext('2d');
    const draw = context.drawImage.bind(context);
    context.drawImage = (...parts) => { draw(...parts); window.drawn?.(context); };
}";

pub fn measure(report: &mut Report) -> Result<()> {
    let mut board = LiveBoard::start(env!("CARGO_BIN_EXE_frazil"), 0, &[])?;
    let page = &mut Browser::open(board.address(), 1366, 768)?;
    page.wait_for_element("[type=range]")?;
    page.evaluate(WATCH_DRAWING)?;

    board.type_keys("scene snow\rset cursor off\rget cursor\r")?;
    board.wait_for("cursor=off")?;
    let rate = frame_rate(page)?;
    report.figure(
        "Pictures drawn while snow grows",
        rate,
        "a second",
        Target::AtLeast(30.0),
    );

    let delays = (0..CLICKS).map(|click| click_delay(page, 48 + 64 * click, 440));
    let slowest = delays
        .collect::<Result<Vec<_>>>()?
        .into_iter()
        .fold(0.0, f64::max);
    report.figure(
        "From a click to its ice, slowest of 9",
        slowest,
        "ms",
        Target::AtMost(100.0),
    );

    page.click("#play")?;
    page.wait_for_text("#play", "Play")?;
    let load = processor_load(&board)?;
    report.figure(
        "Paused board, panel open",
        load,
        "% of a core",
        Target::AtMost(5.0),
    );
    Ok(())
}

fn frame_rate(page: &mut Browser) -> Result<f64> {
    let pictures = page.evaluate(&format!(
        "new Promise((resolve) => {{
            let pictures = 0;
            window.drawn = () => pictures++;
            setTimeout(() => resolve(pictures), {SECONDS} * 1000);
        }})"
    ))?;
    Ok(pictures.as_f64().context("no count")? / SECONDS as f64)
}

/// The pointer jumps to the spot as it clicks, which is the worst case.
fn click_delay(page: &mut Browser, x: u32, y: u32) -> Result<f64> {
    page.evaluate(&format!(
        "window.delay = new Promise((resolve) => addEventListener('pointerdown', (click) => {{
            window.drawn = (context) => {{
                const [, , blue] = context.getImageData({x}, {y}, 1, 1).data;
                if (blue > 64) resolve(performance.now() - click.timeStamp);
            }};
        }}, {{once: true}})); null"
    ))?;
    let (across, down) = ((f64::from(x) + 0.9) / 640.0, (f64::from(y) + 0.9) / 480.0);
    page.click_at("#screen", across, down)?;
    let delay = page
        .evaluate("window.delay")?
        .as_f64()
        .context("no delay")?;
    thread::sleep(Duration::from_millis(400));
    Ok(delay)
}

fn processor_load(board: &LiveBoard) -> Result<f64> {
    thread::sleep(Duration::from_secs(1));
    let (start, used) = (Instant::now(), board.cpu_time()?);
    thread::sleep(Duration::from_secs(SECONDS));
    Ok(100.0 * (board.cpu_time()? - used).div_duration_f64(start.elapsed()))
}
