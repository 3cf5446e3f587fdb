//! Takes the manual's picture of the panel. Run it from the top of the repository.

use std::fs;

use anyhow::Result;
use frazil_testkit::{Browser, LiveBoard};

const LINES: &[&str] = &[
    "pause",
    "clear",
    "seed 250 240",
    "step 900",
    "set color gold",
    "seed 520 130",
    "step 250",
    "set color pink",
    "seed 510 370",
    "step 550",
    "set cursor off",
    "get beta",
];

fn main() -> Result<()> {
    let board = LiveBoard::start("target/release/frazil", 0, &[])?;
    let page = &mut Browser::open(board.address(), 1440, 800)?;
    page.wait_for_element("[type=range]")?;
    for line in LINES {
        page.enter("#command", line)?;
    }
    page.wait_for_text("#transcript", "beta=")?;
    page.wait_for("document.querySelector('#plot .curve').points.length > 64")?;
    // The speed is an average, which the steps above have pulled down.
    page.wait_for_text("#speed", "1.00")?;
    Ok(fs::write("docs/images/panel.png", page.screenshot()?)?)
}
